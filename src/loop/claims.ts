import type { Evidence } from '../core/decisions.js';
import { Rejection } from '../core/errors.js';
import { NUMBER_WORDS, contentWords } from '../core/labels.js';
import { fold, mentions } from '../core/text.js';
import { describeStep, isPin } from '../core/step-facts.js';
import type { Step } from '../core/steps.js';
import type { Wording } from '../core/wording.js';

const COMPARING =
  /\b(sort(ed)?|order(ed)? by|in \w+ order|(a|de)scending|before|after|above|below|only|all|every|each|both|exactly|than|least|most|between|same|first|last|cheapest|highest|lowest|rises?|falls?|red|green|blue|bold|highlighted)\b/i;
const NEGATING =
  /\b(no|not|never|none|without|gone|absent|missing|removed|deleted|hidden|empty|disappear\w*|nothing)\b|n['’]t\b/i;

const STATE = /\b(disabled|enabled|(un)?(checked|ticked)|gr[ae]yed)\b/i;
const CONTROL = /\b(button|(check)?box|field|switch|toggle|radio|link)\b/i;

/**
 * Whether the checks prove the claim by themselves. Where they do not, the caller adds a pin.
 * A value that the claim states and the screen lacks refutes the model outright.
 */
export function isExactlyShown(
  wording: Wording,
  evidence: Evidence[],
  steps: Step[],
  screenText: string,
): boolean {
  if (steps.length === 0) throw new Rejection('schema', '"holds" needs evidence.');
  const claim = wording.spoken;
  const checked = [
    ...steps.map((step) => describeStep(step, wording.params)),
    ...evidence.map(({ text }) => text ?? ''),
  ].join('\n');
  const quoted = [...claim.matchAll(/["“]([^"”]+)["”]/g)].map(([, text = '']) => text);
  const prose = [...quoted, ...wording.openValues.map(([, value]) => value)].reduce(
    (rest, value) => rest.replace(value, ' '),
    claim,
  );
  const amounts = prose.match(/\p{Sc}\s?\d[\d,]*(\.\d+)?|\d+\.\d+/gu) ?? [];
  const stated = [...quoted, ...wording.openValues.map(([, value]) => value), ...amounts];
  const shows = (text: string, value: string) =>
    mentions(text, value) || (/\d$/.test(value) && mentions(text, `${value}.00`));
  const unchecked = stated.filter((value) => !shows(checked, value));

  const judges = COMPARING.test(prose);
  const negates = NEGATING.test(prose);
  const drawn = steps.some((step) => step.do === 'pinPicture' || step.do === 'expectSeen');
  // A small model says "holds" to "a Sofa is on offer" and cites the lamps.
  const names = (prose.match(/(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,}/gu) ?? []).filter(
    (name) => !shows(checked, name),
  );
  const invented = [...unchecked, ...names].find(
    (value) => !/^\d{1,2}$/.test(value) && !shows(screenText, value),
  );
  if (invented && !judges && !negates && !drawn)
    throw new Rejection('evidence', `"${invented}" is not on the screen.`);
  const [state] = STATE.exec(prose) ?? [];
  const isStateUnproved =
    state && !drawn && !mentions(checked, state) && !steps.some((step) => step.do === 'expectState');
  // A control reads the same in either state, so not even a pin of its text would do.
  if (isStateUnproved && (CONTROL.test(prose) || stated.length > 0))
    throw new Rejection(
      'schema',
      `text does not show that it is ${state}; give its state as evidence, with x and y.`,
    );
  if (steps.some(isPin)) return true;

  const counts =
    fold(prose).match(new RegExp(`\\b(${NUMBER_WORDS.join('|')}|\\d+)\\b(?![.,]\\d)`, 'g')) ?? [];
  const uncounted = counts.some(
    (count) =>
      ![count, String(NUMBER_WORDS.indexOf(count))].some(
        (form) => shows(checked, form) || amounts.some((amount) => amount.includes(form)),
      ),
  );
  const provesAbsence = evidence.some(
    ({ kind, text }) =>
      kind === 'absent' || kind === 'unchecked' || kind === 'disabled' || NEGATING.test(text ?? ''),
  );
  const stem = (word: string) => word.slice(0, 4);
  const related =
    stated.length > 0 ||
    contentWords(prose).some((word) => contentWords(checked).map(stem).includes(stem(word)));
  return (
    !judges &&
    !isStateUnproved &&
    unchecked.length === 0 &&
    !uncounted &&
    related &&
    (!negates || provesAbsence)
  );
}
