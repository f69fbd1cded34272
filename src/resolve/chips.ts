// The choices of a field that are each drawn as a small piece of their own.
import { onSameLine, overlaps } from '../core/geometry.js';
import { hasWords } from '../core/labels.js';
import { squeeze } from '../core/text.js';
import { isOperable, isNotice } from '../screen/kinds.js';
import { type ScreenNode, closest, is, holds, within, textOf, lineage, isText } from '../screen/tree.js';
import { takesCaption, containersOf } from './captions.js';
import { shellOf, opensList } from './fields.js';
import { labelsIn } from './labels.js';

export interface Chip {
  text: string;
  /** What takes it away. */
  remover?: ScreenNode;
}

/** Unlike the cross that takes a choice away. */
export const isWording = (text: string) => /[\p{L}\p{N}]/u.test(text) && !/^[x×]$/.test(text);

/** The box of its own that a text has in a field. A prefix such as "https://" is as high as the field, and has none. */
const pillAround = (text: ScreenNode, shell: ScreenNode) =>
  closest(
    text,
    (each) =>
      is(each, 'boxed') && each !== shell && holds(shell, each) && each.box.height < shell.box.height - 3,
  );

/** Those that a select lists under itself, each with a button that takes it away. */
export function chipsUnder(field: ScreenNode): Chip[] {
  const shell = shellOf(field);
  const isAlone = (group: ScreenNode) =>
    !within(group).some((node) => !node.unseen && takesCaption(node) && !holds(shell, node));
  const group =
    opensList(field) && !is(field, 'editable')
      ? containersOf(shell).findLast((each) => isAlone(each) && each.box.y >= shell.box.y - 2)
      : undefined;
  return (group ? labelsIn(group) : []).flatMap(({ start, text }) => {
    const pill =
      start.order > shell.end && closest(start, (each) => is(each, 'boxed') && !holds(each, shell));
    const remover =
      pill &&
      pill.box.width < shell.box.width &&
      pill.box.y < shell.box.y + 160 &&
      !closest(start, isNotice) &&
      within(pill).find((node) => node.role === 'button' && !node.unseen && !textOf(node));
    return remover ? { text: squeeze(text), remover } : [];
  });
}

/** Those in a field's shell: with a wordless mark beside them, or in a pill before its input. */
export function chipsInside(field: ScreenNode): Chip[] {
  const shell = shellOf(field);
  const labels = labelsIn(shell).filter(
    ({ text, start }) => isWording(text) && !closest(start, ({ tag }) => tag === 'label'),
  );
  return labels.flatMap(({ start, text }, at) => {
    const own = lineage(start).filter(
      (node) =>
        !holds(node, field) &&
        ![labels[at - 1], labels[at + 1]].some((other) => other && holds(node, other.start)),
    );
    const box = own.findLast((node) => is(node, 'boxed'));
    const remover = within(box ?? own.at(-1) ?? start).find(
      (node) =>
        !node.unseen &&
        !holds(node, start) &&
        (node.order > start.order || node.box.x > start.box.x || node.role === 'button') &&
        (box
          ? isOperable(node) ||
            /^(svg|i)$/.test(node.tag) ||
            (is(node, 'boxed') && node.children.length === 0)
          : node.role === 'button'),
    );
    const isBare =
      box &&
      start.order < field.order &&
      hasWords(text) &&
      pillAround(start, shell) &&
      !isOperable(box) &&
      box.box.x > shell.box.x + 2;
    return remover || isBare ? { text: squeeze(text), remover } : [];
  });
}

/** Those that a narrow field has scrolled out of its own box. */
export function chipsCutOff(field: ScreenNode): Chip[] {
  const shell = shellOf(field);
  const isCutOff = (node: ScreenNode) =>
    isText(node) &&
    node.unseen === 'hidden' &&
    Number(node.parent?.box.width) > 4 &&
    onSameLine(node.box, shell.box) &&
    !overlaps(node.box, shell.box) &&
    pillAround(node, shell);
  return within(shell)
    .filter(isCutOff)
    .map(({ text = '' }) => ({ text }));
}
