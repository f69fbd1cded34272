import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { chromium, type Browser, type Page } from '@playwright/test';
import { contextOf } from '../agent/agent.js';
import { createAgent, type StandaloneAgent } from '../agent/standalone.js';
import { UsageError, messageOf } from '../core/errors.js';
import type { TraceEvent } from '../core/events.js';
import { slug } from '../core/files.js';
import { STANDALONE } from '../core/identity.js';
import type { AgentOptions } from '../core/options.js';
import type { Person } from '../core/person.js';
import { redactData } from '../core/redact.js';
import { secret } from '../core/secrets.js';
import type { Session } from '../loop/session.js';
import { PLAN_VERSION } from '../plans/plan.js';
import { planPath, writePlan } from '../plans/store.js';
import { writePlayer } from '../reporter/page.js';
import { EVENTS_FILE, framePath } from '../trace/trace.js';
import { launchChromium } from './browser.js';
import { instructionOf, renumbered, writeDraft, type Draft, type DraftStep } from './draft.js';
import { checksMadeTrue } from './sentences.js';

export interface ExploreSettings {
  runsDir: string;
  options: AgentOptions;
  browser: {
    headed?: boolean;
    cdp?: string;
    viewport?: { width: number; height: number };
    storageState?: string;
  };
}

export interface Listeners {
  onEvent(event: TraceEvent): void;
  /** Told when the status or a step has changed. */
  onChange?(): void;
  person?: Person;
}

export function newRunDir(runsDir: string, name: string | undefined, about: string): string {
  const stamp = new Date().toISOString().replace(/\D/g, '').slice(0, 14);
  const wanted = path.resolve(runsDir, name ? slug(name) : `${stamp}-${slug(about, 30)}`);
  let dir = wanted;
  for (let count = 2; fs.existsSync(dir); count++) dir = `${wanted}-${count}`;
  fs.mkdirSync(dir, { recursive: true });
  return dir;
}

/** One browser, outside any test, in which steps are added one at a time. */
export class Exploration {
  /** `unverified` until the last step is a check that passed. */
  status: 'running' | 'unverified' | 'succeeded' | 'failed' | 'stopped' = 'running';
  error?: string;
  /** Claims that the last action made true. */
  checks: string[] = [];
  /** The secrets that a person typed on the page. They are never written down. */
  readonly secrets = new Map<string, string>();
  page?: Page;
  private agent?: StandaloneAgent;
  private stopper = new AbortController();
  private readonly startedAt = new Date().toISOString();
  private browser?: Browser;
  private gate?: { opened: Promise<void>; open: () => void };
  private readonly shots: string[] = [];

  constructor(
    readonly dir: string,
    readonly draft: Draft,
    private readonly settings: ExploreSettings,
    private readonly listeners: Listeners,
  ) {}

  /** Nothing while there is no page to go on in. */
  get session(): Session | undefined {
    return this.agent && !this.stopper.signal.aborted ? contextOf(this.agent).session : undefined;
  }

  get isPaused(): boolean {
    return this.gate !== undefined;
  }

  /** Opens the address afresh and carries out the steps so far, from their recordings where they have them. */
  runAll(): Promise<void> {
    this.stopper = new AbortController();
    return this.working(async () => {
      for (const step of this.draft.steps) step.status = 'waiting';
      await Promise.race([this.open(), once(this.stopper.signal, 'abort')]);
      for (const step of this.draft.steps) await this.carryOut(step);
    });
  }

  /** A step that fails is not kept. */
  add(sentence: string, kind: DraftStep['kind']): Promise<void> {
    if (!this.session || this.draft.steps.some(({ status }) => status !== 'passed'))
      throw new UsageError(
        'Not every step so far has passed. Reword or remove the one that failed, or run them again.',
      );
    const step: DraftStep = { sentence, kind, status: 'waiting' };
    return this.working(async () => {
      this.draft.steps.push(step);
      await this.carryOut(step).finally(() => step.status === 'passed' || this.draft.steps.pop());
    });
  }

  private async open(): Promise<void> {
    const { options, browser } = this.settings;
    const { url, steps } = this.draft;
    const { signal } = this.stopper;
    await this.closePage();
    this.browser ??= await (browser.cdp
      ? chromium.connectOverCDP(browser.cdp)
      : launchChromium({ headless: !browser.headed }));
    // A remote browser's own context holds its profile.
    const context =
      (browser.cdp && this.browser.contexts()[0]) ||
      (await this.browser.newContext({ viewport: browser.viewport, storageState: browser.storageState }));
    const page = (this.page = await context.newPage());
    const [plansDir, name] = [path.join(this.dir, 'plans'), steps[0]?.sentence ?? url];
    const test = { file: STANDALONE, title: [name] };
    const calls = renumbered(steps.flatMap(({ recording }) => recording ?? []));
    if (calls.length > 0) writePlan(planPath(plansDir, test), { version: PLAN_VERSION, ...test, calls });
    fs.rmSync(path.join(this.dir, EVENTS_FILE), { force: true });
    const baseURL = url.startsWith('http') ? url : undefined;
    const hooks = { person: this.listeners.person, checkpoint: async () => this.gate?.opened };
    this.agent = await createAgent(
      page,
      { ...options, mode: 'auto', name, plansDir, traceDir: this.dir, baseURL, signal },
      hooks,
    );
    contextOf(this.agent).session.trace.listen((event) => {
      this.numberFrame(event);
      this.listeners.onEvent(event);
    });
    await page.goto(url, { signal }).catch((error: unknown) => {
      throw new UsageError(`${url} did not open. Is the app running?`, [
        messageOf(error).split('\n', 1).join(),
      ]);
    });
  }

