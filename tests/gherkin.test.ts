import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { readFeature } from '../src/gherkin/features.js';
import { interpret } from '../src/gherkin/interpret.js';
import { REPO } from './support/install.js';
import { Project } from './support/project.js';
import { serveSite } from './support/site.js';
import { click, holds, serveScript } from './support/stand-in.js';

const DATA = path.join(REPO, '../shared/data/gherkin');
const spec = (args) => `import { scenarios } from 'sightspec/gherkin';\nscenarios(${args});`;
const PAGE = `<p><label>Name <input style="background:#ff00ff"></label><p><label>Plan <select><option>Free<option>Pro</select></label><label><input type=checkbox>News</label>
  <p><button onclick="const { value } = document.querySelector('input'); hit(value); say('Welcome ' + value)">Join</button>`;

let site;
test.beforeAll(async () => (site = await serveSite(() => PAGE)));
test.afterAll(() => site.close());

test("Cucumber's own files are listed or refused", async () => {
  test.skip(!fs.existsSync(DATA), 'the files are absent');
  const counts = JSON.parse(fs.readFileSync(path.join(DATA, 'pickle-counts.json'), 'utf8'));
  const { tests } = await new Project({
    'tests/a.spec.ts': spec(JSON.stringify(`${DATA}/good/*.{feature,feature.md}`)),
  }).run(['--list']);
  expect(tests).toHaveLength(Object.values<number>(counts).reduce((sum, count) => sum + count));
  for (const [name, count] of Object.entries(counts))
    expect(readFeature(path.join(DATA, 'good', name)).scenarios, name).toHaveLength(count as number);
  for (const name of fs.readdirSync(path.join(DATA, 'bad')))
    expect(() => readFeature(path.join(DATA, 'bad', name))).toThrow(new RegExp(`${name}:\\d+: \\w`));
});

test('a feature means the same however it was saved', () => {
  const clean =
    'Feature: Café\n  Scenario: Zoë\n    When I fill in "Name" with "Zoë"\n    Then I greet "Zoë" warmly\n';
  const meanings = (text) => {
    const project = new Project({ 'a.feature': text });
    return readFeature(project.path('a.feature')).scenarios.map((scenario) => [
      scenario.title,
      scenario.steps.map((step) => interpret(step, scenario, () => false)),
    ]);
  };
  for (const saved of [
    `\ufeff${clean}`,
    clean.replaceAll('\n', '\r\n'),
    clean.replaceAll('\n', '\r'),
    clean.replaceAll('  ', '\t'),
    clean.replace(/"(.*?)"/g, '“$1”'),
    clean.normalize('NFD'),
  ]) {
    expect(meanings(saved)).toEqual(meanings(clean));
  }
});

test('a mistyped first step is refused, not taken for a description', () => {
  const read = (lines) => {
    const project = new Project({
      'a.feature': `Feature: F\n  Scenario: S\n${lines}\n    And I press "Go"\n`,
    });
    return readFeature(project.path('a.feature')).scenarios[0].steps;
  };
  for (const start of ['then ', 'THEN ', 'Then\t', 'Then: ']) {
    expect(() => read(`    ${start}I should see "A"`)).toThrow(/a\.feature:3: [^]*"Then "/);
    expect(() => read(`    Some words.\n\n    ${start}I should see "A"`)).toThrow(/a\.feature:5: /);
  }
  expect(read('    Whenever the cart is kept\n    and the visitor comes back.')).toHaveLength(1);
});

