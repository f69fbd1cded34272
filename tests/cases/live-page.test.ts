import http from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { violationsOf } from '../support/axe.js';
import { CLI, PLAYWRIGHT, Project } from '../support/project.js';
import { listen, serveSite } from '../support/site.js';

const ADDRESS = /http:\/\/127\.0\.0\.1:\d+\/\?token=\w+/;
const placed = (top) => `style="position:absolute;left:0;top:${top}px;width:400px;height:80px"`;
const PAGE = `<input aria-label=User id=user ${placed(0)}><input aria-label=Password type=password id=word ${placed(100)}>
  <button ${placed(200)} onclick="hit(user.value + ' ' + word.value); note.textContent = 'Welcome back'">Sign in</button>
  <h2 id=note ${placed(300)}></h2><button ${placed(400)} onkeydown="hit(event.key)" onclick="hit('sure ' + confirm('Sure?'))">Wipe</button>
  <button ${placed(500)} onclick="setTimeout(() => late.hidden = false, 2500)">Load</button><button ${placed(600)} id=late hidden onclick="hit('late')">Late</button>`;

let site, live;
test.beforeEach(async () => (site = await serveSite(() => PAGE)));
test.afterEach(() => (live.child.kill(), site.close()));

async function openLivePage(page, project, args = [CLI(), 'explore'], env = {}) {
  live = project.start(args, env);
  await expect.poll(live.output, { timeout: 30_000 }).toMatch(ADDRESS);
  await page.goto(ADDRESS.exec(live.output())[0]);
  const press = (name) => page.getByRole('button', { name, exact: true }).click();
  return {
    press,
    async start(url = `${site.url}/a/`, goal = '') {
      await page.getByLabel('URL').fill(url);
      await page.getByLabel('Goal').fill(goal);
      await press('Start');
    },
    async pointAt(top) {
      const picture = page.getByAltText('The live screen');
      await picture.waitFor();
      const scale = (await picture.boundingBox()).width / 1280;
      await picture.click({ position: { x: 60 * scale, y: (top + 30) * scale } });
    },
    passed: (count) => expect(page.locator('.draft .passed')).toHaveCount(count, { timeout: 20_000 }),
  };
}

for (const kind of ['test', 'feature']) {
  test(`a ${kind} is built by pointing, survives a reload, and runs as saved`, async ({ page }) => {
    const project = new Project({ 'tests/.keep': '' });
    const { start, pointAt, passed, press } = await openLivePage(page, project);
    if (kind === 'test') expect(await violationsOf(page)).toEqual([]);
    await start();
    for (const [at, text] of ['ada', 'Quokka-77'].entries()) {
      await pointAt(at * 100);
      await page.getByLabel(/^Value for/).pressSequentially(text);
      await page.keyboard.press('Tab');
      await passed(at + 1);
    }
    await pointAt(200);
    await passed(3);
    await page.reload();
    await expect(page.getByLabel('Check', { exact: true })).toHaveValue('I should see "Welcome back"');
    await press('Confirm');
    await passed(4);
    if (kind === 'test') expect(await violationsOf(page)).toEqual([]);
    await page.getByLabel('Test name').fill('Signs in');
    await press(`Save as a ${kind}`);
    await expect(page.getByRole('status')).toContainText('npx playwright test tests/signs-in.spec.ts', {
      timeout: 20_000,
    });
    expect(project.files().filter((file) => project.read(file).includes('Quokka'))).toEqual([]);
    expect((await project.run([], { CI: '1', PASSWORD: 'Quokka-77' })).tests).toMatchObject([
      { status: 'passed' },
    ]);
    expect(await site.takeHits()).toEqual({ a: ['ada Quokka-77', 'ada Quokka-77'] });
  });
}

test('a waiting click is not sent after Pause, Stop ends a hanging address, and Delete takes the open run', async ({
  page,
}) => {
  const project = new Project({ 'tests/.keep': '' });
  const { start, press, passed } = await openLivePage(page, project);
  await page.setViewportSize({ width: 390, height: 700 });
  await expect(page.getByRole('button', { name: 'Start' })).toBeInViewport();
  await start(undefined, 'click "Load"');
  await passed(1);
  await page.getByLabel('Next action').fill('click "Late"');
  await press('Do it');
  await press('Pause');
  await pause(3500);
  expect(await site.takeHits()).toEqual({});
  await press('Resume');
  await passed(2);
  expect(await site.takeHits()).toEqual({ a: ['late'] });

  await press('New test');
  const silent = await listen(http.createServer(() => {}));
  await start(silent.url, 'click "Never"');
  await pause(1500);
  await press('Stop');
  await expect(page.locator('#status')).toHaveText('stopped');
  silent.close();

  const runs = page.getByLabel('Earlier runs');
  const [newest, older] = await runs.locator('option').allTextContents();
  await runs.selectOption(older);
  await press('Open');
  await expect(page.locator('#status')).toHaveText('earlier run');
  page.once('dialog', (dialog) => dialog.accept());
  await press('Delete');
  await expect(runs.locator('option')).toHaveText([newest]);
});

test('a handoff passes on keys and dialogs, is followed by a second one, and leaves no typing in the trace', async ({
  page,
}) => {
  const project = new Project(
    {
      'tests/a.spec.ts': `import { test } from 'sightspec';
        test('t', async ({ page, agent }) => { await page.goto('/a/'); await agent.handoff('first'); await agent.handoff('second'); await agent.assert('I should see "Welcome back"'); });`,
    },
    { use: { baseURL: site.url, trace: 'on', agentOptions: { handoff: 'relay' } } },
  );
  const { pointAt, press } = await openLivePage(page, project, [PLAYWRIGHT, 'test']);
  await pointAt(400);
  await press('OK');
  await press('Resume');
  await expect(page.getByRole('status')).toContainText('second');
  await pointAt(100);
  await page.keyboard.type('Quokka 77');
  await page.keyboard.press('Shift+Tab');
  await page.keyboard.type('bob');
  await page.keyboard.press('Control+a');
  await page.keyboard.type('ada');
  await pointAt(200);
  for (const key of ['Escape', 'Escape']) await page.keyboard.press(key);
  await expect(page.getByRole('button', { name: 'Resume', exact: true })).toBeFocused();
  await press('Resume');
  expect(await live.ended).toMatchObject({ code: 0 });
  await expect(page.locator('#status')).not.toHaveText('running');
  expect(await site.takeHits()).toEqual({ a: ['sure true', 'ada Quokka 77'] });
  expect(project.filesHolding(/Quok|"text":"[Qk]"/)).toEqual([]);
});
