// The screen as a model is told it: what a person could bring into view, with a reference for each thing.
import { onSameLine } from '../core/geometry.js';
import { redact } from '../core/redact.js';
import { squeeze } from '../core/text.js';
import {
  isCell,
  isControl,
  isDialog,
  isField,
  isHeading,
  isPicture,
  isTable,
  isToggle,
} from '../screen/kinds.js';
import { asSeen, closest, is, isText, textOf, within, type ScreenNode, type Tree } from '../screen/tree.js';
import { nameToWrite } from './explain.js';
import { handleOf, stateOf } from './handles.js';
import { labelsIn } from './labels.js';

export interface Outline {
  text: string;
  /** By reference. */
  nodes: ScreenNode[];
}

/** In characters. What lies in view may take more, since leaving it out would mislead. */
const BUDGET = { all: 3000, inView: 9000 };
const MOST_OPTIONS = 25;
const STATES = ['checked', 'mixed', 'selected', 'expanded', 'disabled', 'invalid', 'focused'] as const;

interface Entry {
  node: ScreenNode;
  words: string;
  /** Its text, where that is only a part of what the node shows. */
  at: ScreenNode;
}

type IconOf = (node: ScreenNode) => string | undefined;

/** Secrets go first, since a part of one would not be known again. */
function cut(text: string, most: number): string {
  const open = squeeze(redact(text));
  return open.length > most ? `${open.slice(0, most)}…` : open;
}

function describeControl(node: ScreenNode, iconOf: IconOf): string {
  if (node.tag === 'canvas') return 'canvas';
  const shown = squeeze(textOf(node));
  const name = isField(node) ? nameToWrite(node) : shown || nameToWrite(node);
  const type =
    node.tag === 'input' &&
    /^(password|file|date|time|datetime-local|month|color)$/.test(node.attributes?.type ?? '')
      ? node.attributes?.type
      : undefined;
  const value = isField(node) && !isToggle(node) ? (node.value ?? shown) : '';
  const { options = [] } = node;
  return [
    type ?? (is(node, 'editable') && !node.role ? 'editor' : (node.role ?? 'clickable')),
    name ? JSON.stringify(cut(name, 80)) : isField(node) ? '' : `icon(${cut(iconOf(node) ?? '', 40)})`,
    value && `=${JSON.stringify(cut(value, 100))}`,
    options.length > 0 &&
      `options(${options.slice(0, MOST_OPTIONS).join('|')}${options.length > MOST_OPTIONS ? '|…' : ''})`,
    ...STATES.filter((state) => is(node, state)),
  ]
    .filter(Boolean)
    .join(' ');
}

function entriesOf(tree: Tree, iconOf: IconOf): Entry[] {
  const labels = new Map(labelsIn(tree.root).map((label) => [label.start, label]));
  const entries: Entry[] = [];
  const visit = (node: ScreenNode) => {
    const add = (words: string, own = node) => entries.push({ node: own, words, at: handleOf(node) });
    const label = labels.get(node);
    if (label && !node.covered) {
      const isTitle = closest(node, isHeading) !== undefined;
      const isOfField = closest(node, ({ attributes }) => attributes?.for) !== undefined;
      if (!isOfField) add(`${isTitle ? '# ' : ''}${cut(label.text, 200)}`, label.node);
    }
    if (isText(node)) return;
    const isSimple = () =>
      labelsIn(node).length < 3 &&
      !within(node)
        .slice(1)
        .some((each) => isControl(each) && !each.unseen);
    if (isControl(node) || is(node, 'clickable')) {
      const isUsable = /^(ready|disabled)$/.test(stateOf(node));
      const isLabel = node.attributes?.for !== undefined;
      if (isUsable && !isLabel && (isControl(node) || isSimple()))
        add(isSimple() || isField(node) ? describeControl(node, iconOf) : `${node.role}:`);
      if (
        isUsable &&
        !isLabel &&
        (isSimple() || (isField(node) && node.role !== 'listbox' && is(node, 'editable')))
      )
        return;
    } else if (!node.unseen && !node.covered) {
      const icon =
        /^(svg|img|i)$/.test(node.tag) ||
        node.role === 'img' ||
        (node.children.length === 0 && closest(node, isCell))
          ? iconOf(node)
          : undefined;
      if (isPicture(node) && node.tag !== 'img') add(node.tag);
      else if (icon && !textOf(node) && (closest(node, isCell) || node.names))
        return void add(`icon(${cut(icon, 40)})`);
      else if (isCell(node) && node.children.length === 0) add('-');
      else if (isDialog(node) || isTable(node))
        entries.push({ node, words: `${node.role}:`, at: { ...node, box: { ...node.box, height: 0 } } });
    }
    const isReordered = node.children.some(({ role }) => role === 'row');
    for (const child of isReordered ? asSeen(node.children, (each) => each) : node.children) visit(child);
  };
  visit(tree.root);
  return entries;
}

