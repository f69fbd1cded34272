import { centre, contains } from '../core/geometry.js';
import type { Need } from '../core/query.js';
import { stateOf } from '../resolve/handles.js';
import { captureElement } from '../screen/dom/capture.js';
import { elementAt, ancestry } from '../screen/dom/elements.js';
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

const INNER_CONTROLS = 'a[href], button, select, [role=button], [role=switch], [type=checkbox]:not(label *)';

/** A click at its centre would go to another control, which has none of the words that it starts with. */
function hasOtherAtCentre(element: Element): boolean {
  const middle = centre(element.getBoundingClientRect());
  const wordsOf = (each: Element) => (each instanceof HTMLElement ? each.innerText.trim() : '');
  return [...element.querySelectorAll(INNER_CONTROLS)].some(
    (inner) =>
      contains(inner.getBoundingClientRect(), middle) &&
      inner.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      wordsOf(element) !== '' &&
      !(wordsOf(inner) && wordsOf(element).startsWith(wordsOf(inner))),
  );
}

const isEnabled = (element: Element) => !element.matches(':disabled');

/** Something lies over its middle that scrolling would not clear. */
function isUnderLayer(element: Element): boolean {
  const hit = elementAt(centre(element.getBoundingClientRect()));
  const above = hit ? ancestry(hit) : [element];
  return !above.includes(element) && !above.some((each) => getComputedStyle(each).position === 'sticky');
}

/**
 * Playwright waits on the element that it first found, which a list may meanwhile give to another row. A
 * target that is not ready is therefore not found, and is sought again.
 */
export const NEEDS: Record<Need, (element: Element) => boolean> = {
  seen: (element) => !obstacleTo(element, false),
  enabled: isEnabled,
  uncovered: (element) => isEnabled(element) && !obstacleTo(element, true),
  clear: (element) =>
    isEnabled(element) && !obstacleTo(element, isUnderLayer(element)) && !hasOtherAtCentre(element),
};
