import type { Scope, Sighting, Sought } from '../core/query.js';
import { occurrences } from '../core/text.js';
import { drawingOf } from '../resolve/fields.js';
import { matchesOf } from '../resolve/find.js';
import { labelsNamed } from '../resolve/labels.js';
import { mayRenderLazily } from '../resolve/lists.js';
import { likeliest, placesNamed } from '../resolve/scopes.js';
import { timesShown, writtenIn } from '../resolve/shown.js';
import { captureDocument } from '../screen/dom/capture.js';
import { elementOf, refOf } from '../screen/dom/elements.js';
import type { Focus } from '../screen/dom/focus.js';
import { isToggle, isControl } from '../screen/kinds.js';
import { holds, isText, link, textsIn, type ScreenNode, type Tree } from '../screen/tree.js';
import { history, isLive, renderedText, type Shown } from './history.js';

export const nodeOf = (tree: Tree, element: Element) =>
  tree.nodes.find((node) => node.ref === refOf(element) && !isText(node));

/** A label stands for its field, and a drawing for the checkbox that it replaces. */
export function controlOf(element: Element, focus?: Focus): ScreenNode | undefined {
  const tree = link(captureDocument(focus));
  const node = nodeOf(tree, (element instanceof HTMLLabelElement && element.control) || element);
  if (!node || isControl(node)) return node;
  return tree.nodes.find((each) => isToggle(each) && drawingOf(each) === node) ?? node;
}

/** Where the last look found its text, for the mark on a frame. */
export const firstShowing: { find?: () => ScreenNode | undefined } = {};

function placeOfText(
  tree: Tree,
  { text, kind }: Sought,
  has: (node: ScreenNode) => boolean,
): ScreenNode | undefined {
  if (kind)
    return matchesOf(tree, {
      name: text || undefined,
      kind,
      to: 'inspect',
      orText: true,
      partial: true,
    }).find(({ node }) => has(node) && !node.unseen)?.node;
  const label = labelsNamed(tree, text).find(({ start }) => has(start));
  if (label) return label.start.text === label.text ? label.start : label.node;
  return textsIn(tree.root).find((each) => has(each) && occurrences(each.text ?? '', text) > 0);
}

/** The texts that a row must hold to matter to a search in these scopes. Nothing where each row may matter. */
export function focusOn(scopes: Scope[], text?: string): Focus | undefined {
  const names = scopes.map(({ row, section, noun, among }) =>
    (noun ?? among) ? undefined : (row ?? section),
  );
  const isNarrow = text !== undefined || scopes.at(-1)?.row !== undefined;
  return isNarrow && !names.includes(undefined)
    ? { texts: [...names, text].filter((each) => each !== undefined) }
    : undefined;
}

/** `since` is when the last input came, in whichever frame. */
export function look(sought: Sought, since: number, frames: Element[], root?: Element): Sighting {
  const focus =
    sought.quickly && !sought.kind && !root ? focusOn(sought.scopes ?? [], sought.text) : undefined;
  const tree = link(captureDocument(focus));
  const area = root ? nodeOf(tree, root) : tree.root;
  const chains = area ? likeliest(placesNamed(tree, sought.scopes ?? [])) : [];
  const place = chains[0]?.at(-1);
  const has = (node: ScreenNode) =>
    chains.length === 1 &&
    holds(area ?? tree.root, node) &&
    (!place || place.has(node) || (sought.inDoubt === true && place.mayHave?.(node) === true));
  const { count, whole } =
    sought.text || sought.kind ? timesShown(tree.root, sought, has) : { count: 0, whole: 0 };

  firstShowing.find = () => (count > 0 ? placeOfText(tree, sought, has) : undefined);
  const times = (text: string) => occurrences(text, sought.text, sought.inDoubt);
  const container = place ? elementOf(place.container.ref) : root;
  const isThere = ({ lineage }: Shown) => {
    const node = lineage[0] && nodeOf(tree, lineage[0]);
    return !container || (node ? has(node) : lineage.includes(container));
  };
  const earlier = history.shown.filter(({ at }) => at < since).map(({ text }) => text);
  const isAfterOwnInput = history.inputAt >= since;
  const timesBefore = times(isAfterOwnInput ? history.before : [history.before, ...earlier].join('\n'));
  const recent = sought.kind
    ? []
    : history.shown.filter((each) => each.at >= since && times(each.text) > 0 && isThere(each));
  // A toast that waits, transparent, for its turn is in the text from before. It was shown if it is back in waiting.
  const isBackInWaiting = ({ lineage: [element] }: Shown) =>
    element !== undefined &&
    count === 0 &&
    element.checkVisibility() &&
    element.getBoundingClientRect().height > 0 &&
    times(element.textContent ?? '') > 0 &&
    times(writtenIn(tree.root)) === 0;
  const hasMore = count > 0 && !sought.kind && isAfterOwnInput && times(renderedText()) > timesBefore;
  const came = hasMore || recent.some((each) => timesBefore === 0 || isBackInWaiting(each));

  return {
    places: chains.map((chain) => chain.map(({ scope }) => scope)),
    count,
    whole,
    came,
    announced: came || recent.some(isLive),
    text: writtenIn(tree.root, has),
    frames: frames.map((frame) => {
      const node = nodeOf(tree, frame);
      return node && !node.unseen && holds(area ?? tree.root, node) ? has(node) : null;
    }),
    lazy: tree.nodes.some(
      (node) => node.scroll && mayRenderLazily(node) && (chains.length !== 1 || has(node)),
    ),
  };
}

export function lines(): { old: string[]; fresh: string[] } {
  const all = writtenIn(link(captureDocument()).root).split(/[\n\t]/);
  const isOld = (line: string) => history.before.includes(line);
  return { old: all.filter(isOld), fresh: all.filter((line) => !isOld(line)) };
}
