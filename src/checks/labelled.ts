// The value that a label stands for, where no field holds it.
import type { Datum } from '../core/expression.js';
import { onSameLine } from '../core/geometry.js';
import { hasLetters } from '../core/labels.js';
import { squeeze } from '../core/text.js';
import { isDrawnAsCurrent } from '../resolve/current.js';
import { gapBetween } from '../resolve/groups.js';
import { type Label, labelsIn } from '../resolve/labels.js';
import { areAlike } from '../resolve/rows.js';
import { isHeaderRow, cellsOf } from '../resolve/tables.js';
import { isCell, isControl, isPage } from '../screen/kinds.js';
import {
  holds,
  closest,
  textsIn,
  type ScreenNode,
  textOf,
  lineage,
  is,
  sizeOf,
  isText,
} from '../screen/tree.js';
import { datumOf } from './datum.js';

/** A value may go on in its own look: as several links or tags of one make, or as more words straight after it. */
function wholeValue(first: Label, label: Label, after: Label[]): string {
  const { parent } = first.node;
  const isListed =
    parent &&
    (!holds(parent, label.start) || after.some(({ text }) => text === ',')) &&
    /^(a|span|li)$/.test(first.node.tag);
  const parts = [first];
  for (const [at, each] of after.entries()) {
    const { node, start, text } = each;
    const last = (parts.at(-1) as Label).start;
    const isOfMake =
      start.look === first.start.look &&
      node.parent === parent &&
      areAlike(node, first.node) &&
      hasLetters(text);
    const isNextLabel =
      start.look === label.start.look && (text.endsWith(':') || after[at + 1]?.node.parent === parent);
    const follows =
      onSameLine(last.box, start.box) && gapBetween(last.box, start.box) < last.box.height * 1.5;
    if (start.order > last.order && isOfMake && (isListed || (follows && !isNextLabel))) parts.push(each);
  }
  return parts.map(({ text }) => squeeze(text)).join(', ');
}

/** A tile's figure is far larger than its title, and than the change or the remark beside either. */
function figureOfTile(label: Label): Label | undefined {
  const tile = lineage(label.node)
    .slice(0, 4)
    .find((each) => is(each, 'boxed') && labelsIn(each).length > 1);
  const labels = tile ? labelsIn(tile) : [];
  const [figure, next] = labels.toSorted((a, b) => sizeOf(b.start) - sizeOf(a.start));
  const isTitle = labels.find((each) => each !== figure)?.start === label.start;
  return isTitle &&
    figure &&
    next &&
    /\d/.test(figure.text) &&
    sizeOf(figure.start) > sizeOf(next.start) * 1.4
    ? figure
    : undefined;
}

/** Several labels of one look share a line. Their values stand under them, or before them if the line opens with one. */
function byLayout(label: Label, others: Label[]): Label | undefined {
  const { box, look } = label.start;
  const line = [label, ...others.filter(({ start }) => onSameLine(start.box, box))].sort(
    (a, b) => a.start.order - b.start.order,
  );
  const isLabel = ({ start }: Label) => start.look === look && hasLetters(start.text ?? '');
  if (line.filter(isLabel).length < 2) return undefined;
  if (line.every((each, at) => isLabel(each) === (at % 2 === 1))) return line[line.indexOf(label) - 1];
  const valueUnder = ({ start: own }: Label) =>
    others.find(
      ({ start }) =>
        start.order > own.order &&
        start.box.y > box.y + box.height / 2 &&
        start.box.y < box.y + box.height * 3 &&
        Math.abs(start.box.x - own.box.x) < 4,
    );
  return line.every((each) => isLabel(each) && (valueUnder(each)?.start.look ?? look) !== look)
    ? valueUnder(label)
    : undefined;
}

