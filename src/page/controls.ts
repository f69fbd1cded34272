// Describes a control, and its open popup, to the helpers that operate it.
import type { Control, Offers, Spot } from '../core/control.js';
import { centre, contains, shift } from '../core/geometry.js';
import { sameLabel } from '../core/text.js';
import { boxesOf, unitOfBox } from '../resolve/boxes.js';
import { chipsUnder, chipsInside } from '../resolve/chips.js';
import { isDrawnAsCurrent, hasSelectedTwin } from '../resolve/current.js';
import { arrowBefore, disclosureOf, showsBranches } from '../resolve/disclosure.js';
import { dropPlace } from '../resolve/drops.js';
import { hasLabelledBoxes, labelsOf, shellOf, drawingOf, isOpenList, isDropdown } from '../resolve/fields.js';
import { stateOf } from '../resolve/handles.js';
import { valuesOf, valuesOfBoxes } from '../resolve/held.js';
import { confirmingButton, optionsOffered, calendarsFor } from '../resolve/popups.js';
import { captureDocument } from '../screen/dom/capture.js';
import { elementAt, elementOf } from '../screen/dom/elements.js';
import { isControl, isToggle, isField } from '../screen/kinds.js';
import {
  closest,
  holds,
  is,
  isText,
  lineage,
  link,
  textOf,
  textsIn,
  within,
  type ScreenNode,
} from '../screen/tree.js';
import { controlOf, nodeOf } from './look.js';

/** The texts that were shown before a popup was opened. */
let before = new Set<string>();
const keyOf = ({ ref, text }: ScreenNode) => `${ref} ${text}`;
const isNew = (text: ScreenNode) => !before.has(keyOf(text));

function spotOf(node: ScreenNode): Spot {
  const [label] = labelsOf(node);
  const [own, hit] = [elementOf(node.ref), elementAt(centre(node.box))];
  const isUnderItsDrawing =
    node.unseen && hit !== own && (label ?? (hit && own?.parentElement?.contains(hit)));
  const takesClicks =
    !isUnderItsDrawing &&
    node.unseen !== 'hidden' &&
    !node.covered &&
    !is(node, 'untouchable') &&
    node.box.width > 4 &&
    node.box.height > 4;
  const drawnAround =
    node.parent &&
    node.parent !== label &&
    is(node.parent, 'clickable') &&
    is(node.parent, 'boxed') &&
    node.parent.box.width < 120
      ? node.parent
      : undefined;
  const area = !isToggle(node)
    ? shellOf(node)
    : takesClicks
      ? node
      : (drawnAround ?? label ?? drawingOf(node) ?? node.parent ?? node);
  const { x, y, width, height } = area.box;
  const isOwn = (each: ScreenNode) => holds(each, node) || each.box.width > width * 0.9;
  const others = within(area).filter(
    (each) =>
      !isOwn(each) && !each.unseen && (isControl(each) || is(each, 'clickable') || each.tag === 'svg'),
  );
  const across = [0.5, 0.7, 0.3, 0.85, 0.1, 0.03].map((share) => ({
    x: x + width * share,
    y: y + height / 2,
  }));
  // A switch that holds its own label may take clicks only on its track.
  const track =
    isToggle(area) &&
    textOf(area) &&
    within(area).find((each) => is(each, 'boxed') && !each.unseen && !textOf(each));
  if (track && track.box.width > 8 && track.box.height > 8)
    return { ref: area.ref, position: shift(centre(track.box), area.box, -1) };
  const points = [
    ...(area === label ? [{ x: x + Math.min(6, width / 2), y: y + Math.min(10, height / 2) }] : []),
    ...(node.tag === 'input' && takesClicks ? [centre(node.box)] : []),
    ...(isField(node) || (isControl(node) && height < 60)
      ? []
      : textsIn(node)
          .slice(0, 1)
          .map(({ box }) => centre(box))),
    ...across,
  ];
  const point = points.find(
    (each) => contains(area.box, each) && !others.some(({ box }) => contains(box, each)),
  );
  return { ref: area.ref, position: point && { x: point.x - x, y: point.y - y } };
}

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
      (isToggle(choice) ||
      is(choice, 'pressable') ||
      /^(option|treeitem)$/.test(choice.role ?? '') ||
      hasSelectedTwin(choice)
        ? false
        : isDrawnAsCurrent(node)),
    expanded: disclosure && is(disclosure, 'expanded'),
    opener: disclosure && {
      ref: disclosure.ref,
      spot: spotOf(twisty ?? (holds(disclosure, node) ? node : disclosure)),
      isBranch: disclosure.role === 'treeitem' && !twisty,
      hasPopup: disclosure.attributes?.['aria-haspopup'] !== undefined || disclosure.role === 'combobox',
    },
    isBare: disclosure?.role === 'treeitem' && !showsBranches(disclosure),
    arrow: disclosure ? undefined : arrowBefore(labelsOf(node)[0] ?? node)?.ref,
    disabled: closest(node, (each) => is(each, 'disabled')) !== undefined,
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

export function noteShown(): void {
  before = new Set(textsIn(link(captureDocument()).root).map(keyOf));
}

export function offers(element: Element): Offers | undefined {
  const field = controlOf(element);
  if (!field) return undefined;
  const options = optionsOffered(field, isNew);
  const all = calendarsFor(field);
  const opened = all.filter(({ days }) => days.flatMap(textsIn).some(isNew));
  const calendars =
    opened.length > 0
      ? opened
      : all.filter(({ days: [first] }) => first && (holds(field, first) || is(field, 'expanded')));
  const inside = calendars[0]?.days[0] ?? options[0]?.node;
  const isOn = (node: ScreenNode) => is(node, 'selected') || is(node, 'checked');
  return {
    options: options.map(({ node, labels }) => ({
      ref: node.ref,
      labels,
      selected: within(node).some(isOn) || lineage(node).slice(1, 3).some(isOn),
      disabled: closest(node, (each) => is(each, 'disabled')) !== undefined,
      isCommand: node.role === 'menuitem' && field.role !== 'combobox',
    })),
    calendars: calendars.map(({ title, days, arrows }) => ({
      title,
      days: days.map(({ ref }) => ref),
      arrows: arrows
        .sort((a, b) => a.box.x - b.box.x)
        .map(({ ref, names = {}, attributes = {} }) => ({
          ref,
          name: [names.aria, names.tooltip, attributes['data-testid'], attributes.class].join(' '),
        })),
    })),
    // Keys in any other input would pick the first option that starts with them.
    canSearch: field.tree.nodes.some(
      (node) =>
        is(node, 'focused') &&
        is(node, 'editable') &&
        !is(node, 'readonly') &&
        node.unseen !== 'transparent' &&
        node.attributes?.inputmode !== 'none',
    ),
    confirm: inside && confirmingButton(inside, field, isNew)?.ref,
  };
}

export function dropSpot(target: Element, source: Element): Required<Spot> | undefined {
  const tree = link(captureDocument());
  const [to, from] = [nodeOf(tree, target), nodeOf(tree, source)];
  const place = to && from && dropPlace(from, to);
  return place && { ref: place.list.ref, position: shift(place.point, place.list.box, -1) };
}
