// The ways in which a thing comes to have a name.
import { hasWords } from '../core/labels.js';
import type { Purpose } from '../core/query.js';
import { fold } from '../core/text.js';
import { isField, isControl, isPicture, isToggle, isHeading, isCommand, isCell } from '../screen/kinds.js';
import { type Tree, type ScreenNode, within, closest, textOf, textsIn, holds, is } from '../screen/tree.js';
import { boxesOf } from './boxes.js';
import { containersOf, takesCaption, captionOf } from './captions.js';
import { labelsOf, standInFor, shellOf } from './fields.js';
import { stateOf } from './handles.js';
import { controlUnder, fieldsInColumn } from './headed.js';
import type { Label } from './labels.js';
import { type Match, FIT } from './match.js';
import { fitByName, mayBeOperated } from './own-names.js';
import { shapeGroupOf } from './point.js';
import { SERVES } from './purposes.js';
import { cellsUnder, cellsOf } from './tables.js';
import { goesOnIn } from './whole-names.js';

/** A node that answers to the name. */
export interface Claim extends Pick<Match, 'node' | 'fit' | 'partial'> {
  /** Its label says that it is a field, whatever its role. */
  isLabelledField?: boolean;
}

export interface NameSearch {
  tree: Tree;
  /** Folded. */
  name: string;
  kind?: string;
  to: Purpose;
  /** Where the name stands on the screen. */
  labels: Label[];
  isInScope(node: ScreenNode): unknown;
  /** What the earlier sources have given. */
  found: Map<ScreenNode, Claim>;
  /** The texts by which a field was found, which are no rivals to it. */
  captions: Set<ScreenNode>;
}

/** More fields than this with one name are a list of them. */
export const MOST_PARTS = 50;

export const isUsableField = (node: ScreenNode) => isField(node) && stateOf(node) !== 'hidden';

function loneFieldIn(area: ScreenNode): ScreenNode | undefined {
  const [field, ...more] = within(area).filter(isUsableField);
  return more.length === 0 ? field : undefined;
}

function* byMarkup({ tree, name, to, labels, isInScope }: NameSearch): Generator<Claim> {
  const isOtherLabel = ({ node, start }: Label) =>
    closest(node, ({ tag }) => tag === 'label') && !start.covered && isInScope(node);
  for (const node of tree.nodes) {
    const fit = node.names || node.name ? fitByName(node, name, to) : undefined;
    // A label of this name means another field, even where that is missing.
    if (fit === undefined || (fit === FIT.hintOfNamed && labels.some(isOtherLabel))) continue;
    const owner = isControl(node)
      ? undefined
      : closest(node, ({ role }) => role === 'button' || role === 'link');
    if (!owner) yield { node, fit };
    // An icon names the button around it, unless that button shows words of its own.
    else if (!hasWords(textOf(owner)) || (owner.role === 'link' && isPicture(node)))
      yield { node: owner, fit: FIT.hint };
  }
}

/** A column's header names the lone field of each cell, and in a table of settings so do the first words of a row. */
function* byTable({ tree, name, to, labels }: NameSearch): Generator<Claim> {
  if (to === 'click') return;
  for (const node of cellsUnder(tree, name).flatMap((cell) => loneFieldIn(cell) ?? []))
    if (isToggle(node) || !labelsOf(node).some((label) => hasWords(textOf(label))))
      yield { node, fit: FIT.caption };
  for (const { start } of labels) {
    const row = closest(start, ({ role }) => role === 'row');
    const node = row && cellsOf(row).length === 2 && textsIn(row)[0] === start && loneFieldIn(row);
    if (node && !node.names?.label && !holds(node, start)) yield { node, fit: FIT.caption };
  }
}

/** A hidden field hands its name to what is drawn in its place. */
function* byStandIn({ found }: NameSearch): Generator<Claim> {
  for (const hidden of found.keys()) {
    const node = isField(hidden) && !isUsableField(hidden) ? standInFor(hidden) : undefined;
    if (node && found.delete(hidden)) yield { node, fit: FIT.hint };
  }
}

