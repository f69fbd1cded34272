import type { Page } from '@playwright/test';
import type { Evidence, ReadField } from '../../core/decisions.js';
import { GuiError, Rejection } from '../../core/errors.js';
import type { ToolOffer } from '../../core/model.js';
import type { Options } from '../../core/options.js';
import type { RelayedInput } from '../../core/person.js';
import type { Query } from '../../core/query.js';
import { redact } from '../../core/redact.js';
import type { Reading, Step } from '../../core/steps.js';
import { secretNames, type Params } from '../../core/template.js';
import { Wording } from '../../core/wording.js';
import { isExactlyShown } from '../../loop/claims.js';
import type { Frame, Intent, PerformOptions, Performed, Prepared, Surface } from '../../loop/surface.js';
import { apply, type Environment } from '../../plans/apply.js';
import { lower } from '../../plans/lower.js';
import { Printer } from '../../plans/print.js';
import {
  isPassing,
  openDialogs,
  originOfUrl,
  scrollPage,
  scrollUntil,
  visibleText,
  watchActivity,
} from '../../plans/support/index.js';
import type { TraceFrame } from '../../trace/trace.js';
import { ask } from './bridge.js';
import { capture } from './camera.js';
import { blockedBy, unlessDialog } from './effects.js';
import { EvidenceReader } from './evidence.js';
import { Interlude } from './interlude.js';
import { locate } from './locate.js';
import { Origins } from './origins.js';
import { Performer } from './performer.js';
import { prepare, type Workbench } from './prepare.js';
import { ReadingBuilder } from './reading.js';
import { StepRunner } from './runner.js';
import { explain, pictures, scopeOf, survey } from './search.js';
import { Tabs } from './tabs.js';

const BRIEF_TRY = 250;

export interface BrowserSettings extends Pick<Environment, 'page' | 'expect' | 'quietly'> {
  options: Options;
  baseURL?: string;
  signal: AbortSignal;
}

export class BrowserSurface implements Surface {
  readonly kind = 'browser';
  private readonly tabs: Tabs;
  private readonly origins: Origins;
  private readonly runner: StepRunner;
  private readonly interlude: Interlude;
  private readonly quietly: Environment['quietly'];
  private lastFrame?: TraceFrame;
  private readonly performer: Performer;
  private lacksWebMcp = false;

  private constructor(private readonly settings: BrowserSettings) {
    const { page, options, baseURL, quietly } = settings;
    this.quietly = quietly;
    this.tabs = new Tabs(page);
    this.origins = new Origins(baseURL, options.allowedOrigins);
    this.runner = new StepRunner({ ...settings, ...options, trustedOrigins: this.origins.trusted });
    this.interlude = new Interlude(
      options.model && options.mode !== 'replay' ? () => this.look() : undefined,
    );
    const { tabs, origins, runner, interlude } = this;
    this.performer = new Performer({
      tabs,
      origins,
      runner,
      interlude,
      quietly,
      signal: settings.signal,
      snapshot: (tab) => this.snapshot(tab),
    });
  }

  static async open(settings: BrowserSettings): Promise<BrowserSurface> {
    await settings.quietly(() => watchActivity(settings.page.context()));
    return new BrowserSurface(settings);
  }

  get page(): Page {
    return this.tabs.current;
  }

  get url(): string {
    return this.page.url();
  }

  private get bench(): Workbench {
    const tab = this.tabs.index;
    return {
      page: this.page,
      resilient: this.settings.options.resilient,
      resolve: (locator, wording) => this.runner.resolve(locator, wording.params, tab),
    };
  }

  /** Reads the page. That hangs while a dialog is open, and fails if the page moves on meanwhile. */
  private async probe<T>(read: (bench: Workbench) => Promise<T>): Promise<T> {
    const dialog = openDialogs.get(this.page);
    if (dialog) throw new Rejection('policy', blockedBy(dialog));
    return this.quietly(() => read(this.bench)).catch((error: unknown) => {
      throw isPassing(error) ? new Rejection('stale', 'the screen changed; look again.') : error;
    });
  }

