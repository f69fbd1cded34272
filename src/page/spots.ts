// Where a control takes a click that goes to no other control.
import type { Spot } from '../core/control.js';
import { centre, type Point, contains, shift } from '../core/geometry.js';
import { dropPlace } from '../resolve/drops.js';
import { labelsOf, shellOf, drawingOf } from '../resolve/fields.js';
import { captureDocument } from '../screen/dom/capture.js';
import { elementOf, elementAt } from '../screen/dom/elements.js';
import { isToggle, isField, isControl, isOperable } from '../screen/kinds.js';
import { type ScreenNode, is, textsIn, within, textOf, holds, link } from '../screen/tree.js';
import { nodeOf } from './look.js';

/** Nothing is drawn over it or in its place. */
function takesClicks(node: ScreenNode): boolean {
  const [own, hit] = [elementOf(node.ref), elementAt(centre(node.box))];
  const isUnderItsDrawing =
    node.unseen && hit !== own && (labelsOf(node)[0] ?? (hit && own?.parentElement?.contains(hit)));
  return (
    !isUnderItsDrawing &&
    node.unseen !== 'hidden' &&
    !node.covered &&
    !is(node, 'untouchable') &&
    node.box.width > 4 &&
    node.box.height > 4
  );
}

function areaOf(node: ScreenNode): ScreenNode {
  if (!isToggle(node)) return shellOf(node);
  if (takesClicks(node)) return node;
  const [[label], { parent = node }] = [labelsOf(node), node];
  const isDrawnAround =
    parent !== label && is(parent, 'clickable') && is(parent, 'boxed') && parent.box.width < 120;
  return isDrawnAround ? parent : (label ?? drawingOf(node) ?? parent);
}

/** The likeliest first. */
function pointsIn(area: ScreenNode, node: ScreenNode): Point[] {
  const { x, y, width, height } = area.box;
  const isPlain = isField(node) || (isControl(node) && height < 60);
  return [
    ...(area === labelsOf(node)[0]
      ? [{ x: x + Math.min(6, width / 2), y: y + Math.min(10, height / 2) }]
      : []),
    ...(node.tag === 'input' && takesClicks(node) ? [centre(node.box)] : []),
    ...textsIn(node)
      .slice(0, isPlain ? 0 : 1)
      .map(({ box }) => centre(box)),
    ...[0.5, 0.7, 0.3, 0.85, 0.1, 0.03].map((share) => ({ x: x + width * share, y: y + height / 2 })),
  ];
}

export function spotOf(node: ScreenNode): Spot {
  const area = areaOf(node);
  const parts = within(area).filter(({ unseen }) => !unseen);
  // A switch that holds its own label may take clicks only on its track.
  const track =
    isToggle(area) && textOf(area) ? parts.find((each) => is(each, 'boxed') && !textOf(each)) : undefined;
  const others = parts.filter(
    (each) =>
      !holds(each, node) &&
      each.box.width <= area.box.width * 0.9 &&
      (isOperable(each) || each.tag === 'svg'),
  );
  const point =
    track && track.box.width > 8 && track.box.height > 8
      ? centre(track.box)
      : pointsIn(area, node).find(
          (each) => contains(area.box, each) && !others.some(({ box }) => contains(box, each)),
        );
  return { ref: area.ref, position: point && shift(point, area.box, -1) };
}

export function dropSpot(target: Element, source: Element): Required<Spot> | undefined {
  const tree = link(captureDocument());
  const [to, from] = [nodeOf(tree, target), nodeOf(tree, source)];
  const place = to && from && dropPlace(from, to);
  return place && { ref: place.list.ref, position: shift(place.point, place.list.box, -1) };
}
