import { AsyncLocalStorage } from 'node:async_hooks';
import type { Resolution } from '../core/events.js';
import type { Execution, Session } from '../loop/session.js';
import type { PlanBook } from '../plans/book.js';
import type { ShapeStore } from '../plans/shapes.js';
import type { Tree } from '../screen/tree.js';
import type { Caller } from './caller.js';
import type { Ledger } from './ledger.js';

/** What the calls of one agent share. */
export interface AgentContext {
  session: Session;
  book: PlanBook;
  ledger: Ledger;
  /** The screen before each act so far. It is read only where a model may be asked. */
  screensBeforeActs: (Tree | undefined)[];
  toolsDir: string;
  shapes?: ShapeStore;
  /** The outermost call that is under way. */
  running?: Call;
  /** Why no model may be asked, if none may. */
  noModel?: 'replay' | 'retry';
  /** The command that runs this test again in a mode. */
  commandFor(mode: 'auto' | 'record'): string;
}

export interface Call {
  context: AgentContext;
  run: Execution;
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
  /** Its literal phrase had to be resolved afresh, so its compiled spec would fail. */
  stale?: boolean;
  /** The command that mends a missing or stale plan. */
  mend?: string;
}

/** The call from inside which code is running, as a verifier does. */
export const enclosingCall = new AsyncLocalStorage<Call>();

export const withinCall = <T>(call: Call, work: () => T): T => enclosingCall.run(call, work);
