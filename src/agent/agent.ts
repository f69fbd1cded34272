import type { Locator } from '@playwright/test';
import type * as z from 'zod';
import { asTemplate, type Params } from '../core/template.js';
import type { ToolResult } from '../tools/calls.js';
import { act, type Verifier } from './act.js';
import { assert } from './assert.js';
import type { AgentContext } from './context.js';
import { extract } from './extract.js';
import { handOver } from './handoff.js';
import { resolveCall } from './resolve.js';
import { runCall } from './run-call.js';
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
