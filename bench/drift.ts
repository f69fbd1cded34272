// Records each flow, then replays it with no model under seeded changes.
import { startApps } from './apps.js';
import { projectWith, readRuns } from './harness.js';

const ROUNDS = process.env.ROUNDS ?? 20;
const apps = await startApps();
const project = projectWith(['drift.spec.ts', 'changes.ts', 'flows.ts', '../real/tests/apps.ts'], {
  use: { actionTimeout: 0 },
  config: 'timeout: 90000,',
});
const filter = process.argv.slice(2);

const recorded = await project.run(filter, { ...apps, SIGHTSPEC_MODE: 'record' });
if (recorded.code !== 0) {
  throw new Error(`Recording failed:\n${recorded.failures.join('\n') || recorded.output}`);
}
console.log(`${recorded.tests.length} flows recorded`);
const replayed = await project.run([...filter, `--repeat-each=${ROUNDS}`], {
  ...apps,
  SIGHTSPEC_MODE: 'replay',
});

const runs = readRuns(project);
const harmless = runs.filter(({ breaking }) => !breaking);
const broken = harmless.filter(({ error }) => error);
const wrongActions = runs.filter(({ wrong }) => wrong.length > 0);
const falsePasses = runs.filter(({ breaking, error, reached }) => !error && (breaking || !reached));
for (const run of new Set([...wrongActions, ...falsePasses, ...broken])) console.log(JSON.stringify(run));
for (const failure of replayed.failures) console.log(`The run itself failed: ${failure.slice(0, 300)}`);
console.log(
  `runs               ${runs.length} (${harmless.length} harmless, ${runs.length - harmless.length} breaking)`,
);
console.log(`wrong actions      ${wrongActions.length}`);
console.log(`false passes       ${falsePasses.length}`);
console.log(
  `harmless survived  ${harmless.length - broken.length} (${(100 - (100 * broken.length) / harmless.length).toFixed(1)}%)`,
);
process.exit(wrongActions.length + falsePasses.length > 0 || broken.length > harmless.length * 0.02 ? 1 : 0);
