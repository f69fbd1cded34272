// How values compare. What may be ordered in two ways is not ordered at all.
import {
  type Scalar,
  isDatum,
  Unreadable,
  showValue,
  textOfValue,
  maybeDate,
  maybeAmount,
  rounded,
  maybeNumber,
  needed,
  langOf,
} from './scalars.js';
import { unitOf, languageOfDates, dateIn, timeIn, compareTexts, scalesOfTime } from './values.js';

export function requireOneUnit(values: Scalar[]): Scalar[] {
  const units = new Set(
    values
      .filter(isDatum)
      .map(({ text }) => unitOf(text))
      .filter(Boolean),
  );
  if (units.size > 1) throw new Unreadable(`${showValue(values)} are in different units.`);
  return values;
}

/** A total may say more than its parts do, so only marks of the same sort are compared. */
export function requireUnitOfTotal(values: Scalar[]): void {
  const differ = (mark: RegExp) =>
    new Set(values.filter(isDatum).flatMap(({ text }) => mark.exec(text)?.[0].toLowerCase() ?? [])).size > 1;
  if (differ(/\p{Sc}/u) || differ(/(?<=\d\s?)(?:[A-Z]{2,3}|[km]?[gml])\b|\b[A-Z]{3}(?=\s?\d)/))
    throw new Unreadable(`${showValue(values)} are in different units or currencies.`);
}

export function inOneLanguage(dates: Scalar[]): Scalar[] {
  const lang = languageOfDates(dates.map(textOfValue), dates.find(isDatum)?.lang);
  return dates.map((each) => (isDatum(each) ? { ...each, lang } : each));
}

const lengthIn = (text: string) =>
  /^\d+(:\d\d)+$/.test(text) ? text.split(':').reduce((sum, part) => sum * 60 + Number(part), 0) : undefined;

/** Dates if all are dates, numbers if all are numbers, and otherwise texts. */
export function comparing(values: Scalar[]): (a: Scalar, b: Scalar) => number {
  const texts = values.map(textOfValue);
  const isAmount = (value: Scalar) =>
    typeof value === 'number' || !/^\s*\p{L}{4}\P{Sc}*$/u.test(textOfValue(value));
  const lang = inOneLanguage(values).find(isDatum)?.lang;
  const keys: ((value: Scalar) => number | undefined)[] = [
    (value) => (isDatum(value) ? dateIn(value.text, lang) : maybeDate(value)),
    (value) => lengthIn(textOfValue(value)),
    (value) =>
      /^\d\d?(:\d\d| ?[ap]\.?m)/i.test(textOfValue(value)) ? timeIn(textOfValue(value)) : undefined,
    ...(/^\p{L}/u.test(texts[0] ?? '') ? scalesOfTime(lang) : []).map(
      (placeOf) => (value: Scalar) => placeOf(textOfValue(value)),
    ),
    ...(values.every(isAmount) ? [maybeAmount] : []),
  ];
  const key = keys.find((each) => values.every((value) => each(value) !== undefined));
  if (key === maybeAmount) requireOneUnit(values);
  if (key) return (a, b) => rounded(Number(key(a)) - Number(key(b)));
  const units = new Set(texts.map((text) => text.replace(/[\d\s]/g, '')));
  if (units.size > 1 && texts.every((text) => /^(\d+ ?\p{Ll}{1,3} ?)+$/u.test(text)))
    throw new Unreadable(`${showValue(values)} are in different units.`);

  const figures = values.filter(
    (value) =>
      (isAmount(value) && [...keys, maybeNumber].some((each) => each(value) !== undefined)) ||
      /\p{Sc} ?\d|^\d+ ?\/ ?\d+$|^\d.* ago$/u.test(textOfValue(value)),
  );
  if (figures.length * 2 >= values.length)
    needed(
      undefined,
      values.find((value) => !figures.includes(value)) ?? values[0] ?? '',
      'a number or a date like the others',
    );
  return (a, b) => compareTexts(textOfValue(a), textOfValue(b), langOf(a, b));
}
