// The test by hand, with what the design's rules add to it written by hand too. No tool can be faster than these.
import { expect, test } from '@playwright/test';
import { timed } from './ten-actions.js';

test('floor', async ({ page }) => {
  await page.goto('/');
  await page.locator('#user').waitFor();
  const { FRAMES: frames } = process.env;
  const session = await page.context().newCDPSession(page);
  const picture = { format: 'jpeg', quality: 35 };
  if (frames === 'screencast')
    await page.screencast.start({ quality: 35, size: page.viewportSize(), onFrame() {} });
  const step = (action, ...outcomes) =>
    test.step('a step', () =>
      Promise.all([
        frames === 'screenshots' &&
          session.send('Page.captureScreenshot', { ...picture, optimizeForSpeed: true }),
        ...outcomes.map((outcome) => outcome()),
        action(),
      ]));
  const answer = (path) => () => page.waitForResponse(path).then((response) => response.finished());
  const address = (path) => () => page.waitForURL(path);
  const fill = (name, text) => async () => {
    const field = page.getByRole('textbox', { name });
    await field.fill(text);
    await field.inputValue();
  };
  const click =
    (name, scope = page) =>
    () =>
      scope.getByRole('button', { name }).click();
  const product = (hasText) => page.getByRole('listitem').filter({ hasText });
  const see = (text) => () => expect(page.getByText(text)).toBeVisible();
  await timed(page, async () => {
    await step(fill('Username', 'ada'));
    await step(fill('Password', 'lumen-demo'));
    await step(click('Sign in'), answer('**/api/login'));
    await step(click('Add to cart', product('Desk lamp')), answer('**/api/add'));
    await step(click('Add to cart', product('Oak chair')), answer('**/api/add'));
    await step(() => page.getByRole('link', { name: 'Cart' }).click(), address('**/cart'));
    await step(see('Total: $144.00'));
    await step(click('Check out'), address('**/checkout'));
    await step(fill('Full name', 'Ada'));
    await step(() =>
      page
        .getByLabel('Shipping')
        .selectOption('Express')
        .then(() => page.getByLabel('Shipping').inputValue()),
    );
    await step(click('Place order'), answer('**/api/order'), address('**/thanks*'));
    await step(see('Thank you, Ada'));
  });
});
