import { setTimeout as pause } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import { activityOf } from '../runtime/rest.js';
import { watchContext } from '../runtime/watch.js';
import { READ_BACK } from './widget.js';

/** A browser opens a file chooser only straight after a click. */
const CHOOSER_DELAY = 1500;

/** Many pages swallow a drop anywhere, so it counts only if the page then changes or sends something. */
async function dropOn(zone: Locator, file: string): Promise<void> {
  const page = zone.page();
  const { changes } = await activityOf(page);
  let hasSent = false;
  const onRequest = () => (hasSent = true);
  page.context().on('request', onRequest);
  try {
    await zone.drop({ files: file });
    for (
      const deadline = Date.now() + READ_BACK;
      !hasSent && (await activityOf(page)).changes === changes;
      await pause(25)
    )
      if (Date.now() > deadline)
        throw new Error('It opens no file chooser, and nothing came of dropping the file on it.');
  } finally {
    page.context().off('request', onRequest);
  }
}

/** Gives a file to a button that opens the file chooser, or to a zone that takes only drops. */
export async function chooseFile(zone: Locator, file: string): Promise<void> {
  const opened = zone.page().waitForEvent('filechooser', { timeout: 0 });
  opened.catch(() => {});
  await zone.click({ timeout: (await watchContext(zone.page().context())).patience });
  const chooser = await Promise.race([opened, pause(CHOOSER_DELAY, undefined, { ref: false })]);
  await (chooser ? chooser.setFiles(file) : dropOn(zone, file));
}
