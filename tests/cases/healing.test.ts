import { expect, test } from '@playwright/test';
import { Project, eventsOf } from '../support/project.js';
import { serveSite } from '../support/site.js';
import { click, holds, serveScript } from '../support/stand-in.js';

const button = (label, name = label, says = 'Done') =>
  `<button onclick="hit('${name}'); say('${says}')">${label}</button>`;
const table = (names, label) =>
  `<table cellpadding=14>${names.map((name) => `<tr><td>${name}<td>${button(label, name)}`).join('')}</table>`;
const seeDone = `await agent.assert('I should see "Done"');`;

const CASES = {
  renamed: [
    table(['Alice', 'Bob'], 'Delete'),
    table(['Bob', 'Alice'], 'Remove'),
    `await agent.act('delete Bob'); ${seeDone}`,
  ],
  gone: [
    table(['Alice', 'Bob'], 'Delete'),
    table(['Alice', 'Bobby'], 'Remove'),
    `await agent.act('drop Bob'); ${seeDone}`,
  ],
  literalGone: [
    table(['Bob'], 'Delete'),
    table(['Bobby'], 'Remove'),
    `await agent.act('click "Delete" in the "Bob" row'); ${seeDone}`,
  ],
  unchecked: [button('Save'), button('Submit'), `await agent.act('store it', { verify: false });`],
  wrongResult: [
    button('Save'),
    button('Submit', 'Submit', 'Oops'),
    `await agent.act('store it'); ${seeDone}`,
  ],
  check: [`<p>All good</p>`, `<p>All fine</p>`, `await agent.assert('all is well');`],
  located: [button('Save'), button('Submit'), `await (await agent.locate('what stores it')).click();`],
  late: [
    button('Save'),
    `<script>setTimeout(() => document.body.innerHTML = \`${button('Save')}\`, 2500)</script>`,
    `await agent.act('store it'); ${seeDone}`,
  ],
  covered: [
    button('Save'),
    `${button('Save')}<div style="position:fixed;inset:0;background:#fff"><p>We use cookies</p><button onclick="this.parentNode.remove()">Accept</button></div>`,
    `await agent.act('store it'); ${seeDone}`,
  ],
  otherRequest: [
    `<button onclick="fetch('/api/collections', { method: 'POST' }); say('Done')">Save</button>`,
    `<button onclick="fetch('/api/delete', { method: 'POST' }); say('Done')">Submit</button>`,
    `await agent.act('store it'); ${seeDone}`,
  ],
  literal: [
    button('Save'),
    `<a href=# onclick="hit('link'); say('Done')">SAVE</a>`,
    `await agent.act('click "Save"'); ${seeDone}`,
  ],
};

test('healing mends a drifted action, and nothing else', async () => {
  let version = 0;
  const site = await serveSite((path) => CASES[path.split('/')[1]]?.[version]);
  const last = { last: true };
  const model = await serveScript({
    'delete Bob': () => click(version ? 'Remove @ Bob' : 'Delete @ Bob', last),
    'drop Bob': () => click(version ? 'Remove @ Bobby' : 'Delete @ Bob', last),
    'click "Delete" in the "Bob" row': [click('Remove', last)],
    'store it': ({ prompt }) =>
      click(prompt.includes('BLOCKED') ? 'Accept' : version ? 'Submit' : 'Save', last),
    'what stores it': () => click(version ? 'Submit' : 'Save'),
    'all is well': () => holds(version ? 'All fine' : 'All good'),
  });
  const tests = Object.entries(CASES).map(
    ([name, [, , body]]) =>
      `test('${name}', async ({ page, agent }) => { await page.goto('/${name}/'); ${body} });`,
  );
  const project = new Project(
    { 'tests/a.spec.ts': `import { test } from 'sightspec';\n${tests.join('\n')}` },
    { use: { baseURL: site.url, actionTimeout: 0 } },
  );
  const plans = () =>
    Object.fromEntries(
      project.files('plans').map((file) => [/([\w-]+)\.\w+\.yaml/.exec(file)[1], project.read(file)]),
    );

  expect((await project.run([], model.env)).failures).toEqual([]);
  const before = plans();
  await site.takeHits();
  version = 1;
  const run = await project.run([], model.env);

  expect(run.failures).toEqual([
    expect.stringMatching(/^gone: [^]*stay within "Bob"/),
    expect.stringMatching(/^literalGone: [^]*stay within "Bob"/),
    expect.stringMatching(/^unchecked: .*no check from before the heal passed/),
    expect.stringMatching(/^wrongResult: [^]*Done/),
    expect.stringMatching(/^check: [^]*All good|^check: [^]*good/),
    expect.stringMatching(/^located: [^]*SIGHTSPEC_MODE=record/),
    expect.stringMatching(/^otherRequest: .*did something else/),
  ]);
  expect(await site.takeHits()).toEqual({
    renamed: ['Bob'],
    unchecked: ['Submit'],
    wrongResult: ['Submit'],
    late: ['Save'],
    covered: ['Save'],
    literal: ['link'],
  });
  expect(Object.keys(before).filter((name) => plans()[name] !== before[name])).toEqual([
    'covered',
    'literal',
    'renamed',
  ]);
  expect(plans().covered).toContain('optional: whenever');
  expect(run.output).toMatch(
    /Healed: .*renamed\n {2}delete Bob\n[^]*- +- \{ role: button, name: Delete \}\n +\+ +- \{ role: button, name: Remove \}/,
  );
  expect(eventsOf(run.test('late')).filter(({ type }) => type === 'decision')).toEqual([]);

  const calls = model.requests.length;
  const retried = await project.run(['-g', 'wrongResult', '--retries=1'], model.env);
  expect([retried.tests[0].retry, retried.tests[0].status, model.requests.length - calls]).toEqual([
    1,
    'failed',
    1,
  ]);
  for (const server of [site, model]) server.close();
});
