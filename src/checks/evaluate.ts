// The predicates. A model may write a check, but only this decides whether it holds.
import { isReading, printExpression, type Call, type Expression, type Reading } from '../core/expression.js';
import { fold, occurrences, sameLabel, isObjectIn } from '../core/text.js';
import { comparing, requireOneUnit, requireUnitOfTotal, inOneLanguage } from './order.js';
import {
  type Value,
  type Scalar,
  isDatum,
  maybeNumber,
  asNumber,
  textOfValue,
  maybeDate,
  maybeAmount,
  rounded,
  needed,
  langOf,
  asTruth,
  asDatum,
  Unreadable,
  listOf,
  showValue,
} from './scalars.js';

export interface Facts {
  read(call: Call): Reading;
  /** Values that earlier steps kept, by name. */
  remembered: Record<string, Value | undefined>;
  /** Told of the first value that breaks a rule. */
  explain?(reason: string): void;
}

/** A computed figure is equal to one that is shown if it rounds to it, but never by more than a cent. */
function roundAlike(a: Scalar, b: Scalar): boolean {
  const decimals = [a, b].filter(isDatum).map((each) => String(maybeNumber(each)).split('.')[1]?.length ?? 0);
  return Math.abs(asNumber(a) - asNumber(b)) < 0.5 / 10 ** Math.max(2, ...decimals);
}

function areEqual(a: Scalar, b: Scalar): boolean {
  if (typeof a === 'number' || typeof b === 'number') return roundAlike(a, b);
  if (sameLabel(textOfValue(a), textOfValue(b))) return true;
  // A bare figure or an ISO date says nothing of how the page writes it.
  const [constant, other] = typeof a === 'string' ? [a, b] : [b, a];
  if (typeof constant !== 'string') return false;
  if (/^\d{4}-\d\d-\d\d$/.test(constant)) return Math.floor(maybeDate(other) ?? NaN) === maybeDate(constant);
  return (
    /^-?(0|[1-9]\d*)(\.\d+)?$/.test(constant) &&
    !/\p{L}{4}|\d\p{Lu}\b|\p{L}-?\d/u.test(textOfValue(other)) &&
    maybeAmount(other) === Number(constant)
  );
}

const ordered = (holds: (order: number) => boolean) => (a: Scalar, b: Scalar) =>
  holds(
    typeof a === 'number' || typeof b === 'number'
      ? rounded(asNumber(a) - asNumber(b))
      : comparing([a, b])(a, b),
  );

type OverEach = (...args: Scalar[]) => Scalar;

/** These take single values. Given lists, they are applied row by row. */
const FOR_EACH = {
  equal: areEqual,
  contains: (a, b) => {
    const commands = (isDatum(a) ? a.commands : undefined) ?? [];
    return (
      occurrences(textOfValue(a), textOfValue(b)) >
      commands.filter((each) => isObjectIn(each, textOfValue(b))).length
    );
  },
  includes: (a, b) => fold(textOfValue(b)) !== '' && fold(textOfValue(a)).includes(fold(textOfValue(b))),
  matches: (a, pattern) => new RegExp(String(pattern), 'i').test(textOfValue(a)),
  part: (a, pattern) => {
    const found = new RegExp(String(pattern), 'i').exec(textOfValue(a));
    return { text: needed(found?.[1] ?? found?.[0], a, `like /${String(pattern)}/`), lang: langOf(a) };
  },
  greater: ordered((order) => order > 0),
  less: ordered((order) => order < 0),
  atLeast: ordered((order) => order >= 0),
  atMost: ordered((order) => order <= 0),
  and: (...all) => all.map(asTruth).every(Boolean),
  or: (...all) => all.map(asTruth).some(Boolean),
  not: (a) => !asTruth(a),
  empty: (a) => textOfValue(a).trim() === '',
  number: asNumber,
  date: (a) => Math.floor(needed(maybeDate(a), a, 'a date')),
  plus: (...all) => rounded(all.map(asNumber).reduce((a, b) => a + b)),
  minus: (a, b) => rounded(asNumber(a) - asNumber(b)),
  times: (a, b) => rounded(asNumber(a) * asNumber(b)),
  icon: (a) => asDatum(a).icon ?? '',
  colour: (a) => asDatum(a).colour ?? '',
  bold: (a) => asDatum(a).bold === true,
  checked: (a) => needed(asDatum(a).checked, a, 'something that can be checked'),
  disabled: (a) => needed(asDatum(a).disabled, a, 'a control'),
  error: (a) => needed(asDatum(a).error, a, 'a field'),
  note: (a) => needed(asDatum(a).note, a, 'a field'),
} satisfies Record<string, OverEach>;

function filled(list: Scalar[]): Scalar[] {
  if (list.length === 0) throw new Unreadable('The list is empty.', true);
  return list;
}

function extreme(list: Scalar[], sign: 1 | -1): Scalar {
  const compare = comparing(filled(list));
  return list.reduce((best, each) => (compare(each, best) * sign > 0 ? each : best));
}

function nth(list: Scalar[], position: number): Scalar {
  const item = list.at(position > 0 ? position - 1 : position);
  if (item === undefined) throw new Unreadable(`The list has no item ${position}.`, true);
  return item;
}

/** Which items are at the extreme, among those that pass the tests. */
function atExtreme(list: Scalar[], tests: Value | undefined, sign: 1 | -1): boolean[] {
  const passes = (at: number) => tests === undefined || asTruth(listOf(tests)[at] ?? '');
  const among = list.filter((_, at) => passes(at));
  const [best, compare] = [extreme(among, sign), comparing(among)];
  return list.map((each, at) => passes(at) && compare(each, best) === 0);
}

type OverList = (list: Scalar[], other: Value | undefined, explain: (reason: string) => void) => Value;

