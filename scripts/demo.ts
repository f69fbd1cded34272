// Records the literal examples from nothing, then replays and compiles all of them, and runs the compiled specs.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

const scratch = '.scratch/demo';
const compiled = `${scratch}/compiled`;
const playwright = ['node_modules/@playwright/test/cli.js', 'test'];
const stages: [name: string, args: string[], env: Record<string, string>][] = [
  ['record', playwright, { SIGHTSPEC_MODE: 'auto', SIGHTSPEC_MODEL: '' }],
  ['replay', playwright, { SIGHTSPEC_MODE: 'replay' }],
  ['compile', ['dist/cli.js', 'compile', '--out', compiled, '--no-verify'], {}],
  ['run compiled', [...playwright, '--reporter=list'], { EXAMPLES_DIR: compiled }],
];

fs.rmSync(scratch, { recursive: true, force: true });
// What a model recorded is taken as it is committed, so the demo needs none.
const isByModel = (file: string) =>
  fs.statSync(file).isDirectory() || fs.readFileSync(file, 'utf8').includes('by: model');
fs.cpSync('plans', `${scratch}/plans`, { recursive: true, filter: isByModel });
const rows = stages.map(([name, args, env]) => {
  console.log(`\n=== ${name}`);
  const began = performance.now();
  const run = spawnSync(process.execPath, args, {
    encoding: 'utf8',
    env: { ...process.env, EXAMPLE_PLANS: `${scratch}/plans`, ...env },
  });
  console.log(`${run.stdout}${run.stderr}`.trim());
  if (run.status !== 0) process.exit(1);
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  return `${name.padEnd(14)}${seconds.padStart(6)} s${(/([\d,]+) model call/.exec(run.stdout)?.[1] ?? '0').padStart(14)}`;
});

console.log(['', 'stage             time   model calls', ...rows].join('\n'));
console.log(
  `\nThe plans and the compiled specs are in ${scratch}.\nOpen the report of the replay with: npx playwright show-report`,
);
