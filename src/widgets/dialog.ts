// Dialogs that are part of the page.
import { setTimeout as pause } from 'node:timers/promises';
import type { Locator, Page } from '@playwright/test';
import { titleOf, within } from '../runtime/regions.js';
import { watchContext } from '../runtime/watch.js';

/** Closes the dialog on top, by a button of it or else by Escape, and fails if it stays. */
export async function closeDialog(page: Page, button?: Locator): Promise<void> {
  const { patience: timeout } = await watchContext(page.context());
  const top = titleOf(within(page, { landmark: 'dialog' })).last();
  const dialog = await top.elementHandle({ timeout });
  await (button ? button.click({ timeout }) : page.keyboard.press('Escape'));
  const isOnTop = () =>
    top.evaluateAll((all, own) => all.some((each) => each === own), dialog).catch(() => false);
  for (const deadline = Date.now() + timeout; await isOnTop(); await pause(25))
    if (Date.now() > deadline) throw new Error('The dialog is still open.');
}
