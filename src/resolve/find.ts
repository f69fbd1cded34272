// What a name means. The first run, replay and compiled specs all ask here.
import { hasLetters, hasWords } from '../core/labels.js';
import type { Purpose, Query } from '../core/query.js';
import { fold, mentions } from '../core/text.js';
import {
  isCell,
  isControl,
  isField,
  isFileInput,
  isHeading,
  isPicture,
  isToggle,
  isLandmark,
  discloses,
} from '../screen/kinds.js';
import {
  asSeen,
  closest,
  holds,
  is,
  lineage,
  textOf,
  textsIn,
  within,
  type ScreenNode,
  type Tree,
} from '../screen/tree.js';
import { boxesOf } from './boxes.js';
import { captionOf, containersOf, takesCaption } from './captions.js';
import { choose } from './choose.js';
import { disclosureOf } from './disclosure.js';
import {
  buttonAround,
  isDropdown,
  isPartOf,
  shellOf,
  standInFor,
  carriesValueOnly,
  labelsOf,
} from './fields.js';
import { handleOf, stateOf } from './handles.js';
import { controlUnder, fieldsInColumn } from './headed.js';
import { goesOnIn, labelsNamed } from './labels.js';
import { FIT, type Match, type Choice } from './match.js';
import { chainAround, placesNamed } from './scopes.js';
import { landmarksCalled, sectionsNamed } from './sections.js';
import { cellsOf, cellsUnder } from './tables.js';
import { isMainHeading } from './titles.js';

/** More fields than this with one name are a list of them. */
const MOST_PARTS = 50;

const isTwoWay = (node: ScreenNode) => isToggle(node) || is(node, 'pressable');

const KINDS: Record<string, (node: ScreenNode) => boolean> = {
  button: (node) => node.role === 'button' || node.tag === 'summary',
  link: (node) => node.role === 'link' || node.tag === 'a',
  field: (node) => isField(node) || isDropdown(node),
  checkbox: isTwoWay,
  radio: isTwoWay,
  dropdown: isDropdown,
  'file field': isFileInput,
  heading: (node) =>
    closest(node, isHeading) !== undefined &&
    !closest(node, (each) => each.tag === 'summary' && closest(each, isLandmark)),
  'main heading': isMainHeading,
  image: (node) => node.role === 'img' || node.tag === 'svg',
  menuitem: (node) => node.role?.startsWith('menuitem') === true,
  option: (node) => /^(option|radio|menuitem)/.test(node.role ?? ''),
  icon: () => true,
  textarea: (node) => is(node, 'multiline'),
  editor: (node) => is(node, 'multiline'),
  searchbox: (node) =>
    is(node, 'editable') &&
    (node.attributes?.type === 'search' ||
      closest(node, ({ role, tag }) => role === 'searchbox' || role === 'search' || tag === 'search') !==
        undefined ||
      [...Object.values(node.names ?? {}), captionOf(node)?.text].some((name) =>
        mentions((name ?? '').split(' ', 3).join(' '), 'search'),
      )),
  menu: (node) => node.role !== 'menu' && (isDropdown(node) || disclosureOf(node) !== undefined),
  cell: isCell,
  columnheader: (node) => closest(node, ({ role }) => role === 'columnheader') !== undefined,
  treeitem: (node) => closest(node, ({ role }) => role === 'treeitem') !== undefined,
};
const LOOSE_KINDS = /^(button|tab|option|menuitem|dropdown|menu)$/;

