import { onSameLine, type Box } from '../core/geometry.js';
import { hasLetters } from '../core/labels.js';
import { isControl, isField, isToggle, isHeading } from '../screen/kinds.js';
import {
  closest,
  holds,
  is,
  isText,
  lineage,
  within,
  type ScreenNode,
  textOf,
  commonAncestor,
} from '../screen/tree.js';
import { boxesOf } from './boxes.js';
import { isUnmarkedSelect, shellOf } from './fields.js';
import { areApart, gapBetween, sharesColumn } from './groups.js';
import { labelsIn, type Label } from './labels.js';

const DEEPEST = 5;

/** The elements around a node in which its caption may stand. Mere wrappers do not count towards the depth. */
export function containersOf(node: ScreenNode): ScreenNode[] {
  let depth = 0;
  return lineage(node)
    .slice(1)
    .filter(
      (each, at) =>
        (depth += Number(each.children.filter(({ unseen }) => !unseen).length > 1)) <= 3 || at < DEEPEST,
    )
    .filter((each, at) => at < DEEPEST || each.box.height < node.box.height + 240);
}

const listsChips = (node: ScreenNode) =>
  node.role === 'listbox' && within(node).some(({ role }) => role === 'combobox');

export const takesCaption = (node: ScreenNode) =>
  (isField(node) && node.tag !== 'body' && boxesOf(node)[0] === node && !listsChips(node)) ||
  isUnmarkedSelect(node) ||
  (node.attributes?.['aria-haspopup'] !== undefined && !/^(a|button)$/.test(node.tag));

const isInLineWith = (text: Box, field: Box) => onSameLine(text, field) || sharesColumn(text, field);

/** A checkbox may have its caption on either side. The nearer one counts, and else the side on which its line starts. */
function sideOfToggle(
  toggle: ScreenNode,
  leading: Label,
  trailing: Label,
  labels: Label[],
  others: ScreenNode[],
): Label {
  const [before, after] = [
    gapBetween(leading.start.box, toggle.box),
    gapBetween(toggle.box, trailing.start.box),
  ];
  if (Math.abs(before - after) > 8) return before < after ? leading : trailing;
  const last =
    [toggle, ...others]
      .filter(({ box }) => onSameLine(box, toggle.box))
      .sort((a, b) => b.order - a.order)[0] ?? toggle;
  return labels.some(({ start }) => start.order > last.order && onSameLine(start.box, last.box))
    ? trailing
    : leading;
}

/** The two thumbs of a range have one caption. */
const shareTrack = (a: ScreenNode, b: ScreenNode) =>
  a.role === 'slider' &&
  b.role === 'slider' &&
  a.box.width < 60 &&
  onSameLine(a.box, b.box) &&
  !hasLetters(textOf(commonAncestor(a, b)));

/** The text that a person takes for the label of a field that has none. */
export function captionOf(field: ScreenNode): Label | undefined {
  const shell = shellOf(field);
  // A tree item or an option lends its words to the checkbox in it.
  const isAround = (node: ScreenNode) => isToggle(field) && !isToggle(node) && holds(node, field);
  const isOthers = ({ node }: Label) => {
    const owner = closest(node, ({ attributes }) => attributes?.for)?.attributes?.for;
    return (
      closest(node, (each) => (isControl(each) || takesCaption(each)) && !isAround(each)) ||
      (shell !== field &&
        boxesOf(field).length === 1 &&
        (is(shell, 'boxed') || is(field, 'boxed')) &&
        holds(shell, node) &&
        node.tag !== 'label') ||
      (owner ?? String(field.ref)) !== String(field.ref)
    );
  };
  const isRival = (other: ScreenNode) =>
    !isText(other) &&
    takesCaption(other) &&
    !other.unseen &&
    !holds(other, field) &&
    !holds(field, other) &&
    !shareTrack(other, field);
  // A text that shares a smaller box with another field is about that one.
  const isNearerToRival = ({ node }: Label) =>
    lineage(node).some((box) => !holds(box, field) && within(box).some(isRival));
  for (const container of [
    ...lineage(field).slice(1, 1 + lineage(field).indexOf(shell)),
    ...containersOf(shell),
  ]) {
    const others = within(container).filter(isRival);
    // A text that stands over another field, and not over this one, is that field's, whatever the order of the markup.
    const isOverRival = ({ start: { box } }: Label) =>
      shell.box.width > 0 &&
      !isInLineWith(box, shell.box) &&
      others.some((other) => other.box.y > box.y && sharesColumn(box, other.box));
    const labels = labelsIn(container).filter(
      (label) =>
        !isOthers(label) &&
        (is(field, 'multiline') || field.role === 'slider' ? /\p{L}/u : /[\p{L}\p{N}]/u).test(label.text) &&
        !isOverRival(label),
    );
    const leading = labels.findLast(({ start }) => start.order < field.order);
    const trailing = labels.find(({ start }) => start.order > field.end);
    const isBeside = (label?: Label): label is Label =>
      label !== undefined && onSameLine(label.start.box, field.box);
    const floats = trailing?.node.tag === 'label' && others.length === 0;
    const forToggle = () => {
      if (isBeside(leading))
        return isBeside(trailing) ? sideOfToggle(field, leading, trailing, labels, others) : leading;
      const captions = labels.filter(({ start }) => !closest(start, isHeading));
      const opensWithCaption =
        captions.length === others.length + 1 &&
        [field, ...others].every(({ order }) => order > Number(captions[0]?.start.order));
      if (opensWithCaption && !isBeside(trailing)) return leading;
      return others.length > 0 ? trailing : (trailing ?? leading);
    };
    // Where a group opens with a field and closes with a caption like the rest, each caption is under its field.
    const fields = [field, ...others].sort((a, b) => a.order - b.order);
    const areUnder =
      others.length > 0 &&
      labels.length === fields.length &&
      labels.every(
        ({ start }, at) =>
          start.look === labels[0]?.start.look &&
          start.box.y >= Number(fields[at]?.box.y) + Number(fields[at]?.box.height) - 2 &&
          sharesColumn(start.box, (fields[at] as ScreenNode).box),
      );
    if (areUnder && !isToggle(field)) return labels[fields.indexOf(field)];
    const found = isToggle(field) ? forToggle() : (leading ?? (floats ? trailing : undefined));
    if (!found && others.length === 0) continue;
    if (!found || areApart(found.node, field)) return undefined;
    const isBetween = (other: ScreenNode) =>
      found.start.order < other.order !== field.order < other.order &&
      !(
        sharesColumn(found.start.box, shell.box) &&
        onSameLine(other.box, shell.box) &&
        !onSameLine(found.start.box, shell.box) &&
        !sharesColumn(found.start.box, other.box)
      );
    const standsIn = (other: ScreenNode) =>
      isControl(other) &&
      !other.unseen &&
      other !== field &&
      isBetween(other) &&
      ![field, found.start].some(({ box }) => onSameLine(box, other.box));
    const hasHint = (field.names?.placeholder ?? field.names?.aria) !== undefined && !is(field, 'multiline');
    const isCutOff = others.some(isBetween) || (hasHint && within(container).some(standsIn));
    // A field with a hint of its own, in a group of its own, does not take the title of the group above it.
    const [own, theirs] = [field, found.start].map((part) =>
      closest(part, ({ parent }) => parent === container),
    );
    if (
      hasHint &&
      !isBeside(found) &&
      own?.attributes?.class &&
      own !== theirs &&
      own.attributes.class === theirs?.attributes?.class
    )
      return undefined;
    if (!isCutOff && !isNearerToRival(found)) return found;
    if (others.length > 0) return undefined;
  }
  return undefined;
}
