// What a dropdown or a date picker offers once it is open.
import { grow, overlaps, onSameLine } from '../core/geometry.js';
import { hasLetters } from '../core/labels.js';
import { squeeze } from '../core/text.js';
import { isControl, isDialog, isOperable, isToggle } from '../screen/kinds.js';
import {
  closest,
  commonAncestor,
  holds,
  is,
  joined,
  lineage,
  sizeOf,
  textOf,
  textsIn,
  within,
  type ScreenNode,
} from '../screen/tree.js';
import { shellOf } from './fields.js';
import { labelsIn } from './labels.js';
import { goesOnIn } from './whole-names.js';

/** How far from its field a list with no roles may be drawn. */
const FARTHEST = 420;

const isOption = (node: ScreenNode) => /^(option|treeitem|menuitem)$/.test(node.role ?? '') || isToggle(node);

export interface OptionNode {
  node: ScreenNode;
  /** All that it shows, and each of its lines. */
  labels: string[];
}

/** `isNew` says whether a text has come since the dropdown was opened. */
export function optionsOffered(field: ScreenNode, isNew: (text: ScreenNode) => boolean): OptionNode[] {
  const { tree } = field;
  const shell = shellOf(field);
  const tied = lineage(field)
    .slice(0, 4)
    .flatMap(({ attributes }) => attributes?.controls?.split(' ') ?? []);
  const lists = tree.nodes.filter(
    (node) =>
      tied.includes(String(node.ref)) ||
      (node === field && node.role === 'listbox' && !is(node, 'collapsed')),
  );
  const isChip = (text: ScreenNode) =>
    field.tag === 'input' && holds(shell, text) && onSameLine(text.box, field.box);
  const all = labelsIn(tree.root).filter(({ start }) => !start.covered && !isChip(start));
  const listed = all.filter(({ start }) => lists.some((list) => holds(list, start)));
  const fresh = all.filter(
    ({ start }) => isNew(start) || (is(field, 'expanded') && closest(start, ({ role }) => role === 'option')),
  );
  const offered = listed.length > 0 ? listed : fresh;
  const marked = offered.filter(({ start }) => closest(start, isOption));
  const isNear = (text: ScreenNode) =>
    closest(text, (node) => isDialog(node) && !holds(node, field)) ??
    (overlaps(grow(shell.box, FARTHEST), text.box) && !overlaps(shell.box, text.box));
  const labels =
    marked.length > 0 ? marked : offered.filter(({ start }) => listed.length > 0 || isNear(start));
  const options = new Map<ScreenNode, string[]>();
  for (const label of labels) {
    const { node, text, start } = label;
    const option =
      closest(node, isOption) ??
      closest(node, (each) => is(each, 'clickable') && textOf(each) === text) ??
      node;
    // A line under the title describes the option, and may be the name of another.
    const isSubtitle = textsIn(option).some(
      (other) => other.box.y + other.box.height <= start.box.y + 2 && sizeOf(other) >= sizeOf(start),
    );
    // So does a remark after its name, unlike a name after a code.
    const isRemark = textsIn(option).some(
      (other) =>
        other.order < start.order &&
        /\p{Ll}{2}/u.test(other.text ?? '') &&
        sizeOf(other) >= sizeOf(start) &&
        other.look !== start.look &&
        !closest(other, (each) => is(each, 'decorative') || is(each, 'generated')),
    );
    const isBadge =
      options.has(option) &&
      closest(
        start,
        (each) =>
          is(each, 'boxed') &&
          each !== option &&
          holds(option, each) &&
          textsIn(each).length < textsIn(option).length,
      );
    options.set(
      option,
      [
        ...(options.get(option) ?? [joined(textsIn(option).filter((each) => !is(each, 'generated')))]),
        ...(isSubtitle || isBadge || isRemark || goesOnIn(option, { ...label, partial: false })
          ? []
          : [text]),
      ].map(squeeze),
    );
  }
  return [...options].map(([node, texts]) => ({ node, labels: texts }));
}

/** A popup that is a dialog takes its choice only when that is confirmed. */
export function confirmingButton(
  inside: ScreenNode,
  field: ScreenNode,
  isNew: (text: ScreenNode) => boolean,
): ScreenNode | undefined {
  const popup =
    closest(inside, (node) => isDialog(node) && !holds(node, field)) ??
    lineage(inside).findLast((node) => textsIn(node).every(isNew));
  return (popup ? within(popup) : []).find(
    (node) =>
      node.role === 'button' &&
      !node.unseen &&
      /^(ok|done|apply|confirm|select)$/i.test(textOf(node)) &&
      textsIn(node).every(isNew),
  );
}

export interface CalendarNodes {
  /** The words over it, with its month and year among them. */
  title: string;
  days: ScreenNode[];
  arrows: ScreenNode[];
}

/** A calendar is the numbers from 1 to at least 28, seven to a line. */
export function calendarsFor(field: ScreenNode): CalendarNodes[] {
  const { tree } = field;
  const numbers = textsIn(tree.root).filter(({ text = '', covered }) => /^\d\d?$/.test(text) && !covered);
  return numbers.flatMap((first, at) => {
    const run = Number(first.text) === 1 ? numbers.slice(at, at + 31) : [];
    const days = run.filter((_, index) =>
      run.slice(0, index + 1).every(({ text }, day) => Number(text) === day + 1),
    );
    const [eighth, last] = [days[7], days[27]];
    if (!eighth || !last || Math.abs(eighth.box.x - first.box.x) > 8) return [];
    const grid = commonAncestor(first, last);
    const view = closest(grid, ({ scroll, box }) => scroll && scroll.width > box.width + 4);
    const isAbove = (node: ScreenNode) =>
      !node.unseen && node.box.y + node.box.height / 2 < first.box.y && node.box.width > 0;
    const wordsIn = (panel: ScreenNode) =>
      within(panel)
        .filter((node) => isAbove(node) && !holds(shellOf(field), node) === !holds(shellOf(field), first))
        .flatMap((node) => node.text ?? (node.tag === 'input' ? node.value : undefined) ?? [])
        .map((words) => words.replace(/^(\p{L}{3,}) '?(\d\d)$/u, '$1 20$2'));
    const panel = lineage(grid).find((node) => wordsIn(node).some((words) => /\d{4}/.test(words)));
    if (!panel || (view && !overlaps(grow(view.box, -8), grid.box))) return [];
    const isArrow = (node: ScreenNode) =>
      (isOperable(node) || node.tag === 'a') &&
      isAbove(node) &&
      !node.covered &&
      !hasLetters(textOf(node)) &&
      !/\d/.test(textOf(node)) &&
      !is(node, 'editable');
    const arrows =
      lineage(panel)
        .slice(0, 4)
        .map((node) => within(node).filter(isArrow))
        .find(({ length }) => length > 1) ?? [];
    const title = wordsIn(panel)
      .filter((words) => !/^\d\d?$/.test(words))
      .join(' ');
    return { title, days: days.map((day) => closest(day, isControl) ?? day.parent ?? day), arrows };
  });
}
