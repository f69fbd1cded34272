import { setTimeout as pause } from 'node:timers/promises';
import type { ExpectMatcherState, Locator, Page } from '@playwright/test';
import { requestsDone } from './rest.js';
import { settled, type WaitOptions } from './settle.js';

export interface RetryOptions extends WaitOptions {
  /** It did not hold before the last action, so only that action's requests are waited for. */
  early?: boolean;
}

/** With nothing for `holds`, the subject is missing or does not say, which fails a check and its opposite alike. */
export type Observation = [holds: boolean | undefined, received: string];

/** What our matchers share: wait for pending work, retry, and fail in the form of Playwright's own. */
export async function retrying(
  state: ExpectMatcherState,
  subject: Page | Locator,
  {
    name,
    expected,
    timeout = state.timeout,
    early,
    harmless,
  }: RetryOptions & { name: string; expected: string },
  observe: () => Promise<Observation>,
) {
  const page = 'page' in subject ? subject.page() : subject;
  await (early ? requestsDone(page) : settled(page, { harmless, timeout }));
  for (const deadline = Date.now() + timeout; ; await pause(50)) {
    const [holds, received] = await observe();
    const lines = [
      `${state.utils.matcherHint(name, page === subject ? 'page' : 'locator', 'expected', { isNot: state.isNot })} failed\n`,
      ...(page === subject ? [] : [`Locator:  ${String(subject)}`]),
      `Expected: ${state.isNot ? 'not ' : ''}${expected}`,
      `Received: ${received}`,
      `Timeout:  ${timeout}ms`,
    ];
    if (holds === !state.isNot || Date.now() >= deadline)
      return { name, pass: holds ?? state.isNot, message: () => lines.join('\n') };
  }
}
