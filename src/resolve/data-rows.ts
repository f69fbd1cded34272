// The rows of a table that hold data, as opposed to those that head, filter, group or sum them.
import { grow } from '../core/geometry.js';
import { hasWords } from '../core/labels.js';
import { plain } from '../core/text.js';
import { isControl, isField, isToggle, isTable } from '../screen/kinds.js';
import { type ScreenNode, textOf, within, textsIn, closest, isBold } from '../screen/tree.js';
import { sharesColumn } from './groups.js';
import { partsOf, cellsOf, bodyRowsOf, headersOf, sharesCommand } from './tables.js';

/** Its only words stand across several columns, as "Nothing here" or the name of a group does. */
export function spansTable(row: ScreenNode): boolean {
  const headers = headersOf(closest(row, isTable) ?? row);
  const cells = partsOf(row).flatMap(cellsOf);
  const [only, ...more] = cells.filter(
    (cell) => textOf(cell) || within(cell).some((node) => isControl(node) && !node.unseen),
  );
  const isWide = only && headers.filter(({ box }) => sharesColumn(grow(box, -4), only.box)).length > 1;
  return (
    headers.length > 1 &&
    (cells.length < 2 || (more.length === 0 && cells.length < headers.length && isWide === true))
  );
}

/** The rows that stand in while a table loads show nothing. */
const showsSomething = (row: ScreenNode) =>
  partsOf(row)
    .flatMap(within)
    .some((node) => !node.unseen && (node.text ?? (isControl(node) || (node.role === 'img' && node.names))));

/** A row of fields over rows that have none. With words that the others lack, it is a row that is being edited. */
function filters(row: ScreenNode, rest: ScreenNode[]): boolean {
  const fieldsIn = (each: ScreenNode) => within(each).filter((node) => isField(node) && !isToggle(node));
  const leavesAll = ({ value = '', options }: ScreenNode) =>
    options ?? rest.every((other) => plain(textOf(other)).includes(plain(value)));
  const isEdited = fieldsIn(row).some((field) => hasWords(field.value ?? '') && !leavesAll(field));
  return (
    fieldsIn(row).length > 0 &&
    !isEdited &&
    textsIn(row).every((text) => closest(text, isControl)) &&
    rest.every((other) => fieldsIn(other).length === 0)
  );
}

/** It alone opens in bold, with a header cell or the word for it, and goes on with figures. */
function sums(row: ScreenNode, rest: ScreenNode[]): boolean {
  const isMarked = (each: ScreenNode) => {
    const [first, ...figures] = cellsOf(each).filter((cell) => textOf(cell));
    return (
      first &&
      textsIn(first).every(isBold) &&
      (/^(grand |sub-?)?total\b/i.test(textOf(first)) ||
        (first.tag === 'th' && textsIn(each).every(isBold))) &&
      figures.every((cell) => /\d/.test(textOf(cell)))
    );
  };
  return Boolean(isMarked(row)) && !rest.some(isMarked);
}

/** `forPosition` keeps a row of fields that has a button: it may be one that is being edited, and skipping that would mean another row. */
export function dataRowsOf(table: ScreenNode, forPosition = false): ScreenNode[] {
  const all = bodyRowsOf(table).filter((row) => !spansTable(row) && showsSomething(row));
  const isOther = (row: ScreenNode, fits: typeof sums) => {
    const rest = all.filter((other) => other !== row);
    return rest.length > 0 && fits(row, rest) && !sharesCommand(row, rest);
  };
  const mayBeEdited = (row: ScreenNode) =>
    forPosition && within(row).some((node) => node.role === 'button' && !node.unseen);
  return all.filter(
    (row, at) =>
      !(at === 0 && !mayBeEdited(row) && isOther(row, filters)) &&
      !(at === all.length - 1 && isOther(row, sums)),
  );
}
