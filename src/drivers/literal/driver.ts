import type { Locator } from '../../core/steps.js';
import { GuiError, Rejection, UsageError } from '../../core/errors.js';
import type { Abstention, Driver } from '../../loop/driver.js';
import type { Execution } from '../../loop/session.js';
import { Actions } from './actions.js';
import { Checks } from './checks.js';
import { Abstain, Finder, isOutdated } from './finder.js';
import type { Clause } from '../../language/clause.js';
import { parseInstruction, parseTarget } from '../../language/parse.js';

function abstentionFor(error: unknown, clauses: Clause[], { wording }: Execution): Abstention {
  if (error instanceof Abstain) return error.abstention;
  if (!(error instanceof Rejection)) throw error;
  const scopes = clauses.flatMap(({ command }) =>
    'target' in command ? (command.target?.scopes ?? []) : [],
  );
  return {
    cause: `cannot go on: ${error.message}`,
    details: [],
    scopes: scopes
      .filter(({ kind, noun }) => (kind === 'row' || kind === 'section') && !noun)
      .map(({ text }) => wording.render(text)),
  };
}

export interface LiteralSetup {
  /** A model is waiting to take over. */
  handsOver: boolean;
  fromClause?: number;
  /** The locator that that clause had when it was recorded. */
  recorded?: Locator;
}

/** How often a clause starts again because the page drew its target anew. */
const MOST_RESTARTS = 20;

/**
 * The embedded driver. It is not a language model: it reads sentences from a fixed table, and
 * abstains when it does not understand one or sees no single best target.
 */
export function literalDriver(how: LiteralSetup): Driver {
  return {
    name: 'literal',
    async *moves(run: Execution) {
      const finder = new Finder(run, how.handsOver);
      const actions = new Actions(run, finder);
      const { instruction, params } = run.wording;
      const reading = run.task === 'extract' ? await (await import('./data.js')).extractStep(run) : undefined;
      if (reading) return void (yield { kind: 'step', step: reading });
      const target = run.task === 'locate' ? parseTarget(instruction) : undefined;
      const isSentence = run.task === 'act' || run.task === 'assert';
      const clauses = (isSentence && parseInstruction(instruction, params, run.task === 'assert')) || [];
      if (!target && clauses.length === 0) {
        const details = isSentence && !how.handsOver ? await (await import('./help.js')).helpOn(run) : [];
        return { cause: 'is not a literal phrase, so it needs a model.', details };
      }
      if (run.task === 'assert' && clauses.some(({ checks }) => !checks))
        throw new UsageError('is an action, not a claim.', ['Use agent.act for it.']);
      const isForm = clauses.length > 1 && clauses.every(({ command }) => command.do === 'fill');
      let index = how.fromClause ?? 0;
      try {
        if (target) for await (const step of actions.locate(target)) yield { kind: 'step', step };
        for (; index < clauses.length; index++) {
          const { command, checks } = clauses[index] as Clause;
          const clause = index > 0 ? index : undefined;
          const sent = run.steps.length;
          finder.recorded = index === how.fromClause ? how.recorded : undefined;
          for (let restarts = 0; ; restarts++) {
            try {
              const steps = checks
                ? await new Checks(run, finder).steps(command)
                : actions.steps(command, isForm);
              for await (const step of steps) yield { kind: 'step', step: { ...step, clause } };
              break;
            } catch (error) {
              const hasActed = run.steps.slice(sent).some((step) => step.do !== 'hover');
              if (!isOutdated(error) || hasActed || restarts === MOST_RESTARTS) throw error;
            }
          }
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
