import { setTimeout as pause } from 'node:timers/promises';
import type { ExpectMatcherState, Locator } from '@playwright/test';
import type { Control } from '../core/control.js';
import { occurrences, sameLabel } from '../core/text.js';
import { boxesHold } from '../widgets/boxes.js';
import { ISO_DATE, showsDate } from '../widgets/date.js';
import { showsChoice } from '../widgets/select.js';
import { listed } from '../widgets/widget.js';
import { looksDisabled } from './reading.js';
import { isSeen } from './showing.js';
import { askWatcher } from './watch.js';

export type ControlState =
  | 'visible'
  | 'checked'
  | 'unchecked'
  | 'enabled'
  | 'disabled'
  | 'selected'
  | 'unselected'
  | 'expanded'
  | 'collapsed';

/** A control that is missing, or that does not say, fails a check and its opposite alike. */
async function verdictOn(
  state: ExpectMatcherState,
  field: Locator,
  { name, expected, timeout = state.timeout }: { name: string; expected: string; timeout?: number },
  judge: (control: Control) => Promise<[holds: boolean | undefined, received: string]>,
) {
  for (const deadline = Date.now() + timeout; ; await pause(50)) {
    const all = await field.elementHandles().catch(() => []);
    const frame = all.length === 1 ? await all[0]?.ownerFrame().catch(() => null) : null;
    const control = frame && (await askWatcher(frame, 'control', all[0]));
    const [holds, received] = control ? await judge(control) : [undefined, `${all.length} elements`];
    const message = () =>
      `${state.utils.matcherHint(name, 'locator', 'expected', { isNot: state.isNot })} failed\n\nLocator:  ${String(field)}\nExpected: ${state.isNot ? 'not ' : ''}${expected}\nReceived: ${received}\nTimeout:  ${timeout}ms`;
    if (holds === !state.isNot || Date.now() >= deadline)
      return { name, pass: holds ?? state.isNot, message };
  }
}

function holdsText(control: Control, text: string, match?: 'part' | 'among'): boolean {
  const { values, boxes, spoken = '' } = control;
  const whole = boxes.length > 1 ? boxes.map(({ value }) => value).join('') : values.join(', ');
  if (!text) return whole === '';
  if (ISO_DATE.test(text) && showsDate(control, text)) return true;
  if (match === 'among') return showsChoice(control, text) || sameLabel(spoken, text);
  if (match === 'part') return occurrences(whole, text) > 0;
  const isSame = (held: string) =>
    control.takesText && control.role !== 'combobox'
      ? held.replace(/\s+/g, ' ').trim() === text.replace(/\s+/g, ' ').trim()
      : sameLabel(held, text);
  return [whole, values.join(', '), spoken].some(isSame) || (boxes.length > 1 && boxesHold(control, text));
}

export const controlMatchers = {
  /** A field of any sort shows this value. With `match`, it may show more: other words, or other choices. */
  toShowValue(
    this: ExpectMatcherState,
    field: Locator,
    text: string,
    options: { match?: 'part' | 'among'; timeout?: number } = {},
  ) {
    return verdictOn(
      this,
      field,
      { name: 'toShowValue', expected: text ? JSON.stringify(text) : 'empty', ...options },
      (control) => {
        const shown = control.boxes.length > 1 ? control.boxes.map(({ value }) => value) : control.values;
        return Promise.resolve([holdsText(control, text, options.match), listed(shown) || 'empty']);
      },
    );
  },

  /** As a person sees it. Playwright takes an inert button for enabled, and a partly checked box for unchecked. */
  toBeInState(
    this: ExpectMatcherState,
    field: Locator,
    expected: ControlState,
    options: { timeout?: number } = {},
  ) {
    return verdictOn(this, field, { name: 'toBeInState', expected, ...options }, async (control) => {
      const word = (is: unknown, yes: string, no: string) =>
        typeof is === 'boolean' ? (is ? yes : no) : is && String(is);
      const received = /abled$/.test(expected)
        ? word(control.disabled || (await looksDisabled(field)), 'disabled', 'enabled')
        : /checked$/.test(expected)
          ? word(control.checked, 'checked', 'unchecked')
          : /selected$/.test(expected)
            ? word(control.selected, 'selected', 'unselected')
            : expected === 'visible'
              ? word(await isSeen(field), 'visible', 'not visible')
              : word(control.expanded, 'expanded', 'collapsed');
      return received
        ? [received === expected, String(received)]
        : [undefined, 'a control with no such state'];
    });
  },
};
