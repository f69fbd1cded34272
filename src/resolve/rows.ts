// The row or card that a label names. It never reaches into a neighbour's.
import { onSameLine } from '../core/geometry.js';
import { hasLetters } from '../core/labels.js';
import {
  classesOf,
  isCell,
  isControl,
  isHeading,
  isOperable,
  isPage,
  isRow,
  isSection,
  isField,
  areBuiltAlike,
} from '../screen/kinds.js';
import {
  cached,
  closest,
  holds,
  is,
  isBold,
  isText,
  lineage,
  textOf,
  textsIn,
  within,
  type ScreenNode,
  commonAncestor,
  sizeOf,
} from '../screen/tree.js';
import { areApart } from './groups.js';
import { labelsIn, type Label } from './labels.js';
import { cellsOf, columnOf, isHeaderRow, partsOf } from './tables.js';

/** A part of the screen that a scope names. */
export interface Place {
  container: ScreenNode;
  /** What names it. */
  anchor: ScreenNode;
  has(node: ScreenNode): boolean;
  /** For a negative check: the whole box of the place, past any edge that was only guessed from looks. */
  mayHave?(node: ScreenNode): boolean;
}

/** The elements that lead from `top` down to `node`, by their tags. */
const pathTo = (node: ScreenNode, top: ScreenNode) =>
  lineage(node)
    .filter((each) => each !== top && holds(top, each) && !isText(each))
    .map(({ tag }) => tag)
    .join();

export function areAlike(a: ScreenNode, b: ScreenNode): boolean {
  const [first, second] = [classesOf(a), classesOf(b)];
  return (
    a.tag === b.tag &&
    a.role === b.role &&
    (first.length === 0 || second.length === 0 || first.some((name) => second.includes(name)))
  );
}

/** Whether a text has the place in `other` that `anchor` has in `item`. */
function hasCounterpart(other: ScreenNode, item: ScreenNode, anchor: ScreenNode): boolean {
  if (other.tag !== item.tag) return false;
  const isMarked = closest(anchor, isHeading) !== undefined || classesOf(anchor).length > 0;
  return textsIn(other).some(
    ({ parent }) =>
      parent &&
      areAlike(parent, anchor) &&
      (isMarked
        ? classesOf(parent).length > 0 === classesOf(anchor).length > 0
        : areAlike(other, item) && pathTo(parent, other) === pathTo(anchor, item)),
  );
}

function neighboursOf(node: ScreenNode): ScreenNode[] {
  const siblings = node.parent?.children ?? [];
  const at = siblings.indexOf(node);
  return siblings.slice(Math.max(0, at - 2), at + 3).filter((other) => other !== node && !isText(other));
}

function holdsMore(node: ScreenNode, { text, node: own }: Label): boolean {
  return (
    textOf(node).length > text.length + 1 ||
    within(node).some(
      (each) => (isOperable(each) || /^(img|canvas|iframe)$/.test(each.tag)) && !holds(each, own),
    )
  );
}

/** The texts in `container` that are of the same make as the label, and stand on other lines. */
function peersOf(container: ScreenNode, { node, start }: Label): ScreenNode[] {
  return textsIn(container).filter(
    (text) =>
      text.parent &&
      text.look === start.look &&
      areAlike(text.parent, node) &&
      !onSameLine(text.box, start.box) &&
      !closest(text, (each) => isControl(each) && !holds(each, node) && each.role !== node.role),
  );
}

/** Whether something is one of several of its make, each with texts of its own. */
export const isItem = cached((node: ScreenNode): boolean => {
  if (isRow(node)) return true;
  const [title] = isText(node) || isPage(node) ? [] : labelsIn(node);
  return (
    title !== undefined &&
    holdsMore(node, title) &&
    neighboursOf(node).some((other) => hasCounterpart(other, node, title.node))
  );
});

/** Both start with the same two parts, as a comment and its reply do. A bare `div` or `span` is no title. */
function opensAlike(a: ScreenNode, b: ScreenNode): boolean {
  const opening = ({ children }: ScreenNode) =>
    children
      .filter((child) => !isText(child) && textOf(child))
      .slice(0, 2)
      .map((child) => [child.tag, ...classesOf(child)].join('.'));
  const parts = opening(a);
  return (
    new Set(parts).size === 2 &&
    !parts.some((part) => part.startsWith('button')) &&
    !/^(div|span)$/.test(parts[0] ?? '') &&
    String(parts) === String(opening(b))
  );
}

