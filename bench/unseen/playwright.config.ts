import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: process.env.SPECS ?? 'tests',
  globalSetup: './apps.ts',
  fullyParallel: true,
  workers: Number(process.env.WORKERS ?? 2),
  timeout: 60_000,
  expect: { timeout: 3000 },
  reporter: [['sightspec/reporter'], ['json', { outputFile: 'results.json' }]],
  use: {
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: process.env.CHROMIUM },
    agentOptions: { findTimeout: 3000 },
  },
});
