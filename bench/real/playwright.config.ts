import { defineConfig } from '@playwright/test';

const apps = JSON.parse(process.env.APPS);
const FILES = { todo: 'todomvc', red: 'node-red', mail: 'maildev', gitea: 'gitea' };

export default defineConfig({
  testDir: process.env.SPECS ?? 'tests',
  timeout: 90_000,
  workers: Number(process.env.WORKERS ?? 1),
  reporter: [
    ['sightspec/reporter'],
    ['list'],
    ['html', { open: 'never' }],
    ['json', { outputFile: 'results.json' }],
  ],
  use: { launchOptions: { executablePath: process.env.CHROMIUM } },
  // The flows of one app share its state, so they take turns.
  projects: Object.entries(FILES).map(([app, name]) => ({
    name,
    testMatch: `**/${name}.*spec.ts`,
    workers: 1,
    use: { baseURL: apps[app] },
  })),
});
