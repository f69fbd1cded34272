import { expect, test } from '@playwright/test';
import { afterTestFunction, untraced } from '../src/playwright/insides.js';

test('the runner still has the hooks that frames and handoffs rest on', async ({ page }, testInfo) => {
  expect(afterTestFunction(testInfo, async () => {})).toBe(true);
  expect(await untraced(page, () => page.evaluate('1 + 1'))).toBe(2);
});
