// From a model's "holds" to a check that is stored. The model writes it; nothing passes on its word.
import { bindReferences } from '../checks/bind.js';
import { evaluate, judge, type Facts } from '../checks/evaluate.js';
import { parseExpression } from '../checks/parse.js';
import { factsOn } from '../checks/read.js';
import { Unreadable } from '../checks/scalars.js';
import {
  filledCheck,
  refuseTodaysData,
  requireAbleToFail,
  requireValuesOfClaim,
  templated,
} from '../checks/vet.js';
import { inWords } from '../checks/words.js';
import type { Decision, Evidence } from '../core/decisions.js';
import { Rejection } from '../core/errors.js';
import { printExpression, type Expression } from '../core/expression.js';
import { addUsage, type Model } from '../core/model.js';
import { describeStep, isPin } from '../core/step-facts.js';
import type { Step } from '../core/steps.js';
import { asTemplate, paramsInData } from '../core/template.js';
import { askModel, type Question } from '../drivers/model/driver.js';
import { decisionEvent } from '../loop/driver.js';
import { checkReply } from '../loop/guards.js';
import { perform } from '../loop/perform.js';
import type { Frame } from '../loop/surface.js';
import { describeFacts } from '../runtime/index.js';
import type { ScreenNode } from '../screen/tree.js';
import type { Call } from './context.js';

/** For a busy machine. Evidence that is simply wrong costs this much time. */
const PATIENCE = 2000;

const claimOf = ({ run }: Call) =>
  run.task === 'act' ? `Nothing is left to do for: ${run.wording.spoken}` : run.wording.spoken;

async function verdictOn({ run }: Call, frame: Frame, question: Omit<Question, 'task'>): Promise<Decision> {
  const { model: load, trace, spent } = run.session;
  const blank = async () => ({ ...frame, ...(await (await import('../vision/picture.js')).blankJpeg()) });
  const move = await askModel(
    run,
    await (load as () => Promise<Model>)(),
    question.review ? await blank() : frame,
    { task: 'assert', ...question },
  );
  addUsage(spent, move.usage);
  const [decision] = checkReply(move.reply, 'assert', false);
  const answer = decision.action === 'verdict' ? decision.answer : decision.action;
  const action = question.review ? `review: ${answer === 'holds' ? 'flawed' : 'sound'}` : answer;
  trace.emit(decisionEvent({ ...move, frame }, action, decision.reason));
  return decision;
}

/** Asks the model to affirm something that must be false. Gives its reason if it does not deny it. */
async function objectionTo(
  call: Call,
  frame: Frame,
  instruction: string,
  review?: Question['review'],
): Promise<string | undefined> {
  const decision = await verdictOn(call, frame, { instruction, review });
  const isDenied =
    decision.action === 'fail' ||
    (decision.action === 'verdict' &&
      (decision.answer === 'fails' || (review && decision.answer === 'unsure')));
  return isDenied ? undefined : (decision.reason ?? 'no reason was given');
}

/** Gives each `before(…)` the value that it had, and the earlier act a step that will remember it. */
function withEarlierValues(
  call: Call,
  check: Expression,
  kept: { step: Step; actsAgo: number }[],
): Expression {
  if (!Array.isArray(check)) return check;
  const [name, ...args] = check;
  if (name !== 'before') return [name, ...args.map((arg) => withEarlierValues(call, arg, kept))];
  const [reading = '', actsAgo = 1] = args;
  const tree = call.context.screensBeforeActs.at(-Number(actsAgo));
  if (!tree) throw new Rejection('evidence', `there is no screen from ${Number(actsAgo)} acts ago.`);
  const key = `${inWords(reading)}, before act ${call.context.screensBeforeActs.length - Number(actsAgo) + 1}`;
  try {
    call.run.session.surface.browser?.remember(key, evaluate(reading, factsOn(tree)));
  } catch (error) {
    throw error instanceof Unreadable
      ? new Rejection('evidence', `before that act: ${error.message}`)
      : error;
  }
  // The earlier act does not have this claim's parameters.
  for (const param of paramsInData(templated(reading, call.run.wording))) call.run.wording.pinned.add(param);
  kept.push({
    step: { do: 'remember', name: asTemplate(key), reading: templated(reading) },
    actsAgo: Number(actsAgo),
  });
  return ['remembered', key];
}

/** A message may go while the model thinks. */
async function hasOnlyLostText({ run }: Call, frame: Frame): Promise<boolean> {
  const { url, text } = await run.session.surface.observe();
  return (
    url === frame.url &&
    text.length < frame.text.length &&
    text.split('\n').every((line) => frame.text.includes(line))
  );
}

