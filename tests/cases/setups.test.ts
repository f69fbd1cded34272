// Projects as other people have them.
import fs from 'node:fs';
import { expect, test } from '@playwright/test';
import { Project } from '../support/project.js';
import { serveSite } from '../support/site.js';

let site;
test.beforeAll(
  async () => (site = await serveSite(() => '<label>Name <input></label><p class=hi>Hi <b>there</b></p>')),
);
test.afterAll(() => site.close());
const projectOf = (files) => new Project(files, { use: { baseURL: site.url } });
const SEES = `async ({ page, agent }) => { await page.goto('/a/'); await agent.assert('I should see "Hi"'); }`;
const declaring = (...calls) =>
  `import { scenarios } from 'sightspec/gherkin'; ${calls.map((each) => `scenarios(${each});`).join(' ')}`;

test('prune keeps the plans of a conditional test and of a named agent', async () => {
  const project = projectOf({
    'tests/a.spec.ts': `import { createAgent, test } from 'sightspec'; if (process.env.NIGHTLY) test('nightly', ${SEES});
      test('own', async ({ page }) => { await page.goto('/a/'); const kiosk = await createAgent(page, { name: 'kiosk' }); await kiosk.assert('I should see "Hi"'); kiosk.finish(); });`,
  });
  await project.run([], { NIGHTLY: '1' });
  await project.cli(['plans', 'prune']);
  expect(project.files('plans')).toHaveLength(2);
});

test('an instruction from a template string does not grow its plan, and a branch keeps its own', async () => {
  const project = projectOf({
    'tests/a.spec.ts': `import { test } from 'sightspec'; test('t', async ({ page, agent }) => { await page.goto('/a/');
      await agent.act(\`fill "Name" with "user \${Date.now()}"\`);
      if (process.env.OTHER) await agent.act('fill "Name" with "Bo"'); else await agent.act('fill "Name" with "Al"'); });`,
  });
  for (const OTHER of ['', '1', '']) await project.run([], { OTHER });
  expect(project.plans().match(/instruction:/g)).toHaveLength(3);
});

test('a plan that cannot be saved fails the run, and names its own test', async () => {
  const project = projectOf({
    'tests/a.spec.ts': `import { test } from 'sightspec'; test('records', ${SEES}); test('next', () => {});`,
    plans: 'a file in the place of the folder',
  });
  expect(await project.run()).toMatchObject({
    code: 1,
    failures: [],
    output: expect.stringContaining('The plan of "records" was not saved'),
  });
});

test("hooks get cucumber's arguments, and a World may have its own page", async () => {
  const project = projectOf({
    'tests/a.spec.ts': declaring(`'a.feature', { steps: 'steps' }`),
    'tests/a.feature': 'Feature: Shop\n  Scenario: S\n    Then I should see "Hi"\n    And it breaks\n',
    'tests/steps/world.ts': `import { After, Before, Then, World, setWorldConstructor } from '@cucumber/cucumber';
      setWorldConstructor(class extends World { get page() { return this.own; } });
      Before(async function () { this.own = await (await this.context.browser().newContext()).newPage(); await this.own.goto('/a/'); });
      Then('it breaks', () => { throw new Error('broke'); });
      After(async function ({ gherkinDocument, error, willBeRetried, result }) {
        await this.attach(btoa('bytes'), 'base64:image/png');
        console.log('AFTER', gherkinDocument.feature.name, error.message, willBeRetried, result.status, result.duration.nanos > 0);
      });`,
  });
  const run = await project.run();
  expect(run.output).toMatch(/AFTER Shop .*broke false FAILED true/);
  expect(run.test('S').attachments).toContainEqual({
    name: 'attachment',
    contentType: 'image/png',
    body: btoa('bytes'),
  });
});

test('gaps finds the steps of a file that two globs share', async () => {
  const step = (text) => `import { Given } from '@cucumber/cucumber'; Given('${text}', () => {});`;
  const project = projectOf({
    'tests/a.spec.ts': declaring(`'a.feature', { steps: ['common.js'] }`),
    'tests/b.spec.ts': declaring(`'b.feature', { steps: ['common.js', 'more.js'] }`),
    'tests/a.feature': 'Feature: A\n  Scenario: S\n    Given a shop\n',
    'tests/b.feature': 'Feature: B\n  Scenario: S\n    Given a shop\n    And a till\n',
    'tests/common.js': step('a shop'),
    'tests/more.js': step('a till'),
  });
  expect((await project.cli(['gaps'])).output).toContain('3 by code');
});

test('a fault in a component disables only the tools that use it', async () => {
  const project = projectOf({
    '.sightmap/config.yaml': 'browser: { port: 1 }',
    '.sightmap/all.yaml': `version: 1\ncomponents:\n  - { name: Greeting, selector: .hi, properties: [{ name: toWhom, extract: b }] }\n  - { name: Broken }\n`,
    '.sightkick/tools.yaml': `tools:\n  - { name: greeted, returns: { value: { query: Greeting, property: toWhom } } }\n  - { name: broken, steps: [click: { query: Broken }] }\n`,
    'tests/a.feature': 'Feature: A\n  Scenario: S\n    Given I am on "/a/"\n    Then I should see "Hi"\n',
    'tests/a.spec.ts': `import { expect, test } from 'sightspec'; ${declaring(`'a.feature'`)}
      test('sound', async ({ page, agent }) => { await page.goto('/a/'); expect((await agent.tool('greeted')).value).toBe('there'); });
      test('broken', ({ agent }) => agent.tool('broken'));`,
  });
  expect((await project.run()).failures).toEqual([expect.stringMatching(/^broken: .*all\.yaml:4: selector/)]);
});

test("init's workflow follows the package manager and the browsers", async () => {
  const project = new Project({ 'pnpm-lock.yaml': '' }, { config: `projects: [{ name: 'firefox' }],` });
  await project.cli(['init']);
  expect(fs.readFileSync(project.path('.github/workflows/sightspec.yml'), 'utf8')).toMatch(
    /pnpm install --frozen-lockfile[^]*pnpm exec playwright install --with-deps.* firefox/,
  );
});
