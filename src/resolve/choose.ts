// Which of the things that answer to a name is meant. A rank proposes one, and any doubt refuses it.
import type { Query } from '../core/query.js';
import { sameLabel } from '../core/text.js';
import { isField, isFileInput, isHeading, isDialog, isLandmark, isOperable } from '../screen/kinds.js';
import { closest, asSeen, type ScreenNode, holds, is, textOf } from '../screen/tree.js';
import { captionOf } from './captions.js';
import { disclosureOf } from './disclosure.js';
import { isDropdown, shellOf } from './fields.js';
import { labelsIn } from './labels.js';
import { canBeCounted } from './lists.js';
import { type Match, type Choice, FIT } from './match.js';
import { isItem } from './rows.js';
import { isBar } from './sections.js';

const itemOf = ({ node }: Match) => closest(node.parent ?? node, isItem);

/** Cards side by side have their buttons at different heights, and a hidden button has no place of its own. */
function inOrderSeen(matches: Match[]): Match[] {
  const inLines = asSeen(matches, (match) =>
    match.node.box.width > 0 ? match.node : (itemOf(match) ?? match.node),
  );
  const items = new Set(matches.map(itemOf));
  const isOneList =
    items.size === matches.length && new Set([...items].map((item) => item?.parent)).size === 1;
  return isOneList ? asSeen(inLines, (match) => itemOf(match) ?? match.node) : inLines;
}

/** It must be the same one whether or not its weaker, covered and hidden twins are counted. */
function atPosition(nth: number, tied: Match[], all: Match[]): Choice {
  const items = new Set(tied.map(itemOf));
  const lists = new Set([...items].map((item) => item?.parent));
  const roles = new Set(tied.flatMap(({ node }) => (isField(node) ? [node.role] : [])));
  const isTwin = (match: Match) => {
    const item = itemOf(match);
    const isInList = item && !item.unseen && lists.has(item.parent) && !items.has(item);
    const isOfMake = match.state === 'ready' && roles.has(match.node.role);
    return match.fit < FIT.text && (isInList || isOfMake);
  };
  const one = inOrderSeen(tied).at(nth);
  const other = inOrderSeen([...new Set([...tied, ...all.filter(isTwin)])]).at(nth);
  if (other && other !== one)
    return one && other.state === 'ready' ? { several: [one, other] } : { blocked: other };
  return one && canBeCounted(one.node, nth < 0) ? { one } : {};
}

/** Among matches that fit alike, those that the sentence more plainly means. */
const PREFERENCES: ((match: Match, query: Query, tied: Match[]) => unknown)[] = [
  ({ partial }) => !partial,
  // A button and the hidden input that it opens have one name.
  ({ node }, { to }) => to === 'upload' && isFileInput(node),
  // So have a control and its label.
  ({ node }, { to }, tied) =>
    node.role &&
    node.names?.label &&
    tied.every(
      ({ node: other }) =>
        other === node || (!other.role && (to === 'select' || closest(other, ({ tag }) => tag === 'label'))),
    ),
  ({ node }, { kind, nth }) =>
    /^(checkbox|radio)$/.test(kind ?? '') &&
    nth === undefined &&
    (node.role === 'radio') === (kind === 'radio'),
  ({ node }, { prefer }) =>
    prefer === 'disclosure'
      ? (disclosureOf(node) ?? closest(node, isHeading))
      : prefer && node.role === prefer,
];

const isInPopup = (node: ScreenNode) =>
  closest(
    node,
    (each) => (isDialog(each) && !isBar(each)) || (each.role === 'menu' && !closest(each, isLandmark)),
  );

/** Its only name is an `aria-label`, which the other shows as its caption. */
function isNamedUnseen({ node, fit }: Match, other: ScreenNode): boolean {
  const { aria = '', label, placeholder = '' } = node.names ?? {};
  const isShown = (text = '') => sameLabel(text, aria);
  return (
    fit === FIT.control &&
    !label &&
    !isShown(placeholder) &&
    !isShown(captionOf(node)?.text) &&
    isShown(captionOf(other)?.text)
  );
}

/** Reasons why a person might take the match that ranks lower. */
const DOUBTS: ((chosen: Match, rival: Match, query: Query) => unknown)[] = [
  (chosen, rival) =>
    rival.fit === FIT.unadorned && !isField(chosen.node) && !textOf(chosen.node) && textOf(rival.node),
  (chosen, rival) => isOperable(rival.node) && isInPopup(rival.node) && !isInPopup(chosen.node),
  (chosen, rival, { to = 'click' }) =>
    to !== 'click' && isField(rival.node) && !isField(chosen.node) && !isDropdown(chosen.node),
  (chosen, rival) => isField(chosen.node) && isField(rival.node) && isNamedUnseen(chosen, rival.node),
];

/** Whether `rival` is another thing than `chosen`, with as good a claim to the name. */
export function isRival(chosen: Match, rival: Match, query: Query): boolean {
  const [own, other] = [shellOf(chosen.node), shellOf(rival.node)];
  return (
    rival.state === 'ready' &&
    rival.fit < FIT.text &&
    !holds(own, other) &&
    !holds(other, own) &&
    DOUBTS.some((doubt) => doubt(chosen, rival, query))
  );
}

/** Links with one address do the same, unless a script decides what they do, as it may for each row of a list. */
function leadAlike(first: Match, other: Match): boolean {
  const isCommand = (match: Match) =>
    labelsIn(itemOf(match) ?? match.node)[0]?.text !== labelsIn(match.node)[0]?.text;
  return (
    /^(?!#|javascript:)./.test(other.node.attributes?.href ?? '') &&
    other.node.attributes?.url === first.node.attributes?.url &&
    (itemOf(other) === itemOf(first) ||
      (itemOf(other)?.parent !== itemOf(first)?.parent && !(isCommand(first) && isCommand(other))))
  );
}

export function choose(query: Query, all: Match[]): Choice {
  const inspects = query.to === 'inspect';
  const usable = all.filter(
    ({ state, node }) => state === 'ready' || state === 'disabled' || (inspects && !node.unseen),
  );
  const best = usable.reduce((least, { fit }) => Math.min(least, fit), Infinity);
  const blocked =
    all.find((match) => !usable.includes(match) && match.fit < FIT.text && best >= FIT.text) ??
    (usable.length === 0 ? all[0] : undefined);
  // Text does not stand in for a covered control of the same name, nor a heading or a row's text for a hidden one.
  const mayStandIn =
    blocked?.state === 'hidden' &&
    query.scopes?.at(-1)?.row === undefined &&
    usable.some(({ node }) => !closest(node, isHeading));
  if (usable.length === 0 || (blocked && !inspects && !mayStandIn)) return { blocked };
  // A link that is drawn as a button, or a button with a sign, is counted with the buttons.
  const looksAlike = ({ fit, node }: Match) =>
    query.nth !== undefined && (fit === FIT.unadorned || (fit === FIT.otherKind && is(node, 'boxed')));
  let tied = usable.filter((match) => match.fit === best || looksAlike(match));
  for (const isBetter of PREFERENCES) {
    const better = tied.filter((match) => isBetter(match, query, tied));
    if (better.length > 0) tied = better;
  }
  if (query.nth !== undefined) return atPosition(query.nth, tied, all);
  const [first] = tied as [Match];
  if (tied.length > 1 && !tied.every((other) => leadAlike(first, other))) return { several: tied };
  const rivals = usable.filter((other) => other.fit > best && isRival(first, other, query));
  if (rivals.length > 0) return { several: [first, ...rivals] };
  return first.places.some(({ isOutranked }) => isOutranked) ? {} : { one: first };
}
