import type { EventEmitter } from 'node:events';
import type { BrowserContext, Dialog, Page } from '@playwright/test';
import { redact } from '../../core/redact.js';
import { openDialogs } from '../../runtime/dialogs.js';

export function blockedBy(dialog: Dialog): string {
  return `a dialog is open ("${redact(dialog.message()).slice(0, 100)}"); accept or dismiss it first.`;
}

/** For each page on which some work is under way. */
const interrupts = new WeakMap<Page, () => void>();

const listenersOf = (emitter: Page | BrowserContext) =>
  (emitter as unknown as EventEmitter).listeners('dialog');

const hasOtherListener = (page: Page) =>
  [page, page.context()].flatMap(listenersOf).some((each) => each !== onDialog);

function onDialog(dialog: Dialog): void {
  const page = dialog.page();
  const interrupt = page && interrupts.get(page);
  if (page && !interrupt && hasOtherListener(page)) return;
  if (page && interrupt && dialog.type() !== 'beforeunload') {
    openDialogs.set(page, dialog);
    return interrupt();
  }
  // This is what Playwright does where nobody listens.
  void (dialog.type() === 'beforeunload' ? dialog.accept() : dialog.dismiss()).catch(() => {});
}

/** Runs `work` until it ends or a native dialog opens, which blocks the page and is left open. */
export async function unlessDialog<T>(page: Page, work: () => Promise<T>): Promise<T | undefined> {
  if (interrupts.has(page) || hasOtherListener(page)) return work();
  // The listener stays, since adding and removing it each cost a message.
  if (!listenersOf(page.context()).includes(onDialog)) page.context().on('dialog', onDialog);
  const opened = new Promise<undefined>((resolve) => interrupts.set(page, () => resolve(undefined)));
  try {
    return await Promise.race([opened, work()]);
  } finally {
    interrupts.delete(page);
  }
}
