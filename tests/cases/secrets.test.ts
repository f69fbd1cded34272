import fs from 'node:fs';
import { expect, test } from '@playwright/test';
import { Project } from '../support/project.js';
import { serveSite } from '../support/site.js';

const PAGE = `<form action=sent><label>Password <input type=password name=p></label><label>Short <input name=s maxlength=9></label>
  <label>Card <input name=c size=40 oninput="value = value.replace(/\\s/g, '').replace(/.{4}(?=.)/g, '$& ')"></label>
  <button onclick="fetch('/api', { method: 'POST', keepalive: true, headers: { authorization: 'Basic ' + btoa('ada:' + p.value) } })">Send</button></form>`;
const spec = (body) => ({
  'tests/a.spec.ts': `import { expect, secret, test } from 'sightspec';
  test('t', async ({ page, agent }) => { await page.goto('/a/');\n${body}\n});`,
});
const fill = (field, name) =>
  `await agent.act('fill "${field}" with {v}', { params: { v: secret('${name}') } });`;

let site;
test.beforeAll(async () => (site = await serveSite(() => PAGE)));
test.afterAll(() => site.close());

test('a secret stays hidden as pages rewrite it, in replay and in a failing compiled spec', async () => {
  const project = new Project(
    spec(`${fill('Password', 'WORD')} ${fill('Short', 'WORD')} ${fill('Card', 'CARD')}
      await agent.assert('I should see "Card"');
      if (process.env.FAIL) await expect.soft(page.getByText('Never')).toBeVisible({ timeout: 100 });
      await agent.act('click "Send"'); await expect(page).toHaveURL(/sent/);`),
    { use: { baseURL: site.url, trace: 'on' } },
  );
  const env = { WORD: 'Quokka-on-a-bike\n', CARD: '4000056655665556' };
  const leak = new RegExp(`Quokka|5665.5566|${btoa('ada:Quokka-on-a-bike').slice(8, 20)}`);
  expect((await project.run([], env)).failures).toEqual([]);
  expect(project.filesHolding(leak)).toEqual([]);
  await project.cli(['compile', '--out', 'out', '--no-verify']);
  for (const SPECS of ['tests', 'out']) {
    const run = await project.run([], { ...env, SPECS, FAIL: '1' });
    expect(run.failures).toEqual([expect.stringContaining('Never')]);
    expect(project.files('test-results').join()).toMatch(/error-context[^]*trace\.zip/);
    expect(run.output + JSON.stringify(run.tests)).not.toMatch(leak);
    expect(project.filesHolding(leak)).toEqual([]);
  }
});

test("Playwright's own screenshot does not depend on a secret", async () => {
  const project = new Project(spec(`${fill('Card', 'WORD')} await page.locator('[name=c]').blur();`), {
    use: { baseURL: site.url, screenshot: 'on' },
  });
  const pictures = [];
  for (const WORD of ['quokka-on-a-bike', 'wombat-in-a-boat']) {
    const { attachments } = (await project.run([], { WORD })).test('t');
    pictures.push(fs.readFileSync(attachments.find(({ name }) => name === 'screenshot').path));
  }
  expect(pictures[0].equals(pictures[1])).toBe(true);
});

test('a plain parameter that goes into a password field is kept out of reports', async () => {
  const project = new Project(
    spec(`await agent.act('fill "Password" with {p} and fill "Short" with {n}', { params: { p: process.env.WORD, n: 'ada' } });
      await agent.assert('I should see "Card"');`),
    {
      use: { baseURL: site.url, trace: 'on' },
      config: `reporter: [['blob'], ['sightspec/reporter'], ['json', { outputFile: process.env.RESULTS }]],`,
    },
  );
  for (const mode of ['record', 'replay']) {
    const run = await project.run([], { WORD: 'Quokka77', SIGHTSPEC_MODE: mode });
    expect(JSON.stringify(run.test('t'))).toMatch(/\[password\].*ada/);
    expect(project.filesHolding(/Quokka/)).toEqual([]);
  }
});

test('a secret is not typed where the runner cannot be redacted', async () => {
  const project = new Project(spec(`test.info().attachments.push = () => 0; ${fill('Password', 'WORD')}`), {
    use: { baseURL: site.url },
  });
  expect((await project.run([], { WORD: 'Quokka77' })).failures).toEqual([
    expect.stringContaining('cannot be redacted'),
  ]);
});
