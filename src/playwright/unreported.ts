// It rests on the runner's insides, and `tests/insides.test.ts` notices a change.
import type { Page } from '@playwright/test';

/** Calls that leave no step, no entry in trace.zip and no snapshot. Gives nothing where Playwright cannot do that. */
export function unreported<T>(page: Page, calls: () => Promise<T>): Promise<T> | undefined {
  const wrap = Reflect.get(page, '_wrapApiCall') as
    ((run: typeof calls, how: object) => Promise<T>) | undefined;
  return wrap?.call(page, calls, { internal: true });
}

/** Our own looks at a page are no steps of a test, and reporting them takes time. */
export const inBackground = <T>(page: Page, calls: () => Promise<T>) => unreported(page, calls) ?? calls();
