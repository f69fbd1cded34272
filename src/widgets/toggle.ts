// Checkboxes, switches and radios that are drawn, whose input is hidden, or whose label holds a link.
import type { Locator } from '@playwright/test';
import { expecting, type Expected } from '../runtime/actions.js';
import { onlySeen, evaluateReached } from '../runtime/regions.js';
import { requestsDone } from '../runtime/rest.js';
import { readBack } from './read-back.js';
import { Widget } from './widget.js';

export async function setChecked(field: Locator, wanted: boolean): Promise<void> {
  const toggle = await Widget.of(field);
  const awaitUsable = () =>
    toggle.until(({ checked, disabled }) => checked === wanted || !disabled, toggle.timeout);
  let control = await awaitUsable();
  // It may show a default while the saved state is on its way.
  if (control?.checked === wanted && (await requestsDone(toggle.page))) control = await awaitUsable();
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

type Options = Expected & { signal?: AbortSignal };

/** Playwright takes a partly checked box for unchecked, and does not see a change that the server takes back. */
async function setPlain(box: Locator, wanted: boolean, options: Options): Promise<void> {
  const stateOf = ([own]: HTMLInputElement[]) => (own?.indeterminate ? 'mixed' : own?.checked);
  await expecting(box.page(), options, async () => {
    await onlySeen(box).setChecked(wanted, { signal: options.signal });
    if (options.opens ?? options.navigates) return;
    await readBack(box.page(), async () => {
      const state = await evaluateReached(box, stateOf).catch(() => undefined);
      if (state === 'mixed') await setChecked(box, wanted);
      return state === !wanted ? `The control went back to ${wanted ? 'unchecked' : 'checked'}.` : undefined;
    });
  });
}

/** For a plain checkbox or radio. */
export const check = (box: Locator, options: Options = {}) => setPlain(box, true, options);

export const uncheck = (box: Locator, options: Options = {}) => setPlain(box, false, options);
