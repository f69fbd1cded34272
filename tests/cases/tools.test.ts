import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { chromiumPath } from 'sightspec';
import { createShop } from '../../example-tests/shop/server.js';
import { faultsIn, viewAt } from '../../src/tools/corpus.js';
import { parseQuery } from '../../src/tools/query.js';
import { readToolbox } from '../../src/tools/toolbox.js';
import { REPO } from '../support/install.js';
import { Project } from '../support/project.js';
import { listen } from '../support/site.js';
import { serveScript } from '../support/stand-in.js';

function printQuery({ parts, index }) {
  const predicate = ({ property, op, value, anyCase }) =>
    `[${property}${op}"${value.replace(/["\\]/g, '\\$&')}"${anyCase ? ' i' : ''}]`;
  return (
    parts.map(({ name, predicates }) => name + predicates.map(predicate).join('')).join(' ') +
    (index === undefined ? '' : `#${index}`)
  );
}

const LAYER = Object.fromEntries(
  ['.sightmap/shop.yaml', '.sightkick/shop.yaml'].map((file) => [
    file,
    fs.readFileSync(path.join(REPO, file), 'utf8'),
  ]),
);
const env = { SHOP_PASSWORD: 'lumen-demo' };
let shop;
test.beforeAll(async () => (shop = await listen(createShop())));
test.afterAll(() => shop.close());

test('a query reads back as it was printed', () => {
  const name = fc.stringMatching(/^\w{1,8}$/);
  const predicate = fc.record({
    property: name,
    op: fc.constantFrom('=', '^=', '*='),
    value: fc.string({ unit: fc.constantFrom(...'a "\\]#[i\n') }),
    anyCase: fc.boolean(),
  });
  const query = fc.record(
    {
      parts: fc.array(fc.record({ name, predicates: fc.array(predicate, { maxLength: 3 }) }), {
        minLength: 1,
        maxLength: 4,
      }),
      index: fc.nat(99),
    },
    { requiredKeys: ['parts'] },
  );
  fc.assert(
    fc.property(query, (each) => expect(parseQuery(printQuery(each))).toEqual(each)),
    { seed: 7 },
  );
});

test('the most specific route wins', () => {
  const views = ['/**', '/shelves/*', '/shelves/:id', '/shelves/new', '/', '/shelves/:id?tab=open'].map(
    (route) => ({ route }),
  );
  const routes = ['/shelves/new/', '/shelves/7', '/', '/a/b', '/shelves/7?tab=open'].map(
    (url) => viewAt(views, `http://a.test${url}`).route,
  );
  expect(routes).toEqual(['/shelves/new', '/shelves/:id', '/', '/**', '/shelves/:id?tab=open']);
});

test('a fault in a corpus or a tool names its file, line and cause', () => {
  const compile = (change) => () => {
    const toolbox = readToolbox(new Project({ ...LAYER, ...change }).path('.sightkick'));
    throw [...toolbox.tools.values()].find(({ fault }) => fault)?.fault ?? faultsIn(toolbox)[0];
  };
  const tools = (from, to) => ({ '.sightkick/shop.yaml': LAYER['.sightkick/shop.yaml'].replace(from, to) });
  const extra = (text) => ({ '.sightmap/z.yaml': `version: 1\ncomponents:\n${text}` });
  expect(compile(tools('Login Submit', 'Login Sumbit'))).toThrow(
    /shop\.yaml:14: there is no component "Sumbit"\. Nearest: "Submit"/,
  );
  expect(compile(tools('{{user}}', '{{usr}}'))).toThrow(/shop\.yaml:12: there is no param "usr"/);
  expect(compile(extra('  - { name: A, selector: a, children: [{ $ref: A }] }'))).toThrow(
    /z\.yaml:3: the reference to "A" leads back/,
  );
  const doubling = Array.from(
    { length: 30 },
    (_, at) =>
      `  - { name: N${at}, selector: a, children: [${at < 29 ? `{ $ref: N${at + 1} }, { $ref: N${at + 1} }` : ''}] }`,
  );
  expect(compile(extra(doubling.join('\n')))).toThrow(/expands past/);
});

