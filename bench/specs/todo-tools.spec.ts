import fs from 'node:fs';
import { expect, test } from 'sightspec';
import { scenarios } from 'sightspec/gherkin';
import { profiled } from './profile.js';

const standIn = {
  name: 'stand-in',
  decide: () => ({ action: 'tool', text: 'add_todo', args: { title: 'Buy milk' }, last: true }),
};
test.use({ agentOptions: { frames: 'none', model: standIn } });
test.beforeEach(({ page }) => page.goto('/examples/vanillajs/'));

test('by a test and by a model', async ({ agent }) => {
  await agent.act('remember the milk');
  await agent.tool('add_todo', { title: 'Walk dog' });
  const { items } = await agent.tool('complete_todo', { title: 'Walk dog' });
  expect(items).toEqual([
    { title: 'Buy milk', done: false },
    { title: 'Walk dog', done: true },
  ]);
  expect((await agent.tool('complete_todo', { title: 'Walk dog' })).skipped).toBe(true);
});

test('timed', async ({ page, agent }) => {
  const times = { hand: [], tool: [] };
  const ways = {
    tool: (title) => agent.tool('add_todo', { title }),
    async hand(title) {
      await page.locator('#new-todo').fill(title);
      await page.keyboard.press('Enter');
      await expect(page.getByText(title, { exact: true })).toBeVisible();
    },
  };
  for (let round = 0; round < 15; round++) {
    for (const [name, add] of Object.entries(ways)) {
      const began = performance.now();
      await profiled(page, name, () => add(`${name} ${round}`));
      times[name].push(performance.now() - began);
    }
  }
  fs.writeFileSync('times.json', JSON.stringify(times));
});

scenarios('todo.feature');
