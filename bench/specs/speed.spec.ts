import { test } from 'sightspec';
import { timed } from './ten-actions.js';

test.use({ agentOptions: { frames: process.env.FRAMES ?? 'all' } });
test.beforeEach(({ page }) => page.goto('/').then(() => page.locator('#user').waitFor()));

test('literal', ({ page, agent }) =>
  timed(page, async () => {
    await agent.act('fill "Username" with "ada"');
    await agent.act('fill "Password" with "lumen-demo"');
    await agent.act('press "Sign in"');
    await agent.act('click "Add to cart" for "Desk lamp"');
    await agent.act('click "Add to cart" for "Oak chair"');
    await agent.act('follow "Cart"');
    await agent.assert('I should see "Total: $144.00"');
    await agent.act('press "Check out"');
    await agent.act('fill "Full name" with "Ada"');
    await agent.act('select "Express" from "Shipping"');
    await agent.act('press "Place order"');
    await agent.assert('I should see "Thank you, Ada"');
  }));
