// Free-form steps. A capable vision model recorded their plans, answering through `sightspec assist`.
import { expect, secret, test } from 'sightspec';
import { z } from 'zod';

test.beforeEach(async ({ page, agent }) => {
  await page.goto('/');
  await agent.act('log in as {user} with {password}', {
    params: { user: 'ada', password: secret('SHOP_PASSWORD') },
  });
});

test('buys the cheapest product', async ({ agent }) => {
  await agent.act('put the cheapest product in the cart and open the cart');
  await agent.assert('the table has 1 row and the first row contains "Lamp shade"');
  const total = await agent.extract('the amount to pay', z.number());
  expect(total).toBeLessThan(50);
});

test('adds up the cart', async ({ agent }) => {
  await agent.act('put {first} and {second} in the cart and open it', {
    params: { first: 'Desk lamp', second: 'Oak chair' },
  });
  await agent.assert('the total is the sum of the prices');
});
