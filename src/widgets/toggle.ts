// Checkboxes, switches and radios that are drawn, whose input is hidden, or whose label holds a link.
import type { Locator } from '@playwright/test';
import { Widget } from './widget.js';

export async function setChecked(field: Locator, wanted: boolean): Promise<void> {
  const toggle = await Widget.of(field);
  let control = await toggle.until(
    ({ checked, disabled }) => checked === wanted || !disabled,
    toggle.timeout,
  );
  // A box that is partly checked may pass through the other state on its way.
  if (control?.checked === 'mixed') {
    await toggle.click((await toggle.ready()).spot);
    control = await toggle.until(({ checked }) => checked !== 'mixed');
  }
  if (control?.checked === wanted) return;
  await toggle.reveal();
  await toggle.click((await toggle.ready()).spot);
  await toggle.readBack(
    ({ checked }) => checked === wanted,
    () => `The control is not ${wanted ? 'checked' : 'unchecked'} after it was clicked.`,
  );
}
