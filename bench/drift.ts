// Records each flow, then runs its plan and its compiled spec with no model under seeded changes.
import { startApps } from './apps.js';
import { projectWith, readRuns } from './harness.js';
import { BREAKING, HARMLESS } from './specs/changes.js';

const ROUNDS = process.env.ROUNDS ?? 2 * (HARMLESS.length + BREAKING.length);
const apps = await startApps();
// The flows read the apps' addresses as they load.
Object.assign(process.env, apps);
const { FLOWS } = await import('./specs/flows.js');

// Written out, since only calls that stand in the source can be compiled.
const tests = FLOWS.flatMap(({ name, shows, hides, ...wordings }, index) =>
  ['literal', 'goal'].map(
    (wording) => `test(${JSON.stringify(`${name}, ${wording}`)}, async ({ page, agent }, testInfo) => {
      await underChange(page, testInfo, ${index}, async () => {
        await agent.act(${JSON.stringify(wordings[wording])}, { verify: false });
        ${shows ? `await agent.assert('I should see "${shows}"');` : ''}
        ${hides ? `await agent.assert('I should not see "${hides}"');` : ''}
      });
    });`,
  ),
);
const spec = `import { test } from 'sightspec';
  import { standIn, underChange } from './drift-run.js';
  test.use({ agentOptions: { model: standIn, frames: 'none', findTimeout: 1500 } });
  ${tests.join('\n')}`;
const project = projectWith(
  ['drift-run.ts', 'changes.ts', 'flows.ts', '../real/tests/apps.ts'],
  { use: { actionTimeout: 0 }, config: 'timeout: 90000,' },
  { 'tests/drift.spec.ts': spec },
);
const filter = process.argv.slice(2);

const recorded = await project.run(filter, { ...apps, SIGHTSPEC_MODE: 'record' });
const compiled = await project.cli(['compile', '--out', 'compiled', '--no-verify'], apps);
if (recorded.code !== 0 || compiled.code !== 0)
  throw new Error(`Recording failed:\n${recorded.failures.join('\n') || recorded.output + compiled.output}`);
console.log(`${recorded.tests.length} flows recorded`);

let isBad = false;
for (const [stage, env] of [
  ['replayed', { SIGHTSPEC_MODE: 'replay' }],
  ['compiled', { SPECS: 'compiled' }],
]) {
  const { failures } = await project.run([...filter, `--repeat-each=${ROUNDS}`], { ...apps, ...env });
  const runs = readRuns(project);
  const harmless = runs.filter(({ breaking }) => !breaking);
  const broken = harmless.filter(({ error }) => error);
  const wrongActions = runs.filter(({ wrong }) => wrong.length > 0);
  const falsePasses = runs.filter(({ breaking, error, reached }) => !error && (breaking || !reached));
  for (const run of new Set([...wrongActions, ...falsePasses, ...broken])) console.log(JSON.stringify(run));
  for (const failure of failures) console.log(`The run itself failed: ${failure.slice(0, 300)}`);
  console.log(
    `${stage}: ${runs.length} runs, ${wrongActions.length} wrong actions, ${falsePasses.length} false passes, ${harmless.length - broken.length} of ${harmless.length} harmless changes survived`,
  );
  isBad ||= wrongActions.length + falsePasses.length > 0 || broken.length > harmless.length * 0.02;
}
process.exit(Number(isBad));
