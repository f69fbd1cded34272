// Replays and compiles the plans that a capable model recorded on the apps of bench/unseen. It needs no model.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { executablePath } from '../tests/support/browser.js';
import { REPO } from '../tests/support/install.js';
import { testsIn } from '../tests/support/project.js';
import { temporaryHome } from './apps.js';

const [what] = process.argv.slice(2);
const files = what === 'claims' ? ['claims'] : ['goals', 'feature'];
const cwd = temporaryHome('sightspec-unseen');
const npm = (...args) => execFileSync('npm', args, { cwd, encoding: 'utf8' });
const npx = (args, more = {}) =>
  spawnSync('npx', args, {
    cwd,
    env: { ...process.env, CHROMIUM: executablePath, SIGHTSPEC_MODE: 'replay', ...more },
    encoding: 'utf8',
  });
fs.cpSync(path.join(import.meta.dirname, 'unseen'), cwd, { recursive: true });
npm(
  'install',
  '@playwright/test',
  `./${npm('pack', '--ignore-scripts', '--silent', REPO).trim().split('\n').at(-1)}`,
);
console.log(
  npx(['sightspec', 'compile', '--out', 'compiled', '--no-verify']).stdout.trim().split('\n').at(-1),
);

function run(env) {
  npx(['playwright', 'test', ...files], env);
  return testsIn(JSON.parse(fs.readFileSync(path.join(cwd, 'results.json'), 'utf8')));
}

/** Prints how many are right, and each that is not. */
function report(name, tests, isRight, describe = ({ error }) => error.replace(/\s+/g, ' ').slice(0, 300)) {
  const others = tests.filter((each) => !isRight(each));
  console.log(`${name}: ${tests.length - others.length} of ${tests.length}`);
  for (const each of others) console.log(`  ${each.title}: ${describe(each)}`);
  return others;
}

const passed = ({ status }) => status === 'passed';
const stateOf = ({ annotations }) =>
  annotations.find(({ type }) => type === 'state')?.description ?? 'unknown';

for (const [way, SPECS] of [
  ['replayed', 'tests'],
  ['compiled', 'compiled'],
]) {
  if (what === 'claims') {
    report(`${way}, harmless changes survived`, run({ SPECS, VARIANT: 'harmless' }), passed);
    const broken = ['break1', 'break2'].flatMap((VARIANT) =>
      run({ SPECS, VARIANT }).map((each) => ({ ...each, error: VARIANT })),
    );
    if (report(`${way}, breakages caught`, broken, (each) => !passed(each)).length > 0) process.exitCode = 1;
  } else {
    const isRight = (each) => passed(each) && stateOf(each) === 'right';
    const others = report(
      `${way} on other data, right`,
      run({ SPECS, DATA: 'other' }),
      isRight,
      (each) => `${each.status}, ${stateOf(each)}. ${each.error.replace(/\s+/g, ' ').slice(0, 300)}`,
    );
    if (others.some((each) => passed(each) || stateOf(each).startsWith('wrong'))) process.exitCode = 1;
  }
}
