import { test } from 'sightspec';
import { STEPS, timed } from './ten-actions.js';

test('model', async ({ page, agent }) => {
  await page.goto('/');
  await page.locator('#user').waitFor();
  await timed(page, async () => {
    for (const { say, claim } of STEPS) await (say ? agent.act(say) : agent.assert(claim));
  });
});
