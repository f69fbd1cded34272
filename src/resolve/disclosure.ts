import { onSameLine } from '../core/geometry.js';
import { mentions } from '../core/text.js';
import { isOperable, isToggle, discloses } from '../screen/kinds.js';
import { closest, holds, is, lineage, textsIn, within, type ScreenNode } from '../screen/tree.js';

/** The element that says whether what `node` titles is open: itself, one around it, or a button beside it. */
export function disclosureOf(node: ScreenNode): ScreenNode | undefined {
  const [title] = textsIn(node);
  // A branch around it is about that branch's own title.
  const isAboutIt = (each: ScreenNode) => each === node || !title || holds(node, textsIn(each)[0] ?? title);
  const around = closest(node, discloses);
  if (around && isAboutIt(around)) return around;
  const isOtherMenu = ({ attributes, names }: ScreenNode) =>
    attributes?.['aria-haspopup'] &&
    !mentions(names?.aria ?? names?.tooltip ?? title?.text ?? '', title?.text ?? '');
  const item = closest(node, ({ role }) => role === 'treeitem');
  const near = lineage(node)
    .slice(0, 3)
    .filter((each) => isAboutIt(each) && (!item || holds(item, each)))
    .flatMap(within);
  const found = near.filter(
    (each) =>
      discloses(each) &&
      !each.unseen &&
      each.role !== 'treeitem' &&
      isAboutIt(each) &&
      (holds(node, each) || !isOtherMenu(each)),
  );
  return found.find(mayBeArrow) ?? found[0];
}

/** It has no name, or one that says what an arrow does. */
const mayBeArrow = ({ names }: ScreenNode) =>
  /^$|expand|collapse|toggle/i.test(names?.aria ?? names?.tooltip ?? '');

const WIDEST_ARROW = 40;

/** The arrow of a branch: the first small, wordless thing to click before its title. */
export function arrowBefore(node: ScreenNode): ScreenNode | undefined {
  const [title] = textsIn(node);
  const isBranch = node.role === 'treeitem';
  const line = isBranch
    ? node
    : title &&
      lineage(title)
        .slice(1, 6)
        .findLast((each) => textsIn(each)[0] === title);
  const isArrow = (each: ScreenNode) =>
    (isOperable(each) ||
      (!isBranch && /^(svg|i)$/.test(each.tag) && closest(each, (above) => is(above, 'clickable')))) &&
    !each.unseen &&
    each.box.width <= WIDEST_ARROW &&
    !within(each).some(isToggle) &&
    (isBranch || mayBeArrow(each));
  return (
    line &&
    title &&
    within(line).find(
      (each) =>
        (each.end < title.order || each.box.x + each.box.width <= title.box.x) &&
        onSameLine(each.box, title.box) &&
        isArrow(each),
    )
  );
}

/** The next item of its tree stands further in than this one. */
export function showsBranches(branch: ScreenNode): boolean {
  const next = branch.tree.nodes
    .slice(branch.order + 1)
    .find((node) => node.role === 'treeitem' && textsIn(node).length > 0);
  const levelOf = (node: ScreenNode) => Number(node.attributes?.['aria-level'] ?? textsIn(node)[0]?.box.x);
  return next !== undefined && (holds(branch, next) || levelOf(next) > levelOf(branch));
}
