import fs from 'node:fs';
import path from 'node:path';
import { contextOf } from '../agent/agent.js';
import { listTests, planFileOf } from '../compiler/listing.js';
import { UsageError } from '../core/errors.js';
import { shown } from '../core/files.js';
import { identify } from '../core/identity.js';
import { printString } from '../codegen/print.js';
import { writePlan } from '../plans/store.js';
import type { Exploration } from './exploration.js';
import { CONFIG } from './init-files.js';

/** Writes a confirmed run as an agentic test of a project, with its plan. */
export function saveAsTest(
  { agent, errand, instruction, secrets, check, status }: Exploration,
  file: string,
  config?: string,
): void {
  if (!agent || !check || status !== 'succeeded')
    throw new UsageError('Only a run whose result was confirmed can be saved.');
  if (!/\.(spec|test)\.[jt]s$/.test(file)) throw new UsageError('The name of a test file ends in .spec.ts.');
  if (fs.existsSync(file)) throw new UsageError(`${shown(file)} exists already.`);
  const params =
    secrets.length > 0
      ? `, { params: { ${[...new Set(secrets)].map((name) => `${name}: secret('${name}')`).join(', ')} } }`
      : '';
  const lines = [
    `await page.goto(${printString(errand.url)});`,
    `await agent.act(${printString(instruction)}${params});`,
    `await agent.assert(${printString(check)});`,
  ];
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(
    file,
    `import { ${params && 'secret, '}test } from 'sightspec';\n\ntest(${printString(errand.name ?? errand.task)}, async ({ page, agent }) => {\n  ${lines.join('\n  ')}\n});\n`,
  );

  const listing = listTests(config);
  const tests = listing.tests.filter((test) => test.file === path.resolve(file));
  if (tests.length === 0) {
    fs.rmSync(file);
    throw new UsageError(`Playwright does not look for tests at ${shown(file)}.`, [
      `Choose a file under ${shown(listing.rootDir)}.`,
    ]);
  }
  const { plan } = contextOf(agent).book;
  // A check that failed and was tried again is the first of its kind in the test.
  const calls = plan.calls.map((call) => ({ ...call, occurrence: 1 }));
  for (const test of tests)
    writePlan(planFileOf(listing, test), {
      ...plan,
      ...identify({ ...test, configFile: listing.configFile }),
      calls,
    });
}

/** Leaves a small project in the run's folder: the agentic test, its plan and the compiled spec. */
export async function offerAsProject(run: Exploration): Promise<string[]> {
  const root = path.join(run.dir, 'test');
  const config = path.join(root, 'playwright.config.ts');
  const [spec, out] = [path.join(root, 'tests', 'explored.spec.ts'), path.join(root, 'tests', 'compiled')];
  fs.mkdirSync(root, { recursive: true });
  fs.writeFileSync(config, CONFIG);
  saveAsTest(run, spec, config);
  const { written, problems } = (await import('../compiler/compile.js')).compile({
    filters: [],
    out,
    config,
    verify: false,
    check: false,
  });
  return [
    `test      ${shown(spec)}`,
    ...written.slice(0, 1).map((file) => `compiled  ${shown(file)}`),
    ...problems,
    `Run both with: npx playwright test -c ${shown(config)}`,
  ];
}
