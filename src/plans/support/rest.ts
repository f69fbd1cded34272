import { expect, type BrowserContext, type Frame, type Page, type Request } from '@playwright/test';

export interface PageActivity {
  /** Timers of up to two seconds that are still to fire. */
  timers: number;
  /** Timers of up to ten. */
  slowTimers: number;
  animations: number;
  changes: number;
  /** Milliseconds since the last click or key. */
  sinceInput: number;
  /** Changes since the last input, apart from those to the control that took it. */
  reactions: number;
  /** Tabs that the last input asked for. */
  opened: number;
  /** Text that came late, or as an alert, since the last input. */
  announced: string[];
}

type Watched = Window & { pageActivity?: () => PageActivity };

function watchInPage(): void {
  const watched: Watched = window;
  if (watched.pageActivity) return;
  const ALERTS = '[role=alert], .toast, .flash, .snackbar, .alert, .error';
  const pending = new Map<unknown, number>();
  const fired = new Map<string, number>();
  const periodic = new Set<string>();
  const state = { changes: 0, reactions: 0, opened: 0, announced: [] as string[] };
  let lastInput = { at: 0, text: '', path: [] as EventTarget[] };

  const { setTimeout: start, clearTimeout: stop } = window;
  const watchedStart = (callback: TimerHandler, delay = 0, ...args: unknown[]) => {
    if (typeof callback !== 'function' || !(delay <= 10_000)) return start(callback, delay, ...args);
    // A timer that is set again after it fired, with no input between, is a clock or a poll.
    const key = `${delay}:${String(callback).slice(0, 200)}`;
    if ((fired.get(key) ?? 0) > (key.includes('[native code]') ? 2 : 1)) periodic.add(key);
    const id = start(() => {
      pending.delete(id);
      fired.set(key, (fired.get(key) ?? 0) + 1);
      callback.apply(window, args);
    }, delay);
    if (!periodic.has(key)) pending.set(id, Number(delay));
    return id;
  };
  const watchedStop = (id?: number) => {
    pending.delete(id);
    stop(id);
  };
  Object.assign(window, { setTimeout: watchedStart, clearTimeout: watchedStop });

  for (const type of ['pointerdown', 'keydown', 'input']) {
    const onInput = (event: Event) => {
      fired.clear();
      state.reactions = state.opened = 0;
      state.announced = [];
      lastInput = {
        at: performance.now(),
        text: document.body?.textContent ?? '',
        path: event.composedPath(),
      };
    };
    addEventListener(type, onInput, true);
  }
  const open = window.open.bind(window);
  window.open = (...args) => {
    state.opened++;
    return open(...args);
  };
  addEventListener('click', (event) => {
    if (
      !event.defaultPrevented &&
      (event.target as Element).closest?.('a[target=_blank], form[target=_blank] button')
    )
      state.opened++;
  });
  new MutationObserver((records) => {
    state.changes++;
    if (records.some((record) => record.type !== 'attributes' || !lastInput.path.includes(record.target)))
      state.reactions++;
    if (!lastInput.at) return;
    // What shows at once is progress; what comes later, or after a response, is an outcome.
    const answered = performance
      .getEntriesByType('resource')
      .slice(-5)
      .some(
        (entry) =>
          entry.startTime > lastInput.at &&
          'initiatorType' in entry &&
          /fetch|xmlhttp/.test(String(entry.initiatorType)),
      );
    const late = answered || performance.now() - lastInput.at > 150;
    for (const node of records.flatMap((record) => [...record.addedNodes]).slice(0, 20)) {
      const element = node instanceof Element ? node : node.parentElement;
      const text = node.textContent?.trim() ?? '';
      if (!text || text.length > 300 || state.announced.length > 50 || lastInput.text.includes(text))
        continue;
      if ((late || element?.closest(ALERTS)) && element?.checkVisibility()) state.announced.push(text);
    }
  }).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });

  const ends = (animation: Animation) =>
    animation.playState === 'running' && Number(animation.effect?.getComputedTiming().endTime) <= 1000;
  watched.pageActivity = () => ({
    ...state,
    // An alert that is up now counts too, though it may take itself away while a check retries.
    announced: [
      ...state.announced,
      ...[...document.querySelectorAll<HTMLElement>(ALERTS)]
        .filter((alert) => alert.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
        .map((alert) => alert.innerText),
    ],
    sinceInput: lastInput.at ? performance.now() - lastInput.at : Infinity,
    timers: [...pending.values()].filter((delay) => delay <= 2000).length,
    slowTimers: pending.size,
    animations: document.getAnimations().filter(ends).length,
  });
}

interface Traffic {
  pending: Map<Request, number>;
  /** How often a request stayed open too long. One that keeps doing so is a long poll. */
  overruns: Map<string, number>;
  navigations: Request[];
  firstUrls: string[];
}

const endpointOf = (request: Request) => `${request.method()} ${new URL(request.url()).pathname}`;

export const trafficOf = new WeakMap<BrowserContext, Traffic>();

