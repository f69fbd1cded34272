import { DriftError, Rejection } from '../core/errors.js';
import { isCheck, sendsInput } from '../core/step-facts.js';
import { fits } from '../plans/book.js';
import type { Recording } from '../plans/plan.js';
import type { Call } from './context.js';
import { performStored } from './replay.js';

/**
 * Tries what other scenarios recorded for the same sentence. Says whether one fitted to its end.
 * Where one stops half-way, its steps stay done, and a model goes on from there.
 */
export async function borrow(call: Call, variants: Recording[], mayAskModel: boolean): Promise<boolean> {
  const { run } = call;
  const fitting = variants.filter((variant) => fits(variant, run.wording));
  for (const [index, variant] of fitting.entries()) {
    try {
      for (const step of variant.steps) {
        if (!isCheck(step)) await run.session.surface.settle();
        // What a step sets off may differ here, as a wrong password leads nowhere, so it is learned anew.
        await performStored(
          call,
          { ...step, effects: undefined },
          { learn: true, fenced: sendsInput(step), mendable: true },
        );
      }
      for (const name of Object.keys(variant.given ?? {})) run.wording.pinned.add(name);
      return true;
    } catch (error) {
      const isLastHope = !mayAskModel && index === fitting.length - 1;
      const doesNotFit =
        error instanceof DriftError || error instanceof Rejection || (run.task === 'assert' && !isLastHope);
      if (!doesNotFit || run.session.host.signal.aborted) throw error;
      if (run.steps.some((step) => sendsInput(step) && !('optional' in step && step.optional))) return false;
      run.steps = [];
      run.history = [];
    }
  }
  return false;
}
