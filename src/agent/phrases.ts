import type { Params, Template } from '../core/template.js';
import { parseInstruction } from '../language/parse.js';

/** Whether the literal driver understands an instruction, and if so whether it only checks. */
export function isLiteral(
  instruction: Template,
  params: Params,
  isClaim: boolean,
): 'checks' | 'acts' | undefined {
  const clauses = parseInstruction(instruction, params, isClaim);
  return clauses && (clauses.every(({ checks }) => checks) ? 'checks' : 'acts');
}
