// Lists of things of one make: rows, list items, cards.
import { looksGenerated } from '../core/labels.js';
import { checksum } from '../core/text.js';
import { classesOf, isRow, isTable } from '../screen/kinds.js';
import {
  asSeen,
  cached,
  closest,
  is,
  isText,
  textOf,
  within,
  type ScreenNode,
  type Tree,
} from '../screen/tree.js';
import { areAlike, isItem } from './rows.js';
import { headerText, headersOf, isHeaderRow, partsOf, rowsOf } from './tables.js';

/** The item and those of its make beside it, in the order in which they are seen. */
export function itemsBeside(item: ScreenNode): ScreenNode[] {
  const table = item.role === 'row' ? closest(item, isTable) : undefined;
  const all = table
    ? rowsOf(table).filter(
        (row) => !isHeaderRow(row) && row.parent?.tag !== 'tfoot' && partsOf(row)[0] === row,
      )
    : (item.parent?.children ?? []).filter(
        (other) => !isText(other) && (isRow(item) ? other.role === item.role : areAlike(other, item)),
      );
  return asSeen(
    all.filter((each) => within(each).some((node) => !node.unseen)),
    (each) => each,
  );
}

/** Says which list of a page an item is in, by nothing that its data decides, and by no role that only Playwright knows. */
export function signatureOf(item: ScreenNode): string {
  const table = item.role === 'row' ? closest(item, isTable) : undefined;
  const headers = table ? headersOf(table).map(headerText).filter(Boolean).sort() : [];
  if (headers.length > 0) return `table of ${headers.slice(0, 3).join(', ')}`;
  const list = table ?? item.parent ?? item;
  const name = [
    list.names?.aria,
    list.attributes?.['data-testid'],
    list.attributes?.id,
    ...classesOf(list),
  ].find((each) => each && !looksGenerated(each.replaceAll(' ', '-')));
  const region = closest(
    list,
    ({ role, tag }) =>
      /^(navigation|complementary|dialog|menu)$/.test(role ?? '') || /^(header|footer)$/.test(tag),
  );
  return [
    region && (region.role ?? region.tag),
    `${list.tag}${name ? ` "${name}"` : ''}`,
    isRow(item) ? item.role : item.tag,
  ]
    .filter(Boolean)
    .join(' > ');
}

const firstItems = cached((tree: Tree) => {
  const parents = new Set<ScreenNode | undefined>();
  return tree.nodes.filter((node) => {
    const list = node.role === 'row' ? closest(node, isTable) : node.parent;
    return !isText(node) && !parents.has(list) && !isHeaderRow(node) && isItem(node) && parents.add(list);
  });
});

export const listsIn = (tree: Tree) =>
  firstItems(tree)
    .map(itemsBeside)
    .filter(({ length }) => length > 1);

/** The items of each list of a page that has this signature. */
export function listsLike(tree: Tree, signature: string): ScreenNode[][] {
  return firstItems(tree)
    .filter((item) => signatureOf(item) === signature)
    .map(itemsBeside);
}

/** Changes with anything that may have been the reason for picking one of these. */
export function digestOf(items: ScreenNode[]): string {
  const looks = (node: ScreenNode) =>
    [is(node, 'checked'), is(node, 'selected'), node.names?.aria, node.names?.alt, node.attributes?.d].filter(
      Boolean,
    );
  return checksum(
    JSON.stringify(
      items.map((item) =>
        partsOf(item).map((part) => [
          textOf(part),
          within(part)
            .filter((node) => !node.unseen && node.role !== 'button')
            .flatMap(looks),
        ]),
      ),
    ),
  );
}
