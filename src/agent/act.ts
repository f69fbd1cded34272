import { isCheck, sendsInput } from '../core/step-facts.js';
import { asTemplate } from '../core/template.js';
import type { Verifier } from './call-options.js';
import type { Call } from './context.js';
import { modelFor } from './drivers.js';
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
  const { surface } = run.session;
  // A later check may ask what has changed since, and one that held already vouches for nothing.
  let before =
    surface.browser && modelFor(call).length > 0 ? await surface.read().catch(() => undefined) : undefined;
  const index = context.screensBeforeActs.push(before) - 1;
  const recording = await resolveCall(call, {
    async beforeModelSteps() {
      if (until) failedBefore = !(await run.session.surface.settle().then(() => holdsNow(call, until)));
    },
    brief: {
      tools: (frame) => offeredTools(context, frame),
      // The page may still have been loading when the act began.
      onLook({ outline }) {
        if (outline && run.steps.length === 0)
          context.screensBeforeActs[index] = before = outline.nodes[0]?.tree;
      },
    },
    async answer(decision, frame) {
      if (decision.action === 'tool') await followModelCall(call, decision.text, decision.args, frame);
      if (decision.action === 'ask_human') {
        const reason = decision.text ?? decision.reason ?? 'The model asks for help.';
        await handOver(call, reason);
        run.steps.push({ do: 'handoff', reason: asTemplate(reason) });
        run.history.push('a person took over, and is done');
      }
      if (decision.action === 'done' && !run.steps.some(sendsInput) && !until && how.verify !== false)
        await (await import('./proof.js')).proveDone(call, decision.text, frame);
      return decision.action === 'done';
    },
  });
  if (until) await awaitVerifier(call, until);
  if (until && (failedBefore || recording.by !== 'model')) context.ledger.checkPassed();
  const isProven = recording.steps.some(isCheck) && !recording.steps.some(sendsInput);
  if (recording.by !== 'model' || failedBefore || isProven) return { status: 'succeeded' };
  call.outcome.unverified = true;
  if (how.verify !== false)
    context.ledger.noteUnverified({
      call: call.name,
      stack: call.caller.stack,
      before: call.outcome.recorded ? before : undefined,
    });
  return { status: 'unverified' };
}
