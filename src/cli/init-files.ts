export const CONFIG = `import { defineConfig } from '@playwright/test';
import { chromiumPath } from 'sightspec';

export default defineConfig({
  testDir: 'tests',
  reporter: [['sightspec/reporter'], ['list'], ['html', { open: 'never' }]],
  use: {
    // baseURL: 'http://localhost:3000',
    launchOptions: { executablePath: chromiumPath() },
  },
});
`;

// The examples bring their own page, so that they pass before an app is wired up.
const PAGE = `<label>Name <input></label> <button onclick="result.textContent = 'Hello, ' + document.querySelector('input').value">Greet</button><p id="result"></p>`;

export const EXAMPLE = `import { test } from 'sightspec';
import { scenarios } from 'sightspec/gherkin';

test.beforeEach(async ({ page }) => {
  // Replace this with page.goto('/') once baseURL points at your app.
  await page.setContent(\`${PAGE}\`);
});

test('greets by name', async ({ agent }) => {
  await agent.act('fill "Name" with {name} and press "Greet"', { params: { name: 'Ada' } });
  await agent.assert('I should see "Hello, Ada"');
});

scenarios('FEATURES/greeting.feature');
`;

export const SCENARIO = `Feature: Greeting

  Scenario: A visitor is greeted
    When I fill in "Name" with "Grace"
    And I press "Greet"
    Then I should see "Hello, Grace"
`;

export const EDITOR_SETTINGS = `{
  "cucumber.features": ["scenarios/**/*.feature", "features/**/*.feature"],
  "cucumber.glue": ["node_modules/sightspec/dist/phrases.steps.ts", "features/**/*.{ts,js}", "steps/**/*.{ts,js}"]
}
`;
