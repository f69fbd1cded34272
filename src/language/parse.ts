import { CucumberExpression } from '@cucumber/cucumber-expressions';
import type { Call } from '../core/expression.js';
import { QUOTED, unquote } from '../core/quotes.js';
import { parseTemplate, render, type Params, type Template } from '../core/template.js';
import { PHRASES, type Command, type Phrase } from './phrases.js';
import { NoMatch, createRegistry, slotFor, type Slots } from './vocabulary.js';

export interface Clause {
  command: Command;
  checks: boolean;
}

const JOINT = /(,? and then |,? then |,? and |, |; |\. )/;
const SUBJECT = /^(?:(?:then|and|now|please) )?(?:(?:i|we|(?:the )?user) )?/;
const CHECKING =
  /^(?:verify|verifies|check|ensure|expect|assert|make sure|wait until|wait for)(?: that)? (?=.+ (?:is|are|has|appears|contains|disappears)\b)/;
const LONGEST_CLAUSE = 4;

const registry = createRegistry();
const outlines = createRegistry({ outline: true });
const expressionOf = memoised((source) => new CucumberExpression(source, registry).regexp);
const outlineOf = memoised((source) => new CucumberExpression(source, outlines).regexp);

function memoised(make: (source: string) => RegExp) {
  const made = new Map<string, RegExp>();
  return (source: string) => made.get(source) ?? (made.set(source, make(source)).get(source) as RegExp);
}

/** A pattern with a target in it is slow to compile, so it is built only where the words around that fit. */
function mayFit(source: string, words: string): boolean {
  const [opening = ''] = source.split(' ');
  const opens =
    opening.startsWith('{') || opening.split('/').some((word) => words.startsWith(word.replace(/\(.*/, '')));
  return opens && outlineOf(source).test(words);
}

/** Cucumber's own `match` also works out where each value stands, which takes tens of milliseconds. */
function valuesIn(words: string, source: string, slots: Slots): unknown[] | undefined {
  const [whole, ...groups] = expressionOf(source).exec(words) ?? [];
  if (whole === undefined) return undefined;
  return [...source.matchAll(/\{(\w+)\}/g)]
    .map(([, type], at): unknown =>
      registry.lookupByTypeName(type as string)?.transform(slots, [groups[at] ?? '']),
    )
    .filter((value) => value !== undefined);
}

function matchPhrase(phrase: Phrase, words: string, slots: Slots): Command | undefined {
  for (const source of phrase.expressions.filter((each) => mayFit(each, words))) {
    try {
      const values = valuesIn(words, source, slots);
      const opensPage = /^(open|am|should be)/.test(source) && source.endsWith('{path}');
      // `open "Settings"` may mean anything; `open "/settings"` is an address.
      if (values && !(opensPage && !/^(\/|\.\/|https?:|file:)/.test(render(String(values[0]), slots.params))))
        return phrase.build(...(values as never[]));
    } catch (error) {
      if (!(error instanceof NoMatch)) throw error;
    }
  }
  return undefined;
}

function parseClause(text: string, slots: Slots, isClaim: boolean): Clause | undefined {
  const bare = text.replace(SUBJECT, '').replace(CHECKING, '').replace(SUBJECT, '');
  // 'I am on "/cart"' sets the scene in a Given. In a claim, going there would make it true.
  const words = isClaim ? bare.replace(/^(am|is) (?=on |at )/, 'should be ') : bare;
  for (const phrase of PHRASES) {
    const command = matchPhrase(phrase, words, slots);
    if (command) return { command, checks: phrase.checks };
  }
  return undefined;
}

function mask(instruction: Template, slots: Slots): string {
  const hold = (value: string) => slotFor(slots.values.push(value) - 1);
  let masked = '';
  let end = 0;
  const bare = (text: string) =>
    parseTemplate(text)
      .map((part) => (typeof part === 'string' ? part.replace(/[‹›]/g, '?') : hold(`{${part.param}}`)))
      .join('')
      .replace(/(?<=^|\s)(?:https?:\/\/|\/)[^\s‹]*[^\s‹,.;](?=[,.;]?(?:\s|$))/gi, hold);
  for (const match of instruction.matchAll(QUOTED)) {
    masked += bare(instruction.slice(end, match.index)) + hold(unquote(match));
    end = match.index + match[0].length;
  }
  return (masked + bare(instruction.slice(end)))
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/[.!]$/, '');
}

/** The clauses of an instruction, or nothing unless every word of it is understood. */
export function parseInstruction(
  instruction: Template,
  params: Params = {},
  isClaim = false,
): Clause[] | undefined {
  const slots: Slots = { values: [], params };
  const pieces = mask(instruction, slots).split(JOINT);
  const clauses: Clause[] = [];
  for (let start = 0; start < pieces.length;) {
    // A joining word can be part of a name, as in "the Terms and Conditions link".
    let found: Clause | undefined;
    let end = start + 1;
    for (; !found && end <= pieces.length && end - start < 2 * LONGEST_CLAUSE; end += 2)
      found = parseClause(pieces.slice(start, end).join(''), slots, isClaim);
    if (!found) return undefined;
    clauses.push(found);
    start = end - 1;
  }
  return clauses;
}

/** The target that a description such as `the "Save" button` names. */
export function parseTarget(description: Template) {
  const [clause, ...more] = parseInstruction(`click ${description}`) ?? [];
  return clause?.command.do === 'click' && more.length === 0 ? clause.command.target : undefined;
}

/** The words for data, where `_` is a quoted name, and the reading that they stand for. */
const DATA: [string, (first: Template, second: Template) => Call][] = [
  ['(the )?(value of (the )?)?_( value| field)?', (name) => ['value', name]],
  ['(the )?_ (cell )?(of|in) the _ row', (header, row) => ['cell', row, header]],
  ['(the )?_ column', (header) => ['column', header]],
  ['(the rows of )?the table', () => ['rows']],
  ['(the rows of )?the _ table', (name) => ['rows', ['section', name]]],
];

export function parseData(description: Template): Call | undefined {
  const slots: Slots = { values: [], params: {} };
  const words = mask(description, slots);
  const [, build] =
    DATA.find(([form]) => new RegExp(`^${form.replaceAll('_', '‹\\d+›')}$`).test(words)) ?? [];
  return build?.(slots.values[0] ?? '', slots.values[1] ?? '');
}
