import { test as baseTest } from '@playwright/test';
import { watchContext } from './watch.js';

/** Playwright's `test`. Its pages are followed from before any hook, so that a check knows what to wait for. */
export const test = baseTest.extend({
  context: async ({ context }, use, { project }) => {
    await watchContext(
      context,
      (project.use as { agentOptions?: { findTimeout?: number } }).agentOptions?.findTimeout,
    );
    await use(context);
  },
});
