// All that can be read in one place of a tree.
import { onSameLine, type Box } from '../core/geometry.js';
import { hasLetters, looksGenerated } from '../core/labels.js';
import { checksum, squeeze } from '../core/text.js';
import { captionOf, takesCaption } from '../resolve/captions.js';
import { shellOf } from '../resolve/fields.js';
import { sharesColumn } from '../resolve/groups.js';
import { valuesOf } from '../resolve/held.js';
import { classesOf, isControl, isField, isHeading, isToggle } from '../screen/kinds.js';
import {
  closest,
  holds,
  is,
  isBold,
  isText,
  joined,
  lineage,
  textsIn,
  within,
  type ScreenNode,
} from '../screen/tree.js';
import type { Datum } from '../core/expression.js';

const HUES: [upTo: number, name: string][] = [
  [16, 'red'],
  [42, 'orange'],
  [68, 'yellow'],
  [175, 'green'],
  [255, 'blue'],
  [335, 'purple'],
  [360, 'red'],
];
const PLAIN_COLOURS = ['black', 'grey', 'white'];

function colourName(css = ''): string | undefined {
  const [red, green = 0, blue = 0] = /rgba?\((\d+), (\d+), (\d+)/.exec(css)?.slice(1).map(Number) ?? [];
  if (red === undefined) return undefined;
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  if (most - least < (least > 200 ? 14 : 45)) return PLAIN_COLOURS[Number(most > 80) + Number(least > 225)];
  const hue = (Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI;
  return HUES.find(([upTo]) => (hue + 360) % 360 <= upTo)?.[1];
}

/** The colour that a person would give it: of most of its text, else of its icon, else of its own ground. */
function colourOf(node: ScreenNode): string | undefined {
  const parts = within(node).filter((each) => !each.unseen);
  const size = textsIn(node).length;
  const grounds = lineage(node)
    .slice(1, 4)
    .filter((each) => textsIn(each).length === size || each.role === 'row');
  const texts = textsIn(node);
  const lengthIn = (look?: string) => joined(texts.filter((text) => text.look === look)).length;
  const [ink] = [...new Set(texts.map(({ look }) => look))].sort((a, b) => lengthIn(b) - lengthIn(a));
  const names = [ink, ...[...parts, ...grounds].map(({ paint }) => paint)].flatMap(
    (css) => colourName(css) ?? [],
  );
  return names.find((name) => !PLAIN_COLOURS.includes(name)) ?? names[0];
}

/** What tells one icon from another: its name, or else its class or its drawing. */
export function iconOf(node: ScreenNode): string | undefined {
  const parts = within(node).filter(
    (each) => !each.unseen && !isText(each) && !isField(each) && (each.tag !== 'td' || each.names),
  );
  const wordless = parts.filter((each) => !hasLetters(joined(textsIn(each))));
  const named = wordless.map(({ names }) => names?.aria ?? names?.alt ?? names?.tooltip).find(Boolean);
  const marks = wordless
    .filter(
      (each) =>
        /^(svg|use|img|i)$/.test(each.tag) ||
        (each.children.length === 0 && each.box.width <= 48 && each.attributes?.class),
    )
    .flatMap((each) => {
      const {
        href,
        'xlink:href': link,
        src,
        'data-icon': icon,
        'data-testid': testId,
      } = each.attributes ?? {};
      const classes = classesOf(each)
        .filter((name) => !looksGenerated(name))
        .join(' ');
      return (
        icon ??
        testId ??
        (href ?? link ?? src)
          ?.replace(/\?.*/, '')
          .replace(/.*[#/]/, '')
          .slice(-40) ??
        (classes || [])
      );
    });
  const drawing = parts.flatMap(({ attributes }) => attributes?.d ?? attributes?.points ?? []).join();
  return (
    named ??
    ([...marks, ...(drawing ? [`shape-${checksum(drawing).slice(0, 4)}`] : [])].join(' ') || undefined)
  );
}

export function isErrorText(text: ScreenNode): boolean {
  const isMarked = (each: ScreenNode) =>
    each.role === 'alert' ||
    classesOf(each).some((name) => /(^|[-_])(error|invalid|danger)([-_]|$)/i.test(name));
  const colour = colourOf(text.parent ?? text);
  if (!hasLetters(text.text ?? '') || closest(text, isControl) || colour === 'green') return false;
  return colour === 'red' || lineage(text).slice(0, 4).some(isMarked);
}

/** The texts that speak of a field: those that the markup ties to it, and those between it and the next. */
function messagesOf(field: ScreenNode): ScreenNode[] {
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
    box.y >= field.box.y - 4 && box.y <= field.box.y + field.box.height + 60 && !isUnderNeighbour(box);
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
  const following = nodes
    .slice(field.end + 1, (nextLabel ?? next)?.order)
    .filter(
      (node) =>
        isText(node) &&
        !node.unseen &&
        isClose(node) &&
        !isLabel(node) &&
        !(next && !next.names?.label && captionOf(next)?.start === node),
    );
  // In a group of its own, what follows the group is about the form.
  const isGrouped =
    group &&
    group !== field &&
    group.parent &&
    textsIn(group).some((text) => !closest(text, ({ attributes }) => attributes?.for));
  return [
    ...new Set([
      ...nodes
        .filter((node) => tied.includes(String(node.ref)) && !isDrawnWithAnother(node))
        .flatMap(textsIn),
      ...following.filter((text) => !isGrouped || holds(group, text)),
    ]),
  ];
}

export function datumOf(node: ScreenNode, text?: string): Datum {
  const controls = within(node).filter((each) => isControl(each) && (!each.unseen || isToggle(each)));
  const [control] = isControl(node) ? [node] : controls.length === 1 ? controls : [];
  const texts = textsIn(node);
  const toggle =
    controls.find(isToggle) ?? (/^(button|tab|link|option)$/.test(control?.role ?? '') ? control : undefined);
  const value =
    control && isField(control) && !isToggle(control)
      ? control.options
        ? control.value
        : valuesOf(control).join(', ')
      : undefined;
  const messages = control && isField(control) ? messagesOf(control) : undefined;
  return {
    text: text ?? squeeze(value ?? joined(texts)),
    lang: closest(node, ({ attributes }) => attributes?.lang)?.attributes?.lang,
    icon: iconOf(node),
    colour: colourOf(node),
    bold: texts.length > 0 && texts.every(isBold),
    checked: toggle && (is(toggle, 'checked') || is(toggle, 'selected')),
    disabled: control && closest(control, (each) => is(each, 'disabled')) !== undefined,
    error:
      control &&
      messages &&
      squeeze(joined(messages.filter((each) => is(control, 'invalid') || isErrorText(each)))),
    note: messages && squeeze(joined(messages)),
  };
}
