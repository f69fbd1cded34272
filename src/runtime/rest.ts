import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Activity, Work } from '../core/query.js';
import { askWatcher, framesOf, watchContext } from './watch.js';

/** Milliseconds without a change after which a page counts as drawn. */
export const QUIET = 12;

/** A read that is open for longer is a long poll. */
const LONGEST_READ = 5000;

/** What a page is busy with now, over all of its frames. */
export async function activityOf(page: Page): Promise<Activity> {
  const { pending, sockets } = await watchContext(page.context());
  const before = [...pending];
  const parts = await Promise.all(framesOf(page).map((frame) => askWatcher(frame, 'activity')));
  const pathOf = (url: string) => new URL(url).pathname.replace(/[^/]*\d[^/]*/g, '*');
  const requests = [...new Map([...before, ...pending])].map(([request, { since, streams }]): Work => {
    const isRead = request.method() === 'GET' && !request.isNavigationRequest();
    const kind =
      streams || Date.now() - since > LONGEST_READ * (isRead ? 1 : 3) ? 'stream' : isRead ? 'read' : 'write';
    return { key: `${request.method()} ${pathOf(request.url())}`, kind };
  });
  const sum: Activity = {
    work: [
      ...requests,
      ...[...sockets].map((url): Work => ({ key: `socket ${pathOf(url)}`, kind: 'stream' })),
    ],
    changes: 0,
    reactions: 0,
    isRedrawn: false,
    opened: 0,
    inputAt: 0,
    quietFor: Infinity,
  };
  for (const part of parts) {
    if (!part) {
      if (!page.isClosed()) sum.work.push({ key: 'navigation', kind: 'write' });
      continue;
    }
    sum.work.push(...part.work);
    for (const key of ['changes', 'reactions', 'opened'] as const) sum[key] += part[key];
    sum.isRedrawn ||= part.isRedrawn;
    sum.inputAt = Math.max(sum.inputAt, part.inputAt);
    sum.quietFor = Math.min(sum.quietFor, part.quietFor);
  }
  return sum;
}

export const isRequest = ({ kind }: Work) => kind === 'read' || kind === 'write';

/**
 * Waits until requests, short timers and animations have ended and the DOM is quiet. Each wait is
 * bounded, for pages that never rest. `enough` can end the wait early.
 */
export async function atRest(
  page: Page,
  {
    longestTimer = 2000,
    enough,
  }: { longestTimer?: number; enough?: (now: Activity) => Promise<boolean> | boolean } = {},
): Promise<void> {
  const began = Date.now();
  const { longPolls } = await watchContext(page.context());
  for (let busyAt = began; ; await pause(8)) {
    const now = await activityOf(page);
    const waited = Date.now() - began;
    if (page.isClosed() || waited > 20_000 || (await enough?.(now))) return;
    for (const { kind, key } of now.work) if (kind === 'stream') longPolls.add(key);
    const holdsUp = (work: Work) =>
      isRequest(work)
        ? !longPolls.has(work.key)
        : work.kind === 'timer'
          ? (work.delay ?? 0) <= longestTimer && waited < 4500
          : work.kind === 'animation' && (work.due ?? 0) <= 1000 && waited < 1500;
    if (now.work.some(holdsUp)) busyAt = Date.now();
    else if (
      (now.quietFor >= QUIET && (waited < 8 || Date.now() - busyAt >= QUIET)) ||
      Date.now() - busyAt > 300
    )
      return;
  }
}

/** Waits for the page's answer to an action, but not for the timer that takes a message away again. */
export async function reaction(page: Page): Promise<void> {
  let idle = 0;
  await atRest(page, {
    enough({ work, reactions }) {
      idle = !work.some(isRequest) && reactions > 0 ? idle + 1 : 0;
      return idle > 1;
    },
  });
}

/** Waits for open requests and, while the page has drawn no answer to an input, for that input's timers. Says if there were any. */
export async function requestsDone(page: Page): Promise<boolean> {
  let looks = 0;
  await atRest(page, {
    enough: ({ work, isRedrawn }) => {
      looks++;
      return !work.some(
        (each) =>
          isRequest(each) ||
          (!isRedrawn && each.kind === 'timer' && !each.byLoad && (each.delay ?? 0) <= 1000),
      );
    },
  });
  return looks > 1;
}
