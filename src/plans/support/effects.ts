import type { Page } from '@playwright/test';
import { atRest } from './rest.js';
import { escapeForPattern } from './text.js';

export const EFFECT_TIMEOUT = 15_000;

/** In a pattern, `*` stands for one segment of the path and `**` for any path. */
export function pathMatches(pattern: string, url: string | URL): boolean {
  const source = pattern
    .split('**')
    .map((part) => part.split('*').map(escapeForPattern).join('[^/]*'))
    .join('.*');
  return new RegExp(`^${source}$`).test(new URL(url).pathname);
}

/** An action no longer sets off what it did when it was recorded. */
export class MissingEffect extends Error {}

export async function orExplain<T>(waiting: Promise<T>, missing: string): Promise<T> {
  return waiting.catch((error: Error) => {
    throw error.name === 'TimeoutError'
      ? new MissingEffect(`The action did not lead to ${missing}, as it did when it was recorded.`)
      : error;
  });
}

/** Waits for the next request like "POST /api/cart" to be answered in full. */
export async function responseTo(page: Page, request: string): Promise<void> {
  const [method, path = ''] = request.split(' ');
  const sent = page.waitForRequest((each) => each.method() === method && pathMatches(path, each.url()), {
    timeout: EFFECT_TIMEOUT,
  });
  const response = await (await orExplain(sent, request)).response();
  // A page that moves on at once never reads the body.
  await Promise.race([response?.finished().catch(() => {}), atRest(page).catch(() => {})]);
}

/** Waits for the next navigation to a path, even one to the address that the page is at. */
export async function navigationTo(page: Page, path: string): Promise<void> {
  const arrived = page.waitForEvent('framenavigated', {
    predicate: (frame) => frame === page.mainFrame() && pathMatches(path, frame.url()),
    timeout: EFFECT_TIMEOUT,
  });
  await orExplain(arrived, path === '**' ? 'a navigation' : `a navigation to ${path}`);
  await page.waitForLoadState();
}

export async function newTab(page: Page): Promise<void> {
  const tab = await orExplain(page.context().waitForEvent('page', { timeout: EFFECT_TIMEOUT }), 'a new tab');
  await tab.waitForLoadState().catch(() => {});
}

/** The open tab at an index, in the order in which tabs were opened. */
export async function tabAt(page: Page, index: number): Promise<Page> {
  return (
    page.context().pages()[index] ??
    orExplain(page.context().waitForEvent('page', { timeout: EFFECT_TIMEOUT }), 'a new tab')
  );
}

/** Runs an action that closes its own tab. */
export async function untilClosed(page: Page, action: Promise<unknown>): Promise<void> {
  const closed = orExplain(page.waitForEvent('close', { timeout: EFFECT_TIMEOUT }), 'the closing of its tab');
  await Promise.all([
    closed,
    action.catch((error: Error) => (/closed/.test(error.message) ? undefined : Promise.reject(error))),
  ]);
}
