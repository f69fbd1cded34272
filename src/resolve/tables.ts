// Rows and columns as they are seen, so that a header may be in a table of its own and a row in several parts.
import { centre, onSameLine } from '../core/geometry.js';
import { hasLetters } from '../core/labels.js';
import { sameLabel, squeeze } from '../core/text.js';
import { isCell, isField, isTable } from '../screen/kinds.js';
import {
  asSeen,
  cached,
  closest,
  isBold,
  joined,
  textOf,
  textsIn,
  within,
  type ScreenNode,
  type Tree,
} from '../screen/tree.js';

export const cellsOf = cached((row: ScreenNode) =>
  within(row).filter(
    (node) => isCell(node) && closest(node, ({ role }) => role === 'row') === row && node.box.width > 0,
  ),
);

/** In a table that marks no header, a first row that alone is bold. */
function looksLikeHeader(row: ScreenNode): boolean {
  const table = closest(row, isTable) ?? row;
  const [first, ...rest] = rowsOf(table);
  const isAllBold = (each: ScreenNode) =>
    textsIn(each).length > 1 && textsIn(each).every((text) => isBold(text) && !/\d/.test(text.text ?? ''));
  return (
    row === first &&
    rest.length > 0 &&
    isAllBold(row) &&
    !rest.some(isAllBold) &&
    !sharesCommand(row, rest) &&
    !within(row).some(({ role }) => role === 'button' || role === 'columnheader') &&
    !aboveHeaders(table).length
  );
}

export function isHeaderRow(row: ScreenNode): boolean {
  if (row.role !== 'row') return false;
  const cells = cellsOf(row).filter((cell) => textOf(cell));
  return (
    row.parent?.tag === 'thead' ||
    looksLikeHeader(row) ||
    (cells.length > 0 &&
      (cellsOf(row).length > 1 || rowsOf(closest(row, isTable) ?? row)[0] === row) &&
      cells.every(({ role }) => role === 'columnheader') &&
      cells.length > Number(cellsOf(row).some(({ role }) => role !== 'columnheader')))
  );
}

export const rowsOf = cached((table: ScreenNode) =>
  within(table).filter(
    (node) => node.role === 'row' && node.unseen !== 'hidden' && closest(node, isTable) === table,
  ),
);

/** The header cells over a table's columns. */
export const headersOf = cached((table: ScreenNode): ScreenNode[] => {
  const own = rowsOf(table).filter(isHeaderRow).flatMap(cellsOf);
  return own.length > 0 ? own : aboveHeaders(table);
});

/** Those of a table of headers that stands directly over it. */
function aboveHeaders(table: ScreenNode): ScreenNode[] {
  const above = table.tree.nodes.slice(0, table.order).findLast(isTable);
  const gap = above ? table.box.y - above.box.y - above.box.height : Infinity;
  return above && gap < 8 && rowsOf(above).every(isHeaderRow) ? headersOf(above) : [];
}

/** A header's words, without the arrow that shows the order. */
export const headerText = (header: ScreenNode) =>
  squeeze(
    joined(textsIn(header).filter((text) => !closest(text, isField))) || (header.names?.aria ?? ''),
  ).replace(/^[^\p{L}\p{N}#%]+|[^\p{L}\p{N}#%).]+$/gu, '');

export function headerOver(cell: ScreenNode): ScreenNode | undefined {
  const table = closest(cell, isTable);
  const { x } = centre({ ...cell.box, width: Math.min(cell.box.width, 20) });
  const over = table ? headersOf(table).filter(({ box }) => box.x <= x && x <= box.x + box.width) : [];
  // A row may have been scrolled up past a header that stays put.
  return over.findLast(({ box }) => box.y < cell.box.y) ?? over.findLast(({ order }) => order < cell.order);
}

/** The column of a node: its header, or else its number. */
export function columnOf(node: ScreenNode): string | number | undefined {
  const cell = closest(node, isCell);
  const row = cell && closest(cell, ({ role }) => role === 'row');
  if (!cell || !row) return undefined;
  const header = headerOver(cell);
  return (
    (header && headerText(header)) || asSeen(partsOf(row).flatMap(cellsOf), (each) => each).indexOf(cell) + 1
  );
}

/** A grid with pinned columns draws one row as several. */
export function partsOf(row: ScreenNode): ScreenNode[] {
  const table = row.role === 'row' && row.tag !== 'tr' ? closest(row, isTable) : undefined;
  const isPart = (other: ScreenNode) =>
    other === row || (other.parent !== row.parent && onSameLine(other.box, row.box));
  return table ? rowsOf(table).filter(isPart) : [row];
}

/** The cells of each column that has this header. */
export function cellsUnder(tree: Tree, header: string): ScreenNode[] {
  const isNamed = (cell?: ScreenNode) => cell !== undefined && sameLabel(headerText(cell), header);
  return tree.nodes
    .filter((node) => isTable(node) && headersOf(node).some(isNamed))
    .flatMap((table) =>
      rowsOf(table)
        .filter((row) => !isHeaderRow(row))
        .flatMap(cellsOf),
    )
    .filter((cell) => isNamed(headerOver(cell)));
}

const dataOf = cached((table: ScreenNode) =>
  rowsOf(table)
    .filter((row) => !isHeaderRow(row))
    .map((row) => cellsOf(row).map(textOf)),
);

/** Its column names things that an earlier one names too, as "Reports to" does, so the row is someone else's. */
export function refersToOtherRows(node: ScreenNode): boolean {
  const [cell, table] = [closest(node, isCell), closest(node, isTable)];
  const row = cell && closest(cell, ({ role }) => role === 'row');
  if (!cell || !row || !table) return false;
  const place = cellsOf(row).indexOf(cell);
  const rows = dataOf(table);
  const title = cellsOf(row).findIndex((each) => hasLetters(textOf(each)));
  const titles = new Set(rows.map((texts) => texts[title]));
  return (
    title < place &&
    rows.some(
      (texts) => texts[place] !== texts[title] && hasLetters(texts[place] ?? '') && titles.has(texts[place]),
    )
  );
}

/** It offers a command that other rows offer too, so it is one of them, however it is drawn. */
export function sharesCommand(row: ScreenNode, others: ScreenNode[]): boolean {
  const commandsIn = (each: ScreenNode) =>
    within(each).flatMap((node) =>
      /^(button|link)$/.test(node.role ?? '') ? textOf(node) || (node.names?.aria ?? []) : [],
    );
  const own = commandsIn(row);
  return (
    own.length > 0 &&
    others.some((other) => other !== row && commandsIn(other).some((name) => own.includes(name)))
  );
}

/** Those between its header and its footer, in the order in which they are seen. */
export const bodyRowsOf = (table: ScreenNode) =>
  asSeen(
    rowsOf(table).filter(
      (row) =>
        !isHeaderRow(row) &&
        row.parent?.tag !== 'tfoot' &&
        partsOf(row)[0] === row &&
        within(row).some((node) => !node.unseen),
    ),
    (row) => row,
  );

/** It is only the header of the table under it. */
function lendsHeaders(table: ScreenNode): boolean {
  const below = table.tree.nodes.slice(table.end + 1).find(isTable);
  return below !== undefined && headersOf(table).length > 0 && headersOf(below)[0] === headersOf(table)[0];
}

export const tablesIn = (tree: Tree, has: (node: ScreenNode) => boolean) =>
  tree.nodes.filter((node) => isTable(node) && !node.unseen && within(node).some(has) && !lendsHeaders(node));
