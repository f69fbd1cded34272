import { targetOf } from '../core/step-facts.js';
import type { Step } from '../core/steps.js';
import type { Execution } from '../loop/session.js';

const CONDITIONAL = /\b(if|any|cookies?|banner|consent)\b/i;

/** What a model did, without what only served its looking. */
export function tidy({ steps, skippable, wording }: Execution): Step[] {
  // A locator scrolls to its element by itself, and a lazy list is noted on the step that needs it.
  const lastAimed = steps.findLastIndex(
    (step) => step.do !== 'scroll' && (targetOf(step) !== undefined || /^(expect|extract)/.test(step.do)),
  );
  const kept = steps.filter((step, index) => step.do !== 'scroll' || index > lastAimed);
  return kept.map((step, index) => {
    const optional = skippable.get(step);
    const previous = kept[index - 1];
    const arrived =
      !previous ||
      previous.do === 'goto' ||
      skippable.has(previous) ||
      previous.effects?.some((effect) => typeof effect === 'object' && 'navigation' in effect);
    const isInTheWay =
      index < kept.length - 1 && (arrived || CONDITIONAL.test(JSON.stringify(optional ?? '')));
    return optional && (isInTheWay || CONDITIONAL.test(wording.spoken))
      ? { ...optional, afterRest: step.afterRest }
      : step;
  });
}
