import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { violationsOf } from '../support/axe.js';
import { Project } from '../support/project.js';
import { serveSite } from '../support/site.js';

const TESTS = {
  'plain expect': `await agent.act('click "Save"'); await expect(page.getByText('Never')).toBeVisible({ timeout: 200 });`,
  'plain click': `await agent.act('click "Save"'); await page.click('#absent', { timeout: 200 });`,
  'button gone': `await agent.act('click "Save"'); await page.goto('/a/second'); await agent.act('click "Ship"'); await agent.assert('I should see "Orders"');`,
  'scrolled panel': `await agent.act('click "Far"'); await agent.assert('I should see "Line 90"');`,
  addresses: `await agent.act('click "Stay"'); await page.goto('/a/twin'); await agent.act('click "Stay"'); await agent.assert('I should see "Orders"');`,
  optional: `await agent.act('click "Accept" if it is visible'); await agent.assert('I should see "Orders"');`,
  'long page': `await agent.assert('I should see "Line 90 shipped"', { timeout: 200 });`,
  count: `await agent.assert('I should see "Desk" 3 times', { timeout: 200 });`,
};
let hasShip = true;
let site, run;

test.describe.configure({ mode: 'default' });
test.beforeAll(async () => {
  test.setTimeout(120_000);
  site = await serveSite(
    () => `<h1>Orders</h1><button onclick="say('Saved')">Save</button><button>Stay</button>${hasShip ? '<button>Ship</button>' : ''}<p>Desk</p><p>Desk</p>
    <div style="overflow:auto;height:80px;width:300px"><button style="margin:600px 0 0 900px">Far</button></div>${Array.from({ length: 99 }, (_, at) => `<p>Line ${at}</p>`).join('')}`,
  );
  const project = new Project(
    {
      'tests/a.spec.ts': `import { expect, test } from 'sightspec'; import { scenarios } from 'sightspec/gherkin';
        test.beforeEach(({ page }) => page.goto('/a/'));
        ${Object.entries(TESTS)
          .map(([title, body]) => `test('${title}', async ({ page, agent }) => { ${body} });`)
          .join('\n')}
        scenarios('a.feature', { steps: 'steps.ts' });`,
      'tests/a.feature':
        'Feature: F\n  Scenario: definition\n    When I click "Save"\n    Then the ledger balances\n',
      'tests/steps.ts': `import { Then } from '@cucumber/cucumber'; Then('the ledger balances', () => { throw new Error('off by 3'); });`,
    },
    { use: { baseURL: site.url } },
  );
  await project.run(['-g', 'button gone|scrolled']);
  hasShip = false;
  run = await project.run([], { SIGHTSPEC_MODE: 'replay' });
});
test.afterAll(() => site.close());

async function open(page, title) {
  const { path, body } = run.test(title).attachments.find(({ contentType }) => contentType === 'text/html');
  await (path
    ? page.goto(pathToFileURL(path).href)
    : page.setContent(Buffer.from(body, 'base64').toString()));
  return page.locator('#details');
}

for (const [title, error] of Object.entries({
  'plain expect': /toBeVisible[^]*Never/,
  'plain click': /#absent/,
  definition: /a\.feature:4[^]*Then the ledger balances[^]*off by 3/,
  'button gone': /found no[^]*"Ship"/,
  'long page': /nearest first: "Line 90"/,
  count: /\b2 times/,
})) {
  test(`the player opens at the failure: ${title}`, async ({ page }) => {
    await expect(await open(page, title)).toContainText(error);
    await expect(page.locator('#frame img')).toBeVisible();
  });
}

test('a step that found nothing shows its own screen, and is not called replayed', async ({ page }) => {
  await expect(await open(page, 'button gone')).not.toContainText('replayed');
  await expect(page.locator('#address')).toHaveText(/\/a\/second$/);
});

test('what was clicked or checked is in view and marked', async ({ page }) => {
  await open(page, 'scrolled panel');
  for (const key of ['Home', 'End']) {
    await page.keyboard.press(key);
    const [picture, mark] = await Promise.all(
      ['#frame img', '#frame .overlay rect'].map((part) => page.locator(part).first().boundingBox()),
    );
    expect(mark.y + mark.height / 2).toBeLessThan(picture.y + picture.height);
    expect(mark.x + mark.width / 2).toBeLessThan(
      picture.x + (key === 'Home' ? picture.width / 3 : picture.width),
    );
    await expect(page.locator('#calls [aria-current]')).toBeFocused();
  }
});

test('screens that look alike keep their own addresses', async ({ page }) => {
  await open(page, 'addresses');
  await expect(page.locator('#address')).toHaveText(/\/a\/$/);
  await page.keyboard.press('End');
  await expect(page.locator('#address')).toHaveText(/\/a\/twin$/);
});

test('an optional click on nothing is shown as skipped, and search narrows the steps', async ({ page }) => {
  await expect(await open(page, 'optional')).toContainText('Skipped');
  await page.getByLabel('Search the steps').pressSequentially('orders');
  await expect(page.locator('#calls button:visible')).toHaveCount(1);
});

test('the player passes axe, and keeps its picture in view in a narrow window', async ({ page }) => {
  await open(page, 'button gone');
  expect(await violationsOf(page)).toEqual([]);
  await page.setViewportSize({ width: 390, height: 700 });
  for (const key of ['Home', 'End']) {
    await page.keyboard.press(key);
    await expect(page.locator('#frame img')).toBeInViewport({ ratio: 0.9 });
  }
});
