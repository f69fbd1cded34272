// Gets a fresh clone ready: dependencies, the build and a browser.
import { execSync } from 'node:child_process';
import fs from 'node:fs';

const run = (command) => execSync(command, { stdio: 'inherit' });
const modified = (file) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// Installing also builds, through the `prepare` script.
run(
  modified('node_modules/.package-lock.json') < modified('package-lock.json')
    ? 'npm ci --no-audit --no-fund'
    : 'npm run --silent build',
);

const { chromium } = await import('@playwright/test');
const { chromiumPath } = await import('../dist/index.js');
if (!chromiumPath() && !fs.existsSync(chromium.executablePath())) {
  try {
    run('npx playwright install chromium');
  } catch {
    console.error(
      'No browser was found. Run `npx playwright install chromium`, or install Chromium (Debian: `apt-get install chromium`).',
    );
    process.exit(1);
  }
}
