import { stripVTControlCharacters } from 'node:util';
import type { TestResult, TestStep } from '@playwright/test/reporter';
import type { EventData } from '../core/events.js';
import { shown } from '../core/files.js';

function failedStep(steps: TestStep[]): TestStep | undefined {
  const step = steps.findLast(({ error }) => error);
  return step && (failedStep(step.steps) ?? step);
}

/** What the runner knows of a failure, which the worker's trace may not. */
export function failureOf({ errors, steps, status }: TestResult): Partial<EventData & { type: 'end' }> {
  const texts = errors.map(({ message, value, snippet }) =>
    [message ?? value, snippet].filter(Boolean).join('\n\n'),
  );
  const step = failedStep(steps);
  const location = errors.find((error) => error.location)?.location ?? step?.location;
  if (texts.length === 0) return {};
  return {
    error: stripVTControlCharacters(texts.join('\n\n')).slice(0, 8000),
    title: status === 'timedOut' || !step ? undefined : [step.title, step.subtitle].filter(Boolean).join(' '),
    line: location && `${shown(location.file)}:${location.line}`,
  };
}
