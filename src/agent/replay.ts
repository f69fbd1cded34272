import { DriftError } from '../core/errors.js';
import type { Step } from '../core/steps.js';
import { perform } from '../loop/perform.js';
import type { Run } from '../loop/session.js';

export interface Drift {
  index: number;
  step: Step;
  error: DriftError;
}

/** Carries out stored steps until one finds nothing to act on. No input was sent for that one. */
export async function replay(
  run: Run,
  steps: Step[],
  how: { from?: number; mendable: boolean },
): Promise<Drift | undefined> {
  for (const [index, step] of steps.entries()) {
    try {
      if (index >= (how.from ?? 0)) await perform(run, step, { mendable: how.mendable });
    } catch (error) {
      if (error instanceof DriftError) return { index, step, error };
      throw error;
    }
  }
  return undefined;
}