/** Starts to follow requests and timers, so that `atRest` knows what an action set off. */
export async function watchActivity(context: BrowserContext): Promise<void> {
  if (trafficOf.has(context)) return;
  const firstUrls = context.pages().map((page) => page.url());
  const traffic: Traffic = { pending: new Map(), overruns: new Map(), navigations: [], firstUrls };
  trafficOf.set(context, traffic);
  context.on('request', (request) => {
    if (request.isNavigationRequest() && !request.redirectedFrom()) traffic.navigations.push(request);
    // The browser itself fetches a shared worker, and never tells the page that it is done.
    const isWorker = request.resourceType() === 'script' && !request.headers()['user-agent'];
    const awaited = /^(document|fetch|xhr|script|stylesheet)$/.test(request.resourceType()) && !isWorker;
    if (awaited && (traffic.overruns.get(endpointOf(request)) ?? 0) < 2)
      traffic.pending.set(request, Date.now());
  });
  context.on('requestfinished', (request) => traffic.pending.delete(request));
  context.on('requestfailed', (request) => traffic.pending.delete(request));
  // A page does not always report the end of what it was loading when it goes away.
  const forget = (frame: Frame) => {
    for (const request of traffic.pending.keys()) {
      if (!request.serviceWorker() && !request.isNavigationRequest() && request.frame() === frame)
        traffic.pending.delete(request);
    }
  };
  context.on('framedetached', forget);
  context.on('pageclose', (page) => page.frames().forEach(forget));
  context.on('response', (response) => {
    const streams = response.headers()['content-type']?.includes('event-stream');
    if (streams) traffic.pending.delete(response.request());
  });
  await context.addInitScript(watchInPage);
  const loaded = context.pages().filter((page) => page.url() !== 'about:blank');
  await Promise.allSettled(
    loaded.flatMap((page) => page.frames()).map((frame) => frame.evaluate(watchInPage)),
  );
}

/** The `context` fixture, watched from before any hook runs. */
export async function watchedContext(
  { context }: { context: BrowserContext },
  use: (context: BrowserContext) => Promise<void>,
): Promise<void> {
  await watchActivity(context);
  await use(context);
}

/** What a page is busy with now, summed over its frames. */
export async function activityOf(page: Page): Promise<PageActivity & { requests: number }> {
  const traffic = trafficOf.get(page.context());
  for (const [request, since] of traffic?.pending ?? []) {
    const reads = request.method() === 'GET' && !request.isNavigationRequest();
    if (Date.now() - since < (reads ? 5000 : 15_000)) continue;
    traffic?.pending.delete(request);
    traffic?.overruns.set(endpointOf(request), (traffic.overruns.get(endpointOf(request)) ?? 0) + 1);
  }
  const sum = {
    sinceInput: Infinity,
    timers: 0,
    slowTimers: 0,
    animations: 0,
    changes: 0,
    reactions: 0,
    opened: 0,
    announced: [] as string[],
  };
  const requestsBefore = traffic?.pending.size ?? 0;
  const readings = page
    .frames()
    .filter((frame) => frame.url())
    .map(async (frame) => {
      const read = await frame
        .evaluate(() => (window as Watched).pageActivity?.() ?? false)
        .catch(() => undefined);
      // No answer means that the frame is navigating.
      if (read === undefined && !page.isClosed()) sum.timers++;
      if (!read) return;
      for (const key of ['timers', 'slowTimers', 'animations', 'changes', 'reactions', 'opened'] as const)
        sum[key] += read[key];
      sum.sinceInput = Math.min(sum.sinceInput, read.sinceInput);
      sum.announced.push(...read.announced);
    });
  await Promise.all(readings);
  return { ...sum, requests: Math.max(requestsBefore, traffic?.pending.size ?? 0) };
}

/**
 * Waits until requests, timers and animations have ended and the DOM is quiet. Each wait is
 * bounded, for pages that never rest. `enough` can end the wait early.
 */
export async function atRest(
  page: Page,
  enough?: (now: PageActivity & { requests: number }) => Promise<boolean>,
): Promise<void> {
  const began = Date.now();
  let busyAt = began;
  let changes = -1;
  const rests = async () => {
    const now = await activityOf(page);
    const waited = Date.now() - began;
    if (page.isClosed() || waited > 20_000 || (await enough?.(now))) return true;
    const busy =
      now.requests > 0 || (now.timers > 0 && waited < 4500) || (now.animations > 0 && waited < 1500);
    if (busy) busyAt = Date.now();
    const quiet = now.changes === changes || Date.now() - busyAt > 300;
    changes = busy ? -1 : now.changes;
    return !busy && quiet;
  };
  await expect.poll(rests, { intervals: [8, 8, 8, 20], timeout: 0 }).toBe(true);
}

/** Waits for the page's answer to an action, but not for the timer that takes a message away again. */
export async function reaction(page: Page): Promise<void> {
  let idle = 0;
  await atRest(page, async ({ requests, reactions }) => {
    idle = requests === 0 && reactions > 0 ? idle + 1 : 0;
    return idle > 1;
  });
}

/** Waits for the requests that are under way. It costs one round trip when there are none. */
export async function requestsDone(page: Page): Promise<void> {
  if ((await activityOf(page)).requests > 0) await atRest(page, async ({ requests }) => requests === 0);
}

/** Messages that the last action brought up, even those that have gone again. */
export async function announcedText(page: Page): Promise<string> {
  return (await activityOf(page)).announced.join('\n');
}
