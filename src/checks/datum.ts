// All that can be read in one place of a tree.
import type { Datum } from '../core/expression.js';
import { hasLetters, looksGenerated } from '../core/labels.js';
import { checksum, squeeze } from '../core/text.js';
import { valuesOf } from '../resolve/held.js';
import { classesOf, isControl, isField, isToggle, isDisabled } from '../screen/kinds.js';
import { closest, is, isBold, isText, joined, textsIn, within, type ScreenNode } from '../screen/tree.js';
import { colourOf } from './colours.js';
import { messagesOf, errorsAmong } from './messages.js';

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

export function datumOf(node: ScreenNode, text?: string): Datum {
  const controls = within(node).filter((each) => isControl(each) && (!each.unseen || isToggle(each)));
  const [control] = isControl(node) ? [node] : controls.length === 1 ? controls : [];
  const all = textsIn(node);
  const standing = all.filter((each) => !closest(each, (above) => is(above, 'struck')));
  // An old price that is struck out is no part of the value.
  const texts = standing.length > 0 ? standing : all;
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
    disabled: control && isDisabled(control),
    error: control && messages && squeeze(joined(errorsAmong(messages, control))),
    note: messages && squeeze(joined(messages)),
  };
}
