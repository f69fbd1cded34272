import type { Resolution } from '../core/events.js';
import type { Run, Session } from '../loop/session.js';
import type { PlanBook } from '../plans/book.js';
import type { ShapeStore } from '../plans/shapes.js';
import type { Caller } from './caller.js';
import type { Ledger } from './ledger.js';

/** What the calls of one agent share. */
export interface AgentContext {
  session: Session;
  book: PlanBook;
  ledger: Ledger;
  toolsDir: string;
  shapes?: ShapeStore;
  /** Why no model may be asked, if none may. */
  noModel?: 'replay' | 'retry';
  /** The command that runs this test again in a mode. */
  commandFor(mode: 'auto' | 'record'): string;
}

export interface Call {
  context: AgentContext;
  run: Run;
  caller: Caller;
  /** As it reads in the test, such as `agent.act('log in')`. */
  name: string;
  /** Its sentence is learned once for all scenarios. */
  shared?: boolean;
  outcome: Outcome;
}

export interface Outcome {
  by?: Resolution;
  recorded?: boolean;
  unverified?: boolean;
  judgedOnce?: boolean;
  /** The command that mends a missing or stale plan. */
  mend?: string;
}
