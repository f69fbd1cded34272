import { test } from 'sightspec';
import { scenarios } from 'sightspec/gherkin';
import { judge } from './outcomes.js';

test.afterEach(judge);

test.describe('as tests', () => {
  test.beforeEach(async ({ page, agent }) => {
    await page.goto('/examples/vanillajs/');
    for (const title of ['Buy milk', 'Buy milk powder', 'Walk dog'])
      await agent.act('type {title} into "What needs to be done?" and press Enter', { params: { title } });
  });

  test('complete a todo', async ({ agent }) => {
    await agent.act('check the checkbox in the "Buy milk" row');
    await agent.assert('I should see "2 items left"');
    await agent.act('click the Completed link');
    await agent.assert('"Buy milk" is visible and "Walk dog" is not visible');
  });

  test('rename a todo', async ({ agent }) => {
    await agent.act('double-click "Walk dog"');
    await agent.act('press Control+A, type "Walk cat" and press Enter');
    await agent.assert('I should see "Walk cat" and I should not see "Walk dog"');
  });

  test('delete a todo', async ({ agent }) => {
    await agent.act('hover over "Buy milk"');
    await agent.act('click the button next to "Buy milk"');
    await agent.assert('I should see "2 items left"');
  });

  test('clear the completed todos', async ({ agent }) => {
    await agent.act('check "Buy milk" and check "Walk dog"');
    await agent.act('click "Clear completed (2)"');
    await agent.assert('"Walk dog" is not visible');
  });
});

scenarios('../features/todomvc.feature');
