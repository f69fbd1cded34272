// Describes a control to the helpers that operate it.
import type { Control } from '../core/control.js';
import { sameLabel } from '../core/text.js';
import { boxesOf, unitOfBox } from '../resolve/boxes.js';
import { chipsUnder, chipsInside } from '../resolve/chips.js';
import { isDrawnAsCurrent, isClosedTab } from '../resolve/current.js';
import { arrowBefore, disclosureOf, showsBranches } from '../resolve/disclosure.js';
import { hasLabelledBoxes, labelsOf, shellOf, isOpenList, isDropdown } from '../resolve/fields.js';
import { stateOf } from '../resolve/handles.js';
import { valuesOf, valuesOfBoxes } from '../resolve/held.js';
import { elementOf } from '../screen/dom/elements.js';
import { isControl, isToggle, isDisabled } from '../screen/kinds.js';
import { closest, holds, is, isText, lineage, textOf, within, type ScreenNode } from '../screen/tree.js';
import { controlOf } from './look.js';
import { spotOf } from './spots.js';

function rangeOf(slider: ScreenNode): Control['range'] {
  const { 'aria-valuemin': least, 'aria-valuemax': most, min = 0, max = 100 } = slider.attributes ?? {};
  if (slider.tag !== 'input' && most === undefined) return undefined;
  const isUpright = slider.attributes?.['aria-orientation'] === 'vertical';
  const side = isUpright ? 'height' : 'width';
  const long = lineage(slider).find(({ box }) => box[side] > 60) ?? slider;
  // A thumb may sit at the end of the filled part of its track.
  const across = isUpright ? 'width' : 'height';
  const isFilledPart =
    long !== slider &&
    long.parent &&
    is(long.parent, 'boxed') &&
    long.parent.box[across] === long.box[across];
  const track = (isFilledPart && long.parent) || long;
  return { least: Number(least ?? min), most: Number(most ?? max), length: track.box[side], isUpright };
}

export function control(element: Element): Control | undefined {
  const node = controlOf(element);
  if (!node) return undefined;
  const disclosure = disclosureOf(node);
  const twisty =
    disclosure && (disclosure.role ?? 'treeitem') === 'treeitem' ? arrowBefore(disclosure) : undefined;
  const values = valuesOfBoxes(node);
  const isChosen = (each: ScreenNode) => is(each, 'checked') || is(each, 'selected');
  const choice = closest(node, (each) => isControl(each) || isChosen(each)) ?? node;
  const input =
    element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? element : undefined;
  const held = valuesOf(node);
  const typed = input?.value ?? held.slice(is(node, 'editable') ? -1 : 0).join('');
  const offered = (node.attributes?.controls?.split(' ') ?? []).flatMap((ref) => [
    ...(elementOf(Number(ref))?.querySelectorAll('[role=option]') ?? []),
  ]);
  const described = node.attributes?.describedBy?.split(' ') ?? [];
  return {
    spot: spotOf(node),
    values: held.filter((value) => value.trim()),
    takesOne: node.tag === 'select' || offered.some(({ textContent }) => sameLabel(textContent, held.join())),
    chips: [...chipsUnder(node), ...chipsInside(node)].flatMap(({ text, remover }) =>
      remover && held.includes(text) ? { text, ref: remover.ref } : [],
    ),
    suggestions: [...((element as Partial<HTMLInputElement>).list?.options ?? [])].map(({ value }) => value),
    isOpenList: isOpenList(node),
    hasPopup: isDropdown(node),
    calendarButton: within(shellOf(node)).find(
      (each) =>
        each.role === 'button' &&
        !each.unseen &&
        (each.attributes?.['aria-haspopup'] === 'dialog' ||
          /calendar|(choose|pick|select) (a )?date/i.test(each.names?.aria ?? each.names?.tooltip ?? '')),
    )?.ref,
    typed,
    entered: typed.slice(
      0,
      input?.selectionEnd === typed.length ? (input.selectionStart ?? undefined) : undefined,
    ),
    spoken: node.role === 'slider' || node.options ? node.value : undefined,
    checked: is(node, 'mixed')
      ? 'mixed'
      : isToggle(node) || is(node, 'pressable')
        ? is(node, 'checked')
        : undefined,
    selected:
      isChosen(choice) ||
      (isToggle(choice) || is(choice, 'pressable') || /^(option|treeitem)$/.test(choice.role ?? '')
        ? false
        : (isDrawnAsCurrent(node) ?? (isClosedTab(choice) ? false : undefined))),
    expanded: disclosure && is(disclosure, 'expanded'),
    opener: disclosure && {
      ref: disclosure.ref,
      spot: spotOf(twisty ?? (holds(disclosure, node) ? node : disclosure)),
      isBranch: disclosure.role === 'treeitem' && !twisty,
      hasPopup: disclosure.attributes?.['aria-haspopup'] !== undefined || disclosure.role === 'combobox',
    },
    isBare: disclosure?.role === 'treeitem' && !showsBranches(disclosure),
    arrow: disclosure ? undefined : arrowBefore(labelsOf(node)[0] ?? node)?.ref,
    disabled: isDisabled(node),
    covered: stateOf(node) === 'covered',
    role: node.role,
    tag: node.tag,
    takesText: is(node, 'editable') && !is(node, 'readonly'),
    hint: [
      node.names?.placeholder ?? '',
      ...node.tree.nodes.filter((each) => !isText(each) && described.includes(String(each.ref))).map(textOf),
    ].join(' '),
    lang: closest(node, ({ attributes }) => attributes?.lang)?.attributes?.lang,
    boxes: boxesOf(node).map((box, at) => ({
      ref: box.ref,
      value: values[at] ?? '',
      unit: unitOfBox(box),
      capacity: Number(box.attributes?.maxlength) || undefined,
    })),
    isApart: hasLabelledBoxes(node),
    range: node.role === 'slider' ? rangeOf(node) : undefined,
  };
}
