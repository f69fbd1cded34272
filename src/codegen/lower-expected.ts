// What a step waits for and must set off, as the options of its action.
import type { Step } from '../core/steps.js';
import type { Calm, Expected } from '../runtime/actions.js';
import { provesAbsence, waitsByItself } from './lower-check.js';

export function calmBefore(step: Step): Calm | undefined {
  if (waitsByItself(step)) return undefined;
  if (step.settled || provesAbsence(step)) return 'settled';
  return step.afterRest ? 'idle' : step.afterRequests ? 'answered' : undefined;
}

export function outcomeOf({ effects = [] }: Step): Expected {
  const details = effects.filter((effect) => typeof effect === 'object');
  const requests = details.flatMap((effect) => ('response' in effect ? effect.response : []));
  const move = details.find((effect) => 'navigation' in effect);
  return {
    sends: requests.length > 1 ? requests : requests[0],
    navigates: move?.navigation === '**' || move?.navigation,
    leavesSite: move?.elsewhere,
    opens: effects.includes('popup')
      ? 'tab'
      : (['dialog', 'download'] as const).find((each) => effects.includes(each)),
    closesTab: effects.includes('close') || undefined,
    until: effects.includes('reaction') ? 'updated' : effects.includes('requests') ? 'answered' : undefined,
  };
}
