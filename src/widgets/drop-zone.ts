import { setTimeout as pause } from 'node:timers/promises';
import type { Locator } from '@playwright/test';

/** A browser opens a file chooser only straight after a click. */
const CHOOSER_DELAY = 1500;

/** Gives a file to a button that opens the file chooser, or to a zone that takes only drops. */
export async function chooseFile(zone: Locator, file: string): Promise<void> {
  const opened = zone.page().waitForEvent('filechooser', { timeout: 0 });
  opened.catch(() => {});
  await zone.click();
  const chooser = await Promise.race([opened, pause(CHOOSER_DELAY, undefined, { ref: false })]);
  await (chooser ? chooser.setFiles(file) : zone.drop({ files: file }));
}
