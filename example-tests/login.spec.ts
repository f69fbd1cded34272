import { test } from 'sightspec';

test('refuses a wrong password', async ({ page, agent }) => {
  await page.goto('/');
  await agent.act('fill "Username" with "ada" and fill "Password" with "guess"');
  await agent.act('press "Sign in"');
  await agent.assert('I should see "Wrong name or password"');
  await agent.assert('the "Cart" link is not visible');
});
