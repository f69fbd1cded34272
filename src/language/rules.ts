// The rules that patterns name in braces: targets, places, values and numbers.
import { toChord } from '../core/keys.js';
import { NUMBER_WORDS, ORDINALS } from '../core/labels.js';
import { asTemplate, render, type Template } from '../core/template.js';
import type { Named, WordedScope } from './commands.js';
import { fromTable, oneOf, type Parse, type Rule } from './pattern.js';
import type { Token } from './tokens.js';
import { DESCRIBING, FIELD_KINDS, KINDS, LANDMARKS, LOOKS, ORDERS, STATES, WORDS } from './words.js';

const MOST_SCOPES = 3;
const LONGEST_NAME = 5;

interface Parts {
  value: Template;
  words: string;
  kind: string;
  ordinal?: number;
  head: Named;
  target: Named;
  noun: string;
  landmark: string;
  place: WordedScope;
  scopes?: WordedScope[];
  texts: Template[];
  count: number;
}

const token =
  (read: (token: Token) => unknown): Rule =>
  ({ tokens }, at) => {
    const value = tokens[at] && read(tokens[at]);
    return value === undefined ? [] : [{ value, end: at + 1 }];
  };

/** Each run of up to `most` words from `at` on, the shortest first. */
function runs(tokens: Token[], at: number, most: number, fits: (word: string) => boolean): Parse<string>[] {
  const found: Parse<string>[] = [];
  for (
    let end = at + 1;
    end <= at + most && tokens[end - 1]?.word && fits(tokens[end - 1]?.word ?? '');
    end++
  )
    found.push({
      value: tokens
        .slice(at, end)
        .map(({ word }) => word)
        .join(' '),
      end,
    });
  return found;
}

function ordinalOf({ word }: Token): number | undefined {
  if (word === 'last') return -1;
  return ORDINALS.indexOf(word) + 1 || (/^\d{1,3}(st|nd|rd|th)$/.test(word) && parseInt(word)) || undefined;
}

function named(name: Template | undefined, { kind = 'text', ordinal }: Partial<Parts>): Named {
  // These kinds only help to find a field that has no name.
  const own = name !== undefined && /^(textarea|editor|searchbox)$/.test(kind) ? 'field' : kind;
  const nth = ordinal !== undefined && ordinal > 0 ? ordinal - 1 : ordinal;
  return { name, kind: own === 'text' ? undefined : own, nth, scopes: [] };
}

const asRow = ({ value }: Parts): WordedScope => ({ kind: 'row', text: value });
const asSection = ({ value }: Parts): WordedScope => ({ kind: 'section', text: value });

