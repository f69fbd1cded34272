// A script stands in for the coding assistant.
import fs from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from '@playwright/test';
import { REPO } from '../support/install.js';
import { Project } from '../support/project.js';
import { serveSite } from '../support/site.js';
import { batch, serveScript } from '../support/stand-in.js';

let site;
test.beforeAll(async () => {
  site = await serveSite(
    () =>
      `<p>Order number: A${Math.floor(Math.random() * 1e6)}</p><label>Name <input id=who></label><button onclick="note.textContent = 'Hello, ' + who.value">Greet</button><p id=note></p>`,
  );
});
test.afterAll(() => site.close());

const spec = (name, expected = name) => `import { test } from 'sightspec';
test('greets ${name}', async ({ page, agent }) => {
  await page.goto('/');
  await agent.act('say hello to {name}', { params: { name: '${name}' } });
  await agent.assert('I should see "Hello, ${expected}"');
});`;
const projectOf = (files, agentOptions = {}) =>
  new Project(files, { use: { baseURL: site.url, agentOptions } });

function answerTo({ prompt }) {
  const ref = (role) => Number(new RegExp(`\\[(\\d+)]${role}`).exec(prompt)[1]);
  return batch(
    { action: 'type', ref: ref('textbox'), text: '{name}' },
    { action: 'click', ref: ref('button') },
  );
}

test('the questions of parallel workers wait together, and are answered in one call', async () => {
  const project = projectOf({ 'tests/a.spec.ts': spec('Ann'), 'tests/b.spec.ts': spec('Bob') });
  const running = project.run(['--workers=2'], { SIGHTSPEC_MODEL: 'assistant' });
  let questions = [];
  await expect
    .poll(async () => (questions = JSON.parse((await project.cli(['assist', '--json'])).output)), {
      timeout: 60_000,
    })
    .toHaveLength(2);
  expect(questions[0]).toMatchObject({
    prompt: expect.stringContaining(`The app is at ${site.url}`),
    schema: { type: 'object' },
  });
  expect(fs.readFileSync(questions[0].picture).subarray(0, 2).toString('hex')).toBe('8950');
  expect((await project.cli(['assist', '--answer', `${questions[0].id}={`])).output).toContain(
    'not valid JSON',
  );
  expect((await project.cli(['assist', '--answer', '../x={}'])).output).toContain('no open question');
  await project.cli([
    'assist',
    '--wait=0',
    ...questions.flatMap((each) => ['--answer', `${each.id}=${JSON.stringify(answerTo(each))}`]),
  ]);
  expect((await running).tests.map(({ status }) => status)).toEqual(['passed', 'passed']);
  expect(project.files('plans')).toHaveLength(2);
});

test('a wait for the assistant has a limit, and in CI there is none', async () => {
  const project = projectOf(
    { 'tests/a.spec.ts': spec('Ann') },
    { model: { name: 'assistant', timeout: 300 } },
  );
  expect((await project.run([])).tests[0].error).toContain('no answer from the assistant within 300 ms');
  expect((await project.run([], { CI: '1', SIGHTSPEC_MODE: 'auto' })).tests[0].error).toContain('this is CI');
});

test('the official MCP client records a test, reads a failure and compiles', async () => {
  const project = projectOf({ 'tests/a.spec.ts': spec('Ann'), 'tests/b.spec.ts': spec('Bob', 'Robert') });
  const client = new Client({ name: 'stand-in', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [`${REPO}/dist/cli.js`, 'mcp'],
      cwd: project.dir,
    }),
  );
  const call = async (name, args = {}) => (await client.callTool({ name, arguments: args })).content;
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    'run',
    'answer',
    'failures',
    'compile',
  ]);
  let content = await call('run');
  while (content.some(({ type }) => type === 'image')) {
    const question = JSON.parse(content[0].text);
    content = await call('answer', { answers: { [question.id]: answerTo(question) } });
  }
  expect(content[0].text).toMatch(/ended with code 1[^]*1 passed/);
  expect(await call('failures')).toMatchObject([
    { text: expect.stringContaining('did not see "Hello, Robert"') },
    { type: 'image' },
  ]);
  expect((await call('compile', { out: 'compiled', filters: ['a.spec'] }))[0].text).toContain(
    'ended with code 0',
  );
  expect(project.read('compiled/a.spec.ts')).toContain("name: 'Greet'");
  await client.close();
});

test('what was recorded before a late failure is not asked for again', async () => {
  const model = await serveScript({
    'say hello to Ann': [
      batch({ action: 'type', ref: '<<Name>>', text: 'Ann' }, { action: 'click', ref: '<<Greet>>' }),
    ],
  });
  const project = projectOf({ 'tests/a.spec.ts': spec('Ann', 'Anne') });
  expect((await project.run([], model.env)).tests[0].status).toBe('failed');
  expect(project.files('plans')).toEqual([]);
  project.write({ 'tests/a.spec.ts': spec('Ann') });
  expect((await project.run([], model.env)).tests[0].status).toBe('passed');
  expect(model.requests).toHaveLength(1);
  expect(project.files('plans')).toHaveLength(1);
  model.close();
});

test('Gherkin remembers a value and makes a unique one, compiled too', async () => {
  const project = projectOf({
    'tests/a.spec.ts': `import { scenarios } from 'sightspec/gherkin'; scenarios('a.feature');`,
    'tests/a.feature': `Feature: Values
  Scenario: Across steps
    Given I am on "/"
    And I remember "Order number" as {order}
    When I reload
    And I fill in "Name" with "{order} of {unique} {other}"
    And I press "Greet"
    Then I should see "Hello, {order} of {unique} {other}"
    And I should not see "Order number: {order}"
    And I should not see "unique"`,
  });
  for (const mode of ['record', 'replay'])
    expect((await project.run([], { SIGHTSPEC_MODE: mode })).tests[0]).toMatchObject({
      status: 'passed',
      error: '',
    });
  expect((await project.cli(['compile', '--out', 'compiled'])).output).toContain('0 problems');
  expect(project.read('compiled/a.feature.spec.ts')).toContain("recall(page, 'order')");
});
