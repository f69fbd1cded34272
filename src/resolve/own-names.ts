// The names that the markup gives a node.
import { hasWords, hasLetters } from '../core/labels.js';
import type { Purpose } from '../core/query.js';
import { fold } from '../core/text.js';
import { isControl, discloses, isField } from '../screen/kinds.js';
import { type ScreenNode, closest, is, textOf } from '../screen/tree.js';
import { takesCaption, captionOf } from './captions.js';
import { isDropdown } from './fields.js';
import { FIT } from './match.js';

export const mayBeOperated = (node: ScreenNode) =>
  isControl(node) ||
  isDropdown(node) ||
  node.tag === 'a' ||
  closest(node, (each) => is(each, 'clickable')) !== undefined;

const ORNAMENTS = /^[\p{So}+←→‹›«»<>]+\ufe0f?\s+|\s+[\p{So}←→‹›«»<>]+\ufe0f?$|…$|\.{3}$/gu;

/** An `aria-label` may stay "Start timer" when the words become "Stop timer". */
function hasOutgrown(node: ScreenNode, name: string): boolean {
  const afterVerb = (text: string) => text.replace(/^\p{L}{3,}/u, '');
  const isCommand =
    node.role === 'button' &&
    !node.names?.label &&
    !isDropdown(node) &&
    !discloses(node) &&
    !is(node, 'pressable');
  const shown = isCommand ? textOf(node) : '';
  return /\p{Ll}/u.test(shown) && !name.startsWith(fold(shown)) && afterVerb(name) === afterVerb(fold(shown));
}

/** `name` is folded. */
export function fitByName(node: ScreenNode, name: string, to: Purpose): number | undefined {
  const { names = {} } = node;
  const same = (text?: string) => text !== undefined && fold(text) === name;
  const base = !mayBeOperated(node) ? FIT.text : isField(node) && to === 'click' ? FIT.hint : FIT.control;
  const hints = [names.placeholder, names.tooltip];
  // Playwright names a field by its placeholder where it has no label.
  const computed = isControl(node) && !(isField(node) && hints.some(same)) ? node.name : undefined;
  const own = [computed, names.aria, names.label, names.alt];
  if (own.some(same)) return hasOutgrown(node, name) ? undefined : base;
  // What a control shows outweighs any text that it holds unseen.
  if (same(names.content) && (!hasWords(textOf(node)) || same(textOf(node)))) return base;
  const hasOtherName = () => takesCaption(node) && !same(names.label ?? captionOf(node)?.text ?? name);
  if (same(names.tooltip) && node.role === 'button' && hasWords(textOf(node))) return FIT.tooltipOfNamed;
  if (hints.some(same)) return Math.max(base, hasOtherName() ? FIT.hintOfNamed : FIT.hint);
  if (
    [...own, ...hints, names.content].some((text) => hasLetters(name) && same(text?.replace(ORNAMENTS, '')))
  )
    return Math.max(base, FIT.unadorned);
  return undefined;
}
