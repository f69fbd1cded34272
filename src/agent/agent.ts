import { stripVTControlCharacters } from 'node:util';
import type { Locator } from '@playwright/test';
import * as z from 'zod';
import { SightspecError, UsageError, messageOf } from '../core/errors.js';
import type { CallKind } from '../core/events.js';
import { checked } from '../core/options.js';
import { redact } from '../core/redact.js';
import { asTemplate, type Params } from '../core/template.js';
import { Wording } from '../core/wording.js';
import { cleaned } from '../loop/perform.js';
import type { Run, StepReport } from '../loop/session.js';
import type { ToolResult } from '../tools/calls.js';
import { badgesOf } from '../trace/outline.js';
import { act, type Verifier } from './act.js';
import { assert } from './assert.js';
import { findCaller, type Caller } from './caller.js';
import type { AgentContext, Call } from './context.js';
import { extract } from './extract.js';
import { handOver } from './handoff.js';
import { resolveCall } from './resolve.js';
import { callTool } from './tool.js';

export interface CallOptions {
  /** Values for the `{name}` placeholders. They are data, and are never read as part of the instruction. */
  params?: Params;
}

export interface AssertOptions extends CallOptions {
  /** How long to retry, in milliseconds. Time spent waiting for a model does not count. */
  timeout?: number;
}

export interface ActOptions extends CallOptions {
  /** Your own verifier: it throws until the goal holds. */
  until?: Verifier;
  /** `false` exempts a clean-up step from needing a later check. */
  verify?: boolean;
  maxSteps?: number;
  timeout?: number;
}

export interface HandoffOptions {
  /** The test goes on by itself once this holds. */
  until?: Verifier;
  timeout?: number;
}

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

const contexts = new WeakMap<Agent, AgentContext>();

export function contextOf(agent: Agent): AgentContext {
  return contexts.get(agent) as AgentContext;
}

export class Agent {
  /** Use the `agent` fixture or `createAgent`. */
  constructor(context: AgentContext) {
    contexts.set(this, context);
  }

  /** Reaches a goal. Throws if it cannot. */
  act(goal: string, options: ActOptions = {}): Promise<{ status: 'succeeded' | 'unverified' }> {
    return runCall(contextOf(this), { kind: 'act', instruction: goal, options }, (call) =>
      act(call, options),
    );
  }

  /** Checks a claim, retrying as a web-first assertion does. */
  assert(claim: string, options: AssertOptions = {}): Promise<void> {
    return runCall(contextOf(this), { kind: 'assert', instruction: claim, options }, assert);
  }

  /** Reads typed data from the screen. */
  extract<T>(what: string, schema: z.ZodType<T>, options: CallOptions = {}): Promise<T> {
    return runCall(contextOf(this), { kind: 'extract', instruction: what, options }, (call) =>
      extract(call, schema),
    );
  }

  /** A real Playwright locator for what the words describe. */
  locate(description: string, options: CallOptions = {}): Promise<Locator> {
    return runCall(contextOf(this), { kind: 'locate', instruction: description, options }, async (call) => {
      await resolveCall(call, { answer: () => Promise.resolve(false) });
      return call.run.value as Locator;
    });
  }

  /** Calls a site tool, or a tool that the page registers through WebMCP. Throws if it fails. */
  tool(name: string, args: Record<string, unknown> = {}): Promise<ToolResult> {
    return runCall(contextOf(this), { kind: 'tool', instruction: name, options: {} }, (call) =>
      callTool(call, name, args),
    );
  }

  /** Lets a person take over, then goes on. */
  handoff(reason: string, options: HandoffOptions = {}): Promise<void> {
    return runCall(contextOf(this), { kind: 'handoff', instruction: asTemplate(reason), options }, (call) => {
      call.outcome.by = 'person';
      return handOver(call, reason, options);
    });
  }
}

export interface CallRequest {
  kind: CallKind;
  instruction: string;
  options: ActOptions;
  /** For a Gherkin step: its line, and how it reads there. */
  caller?: Caller;
  title?: string;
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
    checked(OPTIONS[kind], options, 'options');
    wording = new Wording(instruction, options.params);
  } catch (error) {
    throw attributed(
      error instanceof UsageError && error.headline.startsWith('options')
        ? new UsageError('has a wrong option.', error.details)
        : error,
    );
  }
  const task = kind === 'tool' || kind === 'handoff' ? 'act' : kind;
  const run: Run = {
    session,
    task,
    wording,
    location: caller.location,
    timeout: options.timeout,
    maxSteps: options.maxSteps,
    steps: [],
    history: [],
    skippable: new Map(),
  };
  const call: Call = { context, run, caller, name, shared: request.shared, outcome: {} };
  const title = redact(request.title ?? `${kind}: ${wording.spoken}`).slice(0, 300);

  return session.host.step(title, { location: caller.location }, async (report) => {
    const began = performance.now();
    const finish = async (more: { error?: string; frame?: string }) => {
      session.trace.emit({
        type: 'result',
        ...call.outcome,
        ...more,
        ms: Math.round(performance.now() - began),
      });
      const badges = badgesOf(call.outcome).join(', ');
      if (badges) await report.label(badges);
    };
    session.trace.emit({ type: 'call', kind, instruction: request.title ?? wording.spoken });
    try {
      const result = await body(call);
      await finish({});
      return result;
    } catch (thrown) {
      const frame = await failureFrame(call, report);
      const error = attributed(thrown);
      if (frame && error instanceof SightspecError && !(thrown instanceof UsageError))
        addLine(
          error,
          `${kind === 'act' && run.steps.length === 0 && error.name === 'GuiError' && /^found/.test(error.headline) ? 'Nothing was clicked. ' : ''}The frame is in the report.`,
        );
      await finish({ frame, error: stripVTControlCharacters(messageOf(error)).slice(0, 4000) });
      throw error;
    }
  });
}

async function failureFrame({ context: { session } }: Call, report: StepReport): Promise<string | undefined> {
  const frame =
    session.options.frames === 'none' || session.host.signal.aborted
      ? undefined
      : await session.surface.snapshot();
  if (!frame) return undefined;
  await report.attach('the screen at the failure', session.trace.picture(frame));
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
  error.stack = `${error.name}: ${error.message}\n${caller.stack}`;
  return cleaned(error) as Error;
}
