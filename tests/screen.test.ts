// What the browser gives: trees, Playwright's roles joined to them, and one meaning in all three ways of running.
import fs from 'node:fs';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { createAgent } from 'sightspec';
import { apply } from '../src/codegen/apply.js';
import { lower } from '../src/codegen/lower.js';
import { Printer } from '../src/codegen/print.js';
import { readPlan } from '../src/plans/store.js';
import { addRoles, ariaOf } from '../src/playwright/roles.js';
import * as runtime from '../src/runtime/index.js';
import { link } from '../src/screen/tree.js';
import { SCREENS, treeFile } from './support/screens.js';

async function capture(page, html) {
  await page.setContent(`<style>body { font: 16px 'Liberation Sans' }</style>${html}`);
  await (await createAgent(page)).assert('I should not see "nothing of the kind"');
  const { root } = await page.evaluate(() => window[Symbol.for('sightspec')].capture());
  addRoles(root, await ariaOf(page.mainFrame()));
  return root;
}

test("Playwright's roles and names are joined to the elements that have them", async ({ page }) => {
  const root = await capture(
    page,
    '<ul><li><a href=#><img alt=Basket width=20 height=20> 3</a></ul><input list=towns title=Town><datalist id=towns></datalist>',
  );
  const named = link(root).nodes.filter(({ name }) => name);
  expect(named.map(({ tag, role, name }) => `${tag} ${role} ${name}`)).toEqual([
    'a link Basket 3',
    'img img Basket',
    'input combobox Town',
  ]);
});

test('the stored trees are what the browser gives', async ({ page }) => {
  for (const [name, html] of Object.entries(SCREENS)) {
    const root = await capture(page, html);
    const refs = new Map();
    const small = (ref) => refs.get(Number(ref)) ?? refs.set(Number(ref), refs.size + 1).size;
    const text = JSON.stringify(root, (key, value) =>
      key === 'ref'
        ? small(value)
        : key === 'for'
          ? String(small(value))
          : typeof value === 'number'
            ? Math.round(value)
            : value,
    );
    if (process.env.UPDATE_TREES) fs.writeFileSync(treeFile(name), `${text}\n`);
    const shape = (json) =>
      JSON.parse(json, (key, value) => (/^(box|look|paint)$/.test(key) ? undefined : value));
    expect(shape(text), name).toEqual(shape(fs.readFileSync(treeFile(name), 'utf8')));
  }
});

const NAMES = ['Ann', 'Ben', 'Benny'];
const rows = fc.array(
  fc.record({
    name: fc.constantFrom(...NAMES),
    note: fc.constantFrom('Paid', 'Ben', '<span hidden>Ben</span>'),
    control: fc.constantFrom(
      '<button>Drop</button>',
      '<button>Drop</button>',
      '<button hidden>Drop</button>',
      '<button>Drop all</button>',
      '',
    ),
  }),
  { minLength: 1, maxLength: 3 },
);
const LAYOUTS = [
  (all) =>
    `<table><tr><th>Name<th>Note<th>${all.map((row, at) => `<tr data-at=${at}><td>${row.name}<td>${row.note}<td>${row.control}`).join('')}</table>`,
  (all) =>
    `<ul>${all.map((row, at) => `<li data-at=${at}><h3>${row.name}</h3><p>${row.note}</p>${row.control}`).join('')}</ul>`,
  (all) =>
    all
      .map(
        (row, at) =>
          `<div class=card data-at=${at}><div class=name>${row.name}</div><div class=note>${row.note}</div>${row.control}</div>`,
      )
      .join(''),
];

test('for any page and step, the first run, replay and the printed spec agree', async ({
  page,
}, testInfo) => {
  const sentences = [
    'click "Drop" in the "Ben" row',
    'click the last "Drop" button',
    '"Paid" is visible in the "Ben" row',
    'I should not see "Benny"',
  ];
  page.setDefaultTimeout(200);
  let [runs, agreed] = [0, 0];
  const outcome = async (html, work) => {
    await page.setContent(
      `${html}<script>window.hit = undefined; document.onclick = (event) => (hit = event.target.closest('[data-at]').dataset.at)</script>`,
    );
    const passed = await work().then(
      () => true,
      () => false,
    );
    return { passed, hit: await page.evaluate(() => window.hit) };
  };
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...LAYOUTS),
      rows,
      rows,
      fc.constantFrom(...sentences),
      async (layout, others, later, sentence) => {
        const first = [
          { name: 'Ben', note: 'Paid', control: '<button>Drop</button>' },
          ...others.filter(({ name }) => name === 'Ann'),
        ];
        const plansDir = testInfo.outputPath(`plans-${runs++}`);
        const agent = await createAgent(page, { name: 'p', plansDir, mode: 'record', findTimeout: 100 });
        const recorded = await outcome(layout(first), () => agent.act(sentence).then(() => agent.finish()));
        if (!recorded.passed) return void expect(recorded.hit).toBeUndefined();
        const [file] = fs.readdirSync(plansDir, { recursive: true }).filter((name) => name.endsWith('.yaml'));
        const lowered = readPlan(`${plansDir}/${file}`).calls[0].steps.map((step) =>
          lower(step, { secrets: [] }),
        );
        const helpers = { ...runtime, expect: runtime.expect.configure({ timeout: 100 }) };
        const replay = async () => {
          for (const { prepare, run } of lowered)
            for (const expr of [...prepare, ...run])
              await apply(expr, { page, params: {}, expect: helpers.expect, quietly: (work) => work() });
        };
        const printer = new Printer({
          page: 'page',
          param: () => undefined,
          helper: (name) => `helpers.${name}`,
        });
        const spec = eval(
          `async (page, helpers) => { ${lowered.flatMap((step) => printer.step(step).lines).join('\n')} }`,
        );
        expect([
          await outcome(layout(first), replay),
          await outcome(layout(first), () => spec(page, helpers)),
        ]).toEqual([recorded, recorded]);

        // On another page a stored step may be stricter than a first run, but never does what the words do not say.
        const replayed = await outcome(layout(later), replay);
        expect(await outcome(layout(later), () => spec(page, helpers))).toEqual(replayed);
        const row = later[replayed.hit];
        if (row && sentence.includes('row')) expect([row.name, row.note]).toContain('Ben');
        if (row) expect(row.control).toBe('<button>Drop</button>');
        agreed++;
      },
    ),
    { seed: 20270102, numRuns: 40 },
  );
  expect(agreed).toBeGreaterThan(10);
});
