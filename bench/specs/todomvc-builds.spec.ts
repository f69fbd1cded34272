import { expect, test } from 'sightspec';

const { todo } = JSON.parse(process.env.APPS);
const TITLES = ['Buy milk', 'Walk dog', 'Pay rent'];
const item = (page, title) => page.locator('li').filter({ hasText: title });

/** What the page itself holds, whoever drove it. */
async function expectOnlyWalkDogDone(page) {
  for (const title of TITLES)
    await expect(item(page, title).getByRole('checkbox')).toBeChecked({ checked: title === 'Walk dog' });
}

for (const build of JSON.parse(process.env.BUILDS)) {
  test.describe(build, () => {
    test.beforeEach(async ({ page }) => {
      // Some builds fetch a library from the internet, and must fail in the same way everywhere.
      await page.route(
        (url) => url.origin !== todo,
        (route) => route.abort(),
      );
      await page.goto(`${todo}/examples/${build}/`);
    });
    test.afterEach(async ({ page }, { status }) => {
      if (status === 'passed') await expectOnlyWalkDogDone(page);
    });

    test('by hand', async ({ page }) => {
      await page.waitForLoadState('networkidle');
      for (const title of TITLES) {
        await page.getByPlaceholder('What needs to be').fill(title);
        await page.keyboard.press('Enter');
        await expect(item(page, title)).toBeVisible();
      }
      await item(page, 'Walk dog').getByRole('checkbox').check();
      await expect(page.locator('body')).toContainText(/2\s*items\s*left/);
    });

    test('in words', async ({ agent }) => {
      for (const title of TITLES)
        await agent.act('type {title} into "What needs to be done?" and press Enter', { params: { title } });
      await agent.act('check the checkbox in the "Walk dog" row');
      await agent.assert('I should see "2 items left"');
    });
  });
}
