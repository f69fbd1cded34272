import type { Box } from '../../../core/geometry.js';
import { ORDINALS, contentWords, mentions, sameLabel } from '../../../core/labels.js';
import type { Scope } from '../../../core/query.js';
import type { Locator, Segment } from '../../../core/steps.js';
import {
  CONTROLS,
  DIALOGS,
  FIELDS,
  HEADINGS,
  boxOf,
  closest,
  findAll,
  fullText,
  holds,
  isShown,
  lineage,
  ownText,
  textsIn,
} from './dom.js';
import { classSelectors, identitiesOf, looksVolatile, testIdOf, textSegment } from './identities.js';
import { labelsOf, nameOf, nearbyLabel, roleOf } from './names.js';
import { ROWS, SECTIONS, belongs, itemOf, type Item } from './scopes.js';
import { itemsAround } from './survey.js';

export interface Hints {
  /** The instruction, with its values. */
  spoken: string;
  /** Given by a literal instruction. Without them, scopes are found from the words in `spoken`. */
  scopes?: Scope[];
  /** The instruction asks for this position among twins. */
  nth?: number;
  /** The locator must not depend on the element's own text, nor on these texts. */
  valueFree?: string[];
  /** The element is in an overlay that may be absent, so the locator must not match outside it. */
  overlay?: boolean;
}

/** A locator with page text still raw, and where the texts that it relies on are. */
export interface Candidate {
  locator: Locator;
  anchors: Box[];
}

const MOST_CANDIDATES = 80;
const NONE: Candidate = { locator: [], anchors: [] };

const join = (outer: Candidate, inner: Candidate): Candidate => ({
  locator: [...outer.locator, ...inner.locator],
  anchors: [...outer.anchors, ...inner.anchors],
});
const plain = (...locator: Segment[]): Candidate => ({ locator, anchors: [] });
const product = (outers: Candidate[], inners: Candidate[]) =>
  outers.flatMap((outer) => inners.map((inner) => join(outer, inner)));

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
  found.push(...classSelectors(container).map((selector) => [{ selector, has }]));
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

function namedContainers(container: Element, unnamedToo = false): Candidate[] {
  const { strong, weak } = identitiesOf(container, '', true);
  const isLandmark = container.matches(
    `${DIALOGS}, nav, header, footer, main, aside, form, table, ul, ol, [role]`,
  );
  const steady = strong.filter((segment) => !/\d/.test(JSON.stringify(segment)));
  return [
    ...steady.slice(0, 2),
    ...weak.filter((segment) => unnamedToo || isLandmark || segment.selector?.startsWith('#')).slice(0, 3),
  ].map((segment) => plain(segment));
}

