// One statement for an action: what it waits for, the input itself, and what must come of it.
import type { Locator, Page } from '@playwright/test';
import { untilDialog } from './dialogs.js';
import { navigationTo, nextEvent, responseTo, untilClosed } from './effects.js';
import { onlySeen } from './regions.js';
import { atRest, reaction, requestsDone } from './rest.js';
import { settled, type WaitOptions } from './settle.js';
import { newTab } from './tabs.js';
import { watchContext } from './watch.js';

/** `answered`: no request is open. `idle`: nor is a short timer or an animation. `settled`: nor any other work. */
export type Calm = 'answered' | 'idle' | 'settled';

export interface Expected extends Pick<WaitOptions, 'harmless'> {
  /** What the page must be before the action. */
  when?: Calm;
  /** A request such as "POST /api/cart", which must be sent and answered. The path "." is the page's own. */
  sends?: string | string[];
  /** The path that it must lead to, or `true` for any. */
  navigates?: string | true;
  leavesSite?: boolean;
  opens?: 'tab' | 'dialog' | 'download';
  closesTab?: boolean;
  /** The action is over only once its requests are answered, or the page has shown its answer. */
  until?: 'answered' | 'updated';
}

export async function waitUntil(page: Page, calm: Calm, options?: WaitOptions): Promise<void> {
  (await watchContext(page.context())).mayBeUnanswered = false;
  await (calm === 'settled' ? settled(page, options) : calm === 'idle' ? atRest(page) : requestsDone(page));
}

export async function lastInputAnswered(page: Page): Promise<void> {
  if ((await watchContext(page.context())).mayBeUnanswered) await waitUntil(page, 'answered');
}

/** A report shows the first line of a stack, which should be the spec's own. */
function blameCaller(error: Error, { stack = '' }: Error): never {
  error.stack = `${error.name}: ${error.message}\n${stack
    .split('\n')
    .slice(1)
    .filter((line) => !line.includes('sightspec-support'))
    .join('\n')}`;
  throw error;
}

/** Where an action's requests were waited for, what it set must have outlasted them. */
export async function readBackAfter(page: Page, { sends, until, navigates, opens }: Expected): Promise<void> {
  if ((until ?? sends) && !navigates && !opens) await (await watchContext(page.context())).readBackAgain?.();
}

/** Carries out an action, and fails unless it sets off what is expected of it. */
export async function expecting(
  page: Page,
  expected: Expected,
  action: () => Promise<unknown>,
): Promise<unknown> {
  const { sends = [], navigates, opens, until } = expected;
  const origin = new Error();
  if (expected.when) await waitUntil(page, expected.when, expected);
  else await lastInputAnswered(page);
  (await watchContext(page.context())).readBackAgain = undefined;
  const armed = [
    ...[sends].flat().map((request) => responseTo(page, request)),
    navigates && navigationTo(page, navigates === true ? '**' : navigates, expected.leavesSite),
    opens === 'tab' && newTab(page),
    opens === 'download' && nextEvent(page, 'download', 'a download'),
  ];
  const begun = action();
  const [result] = await Promise.all([
    opens === 'dialog' ? untilDialog(page, begun) : expected.closesTab ? untilClosed(page, begun) : begun,
    ...armed,
  ]).catch((error: Error) => blameCaller(error, origin));
  if (until) await (until === 'answered' ? requestsDone(page) : reaction(page));
  await readBackAfter(page, expected);
  return result;
}

/** An input that is expected to send nothing may yet do so on another day, so the next action waits for it. */
export async function sending(page: Page, expected: Expected, input: () => Promise<unknown>): Promise<void> {
  await expecting(page, expected, input);
  const { sends, navigates, opens, closesTab, until } = expected;
  (await watchContext(page.context())).mayBeUnanswered = !(sends ?? navigates ?? opens ?? closesTab ?? until);
}

/** Unlike Playwright's own click, it waits while a person could not see the target. */
export function click(
  target: Locator,
  options: Expected & Parameters<Locator['click']>[0] = {},
): Promise<void> {
  const { button, clickCount, delay, position, signal, timeout } = options;
  return sending(target.page(), options, () =>
    onlySeen(target, position || button || clickCount || delay ? 'seen' : 'clear').click({
      button,
      clickCount,
      delay,
      position,
      signal,
      timeout,
    }),
  );
}

export async function hover(
  target: Locator,
  options: Expected & Parameters<Locator['hover']>[0] = {},
): Promise<void> {
  const { position, signal, timeout } = options;
  await expecting(target.page(), options, () => target.hover({ position, signal, timeout }));
}

/** Presses a key in a control, or on a page wherever the focus is. */
export function press(
  target: Page | Locator,
  key: string,
  options: Expected & { signal?: AbortSignal } = {},
): Promise<void> {
  return 'keyboard' in target
    ? sending(target, options, () => target.keyboard.press(key))
    : sending(target.page(), options, () =>
        onlySeen(target, 'enabled').press(key, { signal: options.signal }),
      );
}

/** Goes to an address that is relative to `baseURL` or, without one, to the current page. */
export async function goTo(page: Page, url: string, expected: Expected = {}): Promise<void> {
  (await watchContext(page.context())).mayBeUnanswered = false;
  await expecting(page, expected, () =>
    page.goto(url).catch((error: Error) => {
      if (!/invalid url/i.test(error.message) || !URL.canParse(url, page.url())) throw error;
      return page.goto(new URL(url, page.url()).href);
    }),
  );
}
