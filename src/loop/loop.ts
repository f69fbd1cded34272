import type { Decision } from '../core/decisions.js';
import { GuiError, InvalidDecisionError, Rejection, UntouchedError, UsageError } from '../core/errors.js';
import type { Box } from '../core/geometry.js';
import { keepToName } from './quoted-names.js';
import { mentions } from '../core/text.js';
import { addUsage } from '../core/model.js';
import { redact } from '../core/redact.js';
import { describeStep, scopeTexts, sendsInput, targetOf } from '../core/step-facts.js';
import type { Step } from '../core/steps.js';
import { paramsIn } from '../core/template.js';
import type { Abstention, Driver, Move } from './driver.js';
import { checkReply } from './guards.js';
import { lastTurns, limitError, limitsOf } from './limits.js';
import { perform } from './perform.js';
import type { Execution } from './session.js';
import { StallDetector } from './stall.js';
import type { Frame } from './surface.js';
import { markOf, toSteps } from './to-steps.js';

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

/** Observe, decide, guard, act, settle, until a driver finishes. Gives the name of that driver. */
export async function runLoop(run: Execution, setup: LoopSetup): Promise<Driver['name']> {
  let abstention: Abstention | undefined;
  for (const driver of setup.drivers) {
    const turns = new Turns(run, setup, abstention);
    const moves = driver.moves(run);
    for (;;) {
      if (driver.name === 'model') turns.checkLimits();
      const next = await moves.next();
      if (next.done) {
        abstention = next.value;
        if (!abstention) return driver.name;
        break;
      }
      if (await turns.take(next.value)) return driver.name;
    }
  }
  const Kind = abstention?.scopes ? UntouchedError : UsageError;
  throw new Kind(abstention?.cause ?? 'needs a model.', [...(abstention?.details ?? []), ...setup.advice]);
}

class Turns {
  readonly checkLimits: () => void;
  private readonly stall = new StallDetector();
  private actions = 0;
  private rejections = 0;

  constructor(
    private readonly run: Execution,
    private readonly setup: LoopSetup,
    private readonly before: Abstention | undefined,
  ) {
    this.checkLimits = limitsOf(run);
  }

  /** Says whether the call is finished. */
  async take(move: Move): Promise<boolean> {
    const { run } = this;
    if (move.kind === 'step') {
      await perform(run, run.vet?.(move.step) ?? move.step, { learn: true });
      return false;
    }
    const { trace, spent, options } = run.session;
    const { frame, usage } = move;
    addUsage(spent, usage);
    const id = options.frames === 'all' ? trace.keep(frame) : frame.id;
    const note = (action: string, reason?: string) =>
      trace.emit({ type: 'decision', model: move.model, action, reason, frame: id, ms: move.ms, usage });
    let decision: Decision | undefined;
    try {
      decision = checkReply(move.reply, run.task);
      note(decision.action === 'verdict' ? decision.answer : decision.action, decision.reason);
      const finished = await this.follow(decision, frame);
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
      if (++this.rejections < MOST_REJECTIONS_IN_A_ROW) return false;
      throw new InvalidDecisionError(
        `got ${this.rejections} unusable answers in a row from ${move.model}.`,
        lastTurns(run),
      );
    }
  }

  private async follow(decision: Decision, frame: Frame): Promise<boolean> {
    const { run, setup } = this;
    if (decision.action === 'fail')
      throw new GuiError(
        `was given up by the model: ${decision.reason ?? decision.text ?? 'no reason given'}`,
        [
          ...(this.before?.scopes ? [`Read literally, it ${this.before.cause}`, ...this.before.details] : []),
          ...lastTurns(run),
        ],
      );
    if (['done', 'verdict', 'data', 'ask_human'].includes(decision.action))
      return setup.answer(decision, frame);
    if (decision.action === 'wait') {
      this.count(frame, 'wait');
      run.history.push('wait');
      await setup.awaitChange(frame);
      return false;
    }
    if (decision.action === 'tool') {
      this.count(frame, JSON.stringify([decision.text, decision.args]));
      await setup.answer(decision, frame);
    } else if (!(await this.act(decision, frame))) {
      return false;
    }
    if (run.task !== 'act') return run.steps.at(-1)?.do === 'locate';
    return setup.reached ? setup.reached() : decision.last === true;
  }

  private async act(decision: Decision, frame: Frame): Promise<boolean> {
    const { run, setup } = this;
    const { surface, host } = run.session;
    await host.checkpoint?.();
    const prepared = await toSteps(run, decision, frame);
    if (
      prepared.areas.length > 0 &&
      (await setup.changedWithin(frame.image, (await surface.observe()).image, prepared.areas))
    ) {
      throw new Rejection('stale', 'the screen changed at that place; look again.');
    }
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
    this.count(frame, steps.map((step) => JSON.stringify(step)).join());
    const mark = { ...markOf(decision, frame), box: prepared.areas[0] };
    for (const step of steps) await perform(run, step, { learn: true, fenced: true, shown: { frame, mark } });
    if (prepared.asOptional) run.skippable.set(run.steps.at(-1) as Step, prepared.asOptional);
    return true;
  }

  private count(frame: Frame, action: string): void {
    const most = this.run.maxSteps ?? this.run.session.options.maxSteps;
    if (++this.actions > most) throw limitError(this.run, 'maxSteps', most);
    const stall = this.stall.note(frame.id, action);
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
    const missing = this.before?.scopes?.find(
      (scope) => !texts.some((text) => mentions(scope, text) && mentions(text, scope)),
    );
    if (missing)
      throw new Rejection('policy', `${describeStep(step, wording.params)} is not in "${missing}".`);
    return step;
  }
}
