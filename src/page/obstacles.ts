import { centre } from '../core/geometry.js';
import { stateOf } from '../resolve/handles.js';
import { captureElement } from '../screen/dom/capture.js';
import { elementAt } from '../screen/dom/elements.js';
import { controlOf } from './look.js';

/** Why a person could not operate it now, if so. A click finds out by itself whether it is covered. */
export function obstacleTo(element: Element, mindsCover: boolean): 'hidden' | 'covered' | undefined {
  const own = captureElement(element);
  // The whole page is read only where the quick look leaves doubt.
  if (own && !own.unseen && (!mindsCover || elementAt(centre(own.box)) === element)) return undefined;
  const node = controlOf(element, { texts: [], element });
  const state = node ? stateOf(node) : 'hidden';
  return state === 'hidden' || (state === 'covered' && mindsCover) ? state : undefined;
}

/** A click at its centre would go to another control, which has none of the words that it starts with. */
export function hasOtherAtCentre(element: Element): boolean {
  const inner = elementAt(centre(element.getBoundingClientRect()))?.closest(
    'a[href], button, select, [role=button], [role=switch], [type=checkbox]:not(label *)',
  );
  const words = element.textContent.trim();
  return Boolean(
    inner &&
    inner !== element &&
    element.contains(inner) &&
    words &&
    !(inner.textContent.trim() && words.startsWith(inner.textContent.trim())),
  );
}
