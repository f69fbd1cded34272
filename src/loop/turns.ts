import type { Decision } from '../core/decisions.js';
import { DriftError, GuiError, InvalidDecisionError, Rejection } from '../core/errors.js';
import type { Box } from '../core/geometry.js';
import { addUsage } from '../core/model.js';
import { redact } from '../core/redact.js';
import { describeStep, scopeTexts, sendsInput, targetOf } from '../core/step-facts.js';
import type { Step } from '../core/steps.js';
import { paramsIn } from '../core/template.js';
import { sameLabel } from '../core/text.js';
import { decisionEvent, type Abstention, type Driver, type Move } from './driver.js';
import { checkReply } from './guards.js';
import { lastTurns, limitError } from './limits.js';
import { perform } from './perform.js';
import { keepToName } from './quoted-names.js';
import type { Execution } from './session.js';
import { StallDetector } from './stall.js';
import type { Frame } from './surface.js';
import { markOf, toSteps } from './to-steps.js';
import { stepForWait } from './waits.js';

const MOST_REJECTIONS_IN_A_ROW = 3;

/** What one kind of call adds to the loop. */
export interface LoopSetup {
  drivers: Driver[];
  /** Deals with a decision that is no GUI action. Says whether the call is finished. */
  answer(decision: Decision, frame: Frame): Promise<boolean>;
  /** Asked after each of a model's actions, in place of the model's own word that it was the last. */
  reached?(): boolean;
  /** Waits, after `wait`, for the screen to differ from `frame`. */
  awaitChange(frame: Frame): Promise<unknown>;
  changedWithin(before: Buffer, after: Buffer, areas: Box[]): Promise<boolean>;
  /** Added to the error when no driver is left. */
  advice: string[];
}

/** The page after it is another than the one that the model saw. */
const leavesScreen = ({ effects = [], do: kind }: Step) =>
  /^(goto|back|switchTab)$/.test(kind) ||
  effects.some((effect) =>
    typeof effect === 'string' ? /^(popup|close|dialog)$/.test(effect) : 'navigation' in effect,
  );

/** Takes a model's replies: guards each, carries it out, and tells the model what came of it. */
export class Turns {
  private readonly stall = new StallDetector();
  private actions = 0;
  private rejections = 0;
  /** The screen on which the model began to wait. */
  private waitingFrom?: Frame;

  constructor(
    private readonly run: Execution,
    private readonly setup: LoopSetup,
    private readonly before: Abstention | undefined,
  ) {}

  /** Says whether the call is finished. */
  async take(move: Move & { kind: 'reply' }): Promise<boolean> {
    const { run } = this;
    const { trace, spent, options } = run.session;
    const { frame, usage } = move;
    addUsage(spent, usage);
    const id = options.frames === 'all' ? trace.keep(frame) : frame.id;
    const note = (action: string, reason?: string) => trace.emit(decisionEvent(move, action, reason));
    const actionsBefore = this.actions;
    let decision: Decision | undefined;
    try {
      const batch = checkReply(move.reply, run.task, frame.outline !== undefined);
      note(
        batch.map((each) => (each.action === 'verdict' ? each.answer : each.action)).join(', '),
        batch[0].reason,
      );
      run.notes.push(...batch.flatMap((each) => each.note ?? []));
      const finished = await this.followAll(batch, frame, (each) => (decision = each));
      this.rejections = 0;
      return finished;
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      if (!decision) note('invalid');
      const mark = decision && markOf(decision, frame);
      const title = redact(`refused: ${error.message}`).slice(0, 200);
      await run.session.host.step(title, { location: run.location }, async (report) => {
        if (options.frames === 'all') await report.attach(title.slice(0, 80), trace.picture(frame, mark));
      });
      trace.emit({ type: 'rejection', guard: error.guard, reason: error.message, frame: id, mark });
      run.history.push(`REFUSED ${decision?.action ?? 'reply'}: ${error.message}`);
      if (this.actions > actionsBefore + 1) this.rejections = 0;
      if (++this.rejections < MOST_REJECTIONS_IN_A_ROW) return false;
      if (error.guard === 'evidence' && run.task === 'assert')
        throw new GuiError('does not hold: the model said so, but could not prove it.', lastTurns(run));
      throw new InvalidDecisionError(
        `got ${this.rejections} unusable answers in a row from ${move.model}.`,
        lastTurns(run),
      );
    }
  }

  /** The batch ends where the screen is no longer the one that the model saw. */
  private async followAll(
    batch: Decision[],
    frame: Frame,
    onNext: (decision: Decision) => void,
  ): Promise<boolean> {
    const { run, setup } = this;
    const isLast = batch.some(({ last }) => last);
    for (const [index, decision] of batch.entries()) {
      onNext(decision);
      const done = run.steps.length;
      const outcome = await this.follow(decision, frame, index > 0);
      if (outcome !== 'acted') return outcome === 'finished';
      if (run.task !== 'act') return run.steps.at(-1)?.do === 'locate';
      if (setup.reached?.()) return true;
      const next = batch[index + 1];
      if (
        next &&
        !/^(done|(accept|dismiss)_dialog)$/.test(next.action) &&
        run.steps.slice(done).some(leavesScreen)
      ) {
        run.history.push(`STOPPED before ${next.action}: the screen has changed, so the rest was not done.`);
        return false;
      }
    }
    return isLast && !setup.reached;
  }

