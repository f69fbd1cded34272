// Matches tokens against a pattern: `word/other`, `<class of words>`, `{rule}`, `{name:rule}` and `[optional]`.
import type { Params } from '../core/template.js';
import type { Token } from './tokens.js';
import { WORDS } from './words.js';

/** What a rule made of the tokens before `end`. */
export interface Parse<Value = unknown> {
  value: Value;
  end: number;
}
export type Rule = (reader: Reader, at: number) => Parse[];
export type Captures = Record<string, unknown>;

type Item = { wordings: string[][] } | { name: string; rule: string } | { optional: Item[] };

const compiled = new Map<string, Item[]>();

function itemsOf(pattern: string): Item[] {
  const toItem = ([whole, optional, words, slot]: RegExpExecArray): Item => {
    if (optional) return { optional: itemsOf(optional) };
    const [name = '', rule = name] = slot?.split(':') ?? [];
    if (slot) return { name, rule };
    const wordings = words ? WORDS[words as keyof typeof WORDS].split(', ') : whole.split('/');
    return { wordings: wordings.map((each) => each.split(' ')) };
  };
  if (!compiled.has(pattern))
    compiled.set(pattern, [...pattern.matchAll(/\[([^\]]+)\]|<(\w+)>|\{([\w:]+)\}|\S+/g)].map(toItem));
  return compiled.get(pattern) as Item[];
}

/** Reads one clause. */
export class Reader {
  private readonly known = new Map<string, Parse[]>();

  constructor(
    readonly tokens: Token[],
    readonly params: Params,
    private readonly rules: Record<string, Rule>,
  ) {}

  has(words: string[], at: number): boolean {
    return words.every((word, offset) => this.tokens[at + offset]?.word === word);
  }

  rule(name: string, at: number): Parse[] {
    const key = `${name} ${at}`;
    if (!this.known.has(key)) this.known.set(key, (this.rules[name] as Rule)(this, at));
    return this.known.get(key) as Parse[];
  }

  /** Every way in which a pattern fits from `at` on. */
  match(pattern: string | Item[], at: number, captures: Captures = {}): Parse<Captures>[] {
    const [item, ...rest] = typeof pattern === 'string' ? itemsOf(pattern) : pattern;
    if (!item) return [{ value: captures, end: at }];
    if ('optional' in item)
      return [...this.match([...item.optional, ...rest], at, captures), ...this.match(rest, at, captures)];
    if ('wordings' in item)
      return item.wordings.flatMap((words) =>
        this.has(words, at) ? this.match(rest, at + words.length, captures) : [],
      );
    return this.rule(item.rule, at).flatMap(({ value, end }) =>
      this.match(rest, end, { ...captures, [item.name]: value }),
    );
  }

  /** The ways in which a pattern takes up the whole clause. */
  whole(pattern: string): Captures[] {
    return this.match(pattern, 0).flatMap(({ value, end }) => (end === this.tokens.length ? [value] : []));
  }

  /** How many tokens the longest beginning of a pattern takes up, and how many of its parts are then missing. */
  progress(pattern: string): { tokens: number; missing: number } {
    const items = itemsOf(pattern);
    const needed = (part: Item[]) => part.filter((item) => !('optional' in item)).length;
    for (let count = items.length; needed(items.slice(0, count)) > 0; count--) {
      const ends = this.match(items.slice(0, count), 0).map(({ end }) => end);
      if (ends.length > 0) return { tokens: Math.max(...ends), missing: needed(items.slice(count)) };
    }
    return { tokens: 0, missing: Infinity };
  }
}

/** A rule of several patterns, each with what it builds. A pattern that builds nothing has not matched. */
export function oneOf<Found>(...rows: [pattern: string, build: (found: Found) => unknown][]): Rule {
  return (reader, at) =>
    rows.flatMap(([pattern, build]) =>
      reader
        .match(pattern, at)
        .map(({ value, end }) => ({ value: build(value as Found), end }))
        .filter(({ value }) => value !== undefined),
    );
}

/** A rule from a table of meanings, each with its wordings. */
export function fromTable(table: Record<string, string>): Rule {
  const rows = Object.entries(table)
    .flatMap(([value, wordings]) => wordings.split(', ').map((each) => ({ value, words: each.split(' ') })))
    .sort((a, b) => b.words.length - a.words.length);
  return (reader, at) =>
    rows.flatMap(({ value, words }) => (reader.has(words, at) ? { value, end: at + words.length } : []));
}