/** A check that held on the screen which the model saw, and whose message has gone since, is stored as brief. */
async function carryOut(call: Call, step: Step, frame: Frame): Promise<void> {
  const { run } = call;
  const { surface, trace } = run.session;
  const { params } = run.wording;
  const isGone =
    step.do === 'expectHolds' && !(await surface.holds(step, params)) && (await hasOnlyLostText(call, frame));
  if (!isGone) return void (await perform(run, step, { learn: true, shown: { frame } }));
  const brief: Step = { ...step, brief: true };
  trace.emit({
    type: 'check',
    title: describeStep(brief, params),
    code: surface.browser?.codeOf(brief, params) ?? '',
    ms: 0,
    frame: trace.keep(frame),
  });
  run.steps.push(brief);
}

async function fromCheck(call: Call, source: string, frame: Frame) {
  const { wording, session } = call.run;
  const { browser } = session.surface;
  if (!browser || !frame.outline) throw new Rejection('schema', 'give evidence instead of a check.');
  const earlier: { step: Step; actsAgo: number }[] = [];
  const bound = withEarlierValues(
    call,
    bindReferences(parseExpression(source), frame.outline.nodes, wording.spoken),
    earlier,
  );
  const check = templated(bound, wording);
  const filled = filledCheck(check, wording.params);
  const live: Facts = await browser.factsFor(filled);
  const { tree } = frame.outline.nodes[0] as ScreenNode;
  const shown: Facts = { ...factsOn(tree), remembered: live.remembered };
  const facts =
    !judge(filled, live).holds && judge(filled, shown).holds && (await hasOnlyLostText(call, frame))
      ? shown
      : live;
  const { holds, reasons } = judge(filled, facts);
  if (!holds)
    throw new Rejection(
      'evidence',
      `the check does not pass. ${[...reasons, ...describeFacts(filled, facts)].join(' ').slice(0, 700)}`,
    );
  refuseTodaysData(filled, [wording.spoken, ...session.story.earlier].join('\n'));
  requireAbleToFail(filled, facts);
  const steps: Step[] = [{ do: 'expectHolds', check, says: inWords(check) }];
  return { steps, earlier, words: `${inWords(filled)}\nAs code: ${printExpression(filled)}` };
}

async function fromEvidence({ run }: Call, evidence: Evidence[], frame: Frame) {
  const { surface } = run.session;
  const { params } = run.wording;
  if (evidence.length === 0)
    throw new Rejection('schema', `"holds" needs ${frame.outline ? 'a check' : 'evidence'}.`);
  const steps = await surface.checksFor(evidence, frame, run.wording);
  for (const step of steps)
    if (!(await surface.holds(step, params, PATIENCE)))
      throw new Rejection('evidence', `the check "${describeStep(step, params)}" does not pass.`);
  return { steps, earlier: [], words: steps.map((step) => describeStep(step, params)).join(', and ') };
}

/** A model says that a goal needs no action. It may give the check at once, and is otherwise asked for it. */
export async function proveDone(call: Call, check: string | undefined, frame: Frame): Promise<void> {
  if (frame.outline && /^\s*\w+\(/.test(check ?? '')) return prove(call, { check, evidence: [] }, frame);
  const verdict = await verdictOn(call, frame, {
    instruction: claimOf(call),
    outline: frame.outline?.text,
    notes: frame.notes,
  });
  if (verdict.action !== 'verdict' || verdict.answer !== 'holds')
    throw new Rejection('evidence', 'nothing was done, and no check proves that the goal is reached.');
  await prove(call, verdict, frame);
}

/** Carries out the check behind a "holds". Throws a `Rejection`, which goes back to the model, if it will not do. */
export async function prove(
  call: Call,
  proof: { check?: string; evidence: Evidence[] },
  frame: Frame,
): Promise<void> {
  const { run, context } = call;
  const { wording } = run;
  const claim = claimOf(call);
  const { steps, earlier, words } = proof.check
    ? await fromCheck(call, proof.check, frame)
    : await fromEvidence(call, proof.evidence, frame);
  if (steps.some(isPin)) {
    const objection = await objectionTo(call, frame, `It is false that: ${claim}`);
    if (objection) throw new Rejection('evidence', `the opposite claim was not denied: ${objection}`);
  } else {
    requireValuesOfClaim(wording, [steps, [...wording.pinned].map((name) => `{${name}}`)], words);
    const objection = await objectionTo(
      call,
      frame,
      `This check can pass while the claim is false.\nClaim: ${claim}\nCheck: ${words}`,
      { claim, check: words },
    );
    if (objection)
      throw new Rejection('evidence', `the check can pass while the claim is false: ${objection}`);
  }
  for (const step of steps) await carryOut(call, step, frame);
  for (const { step, actsAgo } of earlier) context.book.prependToAct(actsAgo, step);
}
