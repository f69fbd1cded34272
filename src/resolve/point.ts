// What a point on the screen operates.
import { distanceTo, type Point } from '../core/geometry.js';
import { isControl, isDialog, isField, isOperable, isPicture, isToggle } from '../screen/kinds.js';
import { closest, is, isText, lineage, textOf, textsIn, within, type ScreenNode } from '../screen/tree.js';
import { stateOf } from './handles.js';

/** Pixels by which a point may miss a control. */
const NEAR = 8;

const isSmall = (node: ScreenNode) => textOf(node).length <= 80 && !within(node).slice(1).some(isControl);

/** Its look is all there is to it. */
export const isDrawn = (node: ScreenNode) =>
  isPicture(node) && (node.tag !== 'img' || (node.box.width > 150 && !closest(node, isControl)));

/** The controls that could be operated, nearest to a point first. */
export function controlsNear(root: ScreenNode, point: Point): ScreenNode[] {
  return root.tree.nodes
    .filter((node) => isOperable(node) && stateOf(node) === 'ready' && isSmall(node))
    .sort((a, b) => distanceTo(a.box, point) - distanceTo(b.box, point));
}

/** The group that takes the clicks for a label of a drawing: the nearest with one text and a shape. */
export function shapeGroupOf(node: ScreenNode): ScreenNode | undefined {
  const isShape = (each: ScreenNode) => /^(rect|circle|ellipse|path|polygon)$/.test(each.tag) && !each.unseen;
  return lineage(node)
    .slice(0, 5)
    .find(
      (each) =>
        each.tag === 'g' &&
        within(each).filter(({ tag, children }) => tag === 'text' && children.length > 0).length === 1 &&
        within(each).some(isShape),
    );
}

/** A button, not the icon inside it. A point on nothing goes to a control a few pixels away, or nowhere. */
export function operatedAt(hit: ScreenNode, point: Point): ScreenNode | undefined {
  if (isDrawn(hit)) return hit;
  const control = closest(hit, isControl);
  const owner = control ? undefined : closest(hit, ({ attributes }) => attributes?.for)?.attributes?.for;
  const labelled = owner && hit.tree.nodes.find((node) => String(node.ref) === owner);
  if (labelled && (!labelled.unseen || isToggle(labelled))) return labelled;
  if (control && (isField(control) || isSmall(control))) return control;
  const group = shapeGroupOf(hit);
  if (group) return group;
  if (hit.children.some((child) => isText(child) && !child.unseen && distanceTo(child.box, point) <= NEAR))
    return hit;
  const widget = lineage(hit).find((node) => is(node, 'clickable') && isSmall(node));
  const icon = closest(hit, ({ tag, box }) => tag === 'svg' && box.width <= 64);
  if (widget ?? icon) return widget ?? icon;
  const [nearest, second] = controlsNear(hit, point).filter(({ box }) => distanceTo(box, point) <= NEAR);
  if (nearest && !second) return nearest;
  // A card or a row may take clicks anywhere; so may a small thing that holds nothing else.
  const card = closest(hit, isOperable);
  const isLeaf = hit.children.length === 0 && !/^(html|body)$/.test(hit.tag);
  return card
    ? (textsIn(card)[0]?.parent ?? card)
    : isLeaf || (isSmall(hit) && textsIn(hit).length === 1 && hit.box.height < 80)
      ? hit
      : undefined;
}

/** The notice, dialog or bar that floats over the page and holds a node. */
export function overlayOf(node: ScreenNode): ScreenNode | undefined {
  return (
    closest(node, isDialog) ??
    lineage(node).findLast((each) => is(each, 'floating') && !/^(header|nav|aside)$/.test(each.tag))
  );
}
