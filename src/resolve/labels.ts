// Where a name stands on the screen as a label, as opposed to a part of a longer one.
import { hasLetters } from '../core/labels.js';
import { fold, plain, sameLabel } from '../core/text.js';
import {
  cached,
  closest,
  commonAncestor,
  joined,
  textsIn,
  type ScreenNode,
  type Tree,
} from '../screen/tree.js';

export interface Label {
  /** The innermost element that holds it. */
  node: ScreenNode;
  /** Its first text. */
  start: ScreenNode;
  text: string;
  /** It shares a line of text with other words, and only the markup sets it apart. */
  partial: boolean;
}

const EMPHASIS = /^(b|i|em|strong|mark|u)$/;
const SEPARATOR = /[:·•|–—(),/]|^\s*-|-\s*$/;

const squash = (text: string) => plain(text).replace(/[\s:*]/g, '');
const seenTexts = cached((tree: Tree) => textsIn(tree.root));
const squashedTexts = cached((tree: Tree) => seenTexts(tree).map(({ text = '' }) => squash(text)));
const sizeAndColour = ({ look = '' }: ScreenNode) => look.replace(/ \d+ /, ' ');
const standsAlone = (text: ScreenNode) => text.parent !== undefined && textsIn(text.parent).length === 1;

/** How a text of a label is set off from the one beside it, which is not of the label. */
function boundary(own: ScreenNode, other: ScreenNode | undefined): 'whole' | 'partial' | 'none' {
  if (!other) return 'whole';
  const [first, second] = own.order < other.order ? [own, other] : [other, own];
  const { joint = '\n' } = second;
  const edges = `${first.text?.at(-1)}${second.text?.[0]}`;
  if (joint === '\n' || joint === '\t') return 'whole';
  // A search marks whatever part of a label it has matched.
  if (own.parent?.tag === 'mark') return 'none';
  const isOneNumber = joint === '' && /^[-−\d.,:][\d.,\p{Sc}]$/u.test(edges);
  const isOneWord =
    joint === '' && /^(\p{L}\p{Ll}|[\p{L}\d]\.\p{L})/u.test(`${first.text?.at(-1)}${second.text}`);
  if (isOneNumber || isOneWord) return 'none';
  if (
    !/[\p{L}\p{N}]/u.test(other.text ?? '') ||
    (SEPARATOR.test(edges) && !/^[-/]|[-/]$/.test(joint ? '' : edges))
  )
    return 'whole';

  const isStressed = [own, other].some((text) => EMPHASIS.test(text.parent?.tag ?? ''));
  const areElements = standsAlone(own) && standsAlone(other);
  if (joint === '' && /^[\p{L}\p{N}]{2}$/u.test(edges))
    return areElements && !isStressed ? 'partial' : 'none';
  if (sizeAndColour(own) !== sizeAndColour(other) && (areElements || !isStressed)) return 'whole';
  if (areElements || !hasLetters(other.text ?? '') || (own.parent?.tag === 'label' && standsAlone(own)))
    return 'partial';
  return standsAlone(other) && !isStressed ? 'partial' : 'none';
}

function labelOf(texts: ScreenNode[], from: number, to: number): Label | undefined {
  const run = texts.slice(from, to + 1) as [ScreenNode, ...ScreenNode[]];
  const node = commonAncestor(...run);
  // Texts on several lines are one label only where they are all that an element shows.
  if (run.slice(1).some(({ joint }) => joint === '\n') && textsIn(node).length > run.length) return undefined;
  const sides = [boundary(run[0], texts[from - 1]), boundary(run.at(-1) as ScreenNode, texts[to + 1])];
  if (sides.includes('none')) return undefined;
  // A slot has no box of its own to click.
  return {
    node: closest(node, ({ tag }) => tag !== 'slot') ?? node,
    start: run[0],
    text: joined(run),
    partial: sides.includes('partial'),
  };
}

/** Every place where `name` is a whole label that can be seen. */
export function labelsNamed(tree: Tree, name: string): Label[] {
  const [texts, squashed, sought] = [seenTexts(tree), squashedTexts(tree), squash(name)];
  const found: Label[] = [];
  squashed.forEach((start, from) => {
    if (!start && fold(texts[from]?.text ?? '') !== fold(name)) return;
    let [to, run] = [from, start];
    while (run.length < sought.length && sought.startsWith(run) && to + 1 < texts.length)
      run += squashed[++to];
    const label = run === sought ? labelOf(texts, from, to) : undefined;
    if (label && sameLabel(label.text, name)) found.push(label);
  });
  return found;
}

/** The labels that a node shows, in order. */
export function labelsIn(node: ScreenNode): Label[] {
  const texts = textsIn(node);
  const labels: Label[] = [];
  for (let from = 0, to = 0; to < texts.length; to++) {
    const [text, next] = [texts[to] as ScreenNode, texts[to + 1]];
    if (next && (boundary(text, next) === 'none' || boundary(next, text) === 'none')) continue;
    const label = labelOf(texts, from, to);
    if (label) labels.push(label);
    from = to + 1;
  }
  return labels;
}