/** A link that goes nowhere is a menu's button. */
const leadsAway = ({ role, attributes }: ScreenNode) =>
  role === 'link' && !/^(#|javascript:.*)$/.test(attributes?.href ?? '');

export const SERVES: Record<Purpose, (node: ScreenNode) => boolean> = {
  click: () => true,
  inspect: () => true,
  type: (node) => is(node, 'editable') || is(node, 'ocr') || node.role === 'slider',
  select: (node) =>
    !isToggle(node) &&
    !leadsAway(node) &&
    (isField(node) || isDropdown(node) || !closest(node, ({ role }) => role === 'columnheader')) &&
    !is(node, 'ocr'),
  toggle: isTwoWay,
  upload: (node) => !is(node, 'editable') && !is(node, 'ocr'),
};

const isOperable = (node: ScreenNode) =>
  isControl(node) ||
  isDropdown(node) ||
  node.tag === 'a' ||
  closest(node, (each) => is(each, 'clickable')) !== undefined;

const ORNAMENTS = /^[\p{So}+←→‹›«»<>]+\ufe0f?\s+|\s+[\p{So}←→‹›«»<>]+\ufe0f?$|…$|\.{3}$/gu;

function fitByName(node: ScreenNode, name: string, to: Purpose): number | undefined {
  const { names = {} } = node;
  const same = (text?: string) => text !== undefined && fold(text) === name;
  const base = !isOperable(node) ? FIT.text : isField(node) && to === 'click' ? FIT.hint : FIT.control;
  const hints = [names.placeholder, names.tooltip];
  // Playwright names a field by its placeholder where it has no label.
  const computed = isControl(node) && !(isField(node) && hints.some(same)) ? node.name : undefined;
  const own = [computed, names.aria, names.label, names.alt];
  // An `aria-label` may stay "Start" when the word becomes "Stop".
  const isStale = () =>
    node.role === 'button' &&
    !name.startsWith(fold(textOf(node))) &&
    name.replace(/^\p{L}{3,}/u, '') === fold(textOf(node)).replace(/^\p{L}{3,}/u, '') &&
    hasWords(textOf(node)) &&
    /\p{Ll}/u.test(textOf(node)) &&
    !same(textOf(node)) &&
    !isDropdown(node) &&
    !discloses(node) &&
    !is(node, 'pressable') &&
    !names.label;
  if (own.some(same)) return isStale() ? undefined : base;
  // What a control shows outweighs any text that it holds unseen.
  if (same(names.content) && (!hasWords(textOf(node)) || same(textOf(node)))) return base;
  const hasOtherName = () => takesCaption(node) && !same(names.label ?? captionOf(node)?.text ?? name);
  if (same(names.tooltip) && node.role === 'button' && hasWords(textOf(node))) return FIT.tooltipOfNamed;
  if (hints.some(same)) return Math.max(base, hasOtherName() ? FIT.hintOfNamed : FIT.hint);
  if (
    [...own, ...hints, names.content].some((text) => hasLetters(name) && same(text?.replace(ORNAMENTS, '')))
  )
    return Math.max(base, FIT.unadorned);
  return undefined;
}

/** The group that takes the clicks for a label of a drawing: the nearest with one text and a shape. */
export function shapeGroupOf(node: ScreenNode): ScreenNode | undefined {
  const isShape = (each: ScreenNode) => /^(rect|circle|ellipse|path|polygon)$/.test(each.tag) && !each.unseen;
  return lineage(node)
    .slice(0, 5)
    .find(
      (each) =>
        each.tag === 'g' &&
        within(each).filter(({ tag, children }) => tag === 'text' && children.length > 0).length === 1 &&
        within(each).some(isShape),
    );
}

function candidates(
  tree: Tree,
  { name, kind, to = 'click' }: Query,
  isInScope: (node: ScreenNode) => unknown,
): Map<ScreenNode, Pick<Match, 'fit' | 'partial'>> {
  const found = new Map<ScreenNode, Pick<Match, 'fit' | 'partial'>>();
  const hasTabs = kind === 'tab' && tree.nodes.some(({ role, unseen }) => role === 'tab' && !unseen);
  const add = (named: ScreenNode, given: number, partial?: true, isOfKind = false) => {
    const node = to === 'select' || to === 'inspect' ? (buttonAround(named) ?? named) : named;
    if (!SERVES[to](node) || carriesValueOnly(node)) return;
    const isKind =
      isOfKind || kind === undefined || is(node, 'ocr') || (KINDS[kind]?.(node) ?? node.role === kind);
    const mayBeCalledSo =
      (LOOSE_KINDS.test(kind ?? '') && !(hasTabs && leadsAway(node))) ||
      (kind === 'link' && node.role === 'button' && !is(node, 'boxed'));
    if (!isKind && !(name !== undefined && mayBeCalledSo && given < FIT.text && !isField(node))) return;
    const fit = !isKind
      ? FIT.otherKind
      : given + (node.role === 'link' && !textOf(node) ? FIT.wordlessLink : 0);
    if (fit < (found.get(node)?.fit ?? Infinity)) found.set(node, { fit, partial });
  };
  if (kind === 'dialog') {
    const named =
      name === undefined ? undefined : sectionsNamed(tree, name, true).map(({ anchor }) => anchor);
    for (const { container } of landmarksCalled(tree, kind))
      if (named?.some((title) => holds(container, title)) ?? true) found.set(container, { fit: FIT.control });
    return found;
  }
  if (name === undefined) {
    for (const node of tree.nodes)
      // The frame of an editor stands for the body in it.
      if (
        (isControl(node) || isHeading(node) || node.names || node.role === kind) &&
        !(kind === 'checkbox' && is(node, 'pressable') && hasWords(textOf(node))) &&
        !(node.tag === 'body' && closest(node, (each) => each.tag === 'iframe' && is(each, 'editable')))
      )
        add(node, FIT.control);
    return found;
  }

  const sought = fold(name);
  const labels = labelsNamed(tree, name);
  for (const node of tree.nodes) {
    const fit = node.names || node.name ? fitByName(node, sought, to) : undefined;
    if (fit === undefined) continue;
    // A label of this name means another field, even where that is missing.
    if (
      fit === FIT.hintOfNamed &&
      labels.some(
        (label) =>
          closest(label.node, ({ tag }) => tag === 'label') && !label.start.covered && isInScope(label.node),
      )
    )
      continue;
    // An icon names the button around it, unless that button shows words of its own.
    const owner = isControl(node) ? node : closest(node, ({ role }) => role === 'button' || role === 'link');
    if (owner && owner !== node && hasWords(textOf(owner)) && (owner.role === 'button' || !isPicture(node)))
      continue;
    add(owner ?? node, owner && owner !== node ? FIT.hint : fit);
  }

  // A column's header names the cells under it, and the lone field of each.
  const cells = kind === 'cell' || to !== 'click' ? cellsUnder(tree, name) : [];
  if (kind === 'cell' && cells.length > 0) return new Map(cells.map((cell) => [cell, { fit: FIT.control }]));
  for (const fields of cells.map((cell) =>
    within(cell).filter((node) => isField(node) && stateOf(node) !== 'hidden'),
  ))
    if (
      fields[0] &&
      fields.length === 1 &&
      (isToggle(fields[0]) || !labelsOf(fields[0]).some((label) => hasWords(textOf(label))))
    )
      add(fields[0], FIT.caption);
  // In a table of settings, the first words of a row name its only field.
  for (const { start } of to === 'click' ? [] : labels) {
    const row = closest(start, ({ role }) => role === 'row');
    const [field, ...more] =
      row && cellsOf(row).length === 2 && textsIn(row)[0] === start
        ? within(row).filter((node) => isField(node) && stateOf(node) !== 'hidden')
        : [];
    if (field && more.length === 0 && !field.names?.label && !holds(field, start)) add(field, FIT.caption);
  }
  for (const [node] of found) {
    const standIn = isField(node) && stateOf(node) === 'hidden' ? standInFor(node) : undefined;
    if (standIn) found.delete(node);
    if (standIn) add(standIn, FIT.hint);
  }
  for (const group of tree.nodes.filter(
    ({ role, names }) => role === 'group' && fold(names?.aria ?? names?.label ?? '') === sought,
  )) {
    const first = within(group).find((node) => isField(node) && node.unseen !== 'hidden');
    if (first && to !== 'click' && boxesOf(first).length > 1) add(first, FIT.hint);
  }

  const captions = new Set<ScreenNode>();
  const near = new Set(labels.flatMap(({ node }) => [node, ...containersOf(node)]));
  for (const field of tree.nodes.filter(
    (node) => takesCaption(node) && !node.names?.label && SERVES[to](node),
  )) {
    const caption = containersOf(shellOf(field)).some((each) => near.has(each))
      ? captionOf(field)
      : undefined;
    if (!caption || fold(caption.text) !== sought || (to === 'click' && isToggle(field))) continue;
    add(field, to === 'click' ? FIT.captionOfClick : FIT.hint, caption.partial || undefined);
    captions.add(caption.start);
  }

  const isUnanswered = [...found.keys()].every((node) => stateOf(node) === 'hidden');
  for (const label of to !== 'click' && isUnanswered && labels.length <= MOST_PARTS ? labels : []) {
    const control = controlUnder(label, to);
    const controls = control ? [control] : fieldsInColumn(label);
    for (const each of controls)
      add(each, FIT.caption, undefined, /^(field|dropdown)$/.test(kind ?? '') && each === control);
    if (controls.length > 0) captions.add(label.start);
  }
  const byRef = new Map([...found.keys()].map((node) => [String(node.ref), node]));
  for (const label of labels) {
    const { node, start, partial } = label;
    const control = closest(node, isControl);
    const tie = closest(node, ({ attributes }) => attributes?.for);
    const owner =
      tie && (!control || (holds(control, tie) && !isToggle(control))) ? tie.attributes?.for : undefined;
    // The text by which a field was found is no rival to it, and what a field holds is not its name.
    if (
      byRef.has(owner ?? '') ||
      (to !== 'click' && captions.has(start)) ||
      (control && (is(control, 'editable') || control.options))
    )
      continue;
    const tied = owner && !partial ? tree.nodes.find((each) => String(each.ref) === owner) : undefined;
    const field = tied && ((stateOf(tied) === 'hidden' && standInFor(tied)) || tied);
    if (field && to !== 'click' && SERVES[to](field)) {
      add(field, FIT.hint);
      continue;
    }
    // A text inside a tree item or a combo box is hit itself, since the control's centre may be elsewhere.
    const isWhole =
      control &&
      control.role !== 'treeitem' &&
      (found.has(control) ||
        (node.tag === 'label' && to !== 'click') ||
        !/^(combobox|listbox)$/.test(control.role ?? ''));
    const cell = kind === 'cell' ? closest(node, isCell) : undefined;
    const target = cell ?? (is(node, 'ocr') ? node : isWhole ? control : (shapeGroupOf(node) ?? node));
    const titled = kind?.endsWith('heading')
      ? closest(node, isHeading)
      : /^(button|link|menuitem|option|tab)$/.test(control?.role ?? '')
        ? control
        : undefined;
    if (!(titled && goesOnIn(titled, label)))
      add(
        target,
        !is(node, 'ocr') && (target.tag === 'g' || isOperable(node) || control || kind === 'columnheader')
          ? FIT.control
          : FIT.text,
        (partial && !control) || undefined,
      );
  }
  // A native select that takes no clicks only carries the value of the drawn one around it.
  for (const [node, fit] of to === 'click' ? [] : [...found]) {
    const drawn = node.options && node.parent && is(node, 'untouchable') && closest(node.parent, isDropdown);
    if (drawn) found.set(drawn, fit).delete(node);
  }
  const fields =
    to === 'click' ? [] : [...found.keys()].filter((node) => isField(node) && stateOf(node) !== 'hidden');
  for (const part of fields.length <= MOST_PARTS ? found.keys() : [])
    if (fields.some((field) => isPartOf(part, field))) found.delete(part);
  for (const [node, { fit }] of found)
    if (!node.unseen)
      for (const above of lineage(node).slice(1))
        if ((found.get(above)?.fit ?? -1) >= fit) found.delete(above);
  return found;
}

/** All that a query may mean, in the order in which it is seen. */
export function matchesOf(tree: Tree, query: Query): Match[] {
  const chains = placesNamed(tree, query.scopes ?? []);
  const matches = [
    ...(chains.length > 0 ? candidates(tree, query, (node) => chainAround(chains, node)) : []),
  ].flatMap(([node, { fit, partial }]) => {
    const places = chainAround(chains, handleOf(node));
    const isAllowed = (fit < FIT.text || query.orText) && (!partial || query.partial);
    return places && isAllowed ? [{ node, fit, partial, places, state: stateOf(node) }] : [];
  });
  return asSeen(matches, ({ node }) => node);
}

export const find = (tree: Tree, query: Query): Choice => choose(query, matchesOf(tree, query));
