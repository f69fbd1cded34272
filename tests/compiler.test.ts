import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { REPO } from './support/install.js';
import { Project } from './support/project.js';
import { serveSite } from './support/site.js';

const PAGE = `<label>Name <input oninput="hit(this.value)"></label><label>Password <input type=password></label>
  <button onclick="hit('save'); say('Saved ' + document.querySelector('input').value)">Save</button>
  <table>${['Alice', 'Bob'].map((name) => `<tr><td>${name}<td><button onclick="hit('${name}'); this.closest('tr').remove()">Delete</button>`).join('')}</table>`;

const FILES = {
  'tests/support/data.ts': `export const people: string[] = ['Alice', 'Bob'];\n`,
  'tests/support/fixtures.ts': `import { test as base, type Agent } from 'sightspec';

export class Form {
  constructor(private readonly agent: Agent) {}

  async save(): Promise<void> {
    await this.agent.act('press "Save"');
  }
}

export const test = base.extend<{ form: Form }>({
  form: async ({ page, agent }, use) => {
    await page.goto('/a/');
    await use(new Form(agent));
  },
});
export { expect } from 'sightspec';
`,
  'tests/people.spec.ts': `import { secret, type Agent } from 'sightspec';
import { people } from './support/data.js';
import { expect, test } from './support/fixtures.js';

test.use({ agentOptions: { maxSteps: 5 } });

// A helper of the user's own.
async function rename(agent: Agent, name: string) {
  await agent.act('fill "Name" with {name}', { params: { name } });
}

test.describe('people', () => {
  test.beforeEach(async ({ agent, form }) => {
    await rename(agent, 'Zoë \`\${x}\`');
    await form.save();
  });

  for (const person of people) {
    test(\`deletes \${person}\`, async ({ agent }) => {
      await agent.act('click "Delete" in the {person} row', { params: { person } }); // trailing comment
      await agent.assert(\`I should not see "\${person}"\`, { timeout: 900 });
    });
  }

  test('loops', async ({ page, agent: robot, form }) => {
    for (const name of ['a', 'b']) {
      await rename(robot, name.toUpperCase());
      await form.save();
    }
    const { status } = await robot.act('fill "Password" with {key}', {
      params: { key: secret('KEY', 'spelt-out-key') },
      until: () => expect(page.getByLabel('Password')).not.toBeEmpty(),
    });
    expect(status).toBe('succeeded');
    await expect(await robot.locate('the Save button')).toBeEnabled();
  });
});
`,
};

let site;
test.beforeAll(async () => (site = await serveSite(() => PAGE)));
test.afterAll(() => site.close());

