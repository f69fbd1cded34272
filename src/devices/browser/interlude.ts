import type { Page } from '@playwright/test';
import { isCheck, sendsInput } from '../../core/step-facts.js';
import type { Locator, Step } from '../../core/steps.js';
import type { Frame } from '../../loop/surface.js';
import { activityOf, atRest, openDialogs, visibleText } from '../../plans/support/index.js';
import { ask } from './bridge.js';
import { unlessDialog } from './effects.js';

const linesOf = (text: string) => text.split('\n');
const newLines = (before: string, after: string) => {
  const known = new Set(linesOf(before));
  return linesOf(after).filter((line) => !known.has(line));
};

/** What happened between two steps, which the second must allow for when it is replayed. */
export class Interlude {
  private afterRest = false;
  private scroller?: Locator;
  private brief: { frame: Frame; lines: string[] }[] = [];
  private textBeforeAction = '';

  /** `observe` is given when a model may later be asked about a message that is gone by then. */
  constructor(private readonly observe?: () => Promise<Frame>) {}

  async settle(page: Page): Promise<void> {
    if (openDialogs.has(page)) return;
    await unlessDialog(page, async () => {
      const url = page.url();
      let start: { text: string; changes: number } | undefined;
      let seenChanges = -1;
      let isUntouched = false;
      await atRest(page, async (now) => {
        isUntouched = now.sinceInput === Infinity;
        if (now.timers + now.requests === 0) return false;
        start ??= { text: await visibleText(page).catch(() => ''), changes: now.changes };
        if (now.changes !== seenChanges && now.timers > 0) await this.glimpse(page);
        seenChanges = now.changes;
        return false;
      });
      // It may have started by now, and yet not have on a slower day.
      if (isUntouched) this.afterRest ||= await ask(page.mainFrame(), 'startsLate').catch(() => false);
      if (!start || page.isClosed()) return;
      const [text, now] = await Promise.all([visibleText(page).catch(() => ''), activityOf(page)]);
      // A message that only went away is nothing that the next step has to wait for.
      const onlyVanished =
        text.length < start.text.length &&
        newLines(start.text, text).length === 0 &&
        start.text.length - text.length < 200;
      this.afterRest ||= page.url() !== url || (now.changes !== start.changes && !onlyVanished);
    });
  }

  async beforeAction(page: Page, learning: boolean): Promise<void> {
    this.brief = [];
    this.textBeforeAction =
      learning && this.observe && !openDialogs.has(page) ? await visibleText(page).catch(() => '') : '';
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

  scrolled(scroller: Locator | undefined): void {
    this.scroller = scroller;
  }

  /** Adds to a step what it has to wait for or scroll through. */
  complete(step: Step): Step {
    const scrolls =
      'on' in step && step.do !== 'scroll' && (step.on !== undefined || step.do === 'expectText');
    const scroller = scrolls || step.do === 'expectText' ? this.scroller : undefined;
    if (step.do !== 'scroll') this.scroller = undefined;
    // A check retries by itself, and must not wait for a message to go.
    const rests = this.afterRest && !isCheck(step) && !/Dialog$/.test(step.do);
    if (sendsInput(step) || rests) this.afterRest = false;
    return {
      ...step,
      afterRest: rests || step.afterRest ? true : undefined,
      scroller: scroller ?? step.scroller,
    };
  }
}
