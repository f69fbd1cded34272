import type { Step } from '../core/steps.js';
import { paramsIn, render, type Template } from '../core/template.js';
import { built, filled, helper, pictured, value, type Node } from './chain.js';

/** Playwright's own matchers, for the states in which they are as strict as ours. */
const STATES: Partial<Record<string, 'toBeChecked' | 'toBeDisabled' | 'toBeFocused'>> = {
  checked: 'toBeChecked',
  disabled: 'toBeDisabled',
  focused: 'toBeFocused',
};

const expect = (subject: Node) => helper('expect', subject);

function count(times: Template): Node {
  return paramsIn(times).length > 0 ? helper('Number', filled(times)) : value(Number(render(times, {})));
}

/** A check of absence proves nothing until the page has had its chance to show the thing. */
export function provesAbsence(step: Step): boolean {
  if (step.do === 'expectState') return /^(hidden|unchecked|unselected)$/.test(step.state);
  if (step.do === 'expectSeen') return step.times !== undefined;
  return step.do === 'expectUnseen' || ('not' in step && step.not === true);
}

/** Our matchers wait for the page's pending work by themselves, so a check is one statement. */
export function waitsByItself(step: Step): boolean {
  if (step.do === 'expectState') return !isPlaywrights(step);
  if (step.do === 'expectValue') return mustWait(step);
  return /^(expect|pin)/.test(step.do) && step.do !== 'expectDialog';
}

const mustWait = ({ settled, afterRequests }: Step) => settled === true || afterRequests === true;

const isPlaywrights = (step: Step & { do: 'expectState' }) =>
  step.state in STATES && !step.byClass && !mustWait(step);

/** `target` is the step's own locator, or the page when it has none. */
export function lowerCheck(
  step: Step,
  page: Node,
  target: Node,
  secrets: readonly string[],
): Node | undefined {
  const { harmless } = step;
  const waiting = { harmless, early: (!step.settled && !provesAbsence(step)) || undefined };
  switch (step.do) {
    case 'expectText': {
      const { kind, whole, message, times } = step;
      return expect(target).call('toShow', filled(step.text), {
        kind,
        whole,
        message,
        times: times && count(times),
        harmless,
      });
    }
    case 'expectNoText':
      return expect(target)
        .get('not')
        .call('toShow', filled(step.text), { kind: step.kind, gone: step.gone, harmless });
    case 'expectHolds':
      return expect(page).call('toHold', built(step.check), { brief: step.brief, harmless });
    case 'waitForText':
      return expect(page)
        .not(step.gone)
        .call('toShow', filled(step.text), { gone: step.gone, harmless, timeout: step.timeout });
    case 'remember':
      return helper('remember', page, filled(step.name), built(step.reading), { harmless });
    case 'expectState':
      return isPlaywrights(step)
        ? expect(target).call(STATES[step.state] ?? 'toBeChecked')
        : expect(target).call('toBeInState', step.state, waiting);
    case 'expectHeld':
      return expect(target)
        .not(step.not)
        .call('toShowValue', filled(step.value), { match: step.match, ...waiting });
    case 'expectValue':
      // A failed `toHaveValue` would print the secret.
      if (paramsIn(step.value).some((name) => secrets.includes(name)))
        return expect(target).call('toHoldSecret', filled(step.value), waiting);
      return mustWait(step)
        ? expect(target).call('toShowValue', filled(step.value), waiting)
        : expect(target).call('toHaveValue', filled(step.value));
    case 'expectOption':
    case 'expectContent':
      return expect(target).call('toShowValue', filled(step.value), waiting);
    case 'expectUrl':
    case 'expectTitle':
      return expect(page)
        .not(step.not)
        .call(step.do === 'expectUrl' ? 'toBeAt' : 'toBeTitled', filled(step.value), {
          part: step.part,
          ...waiting,
        });
    case 'expectDialog':
      return expect(helper('currentDialog', page).awaited().call('message')).call(
        'toMatch',
        helper('words', filled(step.value)),
      );
    case 'expectTable':
      return expect(target).call(
        'toHaveRows',
        step.rows.map((row) => row.map(filled)),
        { among: step.among, harmless },
      );
    case 'expectSeen':
    case 'expectUnseen': {
      const times = step.do === 'expectUnseen' ? 0 : step.times && count(step.times);
      const look = helper('drawnText', filled(step.text), { near: step.near && filled(step.near), times });
      return expect(target).call('toHaveLook', look, waiting);
    }
    case 'pinText':
      return expect(target).call('toShowOnly', filled(step.text), waiting);
    case 'pinPicture':
      return expect(target).call('toHaveLook', helper('pinned', pictured(step.picture), step.part), waiting);
    default:
      return undefined;
  }
}

/** As with phrases that "and" joins, each fact of a claim is a check of its own. Those of a passing message are seen at once. */
export function factsOf(step: Step): Step[] {
  if (step.do !== 'expectHolds' || step.brief || !Array.isArray(step.check) || step.check[0] !== 'and')
    return [step];
  return step.check.slice(1).flatMap((check) => factsOf({ ...step, check }));
}
