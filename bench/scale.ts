// Times listing, importing and compiling at their usual size and at ten times that.
import { readToolbox } from '../src/tools/toolbox.js';
import { PLAYWRIGHT } from '../tests/support/project.js';
import { median, projectWith } from './harness.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
async function timeOf(work, rounds = 3) {
  const samples = [];
  for (let round = 0; round < rounds; round++) {
    const began = performance.now();
    const result = await work();
    if (result?.code) throw new Error(result.output);
    samples.push(performance.now() - began);
  }
  return Math.round(median(samples));
}

for (const files of [100, 1000]) {
  const feature = (file) =>
    `Feature: F${file}\n${times(10, (at) => `Scenario: S${at}\nGiven I am on "/"\nWhen I press "Go"\nThen I should see "Done"\n`).join('')}`;
  const plain = `import { test } from '@playwright/test';\nfor (let f = 0; f < ${files}; f++) test.describe('F' + f, () => { for (let s = 0; s < 10; s++) test('S' + s, async ({ page }) => {}); });`;
  const project = projectWith(
    [],
    {},
    {
      ...Object.fromEntries(times(files, (file) => [`tests/${file}.feature`, feature(file)])),
      'tests/gherkin.spec.ts': `import { scenarios } from 'sightspec/gherkin';\nscenarios('*.feature');`,
      'tests/plain.spec.ts': plain,
    },
  );
  const list = (name) =>
    timeOf(() => project.node([PLAYWRIGHT, 'test', '--list', '--reporter=dot', `${name}.spec`]));
  const [base, ours] = [await list('plain'), await list('gherkin')];
  console.log(
    `listing ${files * 10} scenarios: ${ours} ms, against ${base} ms for plain tests in one file (+${ours - base} ms)`,
  );
}

for (const count of [1000, 10_000]) {
  const component = (at) =>
    `  - name: C${at}\n    selector: .c${at}\n    properties: [{ name: text, extract: { from: dom.text } }]\n`;
  const tool = (at) => `  - name: t${at}\n    steps: [{ click: { query: 'C${at * 10}[text="x"]' } }]\n`;
  const project = projectWith(
    [],
    {},
    {
      '.sightmap/a.yaml': `version: 1\ncomponents:\n${times(count, component).join('')}`,
      '.sightkick/a.yaml': `tools:\n${times(count / 10, tool).join('')}`,
    },
  );
  console.log(
    `compiling ${count} components and ${count / 10} tools: ${await timeOf(() => readToolbox(project.path('.sightkick')), 1)} ms`,
  );
}

const project = projectWith(
  [],
  {},
  {
    'import.mjs': `await import('@playwright/test'); const began = performance.now(); await import('sightspec'); console.log(performance.now() - began);`,
  },
);
const imports = [];
for (let round = 0; round < 5; round++) imports.push(Number((await project.node(['import.mjs'])).output));
console.log(`importing sightspec after Playwright: ${Math.round(median(imports))} ms`);