/** A group of boxes that hold one value names the first. */
function* byGroup({ tree, name, to }: NameSearch): Generator<Claim> {
  const isNamed = ({ role, names }: ScreenNode) =>
    role === 'group' && fold(names?.aria ?? names?.label ?? '') === name;
  for (const group of to === 'click' ? [] : tree.nodes.filter(isNamed)) {
    const node = within(group).find((each) => isField(each) && each.unseen !== 'hidden');
    if (node && boxesOf(node).length > 1) yield { node, fit: FIT.hint };
  }
}

function* byCaption({ tree, name, to, labels, captions }: NameSearch): Generator<Claim> {
  const near = new Set(labels.flatMap(({ node }) => [node, ...containersOf(node)]));
  for (const node of tree.nodes.filter(
    (each) => takesCaption(each) && !each.names?.label && SERVES[to](each),
  )) {
    const caption = containersOf(shellOf(node)).some((each) => near.has(each)) ? captionOf(node) : undefined;
    if (!caption || fold(caption.text) !== name || (to === 'click' && isToggle(node))) continue;
    captions.add(caption.start);
    yield {
      node,
      fit: to === 'click' ? FIT.captionOfClick : FIT.hint,
      partial: caption.partial || undefined,
    };
  }
}

/** Only where nothing else has answered: what stands under the name. */
function* byPosition({ to, labels, found, captions }: NameSearch): Generator<Claim> {
  if (
    to === 'click' ||
    labels.length > MOST_PARTS ||
    [...found.keys()].some((node) => stateOf(node) !== 'hidden')
  )
    return;
  for (const label of labels) {
    const control = controlUnder(label, to);
    for (const node of control ? [control] : fieldsInColumn(label)) {
      captions.add(label.start);
      yield { node, fit: FIT.caption, isLabelledField: node === control };
    }
  }
}

/** What a click on these words is meant for. Nothing where they are only a part of its name. */
function showing(label: Label, { kind, to, found }: NameSearch): Claim | undefined {
  const { node } = label;
  const control = closest(node, isControl);
  const titled = kind?.endsWith('heading')
    ? closest(node, isHeading)
    : control && isCommand(control) && control.role !== 'treeitem' && control;
  if (titled && goesOnIn(titled, label)) return undefined;
  // A text inside a tree item or a combo box is hit itself, since the control's centre may be elsewhere.
  const isWhole =
    control &&
    control.role !== 'treeitem' &&
    (found.has(control) ||
      (node.tag === 'label' && to !== 'click') ||
      !/^(combobox|listbox)$/.test(control.role ?? ''));
  const cell = kind === 'cell' ? closest(node, isCell) : undefined;
  const target = cell ?? (is(node, 'ocr') ? node : isWhole ? control : (shapeGroupOf(node) ?? node));
  const takesClicks =
    !is(node, 'ocr') && (target.tag === 'g' || mayBeOperated(node) || control || kind === 'columnheader');
  return {
    node: target,
    fit: takesClicks ? FIT.control : FIT.text,
    partial: (label.partial && !control) || undefined,
  };
}

function* byText(search: NameSearch): Generator<Claim> {
  const { tree, to, labels, found, captions } = search;
  const known = new Set([...found.keys()].map(({ ref }) => String(ref)));
  for (const label of labels) {
    const control = closest(label.node, isControl);
    const tie = closest(label.node, ({ attributes }) => attributes?.for);
    const owner =
      tie && (!control || (holds(control, tie) && !isToggle(control))) ? tie.attributes?.for : undefined;
    const isValue = control && (is(control, 'editable') || control.options);
    if (known.has(owner ?? '') || (to !== 'click' && captions.has(label.start)) || isValue) continue;
    const tied = owner && !label.partial ? tree.nodes.find(({ ref }) => String(ref) === owner) : undefined;
    const field = tied && ((stateOf(tied) === 'hidden' && standInFor(tied)) || tied);
    const claim =
      field && to !== 'click' && SERVES[to](field) ? { node: field, fit: FIT.hint } : showing(label, search);
    if (claim) yield claim;
  }
}

/** In order: a later one may ask what the earlier ones have found. */
export const SOURCES = [byMarkup, byTable, byStandIn, byGroup, byCaption, byPosition, byText];
