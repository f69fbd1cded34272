import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { evaluate, judge, type Facts, type FunctionName } from '../checks/evaluate.js';
import { Unreadable, showValue, textOfValue, type Value } from '../checks/scalars.js';
import {
  isReading,
  printExpression,
  readingsIn,
  type Call,
  type Datum,
  type Expression,
  type PLACES,
  type READINGS,
  type Reading,
} from '../core/expression.js';
import { searchLists } from './lists.js';
import { WorkWait, settled, type WaitOptions } from './settle.js';
import { askWatcher, framesOf, watchContext, watchedOf } from './watch.js';

type Builders = Record<
  FunctionName | (typeof READINGS | typeof PLACES)[number],
  (...args: Expression[]) => Call
>;

/** Builds the readings and predicates of a check, as in `is.sorted(the.column('Price'), 'descending')`. */
export const the = new Proxy({} as Builders, {
  get:
    (_target, name) =>
    (...args: Expression[]) => [String(name), ...args],
});

export const is = the;

/** Each reading from the first frame that has it. Gives nothing if the page moved on meanwhile. */
async function readOnce(page: Page, calls: Call[]): Promise<Reading[] | undefined> {
  let found = await askWatcher(page.mainFrame(), 'read', calls);
  const lacks = (reading?: Reading) =>
    reading && ('missing' in reading || ('all' in reading && reading.all.length === 0));
  for (const frame of framesOf(page).slice(1)) {
    const isShown =
      found?.some(lacks) &&
      (await frame.frameElement().then(
        (owner) => owner.isVisible(),
        () => false,
      ));
    const inner = isShown ? await askWatcher(frame, 'read', calls) : undefined;
    found = found?.map((reading, index) =>
      lacks(reading) && inner?.[index] && !lacks(inner[index]) ? inner[index] : reading,
    );
  }
  return found;
}

/** Pages through the lists that render lazily, and joins what each page showed. */
async function readWhole(page: Page, calls: Call[], first: Reading[]): Promise<Reading[]> {
  const seen = calls.map(() => new Map<number | undefined, Datum>());
  const collect = async () => {
    (await readOnce(page, calls))?.forEach(
      (reading, index) =>
        'all' in reading && reading.all.forEach((datum) => seen[index]?.set(datum.offset, datum)),
    );
  };
  const outcome = await searchLists(page, collect, false);
  return first.map((reading, index) => {
    if (!('all' in reading && reading.lazy) || outcome === 'no list') return reading;
    if (outcome === 'unfinished')
      return { missing: 'A list is too long to read. Filter it first.', ambiguous: true };
    return { all: [...(seen[index]?.values() ?? [])].sort((a, b) => Number(a.offset) - Number(b.offset)) };
  });
}

/** What the screen shows for each reading of some expressions. */
export async function factsFor(page: Page, expressions: Expression[]): Promise<Facts | undefined> {
  const calls = [
    ...new Map(expressions.flatMap(readingsIn).map((call) => [printExpression(call), call])).values(),
  ];
  const first = await readOnce(page, calls);
  const readings = first?.some((reading) => 'all' in reading && reading.lazy)
    ? await readWhole(page, calls, first)
    : first;
  const byCall = new Map(calls.map((call, index) => [printExpression(call), readings?.[index] as Reading]));
  const { remembered } = await watchContext(page.context());
  return readings && { read: (call) => byCall.get(printExpression(call)) as Reading, remembered };
}

/** The readings of a check, each with the property that is taken of it. */
function factsIn(expression: Expression): Call[] {
  if (!Array.isArray(expression)) return [];
  const [name, ...args] = expression;
  return isReading(name) || /^(count|sum|colour|icon|bold|checked|disabled|error|note|part)$/.test(name)
    ? [expression, ...args.flatMap((arg) => (isReading(name) ? [] : factsIn(arg)))]
    : args.flatMap(factsIn);
}

export function describeFacts(check: Expression, { read, remembered }: Facts): string[] {
  const lines = factsIn(check).flatMap((call) => {
    try {
      return `${printExpression(call)} is ${showValue(evaluate(call, { read, remembered }))}`;
    } catch (error) {
      if (error instanceof Unreadable) return [];
      throw error;
    }
  });
  const earlier = Object.entries(remembered).filter(([name]) =>
    printExpression(check).includes(JSON.stringify(name)),
  );
  return [...new Set(lines), ...earlier.map(([name, value = '']) => `${name} was ${showValue(value)}`)];
}

/** Retries until the check holds on a page whose work is done. Gives the data that broke it, if it does not. */
export async function faultOf(
  page: Page,
  check: Expression,
  options: WaitOptions & { timeout: number; brief?: boolean },
): Promise<string[] | undefined> {
  const deadline = Date.now() + options.timeout;
  for (const wait = new WorkWait(page, options); ; await pause(25)) {
    const isSettled = options.brief || (await wait.isOver());
    const facts = isSettled || Date.now() >= deadline ? await factsFor(page, [check]) : undefined;
    const { holds, reasons } = facts ? judge(check, facts) : { holds: false, reasons: [] };
    if (holds && isSettled) return undefined;
    if (facts && !holds && Date.now() >= deadline) return [...reasons, ...describeFacts(check, facts)];
    if (page.isClosed()) return ['The page was closed.'];
  }
}

/** The values of some expressions, once the page has settled and shows them. */
export async function valuesOf(
  page: Page,
  expressions: Expression[],
  options: WaitOptions = {},
): Promise<Value[]> {
  await settled(page, options);
  const deadline = Date.now() + (await watchContext(page.context())).patience;
  for (; ; await pause(50)) {
    try {
      const facts = await factsFor(page, expressions);
      if (facts) return expressions.map((expression) => evaluate(expression, facts));
      if (page.isClosed()) throw new Error('The page was closed.');
    } catch (error) {
      if (!(error instanceof Unreadable) || Date.now() >= deadline) throw error;
    }
  }
}

function toPlain(value: Value): unknown {
  return Array.isArray(value) ? value.map(toPlain) : typeof value === 'object' ? textOfValue(value) : value;
}

/** Reads a value or a list from the screen. */
export async function readValue(page: Page, expression: Expression, options?: WaitOptions): Promise<unknown> {
  return (await valuesOf(page, [expression], options)).map(toPlain)[0];
}

/** Reads lists that stand side by side, as one object for each row. */
export async function readRows(
  page: Page,
  fields: Record<string, Expression>,
  options?: WaitOptions,
): Promise<unknown[]> {
  const lists = (await valuesOf(page, Object.values(fields), options)).map((value) =>
    [toPlain(value)].flat(),
  );
  if (new Set(lists.map(({ length }) => length)).size > 1)
    throw new Error(`The lists ${Object.keys(fields).join(', ')} differ in length.`);
  return (lists[0] ?? []).map((_, row) =>
    Object.fromEntries(Object.keys(fields).map((key, column) => [key, lists[column]?.[row]])),
  );
}

/** Keeps what the screen shows now, for a later step. */
export async function remember(
  page: Page,
  name: string,
  expression: Expression,
  options?: WaitOptions,
): Promise<void> {
  const [value] = await valuesOf(page, [expression], options);
  (await watchContext(page.context())).remembered[name] = value;
}

/** A remembered value as text. `unique` is one that differs in each run. */
export function recall(page: Page, name: string): string {
  const remembered = watchedOf(page.context())?.remembered ?? {};
  if (name === 'unique')
    remembered.unique ??= `u${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
  const value = remembered[name];
  if (value === undefined || Array.isArray(value))
    throw new Error(`No earlier step has remembered {${name}}.`);
  return textOfValue(value);
}
