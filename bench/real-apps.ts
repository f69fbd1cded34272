// Installs the packed package in a new project, then records, replays and compiles the flows of bench/real.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { executablePath } from '../tests/support/browser.js';
import { REPO } from '../tests/support/install.js';
import { testsIn } from '../tests/support/project.js';
import { startApps, temporaryHome } from './apps.js';

const RUNS = process.env.RUNS ?? 20;
const cwd = temporaryHome('sightspec-real');
const env = {
  ...process.env,
  ...(await startApps(['todo', 'red', 'mail', 'gitea'])),
  CHROMIUM: executablePath,
  GITEA_PASSWORD: 'lumen-demo-1',
};
const npm = (...args) => execFileSync('npm', args, { cwd, encoding: 'utf8' });
fs.cpSync(path.join(import.meta.dirname, 'real'), cwd, { recursive: true });
npm(
  'install',
  '@playwright/test',
  `./${npm('pack', '--ignore-scripts', '--silent', REPO).trim().split('\n').at(-1)}`,
);

// The apps are served from this process, so it must not block.
function npx(args, more = {}) {
  const child = spawn('npx', args, { cwd, env: { ...env, ...more }, stdio: ['ignore', 'ignore', 'inherit'] });
  return new Promise((resolve) => child.on('close', resolve));
}

async function stage(name, args, more) {
  const code = await npx(['playwright', 'test', ...process.argv.slice(2), ...args], more);
  const tests = testsIn(JSON.parse(fs.readFileSync(path.join(cwd, 'results.json'), 'utf8')));
  const failed = tests.filter(({ status }) => status !== 'passed');
  const seconds = tests.reduce((sum, { duration }) => sum + duration, 0) / tests.length / 1000;
  console.log(`${name}: ${tests.length - failed.length} of ${tests.length}, ${seconds.toFixed(1)} s each`);
  for (const { file, title, error } of failed)
    console.log(`  ${file} › ${title}: ${error.replace(/\s+/g, ' ').slice(0, 500)}`);
  if (code !== 0) process.exitCode = 1;
}

await stage('recorded', [], { SIGHTSPEC_MODE: 'record' });
await stage('replayed', [], { SIGHTSPEC_MODE: 'replay' });
if ((await npx(['sightspec', 'compile', '--out', 'compiled', '--no-verify'])) !== 0) process.exit(1);
if (process.env.OUT) fs.cpSync(path.join(cwd, 'compiled'), process.env.OUT, { recursive: true });
await stage('compiled', [`--repeat-each=${RUNS}`], { SPECS: 'compiled' });
const load = Array.from({ length: os.availableParallelism() }, () =>
  spawn(process.execPath, ['-e', 'for (;;);']),
);
process.on('exit', () => load.forEach((child) => child.kill()));
await stage('compiled, with a busy loop on each core', [`--repeat-each=${RUNS}`], { SPECS: 'compiled' });
process.exit();
