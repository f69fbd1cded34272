import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { Project, eventsOf } from './project.js';
import { serveSite } from './site.js';
import { serveScript } from './stand-in.js';

export interface Outcome {
  hits: string[];
  /** The test must fail, with an error like this one. */
  fails?: RegExp;
  /** The compiled spec's error, where that has other words. By default, Playwright's for a missing target will do too. */
  compiledFails?: RegExp | false;
  /** A first run on this page is not judged: only the recording knows better. */
  afresh?: false;
}

export interface Case {
  /** The page for a variant. The first variant is recorded; the others are only replayed. */
  page(variant: string, context: { path: string; other: string }): string | { redirect: string };
  /** The body of the test. `variant` is in scope. */
  body: string;
  use?: object;
  script?: object;
  variants: Record<string, Outcome>;
  /** Each variant is also run with no plan. */
  afresh?: true;
  inspect?(recorded: { plan: string; spec: string; events }): void;
}

/**
 * Records each case, compiles it, then runs the stored plan and the compiled spec on every variant
 * with no model. What the site's server was told is the judge.
 */
export function declareCases(cases: Record<string, Case>) {
  const only = process.env.CASES ?? '';
  const entries = Object.entries(cases)
    .filter(([title]) => new RegExp(only).test(title))
    .map(([title, each], index) => ({
      ...each,
      title,
      id: `case${index}`,
      names: Object.keys(each.variants),
    }));
  let results = new Map();
  let recorded = new Map();

  test.beforeAll(async () => {
    test.setTimeout(600_000);
    // A failure makes the runner start a new worker, which must not run all of the cases again.
    const kept = path.join(process.env.PROJECTS_ROOT, `${Object.keys(cases)[0].replace(/\W/g, '-')}.json`);
    if (fs.existsSync(kept)) {
      [results, recorded] = JSON.parse(fs.readFileSync(kept, 'utf8')).map((each) => new Map(each));
      return;
    }
    let round = 0;
    const render = (path) => {
      const entry = entries.find(({ id }) => id === path.split('/')[1]);
      return entry?.page(entry.names[round], {
        path: path.split('/')[2] ?? '',
        other: `${other.url}/${entry.id}`,
      });
    };
    const [site, other] = [await serveSite(render), await serveSite(render)];
    const model = await serveScript(Object.assign({}, ...entries.map(({ script }) => script)));
    const source = ({ id, body, use, names, variants }) => `import { expect, secret, test } from 'sightspec';
import { z } from 'zod';
const variant = ${JSON.stringify(names)}[Number(process.env.ROUND)];
test.use(${JSON.stringify(use ?? {})});
test('${id}', async ({ page, agent }) => {
  // An expected failure spares the start of a new worker. The outcome is read from the status.
  test.fail(${JSON.stringify(names.filter((name) => variants[name].fails))}.includes(variant));
  await page.goto('/${id}/');
  ${body}
});
test.afterEach(({ page }) => page.request.get('/api?delay=30'));`;
    const project = new Project(
      {
        'a.txt': 'a file',
        ...Object.fromEntries(entries.map((entry) => [`tests/${entry.id}.spec.ts`, source(entry)])),
      },
      { use: { baseURL: site.url } },
    );

    const run = async (stage, env) => {
      const running = entries.filter(
        ({ names, variants, afresh }) =>
          names[round] &&
          (stage === 'record' || !variants[names[0]].fails) &&
          (stage !== 'afresh' || (afresh && round > 0)),
      );
      if (running.length === 0) return;
      const { tests, output } = await project.run(
        running.map(({ id }) => `/${id}.spec`),
        { ROUND: String(round), PASSWORD: 'p@ss "w0rd"', ...env },
      );
      const [own, foreign] = [await site.takeHits(), await other.takeHits()];
      for (const { id, names } of running) {
        const result = tests.find(({ title }) => title === id) ?? {
          status: 'missing',
          error: output + compiled,
        };
        results.set(`${id} ${stage} ${names[round]}`, {
          ...result,
          hits: [...(own[id] ?? []), ...(foreign[id] ?? [])],
        });
        if (stage === 'record') recorded.set(id, { events: result.attachments && eventsOf(result) });
      }
    };
    let compiled = '';
    await run('record', model.env);
    compiled = (await project.cli(['compile', '--out', 'compiled', '--no-verify'], { ROUND: '0' })).output;
    for (const [id, record] of recorded) {
      const textOf = (folder) =>
        project
          .files(folder)
          .filter((file) => file.includes(`/${id}.spec`))
          .map((file) => project.read(file))
          .join('');
      Object.assign(record, { plan: textOf('plans'), spec: textOf('compiled') });
    }
    for (; entries.some(({ names }) => names[round]); round++) {
      await run('replay', { SIGHTSPEC_MODE: 'replay' });
      await run('compiled', { SPECS: 'compiled' });
      await run('afresh', { SIGHTSPEC_MODE: 'record', PLANS: 'unused-plans' });
    }
    for (const server of [site, other, model]) server.close();
    fs.writeFileSync(kept, JSON.stringify([[...results], [...recorded]]));
  });

  for (const { id, title, variants, names, inspect } of entries) {
    test(title, () => {
      const later = variants[names[0]].fails
        ? []
        : names.flatMap((name) => ['replay', 'compiled', 'afresh'].map((stage) => [stage, name]));
      for (const [stage, name] of [['record', names[0]], ...later]) {
        const { fails, compiledFails, afresh, hits: wanted } = variants[name];
        const result = results.get(`${id} ${stage} ${name}`);
        if (
          (stage === 'afresh' && (!result || afresh === false)) ||
          (stage === 'compiled' && compiledFails === false)
        )
          continue;
        const { status, hits, error } = result;
        const where = `${stage}, ${name}\n${error.slice(0, 900)}\n${recorded.get(id).plan.split('calls:')[1] ?? ''}`;
        expect({ passed: status === 'passed', hits }, where).toEqual({ passed: !fails, hits: wanted });
        const inSpec =
          compiledFails ??
          new RegExp(`${fails?.source}|locator\\.\\w+: Timeout|found no such place|expect\\(`);
        if (fails) expect(error, where).toMatch(stage === 'compiled' ? inSpec : fails);
      }
      inspect?.(recorded.get(id));
    });
  }
}
