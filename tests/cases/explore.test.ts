import http from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { executablePath } from '../support/browser.js';
import { CLI, PLAYWRIGHT, Project } from '../support/project.js';
import { listen, serveSite } from '../support/site.js';
import { click, done, serveScript } from '../support/stand-in.js';

const PAGE = `<body style="margin:0"><input aria-label=Code autocomplete=one-time-code style="width:400px;height:100px;background:#ff00ff">
  <p><button onclick="const { value } = document.querySelector('input'); hit(value || 'empty'); say(value === '482913' ? 'Welcome back' : 'Try again')">Verify</button>`;
const ADDRESS = /http:\/\/127\.0\.0\.1:\d+\/\?token=\w+/;

async function addressIn(output) {
  await expect.poll(output, { timeout: 30_000 }).toMatch(ADDRESS);
  return ADDRESS.exec(output())[0];
}

async function enterCode(page) {
  await page.getByRole('button', { name: 'Decline' }).waitFor();
  await page.getByAltText('The live screen').click({ position: { x: 30, y: 20 } });
  await page.keyboard.type('482913');
  await page.getByRole('button', { name: 'Resume' }).click();
}

let site;
test.beforeAll(async () => (site = await serveSite(() => PAGE)));
test.afterAll(() => site.close());

test('a goal is started from the live page, handed over, resumed and saved', async ({ page }) => {
  const model = await serveScript({
    'sign in': [{ action: 'type', at: '#ff00ff', text: '000000' }, click('Verify'), done],
    dawdle: [click('Verify', { thinks: 1000 })],
  });
  const project = new Project({ 'tests/.keep': '' });
  const live = project.start([CLI(), 'explore'], { ...model.env, SIGHTSPEC_API_KEY: 'key-never-shown' });
  const url = new URL(await addressIn(live.output));
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  const start = async (goal) => {
    await page.getByLabel('Goal').fill(goal);
    await page.getByLabel('URL').fill(`${site.url}/a/`);
    await press('Start');
  };
  await page.goto(url.href);

  await test.step('pause and stop are fences', async () => {
    await start('dawdle');
    await expect.poll(() => model.requests.length, { timeout: 20_000 }).toBe(1);
    await press('Pause');
    await pause(2000);
    await press('Stop');
    await expect(page.locator('#status')).toHaveText('stopped');
    expect(await site.takeHits()).toEqual({});
  });

  await start('sign in');
  await enterCode(page);
  await expect(page.getByLabel('Check')).toHaveValue('I should see "Welcome back"', { timeout: 20_000 });
  await press('Confirm');
  await page.getByLabel('Test name').fill('Explored');
  await press('Save as a test');
  await expect(page.getByRole('status')).toContainText('Saved tests/explored.spec.ts', { timeout: 20_000 });
  expect(await site.takeHits()).toEqual({ a: ['482913'] });

  await test.step('a reconnect loses nothing, and strangers are refused', async () => {
    const get = (path, headers = {}) =>
      new Promise<string>((resolve) => {
        http.get({ host: url.hostname, port: url.port, path, headers }, async (response) => {
          let text = `${response.statusCode} `;
          response.on('data', (chunk) => (text += chunk));
          await pause(150);
          response.destroy();
          resolve(text);
        });
      });
    const whole = await get(`/events${url.search}`);
    const ids = (text) => [...text.matchAll(/^id: (\d+)/gm)].map(([, id]) => id);
    expect(ids(await get(`/events${url.search}`, { 'last-event-id': ids(whole)[3] }))).toEqual(
      ids(whole).slice(4),
    );
    expect(whole).toMatch(/^(?![^]*(482913|key-never-shown))[^]*"state":"acted"/);
    expect(await get('/events')).toBe('403 wrong token');
    expect(await get(`/${url.search}`, { host: 'evil.test' })).toBe('403 foreign host');
    expect(await get(`/${url.search}`, { origin: 'http://evil.test' })).toBe('403 foreign origin');
  });
  page.once('dialog', (dialog) => dialog.accept());
  await press('Delete');
  await expect(page.getByLabel('Earlier runs').locator('option')).toHaveCount(1);
  live.child.kill();
  model.close();

  const saved = project.start([PLAYWRIGHT, 'test'], { SIGHTSPEC_MODE: 'replay', SIGHTSPEC_HANDOFF: 'relay' });
  await page.goto(await addressIn(saved.output));
  await enterCode(page);
  expect(await saved.ended).toMatchObject({ code: 0 });
  expect((await project.run([], { CI: '1' })).failures).toEqual([
    expect.stringContaining('needs a person, but this is CI'),
  ]);
  await site.takeHits();
});

test('one goal runs on a remote browser, and leaves a folder with a test', async ({ playwright }) => {
  const spare = await listen(http.createServer());
  spare.close();
  const remote = await playwright.chromium.launch({
    executablePath,
    args: [`--remote-debugging-port=${new URL(spare.url).port}`],
  });
  const project = new Project({});
  const run = await project.cli([
    'explore',
    '--task',
    'click "Verify"',
    '--url',
    `${site.url}/b/`,
    '--name',
    'Try it',
    '--cdp',
    spare.url,
  ]);
  await remote.close();
  expect(run.output).toMatch(/click button "Verify"[^]*I should see "Try again"/);
  expect(project.files('sightspec-runs/try-it').map((file) => file.split('/').at(-1))).toEqual(
    expect.arrayContaining(['001.jpg', '002.jpg', 'events.ndjson', 'metadata.json', 'player.html']),
  );
  expect(
    (await project.node([PLAYWRIGHT, 'test', '-c', 'sightspec-runs/try-it/test'], { CI: '1' })).output,
  ).toContain('2 passed');
  expect(await site.takeHits()).toEqual({ b: ['empty', 'empty', 'empty'] });
});
