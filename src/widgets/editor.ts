// Rich-text and code editors, in a frame or not.
import type { Locator } from '@playwright/test';
import { squeeze } from '../core/text.js';
import { atRest } from '../runtime/rest.js';
import { Widget } from './widget.js';

/** Gives whether the editor took the text. Keys would set off its completion, indenting and closing of brackets. */
function paste(element: Element, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  return !element.dispatchEvent(
    new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
}

export async function fillEditor(field: Locator, value: string): Promise<void> {
  const editor = await Widget.of(field);
  const { spot, tag } = await editor.ready();
  if (tag === 'iframe') return fillEditor(field.contentFrame().locator('body'), value);
  const { keyboard } = editor.page;
  await editor.click(spot);
  await editor.handle.focus();
  await keyboard.press('ControlOrMeta+a');
  await keyboard.press('Backspace');
  await editor.until(({ values }) => values.length === 0, 300);
  // One that does not claim the paste may still put it in a moment later.
  const isEmpty = async () =>
    (await atRest(editor.page, { longestTimer: 200 }).then(() => editor.read()))?.values.length === 0;
  if (value && !(await editor.handle.evaluate(paste, value)) && (await isEmpty()))
    await keyboard.insertText(value);
  const core = (text: string) => squeeze(text).replaceAll(' ', '');
  // A long text is rendered only where it is in view, which is at its end.
  const isLong = value.split('\n').length > 8;
  await editor.readBack(
    ({ values: [shown = ''] }) =>
      core(shown) === core(value) || (isLong && core(shown).length > 20 && core(value).endsWith(core(shown))),
    ({ values: [shown = ''] }) =>
      `The editor holds ${JSON.stringify(shown)} after ${JSON.stringify(value)} was entered.`,
  );
}
