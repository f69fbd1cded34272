import type { Locator } from '@playwright/test';
import type * as z from 'zod';
import { asTemplate } from '../core/template.js';
import type { ToolResult } from '../tools/calls.js';
import { act } from './act.js';
import { assert } from './assert.js';
import type { ActOptions, AssertOptions, CallOptions, HandoffOptions } from './call-options.js';
import type { AgentContext } from './context.js';
import { extract } from './extract.js';
import { handOver } from './handoff.js';
import { resolveCall } from './resolve.js';
import { runCall } from './run-call.js';
import { callTool } from './tool.js';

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
