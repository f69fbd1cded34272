import { expect, test } from '@playwright/test';
import { timed } from './ten-actions.js';

test('by hand', async ({ page }) => {
  await page.goto('/');
  await page.locator('#user').waitFor();
  const button = (name, scope = page) => scope.getByRole('button', { name });
  await timed(page, async () => {
    await page.getByLabel('Username').fill('ada');
    await page.getByLabel('Password').fill('lumen-demo');
    await button('Sign in').click();
    await button('Add to cart', page.getByRole('listitem').filter({ hasText: 'Desk lamp' })).click();
    await button('Add to cart', page.getByRole('listitem').filter({ hasText: 'Oak chair' })).click();
    await page.getByRole('link', { name: 'Cart' }).click();
    await expect(page.getByText('Total: $144.00')).toBeVisible();
    await button('Check out').click();
    await page.getByLabel('Full name').fill('Ada');
    await page.getByLabel('Shipping').selectOption('Express');
    await button('Place order').click();
    await expect(page.getByText('Thank you, Ada')).toBeVisible();
  });
});
