// A value that is split over several boxes.
import { onSameLine } from '../core/geometry.js';
import { hasLetters } from '../core/labels.js';
import { isField, isCell } from '../screen/kinds.js';
import { type ScreenNode, is, cached, lineage, within, textsIn, closest } from '../screen/tree.js';
const WIDEST_BOX = 80;

export type Unit = 'year' | 'month' | 'day' | 'hour' | 'minute' | 'period';

const UNITS: [Unit, RegExp][] = [
  ['year', /^(year|y{2,4})\b/i],
  ['hour', /^(hours?|hh)\b/i],
  ['minute', /^minutes?\b/i],
  ['month', /^(month|mm)\b/i],
  ['day', /^(day|dd)\b/i],
  ['period', /^(meridiem|am\/pm)/i],
];
const UNITS_BY_RANGE: Record<string, Unit> = {
  '1 31': 'day',
  '1 12': 'month',
  '0 59': 'minute',
  '0 23': 'hour',
};

/** The part of a date that a box holds. */
export function unitOfBox({ names = {}, attributes = {} }: ScreenNode): Unit | undefined {
  const { 'aria-valuemin': least, 'aria-valuemax': most, name = '' } = attributes;
  const called = UNITS.find(([, word]) =>
    [...Object.values(names), /^(year|month|day)$/.test(name) ? name : ''].some((each) => word.test(each)),
  );
  return called?.[0] ?? (Number(most) > 2000 ? 'year' : UNITS_BY_RANGE[`${least} ${most}`]);
}

/** The segments of an empty date are often transparent until one has the focus. */
const isLaidOut = (node: ScreenNode) =>
  !node.unseen || (node.unseen === 'transparent' && node.role === 'spinbutton');
const isBox = (node: ScreenNode) =>
  is(node, 'editable') && isLaidOut(node) && node.role !== 'slider' && node.box.width <= WIDEST_BOX;

/** The boxes that hold one value between them, as those of a one-time code or a date do. */
export const boxesOf = cached((field: ScreenNode): ScreenNode[] => {
  const sets = (isBox(field) ? lineage(field).slice(1, 6) : []).map((group) => ({
    group,
    boxes: within(group).filter((each) => isField(each) && isLaidOut(each)),
  }));
  const isOneValue = ({ group, boxes }: (typeof sets)[number]) => {
    if (boxes.length < 2 || !boxes.every((each) => isBox(each) && onSameLine(each.box, field.box)))
      return false;
    const units = new Set(boxes.map(unitOfBox));
    if (!units.has(undefined)) return units.size === boxes.length;
    const isBetween = (text: ScreenNode) =>
      text.order > (boxes[0]?.end ?? 0) && text.order < (boxes.at(-1)?.order ?? 0);
    return (
      !textsIn(group).some((text) => isBetween(text) && hasLetters(text.text ?? '')) &&
      closest(field, isCell) === closest(group, isCell) &&
      boxes.length >= (boxes.every(({ attributes }) => attributes?.maxlength) ? 3 : 4)
    );
  };
  return sets.findLast(isOneValue)?.boxes ?? [field];
});