  settle(): Promise<void> {
    return this.quietly(() => this.interlude.settle(this.page));
  }

  async observe(): Promise<Frame> {
    const frame = await this.quietly(() =>
      this.look().catch(() => this.interlude.settle(this.page).then(() => this.look())),
    );
    this.interlude.saw(frame);
    return frame;
  }

  private async look(): Promise<Frame> {
    const { page } = this;
    const notes = [
      `URL: ${redact(page.url())
        .replace(/^https?:\/\/(127\.0\.0\.1|localhost):\d+/, '')
        .slice(0, 200)}`,
    ];
    if (this.tabs.all.length > 1)
      notes.push(
        `Tabs: ${this.tabs.all.map((tab, index) => `${index + 1} ${tab === page ? '(this)' : redact(tab.url()).slice(0, 80)}`).join(', ')}`,
      );
    const seen = openDialogs.has(page)
      ? undefined
      : await unlessDialog(page, () => Promise.all([capture(page, 'model'), visibleText(page)]));
    const dialog = openDialogs.get(page);
    if (dialog)
      notes.push(
        `A native ${dialog.type()} dialog is open: ${JSON.stringify(redact(dialog.message()).slice(0, 300))}`,
      );
    const frame = (this.lastFrame = seen?.[0] ?? this.lastFrame);
    if (!frame)
      throw new GuiError('cannot see the page while a dialog is open.', [
        'Accept or dismiss the dialog first.',
      ]);
    return {
      ...frame,
      id: dialog ? `${frame.id}d` : frame.id,
      notes,
      text: seen?.[1] ?? dialog?.message() ?? '',
    };
  }

  async snapshot(page = this.page): Promise<TraceFrame | undefined> {
    if (openDialogs.has(page) || page.isClosed()) return this.lastFrame;
    // A capture can hang on a page that is navigating, and a report is not worth waiting for.
    const late = new Promise<undefined>((resolve) => setTimeout(resolve, 1500, undefined).unref());
    const frame = await Promise.race([
      this.quietly(() => capture(page, 'report')).catch(() => undefined),
      late,
    ]);
    this.lastFrame = frame ?? this.lastFrame;
    return frame;
  }

  glimpses() {
    return this.quietly(() => this.interlude.glimpses(this.page));
  }

  survey(query: Query) {
    return this.probe(({ page }) => survey(page, query));
  }

  pictures(query: Query) {
    return this.probe(({ page }) => pictures(page, query));
  }

  explain(query: Query) {
    return this.probe(({ page }) => explain(page, query));
  }

  scopeOf(query: Query, wording: Wording) {
    return this.probe((bench) => scopeOf(bench, query, wording));
  }

  scan<T>(look: () => Promise<T | undefined>): Promise<T | undefined> {
    return this.probe(async (bench) => {
      const frame = bench.page.mainFrame();
      const unworded = new Wording('scroll');
      const panels = (await ask(frame, 'scrollers')).map(
        async (id) =>
          (await locate({ frame, id }, unworded, bench.resolve, { valueFree: [], scopes: [] }))?.locator,
      );
      for (const locator of [...(await Promise.all(panels)), [{ selector: 'html' }]]) {
        const scroller = locator && (await bench.resolve(locator, unworded));
        if (!locator || !scroller || !(await this.rendersLazily(bench.page, scroller))) continue;
        let found: T | undefined;
        await scrollUntil(scroller, async () => (found = await look()));
        if (found === undefined) continue;
        this.interlude.scrolled(locator);
        return found;
      }
      return undefined;
    });
  }

  /** Jumps to either end and back, and sees whether that changed the text of the page. */
  private async rendersLazily(
    page: Page,
    scroller: Awaited<ReturnType<Workbench['resolve']>>,
  ): Promise<boolean> {
    const before = await visibleText(page);
    let lazy = false;
    for (const way of ['top', 'bottom'] as const)
      lazy ||= (await scrollPage(scroller, way)) && (await visibleText(page)) !== before;
    if (!lazy) await scrollPage(scroller, 'top');
    return lazy;
  }

