import type { Box } from '../core/geometry.js';

/** How a text follows the one before it: in one word, after a space, after a gap, or on a new line. */
export type Joint = '' | ' ' | '\t' | '\n';

/** One element or text of a screen, as plain data. */
export interface CapturedNode {
  /** The same for the same element, as long as its document lives. A text has that of its parent. */
  ref: number;
  /** `#text` for a text. */
  tag: string;
  /** Playwright's, where it lists the element; otherwise what the markup says outright. */
  role?: string;
  /** Playwright's accessible name. */
  name?: string;
  text?: string;
  /** The part of it that is seen, where its later lines are cut off. */
  unclipped?: string;
  /** About how many of its characters are seen, where the end of its line is cut off. */
  cutAt?: number;
  joint?: Joint;
  /** The size, weight and colour of a text. */
  look?: string;
  /** The colour of a small element's ground, or of an icon. */
  paint?: string;
  value?: string;
  /** In pixels of the main frame's viewport. */
  box: Box;
  /** Why a person cannot see it. */
  unseen?: 'hidden' | 'transparent';
  /** Something lies over it that would take a click. */
  covered?: true;
  /** What the markup calls it. */
  names?: Partial<Record<'aria' | 'label' | 'alt' | 'placeholder' | 'tooltip' | 'content', string>>;
  attributes?: Record<string, string>;
  states?: State[];
  options?: string[];
  chosen?: string[];
  scroll?: { top: number; left: number; width: number; height: number };
  /** Counts from 0 among the frames of the page. */
  frame?: number;
  children?: CapturedNode[];
}

export type State =
  | 'checked'
  | 'mixed'
  | 'disabled'
  | 'focused'
  | 'expanded'
  | 'selected'
  | 'unselected'
  | 'invalid'
  | 'editable'
  | 'clickable'
  /** The Tab key reaches it, though it has no role. */
  | 'focusable'
  /** A text that a style adds. */
  | 'generated'
  | 'floating'
  | 'edited'
  /** It has a border, a shadow or a ground of its own. */
  | 'boxed'
  | 'collapsed'
  /** A button that stays pressed. */
  | 'pressable'
  | 'readonly'
  | 'multiline'
  /** It takes text that the page draws elsewhere. */
  | 'sink'
  /** It listens to keys itself. */
  | 'keyed'
  /** It is marked as showing a prompt in place of a value. */
  | 'prompting'
  /** A text in pale ink. */
  | 'faint'
  | 'struck'
  | 'decorative'
  /** Clicks pass through it. */
  | 'untouchable'
  /** It cuts off some of its content, which only a script can scroll to. */
  | 'clips'
  | 'ocr';

export interface ScreenNode extends CapturedNode {
  parent?: ScreenNode;
  children: ScreenNode[];
  /** Its place in `tree.nodes`, and that of its last descendant. */
  order: number;
  end: number;
  tree: Tree;
}

export interface Tree {
  root: ScreenNode;
  /** In document order. */
  nodes: ScreenNode[];
}

/** Makes a captured screen walkable in every direction. The nodes are changed in place. */
export function link(captured: CapturedNode): Tree {
  const tree = { root: captured as ScreenNode, nodes: [] as ScreenNode[] };
  const visit = (node: ScreenNode, parent?: ScreenNode) => {
    node.parent = parent;
    node.tree = tree;
    node.frame ??= parent?.frame ?? 0;
    node.order = tree.nodes.push(node) - 1;
    for (const child of (node.children ??= [])) visit(child, node);
    node.end = tree.nodes.length - 1;
  };
  visit(tree.root);
  return tree;
}

export const isText = (node: CapturedNode) => node.tag === '#text';
export const is = (node: CapturedNode, state: State) => node.states?.includes(state) === true;
export const holds = (outer: ScreenNode, inner: ScreenNode) =>
  inner.order >= outer.order && inner.order <= outer.end;

/** The node and all below it. */
export const within = (node: ScreenNode) => node.tree.nodes.slice(node.order, node.end + 1);

/** The node and all above it, innermost first. */
export function lineage(node: ScreenNode): ScreenNode[] {
  const all: ScreenNode[] = [];
  for (let each: ScreenNode | undefined = node; each; each = each.parent) all.push(each);
  return all;
}

export function closest(node: ScreenNode, fits: (node: ScreenNode) => unknown): ScreenNode | undefined {
  let each: ScreenNode | undefined = node;
  while (each && !fits(each)) each = each.parent;
  return each;
}

/** The innermost element that holds all of `nodes`. */
export function commonAncestor(first: ScreenNode, ...others: ScreenNode[]): ScreenNode {
  return closest(first, (each) => !isText(each) && others.every((other) => holds(each, other))) ?? first;
}

/** The texts that a person can read in a node. */
export function textsIn(node: ScreenNode): ScreenNode[] {
  return within(node).filter((each) => isText(each) && !each.unseen);
}

export function joined(texts: ScreenNode[]): string {
  return texts.map(({ joint = '\n', text }, index) => (index > 0 ? joint : '') + text).join('');
}

/** The size of a text's font. */
export const sizeOf = ({ look = '' }: CapturedNode) => parseFloat(look) || 0;

export const isBold = ({ look = '' }: CapturedNode) => Number(look.split(' ')[1]) >= 600;

export const textOf = (node: ScreenNode) => joined(textsIn(node));

/** Remembers what a function gives for a node or a tree. */
export function cached<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => (known.has(key) ? known : known.set(key, make(key))).get(key) as Value;
}

/** Where it would stand if each scrolling area below `top` were shrunk to show all that it holds. */
function withinScrollers(node: ScreenNode, top?: ScreenNode): { y: number; height: number } {
  let { y, height } = node.box;
  for (let each = node.parent; each && each !== top && node !== top; each = each.parent) {
    const { scroll, box } = each;
    const share = scroll && each.parent ? box.height / scroll.height : 1;
    if (scroll && share < 1) [y, height] = [box.y + (y - box.y + scroll.top) * share, height * share];
  }
  return { y, height };
}

/** In the order in which a person reads them: line by line, whatever the order of the markup. */
export function asSeen<Item>(items: Item[], nodeOf: (item: Item) => ScreenNode): Item[] {
  const lines: { bottom: number; items: Item[] }[] = [];
  const [first, ...rest] = items.map(nodeOf);
  const common = first && rest.reduce((top, other) => commonAncestor(top, other), first);
  const boxes = new Map(items.map((item) => [item, withinScrollers(nodeOf(item), common)]));
  for (const [item, { y, height }] of [...boxes].sort(([, a], [, b]) => a.y - b.y)) {
    const line = lines.at(-1);
    if (line && y + Math.min(height, 16) / 2 < line.bottom) line.items.push(item);
    else lines.push({ bottom: y + height, items: [item] });
  }
  const leftOf = (item: Item) =>
    nodeOf(item).box.x *
    (closest(nodeOf(item), (each) => each.attributes?.dir)?.attributes?.dir === 'rtl' ? -1 : 1);
  return lines.flatMap((line) => line.items.sort((a, b) => leftOf(a) - leftOf(b)));
}
