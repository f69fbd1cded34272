// A check as data: a function's name, then its arguments. It is copied beside compiled specs.

export type Expression = string | number | boolean | Call;
export type Call = [string, ...Expression[]];

/** What the screen shows in one place. */
export interface Datum {
  text: string;
  /** The parts of its text that are the words on plain buttons. */
  commands?: string[];
  /** The language that its numbers and dates are written in. */
  lang?: string;
  icon?: string;
  colour?: string;
  bold?: boolean;
  checked?: boolean;
  disabled?: boolean;
  /** For a field: the message that is marked as its error, and all that stands under it. */
  error?: string;
  note?: string;
  /** For an item of a list that scrolls: how far down it stands. */
  offset?: number;
}

/** What a reading gave. `lazy` lists hold more than they have rendered. */
export type Reading =
  { one: Datum } | { all: Datum[]; lazy?: boolean } | { missing: string; ambiguous?: true };

/** The functions that read the screen. All others work on what these gave. */
export const READINGS = [
  'value',
  'control',
  'cell',
  'column',
  'rows',
  'like',
  'all',
  'at',
  'texts',
  'errors',
  'url',
  'title',
] as const;
/** A reading may end with one of these. */
export const PLACES = ['row', 'section', 'dialog', 'landmark', 'position'] as const;

export const isReading = (name: string) => READINGS.some((each) => each === name);

export function mapTexts(
  expression: Expression,
  change: (text: string, within: string) => string,
  within = '',
): Expression {
  if (!Array.isArray(expression))
    return typeof expression === 'string' ? change(expression, within) : expression;
  const [name, ...args] = expression;
  return [name, ...args.map((arg) => mapTexts(arg, change, name))];
}

export function printExpression(expression: Expression): string {
  if (!Array.isArray(expression)) return JSON.stringify(expression);
  const [name, ...args] = expression;
  return `${name}(${args.map(printExpression).join(', ')})`;
}

export function readingsIn(expression: Expression): Call[] {
  if (!Array.isArray(expression)) return [];
  const [name, ...args] = expression;
  return isReading(name) ? [expression] : args.flatMap(readingsIn);
}
