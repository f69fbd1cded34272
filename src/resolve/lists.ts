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
  textsIn,
  within,
  type ScreenNode,
  type Tree,
} from '../screen/tree.js';
import { dataRowsOf } from './data-rows.js';
import { areAlike, isItem } from './rows.js';
import { headerText, headersOf, isHeaderRow, partsOf, bodyRowsOf } from './tables.js';

/** The item and those of its make beside it, in the order in which they are seen. */
export function itemsBeside(item: ScreenNode): ScreenNode[] {
  const table = item.role === 'row' ? closest(item, isTable) : undefined;
  if (table) return bodyRowsOf(table);
  const all = (item.parent?.children ?? []).filter(
    (other) => !isText(other) && (isRow(item) ? other.role === item.role : areAlike(other, item)),
  );
  return asSeen(
    all.filter((each) => within(each).some((node) => !node.unseen)),
    (each) => each,
  );
}

/** What tells an item's list from others, by nothing that its data decides, and by no role that only Playwright knows. */
function makeOf(item: ScreenNode) {
  const table = item.role === 'row' ? closest(item, isTable) : undefined;
  const headers = table ? headersOf(table).map(headerText).filter(Boolean).sort() : [];
  const list = table ?? item.parent ?? item;
  const { id, 'data-testid': testId } = list.attributes ?? {};
  const names: [name: string | undefined, selector: string][] = [
    [list.names?.aria, `[aria-label="${list.names?.aria}"]`],
    [testId, `[data-testid="${testId}"]`],
    [id, `#${id}`],
    ...classesOf(list).map((name): [string, string] => [name, `.${name}`]),
  ];
  const [name, selector = ''] =
    names.find(([each]) => each && !looksGenerated(each.replaceAll(' ', '-'))) ?? [];
  const region = closest(
    list,
    ({ role, tag }) =>
      /^(navigation|complementary|dialog|menu)$/.test(role ?? '') || /^(header|footer)$/.test(tag),
  );
  return { headers: headers.slice(0, 3).join(', '), list, name, selector, region };
}

/** Says which list of a page an item is in: a table by its headers, and any other by a CSS selector for its items. */
export function signatureOf(item: ScreenNode, make = makeOf(item)): string {
  const { headers, list, selector, region } = make;
  if (headers) return `table of ${headers}`;
  const kindOf = ({ tag, role }: ScreenNode) =>
    role && /^(div|span|ul)$/.test(tag) && role !== 'list' ? `[role=${role}]` : tag;
  const above = region && region !== list ? `${kindOf(region)} ` : '';
  return `${above}${list.tag}${selector}${item.parent === list ? ' > ' : ' '}${isRow(item) ? kindOf(item) : item.tag}`;
}

/** The signature as plans of 0.3.0 hold it. */
function earlierSignatureOf(
  item: ScreenNode,
  { headers, list, name, region }: ReturnType<typeof makeOf>,
): string {
  const parts = [
    region && (region.role ?? region.tag),
    `${list.tag}${name ? ` "${name}"` : ''}`,
    isRow(item) ? item.role : item.tag,
  ];
  return headers ? '' : parts.filter(Boolean).join(' > ');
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
  const isSigned = (item: ScreenNode, make: ReturnType<typeof makeOf>) =>
    signatureOf(item, make) === signature || earlierSignatureOf(item, make) === signature;
  return firstItems(tree)
    .filter((item) => (signature ? isSigned(item, makeOf(item)) : item.role === 'row'))
    .map((item) =>
      signature || !closest(item, isTable)
        ? itemsBeside(item)
        : dataRowsOf(closest(item, isTable) as ScreenNode, true),
    );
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

/** A list that leaves more than a screen of its scrolling area empty renders only what is in view. */
export function mayRenderLazily(scroller: ScreenNode): boolean {
  const { scroll, box } = scroller;
  const texts = scroll && scroll.height > box.height * 1.5 ? textsIn(scroller) : [];
  if (!scroll || texts.length === 0) return false;
  const edges = texts.map((text) => text.box).sort((a, b) => a.y - b.y);
  let reached = box.y - scroll.top;
  for (const { y, height } of [...edges, { y: box.y - scroll.top + scroll.height, height: 0 }]) {
    if (y - reached > box.height * 0.7) return true;
    reached = Math.max(reached, y + height);
  }
  return false;
}

/** A list that renders only what is in view can be counted only from an end that is in view. */
export function canBeCounted(node: ScreenNode, fromEnd: boolean): boolean {
  const scroller = closest(node, (each) => each.scroll && mayRenderLazily(each));
  if (!scroller?.scroll) return true;
  const { scroll, box } = scroller;
  // A page may be blank for other reasons, so there the list itself must fill the view and reach far beyond what it shows.
  const list = closest(node, isItem)?.parent ?? node;
  const filled = Number(list.children.at(-1)?.box.y) - Number(list.children[0]?.box.y);
  const isCut = filled > box.height * 0.8 && list.box.height > filled + box.height * 2;
  return (!scroller.parent && !isCut) || (fromEnd ? scroll.height - scroll.top - box.height : scroll.top) < 4;
}
