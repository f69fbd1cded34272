import { centre, contains, intersection, type Box } from '../../core/geometry.js';
import { isText, type CapturedNode } from '../tree.js';
import { ancestry, elementAt, elementOf } from './elements.js';
import { hidesWhatIsUnder, viewport } from './sight.js';

/** A positioned element, which may lie over others. */
export interface Layer {
  element: Element;
  box: Box;
  opaque: boolean;
  /** It stays put while the page scrolls. */
  pinned: boolean;
}

const spans = (outer: Box, inner: Box) => {
  const { width, height } = intersection(outer, inner);
  return width >= inner.width - 20 && height >= inner.height - 20;
};

/** Marks what lies under a layer. One that scrolling would clear, such as a sticky header, does not count. */
export function markCovered(root: CapturedNode, all: Layer[]): void {
  const view = viewport();
  const pageScrolls = (document.scrollingElement?.scrollHeight ?? 0) > innerHeight + 20;
  const modal = [...document.querySelectorAll('dialog')].findLast((dialog) => dialog.matches(':modal'));
  const layers = new Map(
    all
      .filter(({ box }) => intersection(box, view).height > 0)
      .filter(({ pinned, box }) => !(pinned && pageScrolls) || box.height > innerHeight * 0.6)
      .map((layer) => [layer.element, layer]),
  );
  if (layers.size === 0 && !modal) return;
  const boxes = [...layers.values()].map(({ box }) => box);
  const outOfView: [CapturedNode, Element[]][] = [];
  const curtains = new Set<Layer>();
  const mark = (node: CapturedNode, over: Layer[]) => {
    if (over.length > 0) node.covered = true;
    if (over.some(({ opaque, box }) => opaque && (spans(box, view) || spans(box, node.box))))
      node.unseen = 'hidden';
  };

  const visit = (node: CapturedNode, inView: Box, above: Set<Box>) => {
    const element = elementOf(node.ref);
    const own = element && !isText(node) ? layers.get(element) : undefined;
    const holding = own ? new Set([...above, own.box]) : above;
    const area = own?.pinned ? view : inView;
    const point = centre(node.box);
    if (element && !node.unseen && (isText(node) || node.role || node.names || !node.children)) {
      if (modal && !ancestry(element).includes(modal)) node.covered = true;
      if (!contains(area, point)) {
        if (boxes.some((box) => !holding.has(box) && spans(box, view)))
          outOfView.push([node, ancestry(element)]);
      } else if (boxes.some((box) => !holding.has(box) && contains(box, point))) {
        const over = layersOver(element, point, layers);
        mark(node, over);
        for (const layer of over) if (spans(layer.box, view)) curtains.add(layer);
      }
    }
    for (const child of node.children ?? [])
      visit(child, node.scroll ? intersection(area, node.box) : area, holding);
  };
  visit(root, view, new Set());
  for (const [node, lineage] of outOfView) {
    const isOnTop = (each: Element) =>
      layers.has(each) && layersOver(each, centre(layers.get(each)?.box ?? view), layers).length === 0;
    if (!lineage.some(isOnTop))
      mark(
        node,
        [...curtains].filter(({ element }) => !lineage.includes(element)),
      );
  }
}

function layersOver(element: Element, point: { x: number; y: number }, layers: Map<Element, Layer>): Layer[] {
  const top = elementAt(point);
  // What takes no clicks is never on top in a hit test, wherever it is drawn.
  if (!top || getComputedStyle(element).pointerEvents === 'none') return [];
  const [own, others] = [ancestry(element), ancestry(top)];
  if (others.includes(element) || (top.closest('label')?.control ?? top) === element) return [];
  // A drawn select lays its value over its own input.
  if (element.role === 'combobox' && others.slice(1, 4).includes(own[2] ?? element) && top.clientHeight < 72)
    return [];
  // An entry may lay a clear sheet over its own words, for a ripple or a wider target.
  const entry = top.parentElement;
  const isSheet =
    !top.firstChild && getComputedStyle(top).cursor === 'pointer' && !hidesWhatIsUnder(getComputedStyle(top));
  if (
    isSheet &&
    entry &&
    own.includes(entry) &&
    entry.clientHeight < 72 &&
    getComputedStyle(entry).cursor === 'pointer'
  )
    return [];
  const foreign = others.filter((each) => !own.includes(each));
  const over = foreign.flatMap((each) => layers.get(each) ?? []);
  // A clear layer may hold what does the hiding.
  const solid =
    over.length > 0 &&
    !over.some(({ opaque }) => opaque) &&
    foreign.find(
      (each) =>
        !layers.has(each) &&
        hidesWhatIsUnder(getComputedStyle(each)) &&
        each.checkVisibility({ opacityProperty: true }),
    );
  return solid
    ? [...over, { element: solid, box: solid.getBoundingClientRect(), opaque: true, pinned: false }]
    : over;
}

/** A style may draw a cover over its own element, as one does while a panel loads. */
export function hideUnderGenerated(element: Element, box: Box, children: CapturedNode[]): void {
  const covers = (style: CSSStyleDeclaration) =>
    style.content !== 'none' &&
    style.position === 'absolute' &&
    Number(style.opacity) > 0.95 &&
    hidesWhatIsUnder(style) &&
    spans({ ...box, width: parseFloat(style.width), height: parseFloat(style.height) }, box);
  if (!['::before', '::after'].some((part) => covers(getComputedStyle(element, part)))) return;
  const hide = (node: CapturedNode) => {
    const own = elementOf(node.ref);
    if (
      isText(node) &&
      own &&
      own !== element &&
      getComputedStyle(own).pointerEvents !== 'none' &&
      elementAt(centre(node.box)) === element
    )
      Object.assign(node, { unseen: 'hidden', covered: true });
    node.children?.forEach(hide);
  };
  children.forEach(hide);
}
