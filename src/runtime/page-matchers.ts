import { unescape } from 'node:querystring';
import { isDeepStrictEqual } from 'node:util';
import type { ExpectMatcherState, Locator, Page } from '@playwright/test';
import { escapeRegExp, label, mentions, sameLabel } from '../core/text.js';
import { tableRows } from './reading.js';
import { retrying, type Observation, type RetryOptions } from './retrying.js';
import { visibleText } from './showing.js';

/** Something that only pixels can show. `sightspec/runtime` makes them. */
export interface Look {
  expected: string;
  observe(area: Page | Locator): Promise<Observation>;
}

type PartOptions = RetryOptions & { part?: boolean };

const wanted = (text: string, part?: boolean) => `${part ? 'to contain ' : ''}${JSON.stringify(text)}`;
const isThere = async (area: Page | Locator) =>
  !('page' in area) || (await area.filter({ visible: true }).count()) === 1;

export const pageMatchers = {
  /** A relative address is compared on the page's own origin. */
  toBeAt(this: ExpectMatcherState, page: Page, address: string, options: PartOptions = {}) {
    // "/login?next=/cart" is not at "/cart".
    const searched = (url: string) =>
      /^\/[^?=]*$/.test(address) && !this.isNot ? url.replace(/\?[^#]*/g, '') : url;
    // "/orders/1" is not in "/orders/12".
    const part = new RegExp(escapeRegExp(address) + (/\d$/.test(address) && !this.isNot ? '(?!\\d)' : ''));
    const isAt = (url: string) =>
      options.part
        ? [searched(url), unescape(searched(url)), unescape(searched(url).replaceAll('+', ' '))].some(
            (each) => part.test(each),
          )
        : URL.canParse(address, url) && new URL(address, url).href === url;
    return retrying(this, page, { name: 'toBeAt', expected: wanted(address, options.part), ...options }, () =>
      Promise.resolve([isAt(page.url()), JSON.stringify(page.url())]),
    );
  },

  toBeTitled(this: ExpectMatcherState, page: Page, text: string, options: PartOptions = {}) {
    return retrying(
      this,
      page,
      { name: 'toBeTitled', expected: wanted(text, options.part), ...options },
      async () => {
        const title = await page.title().catch(() => undefined);
        return [
          title === undefined ? title : (options.part ? mentions : sameLabel)(title, text),
          JSON.stringify(title),
        ];
      },
    );
  },

  /** All that a person can read there is this text. */
  toShowOnly(this: ExpectMatcherState, area: Locator, text: string, options: RetryOptions = {}) {
    return retrying(
      this,
      area,
      { name: 'toShowOnly', expected: JSON.stringify(text), ...options },
      async () => {
        const shown = (await isThere(area)) ? await visibleText(area) : undefined;
        return shown === undefined ? [undefined, 'no such element'] : [shown === text, JSON.stringify(shown)];
      },
    );
  },

  /** The first row names the columns, and so the table. With `among`, the table may hold other rows too. */
  toHaveRows(
    this: ExpectMatcherState,
    tables: Locator,
    [columns = [], ...rows]: string[][],
    options: RetryOptions & { among?: boolean } = {},
  ) {
    const headers = tables.page().locator('th, td, [role=columnheader]');
    const table = columns.reduce(
      (found, column) => found.filter({ has: headers.filter({ hasText: label(column) }) }),
      tables,
    );
    const drawn = (all: string[][]) => all.map((row) => `\n  | ${row.join(' | ')} |`).join('') || 'no rows';
    return retrying(this, table, { name: 'toHaveRows', expected: drawn(rows), ...options }, async () => {
      if (!(await isThere(table))) return [undefined, 'no such table'];
      const shown = await tableRows(table, columns);
      const timesIn = (all: string[][], row: string[]) =>
        all.filter((each) => isDeepStrictEqual(each, row)).length;
      const isAmong = (row: string[]) => timesIn(shown, row) >= timesIn(rows, row);
      return [options.among ? rows.every(isAmong) : isDeepStrictEqual(shown, rows), drawn(shown)];
    });
  },

  toHaveLook(this: ExpectMatcherState, area: Page | Locator, look: Look, options: RetryOptions = {}) {
    return retrying(this, area, { name: 'toHaveLook', expected: look.expected, ...options }, () =>
      look.observe(area),
    );
  },
};
