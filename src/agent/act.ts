import { asTemplate } from '../core/template.js';
import type { Verifier } from './call-options.js';
import type { Call } from './context.js';
import { handOver } from './handoff.js';
import { resolveCall } from './resolve.js';
import { followModelCall, offeredTools } from './tool.js';
import { awaitVerifier, holdsNow } from './verifier.js';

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
