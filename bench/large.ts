// Times recording, replaying, compiling and each command, at a usual size and at ten times that.
// Arguments choose one workload and its sizes: `npm run bench:large -- elements 4000 8000`.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { CLI, PLAYWRIGHT } from '../tests/support/project.js';
import { serveSite } from '../tests/support/site.js';
import { median, printProfiles, projectWith } from './harness.js';
import { WORKLOADS } from './workloads.js';

const only = new RegExp(process.argv[2] ?? '');
const sizesAsked = process.argv.slice(3).map(Number);

/** The resident memory of a process and all that it started, the browser included, in MB. */
function memoryUnder(root) {
  const rows = execFileSync('ps', ['-eo', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/).map(Number));
  const total = ([pid, , rss]) =>
    rows.filter(([, parent]) => parent === pid).reduce((sum, child) => sum + total(child), rss);
  return total(rows.find(([pid]) => pid === root) ?? [-1, 0, 0]) / 1000;
}

async function measure(project, args, env = {}) {
  const began = performance.now();
  const { child, ended } = project.start(args, env);
  let peak = 0;
  const sampling = setInterval(() => (peak = Math.max(peak, memoryUnder(child.pid))), 250);
  const { code, output } = await ended;
  clearInterval(sampling);
  if (code !== 0) throw new Error(`${args.join(' ')} failed:\n${output.slice(0, 3000)}`);
  return { ms: performance.now() - began, peak: Math.round(peak) };
}

const specOf = (from, fixtures, bodies) => `import fs from 'node:fs';
import { expect, test } from '${from}';
import { profiled } from './profile.js';
${bodies
  .map(
    (body, index) => `test('t${index}', async ({ ${fixtures} }) => {
  await page.goto('/');
  const began = performance.now();
  await profiled(page, process.env.CONTENDER, async () => { ${body} });
  fs.appendFileSync('body-ms', performance.now() - began + '\\n');
});`,
  )
  .join('\n')}`;

async function compare(name, { html, viewport, steps, tests = 1 }) {
  const site = await serveSite(() => html);
  const lines = (side) => Array(tests).fill(steps.map((step) => `await ${step[side]};`).join('\n  '));
  const project = projectWith(
    ['profile.ts'],
    {
      use: { baseURL: site.url, actionTimeout: 0, viewport, agentOptions: { findTimeout: 30_000 } },
      config: `timeout: 600000, expect: { timeout: 30000 }, reporter: [['sightspec/reporter'], ['html', { open: 'never' }], ['dot']],`,
    },
    {
      'tests/hand.spec.ts': specOf('@playwright/test', 'page', lines('byHand').slice(0, 20)),
      'tests/ours.spec.ts': specOf('sightspec', 'page, agent', lines('byAgent')),
    },
  );
  async function run(spec, env = {}) {
    const { peak } = await measure(project, [PLAYWRIGHT, 'test', spec], {
      ...env,
      CONTENDER: env.SIGHTSPEC_MODE ?? (env.SPECS ? 'compiled' : spec),
    });
    const body = median(project.read('body-ms').trim().split('\n').map(Number));
    fs.rmSync(project.path('body-ms'));
    return { body, peak };
  }
  const hand = await run('hand');
  const show = ({ body, peak }) => `${(body / hand.body).toFixed(1)}×, ${peak} MB`;
  const row = { 'by hand': `${Math.round(hand.body)} ms, ${hand.peak} MB` };
  row.record = show(await run('ours', { SIGHTSPEC_MODE: 'record' }));
  if (tests === 1) row.replay = show(await run('ours', { SIGHTSPEC_MODE: 'replay' }));
  const { ms, peak } = await measure(project, [CLI(), 'compile', 'ours', '--out', 'out', '--no-verify']);
  row.compiling = `${(ms / 1000).toFixed(1)} s, ${peak} MB`;
  if (tests === 1) row.compiled = show(await run('ours', { SPECS: 'out' }));
  console.log(name, JSON.stringify(row));
  printProfiles(project);
  site.close();
}

for (const [kind, { sizes, make }] of Object.entries(WORKLOADS)) {
  if (!only.test(kind)) continue;
  for (const size of sizesAsked.length > 0 ? sizesAsked : sizes) await compare(`${size} ${kind}`, make(size));
}

if (only.test('commands')) {
  const project = projectWith([]);
  const startUp = async (args) => {
    const samples = [];
    for (let round = 0; round < 5; round++) samples.push((await measure(project, args)).ms);
    return Math.round(median(samples));
  };
  const row = { 'playwright test': await startUp([PLAYWRIGHT, 'test', '--help']) };
  for (const [, command] of (await project.cli(['--help'])).output.matchAll(/^ {2}(\w+)/gm))
    row[command] = await startUp([CLI(), command, '--help']);
  console.log('start-up in ms', JSON.stringify(row));
}
process.exit(0);
