import path from 'node:path';
import { TRACE_VERSION } from '../core/events.js';
import { noUsage } from '../core/model.js';
import type { Options } from '../core/options.js';
import { modelLoader } from '../drivers/model/driver.js';
import type { Host } from '../loop/session.js';
import type { Surface } from '../loop/surface.js';
import { PlanBook } from '../plans/book.js';
import type { TestIdentity } from '../plans/plan.js';
import { ShapeStore } from '../plans/shapes.js';
import { planPath } from '../plans/store.js';
import { Trace } from '../trace/trace.js';
import type { AgentContext } from './context.js';
import { Ledger } from './ledger.js';

export interface Setup {
  surface: Surface;
  host: Host;
  options: Options;
  test: TestIdentity;
  /** Without it, nothing is stored. `runDir` is shared by the workers of one run. */
  plans?: { dir: string; runDir: string };
  traceDir?: string;
  /** What the folders in the options are relative to. */
  root: string;
  isRetry?: boolean;
  baseURL?: string;
  commandFor: AgentContext['commandFor'];
}

export function openContext({
  surface,
  host,
  options,
  test,
  plans,
  traceDir,
  root,
  isRetry,
  baseURL,
  commandFor,
}: Setup): AgentContext {
  const trace = new Trace(traceDir);
  trace.emit({ type: 'start', version: TRACE_VERSION, title: test.title.join(' › '), mode: options.mode });
  const afresh = options.mode === 'record' && !isRetry;
  const spent = noUsage();
  return {
    session: {
      surface,
      host,
      options,
      trace,
      spent,
      model: modelLoader(options),
      judged: new Map(),
      story: { title: test.title.join(' › '), earlier: [], later: [], baseURL },
    },
    book: new PlanBook(plans && planPath(plans.dir, test), test, afresh),
    shapes: plans && new ShapeStore(plans.dir, plans.runDir, test.project, afresh),
    ledger: new Ledger(),
    screensBeforeActs: [],
    toolsDir: path.resolve(root, options.toolsDir),
    // Recording on a retry would give a model another go at a check that has just failed.
    noModel: options.mode === 'replay' ? 'replay' : isRetry ? 'retry' : undefined,
    commandFor,
  };
}
