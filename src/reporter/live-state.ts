// What the live page and its server tell each other.
import type { TraceEvent } from '../core/events.js';
import type { Box } from '../core/geometry.js';

export interface ShownStep {
  /** A secret stands in it as `{secret:NAME}`. */
  sentence: string;
  kind: 'act' | 'assert';
  status: 'waiting' | 'running' | 'passed' | 'failed';
}

export interface LiveState {
  status: string;
  /** Changes with each run that is shown. */
  run: string;
  notice?: string;
  /** The notice is an error. */
  isError?: boolean;
  /** The rest is there only for `sightspec explore`, which builds tests. */
  models?: string[];
  runs?: string[];
  /** The run that is shown, by the name of its folder. */
  shown?: string;
  steps?: ShownStep[];
  hasBrowser?: boolean;
  /** Claims that the last action made true. */
  checks?: string[];
  settings?: { name?: string; baseURL?: string };
}

export type LiveMessage = { state: LiveState } | { event: TraceEvent };

/** What a click on the picture found. With neither part, it was carried out as a step. */
export interface Pointed {
  /** A field, which waits for its value. */
  field?: { target: string; box: Box; isSecret: boolean; options?: string[] };
  /** Claims about it that hold now. */
  checks?: string[];
}
