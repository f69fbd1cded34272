import { GuiError, Rejection, UsageError } from '../../core/errors.js';
import type { Abstention, Driver, Move } from '../../loop/driver.js';
import type { Run } from '../../loop/session.js';
import { Actions } from './actions.js';
import { Checks } from './checks.js';
import { Abstain, Finder } from './finder.js';
import { parseInstruction, parseTarget, type Clause } from './parse.js';

const NOT_UNDERSTOOD = { cause: 'is not a literal phrase, so it needs a model.', details: [] };

function abstentionFor(error: unknown, clauses: Clause[], { wording }: Run): Abstention {
  if (error instanceof Abstain) return error.abstention;
  if (!(error instanceof Rejection)) throw error;
  const scopes = clauses.flatMap(({ command }) =>
    'target' in command ? (command.target?.scopes ?? []) : [],
  );
  return {
    cause: `cannot go on: ${error.message}`,
    details: [],
    scopes: scopes.filter(({ kind }) => kind !== 'landmark').map(({ text }) => wording.render(text)),
  };
}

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
      const { instruction, params } = run.wording;
      const target = run.task === 'locate' ? parseTarget(instruction) : undefined;
      const isSentence = run.task === 'act' || run.task === 'assert';
      const clauses = (isSentence && parseInstruction(instruction, params, run.task === 'assert')) || [];
      if (!target && clauses.length === 0) return NOT_UNDERSTOOD;
      if (run.task === 'assert' && clauses.some(({ checks }) => !checks))
        throw new UsageError('is an action, not a claim.', ['Use agent.act for it.']);
      let index = how.fromClause ?? 0;
      try {
        if (target) for await (const step of actions.locate(target)) yield { kind: 'step', step };
        for (; index < clauses.length; index++) {
          const { command, checks } = clauses[index] as Clause;
          const clause = index > 0 ? index : undefined;
          const numbered = (move: Move): Move =>
            move.kind === 'step' ? { ...move, step: { ...move.step, clause } } : move;
          if (checks) yield* (await new Checks(run, finder).moves(command)).map(numbered);
          else for await (const step of actions.steps(command)) yield numbered({ kind: 'step', step });
        }
        return undefined;
      } catch (error) {
        const abstention = abstentionFor(error, clauses, run);
        const firstCheck = clauses.findIndex(({ checks }, at) => checks && at >= index);
        if (run.task !== 'act' || firstCheck < 0) return abstention;
        // A model's "done" must not stand in for a check, so it takes over only where the checks can follow it.
        if (firstCheck === index || clauses.slice(firstCheck).some(({ checks }) => !checks))
          throw new GuiError(abstention.cause, abstention.details);
        run.checksLeftFrom = firstCheck;
        return abstention;
      }
    },
  };
}
