import { once } from 'node:events';
import * as z from 'zod';
import { isAttended } from '../core/attendance.js';
import { UsageError } from '../core/errors.js';
import type { TraceEvent } from '../core/events.js';
import { shown } from '../core/files.js';
import { namedEndpoint, optionsSchema, resolveOptions, type AgentOptions } from '../core/options.js';
import { readYaml } from '../core/yaml-file.js';
import { personAt } from '../reporter/ask-person.js';
import { parse } from './command.js';
import { Exploration, type Errand } from './exploration.js';
import { createLive } from './live.js';
import { offerAsProject, saveAsTest } from './save-run.js';

export const usage = `sightspec explore [--task "…" --url URL]

Runs one goal outside any test. With no task, it opens the live page.

  --name NAME    The run's folder, under sightspec-runs
  --check CLAIM  What proves success. Without it, a text that the run brought up is used
  --save FILE    Also save the run as a test of this project
  --config FILE  YAML: agentOptions, with "browser" and "models" beside them
  --headed       Show the browser
  --cdp URL      Use a remote browser
  --port N       The live page's port`;

const settingsSchema = optionsSchema.extend({
  models: z.array(namedEndpoint).default([]),
  browser: z
    .strictObject({
      headed: z.boolean(),
      cdp: z.string(),
      viewport: z.strictObject({ width: z.int(), height: z.int() }),
      storageState: z.string(),
    })
    .partial()
    .default({}),
});

function showProgress(event: TraceEvent): void {
  const line =
    event.type === 'action' || event.type === 'check'
      ? event.title
      : event.type === 'rejection'
        ? `refused: ${event.reason}`
        : event.type === 'decision'
          ? event.reason && `(${event.reason})`
          : undefined;
  if (line) console.log(`${(event.at / 1000).toFixed(1).padStart(6)} s  ${line.replace(/\p{Cc}/gu, ' ')}`);
}

async function runOnce(errand: Errand, flags: { check?: string; save?: string }): Promise<number> {
  const run = new Exploration(errand);
  process.once('SIGINT', () => run.stop());
  try {
    await run.run(
      showProgress,
      isAttended(resolveOptions(errand.options), errand.browser.headed === true)
        ? personAt(run.dir)
        : undefined,
    );
    const claim = flags.check ?? run.check;
    if (run.status === 'unverified' && claim) await run.confirm(claim);
  } finally {
    await run.close();
    console.log(`\nfolder    ${shown(run.dir)}`);
  }
  if (run.error) throw new UsageError(run.error);
  if (run.status !== 'succeeded')
    console.log('The run brought up no new text to check, so it is not offered as a test. Pass --check.');
  else
    console.log(
      [
        `check     ${run.check}${flags.check ? '' : ' (suggested: see that it proves the goal)'}`,
        ...(await offerAsProject(run)),
      ].join('\n'),
    );
  if (flags.save) saveAsTest(run, flags.save);
  return 0;
}

export async function run(args: string[]): Promise<number> {
  const text = { type: 'string' } as const;
  const { values } = parse(args, {
    task: text,
    url: text,
    name: text,
    check: text,
    save: text,
    config: text,
    cdp: text,
    port: text,
    headed: { type: 'boolean' },
  });
  const { models, browser, ...options } = values.config
    ? readYaml(values.config).as(settingsSchema)
    : settingsSchema.parse({});
  const settings = {
    runsDir: 'sightspec-runs',
    options: options as AgentOptions,
    browser: { ...browser, headed: values.headed ?? browser.headed, cdp: values.cdp ?? browser.cdp },
  };
  if (values.task !== undefined) {
    if (!/^(https?|file):\/\//.test(values.url ?? ''))
      throw new UsageError('Say where to start, with its scheme: --url https://…');
    return runOnce({ ...settings, task: values.task, url: values.url ?? '', name: values.name }, values);
  }
  const { model } = resolveOptions(options);
  // The environment's model wins over any other, so with one there is no choice.
  const all = [...(model ? [model] : []), ...(process.env.SIGHTSPEC_MODEL ? [] : models)];
  const live = createLive(
    settings,
    all.length > 0
      ? new Map(all.map((each) => [each.name ?? 'model', each]))
      : new Map([['literal phrases only', undefined]]),
  );
  console.log(`The live page is at ${await live.server.listen(Number(values.port ?? 0))}`);
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  await live.close();
  return 0;
}
