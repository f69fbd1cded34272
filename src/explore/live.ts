import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { listTests } from '../compiler/listing.js';
import { UsageError } from '../core/errors.js';
import { TRACE_VERSION } from '../core/events.js';
import { shown, slug } from '../core/files.js';
import { checked, type AgentOptions, type Endpoint } from '../core/options.js';
import { parseInstruction } from '../language/parse.js';
import { LiveServer } from '../reporter/live-server.js';
import type { LiveState, Pointed } from '../reporter/live-state.js';
import { EVENTS_FILE, parseEvents } from '../trace/trace.js';
import { instructionOf, readDraft, type Draft, type DraftStep } from './draft.js';
import { Exploration, newRunDir, type ExploreSettings } from './exploration.js';
import { ModelSettings } from './model-settings.js';
import { pointAt } from './pointing.js';
import { saveDraft, secretsOf } from './save-run.js';
import { quote } from './sentences.js';

export const NO_MODEL = 'literal phrases only';

const sentence = z.string().trim().min(1).max(10_000);
const startSchema = z.object({ task: z.string().trim(), url: z.string().trim(), model: z.string() });
const stepSchema = z.object({ sentence, kind: z.enum(['act', 'assert']) });
const editSchema = z.object({ index: z.int().min(0), sentence: sentence.optional() });
const pointSchema = z.object({ x: z.number(), y: z.number(), checks: z.boolean() });
const saveSchema = z.object({ name: z.string().trim().max(200), asFeature: z.boolean() });

/** A literal phrase says for itself whether it checks. */
function kindOf(words: string, asked: DraftStep['kind']): DraftStep['kind'] {
  const clauses = parseInstruction(instructionOf(words).instruction, {}, asked === 'assert');
  return clauses ? (clauses.every(({ checks }) => checks) ? 'assert' : 'act') : asked;
}

function addressOf(typed: string): string {
  const url = /^\w+:\/\//.test(typed)
    ? typed
    : `${/^(localhost|127\.|\[)/.test(typed) ? 'http' : 'https'}://${typed}`;
  if (!URL.canParse(url) || !url.startsWith('http'))
    throw new UsageError('Give the address of the app, such as http://localhost:3000.');
  return url;
}

/** The live page of `sightspec explore`, where a test is built. It knows the models only by their names. */
export class Live {
  readonly server = new LiveServer({
    start: (body) => this.start(checked(startSchema, body, 'start')),
    add: (body) => this.add(checked(stepSchema, body, 'step')),
    point: (body) => this.point(checked(pointSchema, body, 'point')),
    enter: (body) => this.enter(checked(z.string().max(10_000), body, 'text')),
    edit: (body) => this.edit(checked(editSchema, body, 'edit')),
    again: () => this.runAgain(),
    pause: () => (this.current?.pause(), this.report()),
    resume: () => (this.current?.resume(), this.report()),
    stop: () => this.current?.stop(),
    save: (body) => this.save(checked(saveSchema, body, 'save')),
    open: (name) => this.open(this.earlier(name)),
    delete: (name) => this.delete(this.earlier(name)),
    leave: () => this.open(),
    settings: (body) => this.configure(body),
  });
  private current?: Exploration;
  /** An earlier run that is shown, with no browser. */
  private opened?: { dir: string; draft?: Draft };
  private model = '';
  private field?: Pointed['field'] & { name?: string };
  private readonly own: ModelSettings;

  constructor(
    private readonly settings: ExploreSettings,
    private readonly configured: Map<string, AgentOptions['model']>,
    private readonly examine: (endpoint: Endpoint, print: (line: string) => void) => Promise<unknown>,
  ) {
    this.own = new ModelSettings(settings.runsDir);
    this.report();
  }

  private get models(): string[] {
    return [
      ...new Set([
        ...(this.own.model && !process.env.SIGHTSPEC_MODEL ? [this.own.model.name] : []),
        ...this.configured.keys(),
      ]),
    ];
  }

