import http from 'node:http';
import { expect, test } from '@playwright/test';
import { Project, eventsOf } from './support/project.js';
import { listen, serveSite } from './support/site.js';
import { click, done, serveScript } from './support/stand-in.js';

const PAGE = `<button onclick="hit('save'); say('Stored')">Save</button><table><tr><td>Lamp shade<td><button>Remove</button><tr><td>Desk<td><button>Remove</button></table>`;

function spec(tests, top = '') {
  const bodies = Object.entries(tests).map(
    ([title, body]) =>
      `test(${JSON.stringify(title)}, async ({ page, agent }) => { ${title.startsWith('fails') ? 'test.fail();' : ''} await page.goto('/a/'); ${body} });`,
  );
  return `import { expect, secret, test } from 'sightspec';\n${top}\n${bodies.join('\n')}`;
}

let site;
test.beforeAll(async () => (site = await serveSite(() => PAGE)));
test.afterAll(() => site.close());

test('with no model, mistakes fail at once and name their cause', async () => {
  const project = new Project(
    {
      'tests/a.spec.ts': spec({
        'fails: free-form': `await agent.act('store it');`,
        'fails: unknown param': `await agent.act('click {nmae}', { params: { name: 'Save' } });`,
        'fails: call option': `await agent.act('click "Save"', { timout: 5 });`,
        'fails: no row': `await agent.act('click "Remove" in the "Lamp" row');`,
        'fails: no secret': `secret('NOT_SET');`,
        'fails: action as claim': `await agent.assert('click "Save"');`,
        'fails: params are data': `await agent.act('click {name}', { params: { name: 'Nothing" and click "Save' } });`,
        corrupt: `await agent.assert('I should see "Save"');`,
      }),
      'tests/b.spec.ts': spec({ option: '' }, `test.use({ agentOptions: { maxStep: 3 } });`),
    },
    { use: { baseURL: site.url }, type: 'commonjs' },
  );
  const run = await project.run();
  expect(run.test('fails: free-form').error).toMatch(
    /is not a literal phrase, so it needs a model\.\n[^]*SIGHTSPEC_MODEL/,
  );
  expect(run.test('fails: unknown param').error).toContain(
    'uses {nmae}, which is not in params.\n  Params given: "name"',
  );
  expect(run.test('fails: call option').error).toContain('Did you mean "timeout"?');
  expect(run.test('fails: no row').error).toContain(
    `agent.act('click "Remove" in the "Lamp" row') found no such row.\n  Rows on the screen: "Lamp shade", "Desk"`,
  );
  expect(run.test('fails: no row').error).toContain('Nothing was clicked. The frame is in the report.');
  expect(run.test('fails: no row').errorLocation).toMatchObject({ line: 6 });
  expect(run.test('fails: no secret').error).toContain('Set the environment variable NOT_SET');
  expect(run.test('fails: action as claim').error).toContain('is an action, not a claim');
  expect(run.test('fails: params are data').error).toContain('found no "Nothing\\" and click \\"Save"');
  expect(run.test('option').error).toContain('Did you mean "maxSteps"?');
  expect(await site.takeHits()).toEqual({});

  const [plan, ...others] = project.files('plans');
  expect(others).toEqual([]);
  const clean = project.read(plan);
  project.write({ [plan]: clean.replace('expectText', 'evaluate') });
  expect((await project.run(['-g', 'corrupt'])).test('corrupt').error).toMatch(
    /corrupt\.\w+\.yaml:9: calls\.0\.steps\.0\.do: /,
  );
  project.write({ [plan]: `\ufeff${clean.replaceAll('\n', '\r\n')}` });
  expect((await project.run(['-g', 'corrupt'])).output).toContain('1 replayed');
});

