import { contentWords, mentions } from '../../../core/labels.js';
import { CONTROLS, HEADINGS, closest, holds, lineage, ownText, textsIn } from './dom.js';
import { looksVolatile } from './identities.js';
import { labelsOf, nameOf } from './names.js';
import { ROWS, SECTIONS, belongs, itemOf, type Item } from './scopes.js';

/** The texts in the rows and sections around an element that could name them, innermost first. */
export function anchorsAround(element: Element, avoid: string[]): Item[] {
  const items: Item[] = [];
  const seen = new Set<Element>();
  for (const ancestor of lineage(element).slice(element.matches(ROWS) ? 0 : 1, 12)) {
    for (const text of textsIn(ancestor, 14)) {
      if (seen.has(text)) continue;
      seen.add(text);
      const label = ownText(text);
      const isOwn =
        (holds(element, text) && !element.matches(ROWS)) ||
        labelsOf(element).some((own) => own.contains(text));
      if (
        isOwn ||
        label.length > 80 ||
        closest(text, 'button, [role=button], select, [contenteditable]') ||
        avoid.some((value) => mentions(label, value))
      )
        continue;
      if (text.closest('label')?.control && !closest(text, ROWS)) continue;
      const item = itemOf(text);
      if (belongs(element, item, 'section') && (item.container !== document.body || item.flat))
        items.push(item);
    }
  }
  return items;
}

/** How well a text tells a row from the others: words before figures, headings before prose. */
export function merit({ anchor }: Item): number {
  const text = ownText(anchor);
  return (
    Number(closest(anchor, `${HEADINGS}, th, a, label, strong, b`) !== undefined) +
    (/\p{L}{2}/u.test(text) ? 2 : 0) -
    Number(text.length > 40) -
    (looksVolatile(text) ? 9 : 0)
  );
}

function isNamedIn(spoken: string, { anchor, container }: Item): boolean {
  const text = ownText(anchor);
  if (/^[^\p{L}]{0,2}$/u.test(text)) return false;
  if (mentions(spoken, text)) return true;
  const isRow = !container.matches(`${SECTIONS}, main, body`);
  return isRow && text.length <= 40 && contentWords(text).some((word) => mentions(spoken, word));
}

/** The rows and sections around an element that the instruction names, innermost first. */
export function mentionedItems(element: Element, spoken: string, avoid: string[] = []): Item[] {
  const ownName = element.matches(CONTROLS) ? nameOf(element) : '';
  const named = anchorsAround(element, avoid).filter(
    (item) => isNamedIn(spoken, item) && !mentions(ownName, ownText(item.anchor)),
  );
  const exact = (item: Item) => Number(mentions(spoken, ownText(item.anchor)));
  const byContainer = Map.groupBy(named, (item) => item.container);
  const usable = (item: Item) =>
    !item.container.matches('body, main') || (item.flat && !closest(item.anchor, 'h1'));
  return [...byContainer.values()]
    .flatMap((items) => items.sort((a, b) => exact(b) - exact(a) || merit(b) - merit(a)).slice(0, 1))
    .filter(usable)
    .slice(0, 2);
}
