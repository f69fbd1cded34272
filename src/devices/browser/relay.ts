// A person's own input, passed on to the page.
import { once } from 'node:events';
import type { Dialog, Page } from '@playwright/test';
import type { RelayedInput } from '../../core/person.js';
import { untraced } from '../../playwright/insides.js';
import { openDialogs } from '../../runtime/index.js';

/** With no listener, Playwright would dismiss a dialog before the person saw it. */
export function holdDialogs(page: Page, until: AbortSignal): void {
  const hold = (dialog: Dialog) => openDialogs.set(page, dialog);
  page.on('dialog', hold);
  void once(until, 'abort').then(() => page.off('dialog', hold));
}

export async function relay(page: Page, input: RelayedInput): Promise<void> {
  const { mouse, keyboard } = page;
  const dialog = openDialogs.get(page);
  if (dialog && !('dialog' in input)) return;
  const sent = untraced(page, async () => {
    if ('click' in input) return mouse.click(input.click.x, input.click.y);
    if ('scroll' in input) return mouse.wheel(0, input.scroll);
    if ('key' in input) return keyboard.press(input.key);
    if ('text' in input) return keyboard.type(input.text);
    openDialogs.delete(page);
    // They may have answered it in the browser's own window.
    return (input.dialog === 'accept' ? dialog?.accept(input.answer) : dialog?.dismiss())?.catch(() => {});
  });
  // An input that opens a dialog does not return until that is answered.
  let onDialog = () => {};
  const opened = new Promise<void>((resolve) => page.once('dialog', (onDialog = resolve as () => void)));
  await Promise.race([sent, opened]).finally(() => page.off('dialog', onDialog));
}
