// What a field holds, as a person reads it.
import { onSameLine } from '../core/geometry.js';
import { squeeze } from '../core/text.js';
import { isControl, isField, isOperable } from '../screen/kinds.js';
import {
  asSeen,
  closest,
  holds,
  is,
  joined,
  lineage,
  textOf,
  textsIn,
  within,
  type ScreenNode,
} from '../screen/tree.js';
import { captionOf, containersOf, takesCaption } from './captions.js';
import { boxesOf, isKeySink, opensList, searchesSelect, shellOf } from './fields.js';
import { labelsIn } from './labels.js';

/** A prompt is told from a value by its markup or its pale ink. What is in doubt is a value. */
function isPrompt(text: ScreenNode, field: ScreenNode): boolean {
  const tied = field.attributes?.describedBy?.split(' ') ?? [];
  const isMarked = (node: ScreenNode) => tied.includes(String(node.ref)) || is(node, 'prompting');
  const isInChip = closest(
    text,
    (each) =>
      is(each, 'boxed') && each.box.width < shellOf(field).box.width / 2 && holds(shellOf(field), each),
  );
  const isPale = is(text, 'faint') && !isInChip && !closest(field, (each) => is(each, 'disabled'));
  return isPale || closest(text, isMarked) !== undefined || text.text === field.names?.placeholder;
}

/** The choices that a drawn select shows. */
function drawnValues(field: ScreenNode): string[] {
  const shell = shellOf(field);
  const isLoose = !is(shell, 'boxed') && shell !== field;
  const caption = field.names?.label ? undefined : captionOf(field)?.start;
  const [first] = textsIn(shell);
  const isAside = (node: ScreenNode) =>
    holds(shell, node) &&
    !holds(node, field) &&
    (node.tag === 'label' ||
      /^(status|alert)$/.test(node.role ?? '') ||
      (/^(listbox|option)$/.test(node.role ?? '') &&
        !within(node).some(({ role }) => role === 'button') &&
        !(is(field, 'collapsed') && holds(field, node))) ||
      (isLoose && /^(button|a)$/.test(node.tag)));
  const isName = (text: ScreenNode) =>
    text === caption ||
    (text === first &&
      closest(text, ({ tag }) => tag === 'label') !== undefined &&
      closest(text, isControl) !== field);
  return labelsIn(shell)
    .filter(
      ({ start, text }) => /[\p{L}\p{N}]/u.test(text) && !/^[x×]$/.test(text) && !closest(start, isAside),
    )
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

/** The choices that a select lists under itself, each with a button that takes it away. */
function tokensUnder(field: ScreenNode): { text: string; remover: ScreenNode }[] {
  const shell = shellOf(field);
  const isAlone = (group: ScreenNode) =>
    !within(group).some((node) => !node.unseen && takesCaption(node) && !holds(shell, node));
  const group =
    opensList(field) && !is(field, 'editable')
      ? containersOf(shell).findLast((each) => isAlone(each) && each.box.y >= shell.box.y - 2)
      : undefined;
  return (group ? labelsIn(group) : []).flatMap(({ start, text }) => {
    const token =
      start.order > shell.end && closest(start, (each) => is(each, 'boxed') && !holds(each, shell));
    const remover =
      token &&
      token.box.width < shell.box.width &&
      token.box.y < shell.box.y + 160 &&
      !closest(start, ({ role }) => /^(alert|status)$/.test(role ?? '')) &&
      within(token).find((node) => node.role === 'button' && !node.unseen && !textOf(node));
    return remover ? { text: squeeze(text), remover } : [];
  });
}

/** The choices that are drawn in boxes of their own, each with what takes it away. */
export function chipsOf(field: ScreenNode): { text: string; remover: ScreenNode }[] {
  const shell = shellOf(field);
  const tokens = tokensUnder(field);
  if (tokens.length > 0) return tokens;
  const values = valuesOf(field);
  const labels = labelsIn(shell).filter(({ text }) => values.includes(squeeze(text)));
  return labels.flatMap(({ start, text }) => {
    const isOwn = (node: ScreenNode) =>
      !holds(node, field) && labels.every((other) => other.start === start || !holds(node, other.start));
    const chip = lineage(start).findLast((node) => isOwn(node) && is(node, 'boxed'));
    const remover = (chip ? within(chip) : []).find(
      (node) =>
        !node.unseen &&
        !holds(node, start) &&
        node.order > start.order &&
        (isOperable(node) || /^(svg|i)$/.test(node.tag)),
    );
    return remover ? { text: squeeze(text), remover } : [];
  });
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
  const select =
    field.tag === 'input' && field.parent && closest(field.parent, ({ role }) => role === 'combobox');
  if (select && field.unseen) return valuesOf(select);
  const tokens = tokensUnder(field);
  if (tokens.length > 0) return tokens.map(({ text }) => text);
  if (field.role === 'slider') return [field.attributes?.['aria-valuenow'] ?? field.value ?? ''];
  if (field.role === 'listbox')
    return within(field)
      .filter((node) => is(node, 'selected'))
      .map(textOf);
  if (isKeySink(field) && is(field, 'multiline')) return [editorText(shellOf(field))];
  if (field.tag === 'iframe') return [field.value ?? ''];
  if (boxesOf(field).length > 1) return [boxValue(field)];
  if (is(field, 'editable') && field.tag !== 'input')
    return [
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
  const isChip = (node: ScreenNode) =>
    is(node, 'boxed') &&
    !holds(node, field) &&
    /[\p{L}\p{N}]{2}/u.test(textOf(node)) &&
    within(node)
      .slice(1)
      .some((each) => isOperable(each) || each.tag === 'svg');
  const shell = shellOf(field);
  const isChoice =
    opensList(field) || field.tag !== 'input' || searchesSelect(field) || within(shell).some(isChip);
  return [...new Set([...(isChoice ? drawnValues(inner ?? field) : []), ...(typed ? [typed] : [])])];
}

export const valuesOfBoxes = (field: ScreenNode) => boxesOf(field).map(boxValue);
