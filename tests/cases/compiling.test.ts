import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { REPO } from '../support/install.js';
import { CLI, Project } from '../support/project.js';
import { serveSite } from '../support/site.js';
import { serveScript } from '../support/stand-in.js';

const PAGE = `<label>Name <input></label><button onclick="hit('save'); say('Saved ' + document.querySelector('input').value)">Save</button>
  <table><tr><th>Item<th><tr><td>Lamp<td><button onclick="this.closest('tr').remove(); pay.disabled = true">Remove</button></table><button id=pay>Check out</button>`;
const spec = (body, title = 't') => `import { createAgent, expect, test } from 'sightspec';
test('${title}', async ({ page, agent, browser }) => { await page.goto('/a/'); ${body} });`;

let site;
test.beforeAll(async () => (site = await serveSite(() => PAGE)));
test.afterAll(() => site.close());
const projectOf = (files, more = {}) => new Project(files, { use: { baseURL: site.url }, ...more });

test("the README's sample is what the compiler prints", async () => {
  const blocks = [
    ...fs.readFileSync(path.join(REPO, 'README.md'), 'utf8').matchAll(/```ts\n([^]*?)```/g),
  ].map(([, code]) => code);
  const at = blocks.findIndex((code) => code.includes('sightspec-support'));
  const project = new Project({ 'tests/cart.spec.ts': blocks[at - 1] }, { use: { baseURL: site.url } });
  const model = await serveScript({
    'take the lamp out of the cart': [{ action: 'click', ref: '<<Remove>>', row: 'Lamp', last: true }],
  });
  expect((await project.run([], model.env)).failures).toEqual([]);
  model.close();
  await project.cli(['compile', '--out', 'out', '--no-verify']);
  expect(project.read('out/cart.spec.ts').split('\n').slice(2).join('\n')).toBe(blocks[at]);
});

test('specs that verify are written in the style of the project, and the others are named', async () => {
  const saves = `await agent.act('click "Save"'); await agent.assert('I should see "Saved"');`;
  const project = projectOf(
    {
      '.prettierrc': '{ "useTabs": true, "semi": false }',
      'tests/good.spec.ts': spec(saves),
      'tests/bad.spec.ts': spec(
        `${saves} expect(test.info().project.name).not.toContain('compiled b');`,
        'flawed',
      ),
    },
    { config: `projects: [{ name: 'a' }, { name: 'b' }],` },
  );
  await project.run();
  project.write({ 'tests/new.spec.ts': `${spec(saves, 'one')}\n${spec(saves, 'two').split('\n')[1]}` });
  const { code, output } = await project.cli(['compile', '--out', 'out']);
  expect([code, project.files('out')]).toEqual([1, ['out/good.spec.ts', 'out/sightspec-support.ts']]);
  for (const part of [
    'because "flawed" (project b) failed',
    'no recording in "one"',
    'no recording in "two"',
  ])
    expect(output).toContain(part);
  expect(output).not.toContain('"flawed" (project a)');
  expect(project.read('out/good.spec.ts')).toContain(
    '\n\t\tawait expect(page).toShow("Saved", { whole: true })\n',
  );

  for (const name of ['good', 'bad', 'new']) fs.rmSync(project.path(`tests/${name}.spec.ts`));
  expect(await project.cli(['compile', '--out', 'out', '--check'])).toMatchObject({
    code: 1,
    output: expect.stringContaining('out/good.spec.ts was compiled from tests/good.spec.ts, which is gone.'),
  });
});

test('a kill leaves nothing behind', async () => {
  const project = projectOf({ 'tests/a.spec.ts': spec(`await agent.assert('I should see "Lamp"');`) });
  await project.run();
  const before = project.files();
  const { child, ended } = project.start([CLI(), 'compile', '--out', 'tests/compiled']);
  await expect
    .poll(() => fs.readdirSync(project.dir).join(), { timeout: 30_000, intervals: [50] })
    .toMatch(/verify-\d+\.config/);
  expect(project.files('tests')).toEqual(['tests/a.spec.ts']);
  process.kill(-child.pid, 'SIGKILL');
  await ended;
  await expect.poll(() => fs.readdirSync(project.dir).join()).not.toContain('verify');
  expect(project.files()).toEqual(before);
});

test('two users in two contexts compile', async () => {
  const second = (name, options) => `const ${name}Page = await (await browser.newContext()).newPage();
    const ${name} = await createAgent(${name}Page${options}); await ${name}Page.goto('${site.url}/a/');
    await ${name}.act('fill "Name" with "${name}" and click "Save"'); await ${name}.assert('I should see "Saved ${name}"'); ${name}.finish();`;
  const project = projectOf({
    'tests/a.spec.ts': spec(
      `${second('bob', '')} ${second('eve', ", { name: 'eve' }")} await agent.assert('I should not see "Saved"');`,
    ),
  });
  expect((await project.run()).failures).toEqual([]);
  const { code, output } = await project.cli(['compile', '--out', 'out']);
  expect(code, output).toBe(0);
  expect(project.read('out/a.spec.ts')).toContain("await expect(bob).toShow('Saved bob'");
});

test('a feature keeps the fixtures of its test, and shares a sentence as a function', async () => {
  const scenario = (name) =>
    `  Scenario: ${name}\n    When I go to "/a/"\n    And I sign the form as "${name}"\n    Then I should see "Saved ${name}"\n`;
  const project = projectOf({
    'tests/fixtures.ts': `import { expect, test as base } from 'sightspec';
      export const guarded = base.extend({ guard: [async ({}, use) => { await use(); expect(process.env.BROKEN).toBeUndefined(); }, { auto: true }] });`,
    'tests/a.spec.ts': `import { scenarios } from 'sightspec/gherkin';\nimport { guarded } from './fixtures.js';\nscenarios('a.feature', { test: guarded });`,
    'tests/a.feature': `Feature: Signing\n${scenario('Ann')}${scenario('Ben')}`,
  });
  const model = await serveScript({
    'I sign the form as "Ann"': [
      { action: 'type', ref: '<<Name>>', text: 'Ann' },
      { action: 'click', ref: '<<Save>>', last: true },
    ],
  });
  expect((await project.run([], model.env)).failures).toEqual([]);
  model.close();
  const { code, output } = await project.cli(['compile', '--out', 'out']);
  expect(code, output).toBe(0);
  const compiled = project.read('out/a.feature.spec.ts');
  expect(compiled).toContain('async function signTheFormAs(page: Page, nameText: string) {');
  expect(compiled).toContain("await signTheFormAs(page, 'Ben');");
  expect((await project.run([], { SPECS: 'out', BROKEN: '1' })).failures).toHaveLength(2);
});

test("an action that fails in a spec points at the spec's line", async () => {
  const project = projectOf({
    'tests/a.spec.ts': spec(`await agent.act('click "Save"'); await agent.assert('I should see "Saved"');`),
  });
  await project.run();
  await project.cli(['compile', '--out', 'out', '--no-verify']);
  fs.writeFileSync(
    project.path('out/a.spec.ts'),
    project.read('out/a.spec.ts').replace(`name: 'Save'`, `name: 'Gone'`),
  );
  expect((await project.run([], { SPECS: 'out' })).tests[0].error).toMatch(
    /> +\d+ \| +await click\(.*'Gone'/,
  );
});
