import { defineConfig } from '@playwright/test';
import { executablePath } from './support/browser.js';

export default defineConfig({
  testMatch: '*.test.ts',
  globalSetup: './support/install.ts',
  // `npm test` runs the first project, and `.ci/run` both.
  projects: [
    { name: 'quick', testIgnore: 'cases/**' },
    { name: 'cases', testDir: 'cases' },
  ],
  outputDir: '../test-results/own',
  workers: 2,
  timeout: 120_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: [['list'], ['./support/tally-reporter.ts']],
  use: { launchOptions: { executablePath } },
  build: { external: ['**/dist/**'] },
});
