import type { Locator } from '@playwright/test';
import { label } from '../core/text.js';

export interface TextRule {
  /** Group 1, or else the whole match, is the value. */
  pattern?: string;
  attribute?: string;
  from?: 'name' | 'ownText';
  /** Reads every match and joins them with this. */
  join?: string;
  /** The decimal separator is a comma. */
  comma?: boolean;
}

function textsOf(elements: Element[], { attribute, from }: TextRule): string[] {
  return elements.map((element) => {
    if (attribute) return element.getAttribute(attribute) ?? '';
    if (from === 'ownText')
      return [...element.childNodes].map((node) => (node instanceof Text ? node.data : '')).join('');
    const name = from === 'name' && (element.getAttribute('aria-label') ?? element.getAttribute('alt'));
    if (name) return name;
    if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? '';
    if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
    return element instanceof HTMLElement && !from ? element.innerText : (element.textContent ?? '');
  });
}

export async function readOptional(element: Locator, rule: TextRule = {}): Promise<string | undefined> {
  const texts = (await element.evaluateAll(textsOf, rule)).map((text) => {
    const plain = text.replace(/\s+/g, ' ').trim();
    const match = rule.pattern ? new RegExp(rule.pattern).exec(plain) : [plain];
    return match?.[1] ?? match?.[0] ?? '';
  });
  if (texts.length > 1 && rule.join === undefined)
    throw new Error(`${element} matches ${texts.length} elements, not one.`);
  return texts.filter(Boolean).join(rule.join) || undefined;
}

export async function readText(element: Locator, rule: TextRule = {}): Promise<string> {
  await element.waitFor({ state: 'attached', timeout: 5000 });
  const text = await readOptional(element, rule);
  if (text === undefined && rule.pattern)
    throw new Error(`The text of ${element} does not match /${rule.pattern}/.`);
  return text ?? '';
}

/** The one number in a text such as "$1,299.50". Anything doubtful is an error. */
export function parseNumber(text: string, comma = false): number {
  const [digits, ...more] = text.match(/\d{1,3}(?: \d{3})+(?:[.,]\d+)?|\d+(?:[.,']\d+)*|[.,]\d+/g) ?? [];
  const shape = comma ? /^(\d*|\d{1,3}([. ']\d{3})+)(,\d+)?$/ : /^(\d*|\d{1,3}([, ']\d{3})+)(\.\d+)?$/;
  const [before = '', after = ''] = digits ? text.split(digits) : [];
  // "1.2k" is not 1.2, and "($5.00)" may be an accountant's minus.
  const isDoubtful = /^[kKM]\b/.test(after) || /^\(\p{Sc}$/u.test(before);
  if (!digits || more.length > 0 || isDoubtful || !shape.test(digits))
    throw new Error(`"${text}" does not hold exactly one number.`);
  const value = Number(comma ? digits.replace(/[. ']/g, '').replace(',', '.') : digits.replace(/[, ']/g, ''));
  return /((^|[\s\p{Sc}(:])[-−–]|(^|: ?)[-−–] )(\p{Sc} ?)?$/u.test(before) ? -value : value;
}

export async function readNumber(element: Locator, rule: TextRule = {}): Promise<number> {
  return parseNumber(await readText(element, rule), rule.comma);
}

/** With `list`, the items' parent, a list that is gone or has changed its shape is not taken for an empty one. */
export async function readEach<T>(
  items: Locator,
  read: (item: Locator) => Promise<T>,
  list?: Locator,
): Promise<T[]> {
  await list?.waitFor({ state: 'attached', timeout: 5000 });
  const all = await items.all();
  const others = all.length === 0 ? await list?.locator(':scope > :visible').count() : 0;
  if (others && others > 1) throw new Error(`${list} holds ${others} elements, but none matches ${items}.`);
  return Promise.all(all.map(read));
}

export async function exists(element: Locator): Promise<boolean> {
  return (await element.count()) > 0;
}

/** A link or a `div` has no `disabled` attribute, and pages give it a class of that name instead. */
export async function looksDisabled(control: Locator): Promise<boolean> {
  const hasClass = (element: Element) =>
    getComputedStyle(element).pointerEvents === 'none' ||
    getComputedStyle(element).cursor === 'not-allowed' ||
    element.closest('[inert]') !== null ||
    (element.matches('a:not([href], [role], [onclick], [tabindex])') &&
      getComputedStyle(element).cursor === 'default') ||
    [
      ...element.classList,
      ...(element.matches('li > :only-child') ? (element.parentElement?.classList ?? []) : []),
    ].some((name) => /^(\w+-+)*disabled$/.test(name) && !/\b(not|no)-/.test(name));
  return (await control.isDisabled()) || control.evaluate(hasClass);
}

/** The rows of a table under the named columns, for comparing with the rows of a test. */
export async function tableRows(table: Locator, columns: string[]): Promise<string[][]> {
  const [header = [], ...rows] = await table
    .getByRole('row')
    .evaluateAll((all) =>
      all.map((row) =>
        [...row.children].map((cell) => (cell as HTMLElement).innerText.replace(/\s+/g, ' ').trim()),
      ),
    );
  const indexes = columns.map((column) => header.findIndex((name) => label(column).test(name)));
  return rows.map((row) => indexes.map((index) => row[index] ?? '(no such column)'));
}
