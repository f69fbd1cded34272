import { Rejection } from '../../core/errors.js';
import type { Model, ModelRequest, ToolOffer, Usage } from '../../core/model.js';
import { isModel, type Options } from '../../core/options.js';
import { redactData } from '../../core/redact.js';
import type { Driver, Move } from '../../loop/driver.js';
import { limitError } from '../../loop/limits.js';
import type { Execution } from '../../loop/session.js';
import type { Frame } from '../../loop/surface.js';
import { briefing, changeBetween } from './briefing.js';

/** The transport loads only when a model is first needed. */
export function modelLoader(options: Options): (() => Promise<Model>) | undefined {
  const { model } = options;
  if (!model) return undefined;
  const load = async () => {
    if (isModel(model)) return model;
    if (model.name.toLowerCase() === 'assistant')
      return (await import('./assistant.js')).assistantModel(model);
    return (await import('./roles.js')).assembleModel(model, options);
  };
  let loaded: Promise<Model> | undefined;
  return () => (loaded ??= load());
}

export interface ModelBrief {
  schema?: unknown;
  tools?: (frame: Frame) => Promise<ToolOffer[]>;
  onLook?: (frame: Frame) => void;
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

export type Question = Pick<ModelRequest, 'task' | 'instruction'> &
  Partial<Pick<ModelRequest, 'history' | 'notes' | 'tools' | 'schema' | 'outline' | 'review'>>;

const timeLimitOf = (run: Execution) =>
  (run.task === 'act' ? run.timeout : undefined) ?? run.session.options.actTimeout;

/** One call of a model, off the test's clock. */
export async function askModel(
  run: Execution,
  model: Model,
  frame: Frame,
  question: Question,
  outOfTime = AbortSignal.timeout(timeLimitOf(run)),
): Promise<Move & { kind: 'reply' }> {
  const { surface, host } = run.session;
  const began = performance.now();
  const request: ModelRequest = {
    history: [],
    notes: [],
    tools: [],
    ...redactData(question),
    device: surface.browser ? 'browser' : 'mobile',
    screenshot: { data: frame.image, mimeType: 'image/jpeg', width: frame.width, height: frame.height },
    signal: AbortSignal.any([host.signal, outOfTime]),
  };
  const ask = async () => orAbort(Promise.resolve(model.decide(request)), request.signal);
  const reply: unknown = await host.offClock(ask).catch((error: unknown) => {
    if (error instanceof Rejection) return error;
    throw outOfTime.aborted && !host.signal.aborted
      ? limitError(run, run.timeout ? 'timeout' : 'actTimeout', timeLimitOf(run))
      : error;
  });
  const usage = {
    calls: 1,
    inputTokens: 0,
    outputTokens: 0,
    ...(reply as { usage?: Usage } | undefined)?.usage,
  };
  return {
    kind: 'reply',
    reply,
    frame,
    model: model.name ?? 'the model',
    usage,
    told: [
      `${request.task}: ${request.instruction}`,
      ...request.notes,
      ...request.history,
      request.outline ?? '',
    ]
      .join('\n')
      .slice(0, 8000),
    ms: Math.round(performance.now() - began),
  };
}

/** Shows a model the screen, turn after turn. The loop decides when that ends. */
export function modelDriver(load: () => Promise<Model>, brief: ModelBrief = {}): Driver {
  return {
    name: 'model',
    async *moves(run: Execution) {
      const { surface, host, options } = run.session;
      const model = await load();
      const outOfTime = AbortSignal.timeout(timeLimitOf(run));
      const look = async (): Promise<Frame> => {
        await surface.settle();
        const frame = await surface.observe();
        return options.outline && !model.pictureOnly
          ? { ...frame, outline: await surface.browser?.outline() }
          : frame;
      };
      for (let previous: Frame | undefined, done = run.steps.length; ;) {
        await host.checkpoint?.();
        const frame = brief.queued?.shift() ?? (await look());
        brief.onLook?.(frame);
        const acted = run.history.findLastIndex((line) => !/^(REFUSED|STOPPED)/.test(line));
        if (previous && run.steps.length > done && acted >= 0)
          run.history[acted] += `; ${changeBetween(previous, frame)}`;
        [previous, done] = [frame, run.steps.length];
        const known = brief.recall?.(frame);
        const question = {
          task: run.task,
          instruction: run.wording.spoken,
          history: [...run.history],
          notes: briefing(run, frame),
          outline: frame.outline?.text,
          schema: brief.schema,
          tools: (await brief.tools?.(frame)) ?? [],
        };
        yield known
          ? {
              kind: 'reply',
              reply: known,
              frame,
              model: model.name ?? 'the model',
              usage: { calls: 0, inputTokens: 0, outputTokens: 0 },
              ms: 0,
            }
          : await askModel(run, model, frame, question, outOfTime);
      }
    },
  };
}
