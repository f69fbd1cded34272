import type { EventEmitter } from 'node:events';
import { setTimeout as pause } from 'node:timers/promises';
import type { BrowserContext, Frame, Page, Request } from '@playwright/test';
import { originOfUrl } from './addresses.js';
import { atRest } from './rest.js';
import { escapeRegExp } from '../core/text.js';
import { inBackground } from '../playwright/unreported.js';

const EFFECT_TIMEOUT = 15_000;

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

const missingEffect = (missing: string) =>
  new MissingEffect(`The action did not lead to ${missing}, as it did when it was recorded.`);

/** Waits for an event that an action is expected to set off. */
export function nextEvent<Subject>(
  source: Page | BrowserContext,
  event: string,
  missing: string,
  fits: (subject: Subject) => boolean = () => true,
): Promise<Subject> {
  const emitter = source as unknown as EventEmitter;
  let stop = () => {};
  const found = new Promise<Subject>((resolve, reject) => {
    const listener = (subject: Subject) => fits(subject) && resolve(subject);
    const onClose = () => reject(new Error(`The page closed before ${missing}.`));
    const timer = setTimeout(() => reject(missingEffect(missing)), EFFECT_TIMEOUT);
    emitter.on(event, listener).on('close', onClose);
    stop = () => {
      clearTimeout(timer);
      emitter.off(event, listener).off('close', onClose);
    };
  });
  return found.finally(stop);
}

/** The first request of a new tab, and one of a service worker, has no frame. */
export function isOf(page: Page, request: Request): boolean {
  try {
    return request.frame().page() === page;
  } catch {
    return false;
  }
}

/** Waits for the next request like "POST /api/cart" to be answered in full. */
export async function responseTo(page: Page, request: string): Promise<void> {
  const [method, given = ''] = request.split(' ');
  const path = given === '.' ? new URL(page.url()).pathname : given;
  const isIt = (each: Request) =>
    each.method() === method && pathMatches(path, each.url()) && isOf(page, each);
  // The context's requests are followed already, so listening there sends no message.
  const response = await (await nextEvent(page.context(), 'request', request, isIt)).response();
  let isRead = false;
  // A page that moves on at once never reads the body.
  await Promise.race([response?.finished(), pause(50).then(() => (isRead ? undefined : atRest(page)))]).catch(
    () => {},
  );
  isRead = true;
}

/** Waits for the next navigation to a path, even one to the address that the page is at. */
export async function navigationTo(page: Page, path: string, leavesSite = false): Promise<void> {
  const from = originOfUrl(page.url());
  const isIt = (frame: Frame) => frame === page.mainFrame() && pathMatches(path, frame.url());
  await nextEvent(page, 'framenavigated', path === '**' ? 'a navigation' : `a navigation to ${path}`, isIt);
  const to = originOfUrl(page.url());
  if (!leavesSite && to !== from)
    throw new MissingEffect(`The action led to ${to}, and stayed on its site when it was recorded.`);
  await inBackground(page, () => page.waitForLoadState());
}

/** Runs an action that closes its own tab. */
export async function untilClosed(page: Page, action: Promise<unknown>): Promise<void> {
  const closed = nextEvent(page, 'close', 'the closing of its tab');
  await Promise.all([
    closed,
    action.catch((error: Error) => (page.isClosed() ? undefined : closed.catch(() => Promise.reject(error)))),
  ]);
}
