// Brings what a step is about into view, for its frame.
import { centre, type Box } from '../core/geometry.js';
import { ancestry, elementAt, elementOf, focusedElement } from '../screen/dom/elements.js';
import { firstShowing } from './look.js';

let scrolled: [Element, left: number, top: number][] = [];

const plainBox = ({ x, y, width, height }: Box): Box => ({ x, y, width, height });

/** Gives its box. With no element, the one that has the focus is meant. */
export function reveal(element = focusedElement()): Box | undefined {
  scrolled = [];
  if (!element) return undefined;
  const hit = elementAt(centre(element.getBoundingClientRect()));
  if (!hit || !ancestry(hit).includes(element)) {
    const before = ancestry(element).map((each): (typeof scrolled)[number] => [
      each,
      each.scrollLeft,
      each.scrollTop,
    ]);
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    scrolled = before.filter(([each, left, top]) => each.scrollLeft !== left || each.scrollTop !== top);
  }
  return plainBox(element.getBoundingClientRect());
}

/** The same for the text that the last check found. */
export function revealText(): Box | undefined {
  const node = firstShowing.find?.();
  const element = node && elementOf(node.ref);
  const before = element?.getBoundingClientRect();
  const now = element && reveal(element);
  return (
    node &&
    before &&
    now && { ...node.box, x: node.box.x + now.x - before.x, y: node.box.y + now.y - before.y }
  );
}

/** A check leaves the page as it found it. */
export function scrollBack(): void {
  for (const [element, left, top] of scrolled.splice(0)) element.scrollTo({ left, top, behavior: 'instant' });
}
