import { setTimeout as pause } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import { activityOf } from '../runtime/rest.js';
import { watchContext } from '../runtime/watch.js';
import { Widget } from './widget.js';
import { changesSomething } from './outcome.js';

/** A browser opens a file chooser only straight after a click. */
const CHOOSER_DELAY = 1500;

async function dropOn(zone: Locator, file: string): Promise<void> {
  const changes = async () => (await activityOf(zone.page())).changes;
  if (!(await changesSomething(zone.page(), changes, () => zone.drop({ files: file }))))
    throw new Error('It opens no file chooser, and nothing came of dropping the file on it.');
}

/** Playwright would give a file to an input that is disabled, or under a dialog. */
export async function uploadTo(input: Locator, file: string): Promise<void> {
  await (await Widget.of(input)).ready(true);
  await input.setInputFiles(file);
}

/** Gives a file to a button that opens the file chooser, or to a zone that takes only drops. */
export async function chooseFile(zone: Locator, file: string): Promise<void> {
  const opened = zone.page().waitForEvent('filechooser', { timeout: 0 });
  opened.catch(() => {});
  await zone.click({ timeout: (await watchContext(zone.page().context())).patience });
  const chooser = await Promise.race([opened, pause(CHOOSER_DELAY, undefined, { ref: false })]);
  await (chooser ? chooser.setFiles(file) : dropOn(zone, file));
}
