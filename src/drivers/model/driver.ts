import { Rejection } from '../../core/errors.js';
import type { Model, ModelRequest, ToolOffer, Usage } from '../../core/model.js';
import { isModel, type Options } from '../../core/options.js';
import { redactData } from '../../core/redact.js';
import type { Driver } from '../../loop/driver.js';
import { limitError } from '../../loop/limits.js';
import type { Execution } from '../../loop/session.js';
import type { Frame } from '../../loop/surface.js';

/** The transport loads only when a model is first needed. */
export function modelLoader(options: Options): (() => Promise<Model>) | undefined {
  const { model } = options;
  let loaded: Promise<Model> | undefined;
  return (
    model &&
    (() =>
      (loaded ??= isModel(model)
        ? Promise.resolve(model)
        : import('./roles.js').then(({ assembleModel }) => assembleModel(model, options))))
  );
}

export interface ModelBrief {
  schema?: unknown;
  tools?: (frame: Frame) => Promise<ToolOffer[]>;
  /** Frames to show before the live screen. */
  queued?: Frame[];
  /** An answer that was already given about this frame. */
  recall?: (frame: Frame) => unknown;
}

function orAbort<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    if (signal.aborted) reject(signal.reason as Error);
    const onAbort = () => reject(signal.reason as Error);
    signal.addEventListener('abort', onAbort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort));
  });
}

/** Shows a model the screen, turn after turn. The loop decides when that ends. */
export function modelDriver(load: () => Promise<Model>, brief: ModelBrief = {}): Driver {
  return {
    name: 'model',
    async *moves(run: Execution) {
      const { surface, host, options } = run.session;
      const model = await load();
      const name = model.name ?? 'the model';
      const timeLimit = (run.task === 'act' ? run.timeout : undefined) ?? options.actTimeout;
      const outOfTime = AbortSignal.timeout(timeLimit);
      for (;;) {
        await host.checkpoint?.();
        if (!brief.queued?.length) await surface.settle();
        const frame: Frame = brief.queued?.shift() ?? (await surface.observe());
        const known = brief.recall?.(frame);
        const began = performance.now();
        const request: ModelRequest = {
          ...redactData({
            instruction: run.wording.spoken,
            history: [...run.history],
            notes: frame.notes,
            tools: (await brief.tools?.(frame)) ?? [],
          }),
          task: run.task,
          device: surface.browser ? 'browser' : 'mobile',
          schema: brief.schema,
          screenshot: { data: frame.image, mimeType: 'image/jpeg', width: frame.width, height: frame.height },
          signal: AbortSignal.any([host.signal, outOfTime]),
        };
        const ask = () => orAbort(Promise.resolve(model.decide(request)), request.signal);
        const reply: unknown =
          known ??
          (await host.offClock(ask).catch((error: unknown) => {
            if (error instanceof Rejection) return error;
            throw outOfTime.aborted && !host.signal.aborted
              ? limitError(run, run.timeout ? 'timeout' : 'actTimeout', timeLimit)
              : error;
          }));
        const usage = {
          calls: known ? 0 : 1,
          inputTokens: 0,
          outputTokens: 0,
          ...(reply as { usage?: Usage } | undefined)?.usage,
        };
        yield { kind: 'reply', reply, frame, model: name, usage, ms: Math.round(performance.now() - began) };
      }
    },
  };
}
