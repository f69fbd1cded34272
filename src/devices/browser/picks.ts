// The reason that a model gave for one of several alike items, verified and made a scope.
import { bindReferences } from '../../checks/bind.js';
import { parseExpression } from '../../checks/parse.js';
import { itemsPicked } from '../../checks/rules.js';
import { Unreadable } from '../../checks/scalars.js';
import { filledCheck, refuseTodaysData, templated } from '../../checks/vet.js';
import { Rejection, quoteAll } from '../../core/errors.js';
import type { Scope } from '../../core/query.js';
import { mentions, sameLabel } from '../../core/text.js';
import type { Wording } from '../../core/wording.js';
import type { Pointed } from '../../loop/surface.js';
import { nameToWrite } from '../../resolve/explain.js';
import { labelsIn } from '../../resolve/labels.js';
import { itemsBeside, signatureOf } from '../../resolve/lists.js';
import { itemAround, scopeAround } from '../../resolve/picks.js';
import { isItem } from '../../resolve/rows.js';
import { partsOf } from '../../resolve/tables.js';
import { isText, lineage, type ScreenNode, type Tree } from '../../screen/tree.js';

const refuse = (reason: string) => new Rejection('target', reason);

function byRule(node: ScreenNode, { frame, pick }: Pointed, wording: Wording): Scope {
  const rule = templated(
    bindReferences(parseExpression(pick?.rule ?? ''), frame.outline?.nodes ?? [], wording.spoken),
    wording,
  );
  const filled = filledCheck(rule, wording.params);
  refuseTodaysData(filled, wording.spoken);
  try {
    const picked = itemsPicked(node.tree, filled);
    const own = lineage(node)
      .flatMap((each) => (each.role === 'row' ? partsOf(each) : each))
      .map(({ ref }) => ref);
    const at = picked.findIndex((ref) => own.includes(ref)) + 1;
    if (at === 0) throw refuse('the rule is not true for that item.');
    const position = pick?.all ? at : pick?.position || undefined;
    if (picked.length > 1 && !position)
      throw refuse(
        `the rule is true for ${picked.length} items. Narrow it, add the position among those, or set all.`,
      );
    const isAtPosition = position === at || position === at - picked.length - 1;
    if (picked.length > 1 && !isAtPosition)
      throw refuse(`that is item ${at} of the ${picked.length} that the rule is true for.`);
    return { rule, position: isAtPosition ? position : undefined };
  } catch (error) {
    throw error instanceof Unreadable ? refuse(`the rule cannot be used. ${error.message}`) : error;
  }
}

/** Gives nothing where the node is in no list, so that there was nothing to pick from. */
export function statedScope(node: ScreenNode, aim: Pointed, wording: Wording): Scope | undefined {
  const { row, position, rule } = aim.pick ?? {};
  if (rule) return byRule(node, aim, wording);
  if (row) {
    if (!itemAround(node)) return mentions(wording.spoken, row) ? scopeAround(node, { row }) : undefined;
    if (!mentions(wording.spoken, row))
      throw refuse(`the goal does not say ${quoteAll([row])}. Give a rule.`);
    const scope = scopeAround(node, { row }) ?? scopeAround(node, { section: row });
    if (scope) return scope;
    throw refuse(
      `${quoteAll([row])} is no whole label of that item, or is one of another too. Give a rule, with a position if need be.`,
    );
  }
  const item = itemAround(node) ?? lineage(node).find((each) => isItem(each) && itemsBeside(each).length > 1);
  if (!position || !item) return undefined;
  const items = itemsBeside(item);
  const actual = items.indexOf(partsOf(item)[0] ?? item) + 1;
  if (actual !== (position > 0 ? position : items.length + 1 + position))
    throw refuse(`that is item ${actual} of ${items.length}, not ${position}.`);
  return { list: signatureOf(item), position };
}

/** The same thing on a later tree: the very element if it still says the same, or else its only likeness. */
export function counterpartOf(old: ScreenNode, tree: Tree): ScreenNode | undefined {
  const titleOf = (node: ScreenNode) =>
    labelsIn(itemAround(node) ?? node)
      .slice(0, itemAround(node) ? 2 : 0)
      .map(({ text }) => text)
      .join();
  const isAlike = (node: ScreenNode) =>
    !isText(node) &&
    node.tag === old.tag &&
    node.frame === old.frame &&
    !node.unseen === !old.unseen &&
    sameLabel(`.${nameToWrite(node)}`, `.${nameToWrite(old)}`) &&
    titleOf(node) === titleOf(old);
  const same = tree.nodes.find((node) => node.ref === old.ref && isAlike(node));
  const isOnlyOne = ({ nodes }: Tree) => nodes.filter(isAlike).length === 1;
  return same ?? (isOnlyOne(old.tree) && isOnlyOne(tree) ? tree.nodes.find(isAlike) : undefined);
}