  prepare(intent: Intent, wording: Wording): Promise<Prepared> {
    return this.probe(async (bench) => {
      const { target, ...prepared } = await prepare(bench, intent, wording);
      const mayBeBanner =
        intent.do === 'click' && 'point' in intent.aim && target?.facts.inOverlay && !target.sight;
      const isBanner = mayBeBanner && (await ask(target.handle.frame, 'isBanner', target.handle.id));
      const located = isBanner
        ? await locate(target.handle, wording, bench.resolve, { overlay: true })
        : undefined;
      return {
        ...prepared,
        asOptional: located && { do: 'click', on: located.locator, optional: 'whenever' },
      };
    });
  }

  async checksFor(evidence: Evidence[], frame: Frame, wording: Wording): Promise<Step[]> {
    const dialog = openDialogs.get(this.page);
    if (!dialog) return this.probe((bench) => new EvidenceReader(bench, frame, wording).checks(evidence));
    const steps: Step[] = [{ do: 'expectDialog', value: wording.generalise(dialog.message()), part: true }];
    // The whole message is checked, so this can only refute: what the model cites does not count.
    isExactlyShown(wording, [], steps, dialog.message());
    return steps;
  }

  readingFor(fields: ReadField[], schema: unknown, frame: Frame, wording: Wording): Promise<Reading> {
    return this.probe(
      async (bench) =>
        (await new ReadingBuilder(bench, fields, frame, wording).build(schema as object)) as Reading,
    );
  }

  perform(step: Step, how: PerformOptions): Promise<Performed> {
    return this.performer.perform(step, how);
  }

  async holds(step: Step, params: Params): Promise<boolean> {
    const { run } = this.runner.lower({ ...step, tab: this.tabs.index }, params);
    try {
      for (const expr of run) await apply(expr, this.runner.environment(params, BRIEF_TRY));
      return true;
    } catch {
      return false;
    }
  }

  codeOf(step: Step, params: Params): string {
    const secrets = secretNames(params);
    const param = (name: string) => ({
      code: name,
      isString: true,
      literal: secrets.includes(name) ? undefined : String(params[name]),
    });
    const { lines, result } = new Printer({ page: 'page', param, helper: (name) => name }).step(
      lower(step, { secrets }),
    );
    return [...lines, ...(result ? [result] : [])].join('\n');
  }

  allowedUrl(url: string) {
    return this.quietly(() => this.origins.toStore(this.page, url));
  }

  async isOnSite(): Promise<boolean> {
    return (await this.quietly(() => this.origins.allowed(this.page))).includes(originOfUrl(this.page.url()));
  }

  async fieldValues(): Promise<string[]> {
    const read = (all: HTMLInputElement[]) =>
      all
        .filter(({ type }) => !/^(hidden|checkbox|radio|submit|button)$/.test(type))
        .map(({ value }) => value);
    const frames = openDialogs.has(this.page) ? [] : this.page.frames().filter((frame) => frame.url());
    return this.quietly(async () =>
      (
        await Promise.all(
          frames.map((frame) =>
            frame
              .locator('input, textarea')
              .evaluateAll(read)
              .catch(() => []),
          ),
        )
      ).flat(),
    );
  }

  async pageTools(): Promise<ToolOffer[]> {
    if (openDialogs.has(this.page) || this.lacksWebMcp || !(await this.isOnSite())) return [];
    const tools = await this.quietly(() => this.page.webmcp.tools({ timeout: 2000 })).catch(() => undefined);
    this.lacksWebMcp = !tools && /^https:|^http:\/\/(127\.|localhost)/.test(this.page.url());
    return (tools ?? []).map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  }

  relay(input: RelayedInput): Promise<void> {
    const { mouse, keyboard } = this.page;
    return this.quietly(() => {
      if ('click' in input) return mouse.click(input.click.x, input.click.y);
      if ('scroll' in input) return mouse.wheel(0, input.scroll);
      return 'text' in input ? keyboard.insertText(input.text) : keyboard.press(input.key);
    });
  }
}
