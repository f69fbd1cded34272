// Which list a sentence means by "the table", "the list" or "the rows".
import { onSameLine } from '../core/geometry.js';
import { hasWords } from '../core/labels.js';
import { isControl, isNavigation, isRow, isField } from '../screen/kinds.js';
import { type ScreenNode, textsIn, closest, type Tree, holds, is, textOf, within } from '../screen/tree.js';
import { dataRowsOf } from './data-rows.js';
import { labelsIn } from './labels.js';
import { itemsBeside, listsIn } from './lists.js';
import { isCommandText } from './shown.js';
import { tablesIn, cellsOf } from './tables.js';

/** Most of what it shows are numbers to click. */
const isPager = (list: ScreenNode) =>
  textsIn(list).filter((text) => /^\d+$/.test(text.text ?? '') && closest(text, isControl)).length * 2 >
  textsIn(list).length;

/** One line of links, as a breadcrumb is. */
function isTrail(list: ScreenNode): boolean {
  const [first, ...rest] = textsIn(list);
  return (
    first !== undefined &&
    rest.length > 0 &&
    closest(first, isControl)?.role === 'link' &&
    rest.every(({ box }) => onSameLine(box, first.box)) &&
    list.children.length > 1 &&
    list.children.every((item) => labelsIn(item).filter(({ text }) => hasWords(text)).length < 2)
  );
}

/** A last item that alone is only a button, such as "Load more", or says "No more", does not count. */
function itemsOf({ children: [first] }: ScreenNode): ScreenNode[] {
  const items = first ? itemsBeside(first) : [];
  const isEnding = (item: ScreenNode) =>
    /^no more\b/i.test(textOf(item)) || (textsIn(item).length > 0 && textsIn(item).every(isCommandText));
  return items.length > 1 && items.findIndex(isEnding) === items.length - 1 ? items.slice(0, -1) : items;
}

/** The items of each list that may be meant. Lists of a weaker kind count only where there is none of a stronger. */
export function listsMeant(tree: Tree, has: (node: ScreenNode) => boolean, kind?: string): ScreenNode[][] {
  const isContent = (node: ScreenNode) => has(node) && !closest(node, isNavigation) && !isPager(node);
  const tables = kind === 'list' ? [] : tablesIn(tree, has).map((table) => dataRowsOf(table));
  if (kind === 'table') return tables;
  const marked = tree.nodes.filter(
    (node) =>
      node.role === 'list' &&
      isContent(node) &&
      !closest(node.parent ?? node, ({ role }) => role === 'list') &&
      (!node.unseen || node.children.length === 0),
  );

  const alike = listsIn(tree).filter(
    ([item]) => item && has(item) && !closest(item, isNavigation) && !isPager(item.parent ?? item),
  );
  const cards = alike.filter(
    ([item]) => !alike.some((other) => other.some((each) => item && each !== item && holds(each, item))),
  );
  const boxed = cards.filter(([item]) => item && !isRow(item) && is(item, 'boxed'));
  // Beside cards, a list with nothing in it, or a trail, is only one candidate among others.
  const isWeak = (list: ScreenNode) => itemsOf(list).length === 0 || isTrail(list);
  const lists = [...marked.map(itemsOf), ...(marked.length > 0 && marked.every(isWeak) ? boxed : [])];
  return (
    (kind === 'items' ? [lists, tables, cards] : [tables, lists, cards]).find(({ length }) => length > 0) ??
    []
  );
}

/** A lone item of plain words that deny something, as "No results" does. */
export const saysNone = (item: ScreenNode) =>
  /^(\w+ (have|is|are) )?(no|nothing)\b|\bempty\b/i.test(textOf(item)) &&
  labelsIn(item).length < (item.role === 'row' ? Math.min(2, cellsOf(item).length) : 3) &&
  !within(item).some(isField);
