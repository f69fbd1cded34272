import { decisionSchema, type Decision } from '../core/decisions.js';
import { Rejection } from '../core/errors.js';
import { GRID } from '../core/geometry.js';
import type { Task } from '../core/model.js';

const LOOKING = ['scroll', 'wait', 'fail'];
const ANSWERS: Record<Exclude<Task, 'act'>, string[]> = {
  assert: ['verdict', ...LOOKING],
  locate: ['click', ...LOOKING],
  extract: ['data', ...LOOKING],
};
const MOST_ACTIONS = 30;
const AIMED = /click|check|^(hover|long_press|select|upload|drag)$/;

/** The guards that need no screen: schema, batch, bounds, and that only `act` may act. */
export function checkReply(reply: unknown, task: Task, mayBatch: boolean): [Decision, ...Decision[]] {
  if (reply instanceof Rejection) throw reply;
  const all: unknown[] = Array.isArray(reply) ? reply : [reply];
  const most = mayBatch && task === 'act' ? MOST_ACTIONS : 1;
  if (all.length > most)
    throw new Rejection(
      'batch',
      `${all.length} actions were given; give ${most > 1 ? `at most ${most}` : 'one'}.`,
    );
  return [checkDecision(all[0], task), ...all.slice(1).map((each) => checkDecision(each, task))];
}

function checkDecision(given: unknown, task: Task): Decision {
  const parsed = decisionSchema.safeParse(withoutNulls(given));
  if (!parsed.success) {
    const faults = parsed.error.issues
      .slice(0, 3)
      .map((issue) => `${issue.path.join('.') || 'the reply'} is missing or wrong`);
    throw new Rejection('schema', `${faults.join('; ')}.`);
  }
  const decision = parsed.data;
  const allowed =
    task === 'act' ? !['verdict', 'data'].includes(decision.action) : ANSWERS[task].includes(decision.action);
  if (!allowed) throw new Rejection('policy', `"${decision.action}" is not an answer to this request.`);

  if (AIMED.test(decision.action) && !('ref' in decision && decision.ref) && !('x' in decision))
    throw new Rejection('schema', 'x and y, or a ref, are missing.');

  const parts =
    decision.action === 'verdict'
      ? decision.evidence
      : decision.action === 'data'
        ? decision.fields
        : [decision];
  for (const part of parts as Record<string, unknown>[]) {
    if ((part.x === undefined) !== (part.y === undefined))
      throw new Rejection('schema', 'give both x and y, or neither.');
    const outside = ['x', 'y', 'x2', 'y2'].find((key) => Number(part[key]) < 0 || Number(part[key]) > GRID);
    if (outside) throw new Rejection('bounds', `${outside} is outside the screen.`);
  }
  return decision;
}

/** Many models fill the fields that they do not use with null. */
function withoutNulls(data: unknown): unknown {
  return data === undefined
    ? data
    : JSON.parse(JSON.stringify(data), (_key, value: unknown) => value ?? undefined);
}
