import type { Page } from '@playwright/test';
import { answersNativeDialog, isCheck, sendsInput } from '../../core/step-facts.js';
import type { Step } from '../../core/steps.js';
import type { Frame } from '../../loop/surface.js';
import { activityOf, atRest, isRequest, openDialogs, visibleText } from '../../runtime/index.js';
import type { ScreenNode, Tree } from '../../screen/tree.js';
import { ask } from './bridge.js';
import { frameOf } from './page-tree.js';
import { unlessDialog } from './dialog-watch.js';

const linesOf = (text: string) => text.split('\n');
const newLines = (before: string, after: string) => {
  const known = new Set(linesOf(before));
  return linesOf(after).filter((line) => !known.has(line));
};

/** What happened between two steps, which the second must allow for when it is replayed. */
export class BetweenSteps {
  /** The screen as it was last read since the last input. */
  lastTree?: Tree;
  private beforeInput?: { tree: Tree; url: string; until: number };
  private afterRest = false;
  private scrolled = false;
  /** The last input was one that may send a request, and it sent none when it was recorded. */
  private mayBeUnanswered = false;
  private brief: { frame: Frame; lines: string[] }[] = [];
  private textBeforeAction = '';

  /** `observe` is given when a model may later be asked about a message that is gone by then. */
  constructor(private readonly observe?: () => Promise<Frame>) {}

  /** Says whether the page changed meanwhile. */
  async settle(page: Page, target?: ScreenNode): Promise<boolean> {
    if (openDialogs.has(page)) return false;
    const changed = await unlessDialog(page, async () => {
      const url = page.url();
      let start: string | undefined;
      let [first, latest] = [-1, -1];
      let isUntouched = false;
      // "Click again to confirm" and "Undo" are gone once their timer has fired.
      const isAnswer = target && (await ask(frameOf(target), 'answersInput', target.ref).catch(() => false));
      await atRest(page, {
        longestTimer: isAnswer ? 100 : undefined,
        enough: async ({ work, changes, inputAt }) => {
          isUntouched = inputAt === 0;
          if (first < 0) first = changes;
          const hasTimers = work.some(({ kind, delay = 0 }) => kind === 'timer' && delay <= 2000);
          if (hasTimers || work.some(isRequest)) start ??= await visibleText(page).catch(() => '');
          if (hasTimers && changes !== latest) await this.glimpse(page);
          latest = changes;
          return false;
        },
      });
      // It may have started by now, and yet not have on a slower day.
      if (isUntouched) this.afterRest ||= await ask(page.mainFrame(), 'startsLate').catch(() => false);
      const hasChanged = page.url() !== url || latest !== first;
      if (start === undefined || page.isClosed() || !hasChanged) return hasChanged;
      const text = await visibleText(page).catch(() => '');
      // A message that only went away is nothing that the next step has to wait for.
      const onlyVanished =
        text.length < start.length && newLines(start, text).length === 0 && start.length - text.length < 200;
      this.afterRest ||= page.url() !== url || !onlyVanished;
      return true;
    });
    return changed ?? true;
  }

  /** The next action found a look-alike of its target before the last input, so it must not come early. */
  needsRest(): void {
    this.afterRest = true;
  }

  /** The next target came with the last input, so finding it shows that input to be answered. */
  noteAnswered(): void {
    this.mayBeUnanswered = false;
  }

  async beforeAction(page: Page, learning: boolean): Promise<void> {
    this.brief = [];
    this.beforeInput =
      learning && this.lastTree ? { tree: this.lastTree, url: page.url(), until: Infinity } : undefined;
    this.lastTree = undefined;
    this.textBeforeAction =
      learning && this.observe && !openDialogs.has(page) ? await visibleText(page).catch(() => '') : '';
  }

  afterAction(): void {
    if (this.beforeInput) this.beforeInput.until = Date.now();
  }

  /** Nothing where the test's own code has made an input since. */
  async treeBeforeInput(page: Page): Promise<{ tree: Tree; url: string } | undefined> {
    const known = this.beforeInput;
    return known && !openDialogs.has(page) && (await activityOf(page)).inputAt <= known.until
      ? known
      : undefined;
  }

  private async glimpse(page: Page): Promise<void> {
    if (
      !this.observe ||
      newLines(this.textBeforeAction, await visibleText(page).catch(() => '')).length === 0
    )
      return;
    const frame = await this.observe();
    const lines = newLines(this.textBeforeAction, frame.text);
    this.brief = [...this.brief.filter((each) => each.lines.join() !== lines.join()), { frame, lines }].slice(
      -2,
    );
  }

  /** Notes a frame that a model was shown, in case a message in it goes while the model thinks. */
  saw(frame: Frame): void {
    const lines = this.textBeforeAction ? newLines(this.textBeforeAction, frame.text) : [];
    if (lines.length > 0 && this.brief.length === 0) this.brief.push({ frame, lines });
  }

  /** Frames with a message that has gone since. Their text is only that message. */
  async glimpses(page: Page): Promise<Frame[]> {
    if (this.brief.length === 0 || openDialogs.has(page)) return [];
    const text = await visibleText(page);
    const frames = this.brief.map(({ frame, lines }) => ({
      ...frame,
      text: newLines(text, lines.join('\n')).join('\n'),
    }));
    return frames.filter((frame) => frame.text && frame.url === page.url()).reverse();
  }

  /** A list had to be scrolled before it rendered the next target. */
  noteScrolling(): void {
    this.scrolled = true;
  }

  /** Adds to a step what it has to wait for or scroll through. */
  complete(step: Step): Step {
    const scrolls =
      this.scrolled && 'on' in step && step.on !== undefined && !/^(scroll|expect(No)?Text)$/.test(step.do);
    if (step.do !== 'scroll') this.scrolled = false;
    // A check retries by itself, and must not wait for a message to go.
    const rests = this.afterRest && !isCheck(step) && !answersNativeDialog(step);
    if (sendsInput(step) || rests) this.afterRest = false;
    const waitsByItself =
      rests ||
      step.afterRest ||
      step.settled ||
      /^(expect(No)?Text|expectHolds|extract|remember|goto)$|Dialog$/.test(step.do);
    const afterRequests = ((this.mayBeUnanswered || step.do === 'expectUrl') && !waitsByItself) || undefined;
    if (sendsInput(step)) this.mayBeUnanswered = /^(click|doubleClick|press)$/.test(step.do) && !step.effects;
    return {
      ...step,
      afterRequests,
      afterRest: ((rests || step.afterRest) && !step.settled) || undefined,
      scrolls: scrolls || step.scrolls,
    };
  }
}
