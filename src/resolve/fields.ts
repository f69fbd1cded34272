// How a field is drawn: the shell around its input, and what stands in for a hidden one.
import { contains, centre, onSameLine, overlaps } from '../core/geometry.js';
import { hasWords } from '../core/labels.js';
import { sameLabel, mentions } from '../core/text.js';
import { isCell, isControl, isField, isPage, isToggle, isOperable, discloses } from '../screen/kinds.js';
import {
  cached,
  closest,
  commonAncestor,
  holds,
  is,
  isText,
  lineage,
  textOf,
  textsIn,
  within,
  type ScreenNode,
  type Tree,
} from '../screen/tree.js';
import { boxesOf } from './boxes.js';

const TALLEST_SHELL = 72;
const TALLEST_WITH_CHIPS = 160;

/** A wrapper with a width and no height only moves what it holds to the caret. */
const outsideSliver = (node?: ScreenNode) =>
  node && node.box.width > 0 && node.box.height < 4 ? node.parent : node;

/** The hidden input of an editor or a code, which takes the keys while the text is drawn elsewhere. */
export const isKeySink = (node: ScreenNode) =>
  is(node, 'editable') &&
  (is(node, 'multiline') || node.attributes?.autocomplete === 'one-time-code') &&
  !is(node, 'readonly') &&
  !is(node, 'decorative') &&
  node.box.width + node.box.height > 0 &&
  (node.box.width < 16 ||
    node.box.height < 4 ||
    (node.unseen !== undefined && !outsideSliver(node.parent)?.unseen) ||
    is(node, 'sink'));

/** Something wordless, such as an arrow, stands at its end. */
const endsInMark = (node: ScreenNode) =>
  within(node).some(
    (part) => !isText(part) && !part.unseen && part.box.x > node.box.x + node.box.width - 48 && !textOf(part),
  );

/** What a script draws in place of a hidden control: the first thing to be seen in the element after it. */
export function drawingOf(hidden: ScreenNode): ScreenNode | undefined {
  const next = hidden.unseen === 'hidden' && hidden.parent?.children.find(({ order }) => order > hidden.end);
  const first = next
    ? within(next).find((node) => !node.unseen && (isText(node) || is(node, 'boxed') || isOperable(node)))
    : undefined;
  if (!first || isText(first) || first.box.height > TALLEST_WITH_CHIPS) return undefined;
  // What follows a control that is simply hidden, such as a button, has words of its own.
  const known = [...(hidden.options ?? []), ...Object.values(hidden.names ?? {})];
  const isOwn = ({ text = '' }: ScreenNode) =>
    known.some((each) => mentions(text, each)) || (!isControl(first) && !/\p{L}{4}/u.test(text));
  return (hidden.options && endsInMark(first)) || textsIn(first).every(isOwn) ? first : undefined;
}

const showsField = (node: ScreenNode) => within(node).some((part) => isField(part) && !part.unseen);

const drawnSelects = cached(
  (tree: Tree) => new Set(tree.nodes.filter(({ options }) => options).map(drawingOf)),
);

/** With no role, it is drawn as a field, and either replaces a `select` or takes the focus and has a mark at its end. */
export const isUnmarkedSelect = cached((node: ScreenNode): boolean => {
  const { width, height } = node.box;
  if (node.unseen || width < 60 || height < 20) return false;
  if (drawnSelects(node.tree).has(node)) return is(node, 'boxed') && !showsField(node);
  if (!is(node, 'focusable') || height > TALLEST_SHELL) return false;

  return (
    ([node, node.parent ?? node].some(isOutlined) ||
      within(node).some(({ tag, attributes }) => tag === 'label' && !attributes?.for)) &&
    endsInMark(node) &&
    !showsField(node) &&
    !closest(node, (each) => isControl(each) || isCell(each))
  );
});

/** A list that is always open, as opposed to a select that calls itself one. */
export const isOpenList = (node: ScreenNode) => node.role === 'listbox' && !discloses(node);

export const opensList = (node: ScreenNode) =>
  node.role === 'combobox' ||
  (node.role === 'listbox' && !isOpenList(node)) ||
  node.attributes?.['aria-haspopup'] === 'listbox' ||
  isUnmarkedSelect(node);

