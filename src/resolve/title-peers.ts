// Which later title ends the section of an earlier one.
import { onSameLine } from '../core/geometry.js';
import { isControl, isRow, classesOf, isHeading, isNotice } from '../screen/kinds.js';
import { type ScreenNode, isText, isBold, sizeOf, textsIn, closest, textOf, holds } from '../screen/tree.js';
import { areAlike } from './rows.js';

export const levelOf = ({ tag, attributes }: ScreenNode) =>
  Number(attributes?.['aria-level'] ?? /^h(\d)$/.exec(tag)?.[1] ?? 7);

const firstTextAfter = ({ tree, end }: ScreenNode) =>
  tree.nodes.slice(end + 1).find((node) => isText(node) && !node.unseen);

/** Where a title is larger than the text under it, a line in the same type is the next title, whatever its markup. */
export function drawnLike(title: ScreenNode, words: ScreenNode): (node: ScreenNode) => boolean {
  const standsOut = isBold(words) && sizeOf(words) > sizeOf(firstTextAfter(title) ?? words) * 1.15;
  const isInSameType = (text: ScreenNode) =>
    text.joint === '\n' &&
    isBold(text) &&
    Math.abs(sizeOf(text) - sizeOf(words)) < 1 &&
    /^\p{L}\D*$/u.test(text.text ?? '') &&
    Math.abs(text.box.x - words.box.x) < 40 &&
    text.box.y > words.box.y + words.box.height * 2;
  // A total has its figure beside it.
  const isAlone = (text: ScreenNode, area: ScreenNode) =>
    !textsIn(area).some(
      (other) => other !== text && onSameLine(other.box, text.box) && !closest(other, isControl),
    );
  return (node) =>
    standsOut &&
    node.children.some((text) => isInSameType(text) && isAlone(text, node.parent ?? node)) &&
    !closest(node, (each) => isRow(each) || /^(heading|button|link)$/.test(each.role ?? ''));
}

/** Lines of plain text follow each other, so one of the same make is a title only with some further sign. */
function repeats(title: ScreenNode, words: ScreenNode): (node: ScreenNode) => boolean {
  const isSetOff = isBold(words) && !isBold(firstTextAfter(title) ?? words);
  const fillsParent = (node: ScreenNode) => textOf(node) === textOf(node.parent ?? node);
  const signs = [
    () => classesOf(title).length > 0 || isHeading(title),
    (node: ScreenNode) =>
      isSetOff && textsIn(node)[0]?.joint === '\n' && fillsParent(node) === fillsParent(title),
    (node: ScreenNode) =>
      node.parent === title.parent && title.tree.nodes.slice(title.end + 1, node.order).some(isControl),
    (node: ScreenNode) =>
      node.parent === title.parent && [node, title].every((each) => textOf(each).endsWith('?')),
  ];
  return (node) =>
    areAlike(node, title) && textsIn(node)[0]?.look === words.look && signs.some((sign) => sign(node));
}

/** Gives a test for the titles of the same rank or a higher one. `words` is the first text of `title`. */
export function peerOf(title: ScreenNode, words: ScreenNode): (node: ScreenNode) => boolean {
  const isMarked = title.role === 'heading';
  const looksLikePeer = (isMarked ? drawnLike : repeats)(title, words);
  return (node) =>
    !node.unseen &&
    !holds(node, title) &&
    !holds(title, node) &&
    (node.role === 'heading' ? !isMarked || levelOf(node) <= levelOf(title) : looksLikePeer(node)) &&
    !closest(node, (each) => isNotice(each) && !holds(each, title));
}
