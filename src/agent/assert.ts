import type { Decision } from '../core/decisions.js';
import { GuiError, Rejection } from '../core/errors.js';
import { mentions } from '../core/text.js';
import { describeStep } from '../core/step-facts.js';
import { perform } from '../loop/perform.js';
import type { Frame } from '../loop/surface.js';
import type { Call } from './context.js';
import { awaitChange } from './drivers.js';
import { resolveCall } from './resolve.js';

/** Asking on and on about a screen that keeps changing would end in a "holds" by chance. */
const MOST_VERDICTS = 4;

export async function assert(call: Call): Promise<void> {
  const { run } = call;
  const { surface, options, judged, trace } = run.session;
  const { params, spoken } = run.wording;
  const queued: Frame[] = [];
  const glimpsed = new Set<Frame>();
  const keyOf = (frame: Frame) => `${frame.id} ${frame.url} ${spoken}`;
  let patience = run.timeout ?? options.findTimeout;
  let verdicts = 0;
  let live: Frame | undefined;
  let doubt = '';

  /** Carries out the checks behind a "holds". Throws a `Rejection` if they do not bear it out. */
  async function prove(verdict: Decision & { action: 'verdict' }, frame: Frame): Promise<void> {
    const isGlimpse = glimpsed.has(frame);
    const evidence = isGlimpse
      ? verdict.evidence.filter(({ kind, text }) => kind === 'text' && mentions(frame.text, text ?? ''))
      : verdict.evidence;
    if (isGlimpse && evidence.length === 0)
      throw new Rejection('evidence', 'nothing in the message that has gone proves it.');
    const steps = await surface.checksFor(evidence, frame, run.wording);
    for (const step of steps)
      if (!(await surface.holds(step, params))) throw new Rejection('evidence', `the check "${describeStep(step, params)}" does not pass.`);
    for (const step of steps) await perform(run, step, { learn: true, shown: { frame } });
  }

  async function answer(decision: Decision, frame: Frame): Promise<boolean> {
    if (decision.action !== 'verdict') return false;
    let reason = `The model said "${decision.answer}"${decision.reason ? `: ${decision.reason}` : '.'}`;
    try {
      if (decision.answer === 'holds') return await prove(decision, frame).then(() => true);
    } catch (error) {
      if (!(error instanceof Rejection) || error.guard !== 'evidence') throw error;
      trace.emit({ type: 'rejection', guard: error.guard, reason: error.message, frame: frame.id });
      reason = `The model said "holds", but ${error.message}`;
    }
    judged.set(keyOf(frame), decision);
    if (!glimpsed.has(frame)) [live, doubt] = [frame, reason];
    if (++verdicts === 1) queued.push(...((await surface.browser?.glimpses()) ?? []));
    for (const glimpse of queued) glimpsed.add(glimpse);
    if (queued.length > 0) return false;
    const began = Date.now();
    const changed =
      verdicts < MOST_VERDICTS + glimpsed.size &&
      patience > 0 &&
      (await awaitChange(run, live ?? frame, patience));
    patience -= Date.now() - began;
    if (!changed) throw new GuiError('does not hold.', [doubt]);
    return false;
  }

  await resolveCall(call, { answer, brief: { queued, recall: (frame) => judged.get(keyOf(frame)) } });
}
