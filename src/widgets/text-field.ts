import { setTimeout as pause } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import { concealed } from '../core/concealed.js';
import type { Control } from '../core/control.js';
import { sameLabel } from '../core/text.js';
import { expecting, lastInputAnswered, type Expected } from '../runtime/actions.js';
import { evaluateReached, reachable } from '../runtime/regions.js';
import { typeSecret } from '../runtime/secrets.js';
import { askWatcher, framesOf } from '../runtime/watch.js';
import { readsAs } from './formats.js';
import { readBack, followWrites } from './read-back.js';
import { Widget } from './widget.js';

/**
 * Ends a fill as typing ends, with a key that comes up, since many filters and counters wait for that.
 * Gives the field's text, or nothing if it has gone, as one does that sends its form when it is full.
 */
function finishFill(field: Locator, isFirst: boolean): Promise<string | undefined> {
  const finish = ([found]: Element[], releases: boolean) => {
    const element = found instanceof HTMLLabelElement ? found.control : (found as HTMLElement | undefined);
    const read = () => (element && 'value' in element ? String(element.value) : element?.innerText);
    const key = read()?.trimEnd().at(-1) ?? 'Backspace';
    if (releases) element?.dispatchEvent(new KeyboardEvent('keyup', { key, bubbles: true, composed: true }));
    return read();
  };
  return evaluateReached(field, finish, isFirst).catch(() => undefined);
}

/** Replaces the text of a field, and fails unless the field then holds it. */
export async function fillIn(
  field: Locator,
  value: string,
  options: Expected & { signal?: AbortSignal } = {},
): Promise<void> {
  await expecting(field.page(), options, async () => {
    // A compiled spec may be handed a secret under any name.
    if (concealed().has(value)) return typeSecret(field, value);
    const writes = await followWrites(field.page());
    await (await reachable(field)).fill(value, { signal: options.signal });
    for (let attempt = 0; attempt < 4; attempt++, await pause(50)) {
      const held = await finishFill(field, attempt === 0);
      if (held !== undefined && !readsAs(held, value)) continue;
      // The text that was just read serves for the first look.
      const texts = [held];
      const faultOf = async () => {
        const kept = texts.length > 0 ? texts.pop() : await finishFill(field, false);
        // A field that has sent its text is often emptied.
        const isExcused = kept === undefined || (kept === '' && writes() !== 'refused');
        return isExcused || readsAs(kept, value)
          ? undefined
          : `The field went back to ${JSON.stringify(kept)}.`;
      };
      return readBack(field.page(), faultOf, 'writes');
    }
    await typeOver(field, value);
  });
}

/** The same with real keys, for a mask or an autocomplete that follows them. */
export async function typeOver(field: Locator, value: string): Promise<void> {
  let widget = await Widget.of(field);
  const { keyboard } = widget.page;
  const typedIn = (control?: Control) => control?.typed.replace(/[^\p{L}\p{N}]/gu, '') ?? '';
  const start = await widget.ready();
  if (!start.takesText) throw new Error('The field is read-only.');
  await widget.click(start.spot);
  await widget.handle.focus();
  // One that shows a formatted value may give way to another while it has the focus.
  if (!(await widget.handle.isVisible()) && (await field.count()) === 1) widget = await Widget.of(field);
  // In an empty field, Backspace may take a chip away.
  if (typedIn(start)) await keyboard.press('ControlOrMeta+a');
  for (
    let [held, last] = [typedIn(start), ''];
    held && held !== last;
    [held, last] = [typedIn(await widget.read()), held]
  )
    await keyboard.press('Backspace');
  await (/[\n\t]/.test(value) ? keyboard.insertText(value) : keyboard.type(value));
  // An autocomplete may finish the word.
  await widget.readBack(
    ({ typed, entered }) => readsAs(typed, value) || (value !== '' && sameLabel(entered, value)),
    ({ typed }) => `The field holds ${JSON.stringify(typed)} after ${JSON.stringify(value)} was entered.`,
  );
}

/** Presses keys in the text field that has the focus. Anywhere else they might be taken for shortcuts. */
export async function typeAtCaret(page: Page, text: string): Promise<void> {
  await lastInputAnswered(page);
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