/** A block with a bold title over plain text, as a card or a comment is. */
function isTitledBlock(node: ScreenNode): boolean {
  const [title, body] = textsIn(node).filter((text) => !closest(text, ({ role }) => role === 'button'));
  return (
    !!title &&
    !!body &&
    isBold(title) &&
    hasLetters(title.text ?? '') &&
    !isBold(body) &&
    !onSameLine(title.box, body.box)
  );
}

/** It opens with words of its own, further in and under the title of `outer`, as a reply or a folder's file does. */
function isIndentedIn(inner: ScreenNode, outer: ScreenNode): boolean {
  const [[title, body], [own]] = [textsIn(outer), textsIn(inner)];
  if (!title || !body || !own || holds(inner, body) || outer.role === 'row' || inner.tag === 'dd')
    return false;
  const indent = own.box.x - title.box.x;
  const isName =
    closest(own, (each) => isField(each) || each.role === 'button' || each.tag === 'label') === undefined;
  return (
    isName &&
    indent > 16 &&
    indent < 80 &&
    inner.box.y >= title.box.y + title.box.height &&
    inner.box.width > outer.box.width * 0.7 &&
    (isTitledBlock(inner) ||
      ((own.look === title.look || isBold(own)) &&
        within(inner).some((each) => isControl(each) && !holds(each, own))))
  );
}

/** The name and the node each have a part of their own, and the two are of one make, as two chips or two lines are. */
function isInTwinPart(node: ScreenNode, anchor: ScreenNode): boolean {
  const common = commonAncestor(anchor, node);
  const [own, other] = [anchor, node].map((part) => closest(part, ({ parent }) => parent === common));
  const [[name], [rival]] = [own ? textsIn(own) : [], other ? textsIn(other) : []];
  return (
    !!own &&
    !!other &&
    !!name &&
    !!rival &&
    own !== other &&
    !isCell(own) &&
    !isText(own) &&
    holds(anchor, name) &&
    areBuiltAlike(own, other) &&
    (is(own, 'boxed') || !onSameLine(own.box, other.box)) &&
    name.look === rival.look &&
    hasLetters(rival.text ?? '') &&
    closest(rival, isControl)?.role === closest(name, isControl)?.role &&
    !holds(node, rival)
  );
}

/** The entries of a row's own menu belong to it; the rows of a nested list do not. */
function isInNestedRow(node: ScreenNode, container: ScreenNode, anchor: ScreenNode, byLooks = true): boolean {
  const isNested = (each: ScreenNode) => each !== container && holds(container, each) && !holds(each, anchor);
  const isLikeContainer = (each: ScreenNode) =>
    classesOf(each).length > 0 &&
    classesOf(container).length > 0 &&
    areAlike(each, container) &&
    hasCounterpart(each, container, anchor);
  return lineage(node).some(
    (each) =>
      isNested(each) &&
      !(
        each.role === 'listitem' &&
        !isControl(node) &&
        (container.role === 'row' || (container.role !== 'listitem' && labelsIn(each).length === 1))
      ) &&
      (isRow(each) ||
        isLikeContainer(each) ||
        opensAlike(each, container) ||
        (byLooks && isIndentedIn(each, container))) &&
      (!isRow(container) || textsIn(each).some((text) => !holds(closest(node, isControl) ?? node, text))),
  );
}

export function whole(container: ScreenNode, anchor: ScreenNode): Place {
  const parts = partsOf(container);
  return {
    container,
    anchor,
    has: (node) => parts.some((part) => holds(part, node) && !isInNestedRow(node, part, anchor)),
    mayHave: (node) =>
      is(container, 'boxed') && holds(container, node) && !isInNestedRow(node, container, anchor, false),
  };
}

