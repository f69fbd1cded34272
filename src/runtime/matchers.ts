import { setTimeout as pause } from 'node:timers/promises';
import { expect as baseExpect, type ExpectMatcherState, type Page } from '@playwright/test';
import type { Expression } from '../core/expression.js';
import type { Scope, Sighting, Sought } from '../core/query.js';
import { occurrences } from '../core/text.js';
import { faultOf } from './checking.js';
import { controlMatchers } from './control-matchers.js';
import { searchLists } from './lists.js';
import { pageMatchers } from './page-matchers.js';
import { Region } from './regions.js';
import { WorkWait, type WaitOptions } from './settle.js';
import { lookAt, pageOfArea, type Area } from './showing.js';
import { acknowledge, watchContext } from './watch.js';

export interface ShowOptions extends WaitOptions {
  /** It is a control of this kind, such as "button". */
  kind?: string;
  /** It must be a whole label: "Paid", and not "Not paid". */
  whole?: boolean;
  /** It is not the words on a button or a tab. */
  message?: boolean;
  times?: number;
  /** With `not`: it may have come and gone since the last action. */
  gone?: boolean;
}

/** How each page's last check of a text ended, from which recording learns and errors are worded. */
export const lastVerdicts = new WeakMap<Page, { seen?: Sighting; fault?: string }>();

function describeScopes(scopes: Scope[]): string {
  const describe = ({ row, column, section, landmark }: Scope) =>
    row === undefined
      ? section === undefined
        ? `the ${landmark ?? 'item'}`
        : `the ${JSON.stringify(section)} section`
      : `the ${JSON.stringify(row)} row${column === undefined ? '' : ` (column ${column})`}`;
  return scopes.map(describe).reverse().join(' in ');
}

/** One check of what an area shows. It retries, waits for pending work, and searches lazy lists. */
class TextCheck {
  seen?: Sighting;
  private readonly page: Page;
  private readonly wait: WorkWait;
  private readonly sought: Sought;
  private hasSearched = false;
  private wasShown = false;
  private waitedAt = 0;

  constructor(
    private readonly area: Area,
    private readonly text: string,
    private readonly options: ShowOptions & { timeout: number },
    private readonly isNot: boolean,
  ) {
    this.page = pageOfArea(area);
    this.wait = new WorkWait(this.page, options);
    this.sought = {
      text,
      kind: options.kind,
      message: options.message,
      whole: options.whole && options.times === undefined,
      inDoubt: isNot,
      gone: options.gone,
    };
  }

  private get what(): string {
    const where = this.area instanceof Region ? ` in ${describeScopes(this.area.scopes)}` : '';
    return `${[this.text && JSON.stringify(this.text), this.options.kind].filter(Boolean).join(' ')}${where}`;
  }

  private async look(quickly?: boolean): Promise<Sighting | undefined> {
    return (this.seen = await lookAt(this.area, { ...this.sought, quickly }, this.wait.inputAt));
  }

  /** Gives what is wrong, if anything. */
  async run(): Promise<string | undefined> {
    const deadline = Date.now() + this.options.timeout;
    ({ waitedAt: this.waitedAt } = await watchContext(this.page.context()));
    const wantsAny = !this.isNot && this.options.times === undefined;
    // What the action has just brought up needs no wait, and no second round trip.
    const first = wantsAny && this.page.frames().length === 1 ? await this.look(true) : undefined;
    if (first?.came && first.count > 0) return undefined;
    for (; !this.page.isClosed(); await pause(25)) {
      const isSettled = await this.wait.isOver();
      const seen = await this.look();
      const verdict =
        seen && (await (wantsAny ? this.present(seen, isSettled) : this.counted(seen, isSettled)));
      if (verdict) return verdict.fault;
      if (Date.now() >= deadline && (isSettled || !seen || !this.holds(seen))) break;
    }
    return this.fault();
  }

  private holds({ places, count, whole }: Sighting): boolean {
    const { times = Math.max(count, 1), whole: mustBeWhole } = this.options;
    return (
      places.length === 1 && (this.isNot ? count === 0 : count === times && (!mustBeWhole || whole === count))
    );
  }

