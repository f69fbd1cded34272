import { Rejection, UsageError } from '../../core/errors.js';
import type { Driver, Move } from '../../loop/driver.js';
import type { Run } from '../../loop/session.js';
import { Actions } from './actions.js';
import { Checks } from './checks.js';
import { Abstain, Finder } from './finder.js';
import { parseInstruction, parseTarget } from './parse.js';

const NOT_UNDERSTOOD = { cause: 'is not a literal phrase, so it needs a model.', details: [] };

/**
 * The embedded driver. It is not a language model: it reads sentences from a fixed table, and
 * abstains when it does not understand one or sees no single best target.
 */
export function literalDriver(how: { handsOver: boolean; fromClause?: number }): Driver {
  return {
    name: 'literal',
    async *moves(run: Run) {
      const finder = new Finder(run, how.handsOver);
      const actions = new Actions(run, finder);
      const { instruction } = run.wording;
      const target = run.task === 'locate' ? parseTarget(instruction) : undefined;
      const clauses =
        run.task === 'act' || run.task === 'assert'
          ? parseInstruction(instruction, run.wording.params)
          : undefined;
      if (!target && !clauses) return NOT_UNDERSTOOD;
      if (run.task === 'assert' && clauses?.some(({ checks }) => !checks))
        throw new UsageError('is an action, not a claim.', ['Use agent.act for it.']);
      try {
        if (target) for await (const step of actions.locate(target)) yield { kind: 'step', step };
        for (const [index, { command, checks }] of (clauses ?? []).entries()) {
          if (index < (how.fromClause ?? 0)) continue;
          const clause = index > 0 ? index : undefined;
          const numbered = (move: Move): Move =>
            move.kind === 'step' ? { ...move, step: { ...move.step, clause } } : move;
          if (checks) yield* (await new Checks(run, finder).moves(command)).map(numbered);
          else for await (const step of actions.steps(command)) yield numbered({ kind: 'step', step });
        }
        return undefined;
      } catch (error) {
        if (error instanceof Abstain) return error.abstention;
        if (!(error instanceof Rejection)) throw error;
        const scopes = (clauses ?? []).flatMap(({ command }) =>
          'target' in command ? (command.target?.scopes ?? []) : [],
        );
        return {
          cause: `cannot go on: ${error.message}`,
          details: [],
          scopes: scopes
            .filter(({ kind }) => kind !== 'landmark')
            .map(({ text }) => run.wording.render(text)),
        };
      }
    },
  };
}
