// What a person takes to belong together, by where it stands and the borders and grounds around it.
import { onSameLine, type Box } from '../core/geometry.js';
import { areBuiltAlike, isCell, isControl, isPage } from '../screen/kinds.js';
import { closest, holds, is, lineage, textsIn, type ScreenNode } from '../screen/tree.js';

const isGroup = (node: ScreenNode) => is(node, 'boxed') && !isControl(node) && !isCell(node) && !isPage(node);

/** The largest box around `node` that leaves `other` out, and that shows more than `node` does. */
function groupWithout(node: ScreenNode, other: ScreenNode): ScreenNode | undefined {
  const group = lineage(node).findLast((each) => isGroup(each) && !holds(each, other));
  // The head and the foot of one card reach its edges.
  const card = group?.parent && closest(group.parent, isGroup);
  const isBand = group && card && card.box.width - group.box.width < 8;
  return group && !isBand && textsIn(group).some((text) => !holds(node, text)) ? group : undefined;
}

/** The boxes of one make in which each stands, however little they show. */
function twinBoxes(a: ScreenNode, b: ScreenNode): [ScreenNode, ScreenNode] | undefined {
  const boxAround = (node: ScreenNode, other: ScreenNode) =>
    lineage(node)
      .slice(1)
      .findLast((each) => isGroup(each) && !holds(each, other));
  const [first, second] = [boxAround(a, b), boxAround(b, a)];
  const areTwins =
    first &&
    second &&
    areBuiltAlike(first, second) &&
    onSameLine(first.box, second.box) &&
    textsIn(second).some((text) => !holds(b, text));
  return areTwins ? [first, second] : undefined;
}

/** Each stands in a box of its own, so nobody would take one to be about the other. */
export function areApart(a: ScreenNode, b: ScreenNode): boolean {
  const [first, second] = twinBoxes(a, b) ?? [groupWithout(a, b), groupWithout(b, a)];
  return (
    first !== undefined &&
    second !== undefined &&
    !(onSameLine(a.box, b.box) && gapBetween(first.box, second.box) < 2)
  );
}

/** The pixels between two things on a line. */
export const gapBetween = (a: Box, b: Box) => Math.max(a.x - b.x - b.width, b.x - a.x - a.width);

export const sharesColumn = (a: Box, b: Box) => gapBetween(a, b) < 0;