  private async present(seen: Sighting, isSettled: boolean): Promise<{ fault?: string } | undefined> {
    this.wasShown ||= this.holds(seen);
    if (this.holds(seen)) return seen.came || isSettled ? {} : undefined;
    // A message that went while a step or a model was waiting has been shown all the same.
    const wasOutwaited = this.wasShown || this.waitedAt > this.wait.inputAt;
    const isReworded = occurrences(seen.text, this.text) > 0;
    if (seen.announced && seen.places.length === 1 && wasOutwaited && !isReworded) return {};
    if (!isSettled || this.hasSearched) return undefined;
    this.hasSearched = true;
    const isFound = async () => this.holds((await this.look()) ?? seen);
    return (await searchLists(this.page, isFound, true)) === 'found' ? {} : undefined;
  }

  private async counted(seen: Sighting, isSettled: boolean): Promise<{ fault?: string } | undefined> {
    const { acknowledged } = await watchContext(this.page.context());
    const isKnown = acknowledged.some(
      ({ text, at }) => at >= this.wait.inputAt && occurrences(text, this.text, true) > 0,
    );
    if (this.isNot && seen.came && !this.options.gone && !isKnown) {
      const advice = `\nFor a text that should come and go, write: ${JSON.stringify(this.text)} disappears`;
      return {
        fault:
          seen.count > 0
            ? this.fault() + advice
            : `saw ${this.what} for a moment, which should not be there.${advice}`,
      };
    }
    if (!isSettled) return undefined;
    if (!seen.lazy || this.hasSearched) return this.holds(seen) ? {} : undefined;
    if (seen.places.length === 1 && !this.holds(seen) && this.isNot) return undefined;
    this.hasSearched = true;
    const lacksPlace = seen.places.length === 0;
    const isFound = async () =>
      lacksPlace ? (await this.look())?.places.length : this.isNot && (await this.look())?.count;
    const outcome = await searchLists(this.page, isFound, false);
    if (outcome === 'no list' || lacksPlace) return this.holds(this.seen ?? seen) ? {} : undefined;
    if (!this.isNot)
      return { fault: `cannot count ${this.what} in a list that renders only what is in view.` };
    if (outcome === 'unfinished')
      return {
        fault: `cannot prove that ${this.what} is absent: a list is too long to search. Filter it first.`,
      };
    return { fault: outcome === 'found' ? this.fault() : undefined };
  }

  private fault(): string {
    const { places = [], count = 0, text = '' } = this.seen ?? {};
    const { times, whole } = this.options;
    const where = this.area instanceof Region ? describeScopes(this.area.scopes) : String(this.area);
    if (this.seen && places.length !== 1)
      return `found ${places.length === 0 ? 'no such place' : `${places.length} places`}: ${where}.`;
    if (this.isNot) return `saw ${this.what}, which should not be there.`;
    if (times !== undefined && count !== times) return `saw ${this.what} ${count} times, not ${times}.`;
    return `did not see ${this.what}${whole && occurrences(text, this.text) > 0 ? ' as a whole label, which it was when recorded' : ''}.`;
  }
}

/** Playwright's `expect`, with checks that go by what a person can see. */
export const expect = baseExpect.extend({
  ...controlMatchers,
  ...pageMatchers,

  /**
   * A text is shown, as a run of whole words. With `not`, it also fails if the text has been shown at
   * any time since the last action.
   */
  async toShow(
    this: ExpectMatcherState,
    area: Area,
    text: string | number | boolean,
    options: ShowOptions = {},
  ) {
    if (!String(text).trim() && !options.kind) throw new Error('The text to look for is empty.');
    const isNot = this.isNot || options.times === 0;
    const check = new TextCheck(
      area,
      String(text),
      { ...options, timeout: options.timeout ?? this.timeout },
      isNot,
    );
    const fault = await check.run();
    const page = pageOfArea(area);
    lastVerdicts.set(page, { seen: check.seen, fault });
    if (!fault) acknowledge(page, String(text));
    const shown = check.seen?.text.slice(0, 2000) || '(no text)';
    return {
      name: 'toShow',
      pass: !fault !== this.isNot,
      message: () => `The check ${fault}\n\nShown:\n${shown}`,
    };
  },

  /** A check over what the screen shows holds, once the work that the last action began is done, or with `brief` at any time. */
  async toHold(
    this: ExpectMatcherState,
    page: Page,
    check: Expression,
    options: WaitOptions & { brief?: boolean } = {},
  ) {
    if (this.isNot)
      throw new Error('Write is.not(…) inside the check, so that what cannot be read still fails.');
    const fault = (
      await faultOf(page, check, { ...options, timeout: options.timeout ?? this.timeout })
    )?.join('\n');
    lastVerdicts.set(page, { fault });
    return {
      name: 'toHold',
      pass: fault === undefined,
      message: () => `The check does not hold.\n\n${fault}`,
    };
  },
});