test('step definitions, hooks, tags, tables and outlines run and compile', async () => {
  const project = new Project(
    {
      'tests/a.spec.ts': spec(`'../features/*.feature', { steps: '../steps/*.ts', tags: 'not @wip' }`),
      'steps/steps.ts': `import { After, Before, Given, Then, defineParameterType, setWorldConstructor } from '@cucumber/cucumber';
        import { expect } from 'sightspec';
        setWorldConstructor(class { count: number = 0; });
        defineParameterType({ name: 'shout', regexp: /[a-z]+/, transformer: (word) => word.toUpperCase() });
        Before({ tags: '@hooked' }, function () { this.count = 10; });
        After({ tags: '@hooked' }, async function ({ result }) { await this.page.evaluate((text) => hit(text), result.status); });
        Given('I join loudly as {shout}', async function (name, table) { this.count += table.hashes().length; await this.agent.act('fill "Name" with {name} and press "Join"', { params: { name } }); });
        Then('the count is {int}', function (count) { expect(this.count).toBe(count); });
        Given('it is {word}', () => {});
        Given(/^it is ambiguous$/, () => {});`,
      'features/join.feature': `Feature: Joining
  Background:
    Given I am on "/a/"
  @hooked @timeout:20000
  Scenario: By code
    Given I join loudly as bob
      | friend |
      | Ann    |
    Then the count is 11
    And I should see "Welcome BOB"
  Scenario: By table
    When I fill in the following:
      | Name | Ada |
      | Plan | Pro |
      | News | yes |
    Then I press "Join"
    And "News" is checked
  Scenario Outline: As a row
    When I fill in "Name" with "<name>"
    And I press "Join"
    Then I should see "Welcome <name>"
    @fast
    Examples:
      | name    |
      | Ann     |
      | O"Brien |
    @thorough
    Examples:
      | name |
      | Ann  |
  @skip
  Scenario: Skipped
    Then nothing
  @wip
  Scenario: Filtered
    Then nothing`,
    },
    { use: { baseURL: site.url } },
  );
  const run = await project.run();
  expect(run.tests.map(({ title, status, error }) => `${title} ${status}${error}`)).toEqual([
    'By code passed',
    'By table passed',
    'As a row (fast: name=Ann) passed',
    'As a row (fast: name=O"Brien) passed',
    'As a row (thorough: name=Ann) passed',
    'Skipped skipped',
  ]);
  expect(run.tests[0]).toMatchObject({ file: 'a.spec.ts', line: 2 });
  const hits = await site.takeHits();
  expect(hits).toEqual({ a: ['BOB', 'PASSED', 'Ada', 'Ann', 'O"Brien', 'Ann'] });
  expect((await project.run(['--list', '-g', '@thorough'])).tests).toHaveLength(1);

  const compiled = await project.cli(['compile', '--out', 'out']);
  expect(compiled.output).toMatch(
    /still call into sightspec[^]*definitions\.run\('the count is 11'[^]*0 problems/,
  );
  expect(await site.takeHits()).toEqual(hits);
  expect(project.read('out/features/join.feature.spec.ts')).toMatch(
    /beforeEach\(async[^]*for \(const example of[^]*fillIn\(.*example\.name\)/,
  );

  project.write({
    'features/join.feature':
      'Feature: Faults\n  Scenario: Twice\n    Given it is ambiguous\n  Scenario: Unknown\n    Given I order "tea" 2 times',
  });
  const faults = await project.run();
  expect(faults.test('Twice').error).toMatch(/matches 2 step definitions\.\n.*steps\.ts:9.*\n.*steps\.ts:10/);
  expect(faults.test('Unknown').errorLocation).toMatchObject({
    file: project.path('features/join.feature'),
    line: 5,
  });
  project.write({
    'features/join.feature':
      'Feature: Gaps\n  Scenario: A\n    Given I order "tea" 2 times\n    When I press "Go"\n    Then the count is 1',
  });
  expect((await project.cli(['gaps'])).output).toMatch(
    /Given\('I order \{string\} \{int\} times'[^]*3 steps: 1 by code, 0 by a plan, 1 by a phrase, 1 need a model/,
  );
});

test('a free-form sentence is learned once, and a Then never acts', async () => {
  const model = await serveScript({
    'I sign up as "Ann"': [{ action: 'type', at: '#ff00ff', text: 'Ann' }, click('Join', { last: true })],
    'I sign up as "Eve"': [{ action: 'type', at: '#ff00ff', text: 'Eve' }, click('Join', { last: true })],
    '"Ann" is greeted': [holds('Welcome Ann')],
    '"Eve" is greeted': [holds('Welcome Eve')],
    'someone has joined': [click('Join')],
  });
  const names = ['Ann', 'Eve', 'Ann', 'Eve', 'Eve', 'Ann'];
  const feature = (rows) =>
    `Feature: F\n${rows.map((name, index) => `Scenario: S${index}\nGiven I am on "/b/"\nWhen I sign up as "${name}"\nThen "${name}" is greeted\n`).join('')}`;
  const project = new Project(
    {
      'tests/a.spec.ts': spec(`'a.feature'`),
      'tests/a.feature': `${feature(names)}Scenario: Sneaky\nGiven I am on "/b/"\nThen someone has joined`,
    },
    { use: { baseURL: site.url } },
  );
  const run = await project.run(['--workers=2'], model.env);
  model.close();
  expect(run.failures).toEqual([expect.stringMatching(/^Sneaky: [^]*"click" is not an answer/)]);
  expect(model.requests.filter(({ body }) => !/someone|"review"/.test(JSON.stringify(body)))).toHaveLength(3);
  expect((await site.takeHits()).b.sort()).toEqual(names.toSorted());

  project.write({ 'tests/a.feature': feature([...names, 'Newcomer']) });
  expect((await project.run(['-g', 'S6'], { CI: '1' })).failures).toEqual([]);
  expect(await site.takeHits()).toEqual({ b: ['Newcomer'] });
});

test('a Then never makes itself true', async () => {
  const table = (...rows) => rows.map((row) => `\n      | ${row} |`).join('');
  const outcomes = {
    'Then I am on "/b/"': 'failed',
    'Then I am on "/a/"': 'passed',
    'Then I am on the home page': 'failed',
    [`Then I should not see the following:${table('Leave', 'Join')}`]: 'failed',
    [`Then I see none of the following:${table('Leave', 'Stay')}`]: 'passed',
    [`Then the pre-filled fields are:${table('Name | Ada')}`]: 'failed',
  };
  const scenarios = Object.keys(outcomes).map(
    (step, at) => `  Scenario: S${at}\n    Given I am on "/a/"\n    ${step}\n`,
  );
  const project = new Project(
    { 'tests/a.spec.ts': spec(`'a.feature'`), 'tests/a.feature': `Feature: F\n${scenarios.join('')}` },
    { use: { baseURL: site.url } },
  );
  expect((await project.run()).tests.map(({ status }) => status)).toEqual(Object.values(outcomes));
});

test("a feature's spec keeps the hooks around scenarios(), with what they use", async () => {
  const project = new Project(
    {
      'tests/seed.ts': `export const report = (page, text) => page.evaluate((what) => hit(what), text);`,
      'tests/a.spec.ts': `import { test } from 'sightspec';
        import { scenarios } from 'sightspec/gherkin';
        import { report } from './seed.js';
        const words = 'after';
        test.beforeEach(({ page }) => page.goto('/a/'));
        test.describe('other', () => test.afterEach(({ page }) => report(page, 'not around it')));
        test.describe('around', () => {
          test.afterEach(({ page }) => report(page, words).then(() => page.request.get('/api?delay=50')));
          scenarios('a.feature');
        });`,
      'tests/a.feature': 'Feature: F\n  Scenario: S\n    Then I should see "Join"\n',
    },
    { use: { baseURL: site.url } },
  );
  expect((await project.run()).failures).toEqual([]);
  await site.takeHits();
  expect((await project.cli(['compile', '--out', 'out'])).output).toContain('0 problems');
  expect(await site.takeHits()).toEqual({ a: ['after'] });
});
