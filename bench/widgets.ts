// Sets, reads and falsely claims each kind of widget on real component libraries. The page's own state is the judge.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { build } from 'esbuild';
import { Project } from '../tests/support/project.js';
import { listen } from '../tests/support/site.js';
import { installed, temporaryHome } from './apps.js';
import './harness.js';
import { KINDS, LIBRARIES } from './widgets/cases.js';

const home = path.join(installed('widgets', 'react'), '../..');
const outdir = temporaryHome('sightspec-widgets');
const only = new RegExp(process.argv[2] ?? '');
const cases = Object.entries(LIBRARIES)
  .flatMap(([library, kinds]) =>
    kinds.split(', ').map((kind) => ({ library, title: `${library} ${kind}`, ...KINDS[kind] })),
  )
  .filter(({ title }) => only.test(title));

await build({
  entryPoints: [...new Set(cases.map(({ library }) => path.join(home, 'pages', library)))],
  outdir,
  bundle: true,
  minify: true,
  format: 'esm',
  jsx: 'automatic',
  loader: { '.ttf': 'dataurl' },
  logLevel: 'error',
});
const site = await listen(
  http.createServer(({ url }, response) => {
    const type = { '.js': 'text/javascript', '.css': 'text/css' }[path.extname(url)];
    const file = path.join(url.startsWith('/node_modules/') ? home : outdir, url);
    const page = `<!doctype html><html lang=en><meta charset=utf-8><link rel=stylesheet href=${url}.css><body><script type=module src=${url}.js></script>`;
    response
      .writeHead(200, { 'content-type': type ?? 'text/html' })
      .end(type ? (fs.existsSync(file) ? fs.readFileSync(file) : '') : page);
  }),
);

const call = (sentence) => `await agent.act(${JSON.stringify(sentence)});`;
const spec = ({
  library,
  title,
  steps,
  state,
  holds,
  fails,
}) => `test('${title}', async ({ page, agent }) => {
  await page.goto('/${library}');
  ${[...steps, ...holds].map(call).join('\n')}
  await expect.poll(() => page.evaluate('state')).toEqual(${JSON.stringify(state)});
  ${fails.map((claim) => `if (process.env.FALSELY) await agent.assert(${JSON.stringify(claim)}, { timeout: 400 }).then(() => console.log('FALSE PASS ${title}:', ${JSON.stringify(claim)}), () => {});`).join('\n')}
});`;
const fileOf = (each) => `import { expect, test } from 'sightspec';\n${spec(each)}`;
const project = new Project(
  Object.fromEntries(
    cases.flatMap((each) => [
      [`tests/${each.title}.spec.ts`, fileOf({ ...each, fails: [] })],
      [`falsely/${each.title}.spec.ts`, fileOf(each)],
    ]),
  ),
  {
    use: { baseURL: site.url, actionTimeout: 5000, agentOptions: { findTimeout: 4000, frames: 'none' } },
    config: 'workers: 2, fullyParallel: true, timeout: 60_000,',
  },
);

let working = cases.map(({ title }) => title);
async function stage(name, env = {}) {
  const { tests, output } = await project.run(['-g', `(${working.join('|')})$`], env);
  working = tests.filter(({ status }) => status === 'passed').map(({ title }) => title);
  console.log(`${name}: ${working.length} of ${cases.length}`);
  for (const { title, error } of tests.filter(({ status }) => status !== 'passed'))
    console.log(`  ${title}: ${error.split('\n    at ')[0].replace(/\s+/g, ' ').slice(0, 420)}`);
  return output;
}

await stage('recorded');
const falsely = [
  ...new Set(
    (await stage('recorded again, with false claims', { SPECS: 'falsely', FALSELY: '1' })).match(
      /FALSE PASS .*/g,
    ),
  ),
];
console.log(
  `false passes: ${falsely.length} of ${cases.filter(({ title }) => working.includes(title)).flatMap(({ fails }) => fails).length}`,
  ...falsely.map((line) => `\n  ${line}`),
);
await stage('replayed', { SIGHTSPEC_MODE: 'replay' });
await project.cli(['compile', '--out', 'compiled', '--no-verify']);
await stage('compiled', { SPECS: 'compiled' });
site.close();
if (falsely.length > 0 || working.length < cases.length * 0.95) process.exitCode = 1;
