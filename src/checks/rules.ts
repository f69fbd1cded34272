import { readingsIn, type Expression } from '../core/expression.js';
import type { Scope } from '../core/query.js';
import type { Tree } from '../screen/tree.js';
import { evaluate } from './evaluate.js';
import { factsOn, read } from './read.js';
import { Unreadable } from './scalars.js';

/** The items for which a rule such as `least(column("Price"))` is true. */
export function itemsPicked(tree: Tree, rule: Expression): number[] {
  const list = readingsIn(rule)
    .map((call) => read(tree, call))
    .find(({ items }) => items);
  if (list && 'all' in list && list.lazy)
    throw new Unreadable('The list renders only what is in view, so a rule cannot see all of it.');
  const picks = evaluate(rule, factsOn(tree));
  if (!list?.items || !Array.isArray(picks) || picks.some((pick) => typeof pick !== 'boolean'))
    throw new Unreadable(
      'A rule gives true or false for each item, as least(column("Price")) or equal(like(7), "No") does.',
    );
  return list.items.filter((_, index) => picks[index]).map(({ ref }) => ref);
}

/** Scopes in which each rule has given way to the items that it picks now. */
export function withRulesApplied(tree: Tree, scopes: Scope[] = []): Scope[] {
  return scopes.map((scope) => {
    if (!scope.rule) return scope;
    try {
      const refs = itemsPicked(tree, scope.rule);
      const { position } = scope;
      return {
        refs: position === undefined ? refs : refs.slice(position > 0 ? position - 1 : position).slice(0, 1),
      };
    } catch (error) {
      if (error instanceof Unreadable) return { refs: [] };
      throw error;
    }
  });
}
