// Which widget a field is. Only recording asks; the answer is stored with the step.
import type { StepOf } from '../core/steps.js';
import { boxesOf, unitOfBox } from '../resolve/boxes.js';
import { hasLabelledBoxes, isKeySink } from '../resolve/fields.js';
import { isCell } from '../screen/kinds.js';
import { is, type ScreenNode } from '../screen/tree.js';
import { ISO_DATE } from './date.js';

/** Longer texts are too slow to type, and no mask takes them. */
const LONGEST_TYPED = 60;

function spreads(field: ScreenNode, value: string): boolean {
  const boxes = boxesOf(field);
  const room = unitOfBox(field) ? 4 : Number(field.attributes?.maxlength ?? 1);
  return (
    boxes.length > 1 &&
    boxes[0] === field &&
    (!hasLabelledBoxes(field) || ISO_DATE.test(value)) &&
    (value === '' || value.length > room || value.length === boxes.length) &&
    (field.attributes?.maxlength !== undefined ||
      unitOfBox(field) !== undefined ||
      value.length >= boxes.length)
  );
}

/** The first that fits is taken. With none, it is a plain text field. */
const WIDGETS: [NonNullable<StepOf<'fill'>['as']>, (field: ScreenNode, value: string) => boolean][] = [
  ['slider', ({ role }) => role === 'slider'],
  ['cell', isCell],
  ['boxes', spreads],
  ['editor', (field) => is(field, 'multiline') && (isKeySink(field) || field.tag !== 'textarea')],
  [
    'date',
    ({ attributes, tag }, value) => ISO_DATE.test(value) && tag !== 'textarea' && attributes?.type !== 'date',
  ],
  [
    'keys',
    (field, value) =>
      value.length <= LONGEST_TYPED &&
      !/[\n\t]/.test(value) &&
      /^(text|search|tel|email|url)?$/.test(field.attributes?.type ?? '') &&
      (isKeySink(field) ||
        field.role === 'combobox' ||
        field.role === 'spinbutton' ||
        (is(field, 'keyed') && /\d/.test(value)) ||
        field.attributes?.['aria-autocomplete'] !== undefined),
  ],
];

export const widgetFor = (field: ScreenNode, value: string) =>
  WIDGETS.find(([, fits]) => fits(field, value))?.[0];
