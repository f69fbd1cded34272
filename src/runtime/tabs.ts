import type { Page } from '@playwright/test';
import { nextEvent } from './effects.js';
import { watchContext, watchedOf } from './watch.js';

/** The tab that steps work in: the last that one opened or switched to and that is still open, or else `page`. */
export function currentTab(page: Page): Page {
  const latest = watchedOf(page.context())?.visited.findLast((tab) => !tab.isClosed());
  return latest ?? (page.isClosed() ? (page.context().pages().at(-1) ?? page) : page);
}

export async function enterTab(tab: Page): Promise<void> {
  (await watchContext(tab.context())).visited.push(tab);
}

const nextTab = (page: Page) => nextEvent<Page>(page.context(), 'page', 'a new tab');

/** Waits for the tab that an action opens, and goes on in it. */
export async function newTab(page: Page): Promise<void> {
  const tab = await nextTab(page);
  await tab.waitForLoadState().catch(() => {});
  await enterTab(tab);
}

/** `number` counts from 1, in the order in which tabs were opened. */
export async function switchToTab(page: Page, number: number): Promise<void> {
  const tab = page.context().pages()[number - 1] ?? (await nextTab(page));
  await tab.bringToFront();
  await enterTab(tab);
}
