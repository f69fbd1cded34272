import { expect, secret, test } from 'sightspec';

test('shops through site tools', async ({ page, agent }) => {
  await page.goto('/');
  await agent.tool('sign_in', { user: 'ada', password: secret('SHOP_PASSWORD') });
  const { items } = await agent.tool('list_products');
  expect(items).toContainEqual({ name: 'Desk lamp', price: '24.00' });

  await agent.tool('add_to_cart', { product: 'Desk lamp' });
  const { value } = await agent.tool('open_cart');
  expect(value).toBe('$24.00');
});
