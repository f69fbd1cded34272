import { test } from 'sightspec';
import { scenarios } from 'sightspec/gherkin';
import { seedMail } from './apps.js';
import { judge } from './outcomes.js';

test.beforeEach(() => seedMail());
test.afterEach(judge);

test('read a mail', async ({ page, agent }) => {
  await page.goto('/');
  await agent.act('click {subject}', { params: { subject: 'Invoice' } });
  await agent.assert('I should see "Body of Invoice."');
});

test('search for a mail and delete it', async ({ page, agent }) => {
  await page.goto('/');
  await agent.act('type "reminder" into the Search field');
  await agent.assert('"Welcome" is not visible');
  await agent.act('click "Invoice reminder" and click the Delete button');
  await agent.assert('"Invoice reminder" disappears');
});

test('delete all mail', async ({ page, agent }) => {
  await page.goto('/');
  await agent.act('double-click the "Delete all emails" icon');
  await agent.assert('I should not see "Welcome"');
});

scenarios('../features/maildev.feature');