  private async carryOut(step: DraftStep): Promise<void> {
    this.stopper.signal.throwIfAborted();
    const { book, session } = contextOf(this.agent as StandaloneAgent);
    const { surface, trace } = session;
    const { instruction, secrets } = instructionOf(step.sentence);
    const look = () =>
      surface
        .settle()
        .then(() => surface.read())
        .catch(() => undefined);
    step.status = 'running';
    this.listeners.onChange?.();
    try {
      const params = Object.fromEntries(secrets.map((name) => [name, secret(name, this.secrets.get(name))]));
      const before = step.kind === 'act' ? await surface.read().catch(() => undefined) : undefined;
      await this.agent?.[step.kind](instruction, { params });
      const after = before && (await look());
      this.checks = after
        ? checksMadeTrue(before, after)
        : this.checks.filter((claim) => claim !== step.sentence);
      step.status = 'passed';
    } catch (error) {
      step.status = 'failed';
      throw error;
    }
    // A check may add to an earlier act's recording, so all are taken anew.
    const passed = this.draft.steps.filter(({ status }) => status === 'passed');
    const calls = book.plan.calls.filter((call) => !this.dropped.has(call));
    for (const [index, each] of passed.entries()) each.recording = calls[index];
    const frame = await surface.snapshot();
    if (frame) this.numberFrame({ frame: trace.keep(frame) });
  }

  /** The recordings of checks that were removed while the browser went on. */
  private readonly dropped = new Set<DraftStep['recording']>();

  /** Says whether the steps must be run again, as they must once an action has changed. */
  edit(index: number, sentence?: string): boolean {
    const [old] = this.draft.steps.splice(index, 1);
    if (!old) throw new UsageError('There is no such step.');
    if (sentence !== undefined)
      this.draft.steps.splice(index, 0, { sentence, kind: old.kind, status: 'waiting' });
    this.dropped.add(old.recording);
    const isSound = old.kind === 'assert' && this.draft.steps.every(({ status }) => status === 'passed');
    if (isSound) this.settle();
    return !isSound;
  }

  private async working(work: () => Promise<void>): Promise<void> {
    [this.status, this.error] = ['running', undefined];
    this.listeners.onChange?.();
    await work().catch((error: unknown) => (this.error = messageOf(error)));
    if (this.stopper.signal.aborted) [this.error] = ['It was stopped.', await this.closePage()];
    this.resume();
    this.settle();
  }

  private settle(): void {
    const { steps, url } = this.draft;
    const isProven = steps.at(-1)?.kind === 'assert' && steps.every(({ status }) => status === 'passed');
    const hasFailed =
      this.error !== undefined && (steps.length === 0 || steps.some(({ status }) => status !== 'passed'));
    this.status = this.stopper.signal.aborted
      ? 'stopped'
      : hasFailed
        ? 'failed'
        : isProven
          ? 'succeeded'
          : 'unverified';
    const session = this.agent && contextOf(this.agent).session;
    const { status, error, startedAt } = this;
    const check = isProven ? steps.at(-1)?.sentence : undefined;
    const metadata = {
      task: steps[0]?.sentence,
      url,
      status,
      error,
      check,
      startedAt,
      usage: session?.spent,
      screenshots: this.shots.length,
    };
    fs.writeFileSync(
      path.join(this.dir, 'metadata.json'),
      `${JSON.stringify(redactData(metadata), null, 2)}\n`,
    );
    writeDraft(this.dir, this.draft);
    session?.trace.emit({ type: 'end', status });
    if (session) writePlayer(this.dir);
    this.listeners.onChange?.();
  }

  pause(): void {
    let open = () => {};
    if (this.status === 'running')
      this.gate ??= { opened: new Promise<void>((resolve) => (open = resolve)), open };
  }

  resume(): void {
    this.gate?.open();
    this.gate = undefined;
  }

  stop(): void {
    this.stopper.abort(new Error('It was stopped.'));
    this.resume();
    // That ends whatever was waiting in the page.
    void this.closePage();
  }

  private async closePage(): Promise<void> {
    const { page } = this;
    this.page = undefined;
    await (this.settings.browser.cdp ? page : page?.context())?.close().catch(() => {});
  }

  async close(): Promise<void> {
    await this.closePage();
    await this.browser?.close();
  }

  private numberFrame(event: object): void {
    const id = 'frame' in event && typeof event.frame === 'string' ? event.frame : undefined;
    if (!id || id === this.shots.at(-1) || !fs.existsSync(framePath(this.dir, id))) return;
    fs.copyFileSync(
      framePath(this.dir, id),
      path.join(this.dir, `${String(this.shots.push(id)).padStart(3, '0')}.jpg`),
    );
  }
}
