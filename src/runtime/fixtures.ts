import { test as baseTest } from '@playwright/test';
import { maskScreenshots } from './masks.js';
import { guardChannel } from './report-guard.js';
import { watchContext } from './watch.js';

/** Playwright's `test`. Its pages are followed from before any hook, so that a check knows what to wait for. */
export const test = baseTest.extend({
  context: async ({ context }, use, testInfo) => {
    guardChannel(testInfo);
    context.on('page', maskScreenshots);
    await watchContext(
      context,
      (testInfo.project.use as { agentOptions?: { findTimeout?: number } }).agentOptions?.findTimeout,
    );
    await use(context);
  },
});
