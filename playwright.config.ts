import { defineConfig } from '@playwright/test';
import { chromiumPath } from 'sightspec';

// The demo shop's password is no secret; the examples only show how one is passed.
process.env.SHOP_PASSWORD ??= 'lumen-demo';
const baseURL = `http://127.0.0.1:${process.env.SHOP_PORT ?? 4173}`;

export default defineConfig({
  testDir: process.env.EXAMPLES_DIR ?? 'example-tests',
  testIgnore: process.env.EXAMPLES_DIR ? [] : '**/compiled/**',
  reporter: [['./dist/reporter.js'], ['list'], ['html', { open: 'never' }]],
  use: {
    baseURL,
    launchOptions: { executablePath: chromiumPath() },
    agentOptions: { plansDir: process.env.EXAMPLE_PLANS ?? 'plans' },
  },
  webServer: { command: 'node --import tsx example-tests/shop/start.ts', url: baseURL },
  // Here the package is not under node_modules, where Playwright would leave it alone.
  build: { external: ['**/dist/**'] },
});