/** With nothing around each row, it is what follows the label on its line, up to the next row's. */
function line(container: ScreenNode, label: Label): Place {
  const { start } = label;
  const peers = peersOf(container, label);
  const isLoneCard = (node: ScreenNode) =>
    isControl(node) &&
    !isPage(container) &&
    node.order > start.order &&
    !peers.some(
      (peer) => onSameLine(peer.box, node.box) || (peer.order < node.order && closest(start, isHeading)),
    ) &&
    within(container).filter((other) => isControl(other) && textOf(other) === textOf(node)).length === 1 &&
    labelsIn(container)[0]?.start === start;
  const next = textsIn(container).find(
    (text) =>
      isBold(start) &&
      text.order > label.node.end &&
      text.look === start.look &&
      text.parent?.tag === start.parent?.tag &&
      hasLetters(text.text ?? '') &&
      !closest(text, isControl),
  );
  return {
    container,
    anchor: label.node,
    has: (node) =>
      holds(container, node) &&
      node.order < (next?.order ?? Infinity) &&
      !isInNestedRow(node, container, start) &&
      !areApart(label.node, node) &&
      ((onSameLine(node.box, start.box) && !holds(node, container)) || isLoneCard(node)),
  };
}

/** It shows only its title, but its neighbours of the same make show that it is a whole item. */
function isBareItem(node: ScreenNode, anchor: ScreenNode): boolean {
  const isFullItem = (other: ScreenNode) => {
    const [title] = labelsIn(other);
    return (
      other.attributes?.class === node.attributes?.class &&
      hasCounterpart(other, node, anchor) &&
      title &&
      !closest(title.node, isOperable) &&
      within(other).some(isOperable)
    );
  };
  return (
    node !== anchor &&
    classesOf(node).length > 0 &&
    neighboursOf(node).some(isFullItem) &&
    !(node.parent && isItem(node.parent))
  );
}

/** A cell that spans rows names them all. In a table that only lays out cards, each cell is one. */
function tableRow(row: ScreenNode, anchor: ScreenNode): Place {
  const cell = closest(anchor, isCell) ?? row;
  if (
    cellsOf(row).filter(
      (each) =>
        within(each).some(({ role }) => role === 'heading') ||
        (typeof columnOf(each) !== 'string' && is(each, 'boxed') && isTitledBlock(each)),
    ).length > 1
  )
    return whole(cell, anchor);
  const spanned =
    cell.box.height > row.box.height + 8
      ? (row.parent?.children ?? []).filter(
          (other) => other.order > row.order && onSameLine(other.box, cell.box),
        )
      : [];
  const own = whole(row, anchor);
  return { ...own, has: (node) => own.has(node) || spanned.some((other) => holds(other, node)) };
}

/** A term of a description list, with what follows it up to the next. */
function termOf(term: ScreenNode, anchor: ScreenNode): Place {
  const container = term.parent ?? term;
  const end =
    container.children.find(({ tag, order }) => tag === 'dt' && order > term.order)?.order ??
    container.end + 1;
  return { container, anchor, has: ({ order }) => order >= term.order && order < end };
}

/** The row, card or line that a label names. A name that is not its title reaches no further than its own part. */
export function rowOf(label: Label): Place | undefined {
  const place = itemNamedBy(label);
  if (!place || isTitle(label, place)) return place;
  return { ...place, has: (node) => place.has(node) && !(isControl(node) && isInTwinPart(node, label.node)) };
}

/** A column's header names none. */
function itemNamedBy(label: Label): Place | undefined {
  const anchor = label.node;
  if (is(anchor, 'ocr') && anchor.parent) return line(anchor.parent, label);
  const marked = closest(anchor, isRow);
  if (marked?.role === 'row') return isHeaderRow(marked) ? undefined : tableRow(marked, anchor);
  const term = closest(anchor, ({ tag }) => tag === 'dt');
  if (term?.parent?.tag === 'dl' && term.parent.children.filter(({ tag }) => tag === 'dt').length > 1)
    return termOf(term, anchor);
  let lone: ScreenNode | undefined;
  for (const node of lineage(anchor)) {
    if (node === marked) return whole(node, anchor);
    if (isPage(node) && (lone || node.tag !== 'html'))
      return lone ? loneCard(lone, label) : line(node, label);
    if (!holdsMore(node, label)) {
      if (isBareItem(node, anchor)) return whole(node, anchor);
      continue;
    }
    const hasControl = within(node).some((each) => isOperable(each) && !holds(each, anchor));
    const isRepeated = neighboursOf(node).some((other) => hasCounterpart(other, node, anchor));
    // The lines of one card may look alike too, so an item with no control may yet be part of a larger one.
    if (
      isRepeated &&
      (hasControl || !marked) &&
      (hasControl ||
        !lineage(node)
          .slice(1, 3)
          .some((each) => isItem(each) && labelsIn(each)[0]?.start === label.start))
    )
      return whole(node, anchor);
    const isComplete = lone && within(lone).some((each) => isOperable(each) && !holds(each, anchor));
    if (!isComplete && !(lone && peersOf(node, label).length > peersOf(lone, label).length)) lone = node;
    if (isSection(node) && !marked) break;
  }
  return loneCard(lone ?? anchor.tree.root, label);
}

