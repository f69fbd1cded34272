// Runs one scenario, with no model, on each TodoMVC build on which a hand-written script passes.
import fs from 'node:fs';
import { installed, startApps } from './apps.js';
import { projectWith } from './harness.js';

const apps = await startApps(['todo']);
const project = projectWith(['todomvc-builds.spec.ts'], {
  use: { agentOptions: { frames: 'failures', findTimeout: 5000 } },
  config: `fullyParallel: true, workers: 2, expect: { timeout: 3000 },`,
});

async function passing(builds: string[], title: string, env = {}) {
  const { tests } = await project.run(['-g', title], { ...apps, BUILDS: JSON.stringify(builds), ...env });
  const passed = tests.filter(({ status }) => status === 'passed').map(({ path }) => path.at(-1));
  return { passed, failed: tests.filter(({ status }) => status !== 'passed') };
}

const named = process.argv.slice(2);
const all = named.length > 0 ? named : fs.readdirSync(installed('apps', 'todomvc/examples'));
const { passed: builds } = await passing(all, 'by hand');
console.log(`by hand   ${builds.length} of ${all.length}`);
for (const mode of ['record', 'replay']) {
  const { passed, failed } = await passing(builds, 'in words', { SIGHTSPEC_MODE: mode });
  console.log(`${mode}    ${passed.length} of ${builds.length}`);
  for (const { path, error } of failed)
    console.log(`  ${path.at(-1)}: ${error.replace(/\s+/g, ' ').slice(0, 330)}`);
}
process.exit(0);