function scrolling(tree: Tree, refOf: (node: ScreenNode) => number): string[] {
  const scrollers = tree.nodes.filter(
    ({ scroll, box, unseen, covered }) =>
      scroll && !unseen && !covered && scroll.height > box.height + 40 && box.height > 60,
  );
  return scrollers.slice(0, 4).map((node) => {
    const { top = 0, height = 0 } = node.scroll ?? {};
    const what =
      node === tree.root
        ? 'The page'
        : `The panel [${refOf(node)}] with "${cut(labelsIn(node)[0]?.text ?? '', 30)}"`;
    return `${what} shows ${Math.round(top)}-${Math.round(top + node.box.height)} of ${height} px.`;
  });
}

export function outlineOf(tree: Tree, iconOf: IconOf): Outline {
  const screen = tree.root.box;
  const lines: { entries: Entry[]; where: 'above' | 'in view' | 'below'; length: number }[] = [];
  for (const entry of entriesOf(tree, iconOf)) {
    const { box } = entry.at;
    const [line, previous] = [lines.at(-1), lines.at(-1)?.entries.at(-1)?.at];
    const item = (node: ScreenNode) =>
      closest(node, ({ role }) => /^(row|listitem|article)$/.test(role ?? ''));
    const continues =
      previous &&
      (item(entry.at) ? item(entry.at) === item(previous) : !item(previous) && onSameLine(previous.box, box));
    const where = box.y + box.height < 0 ? 'above' : box.y >= screen.height ? 'below' : 'in view';
    if (line && continues)
      Object.assign(line, { length: line.length + entry.words.length + 6 }).entries.push(entry);
    else lines.push({ entries: [entry], where, length: entry.words.length + 6 });
  }
  const kept = new Set<(typeof lines)[number]>();
  let used = 0;
  for (const where of ['in view', 'below', 'above']) {
    const own = lines.filter((line) => line.where === where);
    for (const line of where === 'above' ? own.reverse() : own) {
      if (used + line.length > (where === 'in view' ? BUDGET.inView : BUDGET.all)) break;
      used += line.length;
      kept.add(line);
    }
  }
  // Reference 0 is not given out, since models send 0 for "none".
  const nodes = [tree.root];
  const refOf = (node: ScreenNode) => (nodes.includes(node) ? nodes.indexOf(node) : nodes.push(node) - 1);
  const body = [...lines]
    .filter((line) => kept.has(line))
    .map(
      ({ entries, where }) =>
        `${{ above: '^ ', below: 'v ', 'in view': '' }[where]}${entries.map(({ node, words }) => `[${refOf(node)}]${words}`).join(' ')}`,
    );
  const left = lines.length - kept.size;
  return {
    nodes,
    text: [
      ...body,
      ...(left > 0 ? [`(${left} more lines; scroll to have them listed)`] : []),
      ...scrolling(tree, refOf),
    ].join('\n'),
  };
}
