import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { readLines } from '../src/vision/ocr.js';
import { decode } from '../src/vision/picture.js';
import { executablePath } from './support/browser.js';
import { PLAYWRIGHT, Project, textsIn } from './support/project.js';
import { serveSite } from './support/site.js';
import { click, serveScript } from './support/stand-in.js';

const PAGE = `<form action=sent onsubmit="hit(this.p.value)"><p><label>Password <input type=password name=p></label><p><label>Token <input name=t size=40 oninput="echo.textContent = this.value"></label>
  <p id=echo></p><button>Send</button></form><button onclick="this.nextSibling.textContent++">More</button><b>0</b>`;
const spec = (body) =>
  `import { expect, secret, test } from 'sightspec';\ntest.beforeEach(({ page }) => page.goto('/a/'));\n${body}`;
const HTML = `['html', { open: 'never' }]`;
const sizeOf = (project, folder) =>
  project.files(folder).reduce((sum, file) => sum + fs.statSync(project.path(file)).size, 0);
const playersIn = (project) =>
  project.files('playwright-report/data').filter((file) => file.endsWith('.html'));

let site;
test.beforeAll(async () => (site = await serveSite(() => PAGE)));
test.afterAll(() => site.close());

test('a secret reaches the site and nothing else', async () => {
  const PASSWORD = 'Marmalade&"7 Quokka';
  const model = await serveScript({ 'send it': [click('Send', { last: true })] });
  const fill = `await agent.act('fill "Password" with {p} and fill "Token" with {p}', { params: { p: secret('PASSWORD') } });`;
  const project = new Project(
    {
      'tests/a.spec.ts': spec(`
        test('passes', async ({ page, agent }) => { ${fill} console.log(await page.inputValue('[name=t]')); await agent.act('send it'); await agent.assert('the URL contains "sent"'); });
        test('fails in expect', async ({ page, agent }) => { ${fill} await expect(page.getByLabel('Password')).toHaveValue('Marmalade', { timeout: 300 }); });
        test('fails in assert', async ({ agent }) => { ${fill} await agent.assert('I should see "Nothing"', { timeout: 300 }); });
        test('fails in teardown', async ({ agent }) => { ${fill} await agent.act('send it'); ${fill} });`),
    },
    {
      use: { baseURL: site.url, trace: 'on' },
      config: `reporter: [['blob'], ['allure-playwright'], ['list'], ['sightspec/reporter'], ${HTML}, ['json', { outputFile: process.env.RESULTS }]],`,
    },
  );
  const run = await project.run([], { PASSWORD, ...model.env, SIGHTSPEC_API_KEY: 'key-of-the-Quokka' });
  model.close();
  expect(run.tests.map(({ status }) => status)).toEqual(['passed', 'failed', 'failed', 'failed']);
  expect(await site.takeHits()).toEqual({ a: [PASSWORD, PASSWORD] });
  expect((await project.cli(['compile', '--out', 'out', '--no-verify'])).output).not.toContain('Quokka');

  const files = project.files().flatMap((file) => textsIn(file, fs.readFileSync(project.path(file))));
  const all = [
    ...files,
    ['console', run.output],
    ['results', JSON.stringify(run.tests)],
    ['model', JSON.stringify(model.requests.map(({ body }) => body))],
  ];
  expect(
    all
      .filter(([, text]) => text.includes('Quokka'))
      .map(([name, text]) => `${name}: ${/.{0,80}Quokka/.exec(text)}`),
  ).toEqual([]);
  for (const kind of [
    /trace\.zip\/.*\.trace/,
    /error-context/,
    /index\.html\/report\.json/,
    /blob-report.*jsonl/,
    /^plans/,
  ])
    expect(files.map(([name]) => name)).toContainEqual(expect.stringMatching(kind));

  const frames = project.files('test-results').filter((file) => /passes.*frames.*jpg$/.test(file));
  const read = await Promise.all(
    frames.map(async (file) => readLines(await decode(fs.readFileSync(project.path(file))))),
  );
  expect(
    read
      .flat()
      .map(({ text }) => text)
      .join(),
  ).toMatch(/^(?!.*(Quokka|Marmalade)).*Token/);

  const allure = project
    .files('allure-results')
    .filter((file) => file.endsWith('result.json'))
    .map((file) => project.read(file));
  const { steps } = JSON.parse(allure.find((text) => JSON.parse(text).name === 'passes'));
  const stepNamed = (wanted) => steps.find(({ name }) => name === wanted);
  expect(stepNamed('act: send it').steps[0].name).toContain('click button "Send"');
  expect(stepNamed('click button "Send"').attachments).toMatchObject([{ type: 'image/svg+xml' }]);
});

