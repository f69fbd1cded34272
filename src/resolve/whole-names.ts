// Whether a label is all of a name. A text may be seen as a part of one, but nothing is operated by it.
import { onSameLine } from '../core/geometry.js';
import { isControl, isCell, isOperable } from '../screen/kinds.js';
import { type ScreenNode, type Joint, textsIn, is, joined, closest, holds, sizeOf } from '../screen/tree.js';
import { gapBetween } from './groups.js';
import type { Label } from './labels.js';

/** The texts just before and after a label. */
function neighboursOf({ start, text }: Label, area: ScreenNode): { other: ScreenNode; joint?: Joint }[] {
  const texts = textsIn(area).filter((each) => each === start || !is(each, 'generated'));
  const at = texts.indexOf(start);
  const last = texts.findIndex(
    (_, index) => index >= at && joined(texts.slice(at, index + 1)).length >= text.length,
  );
  const [before, after] = [texts[at - 1], texts[last + 1]];
  return [
    ...(before ? [{ other: before, joint: start.joint }] : []),
    ...(after && last >= 0 ? [{ other: after, joint: after.joint }] : []),
  ];
}

/** An address beside a name is no part of it. */
const hasMoreWords = ({ text = '' }: ScreenNode) => /\p{L}.*\p{L}|\p{Lo}/u.test(text) && !text.includes('@');

const isInBadge = (text: ScreenNode, name: ScreenNode) =>
  closest(text, (each) => (is(each, 'boxed') || isControl(each)) && !holds(each, name));

/** The title of a row goes on: in the same element, in the same look in its cell, or past a part that a search has coloured. */
export function goesOnInRow(label: Label): boolean {
  const { start, node } = label;
  const cell = closest(node, isCell);
  const isMarked = node.tag === 'span' && !isOperable(node);
  return neighboursOf(label, cell ?? node.parent ?? node).some(
    ({ other, joint }) =>
      (joint === '' || joint === ' ') &&
      hasMoreWords(other) &&
      !isInBadge(other, start) &&
      !isInBadge(start, other) &&
      ((!/\d/.test(label.text) && other.parent === start.parent) ||
        (cell &&
          other.look === start.look &&
          !`${other.text}`.endsWith(':') &&
          (!other.parent?.attributes?.class || other.parent.attributes.class === node.attributes?.class)) ||
        (isMarked &&
          other.parent === node.parent &&
          sizeOf(other) === sizeOf(start) &&
          /^\p{L}.*\p{L}$/u.test(other.text ?? ''))),
  );
}

/** The name of a command or a heading goes on. Words that follow it in another look, or on another line, may be a remark. */
export function goesOnIn(owner: ScreenNode, label: Label): boolean {
  const { start, partial } = label;
  return neighboursOf(label, owner).some(({ other }) => {
    if (!hasMoreWords(other)) return false;
    const isBeside =
      onSameLine(other.box, start.box) && gapBetween(other.box, start.box) < other.box.height / 2;
    const isOnePhrase = other.order < start.order ? isBeside : /^(,|\p{Ll}+( |$))/u.test(other.text ?? '');
    return (
      partial ||
      (isBeside && other.look === start.look) ||
      (isOnePhrase &&
        (isBeside || other.parent === start.parent) &&
        sizeOf(other) === sizeOf(start) &&
        !isInBadge(other, start))
    );
  });
}
