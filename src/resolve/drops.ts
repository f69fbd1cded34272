// Where a card lands when it is dragged to the title of a column.
import type { Point } from '../core/geometry.js';
import { areBuiltAlike } from '../screen/kinds.js';
import { closest, commonAncestor, holds, lineage, textsIn, within, type ScreenNode } from '../screen/tree.js';

/** A title takes no drop. Its list is the part of its column that is built like the one that holds the card. */
export function dropPlace(
  card: ScreenNode,
  target: ScreenNode,
): { list: ScreenNode; point: Point } | undefined {
  const board = commonAncestor(card, target);
  const [home, column] = [card, target].map((node) => closest(node, ({ parent }) => parent === board));
  const [homeTitle, title] = [home, column].map((node) => node && textsIn(node)[0]);
  if (!home || !column || !homeTitle || !title || !holds(target, title) || holds(card, homeTitle))
    return undefined;
  const own = lineage(card).findLast((node) => node !== card && !holds(node, homeTitle));
  const list = within(column).find(
    (node) =>
      own &&
      node.order > title.order &&
      areBuiltAlike(node, own) &&
      node.box.y >= title.box.y + title.box.height,
  );
  if (!list) return undefined;
  const { x, y, width, height } = list.box;
  const last = textsIn(list).at(-1)?.box;
  const below = last ? last.y + last.height + 4 : y + Math.min(20, height / 2);
  return { list, point: { x: x + width / 2, y: Math.min(below, y + Math.max(height - 2, 0)) } };
}
