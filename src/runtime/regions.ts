import { setTimeout as pause } from 'node:timers/promises';
import type { FrameLocator, Locator, Page } from '@playwright/test';
import type { Query, Scope, Need } from '../core/query.js';
import { inBackground } from '../playwright/unreported.js';
import { askWatcher, ENGINE, watchContext } from './watch.js';

type Parent = Page | FrameLocator | Locator;

const selectorFor = (request: Query & { do: string }) => `${ENGINE}=${JSON.stringify(request)}`;

/** A row, a section or a landmark. Its locators find only what a person would take to be in it. */
export class Region {
  constructor(
    readonly parent: Parent,
    readonly scopes: Scope[],
  ) {}

  private keep(found: Locator): Locator {
    return found.locator(selectorFor({ do: 'keep', scopes: this.scopes }));
  }

  getByRole(...args: Parameters<Page['getByRole']>): Locator {
    // Playwright takes long to name every control of a large page.
    const parts = this.parent.locator(selectorFor({ do: 'around', kind: args[0], scopes: this.scopes }));
    return this.keep((this.scopes.at(-1)?.row === undefined ? this.parent : parts).getByRole(...args));
  }

  getByLabel(...args: Parameters<Page['getByLabel']>): Locator {
    return this.keep(this.parent.getByLabel(...args));
  }

  getByPlaceholder(...args: Parameters<Page['getByPlaceholder']>): Locator {
    return this.keep(this.parent.getByPlaceholder(...args));
  }

  getByText(...args: Parameters<Page['getByText']>): Locator {
    return this.keep(this.parent.getByText(...args));
  }

  getByTestId(testId: string): Locator {
    return this.keep(this.parent.getByTestId(testId));
  }

  locator(selector: string): Locator {
    return this.keep(this.parent.locator(selector));
  }
}

/**
 * A row is known by its own visible cell in `column`, and a section by its heading. A nested row is
 * another row.
 */
export function within(parent: Parent | Region, scope: Scope): Region {
  return parent instanceof Region
    ? new Region(parent.parent, [...parent.scopes, scope])
    : new Region(parent, [scope]);
}

/** What a person would take a name to mean: by a caption, a tooltip or its text, and by position as seen. */
export function byName(parent: Parent | Region, name: string, query: Query = {}): Locator {
  const { scopes, parent: from } = parent instanceof Region ? parent : new Region(parent, []);
  const found = from.locator(selectorFor({ do: 'find', ...query, name: name || undefined, scopes }));
  return found.describe([name && JSON.stringify(name), query.kind].filter(Boolean).join(' '));
}

/** What a sentence calls only by its kind, as in "the search box". */
export function byKind(parent: Parent | Region, kind: string, query: Query = {}): Locator {
  return byName(parent, '', { ...query, kind });
}

/** The text that names a region. */
export function titleOf({ parent, scopes }: Region): Locator {
  return parent.locator(selectorFor({ do: 'title', scopes }));
}

/** Playwright would operate what is transparent or clipped, click a button in the middle of a card, and fill what lies under a dialog. */
export function onlySeen(found: Locator, how: Need = 'seen'): Locator {
  return found.locator(selectorFor({ do: how }));
}

/**
 * As `evaluateAll`, for a locator that has just passed `onlySeen`. It spares Playwright a second search,
 * and the injection of its own script into the page's world.
 */
export function evaluateReached<Arg, Result>(
  found: Locator,
  read: (all: never[], arg: Arg) => Result,
  arg?: Arg,
): Promise<Result> {
  const page = found.page();
  const source = `((one) => one && [(${String(read)})([one], ${JSON.stringify(arg)})])(window[Symbol.for('sightspec')]?.lastReached())`;
  return inBackground(page, async () => {
    const quick = page.frames().length === 1 ? await page.evaluate<[Result] | undefined>(source) : undefined;
    return quick ? quick[0] : found.evaluateAll(read as never, arg);
  });
}

/** The field, once a person could reach it. Playwright would set one that lies under a dialog. */
export async function reachable(field: Locator): Promise<Locator> {
  const found = onlySeen(field, 'uncovered');
  if (field.page().frames().length === 1) return found;
  const own = await (await found.elementHandle()).ownerFrame();
  const deadline = Date.now() + (await watchContext(field.page().context())).patience;
  for (let frame = own, parent; frame && (parent = frame.parentFrame()); frame = parent)
    while (await askWatcher(parent, 'obstacleTo', await frame.frameElement(), true))
      if (await pause(50, Date.now() > deadline))
        throw new Error('The frame of the field is covered, so nothing was entered.');
  return found;
}

/** As `count`, with no step in a report. */
export const countOf = (found: Locator) => inBackground(found.page(), () => found.count());
