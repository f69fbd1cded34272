// What a model's check must pass before it is stored.
import { Rejection, quoteAll } from '../core/errors.js';
import { QUOTED, unquote } from '../core/quotes.js';
import { asTemplate, paramsInData, render, type Params } from '../core/template.js';
import { mentions, plain } from '../core/text.js';
import type { Wording } from '../core/wording.js';
import { judge, type Facts } from './evaluate.js';
import {
  isReading,
  mapTexts,
  printExpression,
  readingsIn,
  type Datum,
  type Expression,
  type Reading,
} from '../core/expression.js';

export const filledCheck = (check: Expression, params: Params) =>
  mapTexts(check, (text) => render(text, params));

/** A check that follows the parameters which it holds. Marks are markup, and follow none. */
export function templated(expression: Expression, wording?: Wording): Expression {
  const general = (each: Expression, within = ''): Expression => {
    if (Array.isArray(each)) return [each[0], ...each.slice(1).map((arg) => general(arg, each[0]))];
    const [param] =
      wording?.openValues.find(
        ([, value]) => typeof each === 'number' && within !== 'nth' && Number(value) === each,
      ) ?? [];
    if (param) return ['number', `{${param}}`];
    return typeof each !== 'string'
      ? each
      : !wording || /^(at|like|all|remembered)$/.test(within)
        ? asTemplate(each)
        : wording.typed(each);
  };
  return general(expression);
}

/** `stored` is the check with its templates, and `words` what it says. */
export function requireValuesOfClaim(wording: Wording, stored: unknown, words: string): void {
  const used = paramsInData(stored);
  const quoted = [...wording.instruction.matchAll(QUOTED)]
    .map(unquote)
    .filter((text) => paramsInData(text).length === 0);
  const unused = [
    ...wording.openValues.flatMap(([name, value]) => (used.includes(name) ? [] : value)),
    ...quoted.filter((text) => text.trim() && !plain(words).includes(plain(text)) && !mentions(words, text)),
  ];
  if (unused.length > 0)
    throw new Rejection('evidence', `the check must use ${quoteAll(unused)}, which the claim gives.`);
}

/** A figure that the screen shows and nobody gave is today's data, and would fail the test on another day. */
export function refuseTodaysData(check: Expression, given: string): void {
  mapTexts(check, (text, within) => {
    const isName =
      isReading(within) || /^(matches|part|section|remembered)$/.test(within) || text.includes('shape-');
    const figure = isName
      ? undefined
      : text
          .match(/\d{3,}|\d+[.,:]\d+/g)
          ?.find(
            (digits) => !given.includes(digits.replace(/[.,]0+$/, '')) && !/^\d{4}-\d\d-\d\d$/.test(text),
          );
    if (figure)
      throw new Rejection(
        'evidence',
        `${JSON.stringify(text)} is today's data, which the claim does not give. Compare readings, or use matches.`,
      );
    return text;
  });
}

function variantsOf(reading: Reading): Reading[] {
  const changed = (datum: Datum): Datum[] => [
    ...['', 'zq', '0', '987654321', '-987654321', '2999-01-01', '1900-01-01'].map((text) => ({
      ...datum,
      text,
      icon: text && datum.icon && 'zq',
    })),
    ...[/\d+/g, /\p{L}+/gu].map((part) => ({
      ...datum,
      text: datum.text.replace(part, (found) => (/\d/.test(found) ? String(Number(found) + 7) : 'zq')),
    })),
    {
      ...datum,
      colour: 'zq',
      bold: !datum.bold,
      checked: !datum.checked,
      disabled: !datum.disabled,
      error: datum.error ? '' : 'zq',
      note: 'zq',
    },
  ];
  if ('one' in reading) return [...changed(reading.one).map((one) => ({ one })), { missing: '' }];
  if ('missing' in reading) return changed({ text: '' }).map((one) => ({ one }));
  const { all } = reading;
  return [
    [],
    all.toReversed(),
    [...all, all[0] ?? { text: 'zq' }],
    ...changed(all[0] ?? { text: '' }).map((first) => [first, ...all.slice(1)]),
  ].map((each) => ({ all: each }));
}

/** Changes each reading in turn. A check that no value breaks proves nothing. */
export function requireAbleToFail(check: Expression, facts: Omit<Facts, 'explain'>): void {
  const constants: string[] = [];
  mapTexts(check, (text) => (constants.push(text), text));
  const isExistence = Array.isArray(check) && /present\(|absent\(/.test(printExpression(check));
  const breaks = readingsIn(check).some((call) => {
    const original = facts.read(call);
    const injected = constants.map((text): Reading =>
      'all' in original
        ? { all: [...original.all, { text, icon: text, colour: text }] }
        : { one: { text, colour: text } },
    );
    return [...variantsOf(original), ...injected].some((variant) => {
      const read: Facts['read'] = (each) =>
        printExpression(each) === printExpression(call) ? variant : facts.read(each);
      const { holds, reasons } = judge(check, { ...facts, read });
      // Breaking only by being unreadable shows that the place is there, not that the claim is tested.
      return (
        !holds &&
        (isExistence || !('missing' in variant)) &&
        (reasons.length === 0 || 'all' in variant || isExistence)
      );
    });
  });
  if (!breaks) throw new Rejection('evidence', 'that check holds whatever the screen shows.');
}
