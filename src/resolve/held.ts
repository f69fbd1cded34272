// What a field holds, as a person reads it.
import { onSameLine } from '../core/geometry.js';
import { readsAsPrompt } from '../core/labels.js';
import { squeeze } from '../core/text.js';
import { isControl, isField, isNotice, isDisabled } from '../screen/kinds.js';
import {
  asSeen,
  closest,
  holds,
  is,
  joined,
  textOf,
  textsIn,
  within,
  type ScreenNode,
} from '../screen/tree.js';
import { boxesOf } from './boxes.js';
import { captionOf } from './captions.js';
import { isWording, chipsUnder, chipsInside, chipsCutOff } from './chips.js';
import { isKeySink, opensList, searchesSelect, shellOf, selectAround, isOpenList } from './fields.js';
import { labelsIn } from './labels.js';

/** A prompt is told from a value by its markup or its pale ink. What is in doubt is a value. */
function isPrompt(text: ScreenNode, field: ScreenNode): boolean {
  const tied = field.attributes?.describedBy?.split(' ') ?? [];
  // A select may be described by its value as well as by its prompt, which is grey.
  const isGrey = (/rgba?\((.*)\)/.exec(text.look ?? '')?.[1] ?? '')
    .split(',', 3)
    .every((part) => Number(part) > 90 && Number(part) < 210);
  const isMarked = (node: ScreenNode) => (isGrey && tied.includes(String(node.ref))) || is(node, 'prompting');
  const isInChip = closest(
    text,
    (each) =>
      is(each, 'boxed') && each.box.width < shellOf(field).box.width / 2 && holds(shellOf(field), each),
  );
  const isPale = is(text, 'faint') && !isInChip && !isDisabled(field);
  return (
    isPale ||
    (isGrey && !isInChip && readsAsPrompt(text.text ?? '')) ||
    closest(text, isMarked) !== undefined ||
    text.text === field.names?.placeholder
  );
}

/** The choices that a drawn select shows. */
function drawnValues(field: ScreenNode): string[] {
  const shell = shellOf(field);
  const isLoose = !is(shell, 'boxed') && shell !== field && shell.role !== 'combobox';
  const caption = field.names?.label ? undefined : captionOf(field)?.start;
  const [first] = textsIn(shell);
  const isAside = (node: ScreenNode) =>
    holds(shell, node) &&
    !holds(node, field) &&
    (node.tag === 'label' ||
      (isLoose && isNotice(node)) ||
      (/^(listbox|option)$/.test(node.role ?? '') &&
        !within(node).some(({ role }) => role === 'button') &&
        !(
          field.tag === 'input' &&
          !field.unseen &&
          textsIn(node).every(({ box }) => onSameLine(box, field.box))
        ) &&
        !(is(field, 'collapsed') && holds(field, node))) ||
      (isLoose && /^(button|a)$/.test(node.tag)));
  const isName = (text: ScreenNode) =>
    text === caption ||
    (text === first &&
      closest(text, ({ tag }) => tag === 'label') !== undefined &&
      closest(text, isControl) !== field);
  return labelsIn(shell)
    .filter(({ start, text }) => isWording(text) && !closest(start, isAside))
    .filter(
      ({ start }) =>
        !isName(start) &&
        // Its list may be drawn from inside it.
        (isLoose || start.box.y < shell.box.y + shell.box.height) &&
        !isPrompt(start, field) &&
        (!isLoose || start.box.y < field.box.y + field.box.height + 2),
    )
    .map(({ text }) => squeeze(text));
}

/** An editor's lines, without their numbers. */
function editorText(shell: ScreenNode): string {
  const texts = asSeen(textsIn(shell), (text) => text);
  const opensLine = (text: ScreenNode, at: number) =>
    !texts[at - 1] || !onSameLine((texts[at - 1] as ScreenNode).box, text.box);
  const isNumber = (text: ScreenNode, at: number) => opensLine(text, at) && /^\d+$/.test(text.text ?? '');
  const numbers = new Set(texts.filter(isNumber));
  const rest = texts.filter((text) => !numbers.has(text));
  const isGutter = [...numbers].every(({ box }) => rest.every((text) => text.box.x >= box.x + box.width));
  return joined(isGutter ? rest : texts);
}

const boxValue = (box: ScreenNode) =>
  box.tag === 'input' ? (box.value ?? '') : /\d|^[ap]m$/i.test(textOf(box)) ? squeeze(textOf(box)) : '';

/** One text for a text field, and one for each choice of a select. */
export function valuesOf(field: ScreenNode): string[] {
  if (field.chosen) return field.chosen;
  const select = selectAround(field);
  if (select && field.unseen) return valuesOf(select);
  const listed = chipsUnder(field);
  if (listed.length > 0) return listed.map(({ text }) => text);
  if (field.role === 'slider') return [field.attributes?.['aria-valuenow'] ?? field.value ?? ''];
  if (isOpenList(field))
    return within(field)
      .filter((node) => is(node, 'selected'))
      .map(textOf);
  if (isKeySink(field) && is(field, 'multiline')) return [editorText(shellOf(field))];
  if (field.tag === 'iframe') return [field.value ?? ''];
  if (boxesOf(field).length > 1) return [boxValue(field)];
  if (is(field, 'editable') && field.tag !== 'input')
    return [
      ...(is(field, 'multiline') ? [] : chipsInside(field).map(({ text }) => text)),
      field.value ??
        joined(
          textsIn(field).filter(
            (text) =>
              !closest(text, (each) => holds(field, each) && is(each, 'decorative')) &&
              !isPrompt(text, field),
          ),
        ),
    ];
  const inner =
    field.tag === 'input'
      ? undefined
      : within(field).find((node) => node.tag === 'input' && isField(node) && !node.unseen);
  const typed = (inner ?? field).value;
  const isChoice =
    opensList(field) ||
    select ||
    field.tag !== 'input' ||
    searchesSelect(field) ||
    chipsInside(field).length > 0;
  return [
    ...new Set([
      ...(isChoice ? [...chipsCutOff(field).map(({ text }) => text), ...drawnValues(inner ?? field)] : []),
      ...(typed ? [typed] : []),
    ]),
  ];
}

export const valuesOfBoxes = (field: ScreenNode) => boxesOf(field).map(boxValue);