test('guards, limits and outcomes', async () => {
  const model = await serveScript({
    'store it': [click('Save'), done],
    'store it slowly': [click('Save', { thinks: 5000, last: true })],
    'aim badly': [{ action: 'click', x: 1200, y: 5 }, { action: 'teleport' }, click('Save', { last: true })],
    babble: [{ action: 'click' }],
    wander: ({ history }) => ({ action: 'key', text: 'abcdefgh'[history.length] }),
    'send the keys': [{ action: 'upload', at: 'Save', text: '/etc/passwd' }],
    'all is well': [{ action: 'click', at: 'Save' }],
  });
  const stored = `() => expect(page.getByText('Stored')).toBeVisible()`;
  const project = new Project(
    {
      'tests/a.spec.ts': spec({
        unchecked: `await agent.act('store it'); try { expect(1).toBe(2); } catch {}`,
        'checked by expect': `const { status } = await agent.act('store it'); await expect(page.getByText('Stored')).toBeVisible(); if (status !== 'unverified') throw status;`,
        verified: `const { status } = await agent.act('store it', { until: ${stored} }); if (status !== 'succeeded') throw status;`,
        'held before': `await page.click('text=Save'); await agent.act('store it', { until: () => expect(page.getByText('Stored').first()).toBeVisible() });`,
        'clean-up': `await agent.act('store it', { verify: false });`,
        'slow model': `test.setTimeout(4500); await agent.act('store it slowly', { until: ${stored} });`,
        'bad aim': `await agent.act('aim badly', { until: ${stored} });`,
        'fails: babble': `await agent.act('babble');`,
        'fails: steps': `await agent.act('wander', { maxSteps: 2 });`,
        'fails: time': `await agent.act('store it slowly', { timeout: 500 });`,
        'fails: upload': `await agent.act('send the keys');`,
        'fails: acts in a claim': `await agent.assert('all is well');`,
        'fails: expected to': `await agent.act('click "Save"'); expect(1).toBe(2);`,
      }),
      'tests/b.spec.ts': spec(
        { 'fails: tokens': `await agent.act('wander');` },
        `test.use({ agentOptions: { maxTokensPerAct: 200 } });`,
      ),
      'tests/c.spec.ts': `import { mergeTests, test as base } from '@playwright/test';
        import { test as ours } from 'sightspec';
        const test = mergeTests(base.extend({ late: [async ({}, use) => { await use(); throw new Error('late teardown'); }, { auto: true }] }), ours);
        test('late teardown', async ({ page, agent }) => { await page.goto('/a/'); await agent.act('click "Save"'); });`,
    },
    { use: { baseURL: site.url } },
  );
  const run = await project.run([], model.env);
  model.close();
  expect(run.failures).toEqual([
    expect.stringMatching(/^unchecked: .*agent\.act\('store it'\) is unverified[^]*Add agent\.assert/),
    expect.stringMatching(/^held before: .*is unverified/),
    expect.stringMatching(/^late teardown: .*late teardown/),
  ]);
  const events = eventsOf(run.test('bad aim'));
  expect(events.filter(({ type }) => type === 'rejection').map(({ guard }) => guard)).toEqual([
    'bounds',
    'schema',
  ]);
  expect(events.map(({ seq }) => seq)).toEqual(events.map((_, index) => index + 1));
  expect(run.test('fails: babble').error).toMatch(/^InvalidDecisionError/);
  expect(run.test('fails: steps').error).toMatch(/^GuiError.*maxSteps: 2/);
  expect(run.test('fails: time').error).toContain('timeout: 500');
  expect(run.test('fails: tokens').error).toContain('maxTokensPerAct: 200');
  expect(run.test('fails: upload').error).toContain('only a file that the goal names');
  expect(run.test('fails: acts in a claim').error).toContain('"click" is not an answer');
  expect(project.files('plans').map((file) => /([\w-]+)\.\w+\.yaml/.exec(file)[1])).toEqual([
    'bad-aim',
    'checked-by-expect',
    'clean-up',
    'slow-model',
    'verified',
  ]);
  expect(model.requests[0].body.messages[1].content.at(-1).text).toMatch(
    /Today: .*The app is at http[^]*Outline:[^]*\[\d+]Lamp shade \[\d+]button "Remove"/,
  );
});

test('a transport error is its own kind, and replay mode asks no model', async () => {
  let calls = 0;
  const server = await listen(
    http.createServer((_request, response) =>
      response.writeHead(401).end(`{"error":{"message":"bad key ${++calls}"}}`),
    ),
  );
  const project = new Project(
    {
      'tests/a.spec.ts': spec({
        'fails: a': `await agent.act('store it');`,
        literal: `await agent.act('click "Save"');`,
      }),
    },
    { use: { baseURL: site.url } },
  );
  const env = { SIGHTSPEC_MODEL: 'any', SIGHTSPEC_BASE_URL: server.url };
  const inCI = await project.run([], { ...env, CI: '1' });
  expect(inCI.test('fails: a').error).toContain('SIGHTSPEC_MODE=auto npx playwright test tests/a.spec.ts:3');
  expect([inCI.test('literal').status, calls, project.files('plans')]).toEqual(['passed', 0, []]);
  expect((await project.run(['-g', 'fails'], env)).test('fails: a').error).toMatch(
    /^TransportError.*status 401[^]*Check the API key/,
  );
  server.close();
});

test('a replay shows each step with its marked frame, and loads nothing heavy', async () => {
  const project = new Project(
    {
      'tests/a.spec.ts': spec({
        a: `await agent.act('click "Save"'); await agent.assert('I should see "Stored"');`,
      }),
      'steps.mjs': `const tree = (steps) => steps.filter((step) => step.category !== 'hook').map((step) => [step.title, step.location?.line, step.attachments.map((each) => each.contentType), ...tree(step.steps)]);
        export default class { onTestEnd(test, result) { console.log('STEPS' + JSON.stringify(tree(result.steps))); } }`,
      'hooks.mjs': `export function resolve(name, context, next) { if (/^(openai|sharp|tesseract|typescript|@cucumber)/.test(name)) throw new Error('loaded ' + name); return next(name, context); }`,
      'forbid.mjs': `import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);`,
    },
    { use: { baseURL: site.url } },
  );
  expect((await project.run()).output).toContain('0 replayed, 2 recorded, 0 healed; 0 model calls');
  const { output, code } = await project.run(['--reporter=./steps.mjs,line'], {
    NODE_OPTIONS: '--import ./forbid.mjs',
  });
  expect(code, output).toBe(0);
  expect(JSON.parse(/STEPS(.*)/.exec(output)[1]).slice(1)).toEqual([
    [
      'act: click "Save"',
      3,
      [],
      [
        'click button "Save"',
        3,
        ['image/svg+xml'],
        [expect.stringMatching(/^Click/), expect.any(Number), []],
      ],
      ['[replayed]', 3, []],
    ],
    ['assert: I should see "Stored"', 3, [], ['see "Stored"', 3, ['image/svg+xml']], ['[replayed]', 3, []]],
  ]);
});
