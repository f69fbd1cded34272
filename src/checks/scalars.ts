// The values that a check works on, and what they are as numbers, dates and texts.
import type { Datum } from '../core/expression.js';
import { numberIn, dateIn } from './values.js';

export type Scalar = string | number | boolean | Datum;
export type Value = Scalar | Scalar[];

/** What a check needs is not on the screen, or not of the right sort. The check fails, even under `not`. */
export class Unreadable extends Error {
  constructor(
    message: string,
    /** It is simply not there, which `absent` may ask about. */
    readonly isAbsent = false,
  ) {
    super(message);
  }
}

export const isDatum = (value: unknown): value is Datum => typeof value === 'object' && !Array.isArray(value);
export const langOf = (...values: Scalar[]) => values.find(isDatum)?.lang;
export const listOf = (value: Value) => (Array.isArray(value) ? value : [value]);

export function textOfValue(value: Scalar): string {
  return isDatum(value) ? value.text || (value.icon ?? '') : String(value);
}

export function showValue(value: Value): string {
  const shown = listOf(value)
    .slice(0, 40)
    .map((each) =>
      isDatum(each) || typeof each === 'string'
        ? JSON.stringify(textOfValue(each).slice(0, 120))
        : String(each),
    );
  return Array.isArray(value)
    ? `[${shown.join(', ')}${value.length > 40 ? `, … ${value.length} in all` : ''}]`
    : shown.join();
}

/** A constant of a check is written as code writes it, whatever the page's language. */
export const maybeNumber = (value: Scalar) =>
  typeof value === 'number' ? value : numberIn(textOfValue(value), langOf(value));
/** Among amounts, brackets are an accountant's minus. */
export function maybeAmount(value: Scalar): number | undefined {
  const number = maybeNumber(value);
  return number && /^\(.*\)$/.test(textOfValue(value)) ? -Math.abs(number) : number;
}

export const maybeDate = (value: Scalar) =>
  typeof value === 'number' ? undefined : dateIn(textOfValue(value), langOf(value));

export function needed<T>(found: T | undefined, value: Scalar, what: string): T {
  if (found === undefined) throw new Unreadable(`${showValue(value)} is not ${what}.`);
  return found;
}

export const asNumber = (value: Scalar) => needed(maybeNumber(value), value, 'one number');
export const asTruth = (value: Scalar) =>
  needed(typeof value === 'boolean' ? value : undefined, value, 'true or false');
export const asDatum = (value: Scalar) =>
  needed(isDatum(value) ? value : undefined, value, 'a place on the screen');
export const rounded = (number: number) => Math.round(number * 1e6) / 1e6;
