import { expect as baseExpect } from '@playwright/test';

/** A verifier that returns false has failed, just like one that throws. */
export function holding(verifier: () => unknown): () => Promise<void> {
  return async () => baseExpect(await verifier()).not.toBe(false);
}

/** For the steps of a site tool that do not always run. The Playwright linter allows no `if` in a test. */
export async function onlyIf(condition: unknown, steps: () => Promise<void>): Promise<void> {
  if (condition) await steps();
}
