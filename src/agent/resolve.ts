import { heldOn } from '../checks/held.js';
import { DriftError, GuiError, SightspecError } from '../core/errors.js';
import { isCheck, isPin, sendsInput, targetOf } from '../core/step-facts.js';
import type { Step } from '../core/steps.js';
import { secretNames } from '../core/template.js';
import type { ModelBrief } from '../drivers/model/driver.js';
import { runLoop } from '../loop/loop.js';
import type { LoopSetup } from '../loop/turns.js';
import { toRecording, type Slot } from '../plans/book.js';
import type { Recording } from '../plans/plan.js';
import { MissingEffect } from '../runtime/index.js';
import { borrow } from './borrow.js';
import type { Call } from './context.js';
import { loopSetupFor, literal, modelFor } from './drivers.js';
import { canHeal, heal, requireSameEffects } from './heal.js';
import { replay, type Drift } from './replay.js';
import { tidy } from './tidy.js';

export interface CallHooks {
  /** For `extract`: tells schemas apart. */
  shape?: string;
  brief?: ModelBrief;
  answer: LoopSetup['answer'];
  /** Called before the first step that a model chose, or once chose. */
  beforeModelSteps?: () => Promise<void>;
}

/** Carries out a call by its stored plan or else by the loop, and notes the result in the plan. */
export async function resolveCall(call: Call, hooks: CallHooks): Promise<Recording> {
  const { context, run, outcome } = call;
  const { book } = context;
  const slot = book.nextSlot(run.task, run.wording.instruction, hooks.shape);
  if (context.ledger.isClear) book.noteVouched();
  const stored = book.find(slot, run.wording);
  const recording = stored
    ? await fromPlan(call, slot, stored, hooks)
    : ((await fromDraft(call, slot, hooks)) ?? (await (call.shared ? sharing : afresh)(call, slot, hooks)));
  if (recording === stored) book.keep(recording);
  else book.put(recording, stored, call.caller.location?.file);
  outcome.recorded = recording !== stored && !context.noModel;
  outcome.judgedOnce = recording.steps.some(isPin) || undefined;
  const checks = recording.steps.filter(isCheck);
  if (checks.length > 0)
    context.ledger.checkPassed(
      outcome.by === 'model' || outcome.by === 'reused' ? 'new' : 'existing',
      (before) => checks.every((step) => heldOn(before, step, run.wording.params)),
    );
  return recording;
}

/** What a model recorded for this call in a run that failed later. */
async function fromDraft(call: Call, slot: Slot, hooks: CallHooks): Promise<Recording | undefined> {
  const draft = modelFor(call).length > 0 ? call.context.book.findDraft(slot, call.run.wording) : undefined;
  if (!draft) return undefined;
  await hooks.beforeModelSteps?.();
  if (!(await borrow(call, [draft], true))) return undefined;
  call.outcome.by = 'reused';
  const recording = toRecording(slot, call.run.wording, 'model', call.run.steps);
  if (call.shared) call.context.shapes?.offer(recording);
  return recording;
}

/** Shows how a pin differs. Says whether it is a pin that failed. */
async function showChangedPin({ run }: Call, step?: Step): Promise<boolean> {
  const { surface, host } = run.session;
  const body =
    step?.do === 'pinPicture' &&
    (await surface.browser?.changeOfPin(step, run.wording.params).catch(() => undefined));
  if (body)
    await host.step('the picture changed', { location: run.location }, (report) =>
      report.attach('before, after and the difference', { body, contentType: 'image/png' }),
    );
  return step !== undefined && isPin(step);
}

/** A sentence that one scenario recorded serves the others, and goes to a model only where it does not fit. */
async function sharing(call: Call, slot: Slot, hooks: CallHooks): Promise<Recording> {
  const { shapes, session } = call.context;
  if (!shapes) return afresh(call, slot, hooks);
  const mayAskModel = modelFor(call).length > 0;
  const isNew = mayAskModel && shapes.variantsOf(slot).length === 0;
  const release = isNew
    ? await session.host.offClock(() => shapes.claim(slot, session.host.signal))
    : undefined;
  try {
    const variants = shapes.variantsOf(slot);
    if (variants.length > 0) release?.();
    if (await borrow(call, variants, mayAskModel)) {
      call.outcome.by = 'reused';
      return toRecording(slot, call.run.wording, 'model', call.run.steps);
    }
    const recording = await afresh(call, slot, hooks);
    shapes.offer(recording);
    return recording;
  } finally {
    release?.();
  }
}

