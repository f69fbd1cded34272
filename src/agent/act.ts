import { setTimeout as pause } from 'node:timers/promises';
import { GuiError, messageOf } from '../core/errors.js';
import { asTemplate } from '../core/template.js';
import type { Call } from './context.js';
import { trialRun } from './ledger.js';
import { handOver } from './handoff.js';
import { resolveCall } from './resolve.js';
import { followModelCall, offeredTools } from './tool.js';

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
    brief: { tools: (frame) => offeredTools(context, frame) },
    async answer(decision, frame) {
      if (decision.action === 'tool') await followModelCall(call, decision.text, decision.args, frame);
      if (decision.action === 'ask_human') {
        const reason = decision.text ?? decision.reason ?? 'The model asks for help.';
        await handOver(call, reason);
        run.steps.push({ do: 'handoff', reason: asTemplate(reason) });
        run.history.push('a person took over, and is done');
      }
      return decision.action === 'done';
    },
  });
  if (until) await awaitVerifier(call, until);
  if (until && (failedBefore || recording.by !== 'model')) context.ledger.checkPassed();
  if (recording.by !== 'model' || failedBefore) return { status: 'succeeded' };
  call.outcome.unverified = true;
  if (how.verify !== false) context.ledger.noteUnverified(call.name, call.caller.stack);
  return { status: 'unverified' };
}
