// Replays many tests over four shards, merges them, and samples the memory of the merging process.
import { PLAYWRIGHT } from '../tests/support/project.js';
import { projectWith } from './harness.js';

const COUNT = Number(process.env.TESTS ?? 1000);
const spec = `import { test as base } from 'sightspec';
// One page for each worker, since opening pages is not what is measured.
const test = base.extend({ shared: [async ({ browser }, use) => use(await browser.newPage()), { scope: 'worker' }], page: ({ shared }, use) => use(shared) });
test.describe.configure({ mode: 'parallel' });
for (let n = 0; n < ${COUNT}; n++) test('test ' + n, async ({ page, agent }) => {
  await page.setContent('<label>Name <input></label><h1>Test ' + n + '</h1>');
  await agent.act('fill "Name" with "Ada"');
});`;
const memory = `process.on('exit', () => console.log('peak ' + Math.round(process.resourceUsage().maxRSS / 1024) + ' MB'));`;
const project = projectWith([], {}, { 'tests/many.spec.ts': spec, 'memory.mjs': memory });

const expectPass = async (running) => {
  const { code, output } = await running;
  if (code !== 0) throw new Error(output.slice(-2000));
  return output;
};
await expectPass(project.run(['--workers=2', '--reporter=dot']));
for (const shard of [1, 2, 3, 4]) {
  await expectPass(
    project.run([`--shard=${shard}/4`, '--workers=2', '--reporter=blob'], {
      CI: '1',
      PLAYWRIGHT_BLOB_OUTPUT_FILE: `blobs/${shard}.zip`,
    }),
  );
}
for (const reporters of ['html', 'sightspec/reporter,html']) {
  const output = await expectPass(
    project.node(['--import=./memory.mjs', PLAYWRIGHT, 'merge-reports', `--reporter=${reporters}`, 'blobs'], {
      PLAYWRIGHT_HTML_OPEN: 'never',
    }),
  );
  const count = (ending) =>
    project.files('playwright-report/data').filter((file) => file.endsWith(ending)).length;
  console.log(
    `${reporters}: ${count('.svg')} frames, ${count('.html')} players, ${output.match(/sightspec: .*|peak .*/g).join(', ')}`,
  );
}
