// Where a control takes its clicks, and whether a person could use it now.
import { centre, contains } from '../core/geometry.js';
import { isControl, isField, isToggle, isFileInput, isDisabled } from '../screen/kinds.js';
import { type ScreenNode, within, is, textsIn, holds, isText, textOf } from '../screen/tree.js';
import {
  isDropdown,
  isKeySink,
  opensList,
  shellOf,
  isUnderItsLabel,
  drawingOf,
  labelsOf,
  selectAround,
} from './fields.js';

export type Readiness = 'ready' | 'disabled' | 'covered' | 'hidden';

/** A click goes to the centre, so a control with another one there is operated through its own first words. */
function clearOfOthers(node: ScreenNode): ScreenNode {
  const inner = within(node)
    .slice(1)
    .filter(
      (each) =>
        (isControl(each) ||
          (is(each, 'clickable') && (each.names ?? is(each, 'boxed')) && textOf(each) !== textOf(node))) &&
        !each.unseen,
    );
  if (!inner.some(({ box }) => contains(box, centre(node.box)))) return node;
  return textsIn(node).find((text) => !inner.some((each) => holds(each, text)))?.parent ?? node;
}

/** A styled checkbox or file input hides itself, and is operated through its label. */
export function handleOf(node: ScreenNode): ScreenNode {
  // A component may take the clicks for the control inside it.
  if (is(node, 'untouchable') && node.parent?.tag.includes('-') && is(node.parent, 'clickable'))
    return node.parent;
  if (isControl(node) && !isField(node)) return clearOfOthers(node);
  if (!(isToggle(node) || isFileInput(node)) || (node.unseen !== 'hidden' && !node.covered)) return node;
  const drawing = isToggle(node) ? drawingOf(node) : undefined;
  return labelsOf(node)[0] ?? (drawing && is(drawing, 'clickable') && !isControl(drawing) ? drawing : node);
}

export function stateOf(node: ScreenNode): Readiness {
  const isDrawnElsewhere =
    (isField(node) || isDropdown(node)) &&
    !isToggle(node) &&
    (node.unseen ?? (node.covered && is(node, 'readonly') && textOf(shellOf(node))));
  const handle =
    isDrawnElsewhere &&
    (node.role !== 'textbox' || isKeySink(node) || opensList(node) || selectAround(node) || !node.unseen) &&
    shellOf(node) !== node
      ? shellOf(node)
      : handleOf(node);
  // Such controls are often transparent on top of a drawing of themselves, or hidden beside one.
  const isDrawnOver =
    handle.unseen === 'transparent' && (isToggle(handle) || handle.options || handle.role === 'slider');
  if (isUnderItsLabel(node)) return isDisabled(node) ? 'disabled' : 'ready';
  const isStoodInFor =
    (isDrawnOver || isFileInput(handle)) &&
    handle.parent?.unseen !== 'transparent' &&
    (isDrawnOver || !handle.parent?.unseen);
  if (handle.unseen && !isStoodInFor) return handle.covered ? 'covered' : 'hidden';
  // The prompt of an empty editor lies under its lines.
  const texts = handle.role || isText(handle) || isKeySink(node) ? [] : textsIn(handle);
  if (handle.covered || (texts.length > 0 && texts.every((text) => text.covered))) return 'covered';
  return isDisabled(node) ? 'disabled' : 'ready';
}