test('real test files compile to specs that need only Playwright', async () => {
  const project = new Project(FILES, { use: { baseURL: site.url } });
  expect((await project.run()).failures).toEqual([]);
  const recorded = await site.takeHits();

  const compiled = await project.cli(['compile', '--out', 'out']);
  expect(compiled.code, compiled.output).toBe(0);
  expect(await site.takeHits()).toEqual(recorded);
  expect(project.files('out')).toEqual([
    'out/people.spec.ts',
    'out/sightspec-support.ts',
    'out/support/fixtures.ts',
  ]);
  const spec = project.read('out/people.spec.ts');
  expect(spec).toContain(`import { people } from '../tests/support/data.js';`);
  expect(spec).toContain("// A helper of the user's own.\nasync function rename(page: Page, name: string)");
  expect(spec).toContain('// trailing comment');
  expect(project.read('out/support/fixtures.ts')).toContain('constructor(private readonly page: Page)');
  expect(
    project
      .files('out')
      .map((file) => project.read(file))
      .join(),
  ).not.toMatch(/from 'sightspec|spelt-out-key|agentOptions:|waitForTimeout/);

  project.write({
    'eslint.config.js': `import playwright from 'eslint-plugin-playwright'; import ts from 'typescript-eslint';
      export default [...ts.configs.recommended, { ...playwright.configs['flat/recommended'], files: ['out/**/*.spec.ts'] }];`,
  });
  const bin = (file) => path.join(REPO, 'node_modules', file);
  const typed = await project.node([
    bin('typescript/bin/tsc'),
    ...'--noEmit --strict --noUnusedLocals --skipLibCheck --types node --module nodenext --target es2022 out/people.spec.ts'.split(
      ' ',
    ),
  ]);
  expect(typed).toEqual({ code: 0, output: '' });
  expect(await project.node([bin('eslint/bin/eslint.js'), '--max-warnings=0', 'out'])).toEqual({
    code: 0,
    output: '',
  });

  expect((await project.cli(['compile', '--out', 'out', '--check'])).code).toBe(0);
  project.write({ 'tests/people.spec.ts': `${FILES['tests/people.spec.ts']}// more\n` });
  expect(await project.cli(['compile', '--out', 'out', '--check'])).toMatchObject({
    code: 1,
    output: expect.stringContaining('out/people.spec.ts is out of date'),
  });
  project.write({ 'out/people.spec.ts': `${spec}// mine\n` });
  expect(await project.cli(['compile', '--out', 'out'])).toMatchObject({
    code: 1,
    output: expect.stringContaining('edited by hand'),
  });
  expect(project.read('out/people.spec.ts')).toContain('// mine');
});

test('what cannot be trusted is refused', async () => {
  const one = (body) =>
    `const { test } = require('sightspec');\ntest('t', async ({ page, agent }) => {\n  await page.goto('/b/');\n  ${body}\n});\n`;
  const project = new Project(
    {
      'tests/unchecked.spec.js': one(`await agent.act('press "Save"');`),
      'tests/differs.spec.js': one(
        `for (const step of ['press "Save"', 'I should see "Saved"']) await agent.act(step);`,
      ),
      'tests/good.spec.js': one(`await agent.assert('I should see "Alice"');`),
    },
    { use: { baseURL: site.url }, type: 'commonjs' },
  );
  await project.run();
  project.write({ 'tests/unrecorded.spec.js': one(`await agent.assert('I should see "Bob"');`) });
  const { code, output } = await project.cli(['compile', '--out', 'out']);
  expect(code).toBe(1);
  expect(output).toContain('tests/unchecked.spec.js:2: "t" checks nothing');
  expect(output).toContain('tests/differs.spec.js:4: this call runs 2 times, and its recordings differ');
  expect(output).toContain('tests/unrecorded.spec.js:4: this call has no recording');
  expect(project.files('out')).toEqual(['out/good.spec.js', 'out/sightspec-support.ts']);

  const plan = project.files('plans').find((file) => file.includes('good'));
  project.write({ [plan]: project.read(plan).replace('text: Alice', 'text: Nobody') });
  const kept = project.read('out/good.spec.js');
  expect((await project.cli(['compile', 'good', '--out', 'out'])).output).toContain(
    'tests/good.spec.js: its spec was not written, because "t" failed',
  );
  expect(project.read('out/good.spec.js')).toBe(kept);
  expect(fs.readdirSync(project.dir).filter((name) => name.includes('verify'))).toEqual([]);
});

test('plans survive workers, repeats, projects and awkward titles, and can be pruned', async () => {
  const titles = ['../../up', 'CON', 'con', '日本語', 'x'.repeat(300)];
  const source = (all, extra) =>
    `import { test } from 'sightspec';
    test.describe.configure({ mode: 'parallel' });
    for (const title of ${JSON.stringify(all)}) test(title, async ({ page, agent }) => {
      await page.goto('/c/');
      await agent.assert(process.env.OTHER ? 'I should see "Bob"' : 'I should see "Alice"');
    });
    test('edited', async ({ page, agent }) => { await page.goto('/c/'); await agent.assert('I should see "Save"'); });`.replace(
      'process.env.OTHER ? \'I should see "Bob"\' : ',
      extra,
    );
  const project = new Project(
    { 'tests/a.spec.ts': source(titles, `process.env.OTHER ? 'I should see "Bob"' : `) },
    { use: { baseURL: site.url }, config: `projects: [{ name: 'a/b' }, { name: 'c', grep: /CON/ }],` },
  );
  expect((await project.run(['--workers=2', '--repeat-each=2'])).failures).toEqual([]);
  expect(project.files('plans')).toHaveLength(7);
  await project.run(['--project=c'], { OTHER: '1' });
  expect(project.read(project.files('plans').find((file) => file.includes('/con.c.')))).toMatch(
    /Bob[^]*Alice/,
  );

  project.write({ 'tests/a.spec.ts': source(['CON'], '') });
  expect((await project.cli(['plans', 'prune'])).output.match(/^removed/gm)).toHaveLength(5);
  expect(project.files('plans')).toHaveLength(3);
  expect(project.plans()).not.toContain('Bob');
  project.write({ [project.files('plans')[0]]: 'version: 3\n' });
  expect(await project.cli(['plans', 'validate'])).toMatchObject({
    code: 1,
    output: expect.stringMatching(/yaml:1: version: .*newer sightspec/),
  });
});

test('the compiled examples are up to date', async () => {
  const { ended } = Object.assign(new Project({}), { dir: REPO }).start([
    'dist/cli.js',
    'compile',
    '--out',
    'example-tests/compiled',
    '--check',
  ]);
  expect(await ended).toMatchObject({ code: 0, output: expect.stringContaining('0 problems') });
});
