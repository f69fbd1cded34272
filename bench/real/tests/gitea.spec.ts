import { secret, test } from 'sightspec';
import { scenarios } from 'sightspec/gherkin';
import { seedGitea } from './apps.js';
import { judge } from './outcomes.js';

test.beforeEach(() => seedGitea());
test.afterEach(judge);

test.describe('as tests', () => {
  test.beforeEach(async ({ page, agent }) => {
    await page.goto('/');
    await agent.act('click "Sign In"');
    await agent.act('fill "Username or Email Address" with "ada" and fill "Password" with {password}', {
      params: { password: secret('GITEA_PASSWORD') },
    });
    await agent.act('press "Sign In"');
  });

  test('create a private repository', async ({ agent }) => {
    await agent.act('click "Create…" and click "New Repository"');
    await agent.act('fill "Repository Name" with {name}', { params: { name: 'desks' } });
    await agent.act('check "Make repository private"');
    await agent.act('select "MIT" from "License"');
    await agent.act('click "Create Repository"');
    await agent.assert('the URL is "/ada/desks" and I should see "Private"');
  });

  test('open an issue with a label', async ({ agent }) => {
    await agent.act('follow "ada/lamps"');
    await agent.act('click the "Issues 3" tab');
    await agent.act('click "New Issue"');
    await agent.act('fill "Title" with "Bulb flickers"');
    await agent.act('select "bug" from "Labels"');
    await agent.act('click "Create Issue"');
    await agent.assert('I should see "Bulb flickers #4"');
  });

  test('close an issue with a comment', async ({ page, agent }) => {
    await page.goto('/ada/lamps/issues');
    await agent.act('click "Cable is short"');
    await agent.act('type "Sent a longer one" into "Leave a comment"');
    await agent.act('click "Close with Comment"');
    await agent.assert('the "Reopen" button is visible');
  });

  test('delete a label', async ({ page, agent }) => {
    await page.goto('/ada/lamps/labels');
    await agent.act('click "Delete" in the "bug" row');
    await agent.act('click "Confirm" in the dialog');
    await agent.assert('I should see "The label has been deleted."');
    await agent.assert('I should not see "bug"');
  });
});

scenarios('../features/gitea.feature');
