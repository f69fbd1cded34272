import { setTimeout as pause } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import { askWatcher, framesOf } from '../runtime/watch.js';

/** Whether a field holds a value, as it is or with what a mask adds or takes away. */
export function readsAs(held: string, wanted: string): boolean {
  const core = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const amount = (text: string) =>
    /^[^\p{L}]*\d[^\p{L}]*$/u.test(text) ? Number(text.replace(/[^\d.-]/g, '')) : NaN;
  if (/^-?\d+\.\d+$/.test(wanted) && /^[^\p{L}]*$/u.test(held) && held.replace(/\D/g, '').length < 9)
    return [held, held.replaceAll('.', '').replace(',', '.')].some((each) => amount(each) === Number(wanted));
  const isNegative = (text: string) => /^[^\p{L}\d]*[-−][^\p{L}\d]*\d/u.test(text);
  if (isNegative(held) !== isNegative(wanted)) return false;
  return held.trim() === wanted.trim() || core(held) === core(wanted) || amount(held) === amount(wanted);
}

/** Gives nothing for a field that has gone, as one does that sends its form when it is full. */
async function textHeldBy(field: Locator): Promise<string | undefined> {
  const read = (all: Element[]) =>
    all.map((each) => ('value' in each ? String(each.value) : (each as HTMLElement).innerText))[0];
  return field.inputValue({ timeout: 250 }).catch(() => field.evaluateAll(read).catch(() => undefined));
}

/** Replaces the text of a field, and fails unless the field then holds it. */
export async function fillIn(
  field: Locator,
  value: string,
  options: { signal?: AbortSignal } = {},
): Promise<void> {
  await field.fill(value, options);
  for (let attempt = 0; ; attempt++) {
    const held = await textHeldBy(field);
    if (held === undefined || readsAs(held, value)) return;
    if (attempt === 10)
      throw new Error(`The field holds ${JSON.stringify(held)} after ${JSON.stringify(value)} was entered.`);
    await pause(50);
  }
}

/** Presses keys in the text field that has the focus. Anywhere else they might be taken for shortcuts. */
export async function typeAtCaret(page: Page, text: string): Promise<void> {
  for (const deadline = Date.now() + 2000; ; await pause(25)) {
    const carets = await Promise.all(framesOf(page).map((frame) => askWatcher(frame, 'caret')));
    const caret = carets.find(Boolean);
    // Where nothing listens to keys, one insertion does the same in a fraction of the time.
    if (caret)
      return caret.wantsKeys || text.includes('\n')
        ? page.keyboard.type(text)
        : page.keyboard.insertText(text);
    if (Date.now() > deadline) throw new Error('No text field has the focus, so nothing was typed.');
  }
}
