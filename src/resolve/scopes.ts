import type { Scope } from '../core/query.js';
import { sameLabel } from '../core/text.js';
import { isField, isRow, isPage, isLandmark, isNotice, isTable } from '../screen/kinds.js';
import { closest, holds, isText, type ScreenNode, type Tree, textsIn, is } from '../screen/tree.js';
import { spansTable } from './data-rows.js';
import { labelsNamed, labelsIn } from './labels.js';
import { canBeCounted, digestOf, itemsBeside, listsLike } from './lists.js';
import { isMention, isTitle, rowOf, whole as wholeItem, type Place, isItem } from './rows.js';
import { landmarksCalled, sectionsNamed, sectionsSpokenOf } from './sections.js';
import { columnOf, refersToOtherRows, cellsOf } from './tables.js';
import { goesOnInRow } from './whole-names.js';

/** A place, with the scope that finds it and nothing looser: what a step stores. */
export interface Located extends Place {
  scope: Scope;
  /** Another row has the name nearer to its start, and so is the one that a person would mean. */
  isOutranked?: boolean;
}

/** Unlike a line of the page itself, of its header or of a notice, a chip beside a table, or a remark across one. */
function isListed({ container, anchor }: Place): boolean {
  if (isRow(container)) return container.role !== 'row' || !spansTable(container);
  const isChip = !isItem(container) && container.box.height < 40 && container.tree.nodes.some(isTable);
  return (
    is(anchor, 'ocr') ||
    !(isPage(container) || isChip || closest(container, (each) => isLandmark(each) || isNotice(each)))
  );
}

function rowsNamed(tree: Tree, name: string, scope: Scope): Located[] {
  const found = labelsNamed(tree, name).flatMap((label): Located[] => {
    // What a field shows is its value, which any row may have.
    const place =
      closest(label.node, isField) || goesOnInRow(label) || (label.partial && !scope.partial)
        ? undefined
        : rowOf(label);
    if (
      !place ||
      isMention(label, place) ||
      (scope.of === 'list' && !isListed(place)) ||
      (scope.column === undefined && refersToOtherRows(label.node))
    )
      return [];
    const column = columnOf(label.node);
    // A small number may be a quantity in any row, so it names one only at its start.
    if (
      scope.column === undefined &&
      column !== undefined &&
      /^\d{1,3}$/.test(name) &&
      textsIn(place.container).some(
        ({ order, text = '' }) => order < label.start.order && /[\p{L}\p{N}]/u.test(text),
      )
    )
      return [];
    const anywhere = (column === undefined && !isTitle(label, place)) || undefined;
    const fits =
      scope.column !== undefined
        ? column !== undefined && sameLabel(String(column), String(scope.column))
        : scope.anywhere || (column === undefined ? !anywhere : isTitle(label, place));
    return fits
      ? [
          {
            ...place,
            scope: { row: name, of: scope.of, column, anywhere, partial: label.partial || undefined },
          },
        ]
      : [];
  });
  const whole = found.filter((each) => !each.scope.partial);
  const best = whole.length > 0 ? whole : found;
  const rows = best.filter(
    (each, at) =>
      best.findIndex((other) => other.container === each.container && other.has(each.anchor)) === at,
  );
  if (rows.length < 2) return rows;
  const rankOf = ({ container, anchor }: Place) =>
    container.role === 'row'
      ? cellsOf(container).findIndex((cell) => holds(cell, anchor))
      : labelsIn(container).findIndex(({ start }) => holds(anchor, start));
  const firsts = new Map<ScreenNode | undefined, number>();
  for (const row of rows)
    firsts.set(row.container.parent, Math.min(rankOf(row), firsts.get(row.container.parent) ?? Infinity));
  return rows.map((row) => ({ ...row, isOutranked: rankOf(row) > Number(firsts.get(row.container.parent)) }));
}

function placesOf(tree: Tree, scope: Scope): Located[] {
  const { row, section, landmark = '' } = scope;
  const isUnchanged = ({ container }: Place) =>
    !scope.among || digestOf(itemsBeside(container)) === scope.among;
  if (row !== undefined) return rowsNamed(tree, row, scope).filter(isUnchanged);
  if (scope.refs)
    return tree.nodes
      .filter((node) => !isText(node) && scope.refs?.includes(node.ref))
      .map((item) => ({ ...wholeItem(item, item), scope }));
  if (scope.list !== undefined) {
    const { position = 1 } = scope;
    const items = listsLike(tree, scope.list).flatMap(
      (list) => list.at(position > 0 ? position - 1 : position) ?? [],
    );
    return items
      .filter((item) => scope.among || canBeCounted(item, position < 0))
      .map((item) => ({ ...wholeItem(item, item), scope }))
      .filter(isUnchanged);
  }
  if (section === undefined) return landmarksCalled(tree, landmark).map((place) => ({ ...place, scope }));
  if (scope.noun) return sectionsSpokenOf(tree, section, scope.noun).map((place) => ({ ...place, scope }));
  const { of, anywhere } = scope;
  return sectionsNamed(tree, section, anywhere === true, of).map((place) => ({
    ...place,
    scope: { section, of, anywhere: place.plain },
  }));
}

/** Every place that a chain of scopes may mean, each as one place for each scope. */
export function placesNamed(tree: Tree, scopes: Scope[]): Located[][] {
  return scopes.reduce<Located[][]>(
    (chains, scope) => {
      const places = placesOf(tree, scope);
      return chains.flatMap((chain) =>
        places
          .filter(({ anchor }) => chain.every((outer) => isInside(outer, anchor)))
          .map((place) => [...chain, keptWithin(chain, place)]),
      );
    },
    [[]],
  );
}

/** A row that is named inside another one is asked for, so it does not count as foreign to it. */
const isInside = (outer: Located, node: ScreenNode) =>
  outer.scope.row === undefined ? outer.has(node) : holds(outer.container, node);

/** A card that has no edges of its own ends where the section around it does. */
const keptWithin = (outer: Located[], place: Located): Located =>
  outer.length === 0
    ? place
    : { ...place, has: (node) => place.has(node) && outer.every((each) => isInside(each, node)) };

/** The chain of places in which a node lies. */
export function chainAround(chains: Located[][], node: ScreenNode): Located[] | undefined {
  return chains.findLast((chain) => chain.at(-1)?.has(node) ?? true);
}

/** For a check, which has no target to tell places apart: real rows before mere lines, the innermost of nested ones. */
export function likeliest(chains: Located[][]): Located[][] {
  const containerOf = (chain: Located[]) => chain.at(-1)?.container;
  const isRealRow = (chain: Located[]) =>
    chain.at(-1)?.scope.row !== undefined && isRow(containerOf(chain) as ScreenNode);
  const best = chains.some(isRealRow) ? chains.filter(isRealRow) : chains;
  const isAround = (outer?: ScreenNode, inner?: ScreenNode) =>
    outer && inner && outer !== inner && holds(outer, inner);
  return best.filter((chain) => !best.some((other) => isAround(containerOf(chain), containerOf(other))));
}
