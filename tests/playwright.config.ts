import { defineConfig } from '@playwright/test';
import { executablePath } from './support/browser.js';

const forbidOnly = Boolean(process.env.CI);
// The product reads these, and a test that wants one sets it.
for (const name of Object.keys(process.env)) if (/^(CI$|SIGHTSPEC_)/.test(name)) delete process.env[name];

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
  forbidOnly,
  reporter: [['list'], ['./support/tally-reporter.ts']],
  use: { launchOptions: { executablePath } },
  build: { external: ['**/dist/**'] },
});
