import type { Step } from '../core/steps.js';
import { paramsIn, render, type Template } from '../core/template.js';
import { built, filled, helper, lambda, named, value, type Node } from './chain.js';

const STATES = {
  hidden: 'toBeHidden',
  checked: 'toBeChecked',
  disabled: 'toBeDisabled',
  focused: 'toBeFocused',
} as const;

const expect = (subject: Node) => helper('expect', subject);
// Often enough to catch a message that shows for a moment.
const poll = (read: Node) => named('expect').call('poll', lambda(read), { intervals: [50] });

function count(times: Template): Node {
  return paramsIn(times).length > 0 ? helper('Number', filled(times)) : value(Number(render(times, {})));
}

/** A check of absence proves nothing until the page has had its chance to show the thing. */
export function provesAbsence(step: Step): boolean {
  if (step.do === 'expectState') return /^(hidden|unchecked|unselected)$/.test(step.state);
  if (step.do === 'expectSeen') return step.times !== undefined;
  return step.do === 'expectUnseen' || ('not' in step && step.not === true);
}

/** `target` is the step's own locator, or the page when it has none. */
export function lowerCheck(
  step: Step,
  page: Node,
  target: Node,
  secrets: readonly string[],
): Node[] | undefined {
  const scopeIsThere = target === page ? [] : [expect(target).call('toBeVisible')];
  const holdsSecret = (text: Template) => paramsIn(text).some((name) => secrets.includes(name));
  switch (step.do) {
    case 'expectText': {
      const { kind, whole, harmless, times } = step;
      return [
        expect(target).call('toShow', filled(step.text), {
          kind,
          whole,
          times: times && count(times),
          harmless,
        }),
      ];
    }
    case 'expectNoText': {
      const { kind, gone, harmless } = step;
      return [expect(target).get('not').call('toShow', filled(step.text), { kind, gone, harmless })];
    }
    case 'expectHolds':
      return [expect(page).call('toHold', built(step.check), { brief: step.brief, harmless: step.harmless })];
    case 'waitForText':
      return [
        expect(page).not(step.gone).call('toShow', filled(step.text), {
          gone: step.gone,
          harmless: step.harmless,
          timeout: step.timeout,
        }),
      ];
    case 'remember':
      return [helper('remember', page, filled(step.name), built(step.reading), { harmless: step.harmless })];
    case 'expectState':
      return step.state in STATES && !step.byClass
        ? [expect(target).call(STATES[step.state as keyof typeof STATES])]
        : [expect(target).call('toBeInState', step.state)];
    case 'expectHeld':
      return [expect(target).not(step.not).call('toShowValue', filled(step.value), { match: step.match })];
    case 'expectValue':
      // A failed `toHaveValue` would print the secret.
      if (holdsSecret(step.value))
        return [poll(helper('holdsValue', target, filled(step.value))).call('toBe', true)];
      return [expect(target).call('toHaveValue', filled(step.value))];
    case 'expectOption':
      return [
        expect(target.call('locator', 'option:checked')).call(
          'toHaveText',
          helper('label', filled(step.value)),
        ),
      ];
    case 'expectContent':
      return [poll(helper('visibleText', target)).call('toMatch', helper('label', filled(step.value)))];
    case 'expectUrl':
      return [
        expect(page)
          .not(step.not)
          .call('toHaveURL', helper(step.part ? 'urlContaining' : 'urlEqualTo', filled(step.value))),
      ];
    case 'expectTitle':
      return [
        expect(page)
          .not(step.not)
          .call('toHaveTitle', helper(step.part ? 'words' : 'label', filled(step.value))),
      ];
    case 'expectDialog':
      return [
        expect(helper('currentDialog', page).awaited().call('message')).call(
          'toMatch',
          helper('words', filled(step.value)),
        ),
      ];
    case 'expectTable': {
      const [columns = [], ...rows] = step.rows.map((row) => row.map(filled));
      return [
        ...scopeIsThere,
        poll(helper('tableRows', target, columns)).call(
          'toEqual',
          step.among ? named('expect').call('arrayContaining', rows) : rows,
        ),
      ];
    }
    case 'expectSeen':
    case 'expectUnseen': {
      const seen = helper('timesSeen', target, {
        text: filled(step.text),
        near: step.near && filled(step.near),
      });
      if (step.do === 'expectUnseen') return [poll(seen).call('toBe', 0)];
      return [
        poll(seen)
          .not(step.times === undefined)
          .call('toBe', step.times === undefined ? 0 : count(step.times)),
      ];
    }
    case 'pinText':
      return [...scopeIsThere, poll(helper('visibleText', target)).call('toBe', filled(step.text))];
    case 'pinPicture':
      return [poll(helper('looksLike', target, step.picture, step.part)).call('toBe', true)];
    default:
      return undefined;
  }
}
