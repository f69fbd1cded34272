import { once } from 'node:events';
import path from 'node:path';
import * as z from 'zod';
import { compile } from '../compiler/compile.js';
import { isAttended } from '../core/attendance.js';
import { UsageError } from '../core/errors.js';
import type { TraceEvent } from '../core/events.js';
import { shown, writeAtomically } from '../core/files.js';
import { namedEndpoint, optionsSchema, resolveOptions, type AgentOptions } from '../core/options.js';
import type { Person } from '../core/person.js';
import { readYaml } from '../core/yaml-file.js';
import { Exploration, newRunDir, type ExploreSettings } from '../explore/exploration.js';
import { Live, NO_MODEL } from '../explore/live.js';
import { saveDraft } from '../explore/save-run.js';
import { personAt } from '../reporter/ask-person.js';
import { parse } from './command.js';
import { examine } from './doctor.js';
import { CONFIG } from './init-files.js';

export const usage = `sightspec explore [--task "…" --url URL]

Runs one goal outside any test. With no task, it opens the live page, where a test is built step by step.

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

/** Leaves a small project in the run's folder: the agentic test, its plan and the compiled spec. */
async function offerAsProject({ dir, draft }: Exploration, name: string): Promise<string[]> {
  const root = path.join(dir, 'test');
  const config = path.join(root, 'playwright.config.ts');
  const [file, out] = [path.join(root, 'tests', 'explored.spec.ts'), path.join(root, 'tests', 'compiled')];
  writeAtomically(config, CONFIG);
  await saveDraft(draft, { name, file, config });
  const { written, problems } = await compile({ filters: [], out, config, verify: false, check: false });
  return [
    `test      ${shown(file)}`,
    ...written.slice(0, 1).map((each) => `compiled  ${shown(each)}`),
    ...problems,
    `Run both with: npx playwright test -c ${shown(config)}`,
  ];
}

async function runOnce(
  settings: ExploreSettings,
  flags: { task: string; url: string; name?: string; check?: string; save?: string },
): Promise<number> {
  const { task, url, name = task } = flags;
  let asking: Person | undefined;
  const person: Person = (help) => (asking ??= personAt(run.session?.trace))(help);
  const run: Exploration = new Exploration(
    newRunDir(settings.runsDir, flags.name, task),
    { url, steps: [{ sentence: task, kind: 'act', status: 'waiting' }] },
    settings,
    {
      onEvent: showProgress,
      person: isAttended(resolveOptions(settings.options), settings.browser.headed === true)
        ? person
        : undefined,
    },
  );
  process.once('SIGINT', () => run.stop());
  await run.runAll();
  const claim = flags.check ?? run.checks[0];
  if (!run.error && claim) await run.add(claim, 'assert');
  await run.close();
  console.log(`\nfolder    ${shown(run.dir)}`);
  if (run.error) throw new UsageError(run.error);
  if (!claim)
    console.log('The run brought up no new text to check, so it is not offered as a test. Pass --check.');
  else
    console.log(
      [
        `check     ${claim}${flags.check ? '' : ' (suggested: see that it proves the goal)'}`,
        ...(await offerAsProject(run, name)),
      ].join('\n'),
    );
  if (flags.save) await saveDraft(run.draft, { name, file: flags.save });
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
    return runOnce(settings, { ...values, task: values.task, url: values.url ?? '' });
  }
  const { model } = resolveOptions(options);
  // The environment's model wins over any other, so with one there is no choice.
  const all = [...(model ? [model] : []), ...(process.env.SIGHTSPEC_MODEL ? [] : models)];
  const named =
    all.length > 0
      ? all.map((each) => [each.name ?? 'model', each] as const)
      : [[NO_MODEL, undefined] as const];
  const live = new Live(settings, new Map<string, AgentOptions['model']>(named), (endpoint, print) =>
    examine(() => endpoint, print),
  );
  console.log(`The live page is at ${await live.server.listen(Number(values.port ?? 0))}`);
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  await live.close();
  return 0;
}
