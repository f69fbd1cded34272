import { expect, secret, test } from 'sightspec';

test('orders a lamp in gift wrap', async ({ page, agent }) => {
  await page.goto('/');
  await agent.act('fill "Username" with "ada" and fill "Password" with {password}', {
    params: { password: secret('SHOP_PASSWORD') },
  });
  await agent.act('press Enter');
  await agent.act('click "Add to cart" for "Floor lamp", follow "Cart", then press "Check out"');
  await expect(await agent.locate('the "Send me news" checkbox')).not.toBeChecked();

  await agent.act('fill "Full name" with "Ada" and select "Express" from "Shipping"');
  // The gift wrap picker is a canvas, so this is found by OCR.
  await agent.act('click "Midnight"');
  await agent.act('press "Place order"');
  await agent.assert('I should see "Thank you, Ada" and I should see "Gift wrap: Midnight"');
});