test('tools serve tests, Gherkin, the model and stored plans, and compile', async () => {
  const model = await serveScript({
    'buy an Oak chair': [
      { action: 'tool', text: 'add_to_cart', args: { product: 'Oak chair' } },
      { action: 'tool', text: 'open_cart', last: true },
    ],
  });
  const signIn = `await page.goto('/'); await agent.tool('sign_in', { user: 'ada', password: secret('SHOP_PASSWORD') });`;
  const stored = (product) =>
    JSON.stringify({
      scenario: { name: product },
      steps: [
        { gherkin: 'Given a visitor' },
        { tool: 'sign_in', params: { user: 'ada', password: 'lumen-demo' } },
        { tool: 'add_to_cart', params: { product } },
        { tool: 'list_products', expect: { list: { length: 4, contains: { name: 'Oak chair' } } } },
      ],
    });
  const project = new Project(
    {
      ...LAYER,
      'tests/a.spec.ts': `import { expect, secret, test } from 'sightspec';
        test('direct', async ({ page, agent }) => {
          ${signIn}
          expect(await agent.tool('sign_in', { user: 'a', password: 'b' })).toMatchObject({ skipped: true, guidance: [{ tool: 'add_to_cart', when: 'after_navigation' }] });
          await agent.tool('add_to_cart', { product: 'floor LAMP' });
          expect((await agent.tool('open_cart')).value).toBe('$79.00');
        });
        test('by a model', async ({ page, agent }) => {
          ${signIn}
          await agent.act('buy an {product}', { params: { product: 'Oak chair' } });
          await agent.assert('I should see "Total: $120.00"');
        });`,
      'tests/b.spec.ts': `import { scenarios } from 'sightspec/gherkin';\nscenarios('a.feature');`,
      'tests/a.feature':
        'Feature: F\nScenario: by phrase\nGiven I am on "/"\nAnd I am signed in as "ada" with "{secret:SHOP_PASSWORD}"\nWhen I add "Lamp shade" to the cart\nAnd I open the cart\nThen I should see "Total: $12.00"',
      'tests/c.spec.ts': `import { sightkickPlans } from 'sightspec/sightkick';\nsightkickPlans('*.json');`,
      'tests/good.json': stored('Desk lamp'),
      'tests/bad.json': stored('lamp'),
    },
    { use: { baseURL: shop.url } },
  );
  expect((await project.run([], { ...env, ...model.env })).failures).toEqual([
    expect.stringMatching(/^lamp \(bad.json\): .*agent\.tool\('add_to_cart'\) found no/),
  ]);
  model.close();
  expect(JSON.stringify(model.requests[0].body)).toMatch(/^(?!.*remove_from_cart).*Site tool add_to_cart/);
  expect(project.plans()).toMatch(/do: tool\n +name: add_to_cart\n +args:\n +product: "\{product\}"/);
  expect((await project.run(['-g', 'by a model'], { ...env, CI: '1' })).code).toBe(0);
  expect(await project.cli(['compile', '--out', 'out'], env)).toMatchObject({
    code: 0,
    output: expect.stringContaining('3 files written after a passing run'),
  });

  await project.cli(['tools', 'emit', '--out', 'site.ts']);
  const typed = await project.node([
    path.join(REPO, 'node_modules/typescript/bin/tsc'),
    ...'--noEmit --strict --skipLibCheck --types node --module nodenext site.ts'.split(' '),
  ]);
  expect(typed.output).toBe('');
  expect(
    (await project.cli(['tools', 'call', 'sign_in', 'user=ada', 'password=lumen-demo', '--url', shop.url]))
      .output,
  ).toContain('"skipped": false');
  expect((await project.cli(['tools', 'check', shop.url])).output).toMatch(
    /drift Shop.*\n.*shop\.yaml:8: Product matches nothing/,
  );
});

test("WebMCP works both ways on Chromium's own implementation", async () => {
  const project = new Project(
    {
      ...LAYER,
      'tests/a.spec.ts': `import { expect, test } from 'sightspec';
        test('both ways', async ({ page, agent }) => {
          await page.goto('/');
          const names = async () => (await page.webmcp.tools()).map(({ name }) => name).sort();
          await expect.poll(names).toEqual(['add_to_cart', 'list_products', 'open_cart', 'sign_in']);
          await page.webmcp.callTool('sign_in', { user: 'ada', password: 'lumen-demo' });
          expect(await page.webmcp.callTool('add_to_cart', { product: 5 })).toMatchObject({ ok: false });
          await page.webmcp.callTool('add_to_cart', { product: 'Desk lamp' });
          expect(await page.webmcp.callTool('open_cart', {})).toMatchObject({ value: '$24.00' });
          await expect.poll(names).toEqual(['open_cart', 'remove_from_cart', 'sign_in']);
          await page.reload();
          await expect.poll(names).toContain('remove_from_cart');

          await page.evaluate(() => document.modelContext.registerTool({ name: 'double', description: 'Doubles', execute: ({ n }) => ({ result: n * 2 }) }));
          expect((await agent.tool('double', { n: 21 })).value).toEqual({ result: 42 });
        });`,
    },
    {
      use: {
        baseURL: shop.url,
        launchOptions: { executablePath: chromiumPath(), args: ['--enable-features=WebMCP'] },
        channel: chromiumPath() ? undefined : 'chromium',
        agentOptions: { exposeTools: true },
      },
    },
  );
  const run = await project.run();
  expect([run.failures, run.code]).toEqual([[], 0]);
});