/** These take a whole list first. */
const FOR_LIST = {
  every(list, _, explain) {
    const at = filled(list).map(asTruth).indexOf(false);
    if (at >= 0) explain(`Item ${at + 1} is the first that breaks the rule.`);
    return at < 0;
  },
  some: (list) => list.map(asTruth).includes(true),
  none(list, _, explain) {
    const at = list.map(asTruth).indexOf(true);
    if (at >= 0) explain(`Item ${at + 1} is the first that breaks the rule.`);
    return at < 0;
  },
  count: (list) => list.filter((each) => each !== false).length,
  sum: (list) =>
    rounded(
      requireOneUnit(filled(list))
        .map((each) => needed(maybeAmount(each), each, 'one number'))
        .reduce((a, b) => a + b),
    ),
  min: (list) => extreme(list, -1),
  max: (list) => extreme(list, 1),
  least: (list, tests) => atExtreme(list, tests, -1),
  greatest: (list, tests) => atExtreme(list, tests, 1),
  nth: (list, position) => nth(list, Number(position)),
  where: (list, tests = []) => list.filter((_, at) => asTruth(listOf(tests)[at] ?? '')),
  sorted(list, way, explain) {
    if (way !== 'ascending' && way !== 'descending')
      throw new Unreadable('sorted needs "ascending" or "descending".');
    if (filled(list).every((each) => isDatum(each) && !each.text))
      throw new Unreadable('The list shows no text to go by.');
    const compare = comparing(list);
    const at = list.findIndex(
      (each, index) =>
        index > 0 && compare(list[index - 1] as Scalar, each) * (way === 'ascending' ? 1 : -1) > 0,
    );
    if (at >= 0) explain(`Item ${at + 1}, ${showValue(list[at] as Scalar)}, is the first out of order.`);
    return at < 0;
  },
  unique(list, _, explain) {
    const seen = new Set<string>();
    const twin = filled(list).find((each) => seen.size === seen.add(fold(textOfValue(each))).size);
    if (twin) explain(`${showValue(twin)} comes twice.`);
    return twin === undefined;
  },
} satisfies Record<string, OverList>;

export type FunctionName =
  keyof typeof FOR_EACH | keyof typeof FOR_LIST | 'present' | 'absent' | 'remembered' | 'today';

export const FUNCTIONS = [
  ...Object.keys(FOR_EACH),
  ...Object.keys(FOR_LIST),
  'present',
  'absent',
  'remembered',
  'today',
];

function isPresent(expression: Expression, facts: Facts): boolean {
  try {
    const value = evaluate(expression, facts);
    return Array.isArray(value) ? value.length > 0 : value !== '';
  } catch (error) {
    if (error instanceof Unreadable && error.isAbsent) return false;
    throw error;
  }
}

export function evaluate(expression: Expression, facts: Facts): Value {
  if (!Array.isArray(expression)) return expression;
  const [name, ...args] = expression;
  const [first = ''] = args;
  if (isReading(name)) {
    const reading = facts.read(expression);
    if ('missing' in reading) throw new Unreadable(reading.missing, !reading.ambiguous);
    return 'one' in reading ? reading.one : reading.all;
  }
  if (name === 'present' || name === 'absent') return isPresent(first, facts) === (name === 'present');
  if (name === 'today')
    return Math.floor((Date.now() - new Date().getTimezoneOffset() * 60_000) / 86_400_000);
  if (name === 'remembered') return needed(facts.remembered[String(first)], String(first), 'remembered');
  // The later parts of a condition may read what only the earlier ones show to be there.
  const decided = (name === 'or' || name === 'and') && args.length > 1 ? evaluate(first, facts) : undefined;
  if (decided === (name === 'or')) return decided;
  const values = args.map((arg, index) =>
    index === 0 && decided !== undefined ? decided : evaluate(arg, facts),
  );
  if (name === 'number' && Array.isArray(values[0])) requireOneUnit(values[0]);
  const sum = args.find((arg) => Array.isArray(arg) && arg[0] === 'sum') as Call | undefined;
  if (name === 'equal' && sum) requireUnitOfTotal([...values, evaluate(sum[1] ?? '', facts)].flat());
  if (name === 'date' && Array.isArray(values[0])) values[0] = inOneLanguage(values[0]);
  const [overList, overEach] = [
    (FOR_LIST as Record<string, OverList>)[name],
    (FOR_EACH as Record<string, OverEach>)[name],
  ];
  if (overList) return overList(listOf(values[0] ?? []), values[1], (reason) => facts.explain?.(reason));
  if (!overEach || values.length < overEach.length)
    throw new Unreadable(`${printExpression(expression)} is not a call that can be made.`);
  const lengths = new Set(values.flatMap((value) => (Array.isArray(value) ? value.length : [])));
  if (lengths.size > 1) throw new Unreadable(`The lists in ${printExpression(expression)} differ in length.`);
  const [length] = lengths;
  const at = (index: number) =>
    overEach(...values.map((value) => (Array.isArray(value) ? (value[index] as Scalar) : value)));
  return length === undefined ? at(0) : Array.from({ length }, (_, index) => at(index));
}

/** Whether a check holds and, if not, what broke it. */
export function judge(
  check: Expression,
  facts: Omit<Facts, 'explain'>,
): { holds: boolean; reasons: string[] } {
  const reasons: string[] = [];
  try {
    const value = evaluate(check, { ...facts, explain: (reason) => reasons.push(reason) });
    if (typeof value !== 'boolean')
      throw new Unreadable(
        'It gives a value or a list, not true or false. For a list, say every, some or none.',
      );
    return { holds: value, reasons };
  } catch (error) {
    if (error instanceof Unreadable) return { holds: false, reasons: [error.message] };
    throw error;
  }
}
