// What counts as shown. Positive and negative checks both ask here.
import { hasWords } from '../core/labels.js';
import type { Sought } from '../core/query.js';
import { mentions, occurrences, plain, sameLabel, isObjectIn } from '../core/text.js';
import { isControl, isField, isRow, isSection, isToggle, isNotice, isFileInput } from '../screen/kinds.js';
import {
  closest,
  holds,
  is,
  isText,
  joined,
  textOf,
  textsIn,
  within,
  type ScreenNode,
  isBold,
  sizeOf,
} from '../screen/tree.js';
import { containersOf, takesCaption, captionOf } from './captions.js';
import { disclosureOf } from './disclosure.js';
import { matchesOf } from './find.js';
import { labelsIn, labelsNamed, type Label } from './labels.js';
import { areAlike } from './rows.js';
import { landmarksCalled } from './sections.js';
import { columnOf } from './tables.js';

type Filter = (node: ScreenNode) => boolean;

const seenPartOf = ({ unclipped, text = '' }: ScreenNode) => unclipped ?? text;

/** All the words of a plain button. */
export function isCommandText(text: ScreenNode): boolean {
  const button = closest(text, isControl);
  return (
    button !== undefined &&
    (button.role === 'button' ||
      (button.role === 'link' && is(button, 'boxed') && button.box.width < text.box.width + 80)) &&
    !disclosureOf(button) &&
    !button.attributes?.['aria-haspopup'] &&
    labelsIn(button).length === 1
  );
}

/** What of a text can prove that a phrase is shown. One that begins before the line is cut off counts whole. */
function proofIn(text: ScreenNode, phrase: string): string {
  const seen = seenPartOf(text);
  if (
    mentions(seen, phrase) &&
    isCommandText(text) &&
    isObjectIn(textOf(closest(text, isControl) ?? text), phrase)
  )
    return '…';
  const start = text.cutAt === undefined ? -1 : plain(seen).indexOf(plain(phrase).trim());
  return start >= (text.cutAt ?? Infinity) ? seen.slice(0, text.cutAt) : seen;
}

/** What was typed into an editor is its value, and proves nothing about the app. */
function passagesIn(root: ScreenNode, has: Filter, read = seenPartOf): string[] {
  const passages: ScreenNode[][] = [];
  const texts = textsIn(root).filter((each) => has(each) && !closest(each, (above) => is(above, 'edited')));
  // Nobody reads on from the foot of one column to the head of the next, or from one card into another.
  const opensPassage = (text: ScreenNode, at: number) => {
    const [earlier, last, later] = [texts[at - 2], texts[at - 1], texts[at + 1]];
    if (!last || text.joint !== '\n') return !last;
    const [left, entered] = [
      [last, text],
      [text, last],
    ].map(([own, other]) =>
      closest(own as ScreenNode, ({ parent }) => parent && holds(parent, other as ScreenNode)),
    );
    const areCards =
      left &&
      entered &&
      earlier &&
      later &&
      holds(left, earlier) &&
      holds(entered, later) &&
      areAlike(left, entered) &&
      left.attributes?.class;
    return (
      areCards ||
      (left && entered && isRow(left) && isRow(entered)) ||
      text.box.y + text.box.height <= last.box.y
    );
  };
  for (const [at, text] of texts.entries()) {
    if (opensPassage(text, at)) passages.push([]);
    const seen = read(text);
    passages.at(-1)?.push(seen === text.text ? text : { ...text, text: seen });
  }
  return passages.map(joined);
}

export const writtenIn = (root: ScreenNode, has: Filter = () => true) => passagesIn(root, has).join('\n');

/** The names of what shows no words of its own: icons, pictures and empty fields. */
function unwrittenNames(node: ScreenNode, inDoubt = false): (string | undefined)[] {
  const { aria, alt, tooltip, placeholder, content } = node.names ?? {};
  if (isSection(node) && node.role !== 'figure' && !inDoubt) return [];
  if (isFileInput(node) && inDoubt) return [aria, node.value];
  if (isField(node)) return [aria, node.value || textOf(node) ? undefined : placeholder];
  return hasWords(textOf(node))
    ? inDoubt && isControl(node)
      ? [aria]
      : []
    : [aria, alt, tooltip, isControl(node) && !textOf(node) ? content : undefined];
}

