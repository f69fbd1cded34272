// Runs inside the page. The build bundles this folder into one script.
import { centre, contains, distance, type Box, type Point } from '../../../core/geometry.js';
import { mentions } from '../../../core/labels.js';
import type { Query } from '../../../core/query.js';
import { mentionedItems } from './anchors.js';
import { containersOf } from './containers.js';
import { describe, isBannerButton, operatedAt } from './describe.js';
import {
  FIELDS,
  HEADINGS,
  boxOf,
  closest,
  commonAncestor,
  elementAt,
  findAll,
  fullText,
  holds,
  isCovered,
  isShown,
  lineage,
  ownText,
  scrollsIn,
  textsIn,
} from './dom.js';
import { listShape } from './lists.js';
import { candidatesFor, type Hints } from './locators.js';
import { showing } from './names.js';
import { ROWS, SECTIONS, belongs, itemsNamed, type Item } from './scopes.js';
import { alternatives, handleOf, itemsAround, survey } from './survey.js';

const elements: Element[] = [];
// Ids start at random, so that one from before a navigation finds nothing after it.
const firstId = Math.floor(Math.random() * 1e9) * 1e6;
const ids = new WeakMap<Element, number>();

function idOf(element: Element): number {
  const id = ids.get(element) ?? firstId + elements.push(element) - 1;
  ids.set(element, id);
  return id;
}

const maybeId = (element: Element | null | undefined) => (element ? idOf(element) : undefined);

function byId(id: number): Element {
  const element = elements[id - firstId];
  if (!element?.isConnected) throw new Error('The element is detached.');
  return element;
}

function scopeCandidates(items: Item[]) {
  const [inner, outer] = items;
  if (!inner || inner.flat) return undefined;
  const prefixes =
    outer && !outer.flat ? containersOf(outer, inner.container).slice(0, 2) : [{ locator: [], anchors: [] }];
  const own = inner.container.matches('body')
    ? [{ locator: [{ selector: 'body' }], anchors: [] }]
    : containersOf(inner, inner.container);
  return {
    id: idOf(inner.container),
    candidates: prefixes.flatMap((prefix) =>
      own.map((each) => ({ ...each, locator: [...prefix.locator, ...each.locator] })),
    ),
  };
}

