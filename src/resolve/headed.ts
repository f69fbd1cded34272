// The control under a label, where no markup ties the two and the control's own name is of no use.
import { onSameLine } from '../core/geometry.js';
import { hasLetters } from '../core/labels.js';
import type { Purpose } from '../core/query.js';
import { isFileInput, isHeading, isControl, isToggle, isField, isCell, discloses } from '../screen/kinds.js';
import { type ScreenNode, lineage, within, closest, is, holds, isText, textsIn } from '../screen/tree.js';
import { takesCaption } from './captions.js';
import { labelsOf, isDropdown, opensList, isUnmarkedSelect } from './fields.js';
import { sharesColumn } from './groups.js';
import type { Label } from './labels.js';
const FARTHEST = 48;

/** All that stands after a label, under it or beside it, up to the next label or heading. */
function headedBy({ node, start }: Label): ScreenNode[] {
  const wrapper = closest(
    node,
    ({ parent }) =>
      !parent || textsIn(parent).some((text) => !holds(node, text) && hasLetters(text.text ?? '')),
  );
  const blocks = (wrapper?.parent?.children ?? []).filter(
    (each) => each.order > node.end && within(each).some((part) => !part.unseen || isFileInput(part)),
  );
  const isTitle = (each: ScreenNode) => !each.unseen && (each.tag === 'label' || isHeading(each));
  const end = blocks.findIndex((block, at) => at > 0 && within(block).some(isTitle));
  const rest = node.tree.nodes.slice(node.end + 1, (wrapper ?? node).end + 1);
  const all = [...rest, ...blocks.slice(0, end < 0 ? undefined : end).flatMap(within)];
  const first = all.find(({ unseen }) => !unseen);
  return first && first.box.y < start.box.y + start.box.height + FARTHEST ? all : [];
}

const SAYS_STATE = /^((on|off|yes|no|enabled|disabled) ?)+$/i;

const only = (nodes: ScreenNode[]) => (nodes.length === 1 ? nodes[0] : undefined);
const isSeenLabel = ({ tag, unseen }: ScreenNode) => tag === 'label' && !unseen;

function fileFieldIn(all: ScreenNode[], first: ScreenNode, { start }: Label): ScreenNode | undefined {
  const isNextLabel =
    closest(first, isSeenLabel) &&
    (Math.abs(first.box.x - start.box.x) < 8 || onSameLine(first.box, start.box));
  if (all.some(isFileInput)) return isNextLabel ? undefined : only(all.filter(isFileInput));
  return is(first, 'boxed') && !isControl(first) && first.box.height > 48 ? first : undefined;
}

/** Its own label says only "On" or "Off". */
function switchIn(all: ScreenNode[], first: ScreenNode): ScreenNode | undefined {
  const toggle = only(all.filter(isToggle));
  const isFirst = toggle && [toggle, ...labelsOf(toggle)].some((each) => holds(each, first));
  return isFirst && SAYS_STATE.test(toggle.names?.label ?? '') ? toggle : undefined;
}

/** A select may be named by its value, or in the words of its library. */
function selectIn(first: ScreenNode): ScreenNode | undefined {
  if (first.role === 'button') return discloses(first) || isDropdown(first) ? first : undefined;
  const isBox =
    (is(first, 'boxed') || isField(first)) && first.box.height < 160 && !within(first).some(isSeenLabel);
  const field = isBox ? only(within(first).filter((node) => takesCaption(node) && !node.unseen)) : undefined;
  return field && !field.options && opensList(field) && labelsOf(field).length === 0 ? field : undefined;
}

export function controlUnder(label: Label, to: Purpose): ScreenNode | undefined {
  const own = closest(label.node, isSeenLabel);
  const around = own && !own.attributes?.for ? closest(own, isUnmarkedSelect) : undefined;
  if (around) return around;
  const zone =
    to === 'upload' ? closest(label.node, (each) => is(each, 'boxed') && is(each, 'clickable')) : undefined;
  const input = zone && only(within(zone).filter(isFileInput));
  if (input) return input;
  const all =
    (label.partial && !own) || closest(label.node, (each) => isControl(each) || (!own && isCell(each)))
      ? []
      : headedBy(own ? { ...label, node: own } : label);
  const first = all.find((node) => !node.unseen && (isText(node) || isControl(node) || is(node, 'boxed')));
  if (!first) return undefined;
  if (to === 'upload') return own && fileFieldIn(all, first, label);
  return switchIn(all, first) ?? (own && !own.attributes?.for ? selectIn(first) : undefined);
}

/** In a table that is only laid out as one: the nameless fields under one of a line of headers. */
export function fieldsInColumn({ start, partial }: Label): ScreenNode[] {
  const { box } = start;
  const isOnLine = (text: ScreenNode) => text.look === start.look && onSameLine(text.box, box);
  if (partial || closest(start, (each) => isControl(each) || isCell(each))) return [];
  const line = lineage(start)
    .slice(1, 6)
    .find((each) => each.box.height < 80 && textsIn(each).filter(isOnLine).length > 2);
  if (!line || !textsIn(line).every(isOnLine)) return [];
  const column = within(closest(line, (each) => each.box.height > line.box.height + 30) ?? line).filter(
    (node) =>
      node.order > line.end && !node.unseen && (isText(node) || isField(node)) && sharesColumn(node.box, box),
  );
  const isNameless = (node?: ScreenNode) =>
    node && isField(node) && !node.names?.aria && labelsOf(node).length === 0;
  return isNameless(column[0]) && Number(column[0]?.box.width) < line.box.width / 2
    ? column.filter(isNameless)
    : [];
}