test('a long test keeps the report small, and its player works from disk', async ({ page }) => {
  const hostile = '</script><img src=x onerror=alert(1)>';
  const project = new Project(
    {
      'tests/a.spec.ts': spec(
        `test('long', async ({ agent }) => { for (let i = 0; i < 170; i++) await agent.act('fill "Token" with {i}', { params: { i: i % 10 } }); await agent.assert(${JSON.stringify(`I should see "${hostile}"`)}, { timeout: 200 }); });`,
      ),
    },
    { use: { baseURL: site.url }, config: `timeout: 100000, reporter: [['sightspec/reporter'], ${HTML}],` },
  );
  await project.run();
  expect(sizeOf(project, 'playwright-report/data') / 171).toBeLessThan(20_000);

  const requests = [];
  page.on('request', (request) => /^(file|data):/.test(request.url()) || requests.push(request.url()));
  await page.goto(pathToFileURL(project.path(playersIn(project)[0])).href);
  await expect(page.locator('#details')).toContainText(`did not see "${hostile}"`);
  await expect(page.locator('#film button')).toHaveCount(171);
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowRight');
  await expect(page).toHaveURL(/#step-2$/);
  await page.reload();
  await expect(page.locator('#details pre')).toContainText(`'1')`);
  await expect(page.locator('.overlay rect').first()).toBeVisible();
  expect(requests).toEqual([]);
});

test('shards merge into one report and one summary, and their plans can be gathered', async () => {
  const tests = ['a', 'b'].map((name) => [
    `tests/${name}.spec.ts`,
    spec(
      `test('${name}', async ({ agent }) => { await agent.act('click "More"'); await agent.assert('I should see "1"'); });`,
    ),
  ]);
  const project = new Project(
    {
      ...Object.fromEntries(tests),
      'tests/c.spec.ts': spec(`test('c', ({ agent }) => agent.act('do as you please'));`),
    },
    { use: { baseURL: site.url } },
  );
  await project.run(['--shard=1/2', '--reporter=blob', '--output=one'], {
    PLAYWRIGHT_BLOB_OUTPUT_FILE: 'blobs/1.zip',
  });
  await project.run(['--shard=2/2', '--reporter=blob', '--output=two'], {
    PLAYWRIGHT_BLOB_OUTPUT_FILE: 'blobs/2.zip',
    CI: '1',
  });
  const plans = project.plans();
  fs.rmSync(project.path('plans'), { recursive: true });
  expect((await project.cli(['plans', 'apply', 'one', 'two'])).output).toContain('2 plans found, 2 changed');
  expect(project.plans()).toBe(plans);

  for (const folder of ['one', 'two']) fs.rmSync(project.path(folder), { recursive: true });
  const merged = await project.node(
    [PLAYWRIGHT, 'merge-reports', '--reporter=sightspec/reporter,html', 'blobs'],
    { GITHUB_STEP_SUMMARY: 'job.md', PLAYWRIGHT_HTML_OPEN: 'never' },
  );
  expect(merged.output).toContain('0 replayed, 4 recorded');
  expect(playersIn(project).map((file) => project.read(file).includes('data:image/jpeg'))).toEqual([
    true,
    true,
    true,
  ]);
  expect(project.read('job.md')).toContain('SIGHTSPEC_MODE=auto npx playwright test tests/c.spec.ts:3');
  expect(
    JSON.parse(project.read(project.files().find((file) => file.endsWith('sightspec-summary.json')))),
  ).toMatchObject({ tests: 3, recorded: 4 });
});

test('a killed run leaves a trace that opens, and a reporter fault changes no result', async ({ page }) => {
  const project = new Project(
    {
      'tests/a.spec.ts':
        spec(`test('hangs', async ({ agent }) => { await agent.act('click "More"'); console.log('READY'); await new Promise(() => {}); });
        test('fine', ({ agent }) => agent.act('click "More"'));`),
    },
    {
      use: { baseURL: site.url },
      config: `reporter: [['sightspec/reporter', { summaryFile: 'package.json/impossible' }], ['line']],`,
    },
  );
  const { child, output, ended } = project.start([PLAYWRIGHT, 'test', '-g', 'hangs']);
  await expect.poll(output, { timeout: 30_000 }).toContain('READY');
  process.kill(-child.pid, 'SIGKILL');
  await ended;
  const shown = await project.cli(['show', 'test-results']);
  await page.goto(pathToFileURL(project.path(shown.output.trim())).href);
  await expect(page.locator('#status')).toHaveText('interrupted');
  await expect(page.locator('#frame img')).toBeVisible();
  expect(await project.run(['-g', 'fine'])).toMatchObject({
    code: 0,
    output: expect.stringContaining('sightspec/reporter:'),
  });
});

test('init gives a project that passes, here on a remote browser, and overwrites nothing', async ({
  playwright,
}) => {
  const project = new Project({}, { type: 'commonjs' });
  fs.rmSync(project.path('playwright.config.ts'));
  expect((await project.cli(['init', '--skill'])).output.match(/^created/gm)).toHaveLength(6);
  const server = await playwright.chromium.launchServer({ executablePath, host: '127.0.0.1' });
  const run = await project.run([], { PW_TEST_CONNECT_WS_ENDPOINT: server.wsEndpoint() });
  const compiled = await project.cli(['compile', '--out', 'tests/compiled'], {
    PW_TEST_CONNECT_WS_ENDPOINT: server.wsEndpoint(),
  });
  await server.close();
  expect(compiled.output).toContain('after a passing run');
  expect(run.output).toContain('2 passed');
  project.write({ 'scenarios/greeting.feature': 'mine' });
  expect((await project.cli(['init'])).output).not.toContain('created');
  expect(project.read('scenarios/greeting.feature')).toBe('mine');
});
