import { DIALOGS, UNMARKED_DIALOGS } from '../../../core/query.js';
import type { Segment } from '../../../core/steps.js';
import {
  CONTROLS,
  HEADINGS,
  boxOf,
  closest,
  findAll,
  fullText,
  holds,
  lineage,
  ownText,
  textsIn,
} from './dom.js';
import { identitiesOf, itemSelectors, testIdOf, textSegment } from './identities.js';
import { nameOf, roleOf } from './names.js';
import { SECTIONS, type Item } from './scopes.js';

import { NONE, plain, product, type Candidate } from './candidates.js';

/** Ways to find the container of an item from the text that names it. */
export function containersOf(
  { container, anchor }: Item,
  target: Element,
  more: Element[] = [],
): Candidate[] {
  if (container.matches('body')) return [];
  if (container === anchor && !ownText(anchor)) return namedContainers(container, true);
  const texts = [anchor, ...more];
  const anchors = texts.map(boxOf);
  const text = textSegment(anchor, fullText(anchor));
  if (container === anchor) return [{ locator: [text], anchors }];
  const has = texts.map((each) => [textSegment(each, fullText(each))]);
  const role = roleOf(container);
  const kinds: Segment[] = [];
  if (
    /^(row|listitem|article|group|dialog|alertdialog|treeitem|table|navigation|complementary|tabpanel|radiogroup)$/.test(
      role,
    )
  )
    kinds.push({ role });
  else if (container.matches(`${SECTIONS}, main`) && container.localName !== 'div')
    kinds.push({ selector: container.localName });
  kinds.push(...testIdOf(container));

  const holder = closest(anchor, `${HEADINGS}, a[href], th`);
  const byHolder =
    holder && holds(container, holder) && roleOf(holder)
      ? [[{ role: roleOf(holder), name: nameOf(holder) }], ...has.slice(1)]
      : undefined;
  const cell = closest(anchor, 'td') as HTMLTableCellElement | undefined;
  const byColumn = cell && [
    [{ selector: `td:nth-child(${cell.cellIndex + 1})`, hasText: fullText(cell) }],
    ...has.slice(1),
  ];
  const segments = kinds.flatMap((kind): Segment[] => [
    { ...kind, has },
    { ...kind, has, hasNot: [[{ ...kind, has }]] },
    ...[byHolder, byColumn].flatMap((other) => (other ? [{ ...kind, has: other }] : [])),
  ]);
  const found = segments.map((segment) => [segment]);
  const rest = more.length > 0 ? { has: has.slice(1) } : {};
  found.push([text, { selector: structuralPath(container, anchor, target), ...rest }]);
  found.push(...itemSelectors(container).map((selector) => [{ selector, has }]));
  found.push(
    [{ selector: container.localName, has, hasNot: [[{ selector: container.localName, has }]] }].filter(() =>
      container.localName.includes('-'),
    ),
  );
  const depth = lineage(anchor).indexOf(container);
  found.push([text, { selector: `xpath=${Array(depth).fill('..').join('/')}`, ...rest }]);
  return found.filter((locator) => locator.length > 0).map((locator) => ({ locator, anchors }));
}

/**
 * For a card that is only a `div`: the nearest ancestor that holds the target's kind of element.
 * The count keeps it from growing into the whole list when this card loses its button.
 */
function structuralPath(container: Element, anchor: Element, target: Element): string {
  const tag = (element: Element) =>
    element instanceof HTMLElement ? element.localName : `*[local-name()="${element.localName}"]`;
  const sought =
    target === container
      ? (findAll(container, CONTROLS).at(-1) ?? textsIn(container).at(-1) ?? anchor)
      : target;
  const alike = [...container.getElementsByTagName(anchor.localName)].filter((each) => ownText(each)).length;
  const texts = `count(.//${tag(anchor)}[text()[normalize-space()]])`;
  const holding = sought.localName === anchor.localName ? `${texts} > 1` : `.//${tag(sought)}`;
  return `xpath=ancestor::*[${holding}][1][${texts} <= ${Math.max(alike, 1)}]`;
}

export function namedContainers(container: Element, unnamedToo = false): Candidate[] {
  const { strong, weak } = identitiesOf(container, '', true);
  const isLandmark = container.matches(
    `${DIALOGS}, nav, header, footer, main, aside, form, table, ul, ol, [role]`,
  );
  const steady = strong.filter((segment) => !/\d/.test(JSON.stringify(segment)));
  const unmarked =
    unnamedToo && !container.matches(DIALOGS)
      ? UNMARKED_DIALOGS.filter((selector) => container.matches(selector))
      : [];
  return [
    ...steady.slice(0, 2),
    ...unmarked.map((selector) => ({ selector, visible: true as const })),
    ...weak.filter((segment) => unnamedToo || isLandmark || segment.selector?.startsWith('#')).slice(0, 3),
  ].map((segment) => plain(segment));
}

/** With nothing around each item, the target is found as a later sibling of its label. */
function bySibling(anchor: Element, element: Element, own: Segment): Candidate[] {
  const start = lineage(anchor).find((node) => node.parentElement && holds(node.parentElement, element));
  const end = lineage(element).find((node) => node.parentElement === start?.parentElement);
  // A sibling of the same make is the next item, not a part of this one.
  if (
    !start ||
    !end ||
    start === end ||
    (start.tagName === end.tagName &&
      start.children.length > 0 &&
      start.getAttribute('class') === end.getAttribute('class'))
  )
    return [];
  const siblings = [...(start.parentElement?.children ?? [])];
  const gap = siblings.indexOf(end) - siblings.indexOf(start);
  const up = '../'.repeat(lineage(anchor).indexOf(start));
  const selector = `xpath=${up}${gap > 0 ? 'following' : 'preceding'}-sibling::*[${Math.abs(gap)}]`;
  const tail = end === element ? [{ selector, and: [[own]] }] : [{ selector }, own];
  return [{ locator: [textSegment(anchor, fullText(anchor)), ...tail], anchors: [boxOf(anchor)] }];
}

export function within(items: Item[], element: Element, own: Segment): Candidate[] {
  const [inner, ...outer] = items;
  if (!inner) return [plain(own)];
  const [outermost] = outer;
  const prefixes = outermost && !outermost.flat ? containersOf(outermost, element).slice(0, 3) : [NONE];
  const isItself = inner.container === element;
  const scoped = inner.flat ? [] : product(containersOf(inner, element), [isItself ? NONE : plain(own)]);
  return product(prefixes, [
    ...scoped,
    ...bySibling(inner.anchor, element, own),
    ...(inner.flat && inner.container !== document.body
      ? product(containersOf(inner, element), [plain(own)])
      : []),
  ]);
}

export function overlayOf(element: Element): Element | undefined {
  return (
    closest(element, DIALOGS) ??
    lineage(element).findLast(
      (node) => getComputedStyle(node).position === 'fixed' && !node.matches('header, nav, aside'),
    )
  );
}
