// Runs the TodoMVC tools through each route, and times one against the same actions written by hand.
import fs from 'node:fs';
import path from 'node:path';
import { startTodoMvc } from './apps.js';
import { median, printProfiles, projectWith } from './harness.js';

const app = await startTodoMvc();
const feature =
  'Feature: Todos\nScenario: by phrase\nWhen I note "Pay rent"\nThen I should see "1 item left"';
const project = projectWith(
  ['todo-tools.spec.ts', 'profile.ts'],
  { use: { baseURL: app.url } },
  { 'tests/todo.feature': feature },
);
fs.cpSync(path.join(import.meta.dirname, 'todomvc'), project.dir, { recursive: true });

const run = await project.run();
if (run.code !== 0) throw new Error(run.output);
const { hand, tool } = JSON.parse(project.read('times.json'));
console.log(
  `a tool call: ${median(tool).toFixed(1)} ms, by hand: ${median(hand).toFixed(1)} ms, ratio ${(median(tool) / median(hand)).toFixed(2)}×`,
);
printProfiles(project);
console.log((await project.cli(['compile', 'todo-tools', '--out', 'out', '--no-verify'])).output);
const compiled = await project.run(['-g', 'by a test'], { SPECS: 'out' });
console.log(`compiled: ${compiled.code === 0 ? 'passed' : compiled.output}`);
process.exit(compiled.code);
