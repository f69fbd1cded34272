// Hooks that the runner does not document. `tests/insides.test.ts` notices a change.
import type { Page, TestInfo } from '@playwright/test';

/** Runs when the test's own function has ended, before its `afterEach` hooks. Says whether the hook is there. */
export function afterTestFunction(testInfo: TestInfo, callback: () => Promise<void>): boolean {
  const callbacks: unknown = Reflect.get(testInfo, '_onDidFinishTestFunctionCallbacks');
  return callbacks instanceof Set && Boolean(callbacks.add(callback));
}

/** Calls that leave no step, no entry in trace.zip and no snapshot. */
export function untraced<T>(page: Page, calls: () => Promise<T>): Promise<T> {
  const wrap = Reflect.get(page, '_wrapApiCall') as
    ((run: typeof calls, how: object) => Promise<T>) | undefined;
  if (typeof wrap !== 'function')
    throw new Error('This version of Playwright would record what a person types, so nothing was passed on.');
  return wrap.call(page, calls, { internal: true });
}