/** The select of which this is the input. */
export const selectAround = (field: ScreenNode) =>
  field.tag === 'input' && field.parent
    ? (closest(field.parent, ({ role }) => role === 'combobox') ?? buttonAround(field))
    : undefined;

export const labelsOf = (node: ScreenNode) =>
  node.tree.nodes.filter((each) => each.attributes?.for === String(node.ref) && !each.unseen);

const isOtherField = (node: ScreenNode, field: ScreenNode) =>
  isField(node) && !node.unseen && !holds(node, field) && !holds(field, node) && node.role !== 'listbox';

/** An outline may be a layer of its own, over the whole of its parent. */
const isOutlined = (node: ScreenNode) =>
  is(node, 'boxed') ||
  node.role === 'combobox' ||
  node.children.some(
    (child) =>
      is(child, 'boxed') &&
      !isField(child) &&
      child.tag !== 'input' &&
      child.box.width > node.box.width - 4 &&
      contains(child.box, centre(node.box)),
  );

const fills = (inner: ScreenNode, { box }: ScreenNode) =>
  box.width - inner.box.width < 6 && box.height - inner.box.height < 6;

/** Wordless buttons stand before the input, each at the end of a chip. */
const holdsRemovers = (node: ScreenNode, field: ScreenNode) =>
  within(node).some(
    (each) =>
      each.role === 'button' &&
      each.order < field.order &&
      !each.unseen &&
      each.box.width < 40 &&
      !hasWords(textOf(each)) &&
      textsIn(node).some(
        (text) =>
          text.order < each.order &&
          onSameLine(text.box, each.box) &&
          !closest(text, ({ tag }) => tag === 'label'),
      ),
  );

/** What a person takes for the field. A drawn select shows its value there, beside an input that stays empty. */
export const shellOf = cached((field: ScreenNode): ScreenNode => {
  const above = lineage(field).slice(1, 12);
  if (isKeySink(field))
    return above.find(({ box, unseen }) => !unseen && box.width > 80 && box.height > 16) ?? field;
  const [first = field, ...boxes] = boxesOf(field);
  if (boxes.length > 0) return closest(commonAncestor(first, ...boxes), ({ unseen }) => !unseen) ?? field;
  const wrapping =
    field.unseen && field.box.width > 0 ? labelsOf(field).find((label) => holds(label, field)) : undefined;
  if (wrapping) return wrapping;
  const isLine =
    field.tag === 'input' ? !isToggle(field) : field.role === 'textbox' && !is(field, 'multiline');
  const mayBeDrawn = isLine && (opensList(field) || selectAround(field) || !is(field, 'boxed'));
  const [parent] = above;
  const thumb = field.role === 'slider' && field.unseen && within(field).find(({ unseen }) => !unseen);
  if (thumb) return thumb;
  if (field.role === 'slider' && field.unseen && (field.box.width > 0 || (parent && is(parent, 'focusable'))))
    return above.slice(0, field.box.width > 0 ? undefined : 2).find(({ unseen }) => !unseen) ?? field;
  // Its search box and its chips may be laid over it, in the outline that it fills.
  if (
    field.role === 'combobox' &&
    field.tag === 'div' &&
    parent &&
    is(parent, 'boxed') &&
    !is(field, 'boxed') &&
    fills(field, parent)
  )
    return parent;
  const filled = is(field, 'readonly') && above.slice(0, 2).findLast((each) => fills(field, each));
  if (filled && textsIn(filled).some((text) => !holds(field, text))) return filled;
  let shell = field;
  for (const [depth, node] of (mayBeDrawn ? above : []).entries()) {
    const list = within(node).find((each) => each.role === 'listbox' && !each.unseen);
    const isLow =
      node.box.height <=
      ((depth < 3 && isOutlined(node)) || (depth < 4 && holdsRemovers(node, field))
        ? TALLEST_WITH_CHIPS
        : TALLEST_SHELL) +
        (list?.box.height ?? 0);
    if (!isLow || isPage(node) || isCell(node) || within(node).some((each) => isOtherField(each, field)))
      break;
    if (isOutlined(node) && (!is(field, 'boxed') || node.box.height <= TALLEST_SHELL)) return node;
    if ((depth < 2 && field.role === 'combobox') || node === buttonAround(field)) shell = node;
  }
  return shell;
});

