import type { Query } from '../core/query.js';
import { isPicture } from '../screen/kinds.js';
import { textsIn, type ScreenNode, type Tree } from '../screen/tree.js';
import { chainAround, placesNamed } from './scopes.js';

const MOST_PICTURES = 8;

/** The pictures whose pixels may hold what a query names. One that is only shown counts for a click, or in a scope. */
export function picturesFor(tree: Tree, { scopes = [], to = 'click' }: Query): ScreenNode[] {
  if (to === 'select' || to === 'upload' || to === 'toggle') return [];
  const all = tree.nodes.filter(
    (node) => isPicture(node) && node.tag !== 'video' && !node.unseen && !node.covered,
  );
  const chains = placesNamed(tree, scopes);
  const inScope = all.filter((node) => chainAround(chains, node) && (node.tag === 'canvas' || to !== 'type'));
  const chosen =
    inScope.length > 0 || (scopes.length > 0 && chains.length > 0)
      ? inScope
      : all.filter(({ tag }) => tag === 'canvas');
  return chosen
    .sort((a, b) => Number(b.tag === 'canvas') - Number(a.tag === 'canvas'))
    .slice(0, MOST_PICTURES);
}

/** It is most of what there is to see, so the page's text says little. */
export function dominates({ tag, box, tree }: ScreenNode): boolean {
  const screen = tree.root.box;
  return (
    tag === 'canvas' &&
    ((box.width * box.height) / (screen.width * screen.height) > 0.5 || textsIn(tree.root).length < 3)
  );
}
