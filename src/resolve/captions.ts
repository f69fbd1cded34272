import { isControl, isField, isToggle } from '../screen/kinds.js';
import { closest, holds, isText, lineage, within, type ScreenNode } from '../screen/tree.js';
import { labelsIn, type Label } from './labels.js';

const DEEPEST = 5;

export const takesCaption = (node: ScreenNode) =>
  isField(node) || (node.attributes?.['aria-haspopup'] !== undefined && !/^(a|button)$/.test(node.tag));

/** The text that a person takes for the label of a field that has none. */
export function captionOf(field: ScreenNode): Label | undefined {
  const isOthers = ({ node }: Label) => {
    const owner = closest(node, ({ attributes }) => attributes?.for)?.attributes?.for;
    return closest(node, (each) => isControl(each) || takesCaption(each)) || (owner ?? String(field.ref)) !== String(field.ref);
  };
  for (const container of lineage(field).slice(1, 1 + DEEPEST)) {
    const labels = labelsIn(container).filter((label) => !isOthers(label) && /[\p{L}\p{N}]/u.test(label.text));
    const others = within(container).filter(
      (other) => !isText(other) && takesCaption(other) && !other.unseen && !holds(other, field) && !holds(field, other),
    );
    const leading = labels.findLast(({ start }) => start.order < field.order);
    const trailing = labels.find(({ start }) => start.order > field.end);
    // Among several fields, only the side on which captions usually stand can be trusted.
    const found = !isToggle(field) ? leading : others.length > 0 ? trailing : (trailing ?? leading);
    const isCutOff = found && others.some((other) => found.start.order < other.order !== field.order < other.order);
    if (found && !isCutOff) return found;
    if (others.length > 0) return undefined;
  }
  return undefined;
}
