import fs from 'node:fs';
import path from 'node:path';
import { chromium, type Browser, type Page } from '@playwright/test';
import { contextOf } from '../agent/agent.js';
import { createAgent, type StandaloneAgent } from '../agent/standalone.js';
import { UsageError, messageOf } from '../core/errors.js';
import type { TraceEvent } from '../core/events.js';
import { slug } from '../core/files.js';
import type { AgentOptions } from '../core/options.js';
import type { Person } from '../core/person.js';
import { holdsSecret, redactData } from '../core/redact.js';
import { SECRET_MENTION, secret } from '../core/secrets.js';
import { asTemplate } from '../core/template.js';
import { writePlayer } from '../reporter/page.js';
import { framePath } from '../trace/trace.js';
import { launchChromium } from './browser.js';

export interface Errand {
  task: string;
  url: string;
  name?: string;
  runsDir: string;
  options: AgentOptions;
  browser: {
    headed?: boolean;
    cdp?: string;
    viewport?: { width: number; height: number };
    storageState?: string;
  };
}

/** One goal, run outside any test, with the folder that it leaves. */
export class Exploration {
  readonly dir: string;
  /** The task as an instruction: `{secret:NAME}` has become `{NAME}`. */
  readonly instruction: string;
  readonly secrets: string[];
  status: 'running' | 'unverified' | 'succeeded' | 'failed' | 'stopped' = 'running';
  error?: string;
  /** The claim that was confirmed or, until then, one that is suggested. */
  check?: string;
  agent?: StandaloneAgent;
  private readonly stopper = new AbortController();
  private readonly startedAt = new Date().toISOString();
  private browser?: Browser;
  private page?: Page;
  private gate?: { opened: Promise<void>; open: () => void };
  private readonly shots: string[] = [];

  constructor(readonly errand: Errand) {
    const parts = errand.task.split(SECRET_MENTION);
    this.secrets = parts.filter((_, index) => index % 2);
    this.instruction = parts.map((part, index) => (index % 2 ? `{${part}}` : asTemplate(part))).join('');
    const wanted = path.resolve(
      errand.runsDir,
      errand.name
        ? slug(errand.name)
        : `${this.startedAt.replace(/\D/g, '').slice(0, 14)}-${slug(errand.task, 30)}`,
    );
    let dir = wanted;
    for (let count = 2; fs.existsSync(dir); count++) dir = `${wanted}-${count}`;
    fs.mkdirSync((this.dir = dir), { recursive: true });
  }

  async run(onEvent: (event: TraceEvent) => void, person?: Person): Promise<void> {
    const { url, options, browser } = this.errand;
    try {
      const params = Object.fromEntries(this.secrets.map((name) => [name, secret(name)]));
      this.browser = await (browser.cdp
        ? chromium.connectOverCDP(browser.cdp)
        : launchChromium({ headless: !browser.headed }));
      // A remote browser's own context holds its profile.
      const context =
        (browser.cdp && this.browser.contexts()[0]) ||
        (await this.browser.newContext({ viewport: browser.viewport, storageState: browser.storageState }));
      const page = (this.page = await context.newPage());
      const settings = {
        ...options,
        mode: 'auto' as const,
        name: undefined,
        traceDir: this.dir,
        baseURL: url.startsWith('http') ? url : undefined,
        signal: this.stopper.signal,
      };
      const agent = (this.agent = await createAgent(page, settings, {
        person,
        checkpoint: async () => this.gate?.opened,
      }));
      const { trace, surface } = contextOf(agent).session;
      trace.listen((event) => {
        this.numberFrame(event);
        onEvent(event);
      });
      await page.goto(url);
      await surface.settle();
      const before = (await surface.observe()).text.split('\n');
      await agent.act(this.instruction, { params });
      await surface.settle();
      const after = await surface.observe();
      this.numberFrame({ frame: trace.keep(after) });
      const [news] = after.text
        .split('\n')
        .filter(
          (line) =>
            !before.includes(line) && /\p{L}{3}/u.test(line) && line.length < 80 && !holdsSecret(line),
        );
      this.check = news && `I should see ${JSON.stringify(asTemplate(news))}`;
      this.status = 'unverified';
    } catch (error) {
      this.status = this.stopper.signal.aborted ? 'stopped' : 'failed';
      this.error = messageOf(error);
    }
    this.record();
  }

  async confirm(claim: string): Promise<void> {
    if (this.status !== 'unverified' || !this.agent)
      throw new UsageError('There is no finished run to confirm.');
    await this.agent.assert(claim);
    [this.check, this.status] = [claim, 'succeeded'];
    this.record();
  }

  pause(): void {
    let open = () => {};
    this.gate ??= { opened: new Promise<void>((resolve) => (open = resolve)), open };
  }

  resume(): void {
    this.gate?.open();
    this.gate = undefined;
  }

  stop(): void {
    this.stopper.abort(new Error('It was stopped.'));
    this.resume();
  }

  async close(): Promise<void> {
    await this.page?.close().catch(() => {});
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

  private record(): void {
    const session = this.agent && contextOf(this.agent).session;
    const { task, url } = this.errand;
    const { status, error, startedAt } = this;
    session?.trace.emit({ type: 'end', status, error });
    const metadata = {
      task,
      url,
      status,
      error,
      check: status === 'succeeded' ? this.check : undefined,
      startedAt,
      usage: session?.spent,
      screenshots: this.shots.length,
    };
    fs.writeFileSync(
      path.join(this.dir, 'metadata.json'),
      `${JSON.stringify(redactData(metadata), null, 2)}\n`,
    );
    if (session) writePlayer(this.dir);
  }
}
