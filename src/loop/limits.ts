import { GuiError } from '../core/errors.js';
import type { Usage } from '../core/model.js';
import type { Execution } from './session.js';

const tokens = (usage: Usage) => usage.inputTokens + usage.outputTokens;

/** Returns a check that throws once the call may not ask its model again. */
export function limitsOf(run: Execution): () => void {
  const { options, spent, host } = run.session;
  const before = { ...spent };
  return () => {
    host.signal.throwIfAborted();
    const limits: [name: string, used: number, most: number][] = [
      ['maxCallsPerAct', spent.calls - before.calls, options.maxCallsPerAct],
      ['maxCallsPerTest', spent.calls, options.maxCallsPerTest],
      ['maxTokensPerAct', tokens(spent) - tokens(before), options.maxTokensPerAct],
      ['maxTokensPerTest', tokens(spent), options.maxTokensPerTest],
    ];
    const reached = limits.find(([, used, most]) => used >= most);
    if (reached) throw limitError(run, reached[0], reached[2]);
  };
}

export function limitError(run: Execution, name: string, most: number): GuiError {
  return new GuiError(`stopped at its limit, ${name}: ${most}.`, lastTurns(run));
}

export function lastTurns(run: Execution): string[] {
  return run.history.length > 0 ? ['Last turns:', ...run.history.slice(-5).map((line) => `  ${line}`)] : [];
}