async function afresh(call: Call, slot: Slot, hooks: CallHooks): Promise<Recording> {
  const { run, outcome, context } = call;
  const models = modelFor(call, hooks.brief).map((driver) => ({
    ...driver,
    async *moves(each: typeof run) {
      await hooks.beforeModelSteps?.();
      return yield* driver.moves(each);
    },
  }));
  if (context.noModel === 'replay') outcome.mend = context.commandFor('auto');
  const by = await runLoop(
    run,
    loopSetupFor(call, [await literal({ handsOver: models.length > 0 }), ...models], hooks.answer),
  );
  outcome.mend = undefined;
  if (run.checksLeftFrom !== undefined) {
    const checker = await literal({ handsOver: false, fromClause: run.checksLeftFrom });
    await runLoop(run, loopSetupFor(call, [checker], hooks.answer));
  }
  outcome.by = by;
  return toRecording(slot, run.wording, by, by === 'model' ? tidy(run) : run.steps);
}

async function fromPlan(call: Call, slot: Slot, stored: Recording, hooks: CallHooks): Promise<Recording> {
  const { run, outcome, context } = call;
  const isLiteral = stored.by === 'literal';
  if (!isLiteral) await hooks.beforeModelSteps?.();
  outcome.by = 'replayed';
  try {
    const drift = await replay(call, stored.steps, {
      mendable: isLiteral || (run.task === 'act' && modelFor(call).length > 0),
    });
    // The compiler learns from the plan which parameters are secrets.
    const secrets = secretNames(run.wording.params);
    if (!drift) return String(secrets) === String(stored.secrets ?? []) ? stored : { ...stored, secrets };
    for (const name of Object.keys(stored.given ?? {})) run.wording.pinned.add(name);
    if (isLiteral && (await resolveAgain(call, drift)))
      return toRecording(slot, run.wording, 'literal', run.steps);
    await heal(call, stored.steps, drift);
    outcome.by = 'healed';
    return toRecording(slot, run.wording, 'model', run.steps);
  } catch (error) {
    if (
      (await showChangedPin(call, stored.steps[run.steps.length])) &&
      run.task === 'assert' &&
      modelFor(call).length > 0
    ) {
      Object.assign(run, { steps: [], history: [] });
      return afresh(call, slot, hooks);
    }
    const isStale = error instanceof DriftError || error instanceof MissingEffect;
    if (!isStale) throw error;
    const heals =
      error instanceof DriftError &&
      error.why !== 'ambiguous' &&
      run.task === 'act' &&
      (context.noModel || !context.session.model);
    outcome.mend = context.commandFor(heals ? 'auto' : 'record');
    const headline = error instanceof SightspecError ? error.headline : `failed: ${(error as Error).message}`;
    const untouched =
      error instanceof DriftError && run.task === 'act' && run.steps.length > 0
        ? ['No input was sent for this step.']
        : [];
    throw new GuiError(headline, [
      ...(error instanceof SightspecError ? error.details : []),
      ...untouched,
      `If the app is right, its plan is stale. Mend it${heals ? ', with a model named,' : ''} by: ${outcome.mend}`,
    ]);
  }
}

/** A literal instruction needs no plan: its words find the target again. Says whether they did. */
async function resolveAgain(call: Call, drift: Drift): Promise<boolean> {
  const { run, outcome } = call;
  const { clause = 0 } = drift.step;
  const isInClause = (step: Step) => (step.clause ?? 0) === clause;
  // Starting the clause again would repeat its input.
  if (
    drift.error.why === 'ambiguous' ||
    run.steps.some((step) => isInClause(step) && sendsInput(step) && step.do !== 'hover')
  )
    return false;
  const before = run.steps;
  const kept = before.filter((step) => !isInClause(step));
  run.steps = [...kept];
  const mayHeal = canHeal(call, drift);
  try {
    const goal = loopSetupFor(
      call,
      [await literal({ handsOver: mayHeal, fromClause: clause, recorded: targetOf(drift.step) })],
      () => Promise.resolve(true),
    );
    await runLoop(run, { ...goal, advice: [] });
  } catch (error) {
    const sentInput = run.steps.slice(kept.length).some((step) => sendsInput(step) && step.do !== 'hover');
    if (!mayHeal || sentInput || !(error instanceof GuiError)) throw error;
    run.steps = before;
    return false;
  }
  requireSameEffects(drift.step, run.steps.filter(isInClause));
  const mend = call.context.noModel ? call.context.commandFor('auto') : undefined;
  Object.assign(outcome, { by: 'literal', stale: true, mend });
  return true;
}
