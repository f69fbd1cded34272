import fs from 'node:fs';
import path from 'node:path';

const COREPACK = 'npm install --global corepack && corepack enable';
/** By the file that gives each away. */
const MANAGERS = {
  'pnpm-lock.yaml': { install: [COREPACK, 'pnpm install --frozen-lockfile'], exec: 'pnpm exec' },
  '.yarnrc.yml': { install: [COREPACK, 'yarn install --immutable'], exec: 'yarn' },
  'yarn.lock': { install: [COREPACK, 'yarn install --frozen-lockfile'], exec: 'yarn' },
  'bun.lock': { install: ['npm install --global bun', 'bun install --frozen-lockfile'], exec: 'npx' },
  'package-lock.json': { install: ['npm ci'], exec: 'npx' },
};
const BROWSERS = {
  chromium: /chrom(e|ium)|Pixel|Galaxy|Edge/i,
  firefox: /firefox/i,
  webkit: /webkit|safari|iPhone|iPad/i,
};

/** In a workspace, the lock file is in a folder above. */
function managerOf(dir: string): { install: string[]; exec: string } {
  const found = Object.entries(MANAGERS).find(([file]) => fs.existsSync(path.join(dir, file)));
  const isTop = path.dirname(dir) === dir || fs.existsSync(path.join(dir, '.git'));
  return found?.[1] ?? (isTop ? MANAGERS['package-lock.json'] : managerOf(path.dirname(dir)));
}

function browsersIn(config: string): string[] {
  const code = config.replace(/^\s*\/\/.*$/gm, '');
  const named = Object.entries(BROWSERS).flatMap(([name, sign]) => (sign.test(code) ? name : []));
  const channels = [...code.matchAll(/channel:\s*['"](chrome|msedge)['"]/g)].map(
    ([, channel = '']) => channel,
  );
  return [...new Set([...(named.length > 0 ? named : ['chromium']), ...channels])];
}

export function workflowFor(config: string): string {
  const { install, exec } = managerOf(process.cwd());
  const setUp = install.map((command) => `      - run: ${command}`).join('\n');
  return `name: sightspec
on: [push, pull_request]
permissions:
  contents: read
jobs:
  replay:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
${setUp}
      - run: ${exec} playwright install --with-deps ${browsersIn(config).join(' ')}
      # With CI set, stored plans are replayed and no model is asked.
      - run: ${exec} playwright test --shard=\${{ matrix.shard }}/4 --reporter=blob,dot
      - uses: actions/upload-artifact@v7
        if: \${{ !cancelled() }}
        with:
          name: blob-\${{ matrix.shard }}
          path: blob-report
          retention-days: 1
  report:
    if: \${{ !cancelled() }}
    needs: replay
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v6
        with:
          node-version: 24
${setUp}
      - uses: actions/download-artifact@v8
        with:
          pattern: blob-*
          path: blobs
          merge-multiple: true
      - run: ${exec} playwright merge-reports --reporter=sightspec/reporter,html blobs
      - uses: actions/upload-artifact@v7
        with:
          name: report
          path: playwright-report
`;
}