/** What stands beside a label, or under it in a box that the two have to themselves. */
export function valueAfter(label: Label): Datum | undefined {
  const row = closest(label.node, ({ role }) => role === 'row');
  const end = label.node.end;
  if (row) {
    const cell = closest(label.node, isCell);
    const later = isHeaderRow(row)
      ? []
      : cellsOf(row).filter(
          (each) =>
            each.order > (cell?.end ?? end) &&
            textsIn(each).some((text) => !closest(text, ({ role }) => role === 'button')),
        );
    if (later.length > 0 || isHeaderRow(row))
      return later.length === 1 ? datumOf(later[0] as ScreenNode) : undefined;
  }
  const term = closest(label.node, ({ tag }) => tag === 'dt');
  const siblings = term?.parent?.children.filter(({ order }) => order > term.end) ?? [];
  const details = siblings.filter((_, at) => siblings.slice(0, at + 1).every(({ tag }) => tag === 'dd'));
  if (details[0] && details.length > 1)
    return datumOf(details[0], details.map((each) => squeeze(textOf(each))).join(', '));
  const large = figureOfTile(label);
  if (large) return datumOf(large.node, squeeze(textOf(large.node)));
  for (const box of lineage(label.node).slice(0, 4)) {
    const others = labelsIn(box).filter(
      ({ start, node }) =>
        start !== label.start &&
        closest(node, isControl)?.role !== 'button' &&
        !closest(start, (each) => is(each, 'struck')),
    );
    const after = others.filter(({ start }) => start.order > label.start.order);
    const beside = after.filter(({ start }) => onSameLine(start.box, label.start.box));
    // The place of its value is there, and empty.
    const [, slot, ...more] = box.children;
    if (
      others.length === 0 &&
      slot?.children.length === 0 &&
      more.length === 0 &&
      !isText(slot) &&
      slot.box.width + slot.box.height > 0 &&
      slot.box.width * slot.box.height === 0 &&
      slot.tag === label.node.tag
    )
      return undefined;
    const placed = byLayout(label, others);
    if (placed) return datumOf(placed.node, squeeze(placed.text));
    const [next] =
      beside.length > 0
        ? beside
        : label.node.tag === 'dt' || others.length === 1 || labelsIn(box)[0]?.start === label.start
          ? [...after, ...others]
          : after;
    // A tile may give its figure first, and a remark after its label.
    const figure = others.findLast(({ start }) => start.order < label.start.order);
    if (
      figure &&
      next &&
      beside.length === 0 &&
      labelsIn(box)[0]?.start.look === figure.start.look &&
      /^\P{L}*\d/u.test(figure.text) &&
      (onSameLine(figure.start.box, label.start.box)
        ? figure.start.look === next.start.look && !hasLetters(figure.text)
        : sizeOf(figure.start) > sizeOf(label.start) && sizeOf(figure.start) >= sizeOf(next.start))
    )
      return datumOf(figure.node, squeeze(figure.text));
    // Of choices side by side, the value is the one that is drawn as chosen.
    const chosen =
      next &&
      is(next.node, 'clickable') &&
      isDrawnAsCurrent(next.node) === false &&
      after.find(({ node }) => isDrawnAsCurrent(node));
    if (chosen) return datumOf(chosen.node);
    const whole =
      next && !closest(next.node, ({ tag }) => tag === 'dd') ? wholeValue(next, label, after) : undefined;
    if (next && whole && whole !== squeeze(next.text)) return datumOf(next.node, whole);
    if (next)
      return holds(next.node, label.start)
        ? datumOf(next.node, squeeze(next.text))
        : datumOf(
            next.node.tag === 'dd' ? next.node : (closest(next.node, ({ tag }) => tag === 'dd') ?? next.node),
          );
  }
  return undefined;
}

/** All that follows a label in the smallest box that it opens, up to the next label of its look. */
export function linesAfter({ node, start }: Label): string {
  const box = lineage(node).find((each) => labelsIn(each).length > 1);
  const [first, value, ...rest] =
    box && !isPage(box) ? labelsIn(box).filter((each) => each.start.order >= start.order) : [];
  const end = rest.findIndex((each) => each.start.look === first?.start.look);
  return (value ? rest.slice(0, end < 0 ? undefined : end) : []).map(({ text }) => text).join('\n');
}
