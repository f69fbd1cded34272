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