const api = {
  byId,
  idOf,
  is: (found: Element[], id: number) => found.length === 1 && found[0] === byId(id),
  describe: (id: number) => describe(byId(id)),
  candidates: (id: number, hints: Hints) => candidatesFor(byId(id), hints),
  handle: (id: number) => idOf(handleOf(byId(id))),
  parent: (id: number) =>
    maybeId(lineage(byId(id))[1] ?? (byId(id) === document.body ? undefined : document.body)),
  isBanner: (id: number) => isBannerButton(byId(id)),
  isCovered: (found: Element[]) =>
    found.length === 1 && found.every((element) => isShown(element) && isCovered(element)),
  survey: (query: Query) => survey(query).map(({ element, ...seen }) => ({ ...seen, id: idOf(element) })),
  alternatives,
  inScopes: (id: number, query: Query) => itemsAround(byId(id), query) !== undefined,
  root: () => idOf(document.documentElement),
  operatedAt: (point: Point) => maybeId(operatedAt(point)),
  elementAt: (point: Point) => maybeId(elementAt(point)),

  /** Screenshots show the visual viewport, which a phone may have zoomed out. */
  viewport: () => ({
    x: visualViewport?.offsetLeft ?? 0,
    y: visualViewport?.offsetTop ?? 0,
    scale: visualViewport?.scale ?? 1,
  }),

  /** The page fetches scripts of its own after it is shown, so its controls may be there before they work. */
  startsLate() {
    const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    return (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).some(
      ({ initiatorType, name, startTime }) =>
        initiatorType === 'script' &&
        name.startsWith(location.origin) &&
        startTime > (load?.domInteractive ?? Infinity),
    );
  },

  focused() {
    let element = document.activeElement;
    while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
    return element === document.body ? undefined : maybeId(element);
  },

  /** The one row or section that the scopes name, or how many there are. */
  scope(query: Query) {
    const [scope, ...scopes] = query.scopes;
    const all = scope ? itemsNamed(scope).filter((item) => itemsAround(item.container, { scopes })) : [];
    const items = all.filter(
      (item) =>
        !all.some((other) => other.container !== item.container && holds(item.container, other.container)),
    );
    const [item] = items;
    return {
      count: items.length,
      found:
        item && items.length === 1
          ? scopeCandidates([item, ...(itemsAround(item.container, { scopes }) ?? [])])
          : undefined,
    };
  },

  /** The row or section around an element that a claim names, and whether the claim names a neighbour instead. */
  namedScope(id: number, spoken: string) {
    const element = byId(id);
    const items = mentionedItems(element, spoken).filter(
      (item) => !item.flat && belongs(element, item, 'section'),
    );
    const row = closest(element, ROWS);
    const names = (each: Element) =>
      textsIn(each).some(
        (text) =>
          /\p{L}{2}/u.test(ownText(text)) &&
          !mentions(fullText(element), ownText(text)) &&
          mentions(spoken, ownText(text)),
      );
    const isNamedItself = row !== undefined && textsIn(row, 1).includes(element);
    const wrongRow =
      row !== undefined &&
      !isNamedItself &&
      !names(row) &&
      [...(row.parentElement?.children ?? [])].some(
        (other) => !other.querySelector('th[scope=col], th + th') && names(other),
      );
    return { found: scopeCandidates(items), wrongRow };
  },

  /** Elements that show a text or hold it as their value, nearest to `point` first. */
  showing(text: string, point?: Point) {
    const fields = findAll(document, FIELDS).filter(
      (field) =>
        isShown(field) &&
        mentions(
          field instanceof HTMLSelectElement ? (field.selectedOptions[0]?.label ?? '') : describe(field).text,
          text,
        ),
    );
    const away = (element: Element) =>
      !point || contains(boxOf(element), point) ? 0 : distance(centre(boxOf(element)), point);
    const whole = (element: Element) => Number(!mentions(text, fullText(element)));
    return [...new Set([...showing(text), ...fields])]
      .slice(0, 200)
      .sort((a, b) => away(a) - away(b) || whole(a) - whole(b))
      .map(idOf);
  },

  /** The smallest block that holds all of `ids`, or all that lies in `box`. */
  region(ids: number[], box?: Box) {
    const inside = box
      ? [...textsIn(document.body, 3000), ...findAll(document, 'canvas, img, svg')].filter((each) =>
          contains(box, centre(boxOf(each))),
        )
      : [];
    const members = [...ids.map(byId), ...inside];
    const core =
      members.length > 0 ? commonAncestor(members) : ((box && elementAt(centre(box))) ?? document.body);
    const drawing = lineage(core).findLast((node) => node.matches('svg, canvas, img'));
    const list = closest(core, ROWS)?.parentElement;
    const region =
      drawing ??
      (box && inside.length > 1
        ? core
        : (list ??
          closest(core, SECTIONS) ??
          (core.matches(HEADINGS) || ownText(core) ? core.parentElement : core))) ??
      core;
    const share = (each: Element) =>
      (boxOf(each).width * boxOf(each).height) / (boxOf(region).width * boxOf(region).height);
    const drawn =
      drawing !== undefined ||
      !fullText(region) ||
      findAll(region, 'canvas, svg').some((each) => share(each) > 0.3);
    return { id: idOf(region), drawn };
  },

  pictures(query: Query) {
    const named = query.scopes.map(itemsNamed);
    const large = findAll(document, 'canvas, img').filter(
      (each) => isShown(each) && each.clientWidth >= 40 && each.clientHeight >= 14,
    );
    const scoped = large.filter((each) => itemsAround(each, query, named));
    const chosen = (scoped.length > 0 ? scoped : large.filter((each) => each.matches('canvas'))).sort(
      (a, b) => Number(b.matches('canvas')) - Number(a.matches('canvas')),
    );
    const dominates = (each: Element) =>
      each.matches('canvas') &&
      ((each.clientWidth * each.clientHeight) / (innerWidth * innerHeight) > 0.5 ||
        textsIn(named[0]?.[0]?.container ?? document.body, 3).length < 3);
    return chosen
      .slice(0, 8)
      .filter((each) => !isCovered(each))
      .map((each) => ({
        id: idOf(each),
        canvas: each.matches('canvas'),
        scoped: scoped.includes(each),
        dominant: dominates(each),
      }));
  },

  scrollers: () =>
    findAll(document, 'body *')
      .filter(
        (each) =>
          each.scrollHeight > each.clientHeight + 4 &&
          each.clientHeight > 40 &&
          scrollsIn(each) &&
          isShown(each),
      )
      .slice(0, 5)
      .map(idOf),
  scrollerAt: (id: number, sideways: boolean) =>
    maybeId(lineage(byId(id)).find((node) => scrollsIn(node, sideways))),

  list(samples: (number | undefined)[][]) {
    const shape = listShape(samples.map((ids) => ids.map((id) => (id === undefined ? undefined : byId(id)))));
    return shape && { ...shape, parent: idOf(shape.parent) };
  },
};

export type PageApi = typeof api;
Object.defineProperty(window, Symbol.for('sightspec'), { value: api, configurable: true });