  private async follow(
    decision: Decision,
    frame: Frame,
    isInBatch: boolean,
  ): Promise<'acted' | 'finished' | 'looks again'> {
    const { run, setup } = this;
    if (decision.action === 'fail')
      throw new GuiError(
        `was given up by the model: ${decision.reason ?? decision.text ?? decision.note ?? 'no reason given'}`,
        [
          ...(this.before?.scopes ? [`Read literally, it ${this.before.cause}`, ...this.before.details] : []),
          ...lastTurns(run),
        ],
      );
    if (decision.action === 'wait') {
      this.count(frame.id, 'wait');
      run.history.push('wait');
      this.waitingFrom ??= isInBatch ? await run.session.surface.observe() : frame;
      await setup.awaitChange(isInBatch ? this.waitingFrom : frame);
      return 'looks again';
    }
    const wait =
      this.waitingFrom &&
      run.task === 'act' &&
      run.session.surface.browser &&
      stepForWait(this.waitingFrom, frame, run.wording);
    this.waitingFrom = undefined;
    // What the model saw come may have gone again while it thought.
    if (wait && (await run.session.surface.holds({ ...wait, timeout: undefined }, run.wording.params)))
      await perform(run, wait, { learn: true });
    if (['done', 'verdict', 'data', 'ask_human'].includes(decision.action))
      return (await setup.answer(decision, frame)) ? 'finished' : 'looks again';
    if (decision.action !== 'tool')
      return (await this.act(decision, frame, isInBatch)) ? 'acted' : 'looks again';
    this.count(frame.id, JSON.stringify([decision.text, decision.args]));
    await setup.answer(decision, frame);
    return 'acted';
  }

  private async act(decision: Decision, frame: Frame, isInBatch: boolean): Promise<boolean> {
    const { run, setup } = this;
    const { surface, host } = run.session;
    await host.checkpoint?.();
    if (isInBatch) await surface.settle();
    const prepared = await toSteps(run, decision, frame);
    // A reference is checked against the tree; a point has only the picture to go by.
    const isByPoint =
      'x' in decision && decision.x !== undefined && !decision.ref && prepared.areas.length > 0;
    if (
      isByPoint &&
      (await setup.changedWithin(frame.image, (await surface.observe()).image, prepared.areas))
    )
      throw new Rejection('stale', 'the screen changed at that place; look again.');
    if (!prepared.asOptional) keepToName(this.before?.name, prepared, run);
    const steps = prepared.steps.map((step) =>
      prepared.asOptional ? step : this.withinScopes(run.vet?.(step, prepared.words) ?? step),
    );
    if (prepared.confidential && steps.some((step) => this.isInvented(step))) {
      await setup.answer(
        { action: 'ask_human', text: 'A field needs a password or a code that the goal does not give.' },
        frame,
      );
      return false;
    }
    // Within one batch, an action may well come several times.
    this.count(
      isInBatch ? `${frame.id} ${this.actions}` : frame.id,
      steps.map((step) => JSON.stringify(step)).join(),
    );
    const shown = isInBatch
      ? undefined
      : { frame, mark: { ...markOf(decision, frame), box: prepared.areas[0] } };
    const isInView = (shown?.mark.point?.y ?? 0) >= 0 && (shown?.mark.point?.y ?? 0) < frame.height;
    for (const step of steps)
      await perform(run, step, {
        learn: true,
        fenced: true,
        mendable: true,
        shown: isInView ? shown : undefined,
      }).catch((error: unknown) => {
        // No input was sent for it, so the model may choose again.
        throw error instanceof DriftError ? new Rejection('target', error.headline) : error;
      });
    if (prepared.asOptional) run.skippable.set(run.steps.at(-1) as Step, prepared.asOptional);
    return true;
  }

  private count(screen: string, action: string): void {
    const most = this.run.maxSteps ?? this.run.session.options.maxSteps;
    if (++this.actions > most) throw limitError(this.run, 'maxSteps', most);
    const stall = this.stall.note(screen, action);
    if (stall) throw new GuiError(`stalled: the model repeats ${stall}.`, lastTurns(this.run));
  }

  private isInvented(step: Step): boolean {
    const { wording } = this.run;
    return (
      'value' in step &&
      !!step.value &&
      paramsIn(step.value).length === 0 &&
      !wording.spoken.includes(wording.render(step.value))
    );
  }

  /** A literal instruction that names a row stays in that row, whoever carries it out. */
  private withinScopes(step: Step): Step {
    if (!sendsInput(step) || step.do === 'scroll') return step;
    const { wording } = this.run;
    const near = 'sight' in step && step.sight?.near ? [step.sight.near] : [];
    const texts = [...scopeTexts(targetOf(step) ?? []), ...near].map((text) => wording.render(text));
    const missing = this.before?.scopes?.find((scope) => !texts.some((text) => sameLabel(scope, text)));
    if (missing)
      throw new Rejection('policy', `${describeStep(step, wording.params)} is not in "${missing}".`);
    return step;
  }
}
