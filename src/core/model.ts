import type { DecisionInput } from './decisions.js';
import type { Size } from './geometry.js';

export type Task = 'act' | 'assert' | 'locate' | 'extract';

export interface Screenshot extends Size {
  data: Buffer;
  mimeType: string;
}

export interface ToolOffer {
  name: string;
  description: string;
  inputSchema: unknown;
}

export interface ModelRequest {
  task: Task;
  /** The goal, claim or description. Secrets stand in it as `{name}`. */
  instruction: string;
  screenshot: Screenshot;
  device: 'browser' | 'mobile';
  /** What was done and what was refused so far, oldest first. */
  history: string[];
  /** What no screenshot shows: the address, other tabs, an open dialog. */
  notes: string[];
  /** The screen as text, each thing with a reference that a decision may give as `ref`. */
  outline?: string;
  /** An `assert` with no screen, which asks whether the check can pass while the claim is false. */
  review?: { claim: string; check: string };
  tools: ToolOffer[];
  /** For `extract`: the JSON Schema of the data. */
  schema?: unknown;
  signal: AbortSignal;
}

export interface Usage {
  calls: number;
  inputTokens: number;
  outputTokens: number;
}

export type ModelReply = (DecisionInput & { usage?: Partial<Usage> }) | DecisionInput[];

/** A model of your own: look at the request and answer with a decision, or with several actions. */
export interface Model {
  name?: string;
  /** It is sent no outline, and gives one action a turn. */
  pictureOnly?: boolean;
  decide(request: ModelRequest): ModelReply | Promise<ModelReply>;
}

export function addUsage(total: Usage, more: Usage): void {
  for (const key of ['calls', 'inputTokens', 'outputTokens'] as const) total[key] += more[key];
}

export const noUsage = (): Usage => ({ calls: 0, inputTokens: 0, outputTokens: 0 });
