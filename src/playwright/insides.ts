// Hooks that the runner does not document. `tests/insides.test.ts` notices a change.
import type { Page, TestInfo } from '@playwright/test';
import { unreported } from './unreported.js';

/** Runs when the test's own function has ended, before its `afterEach` hooks. Says whether the hook is there. */
export function afterTestFunction(testInfo: TestInfo, callback: () => Promise<void>): boolean {
  const callbacks: unknown = Reflect.get(testInfo, '_onDidFinishTestFunctionCallbacks');
  return callbacks instanceof Set && Boolean(callbacks.add(callback));
}

/** For what a person types, which no report may hold. */
export function untraced<T>(page: Page, calls: () => Promise<T>): Promise<T> {
  const made = unreported(page, calls);
  if (!made)
    throw new Error('This version of Playwright would record what a person types, so nothing was passed on.');
  return made;
}
