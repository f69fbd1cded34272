import type { Call } from '../core/expression.js';
import type { Params, Template } from '../core/template.js';
import { parseClause, type Clause, type Context } from './clause.js';
import type { Command, Phrase } from './commands.js';
import { Reader } from './pattern.js';
import { RULES } from './rules.js';
import { tokensOf, type Token } from './tokens.js';

/** A joining word can be part of a name or of a list, so a clause may run over this many. */
const MOST_JOINTS = 12;
const JOINTS = /^(,|;|\.|and|then)$/;

type Parsed = Clause & { phrase: Phrase; tokens: Token[] };

/** Where each run of words between joining words starts and ends. */
export function piecesOf(tokens: Token[]): { from: number; to: number }[] {
  const isJoint = (at: number) => JOINTS.test(tokens[at]?.word ?? ',');
  const pieces: { from: number; to: number }[] = [];
  for (let at = 0, from = 0; at < tokens.length; at++) {
    if (isJoint(at)) from = at + 1;
    else if (isJoint(at + 1)) pieces.push({ from, to: at + 1 });
  }
  return pieces;
}

const scopeCount = (command: Command) => ('target' in command ? command.target?.scopes.length : 0);

/** `"Terms" is checked and disabled`: the words that a clause leaves out are the first of the one before. */
function withWordsOf(before: Parsed, own: Token[], context: Context): Parsed | undefined {
  const readings = before.tokens.slice(1).flatMap((_, index) => {
    const tokens = [...before.tokens.slice(0, index + 1), ...own];
    const clause = parseClause(tokens, context);
    return clause ? [{ ...clause, tokens }] : [];
  });
  const [first] = readings.filter(({ phrase }) => phrase === before.phrase);
  // "Is not checked and disabled" may or may not deny both, and "click "Save" and continue" names no button.
  const isInDoubt = readings.some(({ command, phrase }) => command.do === 'is' && phrase !== before.phrase);
  const isNamed = first?.command.do === 'is' || own.some(({ value }) => value !== undefined);
  return first && isNamed && !isInDoubt && scopeCount(first.command) === scopeCount(before.command)
    ? first
    : undefined;
}

/** The clauses of an instruction, or nothing unless every word of it is understood. */
export function parseInstruction(
  instruction: Template,
  params: Params = {},
  isClaim = false,
): Clause[] | undefined {
  const tokens = tokensOf(instruction);
  const pieces = piecesOf(tokens);
  const context = { params, isClaim };
  const failed = new Set<number>();
  const from = (start: number, before?: Parsed): Clause[] | undefined => {
    if (start === pieces.length) return [];
    for (let end = start; end < Math.min(pieces.length, start + MOST_JOINTS) && !failed.has(start); end++) {
      const own = tokens.slice(pieces[start]?.from, pieces[end]?.to);
      const whole = parseClause(own, context);
      const clause = whole
        ? { ...whole, tokens: own }
        : before && end === start
          ? withWordsOf(before, own, context)
          : undefined;
      const rest = clause && from(end + 1, clause);
      if (clause && rest) return [{ command: clause.command, checks: clause.checks }, ...rest];
    }
    failed.add(start);
    return undefined;
  };
  return pieces.at(-1)?.to === tokens.length ? from(0) : undefined;
}

/** The target that a description such as `the "Save" button` names. */
export function parseTarget(description: Template) {
  const [clause, ...more] = parseInstruction(`click ${description}`) ?? [];
  return clause?.command.do === 'click' && more.length === 0 ? clause.command.target : undefined;
}

/** The words for data, and the reading that they stand for. */
const DATA: [string, (found: { name: Template; row: Template }) => Call][] = [
  ['[the] [value of] [the] {name:value} [value/field]', ({ name }) => ['value', name]],
  ['[the] {name:value} [cell] of/in the {row:value} row', ({ name, row }) => ['cell', row, name]],
  ['[the] {name:value} column', ({ name }) => ['column', name]],
  ['[the rows of] the <table>', () => ['rows']],
  ['[the rows of] the {name:value} <table>', ({ name }) => ['rows', ['section', name]]],
];

export function parseData(description: Template): Call | undefined {
  const reader = new Reader(tokensOf(description), {}, RULES);
  return DATA.flatMap(([pattern, build]) => reader.whole(pattern).map((found) => build(found as never)))[0];
}
