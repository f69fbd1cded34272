import { fold, sameLabel, withoutIcons } from '../../../core/labels.js';
import type { Purpose, Query, Seen } from '../../../core/query.js';
import {
  CONTROLS,
  FIELDS,
  HEADINGS,
  TOOLTIPS,
  WIDGETS,
  boxOf,
  closest,
  findAll,
  fullText,
  holds,
  isCovered,
  isRendered,
  isShown,
  lineage,
  ownText,
  parentOf,
  shapeGroupOf,
  shownText,
  textsIn,
} from './dom.js';
import {
  isDisabled,
  isEditable,
  isToggle,
  labelled,
  labelsOf,
  looksClickable,
  nameOf,
  nearbyLabel,
  roleOf,
} from './names.js';
import { ROWS, belongs, itemsNamed, type Item } from './scopes.js';

const NAMED = `${CONTROLS}, ${WIDGETS}, [aria-label], [title], img[alt], [onclick], ${TOOLTIPS.map((name) => `[${name}]`).join()}`;
const MOST_HIT_TESTS = 40;

const KINDS: Record<string, (element: Element) => boolean> = {
  button: (element) => roleOf(element) === 'button' || element.matches('summary'),
  link: (element) => roleOf(element) === 'link' || element.matches('a'),
  field: (element) =>
    (element.matches(FIELDS) && roleOf(element) !== 'button') ||
    element.matches('[type=file], [role=textbox], [role=combobox]'),
  checkbox: isToggle,
  dropdown: (element) => /^(combobox|listbox)$/.test(roleOf(element)) || element.matches('[aria-haspopup]'),
  heading: (element) => closest(element, HEADINGS) !== undefined,
  image: (element) => element.matches('img, svg, [role=img]'),
  menuitem: (element) => roleOf(element).startsWith('menuitem'),
  option: (element) => /^(option|radio|menuitem)/.test(roleOf(element)),
  icon: () => true,
};
// A page may well call a link or a scripted element a button, a tab or an option.
const LOOSE_KINDS = /^(button|tab|option|menuitem|dropdown)$/;

const FITS: Record<Purpose, (element: Element) => boolean> = {
  click: () => true,
  inspect: () => true,
  type: isEditable,
  select: (element) => !isToggle(element) && !element.matches('a[href]'),
  toggle: isToggle,
  upload: (element) => !isEditable(element),
};

function isKind(element: Element, kind: string): boolean {
  return KINDS[kind]?.(element) ?? roleOf(element) === kind;
}

/** Names are costly to compute, so elements that cannot have this one are passed over. */
function mayBeNamed(element: Element, word: string): boolean {
  if (
    element.matches(`${FIELDS}, ${WIDGETS}, [aria-labelledby]`) ||
    element.querySelector('[alt], [aria-label], [title], slot')
  )
    return true;
  const sources = ['aria-label', 'title', 'alt', ...TOOLTIPS].map((name) => element.getAttribute(name));
  const text = element.textContent?.trim() ?? '';
  return (text === '' && element.matches(CONTROLS)) || fold([...sources, text].join(' ')).includes(word);
}

function rankOf(element: Element, name: string, purpose: Purpose): number | undefined {
  const same = (text: string | null | undefined) => text != null && sameLabel(text, name);
  const isField = element.matches(FIELDS) && roleOf(element) !== 'button';
  const base =
    !element.matches(`${CONTROLS}, [aria-haspopup]`) && !looksClickable(element)
      ? 2
      : isField && purpose === 'click'
        ? 1
        : 0;
  const own = element.matches(CONTROLS)
    ? nameOf(element)
    : (element.getAttribute('aria-label') ?? element.getAttribute('alt') ?? '');
  if (same(own) || labelsOf(element).some((label) => same(ownText(label)) || same(shownText(label))))
    return base;
  if (!isField && element.matches(CONTROLS) && same(shownText(element))) return base;
  const hints = ['placeholder', 'title', ...TOOLTIPS].map((key) => element.getAttribute(key));
  if (hints.some(same)) return Math.max(base, 1);
  // "Search…" is said "Search", though a control of just that name comes first.
  if ([own, ...hints].some((text) => same(text?.replace(/(…|\.{3})\s*$/, ''))))
    return Math.max(base, 1) + 0.2;
  const unlabelled = element.matches(`${FIELDS}, ${WIDGETS}`) && !labelsOf(element).some(fullText);
  const nearby =
    unlabelled && (purpose !== 'click' || !element.matches('[type=checkbox]'))
      ? nearbyLabel(element)
      : undefined;
  return nearby && (same(ownText(nearby)) || same(fullText(nearby)))
    ? Math.max(base, purpose === 'click' ? 3 : 1)
    : undefined;
}

