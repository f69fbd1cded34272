import type { Dialog, Page } from '@playwright/test';
import { nextEvent, MissingEffect } from './effects.js';
import { acknowledge } from './watch.js';

export const openDialogs = new WeakMap<Page, Dialog>();

/** Runs an action that opens a native dialog, and leaves the dialog open for `answerDialog`. */
export async function untilDialog(page: Page, action?: Promise<unknown>): Promise<Dialog> {
  const opened = nextEvent<Dialog>(page, 'dialog', 'a dialog');
  // The action itself does not return until the dialog is answered.
  const dialog = await Promise.race([opened, action?.then(() => opened) ?? opened]);
  openDialogs.set(page, dialog);
  return dialog;
}

export async function currentDialog(page: Page): Promise<Dialog> {
  return (
    openDialogs.get(page) ??
    untilDialog(page).catch((error: Error) => {
      throw error instanceof MissingEffect ? new MissingEffect('No dialog is open.') : error;
    })
  );
}

export async function answerDialog(page: Page, answer: 'accept' | 'dismiss', text?: string): Promise<void> {
  const dialog = await currentDialog(page);
  openDialogs.delete(page);
  acknowledge(page, dialog.message());
  await (answer === 'accept' ? dialog.accept(text ?? dialog.defaultValue()) : dialog.dismiss());
}
