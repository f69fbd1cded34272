import type { Box, Point } from '../../../core/geometry.js';
import { squeeze } from '../../../core/labels.js';

export const FIELDS =
  'input:not([type=hidden]), select, textarea, [contenteditable=""], [contenteditable=true], [contenteditable=plaintext-only]';
const ROLES =
  'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem combobox listbox textbox searchbox slider spinbutton';
export const CONTROLS = `a[href], button, summary, ${FIELDS}, ${ROLES.split(' ')
  .map((role) => `[role=${role}]`)
  .join(', ')}`;
/** Fields that a script draws. */
export const WIDGETS =
  '[role=combobox], [role=listbox], [role=checkbox], [role=switch], [aria-haspopup]:not(a, button)';
export const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading], legend, caption, figcaption';
/** Where tooltip libraries keep what would be a `title`. */
export const TOOLTIPS = [
  'data-tooltip',
  'data-tooltip-content',
  'data-tippy-content',
  'data-tip',
  'data-original-title',
  'data-bs-title',
  'data-bs-original-title',
];
const NO_TEXT = 'script, style, template, noscript, option, textarea, title, canvas';

export function parentOf(node: Node): Element | null {
  return node.parentElement ?? (node.parentNode instanceof ShadowRoot ? node.parentNode.host : null);
}

/** The element and all above it, through shadow roots, without `body` and `html`. */
export function lineage(element: Element): Element[] {
  const all: Element[] = [];
  for (let node: Element | null = element; node && !node.matches('body, html'); node = parentOf(node))
    all.push(node);
  return all;
}

export function closest(element: Element, selector: string): Element | undefined {
  return lineage(element).find((node) => node.matches(selector));
}

export function holds(container: Element, element: Element): boolean {
  return container.contains(element) || lineage(element).includes(container);
}

/** `root` and every open shadow root under it. */
export function rootsOf(root: ParentNode): ParentNode[] {
  const hosts = [...(root instanceof Element ? [root] : []), ...root.querySelectorAll('*')];
  return [root, ...hosts.flatMap((host) => (host.shadowRoot ? rootsOf(host.shadowRoot) : []))];
}

export function findAll(root: ParentNode, selector: string): Element[] {
  return rootsOf(root).flatMap((each) => [...each.querySelectorAll(selector)]);
}

export function boxOf(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

export function isRendered(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1 && element.checkVisibility({ visibilityProperty: true });
}

export function isShown(element: Element): boolean {
  return isRendered(element) && element.checkVisibility({ opacityProperty: true });
}

export function ownText(element: Element): string {
  if (element.matches(NO_TEXT)) return '';
  return squeeze([...element.childNodes].map((node) => (node instanceof Text ? node.data : ' ')).join(''));
}

export function fullText(element: Element): string {
  return squeeze(element.textContent ?? '');
}

export function shownText(element: Element): string {
  return element instanceof HTMLElement ? squeeze(element.innerText) : fullText(element);
}

/** Visible elements with text of their own, in document order. */
export function textsIn(root: Element, most = 60): Element[] {
  const found: Element[] = [];
  const visit = (element: Element) => {
    if (found.length >= most) return;
    if (ownText(element) && (isShown(element) || element.shadowRoot)) found.push(element);
    for (const child of [...(element.shadowRoot?.children ?? []), ...element.children]) visit(child);
  };
  visit(root);
  return found;
}

export function elementAt({ x, y }: Point): Element | null {
  let element = document.elementFromPoint(x, y);
  while (element?.shadowRoot) {
    const inner = element.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}

function isOnTop(element: Element): boolean {
  const [rect = element.getBoundingClientRect()] = element.getClientRects();
  const top = elementAt({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });
  if (!top) return false;
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  const slotted = host?.contains(top) && element.querySelector('slot') !== null;
  return (
    holds(element, top) ||
    slotted ||
    top.closest('label')?.control === element ||
    (holds(top, element) && getComputedStyle(element).pointerEvents === 'none')
  );
}

/** The group that takes the clicks for a shape or a label of a drawing: the nearest with one text and a shape. */
export function shapeGroupOf(element: Element): Element | undefined {
  if (!(element instanceof SVGElement)) return undefined;
  const groups = lineage(element)
    .slice(0, 4)
    .filter((node) => node.localName === 'g');
  const labelled = groups.filter(
    (group) => [...group.querySelectorAll('text')].filter((text) => fullText(text)).length === 1,
  );
  return labelled.find(
    (group) =>
      [...group.querySelectorAll('rect, circle, ellipse, path, polygon')].some(isShown) && isOnTop(group),
  );
}

/** Covered for good: a sticky header that scrolling would clear does not count. */
export function isCovered(element: Element): boolean {
  if (isOnTop(element)) return false;
  const scrolled = [...lineage(element), document.body, document.documentElement].map(
    (node) => [node, node.scrollLeft, node.scrollTop] as const,
  );
  element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  const covered = !isOnTop(element);
  for (const [node, left, top] of scrolled) {
    if (node.scrollLeft !== left || node.scrollTop !== top) node.scrollTo({ left, top, behavior: 'instant' });
  }
  return covered;
}

export function scrollsIn(element: Element, sideways = false): boolean {
  const style = getComputedStyle(element);
  const room = sideways
    ? element.scrollWidth - element.clientWidth
    : element.scrollHeight - element.clientHeight;
  return room > 4 && /auto|scroll/.test(sideways ? style.overflowX : style.overflowY);
}

export function precedes(a: Node, b: Node): boolean {
  return (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}

export function commonAncestor(elements: Element[]): Element {
  const [first = document.body] = elements;
  return lineage(first).find((node) => elements.every((element) => holds(node, element))) ?? document.body;
}
