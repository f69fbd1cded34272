import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '../core/errors.js';
import type { Mark } from '../core/events.js';
import { redact } from '../core/redact.js';
import { describeStep, isCheck } from '../core/step-facts.js';
import { secretNames } from '../core/template.js';
import type { Step } from '../core/steps.js';
import type { TraceFrame } from '../trace/trace.js';
import type { Execution } from './session.js';
import type { PerformOptions, Performed } from './surface.js';

type Shown = { frame: TraceFrame; mark?: Mark };

/** Errors reach reporters as soon as their step ends, so they are cleaned first. */
export function cleaned(error: unknown): unknown {
  if (!(error instanceof Error)) return error;
  error.message = redact(error.message);
  error.stack &&= redact(error.stack);
  Reflect.deleteProperty(error, 'matcherResult');
  Reflect.deleteProperty(error, 'cause');
  return error;
}

/** Carries out one step, and shows it in the trace and the report. */
export async function perform(
  run: Execution,
  step: Step,
  how: Omit<PerformOptions, 'params'> & { shown?: Shown } = {},
): Promise<Step> {
  const { surface, trace, host, options } = run.session;
  const { params } = run.wording;
  const told = redact(describeStep(step, params));
  const title = secretNames(params).reduce(
    (text, name) => text.replaceAll(`{${name}}`, () => String(params[name])),
    told,
  );
  const code = redact(surface.browser?.codeOf(step, params) ?? '');
  const subtitle = code
    .replace(/\s*\n\s*(?=\.)|await |;$/g, '')
    .replace(/\s+/g, ' ')
    .slice(0, 300);
  const fence = async () => {
    await host.checkpoint?.();
    host.signal.throwIfAborted();
  };
  await fence();

  const outcome = await host.step(title, { subtitle, location: run.location }, async (report) => {
    const began = performance.now();
    let shown = options.frames === 'all' ? how.shown : undefined;
    const onFrame =
      options.frames === 'all' && !shown
        ? (frame: TraceFrame, mark?: Mark) => (shown = { frame, mark })
        : undefined;
    const finish = async ({ step: done, skipped }: Performed, error?: string) => {
      const ms = Math.round(performance.now() - began);
      const frame = shown && trace.keep(shown.frame);
      const finalCode = done === step ? code : (surface.browser?.codeOf(done, params) ?? '');
      trace.emit({
        type: isCheck(step) ? 'check' : 'action',
        title,
        code: finalCode,
        ms,
        frame,
        mark: shown?.mark,
        error,
        skipped,
      });
      if (skipped) await report.label('skipped');
      if (shown) await report.attach(title.slice(0, 80), trace.picture(shown.frame, shown.mark));
    };
    try {
      const performed = await surface.perform(step, {
        timeout: run.timeout,
        ...how,
        params,
        onFrame,
        fence: host.checkpoint && fence,
      });
      await finish(performed);
      return performed;
    } catch (error) {
      await finish({ step }, stripVTControlCharacters(messageOf(cleaned(error))).slice(0, 2000));
      throw error;
    }
  });
  if (outcome.dialog) trace.emit({ type: 'dialog', ...outcome.dialog });
  if ('value' in outcome) run.value = outcome.value;
  run.steps.push(outcome.step);
  run.history.push(told);
  return outcome.step;
}