/** A widget may give its name to its other boxes, its search field, its list and its button too. */
export function isPartOf(part: ScreenNode, field: ScreenNode): boolean {
  if (part === field) return false;
  if (boxesOf(field).length > 1) return boxesOf(field)[0] === field && boxesOf(field).includes(part);
  if (field.role === 'combobox' && holds(field, part))
    return !is(part, 'editable') || part.role === 'searchbox';
  if (field.role === 'combobox' && !isField(part) && isDropdown(part) && holds(part, field)) return true;
  const isArrow = part.role === 'button' && !textOf(part) && onSameLine(part.box, field.box);
  if (field.role === 'combobox' && isArrow && holds(lineage(field)[5] ?? field.tree.root, part)) return true;
  const serves = part.role === 'listbox' || (part.role === 'button' && (opensList(part) || discloses(part)));
  const takesChoice = is(field, 'editable') && (opensList(field) || field.attributes?.['aria-autocomplete']);
  return serves && Boolean(takesChoice) && holds(lineage(field)[2] ?? field, part);
}

/** The editor or the drawn select that has taken the place of a hidden field, whose label is still shown. */
export function standInFor(hidden: ScreenNode): ScreenNode | undefined {
  const [label] = labelsOf(hidden);
  const area = lineage(hidden).slice(1, 3).at(-1);
  if (!label || !area || isToggle(hidden)) return undefined;
  const fits = (node: ScreenNode) =>
    hidden.tag === 'textarea'
      ? is(node, 'multiline')
      : /^(combobox|slider)$/.test(node.role ?? '') || is(node, 'editable');
  const isFree = (node: ScreenNode) =>
    node !== hidden &&
    node.order > label.end &&
    fits(node) &&
    !shellOf(node).unseen &&
    labelsOf(node).length === 0;
  const found = within(area).find(isFree);
  const isOtherLabel = (node: ScreenNode) =>
    node.tag === 'label' && !node.unseen && found && !holds(node, found);
  if (found && !hidden.tree.nodes.slice(label.end + 1, found.order).some(isOtherLabel)) return found;
  return [drawingOf(hidden), ...lineage(hidden).slice(1, 3)].find((node) => node && isUnmarkedSelect(node));
}

/** An empty field may be transparent while its label rests in its place. */
export function isUnderItsLabel(field: ScreenNode): boolean {
  const name =
    field.unseen === 'transparent' && is(field, 'editable') && (field.names?.label ?? field.names?.aria);
  const around = name
    ? lineage(field)
        .slice(1, 10)
        .findLast(({ box }) => box.height <= Math.max(TALLEST_SHELL, field.box.height + 40))
    : undefined;
  return (around ? textsIn(around) : []).some(
    ({ text = '', box, covered }) => !covered && sameLabel(text, name || '') && overlaps(box, field.box),
  );
}

/** What is typed into it only filters a list: its box shows a hand, or keeps the value in a hidden `select`. */
export function searchesSelect(field: ScreenNode): boolean {
  const shell = shellOf(field);
  return (
    shell !== field &&
    !isKeySink(field) &&
    (is(shell, 'clickable') || within(shell).some(({ options, unseen }) => options && unseen))
  );
}

/** The button of a select, where its label is tied to an input inside it that only shows the value. */
export const buttonAround = (field: ScreenNode) =>
  field.tag === 'input' && is(field, 'readonly')
    ? closest(field, (each) => each.role === 'button' && (opensList(each) || discloses(each)))
    : undefined;

/** Each of its boxes shows a label of its own, so a name means one box, unless the value is a whole date. */
export const hasLabelledBoxes = (field: ScreenNode) =>
  boxesOf(field).every((box) => labelsOf(box).length > 0);

export const isDropdown = (node: ScreenNode) =>
  /^(combobox|listbox)$/.test(node.role ?? '') ||
  node.attributes?.['aria-haspopup'] !== undefined ||
  isUnmarkedSelect(node);

/** The hidden input of a drawn checkbox, which is inside it or beside it. */
export const carriesValueOnly = (node: ScreenNode) =>
  isToggle(node) &&
  node.unseen !== undefined &&
  (closest(node.parent ?? node, isToggle) !== undefined ||
    within(node.parent ?? node).some(
      (other) =>
        isToggle(other) &&
        other.tag !== 'input' &&
        !other.unseen &&
        (other.names?.label ?? other.names?.aria) === node.names?.label,
    ));
