import type { ExpectMatcherState, Locator } from '@playwright/test';
import type { Control } from '../core/control.js';
import { occurrences, plain, sameLabel } from '../core/text.js';
import { boxesHold } from '../widgets/boxes.js';
import { ISO_DATE, showsDate } from '../widgets/date.js';
import { showsChoice } from '../widgets/select.js';
import { listed } from '../widgets/widget.js';
import { looksDisabled } from './reading.js';
import { retrying, type Observation, type RetryOptions } from './retrying.js';
import { isSeen } from './showing.js';
import { askWatcher } from './watch.js';

export type ControlState =
  | 'visible'
  | 'hidden'
  | 'focused'
  | 'checked'
  | 'unchecked'
  | 'enabled'
  | 'disabled'
  | 'selected'
  | 'unselected'
  | 'expanded'
  | 'collapsed';

const observing =
  (field: Locator, judge: (control: Control) => Promise<Observation> | Observation) =>
  async (): Promise<Observation> => {
    const all = await field.elementHandles().catch(() => []);
    const frame = all.length === 1 ? await all[0]?.ownerFrame().catch(() => null) : null;
    const control = frame && (await askWatcher(frame, 'control', all[0]));
    return control ? judge(control) : [undefined, `${all.length} elements`];
  };

const BLANK_MASK = /^(\+\d+)?[^\p{L}\p{N}_]*__[^\p{L}\p{N}]*$/u;

/** For a negative check: a part of a word counts, and so does what a password field hides. */
const mayHold = ({ values, typed }: Control, text: string) =>
  [...values, typed].some((each) => plain(each).includes(plain(text)));

function holdsText(control: Control, text: string, match?: 'part' | 'among'): boolean {
  const { values, spoken = '' } = control;
  const boxes = control.isApart ? [] : control.boxes;
  const whole = boxes.length > 1 ? boxes.map(({ value }) => value).join('') : values.join(', ');
  if (!text) return whole === '' || BLANK_MASK.test(whole);
  if (control.role === 'slider' && Number(whole || NaN) === Number(text)) return true;
  if (ISO_DATE.test(text) && showsDate(control, text)) return true;
  if (match === 'among') return showsChoice(control, text) || sameLabel(spoken, text);
  if (match === 'part')
    return [whole, ...boxes.map(({ value }) => value)].some((each) => occurrences(each, text) > 0);
  if (control.takesText && /^(input|textarea)$/.test(control.tag) && control.typed === text) return true;
  const isSame = (held: string) =>
    control.takesText && control.role !== 'combobox'
      ? held.replace(/\s+/g, ' ').trim() === text.replace(/\s+/g, ' ').trim()
      : sameLabel(held, text);
  return [whole, values.join(', '), spoken].some(isSame) || (boxes.length > 1 && boxesHold(control, text));
}

async function stateOfControl(
  field: Locator,
  control: Control,
  asked: ControlState,
): Promise<string | undefined> {
  const word = (is: boolean | 'mixed' | undefined, yes: string, no: string) =>
    typeof is === 'boolean' ? (is ? yes : no) : is;
  if (/abled$/.test(asked))
    return word(control.disabled || (await looksDisabled(field)), 'disabled', 'enabled');
  if (/checked$/.test(asked)) return word(control.checked, 'checked', 'unchecked');
  if (/selected$/.test(asked)) return word(control.selected, 'selected', 'unselected');
  if (asked === 'visible') return word(await isSeen(field), 'visible', 'not visible');
  if (asked === 'focused')
    return word(await field.evaluate((each) => each.matches(':focus')), 'focused', 'not focused');
  return word(control.expanded, 'expanded', 'collapsed');
}

export const controlMatchers = {
  /** A field of any sort shows this value. With `match`, it may show more: other words, or other choices. */
  toShowValue(
    this: ExpectMatcherState,
    field: Locator,
    text: string,
    options: RetryOptions & { match?: 'part' | 'among' } = {},
  ) {
    const shownBy = ({ boxes, values }: Control) =>
      listed(boxes.length > 1 ? boxes.map(({ value }) => value) : values) || 'empty';
    // A count of the choices says neither that one is among them, nor that it is not.
    const isCount = ({ values }: Control) =>
      options.match === 'among' && !/\d/.test(text) && values.some((each) => /^\+? ?\d+( \S+)?$/.test(each));
    const observe = observing(field, (control) => [
      holdsText(control, text, options.match) ||
        (this.isNot && options.match === 'part' && mayHold(control, text)) ||
        (this.isNot &&
          options.match === 'among' &&
          control.values.some((value) => sameLabel(value.replace(/^.*: /, ''), text))) ||
        (isCount(control) ? undefined : false),
      shownBy(control),
    ]);
    return retrying(
      this,
      field,
      { name: 'toShowValue', expected: text ? JSON.stringify(text) : 'empty', ...options },
      observe,
    );
  },

  /** Its message holds neither value. */
  toHoldSecret(this: ExpectMatcherState, field: Locator, value: string, options: RetryOptions = {}) {
    const observe = observing(field, ({ typed }) => [typed === value, typed ? 'another value' : 'empty']);
    return retrying(this, field, { name: 'toHoldSecret', expected: 'the secret', ...options }, observe);
  },

  /** As a person sees it. Playwright takes an inert button for enabled, and a partly checked box for unchecked. */
  toBeInState(this: ExpectMatcherState, field: Locator, expected: ControlState, options: RetryOptions = {}) {
    const observe = observing(field, async (control) => {
      const received = await stateOfControl(field, control, expected);
      return received ? [received === expected, received] : [undefined, 'a control with no such state'];
    });
    const observeAbsence = async (): Promise<Observation> =>
      (await field.isHidden()) ? [true, 'hidden'] : [false, 'visible'];
    const about = { name: 'toBeInState', expected, ...options };
    return retrying(this, field, about, expected === 'hidden' ? observeAbsence : observe);
  },
};