/** The texts in the rows and sections around an element that could name them, innermost first. */
function anchorsAround(element: Element, avoid: string[]): Item[] {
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
function merit({ anchor }: Item): number {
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

function within(items: Item[], element: Element, own: Segment): Candidate[] {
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

function positionAsked(spoken: string): number | undefined {
  const index = ORDINALS.findIndex((word, at) =>
    new RegExp(`\\b(${word}|${at + 1}(st|nd|rd|th)${at === 0 ? '|top' : ''})\\b(?! name)`, 'i').test(spoken),
  );
  return index >= 0 ? index : /\b(last|bottom)\b(?! name)/i.test(spoken) ? -1 : undefined;
}

/** Position is used only where the instruction asks for it. The check for identity drops a wrong count. */
function byPosition(element: Element, owns: Segment[], nth: number): Candidate[] {
  const row = closest(element, ROWS);
  const role = roleOf(element);
  const lists = [
    NONE,
    ...lineage(row ?? element)
      .slice(1)
      .filter((node) => node.matches('tbody, ul, ol, main, [role=list]'))
      .slice(0, 2)
      .flatMap((list) => namedContainers(list, true)),
  ];
  const inRows = row
    ? [...(role ? [{ role }] : []), ...owns.slice(0, 1)].map((own) =>
        row === element ? plain({ role: roleOf(row), nth }) : plain({ role: roleOf(row), nth }, own),
      )
    : [];
  const [first] = owns;
  const twins =
    findAll(document, element.localName).filter(
      (other) => fullText(other) === fullText(element) && isShown(other),
    ).length > 1;
  const byOwn = first && twins ? [plain({ ...first, nth }), plain({ ...first, visible: true, nth })] : [];
  return [...byOwn, ...product(lists, byOwn.length > 0 ? inRows.slice(1) : inRows)];
}

export function overlayOf(element: Element): Element | undefined {
  return (
    closest(element, DIALOGS) ??
    lineage(element).findLast(
      (node) => getComputedStyle(node).position === 'fixed' && !node.matches('header, nav, aside'),
    )
  );
}

/** Locators that may match exactly `element`, best first. The caller checks them against the page. */
export function candidatesFor(element: Element, hints: Hints): Candidate[] {
  const { spoken, scopes, valueFree } = hints;
  const { strong, weak } = identitiesOf(element, spoken, valueFree !== undefined);
  const prefix = valueFree && /^\p{L}[\p{L} ]+(:|(?= *[\p{Sc}#\d]))/u.exec(ownText(element))?.[0].trim();
  if (prefix && !valueFree.some((value) => mentions(prefix, value)))
    strong.push({ text: { is: 'start', of: prefix } });
  const cell =
    valueFree && element instanceof HTMLTableCellElement
      ? [{ selector: `${element.localName}:nth-child(${element.cellIndex + 1})` }]
      : [];
  const owns: Segment[] = [...strong, ...weak, ...cell];
  const around = anchorsAround(element, valueFree ?? []);
  const required = scopes
    ? (itemsAround(element, { scopes }) ?? [])
    : mentionedItems(element, spoken, valueFree);
  if (scopes && required.length < scopes.length) return [];

  if (hints.nth !== undefined)
    return owns
      .slice(0, 2)
      .flatMap((own) =>
        [own, { ...own, visible: true as const }].flatMap((each) =>
          within(required, element, { ...each, nth: hints.nth }),
        ),
      );
  const position = !scopes && required.length === 0 ? positionAsked(spoken) : undefined;
  const found = position === undefined ? [] : byPosition(element, owns, position);

  const overlay = hints.overlay ? overlayOf(element) : undefined;
  const [overlayText] = overlay ? textsIn(overlay).filter((text) => !closest(text, CONTROLS)) : [];
  if (overlay && overlayText)
    return product(
      containersOf({ container: overlay, anchor: overlayText, flat: false }, element),
      owns.slice(0, 2).map((own) => plain(own)),
    );

  const dialog = closest(element, DIALOGS);
  const outers =
    dialog && !required.some((item) => item.container === dialog)
      ? [...namedContainers(dialog).slice(0, 2), NONE]
      : [NONE];
  const landmarks = lineage(element)
    .slice(1)
    .flatMap((node) => namedContainers(node))
    .slice(0, 8);
  const innermost = around
    .filter((item) => item.container === around[0]?.container)
    .sort((a, b) => merit(b) - merit(a));
  const distinguishing = [
    ...innermost.slice(0, 3),
    ...around.filter((item) => !innermost.includes(item) && closest(item.anchor, HEADINGS)).slice(0, 2),
  ].filter((item) => merit(item) >= 0);
  const isRowBound = (item: Item) =>
    item.container.matches(ROWS) &&
    !mentions(element.matches(CONTROLS) ? nameOf(element) : '', ownText(item.anchor));
  const label = element.matches(FIELDS) || valueFree ? (nearbyLabel(element) ?? undefined) : undefined;

  for (const own of owns) {
    const isWeak = !strong.includes(own);
    const inRequired = within(required, element, own);
    const byText = distinguishing.flatMap((item) =>
      required.some((each) => each.anchor === item.anchor)
        ? []
        : within(
            [
              item,
              ...required.filter(
                (each) => each.container !== item.container && holds(each.container, item.container),
              ),
            ],
            element,
            own,
          ),
    );
    const [first] = required;
    const narrowed = first
      ? innermost
          .filter(
            (item) => item.container === first.container && item.anchor !== first.anchor && merit(item) >= 0,
          )
          .slice(0, 2)
          .flatMap((item) => product(containersOf(first, element, [item.anchor]).slice(0, 1), [plain(own)]))
      : [];
    const byLabel =
      isWeak &&
      label &&
      required.length === 0 &&
      !valueFree?.some((value) => sameLabel(value, ownText(label))) &&
      !own.selector?.startsWith('#')
        ? within(
            [{ ...itemOf(label), ...(belongs(element, itemOf(label), 'row') ? {} : { flat: true }) }],
            element,
            own,
          )
        : [];
    // A row's button is tied to its row even while it is the only one, unless its own name says which it is.
    const tied =
      !scopes && !first && distinguishing[0] && isRowBound(distinguishing[0]) && !(valueFree && !isWeak);
    const direct = tied && !element.matches('a[href]') ? [] : product(outers, inRequired);
    const inLandmark = tied ? [] : product(landmarks, inRequired.slice(0, 1));
    const stillScoped = first ? byText.filter((each) => each.anchors.length > required.length) : byText;
    const visible = own.role || tied ? [] : within(required, element, { ...own, visible: true }).slice(0, 1);
    found.push(
      ...byLabel,
      ...direct,
      ...visible,
      ...narrowed,
      ...(first || !distinguishing[0]?.container.matches(SECTIONS) ? [] : inLandmark.slice(0, 1)),
      ...stillScoped,
      ...inLandmark,
    );
    if (found.length > MOST_CANDIDATES * 2) break;
  }
  return [...new Map(found.map((each) => [JSON.stringify(each.locator), each])).values()].slice(
    0,
    MOST_CANDIDATES * 2,
  );
}