  private get runs(): string[] {
    const { runsDir } = this.settings;
    const names = fs.existsSync(runsDir) ? fs.readdirSync(runsDir) : [];
    return names
      .filter((name) => fs.existsSync(path.join(runsDir, name, EVENTS_FILE)))
      .sort()
      .reverse();
  }

  private get state(): Partial<LiveState> {
    const { current, opened } = this;
    const { dir, draft } = current ?? opened ?? {};
    const isWaiting = this.server.state.status === 'waiting_human' && current?.status === 'running';
    return {
      status: isWaiting
        ? 'waiting_human'
        : current?.isPaused
          ? 'paused'
          : (current?.status ?? (opened ? 'earlier run' : 'idle')),
      notice: isWaiting
        ? this.server.state.notice
        : current?.error
            ?.replace(/\n\s*(The frame is in the report|To name a vision model|Literal phrases, such).*/g, '')
            .replace(/^agent\.\w+\('(.*?)'\)/, '“$1”'),
      isError: !isWaiting && current?.error !== undefined,
      models: this.models,
      runs: this.runs,
      shown: dir && path.basename(dir),
      steps: draft?.steps.map(({ sentence, kind, status }) => ({ sentence, kind, status })),
      hasBrowser: current?.page !== undefined,
      checks: current?.checks ?? [],
      settings: this.own.model,
    };
  }

  private report(more: Partial<LiveState> = {}): void {
    this.server.update({ ...this.state, ...more });
  }

  private idle(): Exploration | undefined {
    if (this.current?.status === 'running')
      throw new UsageError('A step is under way. Wait for it, or stop it.');
    return this.current;
  }

  private active(): Exploration {
    const run = this.idle();
    if (!run?.page) throw new UsageError('No browser is open. Choose Run again, or start a test.');
    return run;
  }

  private earlier(name: unknown): string {
    this.idle();
    if (!this.runs.includes(String(name))) throw new UsageError('There is no such run.');
    return path.resolve(this.settings.runsDir, String(name));
  }

  private async explore(dir: string, draft: Draft): Promise<void> {
    const before = this.idle();
    const name = this.models.includes(this.model) ? this.model : (this.models[0] ?? '');
    const model =
      name === this.own.model?.name && !process.env.SIGHTSPEC_MODEL
        ? await this.own.endpoint()
        : this.configured.get(name);
    const options = { ...this.settings.options, handoff: 'relay', model } as const;
    const run = new Exploration(
      dir,
      draft,
      { ...this.settings, options },
      {
        onEvent: (event) => this.server.send({ event }),
        onChange: () => this.current === run && this.report(),
        person: this.server.person,
      },
    );
    for (const [secret, value] of before?.secrets ?? []) run.secrets.set(secret, value);
    void before?.close();
    [this.current, this.opened] = [run, undefined];
    this.server.screen = {
      screen: async () => run.session?.surface.snapshot(),
      dialog: () => run.session?.surface.browser?.nativeDialog,
      // Any other input would change the app and leave no step.
      relay: async (input) => void ('scroll' in input && (await run.session?.surface.relay(input))),
    };
    const title = draft.steps[0]?.sentence ?? draft.url;
    this.server.show(
      dir,
      [{ type: 'start', version: TRACE_VERSION, title, mode: 'auto', seq: 0, at: 0 }],
      this.state,
    );
    void run.runAll();
  }

  private start({ task, url, model }: z.infer<typeof startSchema>): Promise<void> {
    this.idle();
    if (!this.models.includes(model)) throw new UsageError('That model is not configured.');
    this.model = model;
    const draft: Draft = {
      url: addressOf(url),
      steps: task ? [{ sentence: task, kind: kindOf(task, 'act'), status: 'waiting' }] : [],
    };
    return this.explore(newRunDir(this.settings.runsDir, undefined, task || new URL(draft.url).host), draft);
  }

  private runAgain(): Promise<void> {
    const { dir, draft } = this.current ?? this.opened ?? {};
    if (!dir || !draft) throw new UsageError('There are no steps to run.');
    return this.explore(dir, draft);
  }

