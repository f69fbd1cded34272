import { UntouchedError, quoteAll } from '../core/errors.js';
import { hasWords } from '../core/labels.js';
import { sameLabel } from '../core/text.js';
import type { Execution } from './session.js';
import type { Prepared } from './surface.js';

/** A quoted name is the specification, so what goes by other words is never touched in its place. */
export function renamed(name: string, words: string | undefined, { wording }: Execution): UntouchedError {
  const proposal = words && wording.spoken.replace(name, () => words);
  return new UntouchedError(`found no ${quoteAll([name])}.`, [
    words
      ? `The model would take ${quoteAll([words])} for it. If that is meant, write: ${proposal}`
      : 'The model would take a control with no name for it.',
  ]);
}

/** For a model that takes over a literal phrase. It may still find an icon that has no name at all. */
export function keepToName(name: string | undefined, { steps, words }: Prepared, run: Execution): void {
  const operates = steps.some((step) => step.do !== 'scroll' && step.do !== 'hover');
  if (name !== undefined && operates && words && hasWords(words) && !sameLabel(words, name))
    throw renamed(name, words, run);
}
