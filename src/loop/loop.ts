import { UntouchedError, UsageError } from '../core/errors.js';
import type { Abstention, Driver } from './driver.js';
import { limitsOf } from './limits.js';
import { perform } from './perform.js';
import type { Execution } from './session.js';
import { Turns, type LoopSetup } from './turns.js';

/** Observe, decide, guard, act, settle, until a driver finishes. Gives the name of that driver. */
export async function runLoop(run: Execution, setup: LoopSetup): Promise<Driver['name']> {
  let abstention: Abstention | undefined;
  for (const driver of setup.drivers) {
    const turns = new Turns(run, setup, abstention);
    const checkLimits = limitsOf(run);
    const moves = driver.moves(run);
    for (;;) {
      if (driver.name === 'model') checkLimits();
      const { done, value } = await moves.next();
      if (done) {
        abstention = value;
        if (!abstention) return driver.name;
        break;
      }
      if (value.kind === 'step') await perform(run, run.vet?.(value.step) ?? value.step, { learn: true });
      else if (await turns.take(value)) return driver.name;
    }
  }
  const Kind = abstention?.scopes ? UntouchedError : UsageError;
  throw new Kind(abstention?.cause ?? 'needs a model.', [...(abstention?.details ?? []), ...setup.advice]);
}