  /** Says whether the step passed. */
  private async add(step: z.infer<typeof stepSchema>): Promise<boolean> {
    const run = this.active();
    await run.add(step.sentence, kindOf(step.sentence, step.kind));
    return run.error === undefined;
  }

  private async point({ checks, ...point }: z.infer<typeof pointSchema>): Promise<Pointed> {
    const {
      sentence: words,
      name,
      ...found
    } = await pointAt(this.active().page as NonNullable<Exploration['page']>, point, checks);
    this.field = found.field && { ...found.field, name };
    if (words) await this.add({ sentence: words, kind: 'act' });
    return found;
  }

  /** The value for the field that was last pointed at. A password becomes a secret. */
  private enter(text: string): Promise<boolean> {
    const { field } = this;
    const { secrets } = this.active();
    if (!field) throw new UsageError('Click a field first.');
    const wanted = slug(field.name ?? '', 30)
      .replace(/^untitled$|^(?=\d)/, 'password')
      .replaceAll('-', '_')
      .toUpperCase();
    let name = [...secrets].find(([, value]) => value === text)?.[0] ?? wanted;
    for (let count = 2; (secrets.get(name) ?? process.env[name] ?? text) !== text; count++)
      name = `${wanted}_${count}`;
    if (field.isSecret) secrets.set(name, text);
    const words = field.options
      ? `select ${quote(text)} from ${field.target}`
      : `fill ${field.target} with ${field.isSecret ? `{secret:${name}}` : quote(text)}`;
    return this.add({ sentence: words, kind: 'act' });
  }

  private async edit({ index, sentence: words }: z.infer<typeof editSchema>): Promise<void> {
    const run = this.idle();
    if (!run) throw new UsageError('Choose Run again first.');
    const mustRun = run.edit(index, words);
    const step = words === undefined ? undefined : run.draft.steps[index];
    if (step) step.kind = kindOf(step.sentence, step.kind);
    if (mustRun) await this.runAgain();
  }

  private async save({ name, asFeature }: z.infer<typeof saveSchema>): Promise<void> {
    const { draft } = this.idle() ?? this.opened ?? {};
    if (!draft) throw new UsageError('This run has no steps that can be saved.');
    if (!name) throw new UsageError('Give the test a name.');
    const file = path.join(listTests().testDir, `${slug(name)}.spec.ts`);
    const files = await saveDraft(draft, { name, file, asFeature });
    const secrets = secretsOf(draft.steps);
    const lines = [
      `Saved ${files.map(shown).reverse().join(' and ')} with its plan.`,
      ...(secrets.length > 0
        ? [`It reads ${secrets.join(' and ')} from the environment, so set that first.`]
        : []),
      'It needs the app as it was before these steps.',
      `Run it with: npx playwright test ${shown(file)}`,
    ];
    this.report({ notice: lines.join('\n'), isError: false });
  }

  /** With no `dir`, the first screen. */
  private open(dir?: string): void {
    void this.idle()?.close();
    this.current = this.server.screen = undefined;
    this.opened = dir === undefined ? dir : { dir, draft: readDraft(dir) };
    this.server.show(
      dir ?? '',
      dir ? parseEvents(fs.readFileSync(path.join(dir, EVENTS_FILE), 'utf8')) : [],
      this.state,
    );
  }

  private delete(dir: string): void {
    if (dir === (this.current ?? this.opened)?.dir) this.open();
    fs.rmSync(dir, { recursive: true });
    this.report();
  }

  /** Gives the lines of `doctor`. */
  private async configure(given: unknown): Promise<string[]> {
    const lines = [await this.own.save(given)];
    const endpoint = await this.own.endpoint();
    this.model = endpoint?.name ?? '';
    if (process.env.SIGHTSPEC_MODEL) lines.push('SIGHTSPEC_MODEL is set, and is used instead.');
    else if (this.current) lines.push('Choose Run again to go on with this model.');
    if (endpoint && endpoint.name !== 'assistant') await this.examine(endpoint, (line) => lines.push(line));
    this.report();
    return lines;
  }

  async close(): Promise<void> {
    this.current?.stop();
    this.server.close();
    await this.current?.close();
  }
}
