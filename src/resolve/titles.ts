// How far the part of a page reaches that a title heads.
import { onSameLine, overlaps, grow } from '../core/geometry.js';
import {
  isControl,
  isCell,
  areBuiltAlike,
  classesOf,
  isHeading,
  isSection,
  isPage,
  isDialog,
  isLandmark,
  isSidebar,
} from '../screen/kinds.js';
import {
  type ScreenNode,
  closest,
  textsIn,
  isBold,
  is,
  sizeOf,
  holds,
  lineage,
  within,
} from '../screen/tree.js';
import { sharesColumn } from './groups.js';
import type { Label } from './labels.js';
import type { Place } from './rows.js';
import { levelOf, peerOf, drawnLike } from './title-peers.js';

/** No heading outranks it, on the page or else in its content. */
export function isMainHeading(node: ScreenNode): boolean {
  const own = closest(node, ({ role }) => role === 'heading');
  const all = node.tree.nodes.filter(
    (each) =>
      each.role === 'heading' && !closest(each, isSidebar) && textsIn(each).some(({ covered }) => !covered),
  );
  const content = all.filter(
    (each) =>
      !closest(
        each,
        (part) =>
          isLandmark(part) && !(part.tag === 'header' && closest(part, ({ role }) => role === 'main')),
      ),
  );
  return [all, content].some(
    (headings) => own && headings.includes(own) && headings.every((other) => levelOf(other) >= levelOf(own)),
  );
}

/** A block of the same make stands beside it, and opens with a title of its own. */
function hasTitledTwin(block: ScreenNode): boolean {
  const opensWithTitle = (other: ScreenNode) =>
    textsIn(other)
      .slice(0, 1)
      .some(
        (text) =>
          isBold(text) && !closest(text, (each) => isControl(each) || isCell(each) || each.tag === 'label'),
      );
  const isTwin = (other: ScreenNode) =>
    other !== block &&
    areBuiltAlike(other, block) &&
    (onSameLine(other.box, block.box) ||
      is(block, 'boxed') ||
      other.attributes?.class === block.attributes?.class);
  return (
    classesOf(block).length > 0 &&
    (block.parent?.children ?? []).some((other) => isTwin(other) && opensWithTitle(other))
  );
}

/** A box with a gap after it, and then another box that opens with larger words. A card's head is followed by its body at once. */
function isCard(node: ScreenNode): boolean {
  const next = node.parent?.children.find(({ order, unseen }) => order > node.end && !unseen);
  if (!next || !is(node, 'boxed') || !is(next, 'boxed') || isControl(node) || isLandmark(node)) return false;
  const [first = next, ...rest] = textsIn(next);
  return (
    !overlaps(grow(node.box, 2), next.box) &&
    rest.some((text) => !closest(text, isControl) && sizeOf(text) < sizeOf(first))
  );
}

/** The largest element around a title that holds nothing of another section. */
function areaUnder(title: ScreenNode, words: ScreenNode): ScreenNode {
  const isPeer = peerOf(title, words);
  const isBelow = (node: ScreenNode) =>
    node.order > title.end && !node.unseen && node.box.y >= words.box.y + words.box.height - 2;
  let container = title;
  for (const node of lineage(title).slice(1)) {
    const body = within(container).filter(isBelow);
    const isPreceded = textsIn(node).some((text) => text.order < container.order);
    const isOtherColumn = (other: ScreenNode) =>
      other.role === 'heading' && !other.unseen && !holds(container, other) && !isBelow(other);
    const addsControls = within(node).some(
      (each) => isControl(each) && !each.unseen && !holds(container, each),
    );
    // A card that the title opens is all its own.
    const isOwnCard = is(node, 'boxed') && textsIn(node)[0] === words && !is(container, 'boxed');
    const isWhole =
      addsControls &&
      !isOwnCard &&
      (body.some((each) => isControl(each) && each.role !== 'link') ||
        (body.some(isControl) && !isSection(node)));
    const isDone =
      isWhole ||
      isPage(node) ||
      isPreceded ||
      within(node).some((other) => isPeer(other) || isOtherColumn(other));
    if (
      (body.length > 0 && container.tag !== 'header' && isDone) ||
      (container !== title &&
        (hasTitledTwin(container) || (body.length > 0 && !isSection(node) && isCard(container))))
    )
      break;
    container = node;
    if (isSection(node) || isPage(node) || is(node, 'floating')) break;
  }
  return container;
}

/** From a title to the next of its rank, and never past the element that the title opens. */
export function underTitle(title: ScreenNode, label: Label): Place {
  const [isPeer, isDrawnAsTitle] = [peerOf(title, label.start), drawnLike(title, label.start)];
  const container = areaUnder(title, label.start);
  // The first title of a marked section may be of a lower rank than the headings under it.
  const isOwnTitle =
    isSection(container) &&
    !within(container).some((node) => node.order < title.order && node.role === 'heading');
  const peers = within(container).filter(
    (node) => isPeer(node) && (!isOwnTitle || levelOf(node) === levelOf(title) || isDrawnAsTitle(node)),
  );
  const topOf = (node: ScreenNode) =>
    closest(node, (each) => each.parent && holds(each.parent, title)) ?? node;
  // Titles that stand side by side head columns, whatever the order of the markup.
  const heads = [
    title,
    ...peers.filter(({ box }) => onSameLine(box, title.box) && !sharesColumn(box, title.box)),
  ];
  const isInColumn = ({ box }: ScreenNode) =>
    heads.length === 1 ||
    heads.filter((head) => head.box.x <= box.x + box.width / 2).sort((a, b) => b.box.x - a.box.x)[0] ===
      title;
  const next = peers.find((peer) => peer.order > title.order && !heads.includes(peer));
  const end =
    next && (isHeading(title) === isHeading(next) || isDrawnAsTitle(next)) && title.tag !== 'legend'
      ? topOf(next).order
      : Infinity;
  const start = peers.some((peer) => peer.order < title.order) || isPage(container) ? title.order : 0;
  // A control on the line of a title is that title's, wherever the markup has it.
  const isInRange = (node: ScreenNode) => {
    const [beside, ...more] =
      heads.length === 1 && isControl(node)
        ? [title, ...peers].filter(({ box }) => onSameLine(box, node.box) && box.height < 60)
        : [];
    return beside && more.length === 0 && node.order < beside.order && node.parent === beside.parent
      ? beside === title
      : node.order >= start && node.order < end;
  };
  const isForeign = (node: ScreenNode) =>
    isPage(container) &&
    closest(node, (each) => !holds(each, title) && (isDialog(each) || /^(footer|nav|aside)$/.test(each.tag)));
  const isBox =
    !isPage(container) &&
    is(container, 'boxed') &&
    textsIn(container)[0] === label.start &&
    title.role === 'heading';
  return {
    container,
    anchor: title,
    mayHave: (node) => isBox && holds(container, node) && !peers.some(({ role }) => role === 'heading'),
    has: (node) => holds(container, node) && isInRange(node) && !isForeign(node) && isInColumn(node),
  };
}
