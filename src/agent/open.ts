import { TRACE_VERSION } from '../core/events.js';
import type { Options } from '../core/options.js';
import { modelLoader } from '../drivers/model/driver.js';
import type { Host } from '../loop/session.js';
import type { Surface } from '../loop/surface.js';
import { PlanBook } from '../plans/book.js';
import type { TestIdentity } from '../plans/plan.js';
import { Trace } from '../trace/trace.js';
import type { AgentContext } from './context.js';
import { Ledger } from './ledger.js';

export { resolveOptions } from '../core/options.js';
export { BrowserSurface } from '../devices/browser/surface.js';
export { planPath } from '../plans/store.js';
export { Agent } from './agent.js';

export interface Setup {
  surface: Surface;
  host: Host;
  options: Options;
  test: TestIdentity;
  planFile?: string;
  traceDir?: string;
  isRetry?: boolean;
  commandFor: AgentContext['commandFor'];
}

export function openContext({
  surface,
  host,
  options,
  test,
  planFile,
  traceDir,
  isRetry,
  commandFor,
}: Setup): AgentContext {
  const trace = new Trace(traceDir);
  trace.emit({ type: 'start', version: TRACE_VERSION, title: test.title.join(' › '), mode: options.mode });
  const spent = { calls: 0, inputTokens: 0, outputTokens: 0 };
  return {
    session: { surface, host, options, trace, spent, model: modelLoader(options), judged: new Map() },
    book: new PlanBook(planFile, test, options.mode === 'record' && !isRetry),
    ledger: new Ledger(),
    // Recording on a retry would give a model another go at a check that has just failed.
    noModel: options.mode === 'replay' ? 'replay' : isRetry ? 'retry' : undefined,
    commandFor,
  };
}
