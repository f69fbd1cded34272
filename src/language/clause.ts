// One clause: who does it, in which tense, and which phrase it is.
import type { Params } from '../core/template.js';
import { ACTIONS, PASSIVE_ACTIONS } from './action-phrases.js';
import { CHECKS } from './check-phrases.js';
import type { Command, Found, Phrase } from './commands.js';
import { Reader } from './pattern.js';
import { RULES } from './rules.js';
import type { Token } from './tokens.js';
import { DESCRIBING, IRREGULAR_VERBS, NO_NAMES } from './words.js';

export interface Clause {
  command: Command;
  checks: boolean;
}

export interface Context {
  params: Params;
  /** The sentence states an outcome. Only what plainly says that a person does something then acts. */
  isClaim: boolean;
}

/** The words of a clause after its subject, and the phrases that they may be. */
export interface Predicate {
  tokens: Token[];
  phrases: Phrase[];
}

const VERBS = new Set(
  ACTIONS.flatMap(({ patterns }) => patterns.flatMap((each) => each.split(' ', 1)[0]?.split('/') ?? [])),
);
const ENDINGS: [RegExp, string][] = [
  [/$/, ''],
  [/(s|d)$/, ''],
  [/(es|ed|ing)$/, ''],
  [/ing$/, 'e'],
  [/(ies|ied)$/, 'y'],
  [/(.)\1(ed|ing)$/, '$1'],
];

const verbOf = (word: string) =>
  [IRREGULAR_VERBS[word], ...ENDINGS.map(([ending, stem]) => word.replace(ending, stem))].find((each) =>
    VERBS.has(each ?? ''),
  );

export function predicatesOf(tokens: Token[], { params, isClaim }: Context): Predicate[] {
  const reader = new Reader(tokens, params, RULES);
  const ends = (pattern: string, from: number[]) => [
    ...new Set(from.flatMap((at) => reader.match(pattern, at).map(({ end }) => end))),
  ];
  const isName = (at: number) => {
    const { word = '', raw = '' } = tokens[at] ?? {};
    return /^\p{Lu}\p{L}+$/u.test(raw) && !DESCRIBING.has(word) && !NO_NAMES.has(word) && !verbOf(word);
  };
  const people = (from: number[]) => [...ends('<pronoun>', from), ...ends('[<article>] <person>', from)];
  const names = (from: number[]) => from.filter(isName).map((at) => at + 1);

  const starts = ends('[<opener>]', [0]);
  const known = [...starts, ...people(starts)];
  const subjects = [...known, ...names(starts)];
  const claims = ends('<verify> [that]', known);
  const checks = [...subjects, ...claims, ...people(claims), ...names(claims)].map((at) => ({
    tokens: tokens.slice(at),
    phrases: CHECKS,
  }));
  const acts = (isClaim ? ends('[then/now]', known) : ends('[<auxiliary>]', subjects)).flatMap((at) => {
    const [first, ...rest] = tokens.slice(at);
    const verb = first && verbOf(first.word);
    // 'I am on "/cart"' sets the scene in a Given. In a claim, going there would make it true.
    const isScene = /^(am|is|are)$/.test(verb ?? '');
    const isPresent = verb && !/(ed|ing)$/.test(first.word) && !(first.word in IRREGULAR_VERBS);
    // A name is followed by "clicks", and a modifier by "click".
    const lacksEnding = !known.includes(at) && subjects.includes(at) && verb === first?.word && !isScene;
    if (!first || !verb || lacksEnding || (isClaim && (isScene || !isPresent))) return [];
    return { tokens: [{ ...first, word: verb }, ...rest], phrases: ACTIONS };
  });
  const passives = isClaim
    ? []
    : starts.map((at) => ({ tokens: tokens.slice(at), phrases: PASSIVE_ACTIONS }));
  return [...acts, ...passives, ...checks];
}

export function parseClause(tokens: Token[], context: Context): (Clause & { phrase: Phrase }) | undefined {
  for (const predicate of predicatesOf(tokens, context)) {
    const reader = new Reader(predicate.tokens, context.params, RULES);
    for (const phrase of predicate.phrases)
      for (const found of phrase.patterns.flatMap((pattern) => reader.whole(pattern))) {
        const command = phrase.build(found as unknown as Found);
        if (command) return { command, phrase, checks: predicate.phrases === CHECKS };
      }
  }
  return undefined;
}
