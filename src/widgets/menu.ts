import type { Locator } from '@playwright/test';
import { type Expected, click } from '../runtime/actions.js';
import { Widget } from './widget.js';

/** Clicks a button whose list is not tied to it. The entries are then told from the rest of the page by being `fresh`. */
export async function openMenu(button: Locator, expected: Expected = {}): Promise<void> {
  await (await Widget.of(button)).watchForPopup();
  await click(button, expected);
}