export const RULES: Record<string, Rule> = {
  value: token(({ value }) => value),
  text: token(({ value, word }) => value ?? /^-?\d+(\.\d+)?$/.exec(word)?.[0]),
  texts: oneOf<Parts>(
    ['{value:text}', ({ value }) => [value]],
    ['{value:text} [,] and {texts}', ({ value, texts }) => [value, ...texts]],
    ['{value:text} , {texts}', ({ value, texts }) => [value, ...texts]],
  ),
  /** `open "Settings"` may mean anything; `open "/settings"` is an address. */
  path: (reader, at) =>
    reader
      .match('[the url/page/address] [the] {value} [page]', at)
      .map(({ value: { value }, end }) => ({ value: value as Template, end }))
      .filter(({ value }) => /^(\/|\.\/|https?:|file:)/.test(render(value, reader.params))),

  count: token(({ word }) =>
    /^\d+$/.test(word)
      ? Number(word)
      : word === 'no'
        ? 0
        : NUMBER_WORDS.includes(word)
          ? NUMBER_WORDS.indexOf(word)
          : undefined,
  ),
  number: oneOf<Parts>(
    ['[exactly] {count}', ({ count }) => count],
    ['[exactly] {value}', ({ value }) => ['number', value]],
  ),
  times: oneOf<Parts>(
    ['[exactly] once', () => '1'],
    ['[exactly] twice', () => '2'],
    ['[exactly] {count} time/times', ({ count }) => String(count)],
    ['[exactly] {value} time/times', ({ value }) => value],
  ),
  // "The first name field" is not the first of the name fields.
  ordinal: (reader, at) =>
    /^(name|page)$/.test(reader.tokens[at + 1]?.word ?? '') ? [] : token(ordinalOf)(reader, at),

  chord: ({ tokens }, at) => runs(tokens, at, 7, (word) => /^[a-z0-9+]+$/.test(word)),
  key: oneOf<Parts>(
    ['[the] {value} key', ({ value }) => (/^\{.+\}$/.test(value) ? value : toChord(value))],
    ['[the] {words:chord} [key]', ({ words }) => toChord(words)],
  ),

  kind: fromTable(KINDS),
  landmark: fromTable(LANDMARKS),
  state: fromTable(STATES),
  order: fromTable(ORDERS),
  direction: fromTable({ up: 'up', down: 'down', left: 'left', right: 'right' }),
  noun: fromTable(Object.fromEntries(WORDS.section.split(', ').map((word) => [word, word]))),

  /** A name without quotes. */
  words: ({ tokens }, at) =>
    runs(tokens, at, LONGEST_NAME, (word) => !DESCRIBING.has(word)).map(({ value, end }) => ({
      value: asTemplate(value),
      end,
    })),
  topic: ({ tokens }, at) =>
    runs(tokens, at, 2, (word) => !DESCRIBING.has(word) && !LOOKS.has(word) && !/\d/.test(word)),
  /** Words that may be a name, with nothing to say what they name. */
  bare: (reader, at) => {
    const { word = '', raw = '' } = reader.tokens[at] ?? {};
    const isLabel = ({ value }: Parse) => raw !== word || !String(value).includes(' ');
    return (word === 'on' ? [] : reader.rule('words', at).filter(isLabel)).map(({ value, end }) => ({
      value: { name: value, scopes: [], unquoted: true },
      end,
    }));
  },

  message: oneOf<Parts>(
    ['[<article>] [{topic}] <message> [<saying>] {value}', ({ value }) => named(value, {})],
    ['[<article>] text/label <saying> {value}', ({ value }) => named(value, {})],
    ['[<article>] {value} [{topic}] <message>', ({ value }) => named(value, {})],
  ),
  head: oneOf<Parts>(
    ['[<article>] [{ordinal}] {value} [{kind}]', (parts) => named(parts.value, parts)],
    ['[<article>] [{ordinal}] {kind} [<called>] {value}', (parts) => named(parts.value, parts)],
    ['[<article>] link to {value}', ({ value }) => named(value, { kind: 'link' })],
    // "The message" describes a text; it does not spell it.
    [
      '[<article>] [{ordinal}] {kind}',
      (parts) => (parts.kind === 'text' ? undefined : named(undefined, parts)),
    ],
    [
      '[<article>] [{ordinal}] {words} {kind}',
      (parts) => (parts.kind === 'text' ? undefined : named(parts.words, parts)),
    ],
  ),
  target: oneOf<Parts>(['{head} [{scopes}]', ({ head, scopes = [] }) => ({ ...head, scopes })]),
  quoted: oneOf<Parts>(['{value}', ({ value }) => named(value, {})]),
  /** What a check may look for. */
  sight: oneOf<Parts>(
    ['{target}', ({ target }) => target],
    ['{head:message} [{scopes}]', ({ head, scopes = [] }) => ({ ...head, scopes })],
  ),
  field: oneOf<Parts>(
    ['{target}', ({ target }) => (FIELD_KINDS.includes(target.kind ?? '') ? target : undefined)],
    ['[the] {value} box [{scopes}]', ({ value, scopes = [] }) => ({ name: value, kind: 'field', scopes })],
    ['[the] {words} box [{scopes}]', ({ words, scopes = [] }) => ({ name: words, kind: 'field', scopes })],
  ),

  toggle: oneOf<Parts>(['{target}', ({ target }) => (target.kind === 'checkbox' ? target : undefined)]),
  place: oneOf<Parts>(
    ['[the] {value} <row>', asRow],
    ['[the] <row> [<holding>] {value}', asRow],
    ['[the] {value} menu', (parts) => ({ ...asSection(parts), isMenu: true })],
    ['[the] {value} <dialog>', (parts) => ({ ...asSection(parts), of: 'dialog' })],
    ['[the] {value} column', (parts) => ({ ...asSection(parts), of: 'column' })],
    ['[the] {value} <section>', asSection],
    ['[the] <section> [for/of/with/containing/named/called] {value}', asSection],
    ['[the] {landmark}', ({ landmark }) => ({ kind: 'landmark', text: landmark })],
    ['the {ordinal} row', ({ ordinal }) => ({ kind: 'position', text: String(ordinal) })],
    [
      'the {words} {noun}',
      ({ words, noun }) => ({ kind: 'section', text: words, noun, isMenu: noun === 'menu' || undefined }),
    ],
  ),
  scope: oneOf<Parts>(
    ['<inside> {place}', ({ place }) => place],
    ['<inside> [the] {value}', asSection],
    ['<beside> {value}', asRow],
    ['for the {value} <row>', asRow],
  ),
  scopes: oneOf<Parts>([
    '{place:scope} [{scopes}]',
    ({ place, scopes = [] }) => (scopes.length < MOST_SCOPES ? [place, ...scopes] : undefined),
  ]),
};
