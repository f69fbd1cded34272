// The hints and errors that are about a field.
import { type Box, onSameLine } from '../core/geometry.js';
import { hasLetters } from '../core/labels.js';
import { takesCaption, captionOf } from '../resolve/captions.js';
import { shellOf } from '../resolve/fields.js';
import { sharesColumn } from '../resolve/groups.js';
import { classesOf, isControl, isHeading, isField } from '../screen/kinds.js';
import { type ScreenNode, closest, lineage, within, holds, is, isText, textsIn } from '../screen/tree.js';
import { colourOf } from './colours.js';

export function isErrorText(text: ScreenNode): boolean {
  const isMarked = (each: ScreenNode) =>
    each.role === 'alert' ||
    classesOf(each).some((name) => /(^|[-_])(error|invalid|danger)([-_]|$)/i.test(name));
  const colour = colourOf(text.parent ?? text);
  if (!hasLetters(text.text ?? '') || closest(text, isControl) || colour === 'green') return false;
  return colour === 'red' || lineage(text).slice(0, 4).some(isMarked);
}

/** The texts that speak of a field: those that the markup ties to it, and those between it and the next. */
export function messagesOf(field: ScreenNode): ScreenNode[] {
  const { nodes } = field.tree;
  const tied = field.attributes?.describedBy?.split(' ') ?? [];
  const next = nodes
    .slice(field.end + 1)
    .find(
      (node) =>
        (takesCaption(node) || (isControl(node) && node.names?.label) || isHeading(node)) &&
        !node.unseen &&
        node.attributes?.name !== (field.attributes?.name ?? '\0'),
    );
  const isLabel = (text: ScreenNode) =>
    closest(
      text,
      (each) =>
        isControl(each) || (each.attributes?.for !== undefined && each.attributes.for !== String(field.ref)),
    );
  const isUnderNeighbour = (box: Box) =>
    !sharesColumn(box, shellOf(field).box) &&
    nodes.some(
      (other) =>
        other !== field &&
        isField(other) &&
        !other.unseen &&
        onSameLine(other.box, field.box) &&
        sharesColumn(box, other.box),
    );
  const isClose = ({ box }: ScreenNode) =>
    box.y >= field.box.y - 4 &&
    box.y <= field.box.y + field.box.height + 60 &&
    !isUnderNeighbour(box) &&
    (box.x < field.box.x + shellOf(field).box.width + 8 || onSameLine(box, field.box));
  const group = lineage(field).findLast(
    (each) =>
      !within(each).some(
        (other) => takesCaption(other) && !other.unseen && !holds(field, other) && !holds(other, field),
      ),
  );
  // A person goes by where a message stands, whatever the markup ties it to.
  const isDrawnWithAnother = (message: ScreenNode) =>
    lineage(message).some(
      (box) => !holds(box, field) && within(box).some((other) => takesCaption(other) && !other.unseen),
    );
  const nextLabel = nodes
    .slice(field.end + 1, next?.order)
    .find(({ attributes }) => next && attributes?.for === String(next.ref));
  // Between a valid field and an invalid one that has no error after it, a message is about the second.
  const isForNext =
    next && is(next, 'invalid') && !is(field, 'invalid') && !messagesOf(next).some(isErrorText);
  const following = nodes
    .slice(field.end + 1, (nextLabel ?? next)?.order)
    .filter(
      (node) =>
        isText(node) &&
        !node.unseen &&
        isClose(node) &&
        !isDrawnWithAnother(node) &&
        !(isForNext && !(group && holds(group, node) && group !== field)) &&
        !isLabel(node) &&
        !(next && !next.names?.label && captionOf(next)?.start === node),
    );
  // In a group of its own, what follows the group is about the form.
  const isGrouped =
    group &&
    group !== field &&
    group.parent &&
    textsIn(group).some((text) => !closest(text, ({ attributes }) => attributes?.for));
  // In a grid, the field beside it comes between in the markup.
  const beneath =
    next && onSameLine(next.box, field.box)
      ? nodes.filter(
          (node) =>
            node.order > next.end &&
            isText(node) &&
            !node.unseen &&
            isClose(node) &&
            node.box.y < field.box.y + field.box.height + 24 &&
            sharesColumn(node.box, field.box) &&
            !sharesColumn(node.box, next.box) &&
            !isDrawnWithAnother(node) &&
            isErrorText(node),
        )
      : [];
  return [
    ...new Set([
      ...beneath,
      ...nodes
        .filter((node) => tied.includes(String(node.ref)) && !isDrawnWithAnother(node))
        .flatMap(textsIn),
      ...following.filter((text) => !isGrouped || holds(group, text)),
    ]),
  ];
}

/** Of an invalid field, unmarked words count only where none are marked as its error. */
export function errorsAmong(messages: ScreenNode[], field: ScreenNode): ScreenNode[] {
  const marked = messages.filter(isErrorText);
  return marked.length === 0 && is(field, 'invalid') ? messages : marked;
}
