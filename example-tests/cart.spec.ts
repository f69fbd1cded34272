import { secret, test } from 'sightspec';

test.beforeEach(async ({ page, agent }) => {
  await page.goto('/');
  await agent.act('fill "Username" with {user}, fill "Password" with {password} and press "Sign in"', {
    params: { user: 'ada', password: secret('SHOP_PASSWORD') },
  });
});

test('removes one item and keeps the other', async ({ agent }) => {
  await agent.act('click "Add to cart" for "Desk lamp"');
  await agent.act('click "Add to cart" for "Lamp shade"');
  await agent.act('follow "Cart"');
  await agent.act('click "Remove" in the "Desk lamp" row');
  await agent.assert('I should not see "Desk lamp"');
  await agent.assert('"$12.00" is visible in the "Lamp shade" row');
});

for (const [product, total] of [
  ['Floor lamp', '$79.00'],
  ['Oak chair', '$120.00'],
]) {
  test(`totals a cart with one ${product}`, async ({ agent }) => {
    await agent.act('click "Add to cart" for {product} and follow "Cart"', { params: { product } });
    await agent.assert('I should see "Total: {total}"', { params: { total } });
  });
}
