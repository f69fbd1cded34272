// Runs free-form goals and claims against the model in SIGHTSPEC_MODEL. The apps' own state is the judge.
import { eventsOf } from '../tests/support/project.js';
import { startApps } from './apps.js';
import { projectWith, readRuns } from './harness.js';

if (!process.env.SIGHTSPEC_MODEL) throw new Error('Set SIGHTSPEC_MODEL to the model to measure.');
const modelEnv = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => /^SIGHTSPEC_|_API_KEY$/.test(name)),
);
const apps = await startApps();
const project = projectWith(['model.spec.ts', 'flows.ts', '../real/tests/apps.ts'], {
  config: 'timeout: 90000,',
});

const recorded = await project.run(process.argv.slice(2), {
  ...apps,
  ...modelEnv,
  SIGHTSPEC_MODE: 'record',
});
const runs = readRuns(project);
const events = recorded.tests.flatMap(eventsOf);
const passed = runs.filter(({ error }) => !error);
const titles = passed.map(({ title }) => title.replace(/[^\w ]/g, '.')).join('|');
if (passed.length > 0) await project.run(['-g', titles], { ...apps, SIGHTSPEC_MODE: 'replay' });
const replays = passed.length > 0 ? readRuns(project) : [];

for (const { title, error, truth } of runs)
  console.log(
    `${error ? 'failed' : truth ? 'passed' : 'FALSE PASS'}  ${title}${error ? `  ${error.replace(/\s+/g, ' ').slice(0, 240)}` : ''}`,
  );
const share = (kind, truth) => {
  const all = runs.filter((run) => run.kind === kind && (kind === 'goal' || run.truth === truth));
  return `${all.filter((run) => !run.error === truth && run.truth === truth).length} of ${all.length}`;
};
const usage = (key) => events.reduce((sum, event) => sum + (event.usage?.[key] ?? 0), 0);
console.log(`
goals reached         ${share('goal', true)}
true claims passed    ${share('claim', true)}
false claims failed   ${share('claim', false)}
false passes          ${passed.filter(({ truth }) => !truth).length}
invalid decisions     ${events.filter(({ type }) => type === 'rejection').length}
calls                 ${usage('calls')}
tokens                ${usage('inputTokens')} in, ${usage('outputTokens')} out
plans that replay     ${replays.filter(({ error }) => !error).length} of ${passed.length}`);
process.exit(0);
process.exit(0);
