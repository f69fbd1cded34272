import { onSameLine } from '../core/geometry.js';

import { isControl, isField, isToggle } from '../screen/kinds.js';
import { closest, holds, isText, lineage, within, type ScreenNode } from '../screen/tree.js';
import { areApart } from './groups.js';
import { labelsIn, type Label } from './labels.js';

const DEEPEST = 5;

export const takesCaption = (node: ScreenNode) =>
  isField(node) || (node.attributes?.['aria-haspopup'] !== undefined && !/^(a|button)$/.test(node.tag));

/** The text that a person takes for the label of a field that has none. */
export function captionOf(field: ScreenNode): Label | undefined {
  const isOthers = ({ node }: Label) => {
    const owner = closest(node, ({ attributes }) => attributes?.for)?.attributes?.for;
    return (
      closest(node, (each) => isControl(each) || takesCaption(each)) ||
      (owner ?? String(field.ref)) !== String(field.ref)
    );
  };
  const isRival = (other: ScreenNode) =>
    !isText(other) && takesCaption(other) && !other.unseen && !holds(other, field) && !holds(field, other);
  // A text that shares a smaller box with another field is about that one.
  const isNearerToRival = ({ node }: Label) =>
    lineage(node).some((box) => !holds(box, field) && within(box).some(isRival));
  for (const container of lineage(field).slice(1, 1 + DEEPEST)) {
    const labels = labelsIn(container).filter(
      (label) => !isOthers(label) && /[\p{L}\p{N}]/u.test(label.text),
    );
    const others = within(container).filter(isRival);
    const leading = labels.findLast(({ start }) => start.order < field.order);
    const trailing = labels.find(({ start }) => start.order > field.end);
    const isBeside = (label?: Label) => label !== undefined && onSameLine(label.start.box, field.box);
    const floats = trailing?.node.tag === 'label' && others.length === 0;
    // Among several checkboxes, only the side on which captions usually stand can be trusted, or the line.
    const forToggle =
      isBeside(leading) && !isBeside(trailing)
        ? leading
        : others.length > 0
          ? trailing
          : (trailing ?? leading);
    const found = isToggle(field) ? forToggle : (leading ?? (floats ? trailing : undefined));
    const isBetween = ({ order }: ScreenNode) =>
      found !== undefined && found.start.order < order !== field.order < order;
    const standsIn = (other: ScreenNode) =>
      isControl(other) &&
      !other.unseen &&
      other !== field &&
      isBetween(other) &&
      ![field, found?.start].some((each) => each && onSameLine(each.box, other.box));
    const isCutOff =
      others.some(isBetween) || (field.names?.placeholder !== undefined && within(container).some(standsIn));
    // A field with a hint of its own, in a group of its own, does not take the title of the group above it.
    const [own, theirs] = [field, found?.start].map(
      (part) => part && closest(part, ({ parent }) => parent === container),
    );
    const isOfAnotherGroup =
      field.names?.placeholder &&
      !isBeside(found) &&
      own?.attributes?.class &&
      own !== theirs &&
      own.attributes.class === theirs?.attributes?.class;
    if (isOfAnotherGroup || (found && areApart(found.node, field))) return undefined;
    if (found && !isCutOff && !isNearerToRival(found)) return found;
    if (others.length > 0) return undefined;
  }
  return undefined;
}
