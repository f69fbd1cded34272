import type { Box, Point } from './geometry.js';
import type { Usage } from './model.js';

export const TRACE_VERSION = 1;

export type CallKind = 'act' | 'assert' | 'locate' | 'extract' | 'tool' | 'handoff';
export type Resolution = 'replayed' | 'reused' | 'literal' | 'model' | 'healed' | 'tool' | 'person' | 'code';

/** What is drawn over a frame, in its pixels. */
export interface Mark {
  box?: Box;
  point?: Point;
  to?: Point;
  scroll?: string;
}

export type EventData =
  | { type: 'start'; version: number; title: string; mode: string }
  /** `line` is a file and a line in it, and `table` that of a Gherkin step. */
  | { type: 'call'; kind: CallKind | 'definition'; instruction: string; line?: string; table?: string[][] }
  | { type: 'frame'; id: string; width: number; height: number; url: string }
  | {
      type: 'decision';
      model: string;
      action: string;
      reason?: string;
      frame: string;
      ms: number;
      usage: Usage;
      told?: string;
      answer?: string;
    }
  | { type: 'rejection'; guard: string; reason: string; frame?: string; mark?: Mark }
  | {
      type: 'action' | 'check';
      title: string;
      code: string;
      ms: number;
      frame?: string;
      mark?: Mark;
      error?: string;
      skipped?: boolean;
    }
  | { type: 'dialog'; kind: string; message: string }
  | { type: 'heal'; instruction: string; diff: string }
  | {
      type: 'human';
      state: 'waiting_human' | 'acted' | 'resumed' | 'declined' | 'failed';
      reason?: string;
      frame?: string;
    }
  | {
      type: 'result';
      by?: Resolution;
      recorded?: boolean;
      unverified?: boolean;
      judgedOnce?: boolean;
      stale?: boolean;
      ms: number;
      error?: string;
      mend?: string;
      /** What the call returned. */
      value?: string;
      frame?: string;
    }
  /** With a failure outside the agent: the step that failed, its place, and the screen then. */
  | { type: 'end'; status: string; error?: string; title?: string; line?: string; frame?: string };

/** `at` is in milliseconds from the start of the trace. */
export type TraceEvent = EventData & { seq: number; at: number };