/** Outside an alert, which may list its errors as links. */
const isListedLink = (node: ScreenNode) =>
  node.role === 'link' && node.parent?.role === 'listitem' && !closest(node, isNotice);

/** The sentence that it opens goes on. */
const endsInComma = ({ node }: Label) => /^,/.test(node.tree.nodes[node.end + 1]?.text ?? '');

/** A label after its field may be that field's error. */
const namesField = ({ attributes, tree, order }: ScreenNode) =>
  attributes?.for &&
  tree.nodes.some((field) => String(field.ref) === attributes.for && field.order > order && !isToggle(field));

/** What a person may take for a thing of this kind, though its markup does not say so. It is enough to break a negative check. */
const DRAWN_AS: Record<string, (label: Label) => unknown> = {
  heading: ({ start }) => isBold(start) && sizeOf(start) > 17,
  button: ({ node }) => is(node, 'focusable') && is(node, 'boxed'),
  field: ({ node }) =>
    closest(node, ({ tag }) => tag === 'label') &&
    within(containersOf(node).find((each) => textsIn(each).length > 1) ?? node).some(
      (each) =>
        takesCaption(each) &&
        !each.unseen &&
        !each.names?.label &&
        each.order > node.order &&
        each.box.y < node.box.y + 80 &&
        captionOf(each)?.node.tag !== 'label',
    ),
};

export function timesShown(
  root: ScreenNode,
  sought: Sought,
  isInPlace: Filter,
): { count: number; whole: number } {
  const { text, kind, message } = sought;
  // While an alert is shown, the data of a table is not the message.
  const hasAlert =
    message && within(root).some((node) => node.role === 'alert' && isInPlace(node) && textOf(node));
  const has: Filter = (node) =>
    isInPlace(node) &&
    !(hasAlert && typeof columnOf(node) === 'string' && !closest(node, isNotice)) &&
    !(
      message &&
      closest(
        node,
        (each) => each.tag === 'button' || each.role === 'tab' || namesField(each) || isListedLink(each),
      )
    );
  if (kind) {
    const query = { name: text || undefined, kind, to: 'inspect', orText: true, partial: true } as const;
    const matches = matchesOf(root.tree, query).filter(
      ({ node, state }) => has(node) && state !== 'hidden' && !(state === 'covered' && node.unseen),
    );
    const isDrawnSo = (label: Label) =>
      has(label.start) && !closest(label.start, isControl) && DRAWN_AS[kind]?.(label);
    return {
      count: matches.length || (sought.inDoubt ? labelsNamed(root.tree, text).filter(isDrawnSo).length : 0),
      whole: 0,
    };
  }
  const written = passagesIn(root, has, sought.inDoubt ? seenPartOf : (each) => proofIn(each, text)).reduce(
    (sum, passage) => sum + occurrences(passage, text, sought.inDoubt),
    0,
  );
  const labels =
    written > 0
      ? labelsNamed(root.tree, text).filter(
          (label) => has(label.start) && !label.partial && !(message && endsInComma(label)),
        ).length
      : 0;
  if (written > 0 && (labels > 0 || !sought.whole))
    return { count: sought.whole ? labels : written, whole: labels };
  const lurks = (node: ScreenNode) => node.covered && has(node) && occurrences(node.text ?? '', text) > 0;
  if (sought.gone && within(root).some(lurks) && landmarksCalled(root.tree, 'dialog').length > 0)
    return { count: 1, whole: 0 };
  const isNamed = (name?: string) => name !== undefined && sameLabel(name, text);
  const mayPrompt = (node: ScreenNode) =>
    sought.inDoubt && isField(node) && mentions(unwrittenNames(node)[1] ?? '', text);
  const named = within(root).filter(
    (node) =>
      node.names &&
      !isText(node) &&
      !node.unseen &&
      (unwrittenNames(node, sought.inDoubt).some(isNamed) || mayPrompt(node)) &&
      has(node),
  );
  return { count: named.length, whole: named.length };
}
