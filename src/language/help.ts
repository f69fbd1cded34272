// Says which words of a sentence were not understood, and which phrase is nearest.
import { contentWords, nearest } from '../core/labels.js';
import type { Template } from '../core/template.js';
import { mentions } from '../core/text.js';
import { ACTIONS } from './action-phrases.js';
import { CHECKS } from './check-phrases.js';
import { parseClause, predicatesOf, type Context } from './clause.js';
import type { Phrase } from './commands.js';
import { parseInstruction, piecesOf } from './parse.js';
import { Reader } from './pattern.js';
import { RULES } from './rules.js';
import { spelled, tokensOf, type Token } from './tokens.js';

/** A thing on the screen, with the phrase's verb for what is usually done with it. */
export interface Nameable {
  name: string;
  does: 'click' | 'fill' | 'select' | 'check';
}

const shape = (sentence: string) => sentence.replace(/"[^"]*"/g, '""');
const quote = (text: string) => JSON.stringify(text);

function furthest(tokens: Token[], context: Context): { phrase?: Phrase; rest: Token[] } {
  const attempts = predicatesOf(tokens, context).flatMap(({ tokens: own, phrases }) => {
    const reader = new Reader(own, context.params, RULES);
    return phrases.flatMap((phrase) =>
      phrase.patterns.map((pattern) => {
        const { tokens: taken, missing } = reader.progress(pattern);
        return { phrase, missing, rest: own.slice(taken) };
      }),
    );
  });
  return (
    attempts
      .filter(({ missing }) => missing < Infinity)
      .sort((a, b) => a.rest.length - b.rest.length || a.missing - b.missing)[0] ?? { rest: tokens }
  );
}

/** The thing that the sentence speaks of most. */
function spokenOf(sentence: string, things: Nameable[]): Nameable | undefined {
  const share = ({ name }: Nameable) =>
    mentions(sentence, name)
      ? 100 + name.length
      : contentWords(name).filter((word) => mentions(sentence, word)).length;
  return things.filter(share).sort((a, b) => share(b) - share(a))[0];
}

function suggestion(
  tokens: Token[],
  phrase: Phrase | undefined,
  thing: Nameable | undefined,
  isClaim: boolean,
) {
  const [value = '…'] = tokens.flatMap((token) => token.value ?? []).filter((each) => each !== thing?.name);
  if (thing) {
    const name = quote(thing.name);
    const [act, claim] = {
      click: [`click ${name}`, `I should see ${name}`],
      fill: [`fill ${name} with ${quote(value)}`, `the ${name} field has the value ${quote(value)}`],
      select: [`select ${quote(value)} from ${name}`, `${quote(value)} is selected in ${name}`],
      check: [`check ${name}`, `${name} is checked`],
    }[thing.does];
    return isClaim ? claim : act;
  }
  const examples = (isClaim ? CHECKS : ACTIONS).map(({ example }) => example);
  const own = tokens.flatMap((token) => token.value ?? []);
  const example =
    phrase?.example ??
    examples.find((each) => shape(each) === nearest(shape(spelled(tokens)), examples.map(shape), 1)[0]) ??
    '';
  return example
    .replace(own.length < 2 ? / in the "[^"]*" row$/ : /$/, '')
    .replace(/"[^"]*"/g, (given) => (own.length > 0 ? quote(own.shift() ?? '') : given));
}

/** Lines for an error. `things` are what the screen shows. */
export function helpFor(instruction: Template, context: Context, things: Nameable[] = []): string[] {
  const all = tokensOf(instruction).slice(0, 200);
  const clauses = piecesOf(all).map(({ from, to }) => all.slice(from, to));
  const tokens = clauses.find((clause) => !parseClause(clause, context));
  if (!tokens || parseInstruction(instruction, context.params, context.isClaim)) return [];
  const { phrase, rest } = furthest(tokens, context);
  const thing = spokenOf(spelled(tokens), things);
  return [
    rest.length > 0 ? `Not understood: ${spelled(rest)}` : `Something is missing after: ${spelled(tokens)}`,
    `Nearest phrase: ${suggestion(tokens, phrase, thing, context.isClaim)}`,
  ];
}
