// Which of several tabs or links is the current one, where no attribute says so.
import { classesOf } from '../screen/kinds.js';
import { type ScreenNode, within, is, lineage, textOf, closest } from '../screen/tree.js';

const MARK = /^(?!.*\b(not|in|un|no)-)(.*[-_])?(active|selected|current)$/i;

const looksOf = (item: ScreenNode) =>
  String(
    within(item)
      .flatMap((node) => (node.unseen ? [] : [node.look, node.paint, is(node, 'boxed')]))
      .slice(0, 12),
  );

/** A class says which, and counts only if one alone has it and is drawn unlike the others. */
export function isDrawnAsCurrent(node: ScreenNode): boolean | undefined {
  const item = lineage(node).findLast((each) => textOf(each) === textOf(node));
  const items = (item?.parent?.children ?? []).filter((each) => each.tag === item?.tag && textOf(each));
  const [marked, ...more] = items.filter((each) =>
    within(each).some((part) => classesOf(part).some((name) => MARK.test(name))),
  );
  const others = items.filter((each) => each !== marked);
  return marked &&
    more.length === 0 &&
    others.length > 0 &&
    others.every((each) => looksOf(each) !== looksOf(marked))
    ? marked === item
    : undefined;
}

/** The markup says that a tab is not the current one, or that another of its list is. */
export function isClosedTab(tab: ScreenNode): boolean {
  const list = closest(tab, ({ role }) => role === 'tablist') ?? tab.parent ?? tab;
  const isCurrent = (other: ScreenNode) => other !== tab && other.role === 'tab' && is(other, 'selected');
  return tab.role === 'tab' && (is(tab, 'unselected') || within(list).some(isCurrent));
}
