// Which of several alike things was meant, for a target that was pointed at and not named.
import { hasLetters } from '../core/labels.js';
import type { Scope } from '../core/query.js';
import { mentions, sameLabel } from '../core/text.js';
import { isControl, isDialog, isField, isHeading, isRow, isSection, isNavigation } from '../screen/kinds.js';
import { closest, holds, lineage, textOf, textsIn, within, type ScreenNode } from '../screen/tree.js';
import { captionOf } from './captions.js';
import { labelsIn } from './labels.js';
import { digestOf, itemsBeside, signatureOf } from './lists.js';
import { isItem } from './rows.js';
import { placesNamed } from './scopes.js';
import { isHeaderRow, partsOf } from './tables.js';

export const wordsOf = (node: ScreenNode) =>
  (isControl(node) ? node.name : undefined) ?? node.names?.aria ?? node.names?.label ?? textOf(node);

/** The scope of this name that holds `node`, if the name fits one place only. */
export function scopeAround(node: ScreenNode, named: Scope): Scope | undefined {
  const [place] = placesNamed(node.tree, [{ ...named, anywhere: true, partial: true }])
    .flat()
    .filter((each) => each.has(node));
  return place && placesNamed(node.tree, [place.scope]).length === 1 ? place.scope : undefined;
}

/** The row or card in which a node is one of several that might have been picked. */
export function itemAround(node: ScreenNode): ScreenNode | undefined {
  const isLabelledField =
    isField(node) && (node.names?.label ?? node.names?.aria ?? node.names?.placeholder ?? captionOf(node));
  const isTwin = (other: ScreenNode) =>
    other.tag === node.tag && !other.unseen === !node.unseen && sameLabel(wordsOf(other), wordsOf(node));
  return lineage(node).find((item) => {
    if (item.frame !== node.frame || !isItem(item) || isHeaderRow(item)) return false;
    const hasTwins = itemsBeside(item).some((other) => other !== item && within(other).some(isTwin));
    return (
      hasTwins ||
      (isRow(item) &&
        !closest(item, (each) => isNavigation(each) || each.role === 'listbox') &&
        !(isLabelledField && labelsIn(item).length < 2))
    );
  });
}

/** The rows around a node whose own words stand in the instruction, the longest first. */
export function rowsSpokenOf(node: ScreenNode, item: ScreenNode, spoken: string): Scope[] {
  const isCommand = (each: ScreenNode) =>
    closest(each, isControl)?.role === 'button' && closest(each, isControl) !== item;
  return partsOf(item)
    .flatMap(labelsIn)
    .filter(
      ({ text, node: own }) =>
        (hasLetters(text) || text.length > 2) && mentions(spoken, text) && !isCommand(own),
    )
    .sort((a, b) => b.text.length - a.text.length)
    .flatMap(({ text }) => scopeAround(node, { row: text }) ?? []);
}

/** For a pick with no stated reason: the item where it is now, in a list that may not change. */
export function pinnedScope(item: ScreenNode): Scope {
  const items = itemsBeside(item);
  return {
    list: signatureOf(item),
    position: items.indexOf(partsOf(item)[0] ?? item) + 1,
    among: digestOf(items),
  };
}

/** The sections and landmarks around a node, innermost first. They tell apart twins that are in no list. */
export function sectionsAround(node: ScreenNode): Scope[] {
  const titles = node.tree.nodes.filter(
    (each) =>
      isHeading(each) &&
      !each.unseen &&
      each.order < node.order &&
      each.frame === node.frame &&
      !holds(each, node),
  );
  const labelled = lineage(node)
    .slice(1)
    .flatMap((each) => (isSection(each) ? (each.names?.aria ?? each.names?.label ?? []) : []));
  const names = [
    ...titles
      .slice(-3)
      .reverse()
      .map((title) => textsIn(title)[0]?.text ?? ''),
    ...labelled,
  ].filter((name) => name && !/\d/.test(name));
  const landmarks = ['dialog', 'menu', 'navigation', 'header', 'footer', 'sidebar', 'form', 'table'];
  const found = [
    ...names.map((section) => ({ section })),
    ...landmarks.map((landmark) => ({ landmark })),
  ].flatMap((scope) => scopeAround(node, scope) ?? []);
  return closest(node, isDialog)
    ? found.sort((a, b) => Number(b.landmark === 'dialog') - Number(a.landmark === 'dialog'))
    : found;
}