/** A name that opens a line of its own under a card's heading is the last entry of a list, and not what the card is called. */
function isEntryIn(card: ScreenNode, { start, text }: Label): boolean {
  const [title, ...rest] = textsIn(card);
  const [first, second] = rest.filter(({ box }) => onSameLine(box, start.box));
  return Boolean(
    title &&
    closest(title, isHeading) &&
    !closest(start, isHeading) &&
    first === start &&
    second?.joint !== ' ' &&
    second &&
    !/[\d@]/.test(text),
  );
}

function loneCard(container: ScreenNode, label: Label): Place {
  const place =
    peersOf(container, label).length > 0 || isPage(container) || isEntryIn(container, label)
      ? line(container, label)
      : whole(container, label.node);
  // In a sentence that lists several names, each ends at its comma.
  const comma = label.node.parent?.children.find(
    ({ text, order }) => order > label.node.end && /^[,;]$/.test(text ?? ''),
  );
  // What stands under a later, larger title is about that.
  const end =
    comma ??
    textsIn(container).find(
      (text) =>
        text.order > label.node.end &&
        sizeOf(text) > sizeOf(label.start) &&
        closest(text, isHeading) &&
        textsIn(container)[0] !== label.start &&
        !closest(label.node, isHeading) &&
        text.box.y > label.start.box.y + label.start.box.height * 1.5,
    );
  return {
    ...place,
    has: (node) => place.has(node) && !areApart(label.node, node) && node.order < (end?.order ?? Infinity),
  };
}

/** Whether a label is the one by which a person would call its row: its heading, or its first words. */
export function isTitle(label: Label, place: Place): boolean {
  const first = textsIn(place.container).find(
    (text) => place.has(text) && hasLetters(text.text ?? '') && closest(text, isControl)?.role !== 'button',
  );
  return !first || first.order >= label.start.order || closest(label.node, isHeading) !== undefined;
}

/** It is part of a phrase below the title, as in "Invited by Bob", "Manager: Bob" or "Bob can you look?", so the row is someone else's. */
export function isMention({ start, text }: Label, place: Place): boolean {
  const texts = textsIn(place.container).filter(
    (each) => place.has(each) && (each === start || hasLetters(each.text ?? '')),
  );
  const at = texts.indexOf(start);
  const [before, after] = [texts[at - 1], texts[at + 1]];
  const runsOn = (words: ScreenNode | undefined, later: ScreenNode | undefined, edge: RegExp) =>
    later?.joint !== '\n' && edge.test(words?.text ?? '') && holds(words?.parent ?? start, start);
  // A number or an address after a caption is the row's own, and so is a name where the title is a number.
  const isCaptioned =
    before?.joint === '\n' &&
    onSameLine(before.box, start.box) &&
    !/[\d@]/.test(text) &&
    !/\d/.test(texts[0]?.text ?? '') &&
    closest(before, isCell) === closest(start, isCell) &&
    /:$| \p{Ll}{2}$/u.test(before.text ?? '');
  return (
    (at > 1 && hasLetters(text) && (isCaptioned || runsOn(before, start, /\p{L}$/u))) ||
    (texts.slice(0, at).some(({ text = '' }) => /\p{Ll}/u.test(text)) &&
      !closest(start, (each) => isCell(each) || each.tag === 'label') &&
      start.joint === '\n' &&
      runsOn(after, after, /^\p{Ll}+ \p{L}/u))
  );
}
