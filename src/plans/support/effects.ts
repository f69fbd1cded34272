import { expect, type Dialog, type Locator, type Page } from '@playwright/test';
import { atRest } from './rest.js';
import { escapeForPattern } from './text.js';

const EFFECT_TIMEOUT = 15_000;

/** In a pattern, `*` stands for one segment of the path and `**` for any path. */
export function pathMatches(pattern: string, url: string | URL): boolean {
  const source = pattern
    .split('**')
    .map((part) => part.split('*').map(escapeForPattern).join('[^/]*'))
    .join('.*');
  return new RegExp(`^${source}$`).test(new URL(url).pathname);
}

async function orExplain<T>(waiting: Promise<T>, missing: string): Promise<T> {
  return waiting.catch((error: Error) => {
    throw error.name === 'TimeoutError'
      ? new Error(`The action did not lead to ${missing}, as it did when it was recorded.`)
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

export const openDialogs = new WeakMap<Page, Dialog>();

/** Runs an action that opens a native dialog, and leaves the dialog open for `answerDialog`. */
export async function untilDialog(page: Page, action?: Promise<unknown>): Promise<Dialog> {
  const opened = orExplain(page.waitForEvent('dialog', { timeout: EFFECT_TIMEOUT }), 'a dialog');
  // The action itself does not return until the dialog is answered.
  const dialog = await Promise.race([opened, action?.then(() => opened) ?? opened]);
  openDialogs.set(page, dialog);
  return dialog;
}

export async function currentDialog(page: Page): Promise<Dialog> {
  return openDialogs.get(page) ?? untilDialog(page);
}

export async function answerDialog(page: Page, answer: 'accept' | 'dismiss', text?: string): Promise<void> {
  const dialog = openDialogs.get(page) ?? (await untilDialog(page));
  openDialogs.delete(page);
  await (answer === 'accept' ? dialog.accept(text ?? dialog.defaultValue()) : dialog.dismiss());
}

/** Clicks the button of an overlay that comes only on some visits: now, or when it gets in the way. */
export async function clickWheneverShown(button: Locator): Promise<void> {
  if (await button.isVisible()) await button.click();
  else await button.page().addLocatorHandler(button, () => button.click(), { times: 1 });
}

export async function clickIfShown(target: Locator): Promise<void> {
  await atRest(target.page());
  if (await target.isVisible()) await target.click();
}

export async function chooseFile(button: Locator, file: string): Promise<void> {
  const [chooser] = await Promise.all([button.page().waitForEvent('filechooser'), button.click()]);
  await chooser.setFiles(file);
}

/** Drags in several moves, since many widgets ignore a drag that jumps. `at` is in fractions of the target. */
export async function dragOnto(
  source: Locator,
  target: Locator,
  at: { x: number; y: number },
): Promise<void> {
  await target.waitFor();
  const { width, height } = await target.evaluate((element) => element.getBoundingClientRect());
  await source.dragTo(target, { targetPosition: { x: width * at.x, y: height * at.y }, steps: 5 });
}

/** Scrolls by most of a screen, and says whether anything moved. */
export async function scrollPage(
  scroller: Locator,
  direction: 'up' | 'down' | 'left' | 'right' | 'top' | 'bottom',
): Promise<boolean> {
  const moved = await scroller.evaluate((element, way) => {
    const box = element === document.documentElement ? (document.scrollingElement ?? element) : element;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = box;
    const top =
      way === 'top'
        ? -scrollTop
        : way === 'bottom'
          ? box.scrollHeight
          : 0.8 * clientHeight * (Number(way === 'down') - Number(way === 'up'));
    box.scrollBy({
      top,
      left: 0.8 * clientWidth * (Number(way === 'right') - Number(way === 'left')),
      behavior: 'instant',
    });
    const changed = box.scrollLeft !== scrollLeft || box.scrollTop !== scrollTop;
    // Scroll handlers run with the next frame.
    return changed && new Promise<boolean>((resolve) => requestAnimationFrame(() => resolve(true)));
  }, direction);
  if (moved) await atRest(scroller.page());
  return moved;
}

/** Pages through a list that renders only what is in view, until `found` holds or the list ends. */
export async function scrollUntil(scroller: Locator, found: () => Promise<unknown>): Promise<void> {
  await expect(scroller).toBeAttached();
  await atRest(scroller.page());
  if (await found()) return;
  await scrollPage(scroller, 'top');
  // A feed may have no end.
  for (const deadline = Date.now() + 15_000; Date.now() < deadline && !(await found());) {
    if (!(await scrollPage(scroller, 'down'))) return;
  }
}

/** Goes to an address that is relative to `baseURL` or, without one, to the current page. */
export async function goTo(page: Page, url: string): Promise<void> {
  await page.goto(url).catch((error: Error) => {
    if (!/invalid url/i.test(error.message) || !URL.canParse(url, page.url())) throw error;
    return page.goto(new URL(url, page.url()).href);
  });
}

/** Tests a URL against a route such as `/shelves/:id` or `/docs/**`. */
export function onRoute(route: string): (url: URL) => boolean {
  const [path = '', query] = route.split('?');
  const segments = path
    .split('/')
    .filter(Boolean)
    .map((segment) => {
      if (segment === '**') return '(?:/[^/]+)*';
      return segment === '*' || segment.startsWith(':')
        ? '/[^/]+'
        : `/${segment.split(/\*+/).map(escapeForPattern).join('[^/]*')}`;
    });
  const pattern = new RegExp(`^${segments.join('')}/*$`);
  const holds =
    (url: URL) =>
    ([key, value]: [string, string]) =>
      /^[:*]|^$/.test(value) ? url.searchParams.has(key) : url.searchParams.get(key) === value;
  return (url) => pattern.test(url.pathname) && [...new URLSearchParams(query)].every(holds(url));
}

/** A verifier that returns false has failed, just like one that throws. */
export function holding(verifier: () => unknown): () => Promise<void> {
  return async () => expect(await verifier()).not.toBe(false);
}

/** For the steps of a site tool that do not always run. The Playwright linter allows no `if` in a test. */
export async function onlyIf(condition: unknown, steps: () => Promise<void>): Promise<void> {
  if (condition) await steps();
}
