import type { Page } from '@playwright/test';
import { originOfUrl } from './addresses.js';
import { atRest } from './rest.js';
import { escapeRegExp } from '../core/text.js';

export const EFFECT_TIMEOUT = 15_000;

/** In a pattern, `*` stands for one segment of the path and `**` for any path. */
function pathMatches(pattern: string, url: string | URL): boolean {
  const source = pattern
    .split('**')
    .map((part) => part.split('*').map(escapeRegExp).join('[^/]*'))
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
export async function navigationTo(page: Page, path: string, { elsewhere = false } = {}): Promise<void> {
  const from = originOfUrl(page.url());
  const arrived = page.waitForEvent('framenavigated', {
    predicate: (frame) => frame === page.mainFrame() && pathMatches(path, frame.url()),
    timeout: EFFECT_TIMEOUT,
  });
  await orExplain(arrived, path === '**' ? 'a navigation' : `a navigation to ${path}`);
  const to = originOfUrl(page.url());
  if (!elsewhere && to !== from)
    throw new MissingEffect(`The action led to ${to}, and stayed on its site when it was recorded.`);
  await page.waitForLoadState();
}

/** Runs an action that closes its own tab. */
export async function untilClosed(page: Page, action: Promise<unknown>): Promise<void> {
  const closed = orExplain(page.waitForEvent('close', { timeout: EFFECT_TIMEOUT }), 'the closing of its tab');
  await Promise.all([
    closed,
    action.catch((error: Error) => (page.isClosed() ? undefined : closed.catch(() => Promise.reject(error)))),
  ]);
}
