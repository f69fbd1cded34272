import { setTimeout as pause } from 'node:timers/promises';
import { GuiError, Rejection, messageOf } from '../core/errors.js';
import type { Call } from './context.js';
import { trialRun } from './ledger.js';
import { resolveCall } from './resolve.js';

export type Verifier = () => unknown;

/** Whether a verifier holds right now. */
export async function holdsNow({ context }: Call, until: Verifier): Promise<boolean> {
  const attempt = () => trialRun.run(true, async () => (await until()) !== false);
  return context.session.host.quietly(attempt).catch(() => false);
}

async function awaitVerifier({ run }: Call, until: Verifier): Promise<void> {
  const { options, host } = run.session;
  const deadline = Date.now() + options.findTimeout;
  for (;;) {
    try {
      if ((await trialRun.run(false, until)) === false) throw new Error('It returned false.');
      return;
    } catch (error) {
      if (Date.now() >= deadline)
        throw new GuiError('was carried out, but its `until` does not hold.', [messageOf(error)]);
    }
    await pause(100, undefined, { signal: host.signal });
  }
}

export async function act(
  call: Call,
  how: { until?: Verifier; verify?: boolean },
): Promise<{ status: 'succeeded' | 'unverified' }> {
  const { context, run } = call;
  const { until } = how;
  let failedBefore = false;
  const recording = await resolveCall(call, {
    async beforeModelSteps() {
      if (until) failedBefore = !(await run.session.surface.settle().then(() => holdsNow(call, until)));
    },
    async answer(decision) {
      if (decision.action === 'done') return true;
      throw new Rejection('policy', `"${decision.action}" is not available here.`);
    },
  });
  if (until) await awaitVerifier(call, until);
  if (until && (failedBefore || recording.by !== 'model')) context.ledger.checkPassed();
  if (recording.by !== 'model' || failedBefore) return { status: 'succeeded' };
  call.outcome.unverified = true;
  if (how.verify !== false) context.ledger.noteUnverified(call.name, call.caller.stack);
  return { status: 'unverified' };
}
