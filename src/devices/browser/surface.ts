import type { Page } from '@playwright/test';
import { iconOf } from '../../checks/datum.js';
import type { Facts } from '../../checks/evaluate.js';
import type { Value } from '../../checks/scalars.js';
import { apply, type Environment } from '../../codegen/apply.js';
import { lower } from '../../codegen/lower.js';
import { Printer } from '../../codegen/print.js';
import type { Evidence, ReadField } from '../../core/decisions.js';
import { GuiError, Rejection } from '../../core/errors.js';
import type { Expression } from '../../core/expression.js';
import type { ToolOffer } from '../../core/model.js';
import type { Options } from '../../core/options.js';
import type { RelayedInput } from '../../core/person.js';
import { redact } from '../../core/redact.js';
import type { Extraction, Step, StepOf } from '../../core/steps.js';
import { secretNames, type Params } from '../../core/template.js';
import type { Wording } from '../../core/wording.js';
import type {
  Browsing,
  Frame,
  Intent,
  PerformOptions,
  Performed,
  Prepared,
  Surface,
} from '../../loop/surface.js';
import { filledQuery } from '../../resolve/filled.js';
import { find } from '../../resolve/find.js';
import { outlineOf, type Outline } from '../../resolve/outline.js';
import {
  MovedOn,
  currentTab,
  expect,
  factsFor,
  recall,
  openDialogs,
  originOfUrl,
  searchLists,
  visibleText,
  watchContext,
  type Watched,
} from '../../runtime/index.js';
import type { ScreenNode, Tree } from '../../screen/tree.js';
import type { TraceFrame } from '../../trace/trace.js';
import { changeOfPin } from '../../vision/sight.js';
import { BetweenSteps } from './between-steps.js';
import { capture } from './camera.js';
import { unlessDialog, blockedBy } from './dialog-watch.js';
import { EvidenceReader } from './evidence.js';
import type { Recorder } from './locate.js';
import { Origins } from './origins.js';
import { readTree, withPictureText } from './page-tree.js';
import { Performer } from './performer.js';
import { prepare } from './prepare.js';
import { holdDialogs, relay } from './relay.js';
import { StepRunner } from './runner.js';
import { outdated } from './targets.js';

const BRIEF_TRY = 250;

export interface BrowserSettings extends Pick<Environment, 'page' | 'quietly'> {
  options: Options;
  baseURL?: string;
  signal: AbortSignal;
}

export class BrowserSurface implements Surface, Browsing {
  readonly browser: Browsing = this;
  private readonly origins: Origins;
  private readonly runner: StepRunner;
  private readonly between: BetweenSteps;
  private readonly quietly: Environment['quietly'];
  private lastFrame?: TraceFrame;
  private readonly performer: Performer;
  private lacksWebMcp = false;

  private constructor(
    private readonly settings: BrowserSettings,
    private readonly watched: Watched,
  ) {
    const { page, options, baseURL, quietly, signal } = settings;
    this.quietly = quietly;
    this.origins = new Origins(baseURL, options.allowedOrigins);
    this.runner = new StepRunner({ ...settings, ...options, expect, trustedOrigins: this.origins.trusted });
    this.between = new BetweenSteps(
      options.model && options.mode !== 'replay' ? () => this.look() : undefined,
    );
    const { origins, runner, between } = this;
    this.performer = new Performer({
      home: page,
      watched,
      origins,
      runner,
      between,
      quietly,
      signal,
      snapshot: (tab) => this.snapshot(tab),
    });
  }

  static async open(settings: BrowserSettings): Promise<BrowserSurface> {
    const { page, options, quietly } = settings;
    return new BrowserSurface(
      settings,
      await quietly(() => watchContext(page.context(), options.findTimeout)),
    );
  }

  get page(): Page {
    return currentTab(this.settings.page);
  }

  get url(): string {
    return this.page.url();
  }

  get nativeDialog(): string | undefined {
    return openDialogs.get(this.page)?.message();
  }

  holdDialogs(until: AbortSignal): void {
    holdDialogs(this.page, until);
  }

  private recorderFor(wording: Wording): Recorder {
    return {
      page: this.page,
      wording,
      typed: this.performer.typed,
      resilient: this.settings.options.resilient,
      resolve: (locator) => this.runner.resolve(locator, wording.params),
    };
  }

  /** Reads the page. That hangs while a dialog is open, and fails if the page moves on meanwhile. */
  private async probe<T>(read: () => Promise<T>): Promise<T> {
    const { page } = this;
    const reading = () => this.quietly(async () => ({ value: await read() }));
    const answer = openDialogs.has(page)
      ? undefined
      : await unlessDialog(page, reading).catch((error: unknown) => {
          throw error instanceof MovedOn ? outdated() : error;
        });
    const dialog = openDialogs.get(page);
    if (!answer) throw dialog ? new Rejection('policy', blockedBy(dialog)) : outdated();
    return answer.value;
  }

