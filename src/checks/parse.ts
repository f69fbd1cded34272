// Reads a check as a model writes it: `sorted(column("Price"), "descending")`.
import { Rejection } from '../core/errors.js';
import { FUNCTIONS } from './evaluate.js';
import { PLACES, READINGS, type Expression } from '../core/expression.js';

const KNOWN = new Set<string>([...READINGS, ...FUNCTIONS, ...PLACES, 'before']);
const TOKEN = /\s*(?:("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(-?\d+(?:\.\d+)?)|(\w+|\{\w+\})|(\S))/gsy;
const LONGEST = 2000;
const DEEPEST = 12;

export function parseExpression(source: string): Expression {
  const refuse = (why: string) => new Rejection('schema', `${why} in ${source.slice(0, 200)}`);
  if (source.length > LONGEST) throw refuse(`more than ${LONGEST} characters`);
  const tokens = [...source.matchAll(TOKEN)];
  let at = 0;
  const takes = (mark: string) => tokens[at]?.[4] === mark && ++at > 0;
  const parse = (depth: number): Expression => {
    const [, quoted, number, name] = tokens[at++] ?? [];
    // A backslash stays unless it guards a quote or another backslash, so that "\d" is a pattern.
    if (quoted !== undefined) return quoted.slice(1, -1).replace(/\\(["'\\])/g, '$1');
    if (number !== undefined) return Number(number);
    if (name?.startsWith('{')) return name;
    if (name === 'true' || name === 'false') return name === 'true';
    if (name === undefined || !KNOWN.has(name))
      throw refuse(name ? `there is no function "${name}"` : 'a value is missing');
    if (depth > DEEPEST) throw refuse(`calls are nested more than ${DEEPEST} deep`);
    if (!takes('(')) throw refuse(`"(" is missing after ${name}`);
    const args: Expression[] = [];
    while (!takes(')')) {
      if (args.length > 0 && !takes(',')) throw refuse('"," or ")" is missing');
      args.push(parse(depth + 1));
    }
    return [name, ...args];
  };
  const expression = parse(0);
  if (at < tokens.length) throw refuse('there is more after the end');
  return expression;
}
