// What counts as shown. Positive and negative checks both ask here.
import { hasWords } from '../core/labels.js';
import type { Sought } from '../core/query.js';
import { occurrences, sameLabel } from '../core/text.js';
import { isControl, isField } from '../screen/kinds.js';
import { closest, is, isText, joined, textOf, textsIn, within, type ScreenNode } from '../screen/tree.js';
import { matchesOf } from './find.js';
import { labelsNamed } from './labels.js';

type Filter = (node: ScreenNode) => boolean;

/** What was typed into an editor is its value, and proves nothing about the app. */
function passagesIn(root: ScreenNode, has: Filter): string[] {
  const passages: ScreenNode[][] = [];
  for (const text of textsIn(root).filter(
    (each) => has(each) && !closest(each, (above) => is(above, 'edited')),
  )) {
    const last = passages.at(-1)?.at(-1);
    // Nobody reads on from the foot of one column to the head of the next.
    if (!last || (text.joint === '\n' && text.box.y + text.box.height <= last.box.y)) passages.push([]);
    passages.at(-1)?.push(text.unclipped === undefined ? text : { ...text, text: text.unclipped });
  }
  return passages.map(joined);
}

export const writtenIn = (root: ScreenNode, has: Filter = () => true) => passagesIn(root, has).join('\n');

/** The names of what shows no words of its own: icons, pictures and empty fields. */
function unwrittenNames(node: ScreenNode, inDoubt = false): (string | undefined)[] {
  const { aria, alt, tooltip, placeholder, content } = node.names ?? {};
  if (isField(node)) return [aria, node.value || textOf(node) ? undefined : placeholder];
  return hasWords(textOf(node))
    ? inDoubt && isControl(node)
      ? [aria]
      : []
    : [aria, alt, tooltip, isControl(node) && !textOf(node) ? content : undefined];
}

export function timesShown(root: ScreenNode, sought: Sought, has: Filter): { count: number; whole: number } {
  const { text, kind } = sought;
  if (kind) {
    const query = { name: text || undefined, kind, to: 'inspect', orText: true, partial: true } as const;
    const matches = matchesOf(root.tree, query).filter(
      ({ node, state }) => has(node) && state !== 'hidden' && !(state === 'covered' && node.unseen),
    );
    return { count: matches.length, whole: 0 };
  }
  const written = passagesIn(root, has).reduce(
    (sum, passage) => sum + occurrences(passage, text, sought.inDoubt),
    0,
  );
  const labels =
    written > 0
      ? labelsNamed(root.tree, text).filter(({ start, partial }) => has(start) && !partial).length
      : 0;
  if (written > 0 && (labels > 0 || !sought.whole))
    return { count: sought.whole ? labels : written, whole: labels };
  const isNamed = (name?: string) => name !== undefined && sameLabel(name, text);
  const named = within(root).filter(
    (node) =>
      node.names &&
      !isText(node) &&
      !node.unseen &&
      unwrittenNames(node, sought.inDoubt).some(isNamed) &&
      has(node),
  );
  return { count: named.length, whole: named.length };
}

/** A list that leaves more than a screen of its scrolling area empty renders only what is in view. */
export function mayRenderLazily(scroller: ScreenNode): boolean {
  const { scroll, box } = scroller;
  const texts = scroll && scroll.height > box.height * 1.5 ? textsIn(scroller) : [];
  if (!scroll || texts.length === 0) return false;
  const edges = texts.map((text) => text.box).sort((a, b) => a.y - b.y);
  let reached = box.y - scroll.top;
  for (const { y, height } of [...edges, { y: box.y - scroll.top + scroll.height, height: 0 }]) {
    if (y - reached > box.height * 0.7) return true;
    reached = Math.max(reached, y + height);
  }
  return false;
}