  async settle(target?: ScreenNode): Promise<boolean> {
    const changed = await this.quietly(() => this.between.settle(this.page, target));
    if (changed) this.watched.waitedAt = Date.now();
    return changed;
  }

  async observe(): Promise<Frame> {
    const frame = await this.quietly(() =>
      this.look().catch(() => this.between.settle(this.page).then(() => this.look())),
    );
    this.between.saw(frame);
    this.watched.waitedAt = Date.now();
    return frame;
  }

  private async look(): Promise<Frame> {
    const { page } = this;
    const notes = [
      `URL: ${redact(page.url())
        .replace(/^https?:\/\/(127\.0\.0\.1|localhost):\d+/, '')
        .slice(0, 200)}`,
    ];
    const tabs = page.context().pages();
    if (tabs.length > 1)
      notes.push(
        `Tabs: ${tabs.map((tab, index) => `${index + 1} ${tab === page ? '(this)' : redact(tab.url()).slice(0, 80)}`).join(', ')}`,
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
    if (openDialogs.has(page) || page.isClosed()) return undefined;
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
    return this.quietly(() => this.between.glimpses(this.page));
  }

  treeBeforeInput() {
    return this.quietly(() => this.between.treeBeforeInput(this.page));
  }

  read(thorough = false): Promise<Tree> {
    return this.probe(async () => (this.between.lastTree = await readTree(this.page, thorough)));
  }

  readPictures(tree: Tree, pictures: ScreenNode[]): Promise<Tree> {
    return this.probe(() => withPictureText(tree, pictures));
  }

  async scan<T>(look: () => Promise<T | undefined>): Promise<T | undefined> {
    let found: T | undefined;
    await this.probe(() => searchLists(this.page, async () => (found = await look()), true));
    if (found !== undefined) this.between.noteScrolling();
    return found;
  }

  async prepare(intent: Intent, wording: Wording): Promise<Prepared> {
    const prepared = await this.probe(() => prepare(this.recorderFor(wording), intent));
    const { aim } = intent;
    const earlier = aim && 'match' in aim ? await this.treeBeforeInput() : undefined;
    if (aim && 'match' in aim && earlier?.url === this.url) {
      const then = find(earlier.tree, filledQuery(aim.query, wording.params));
      if ('one' in then && then.one.node.ref !== aim.match.node.ref && !aim.query.scopes?.length)
        this.between.needsRest();
      if (!('one' in then || 'several' in then)) this.between.noteAnswered();
    }
    return prepared;
  }

  async checksFor(evidence: Evidence[], frame: Frame, wording: Wording): Promise<Step[]> {
    const dialog = openDialogs.get(this.page);
    if (!dialog) {
      const tree = await this.read(true);
      return this.probe(() => new EvidenceReader(this.recorderFor(wording), tree, frame).checks(evidence));
    }
    return [{ do: 'expectDialog', value: wording.generalise(dialog.message()), part: true }];
  }

  async outline(): Promise<Outline | undefined> {
    const tree = await this.read(true).catch((error: unknown) => {
      if (!(error instanceof Rejection)) throw error;
    });
    return tree ? outlineOf(tree, iconOf) : undefined;
  }

  async factsFor(check: Expression): Promise<Facts> {
    const facts = await this.probe(() => factsFor(this.page, [check]));
    if (!facts) throw outdated();
    return facts;
  }

  remember(name: string, value: Value): void {
    this.watched.remembered[name] = value;
  }

  recall(name: string): string {
    return recall(this.page, name);
  }

  changeOfPin({ on, picture, part }: StepOf<'pinPicture'>, params: Params): Promise<Buffer> {
    return this.probe(async () =>
      changeOfPin(on ? await this.runner.resolve(on, params) : this.page, picture, part),
    );
  }

  async extractionFor(
    fields: ReadField[],
    schema: object,
    frame: Frame,
    wording: Wording,
  ): Promise<Extraction> {
    const { extractionFor } = await import('./extraction.js');
    return extractionFor(fields, schema, await this.read(true), frame, wording);
  }

  perform(step: Step, how: PerformOptions): Promise<Performed> {
    return this.performer.perform(step, how);
  }

  async holds(step: Step, params: Params, patience = BRIEF_TRY): Promise<boolean> {
    // A trial does not wait for timers.
    const { run } = this.runner.lower({ ...step, settled: undefined }, params);
    try {
      this.watched.harmless = this.performer.harmless;
      for (const expr of run) await apply(expr, this.runner.environment(params, patience));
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
    const tools = await this.quietly(async () => this.page.webmcp.tools({ timeout: 2000 })).catch(
      () => undefined,
    );
    this.lacksWebMcp = !tools && /^https:|^http:\/\/(127\.|localhost)/.test(this.page.url());
    return (tools ?? []).map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  }

  relay(input: RelayedInput): Promise<void> {
    return relay(this.page, input);
  }
}
