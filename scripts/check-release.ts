// Installs the package as users do, with the Node that runs this script. The git URL gives the last commit.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { temporaryHome } from '../bench/apps.js';
import manifest from '../package.json' with { type: 'json' };
import { REPO } from '../tests/support/install.js';

const home = temporaryHome('sightspec-release');
const run = (cwd: string, command: string, ...args: string[]) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();

run(home, 'npm', 'pack', REPO);
const tarball = path.join(home, `${manifest.name}-${manifest.version}.tgz`);
run(home, 'npx', '--yes', 'publint', '--strict', tarball);
run(home, 'npx', '--yes', '@arethetypeswrong/cli', tarball);
console.log('publint and arethetypeswrong are clean.');

const oldest = manifest.peerDependencies['@playwright/test'].replace('>=', '');
const installs = [
  { from: 'tarball', source: tarball, playwright: oldest },
  { from: 'git URL', source: `git+${pathToFileURL(REPO)}`, playwright: 'latest' },
];
const cucumber = parseInt(process.versions.node) >= 22 ? 13 : 12;
const DEFINITIONS = {
  'tests/own.spec.ts': `import { scenarios } from 'sightspec/gherkin';\nscenarios('own.feature', { steps: 'own.steps.ts' });`,
  'tests/own.feature': 'Feature: Own\n  Scenario: Defined\n    Then 2 is even\n',
  'tests/own.steps.ts': `import { Then } from '@cucumber/cucumber';\nThen('{int} is even', (n) => { if (n % 2) throw new Error('odd'); });`,
};
for (const { from, source, playwright } of installs) {
  for (const type of ['module', 'commonjs']) {
    const project = fs.mkdtempSync(path.join(home, 'project-'));
    fs.writeFileSync(path.join(project, 'package.json'), JSON.stringify({ type }));
    run(project, 'npm', 'install', '-D', `@playwright/test@${playwright}`, source);
    const megabytes = parseInt(run(project, 'du', '-sm', 'node_modules'));
    const packages = run(project, 'npm', 'ls', '--all', '--parseable').split('\n').length - 1;
    run(project, 'npm', 'install', '-D', `@cucumber/cucumber@${cucumber}`);
    run(project, 'npx', 'sightspec', 'init');
    for (const [file, text] of Object.entries(DEFINITIONS)) fs.writeFileSync(path.join(project, file), text);
    const [passed] = /\d+ passed/.exec(run(project, 'npx', 'playwright', 'test')) ?? [];
    run(project, 'npx', 'sightspec', 'compile', '--out', 'tests/compiled');
    console.log(
      `Node ${process.version}, ${from}, ${type}, Playwright ${playwright}, cucumber-js ${cucumber}: ${passed}, compiled; ${megabytes} MB, ${packages} packages`,
    );
  }
}
