// A check in words, for plans, reports, specs and the model that reviews it.
import { PLACES, isReading, type Expression } from '../core/expression.js';

/** `$1` stands for the first argument, and `$in` for the place, if one is given. */
const WORDS: Record<string, string> = {
  value: 'the value of $1$in',
  control: 'the control $1$in',
  cell: 'the $2 cell of the $1 row$in',
  column: 'the $1 column$in',
  rows: 'the rows$in',
  like: 'the part $2 of each item in $1$in',
  all: 'each element $1$in',
  at: 'the element $1$in',
  texts: 'all the text$in',
  errors: 'the error messages$in',
  url: 'the URL',
  title: 'the title',
  row: 'the $1 row',
  section: 'the $1 section',
  dialog: 'the dialog',
  landmark: 'the $1',
  position: 'row $1',
  remembered: 'the earlier $1',
  today: "today's date",
  equal: '$1 equals $2',
  contains: '$1 contains the words $2',
  includes: '$1 includes $2',
  matches: '$1 fits the pattern $2',
  part: 'the part of $1 that fits $2',
  greater: '$1 is greater than $2',
  less: '$1 is less than $2',
  atLeast: '$1 is at least $2',
  atMost: '$1 is at most $2',
  not: 'not ($1)',
  empty: '$1 is empty',
  number: 'the number in $1',
  date: 'the date in $1',
  minus: '($1 minus $2)',
  times: '($1 times $2)',
  icon: 'the icon of $1',
  colour: 'the colour of $1',
  bold: '$1 is bold',
  checked: '$1 is checked',
  disabled: '$1 is disabled',
  error: 'the error shown for $1',
  note: 'the text under $1',
  every: 'in every row, and there is one, $1',
  some: 'in some row $1',
  none: 'in no row $1',
  count: 'the count of ($1)',
  sum: 'the sum of $1',
  min: 'the least of $1',
  max: 'the greatest of $1',
  least: '$1 is at its least',
  greatest: '$1 is at its greatest',
  nth: 'item $2 of $1',
  where: '($1, where $2)',
  sorted: '$1 is sorted $2',
  unique: '$1 has no value twice',
  present: '$1 is there',
  absent: '$1 is not there',
};
const isPlace = (arg: Expression) => Array.isArray(arg) && PLACES.some((place) => place === arg[0]);

export function inWords(expression: Expression, isInner = false): string {
  if (!Array.isArray(expression)) return JSON.stringify(expression);
  const [name, ...args] = expression;
  const parts = args.map((arg) => inWords(arg, true));
  if (name === 'count' && Array.isArray(args[0]) && isReading(args[0][0]))
    return `the length of ${parts.join()}`;
  const words = WORDS[name];
  if (words === undefined) return isInner ? `(${parts.join(` ${name} `)})` : parts.join(` ${name} `);
  const place = args
    .filter(isPlace)
    .map((arg) => ` in ${inWords(arg)}`)
    .join('');
  return words.replace(/\$(in|\d)/g, (_, which: string) =>
    which === 'in' ? place : (parts[Number(which) - 1] ?? ''),
  );
}
