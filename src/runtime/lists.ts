import type { Locator, Page } from '@playwright/test';
import { atRest } from './rest.js';
import { askWatcher, framesOf } from './watch.js';

/** A feed may have no end. */
const LONGEST_SEARCH = 15_000;

/**
 * Pages through the lists that render only what is in view, until `found` holds. With `anyList`, feeds
 * that grow at their end are read too. Where nothing is found, each list is put back.
 */
export async function searchLists(
  page: Page,
  found: () => Promise<unknown>,
  anyList: boolean,
): Promise<'found' | 'absent' | 'unfinished' | 'no list'> {
  const deadline = Date.now() + LONGEST_SEARCH;
  let outcome: 'absent' | 'unfinished' | 'no list' = 'no list';
  for (const frame of framesOf(page)) {
    for (
      let how = 'start';
      outcome !== 'unfinished' && (await askWatcher(frame, 'turnPage', how, anyList));
      how = 'next'
    ) {
      await atRest(page, { longestTimer: 300 });
      if (await found()) return 'found';
      outcome = Date.now() < deadline ? 'absent' : 'unfinished';
    }
    await askWatcher(frame, 'turnPage', 'restore', anyList);
  }
  return outcome;
}

export async function scrollUntilThere(target: Locator): Promise<void> {
  await atRest(target.page());
  if ((await target.count()) === 0) await searchLists(target.page(), () => target.count(), true);
}