function candidates({ name, kind, purpose }: Query): Map<Element, number> {
  const found = new Map<Element, number>();
  const add = (element: Element, rank: number) => {
    if (!FITS[purpose](element)) return;
    const loosely =
      kind !== undefined &&
      LOOSE_KINDS.test(kind) &&
      name !== undefined &&
      rank < 2 &&
      !element.matches(FIELDS);
    if (kind === undefined || isKind(element, kind))
      found.set(element, Math.min(rank, found.get(element) ?? rank));
    else if (loosely) found.set(element, 1.5);
  };
  if (name === undefined) {
    for (const element of findAll(document, `${NAMED}, ${HEADINGS}`)) add(element, 0);
    return found;
  }
  const [word = ''] = fold(name).split(' ');
  for (const element of findAll(document, NAMED)) {
    const rank =
      FITS[purpose](element) && mayBeNamed(element, word) ? rankOf(element, name, purpose) : undefined;
    if (rank !== undefined)
      add(element.matches(CONTROLS) ? element : (closest(element, 'button, a[href]') ?? element), rank);
  }
  // The text by which a field was found is not a rival to it.
  const captions = new Set(
    [...found].flatMap(([field, rank]) =>
      rank === 1 && field.matches(`${FIELDS}, ${WIDGETS}`) ? (nearbyLabel(field) ?? []) : [],
    ),
  );
  for (const text of labelled(name)) {
    if (purpose !== 'click' && (found.has(text.closest('label')?.control ?? text) || captions.has(text)))
      continue;
    const control = closest(text, CONTROLS);
    if (control && isEditable(control)) continue;
    // A text inside a tree item or a combo box is hit itself, since the control's centre may be elsewhere.
    const whole = control?.matches(
      'a, button, summary, [role=button], [role=tab], [role=option], [role^=menuitem]',
    );
    const group = control ? undefined : shapeGroupOf(text);
    add(
      control && (whole || found.has(control)) ? control : (group ?? text),
      control || group || looksClickable(text) ? 0 : 2,
    );
  }
  for (const element of found.keys()) {
    const label = element.closest('label');
    const control = label?.control;
    if (label && control && control !== element && found.has(control) && !element.matches(CONTROLS))
      found.delete(element);
    else if (isRendered(element))
      for (const above of lineage(element).slice(1))
        if ((found.get(above) ?? -1) >= (found.get(element) ?? 9)) found.delete(above);
  }
  return found;
}

/** A styled checkbox hides its input, and is operated through its label. */
export function handleOf(element: Element): Element {
  if (!isToggle(element) || (isRendered(element) && !isCovered(element))) return element;
  return labelsOf(element).find(isShown) ?? element;
}

export function stateOf(element: Element, hitTest = true): Seen['state'] {
  if (element.matches('input[type=file]'))
    return isShown(element) || labelsOf(element).some(isShown) || isShown(parentOf(element) ?? element)
      ? 'ready'
      : 'hidden';
  const handle = handleOf(element);
  // Such controls are often transparent, on top of a drawing of themselves.
  const overlaid =
    handle.matches('input[type=checkbox], input[type=radio], select') &&
    isRendered(handle) &&
    parentOf(handle)?.checkVisibility({ opacityProperty: true });
  if (!isShown(handle) && !overlaid) return 'hidden';
  if (hitTest && isCovered(handle)) return 'covered';
  return isDisabled(element) ? 'disabled' : 'ready';
}

/** For each scope of the query, the item in which `element` lies; nothing if it lies outside one. */
export function itemsAround(
  element: Element,
  query: Pick<Query, 'scopes'>,
  named = query.scopes.map(itemsNamed),
): Item[] | undefined {
  const items = query.scopes.flatMap((scope, index) => {
    const around = (named[index] ?? []).filter((item) => belongs(element, item, scope.kind));
    return around
      .filter(
        (item) =>
          !around.some(
            (other) => other.container !== item.container && holds(item.container, other.container),
          ),
      )
      .slice(0, 1);
  });
  return items.length === query.scopes.length ? items : undefined;
}

export function survey(query: Query): (Omit<Seen, 'ref'> & { element: Element })[] {
  const named = query.scopes.map(itemsNamed);
  const inScope = [...candidates(query)].filter(([element]) => itemsAround(element, query, named));
  inScope.sort(([a], [b]) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
  return inScope.map(([element, rank], index) => {
    const row = index < MOST_HIT_TESTS ? closest(element, ROWS) : undefined;
    const context = row && textsIn(row).find((text) => !holds(element, text));
    const href =
      element instanceof HTMLAnchorElement && /^(?!#|javascript:)./.test(element.getAttribute('href') ?? '')
        ? element.href
        : undefined;
    return {
      element,
      source: 'names',
      label: query.name ?? '',
      role: roleOf(element),
      // Of an image link and a text link to the same place, the text is the one to keep.
      rank: rank + (href && fullText(element) === '' ? 0.1 : 0),
      state: stateOf(element, index < MOST_HIT_TESTS),
      box: boxOf(element),
      context: context && ownText(context),
      unwritten: ['aria-label', 'alt', 'placeholder'].some((key) =>
        sameLabel(element.getAttribute(key) ?? '\0', query.name ?? ''),
      ),
      native: element instanceof HTMLSelectElement,
      href,
    };
  });
}

/** What there is on the page of the sort that a query seeks. */
export function alternatives(query: Query): { missingScope?: Query['scopes'][number]; names: string[] } {
  const missingScope = query.scopes.find((scope) => itemsNamed(scope).length === 0);
  const shown = (selector: string) => findAll(document, selector).slice(0, 300).filter(isShown);
  if (missingScope) {
    const rows =
      missingScope.kind === 'row'
        ? shown(ROWS).filter((row) => !row.querySelector('th[scope=col]') && !row.closest('thead, nav'))
        : [];
    const titles = rows.length > 0 ? rows.flatMap((row) => textsIn(row, 1)) : shown(HEADINGS);
    return { missingScope, names: titles.map((title) => ownText(title) || fullText(title)) };
  }
  const named = query.scopes.map(itemsNamed);
  const controls = shown(`${CONTROLS}, a[title]`).filter(
    (control) => FITS[query.purpose](control) && itemsAround(control, query, named),
  );
  return {
    names: controls
      .map((control) => {
        const names = [
          labelsOf(control).map(shownText).join(' '),
          nameOf(control),
          control.getAttribute('placeholder'),
          control.getAttribute('title'),
        ];
        return names.map((name) => withoutIcons(name ?? '')).find(Boolean) ?? '';
      })
      .filter(Boolean),
  };
}
