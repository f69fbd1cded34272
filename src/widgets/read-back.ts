// A step that sets something succeeds only if that holds, and still does once the page has answered.

import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { requestsDone } from '../runtime/rest.js';
import { watchContext } from '../runtime/watch.js';

/** How long a control has to show what it was set to. */
export const READ_BACK = 2000;

/** `faultOf` says what is wrong now, if anything. A page may show a change at once, and take it back when the server refuses. */
export async function readBack(
  page: Page,
  faultOf: () => Promise<string | undefined>,
  waitsFor: 'answer' | 'writes' = 'answer',
): Promise<void> {
  const verify = async () => {
    for (const deadline = Date.now() + READ_BACK; ; await pause(25)) {
      const fault = await faultOf();
      if (!fault) return;
      if (Date.now() > deadline) throw new Error(fault);
    }
  };
  await verify();
  const watched = await watchContext(page.context());
  // A field that searches as it is typed into would make each fill wait for its results.
  const mayBeRefused =
    waitsFor === 'answer' || [...watched.pending.keys()].some((request) => request.method() !== 'GET');
  if (mayBeRefused && (await requestsDone(page))) await verify();
  watched.readBackAgain = verify;
}

export type Writes = 'none' | 'sent' | 'refused';

/** Gives a way to ask what has come of the page's writes from now on. */
export async function followWrites(page: Page): Promise<() => Writes> {
  const { writes } = await watchContext(page.context());
  const { sent, refused } = writes;
  return () => (writes.refused > refused ? 'refused' : writes.sent > sent ? 'sent' : 'none');
}
