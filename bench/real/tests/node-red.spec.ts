import { test } from 'sightspec';
import { scenarios } from 'sightspec/gherkin';
import { seedNodeRed } from './apps.js';
import { judge } from './outcomes.js';

test.beforeEach(() => seedNodeRed());
test.afterEach(judge);

test('rename a node', async ({ page, agent }) => {
  await page.goto('/');
  await agent.act('double-click "Beta"');
  await agent.act('fill "Name" with {name} and click "Done"', { params: { name: 'Omega' } });
  await agent.act('click "Deploy"');
  await agent.assert('I should see "Successfully deployed"');
});

test('delete a node', async ({ page, agent }) => {
  await page.goto('/');
  await agent.act('click "Beta" and press Delete');
  await agent.act('click "Deploy"');
  await agent.assert('I should see "Successfully deployed" and I should not see "Beta"');
});

test('drag in a node', async ({ page, agent }) => {
  await page.goto('/');
  await agent.act('drag "inject" to "Gamma"');
  await agent.assert('I should see "timestamp"');
  await agent.act('click "Deploy"');
  await agent.assert('I should see "Successfully deployed"');
});

test('add a flow from the menu', async ({ page, agent }) => {
  await page.goto('/');
  // The menu's button has no name of any kind, so only a model or a selector can find it.
  await page.locator('#red-ui-header-button-sidemenu').click();
  await agent.act('hover over the Flows link and click "Add"');
  await agent.act('click "Deploy"');
  await agent.assert('I should see "Successfully deployed"');
});

scenarios('../features/node-red.feature');
