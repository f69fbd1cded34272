// The cells of a data grid, which become fields only while they are edited.
import type { Locator } from '@playwright/test';
import { readsAs } from './formats.js';
import { typeAtCaret, fillIn } from './text-field.js';
import { Widget, listed } from './widget.js';

/** The focus is then in the first field, whichever cell it is for. */
function hasOpenedForm(cell: Element): boolean {
  const dialog = document.activeElement?.closest('dialog, [role=dialog]');
  return Boolean(
    dialog && !dialog.contains(cell) && dialog.querySelectorAll('input:read-write, textarea').length > 1,
  );
}

export async function fillCell(cell: Locator, value: string): Promise<void> {
  const widget = await Widget.of(cell);
  const { keyboard } = widget.page;
  const field = cell.locator('input:read-write:visible');
  // In a form, Enter would send all of it.
  if ((await field.count()) === 1 && (await field.evaluate((each) => each.closest('form') !== null)))
    return fillIn(field, value).then(() => field.blur());
  await widget.handle.dblclick({ timeout: widget.timeout });
  await typeAtCaret(widget.page, '');
  // A whole row may become fields, with the focus in its first.
  await (await widget.handle.$('input:visible, textarea:visible'))?.focus();
  if (await widget.handle.evaluate(hasOpenedForm))
    throw new Error('It opens a form with several fields, so nothing was typed.');
  await keyboard.press('ControlOrMeta+a');
  await (value ? keyboard.type(value) : keyboard.press('Backspace'));
  await keyboard.press('Enter');
  await widget.readBack(
    ({ values }) => readsAs(values.join(' '), value),
    ({ values }) =>
      `The cell shows ${listed(values) || 'nothing'} after ${JSON.stringify(value)} was entered.`,
  );
}
