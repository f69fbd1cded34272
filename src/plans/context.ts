// What a model chose may have followed from the steps before it, so a recording says which those were.
import { sendsInput, targetOf } from '../core/step-facts.js';
import { parseTemplate } from '../core/template.js';
import { checksum, mentions } from '../core/text.js';
import type { Recording } from './plan.js';

type Earlier = Pick<Recording, 'call' | 'instruction'>;

/** Only acts count, so that adding a check costs no recording. */
export function digestOfActs(earlier: Earlier[]): string {
  return checksum(earlier.flatMap(({ call, instruction }) => (call === 'act' ? instruction : [])).join('\n'));
}

/** Whether the instruction itself gives every name and value in the steps, so that they fit wherever it stands. */
export function speaksForItself({ instruction, steps }: Pick<Recording, 'instruction' | 'steps'>): boolean {
  const textsIn = (data: unknown, key = ''): string[] => {
    if (typeof data === 'string')
      return /^(name|label|placeholder|text|called|row|section|list|value|option|counted|selector|testId|key|picture)$/.test(
        key,
      )
        ? [data]
        : [];
    return data && typeof data === 'object'
      ? Object.entries(data).flatMap(([inner, value]) => textsIn(value, inner))
      : [];
  };
  const isGiven = (template: string) =>
    parseTemplate(template).every(
      (part) => typeof part !== 'string' || !part.trim() || mentions(instruction, part),
    );
  return (
    steps.length > 0 &&
    steps.every((step) => !sendsInput(step) || targetOf(step)) &&
    textsIn(steps).every(isGiven)
  );
}

export function followsSameActs(recording: Recording, earlier: Earlier[]): boolean {
  return recording.after === undefined || recording.after === digestOfActs(earlier);
}
