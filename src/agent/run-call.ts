import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod';
import { SightspecError, UntouchedError, UsageError, messageOf, pointedAt } from '../core/errors.js';
import type { CallKind } from '../core/events.js';
import { checked } from '../core/options.js';
import { redact } from '../core/redact.js';
import { Wording } from '../core/wording.js';
import { cleaned } from '../loop/perform.js';
import type { Execution, StepReport } from '../loop/session.js';
import { withReportsHeld } from '../runtime/report-guard.js';
import { badgesOf } from '../trace/outline.js';
import { FAILURE_FRAME } from '../trace/trace.js';
import type { ActOptions, Verifier } from './call-options.js';
import { findCaller, lineOf, type Caller } from './caller.js';
import { enclosingCall, withinCall, type AgentContext, type Call } from './context.js';

const params = z.record(z.string(), z.unknown()).optional();
const positive = z.number().positive().optional();
const verifier = z.custom<Verifier>((value) => typeof value === 'function', 'expected a function').optional();
const OPTIONS: Record<CallKind, z.ZodType> = {
  act: z.strictObject({
    params,
    until: verifier,
    verify: z.boolean().optional(),
    maxSteps: positive,
    timeout: positive,
  }),
  assert: z.strictObject({ params, timeout: positive }),
  locate: z.strictObject({ params }),
  extract: z.strictObject({ params }),
  tool: z.strictObject({ params }),
  handoff: z.strictObject({ until: verifier, timeout: positive }),
};

export interface CallRequest {
  kind: CallKind;
  instruction: string;
  options: ActOptions;
  /** For a Gherkin step: its line, and how it reads there. */
  caller?: Caller;
  title?: string;
  table?: string[][];
  shared?: boolean;
}

/** Runs one call as a step of the report, at the user's line. */
export async function runCall<T>(
  context: AgentContext,
  request: CallRequest,
  body: (call: Call) => Promise<T>,
): Promise<T> {
  const { kind, instruction, options, caller = findCaller() } = request;
  const { session } = context;
  const name = redact(request.title ?? `agent.${kind}('${String(instruction).slice(0, 200)}')`);
  const attributed = (error: unknown) => attribute(error, name, caller);
  let wording: Wording;
  try {
    checked(OPTIONS[kind], options, 'options', 'has a wrong option.');
    wording = new Wording(instruction, options.params);
  } catch (error) {
    throw attributed(error);
  }
  const task = kind === 'tool' || kind === 'handoff' ? 'act' : kind;
  const run: Execution = {
    session,
    task,
    wording,
    location: caller.location,
    timeout: options.timeout,
    maxSteps: options.maxSteps,
    steps: [],
    history: [],
    notes: [],
    skippable: new Map(),
  };
  const call: Call = { context, run, caller, name, shared: request.shared, outcome: {} };
  const title = redact(request.title ?? `${kind}: ${wording.spoken}`).slice(0, 300);

  const running = context.running;
  // A verifier may call the agent. Anything else that overlaps would race with the call that is under way.
  if (running && enclosingCall.getStore()?.context !== context) {
    const error = attributed(
      new UsageError(`began while ${running.name} was still running.`, ['Add `await` before that call.']),
    );
    context.ledger.noteFault(error);
    throw error;
  }
  context.running = running ?? call;
  const asStep = async (report: StepReport) => {
    const began = performance.now();
    const finish = async (more: { error?: string; frame?: string; value?: string }) => {
      session.trace.emit({
        type: 'result',
        ...call.outcome,
        ...more,
        ms: Math.round(performance.now() - began),
      });
      const badges = badgesOf({ ...call.outcome, error: more.error }).join(', ');
      if (badges) await report.label(badges);
    };
    session.trace.emit({
      type: 'call',
      kind,
      instruction: request.title ?? wording.spoken,
      line: lineOf(caller),
      table: request.table,
    });
    try {
      const result = await body(call);
      await finish({
        value:
          kind === 'locate'
            ? String(result)
            : /^(extract|tool)$/.test(kind)
              ? JSON.stringify(result, null, 2)?.slice(0, 4000)
              : undefined,
      });
      if (!running) session.story.earlier.push(request.title ?? wording.spoken);
      return result;
    } catch (thrown) {
      const frame = await failureFrame(call, report);
      const error = attributed(thrown);
      if (frame && error instanceof SightspecError && !(thrown instanceof UsageError))
        addLine(
          error,
          `${kind === 'act' && run.steps.length === 0 && error instanceof UntouchedError ? 'Nothing was clicked. ' : ''}The frame is in the report.`,
        );
      await finish({ frame, error: stripVTControlCharacters(messageOf(error)).slice(0, 4000) });
      throw error;
    }
  };
  try {
    const reported = () =>
      session.host.step(title, { location: caller.location }, (report) =>
        withinCall(call, () => asStep(report)),
      );
    return await (task === 'act' && wording.openValues.length > 0 ? withReportsHeld(reported) : reported());
  } finally {
    context.running = running;
  }
}

async function failureFrame({ context: { session } }: Call, report: StepReport): Promise<string | undefined> {
  const frame =
    session.options.frames === 'none' || session.host.signal.aborted
      ? undefined
      : await session.surface.snapshot();
  if (!frame) return undefined;
  await report.attach(FAILURE_FRAME, session.trace.picture(frame));
  return session.trace.keep(frame);
}

function addLine(error: Error, line: string): void {
  error.stack = error.stack?.replace(error.message, () => `${error.message}\n  ${line}`);
  error.message += `\n  ${line}`;
}

/** Says which call failed, and points the stack at the user's line. */
function attribute(thrown: unknown, name: string, caller: Caller): Error {
  const error =
    thrown instanceof Error && !(thrown instanceof DOMException) ? thrown : new Error(messageOf(thrown));
  error.message =
    error instanceof SightspecError ? `${name} ${error.message}` : `${name} failed.\n${error.message}`;
  return cleaned(pointedAt(error, caller.stack)) as Error;
}
