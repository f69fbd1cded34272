// Describes the open popup of a control to the helpers that operate it.
import type { Offers } from '../core/control.js';
import { optionsOffered, calendarsFor, confirmingButton } from '../resolve/popups.js';
import { captureDocument } from '../screen/dom/capture.js';
import { isDisabled } from '../screen/kinds.js';
import { type ScreenNode, textsIn, link, holds, is, within, lineage } from '../screen/tree.js';
import { controlOf } from './look.js';

/** The texts that were shown before a popup was opened. */
let before = new Set<string>();
const keyOf = ({ ref, text }: ScreenNode) => `${ref} ${text}`;
export const isNew = (text: ScreenNode) => !before.has(keyOf(text));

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
      disabled: isDisabled(node),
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
