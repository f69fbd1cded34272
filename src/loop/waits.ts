import { hasWords } from '../core/labels.js';
import type { StepOf } from '../core/steps.js';
import type { Wording } from '../core/wording.js';
import type { Frame } from './surface.js';

const LONGEST_WAIT = 60_000;

/** The step that waits for what a model waited for: a label that came, or else one that went. */
export function stepForWait(
  before: Frame,
  after: Frame,
  wording: Wording,
): StepOf<'waitForText'> | undefined {
  const steadyLines = (frame: Frame, other: Frame) =>
    frame.text
      .split('\n')
      .filter(
        (line) =>
          hasWords(line) &&
          line.length < 80 &&
          !other.text.includes(line) &&
          !/\d/.test(wording.generalise(line)),
      );
  const [[came], [went]] = [steadyLines(after, before), steadyLines(before, after)];
  const text = went ?? came;
  return text === undefined
    ? undefined
    : {
        do: 'waitForText',
        text: wording.generalise(came ?? text),
        gone: came ? undefined : true,
        timeout: LONGEST_WAIT,
      };
}
