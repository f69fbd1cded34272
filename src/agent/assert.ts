import type { Decision } from '../core/decisions.js';
import { GuiError, Rejection } from '../core/errors.js';
import { mentions } from '../core/text.js';
import type { Frame } from '../loop/surface.js';
import type { Call } from './context.js';
import { awaitChange } from './drivers.js';
import { resolveCall } from './resolve.js';

/** Asking on and on about a screen that keeps changing would end in a "holds" by chance. */
const MOST_VERDICTS = 4;

export async function assert(call: Call): Promise<void> {
  const { run } = call;
  const { surface, options, judged } = run.session;
  const queued: Frame[] = [];
  const glimpsed = new Set<Frame>();
  const keyOf = (frame: Frame) => `${frame.id} ${frame.url} ${frame.text} ${run.wording.spoken}`;
  let patience = run.timeout ?? options.findTimeout;
  let verdicts = 0;
  let live: Frame | undefined;
  let doubt = '';

  async function answer(decision: Decision, frame: Frame): Promise<boolean> {
    if (decision.action !== 'verdict') return false;
    const isGlimpse = glimpsed.has(frame);
    // Of a message that has gone, only its own text is left to check.
    const evidence = isGlimpse
      ? decision.evidence.filter(({ kind, text }) => kind === 'text' && mentions(frame.text, text ?? ''))
      : decision.evidence;
    if (decision.answer === 'holds' && (!isGlimpse || evidence.length > 0)) {
      const { prove } = await import('./proof.js');
      const refusal = await prove(call, { check: decision.check, evidence }, frame).catch(
        (error: unknown) => error,
      );
      if (refusal === undefined) return true;
      if (refusal instanceof Rejection && ++verdicts === 1) await queueGlimpses();
      throw refusal as Error;
    }
    judged.set(keyOf(frame), decision);
    if (!isGlimpse)
      [live, doubt] = [
        frame,
        `The model said "${decision.answer}"${decision.reason ? `: ${decision.reason}` : '.'}`,
      ];
    if (++verdicts === 1) await queueGlimpses();
    if (queued.length > 0) return false;
    const began = Date.now();
    const changed =
      verdicts < MOST_VERDICTS + glimpsed.size &&
      patience > 0 &&
      (await awaitChange(run, live ?? frame, patience));
    patience -= Date.now() - began;
    if (!changed)
      throw new GuiError(
        'does not hold.',
        [doubt, ...run.history.filter((line) => line.startsWith('REFUSED'))].filter(Boolean),
      );
    return false;
  }

  async function queueGlimpses(): Promise<void> {
    queued.push(...((await surface.browser?.glimpses()) ?? []));
    for (const glimpse of queued) glimpsed.add(glimpse);
  }

  await resolveCall(call, { answer, brief: { queued, recall: (frame) => judged.get(keyOf(frame)) } });
}
