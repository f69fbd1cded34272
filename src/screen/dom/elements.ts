// The DOM as it is drawn: shadow roots and slots flattened.
import type { Point } from '../../core/geometry.js';

/** Closed ones too, where the page script saw them being made. */
export const shadowRoots = new WeakMap<Element, ShadowRoot>();
/** The roles and states that custom elements give themselves, where the page script saw that. */
export const internals = new WeakMap<Element, ElementInternals>();
/** Editors that have been typed into. What they hold is a value, and not yet something that the app shows. */
export const editedHosts = new WeakSet<Element>();

/** Elements with a key listener of their own. */
export const keyed = new WeakSet<EventTarget>();
/** What was last typed into a field, as opposed to what the app put there. */
export const typedValues = new WeakMap<Element, string>();

const refs = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
// A reference from before a navigation must find nothing after it. The app's `Math.random` is left alone.
let nextRef = (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) * 2 ** 20;

export function refOf(element: Element): number {
  const known = refs.get(element);
  if (known) return known;
  refs.set(element, ++nextRef);
  elements.set(nextRef, new WeakRef(element));
  return nextRef;
}

export function elementOf(ref: number): Element | undefined {
  const element = elements.get(ref)?.deref();
  return element?.isConnected ? element : undefined;
}

const shadowOf = (element: Element) => element.shadowRoot ?? shadowRoots.get(element);

export function childrenOf(element: Element): Iterable<Node> {
  const slotted = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  // Components that imitate slots hide their own markup from `childNodes`.
  return slotted.length > 0
    ? slotted
    : Reflect.get(Node.prototype, 'childNodes', shadowOf(element) ?? element);
}

function parentOf(node: Element | Text): Element | undefined {
  return node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
}

/** The element and all above it, innermost first. */
export function ancestry(element: Element): Element[] {
  const all: Element[] = [];
  for (let each: Element | undefined = element; each; each = parentOf(each)) all.push(each);
  return all;
}

export function elementAt({ x, y }: Point): Element | undefined {
  let element = document.elementFromPoint(x, y) ?? undefined;
  while (element) {
    const inner = shadowOf(element)?.elementFromPoint(x, y);
    if (!inner || inner === element || inner.getRootNode() !== shadowOf(element)) break;
    element = inner;
  }
  return element;
}

export function focusedElement(): Element | undefined {
  let element = document.activeElement ?? undefined;
  while (element && shadowOf(element)?.activeElement) element = shadowOf(element)?.activeElement ?? undefined;
  return element === document.body ? undefined : element;
}
