// Runs the ten-action flow in every way, interleaved, against a stand-in model that answers at once.
import fs from 'node:fs';
import { chromium } from '@playwright/test';
import { createShop } from '../example-tests/shop/server.js';
import { executablePath } from '../tests/support/browser.js';
import { listen } from '../tests/support/site.js';
import { serveChat, toolCall } from '../tests/support/stand-in.js';
import { installed } from './apps.js';
import { median, printProfiles, projectWith } from './harness.js';
import { STEPS } from './specs/ten-actions.js';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
const shop = await listen(createShop());

// The targets are measured beforehand, so that the stand-in takes no time to look.
const boxes = new Map();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await page.goto(shop.url);
for (const step of STEPS.filter(({ at }) => at)) {
  const target = page.locator(step.at);
  boxes.set(step, await target.boundingBox());
  await (step.select ? target.selectOption(step.text) : step.text ? target.fill(step.text) : target.click());
  await page.waitForResponse('**/api/*', { timeout: 200 }).catch(() => {});
}
await browser.close();

const model = await serveChat(({ body }) => {
  const whole = JSON.stringify(body.messages).replace(/base64,[^"]*/g, '');
  const step =
    STEPS.find(({ say, claim }) =>
      whole.includes(body.tools ? `${say ? 'Goal' : 'Claim'}: ${say ?? claim}\\n` : `Find: ${say}`),
    ) ?? STEPS.find(({ say }) => whole.includes(`: ${say}`));
  const { x, y, width, height } = boxes.get(step) ?? {};
  if (body.tools?.[0].function.name === 'review') return toolCall('review', { answer: 'sound' });
  if (body.tools && step.claim)
    return toolCall('verdict', { answer: 'holds', evidence: [{ kind: 'text', text: step.text }] });
  if (body.tools)
    return toolCall('act', {
      action: step.select ? 'select' : step.text ? 'type' : 'click',
      text: step.text,
      x: (x + width / 2) / 1.28,
      y: (y + height / 2) / 0.72,
      last: true,
    });
  if (body.response_format?.json_schema) {
    const line = step.select
      ? 'select'
      : step.text
        ? `textbox: ${{ '#user': 'Username', '#password': 'Password', '#name': 'Full name' }[step.at]}`
        : `(?:button|link): ${step.name}`;
    const elementId = [...whole.matchAll(new RegExp(`\\[(\\d+-\\d+)\\] ${line}`, 'g'))][step.nth ?? 0]?.[1];
    const method = step.select ? 'selectOptionFromDropdown' : step.text ? 'fill' : 'click';
    return {
      content: JSON.stringify({
        action: { elementId, description: step.say, method, arguments: step.text ? [step.text] : [] },
        twoStep: false,
      }),
    };
  }
  if (whole.includes('Find: '))
    return { content: JSON.stringify({ bbox: [x, y, x + width, y + height].map(Math.round) }) };
  return {
    content: whole.includes('order-sensitive')
      ? '{"isOrderSensitive":false}'
      : '<observation>seen</observation><data-json>{"StatementIsTruthy":true}</data-json>',
  };
});

const specs = [
  'by-hand.spec.ts',
  'speed.spec.ts',
  'speed-model.spec.ts',
  'rivals.spec.ts',
  'floors.spec.ts',
  'ten-actions.ts',
  'profile.ts',
];
const project = projectWith(specs, {
  use: { baseURL: shop.url, actionTimeout: 0 },
  config: `timeout: 90000, reporter: [['sightspec/reporter'], ['html', { open: 'never' }], ['line']],`,
});
const rivalEnv = () => ({
  RIVALS: installed('rivals', 'x.js'),
  STAND_IN: model.url,
  MIDSCENE_MODEL_BASE_URL: model.url,
  MIDSCENE_MODEL_API_KEY: 'none',
  MIDSCENE_MODEL_NAME: 'stand-in',
  MIDSCENE_MODEL_FAMILY: 'gpt-5',
});
const rival = (name) => [
  [`${name}, first run`, ['-g', name.toLowerCase()], rivalEnv(), ['midscene_run', 'stagehand-cache']],
  [`${name}, replay`, ['-g', name.toLowerCase()], rivalEnv()],
];
// It needs Node 22.18, and its cache is a hosted service, so it has only a first run.
const canRunStagehand4 = parseInt(process.versions.node) >= 22;
const contenders = [
  ['by hand', ['by-hand'], {}],
  ['by hand, under the rules', ['floors'], {}],
  ['the same, with screenshots', ['floors'], { FRAMES: 'screenshots' }],
  ['the same, with a screencast', ['floors'], { FRAMES: 'screencast' }],
  ['first run, literal', ['speed.spec'], { SIGHTSPEC_MODE: 'record' }],
  ['first run, model', ['speed-model'], { SIGHTSPEC_MODE: 'record', ...model.env }],
  ['replay, frames off', ['speed.spec'], { SIGHTSPEC_MODE: 'replay', FRAMES: 'none' }],
  ['replay, every frame', ['speed.spec'], { SIGHTSPEC_MODE: 'replay' }],
  ['compiled spec', ['speed.spec'], { SPECS: 'out' }],
  ...(process.argv.includes('--no-rivals')
    ? []
    : [
        ...rival('Midscene'),
        ...rival('Stagehand 3'),
        ...(canRunStagehand4 ? rival('Stagehand 4').slice(0, 1) : []),
      ]),
].filter(([name]) => name === 'by hand' || new RegExp(process.env.ONLY ?? '').test(name));

await project.run(['speed.spec'], { SIGHTSPEC_MODE: 'record' });
const samples = new Map(contenders.map(([name]) => [name, []]));
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, args, env, forget = []] of contenders) {
    if (name === 'compiled spec' && round === 0)
      await project.cli(['compile', 'speed.spec', '--out', 'out', '--no-verify']);
    for (const folder of forget) fs.rmSync(project.path(folder), { recursive: true, force: true });
    const began = performance.now();
    const { code, output } = await project.run(args, { ...env, CONTENDER: name });
    if (code !== 0) throw new Error(`${name} failed:\n${output.slice(0, 3000)}`);
    const requests = model.requests.splice(0);
    const characters = requests.reduce(
      (sum, { body }) =>
        sum +
        JSON.stringify([body.messages, body.tools ?? body.response_format]).replace(/data:image[^"]*/g, '')
          .length,
      0,
    );
    const report = project
      .files('playwright-report/data')
      .reduce((sum, file) => sum + fs.statSync(project.path(file)).size, 0);
    samples.get(name).push({
      body: Number(project.read('body-ms')),
      process: performance.now() - began,
      calls: requests.length,
      tokens: Math.round(characters / 4),
      report,
    });
  }
}

const middle = (name, key) => median(samples.get(name).map((sample) => sample[key]));
const ratio = (name, key) => `${(middle(name, key) / middle('by hand', key)).toFixed(2)}×`;
const row = (name) => ({
  'body ms': Math.round(middle(name, 'body')),
  range: [Math.min, Math.max]
    .map((extreme) => Math.round(extreme(...samples.get(name).map(({ body }) => body))))
    .join('–'),
  body: ratio(name, 'body'),
  process: ratio(name, 'process'),
  calls: middle(name, 'calls'),
  'text tokens': middle(name, 'tokens'),
  'report kB': Math.round(middle(name, 'report') / 1000),
});
console.table(Object.fromEntries(contenders.map(([name]) => [name, row(name)])));
printProfiles(project);
process.exit(0);
