import { isRow } from '../screen/kinds.js';
import { classesOf } from '../screen/kinds.js';
import { closest, commonAncestor, holds, isText, lineage, within, type ScreenNode } from '../screen/tree.js';
import { classSelectors } from './locators.js';

export interface ListShape {
  parent: ScreenNode;
  /** CSS for the items, from the parent. */
  items: string;
  /** CSS for a field that every item has. */
  required?: string;
  /** CSS for each field, from an item. Empty where the item itself is the field. */
  fields: string[];
}

const selectorsFor = (node: ScreenNode) => [...(/^(div|span|td|p)$/.test(node.tag) ? [] : [node.tag]), ...classSelectors(node).reverse()];

function fits(node: ScreenNode, selector: string): boolean {
  const [tag, name] = selector.split('.');
  return node.tag === tag && (name === undefined || classesOf(node).includes(name));
}

function pathFrom(item: ScreenNode, node: ScreenNode): string {
  const nth = (each: ScreenNode) =>
    `${each.tag}:nth-of-type(${(each.parent?.children ?? []).filter(({ tag }) => tag === each.tag).indexOf(each) + 1})`;
  return [':scope', ...lineage(node).filter((each) => each !== item && holds(item, each)).reverse().map(nth)].join(' > ');
}

/** Finds the list behind a few of its items, each given by the elements of its fields. */
export function listShape(samples: (ScreenNode | undefined)[][]): ListShape | undefined {
  const around = (nodes: (ScreenNode | undefined)[]) => commonAncestor(...(nodes.filter(Boolean) as [ScreenNode]));
  const cores = samples.map(around);
  const [firstCore] = cores;
  const parent = cores.length > 1 ? around(cores) : firstCore && (closest(firstCore, isRow) ?? firstCore).parent;
  const items = cores.flatMap((core) => closest(core, (node) => node.parent === parent) ?? []);
  const [first] = items;
  if (!parent || !first || new Set(items).size < samples.length) return undefined;

  const fields = (samples[0] ?? []).map((_, column) => {
    const known = samples.flatMap((sample, index) => (sample[column] ? [[items[index] as ScreenNode, sample[column]] as const] : []));
    const [[item, node] = [first, first]] = known;
    const findsAll = (selector: string) =>
      known.every(([each, field]) => within(each).slice(1).every((other) => isText(other) || fits(other, selector) === (other === field)));
    return item === node ? '' : (selectorsFor(node).find(findsAll) ?? pathFrom(item, node));
  });
  const kind = [...selectorsFor(first), first.tag].find((selector) => items.every((item) => fits(item, selector)));
  // A header row or a "nothing here" row lacks the fields, and is no item.
  const always = fields.filter((field, column) => field && samples.every((sample) => sample[column]));
  return kind ? { parent, items: `:scope > ${kind}`, required: always.at(-1), fields } : undefined;
}
