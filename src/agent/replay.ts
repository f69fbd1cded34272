import { DriftError } from '../core/errors.js';
import type { Resolution } from '../core/events.js';
import { isCheck } from '../core/step-facts.js';
import type { Step } from '../core/steps.js';
import { perform } from '../loop/perform.js';
import { handOver } from './handoff.js';
import { performToolStep } from './tool.js';

import type { Call } from './context.js';

export interface Drift {
  index: number;
  step: Step;
  error: DriftError;
}

export async function performStored(
  call: Call,
  step: Step,
  how: Parameters<typeof perform>[2],
): Promise<void> {
  if (step.do === 'tool') return performToolStep(call, step);
  if (step.do !== 'handoff') return void (await perform(call.run, step, how));
  await handOver(call, call.run.wording.render(step.reason));
  call.run.steps.push(step);
}

/** Carries out stored steps until one finds nothing to act on. No input was sent for that one. */
export async function replay(
  call: Call,
  steps: Step[],
  how: { from?: number; mendable: boolean },
): Promise<Drift | undefined> {
  for (const [index, step] of steps.entries()) {
    try {
      if (index >= (how.from ?? 0)) await performStored(call, step, { mendable: how.mendable });
    } catch (error) {
      if (error instanceof DriftError && step.do !== 'tool') return { index, step, error };
      throw error;
    }
  }
  return undefined;
}

/** Carries out steps that need neither a plan nor a driver. */
export async function performFixed(
  { run, outcome, context }: Call,
  steps: Step[],
  by: Resolution,
): Promise<void> {
  outcome.by = by;
  for (const step of steps) await perform(run, step);
  if (steps.some(isCheck)) context.ledger.checkPassed();
}
