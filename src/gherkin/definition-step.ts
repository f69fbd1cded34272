import { stripVTControlCharacters } from 'node:util';
import { lineOf, type Caller } from '../agent/caller.js';
import type { AgentContext } from '../agent/context.js';
import { messageOf } from '../core/errors.js';

/** Runs a step definition as a step of the report and of the trace, with the screen that it ends on. */
export function showDefinition(
  { session: { host, trace, surface, options } }: AgentContext,
  { title, caller, table }: { title: string; caller: Caller; table?: string[][] },
  run: () => Promise<void>,
): Promise<void> {
  return host.step(title, { location: caller.location }, async (report) => {
    const began = performance.now();
    const finish = async (error?: string) => {
      const ms = Math.round(performance.now() - began);
      const frame =
        options.frames === 'all' || (error && options.frames === 'failures')
          ? await surface.snapshot()
          : undefined;
      if (frame) await report.attach(title.slice(0, 80), trace.picture(frame));
      trace.emit({ type: 'result', by: 'code', ms, error, frame: frame && trace.keep(frame) });
    };
    trace.emit({ type: 'call', kind: 'definition', instruction: title, line: lineOf(caller), table });
    await run().catch(async (error: unknown) => {
      await finish(stripVTControlCharacters(messageOf(error)).slice(0, 4000));
      throw error;
    });
    await finish();
  });
}
