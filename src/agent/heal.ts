import { Rejection } from '../core/errors.js';
import { mentions, sameLabel } from '../core/text.js';
import { describeStep, nameIn, scopeTexts, sendsInput, targetOf } from '../core/step-facts.js';
import type { Effect, Step, StepOf } from '../core/steps.js';
import { paramsInData } from '../core/template.js';
import type { Wording } from '../core/wording.js';
import { QUOTED, unquote } from '../core/quotes.js';
import { renamed } from '../loop/quoted-names.js';
import { runLoop } from '../loop/loop.js';
import { diffSteps } from '../plans/diff.js';
import { MissingEffect } from '../runtime/index.js';
import type { Call } from './context.js';
import { loopSetupFor, modelFor } from './drivers.js';
import { replay, type Drift } from './replay.js';

const family = (step: Step) => (step.do === 'check' || step.do === 'uncheck' ? 'click' : step.do);
const sightOf = (step: Step) => ('sight' in step ? step.sight : undefined);

function textsOf(step: Step, wording: Wording): { scopes: string[]; name: string } {
  const locator = targetOf(step) ?? [];
  const { near, text } = sightOf(step) ?? {};
  const scopes = [...scopeTexts(locator), ...(near ? [near] : [])].map((each) => wording.render(each));
  return { scopes, name: wording.render(text ?? nameIn(locator.at(-1) ?? {}) ?? '') };
}

/** The old step on its new target, provided that it keeps the action, the scope and the parameters. */
function retarget(old: Step, proposed: Step, wording: Wording): Step {
  const refuse = (reason: string) =>
    new Rejection('policy', `the step to redo is ${describeStep(old, wording.params)}; ${reason}.`);
  if (family(proposed) !== family(old)) throw refuse('keep its kind of action');
  const [before, after] = [textsOf(old, wording), textsOf(proposed, wording)];
  const lostScope = before.scopes.find((scope) => !after.scopes.some((other) => sameLabel(other, scope)));
  if (lostScope) throw refuse(`stay within "${lostScope}"`);
  // A button may be renamed, but not one that the instruction names.
  const isSpoken =
    before.name !== '' && mentions(wording.spoken, before.name) && targetOf(old)?.at(-1)?.role !== 'button';
  if (isSpoken && !mentions([after.name, ...after.scopes].join('\n'), before.name))
    throw refuse(`the target must still be about "${before.name}"`);
  const reasonOf = (step: Step) =>
    String(
      targetOf(step)?.flatMap(({ rule, position, among }) =>
        rule ? 'rule' : position && !among ? `position ${position}` : [],
      ) ?? '',
    );
  if (reasonOf(old) && reasonOf(old) !== reasonOf(proposed)) throw refuse(`give its ${reasonOf(old)} again`);
  const followed = paramsInData([targetOf(proposed), sightOf(proposed)]);
  const lostParam = paramsInData([targetOf(old), sightOf(old)]).find((name) => !followed.includes(name));
  if (lostParam) throw refuse(`the target must still be "${wording.render(`{${lostParam}}`)}"`);
  if (old.do === 'drag' && proposed.do === 'drag') {
    const drop = ({ to, toSight }: StepOf<'drag'>): Step => ({ do: 'click', on: to, sight: toSight });
    retarget(drop(old), drop(proposed), wording);
    return { ...proposed, clause: old.clause };
  }
  return {
    ...old,
    on: targetOf(proposed),
    ...('sight' in proposed ? { sight: proposed.sight } : {}),
    scrolls: undefined,
  } as Step;
}

function isSameEffect(old: Effect, fresh: Effect): boolean {
  if (typeof old === 'string' || typeof fresh === 'string') return old === fresh;
  if (!('response' in old && 'response' in fresh)) return 'navigation' in old && 'navigation' in fresh;
  const [before, after] = [old.response.split('/'), fresh.response.split('/')];
  return (
    before.length === after.length &&
    before.every((part, at) => part === after[at] || [part, after[at]].includes('*'))
  );
}

/** A step on a new target must set off what the old one did, or it is another action. */
export function requireSameEffects(old: Step, redone: Step[]): void {
  const effects = redone.flatMap((step) => step.effects ?? []);
  const lost = (old.effects ?? []).filter(
    (effect) => effect !== 'reaction' && !effects.some((fresh) => isSameEffect(effect, fresh)),
  );
  if (lost.length === 0) return;
  throw new MissingEffect(
    `found its target again, but acting on it did ${effects.length > 0 ? 'something else' : 'nothing'}. When it was recorded, it led to: ${JSON.stringify(lost)}`,
  );
}

export function canHeal(call: Call, { step, error }: Drift): boolean {
  return (
    call.run.task === 'act' && sendsInput(step) && error.why !== 'ambiguous' && modelFor(call).length > 0
  );
}

/** Has a model find the one drifted step's target, then replays the rest. */
export async function heal(call: Call, stored: Step[], first: Drift): Promise<void> {
  const { run, context } = call;
  for (let drift: Drift | undefined = first, covers = 0; drift;) {
    if (!canHeal(call, drift) || covers > 2) throw drift.error;
    const { step: old, error, index }: Drift = drift;
    const covered: boolean = error.why === 'covered';
    const what = describeStep(old, run.wording.params);
    const start = run.steps.length;
    run.history.push(
      covered
        ? `BLOCKED ${what}: close the banner that covers it.`
        : `FAILED ${what}: the target has changed. Redo only this step, or say fail if it is gone.`,
    );
    run.vet = (step, words) => {
      if (step.do === 'scroll') return step;
      if (covered) throw new Rejection('policy', 'only the button that closes the banner may be clicked.');
      const { name } = textsOf(old, run.wording);
      const isQuoted = [...run.wording.spoken.matchAll(QUOTED)].some((match) =>
        sameLabel(unquote(match), name),
      );
      const isSpecified = name !== '' && (isQuoted || paramsInData(targetOf(old)?.at(-1)).length > 0);
      const redone = retarget(old, step, run.wording);
      if (isSpecified && !sameLabel(words ?? '', name)) throw renamed(name, words, run);
      return redone;
    };
    const fresh = () => run.steps.slice(start).filter((step) => step.do !== 'scroll');
    const goal = loopSetupFor(call, modelFor(call), () => Promise.reject(error));
    await runLoop(run, {
      ...goal,
      reached: () => fresh().some((step) => covered || !run.skippable.has(step)),
    });
    run.vet = undefined;
    const redone = fresh().map((step) => run.skippable.get(step) ?? step);
    if (!covered) requireSameEffects(old, redone);
    run.steps.splice(start, Infinity, ...redone);
    const diff = diffSteps([old], covered ? [...redone, old] : redone);
    context.session.trace.emit({ type: 'heal', instruction: run.wording.spoken, diff });
    await context.session.host.step('healed', { location: run.location }, (report) =>
      report.attach('change to the plan', { body: diff, contentType: 'text/plain' }),
    );
    covers += Number(covered);
    drift = await replay(call, stored, { from: covered ? index : index + 1, mendable: true });
  }
  context.ledger.noteHeal({
    call: call.name,
    stack: call.caller.stack,
    before: context.screensBeforeActs.at(-1),
  });
}
