import type { Box, Point } from '../../../core/geometry.js';
import { overlayOf } from './containers.js';
import {
  CONTROLS,
  FIELDS,
  boxOf,
  closest,
  elementAt,
  fullText,
  isShown,
  lineage,
  ownText,
  shapeGroupOf,
  shownText,
} from './dom.js';
import { isEditable, isToggle, looksClickable, nameOf, roleOf } from './names.js';

/** What decides how an element is operated. */
export interface Facts {
  tag: string;
  role: string;
  box: Box;
  /** From the corner of an iframe to the corner of its document. */
  inset: Point;
  text: string;
  editable: boolean;
  toggle: boolean;
  checked: boolean;
  isFileInput: boolean;
  confidential: boolean;
  inOverlay: boolean;
  /** Its look is all there is to it: a canvas, or a picture that is no control. */
  pixels: boolean;
  options?: string[];
  href?: string;
}

export function describe(element: Element): Facts {
  const style = getComputedStyle(element);
  const input = element instanceof HTMLInputElement ? element : undefined;
  const link = closest(element, 'a[href]');
  const href =
    link instanceof HTMLAnchorElement && !link.href.startsWith('javascript:') ? link.href : undefined;
  const confidential =
    input?.type === 'password' ||
    /one-time-code/.test(input?.autocomplete ?? '') ||
    (!!input && /\b(otp|2fa|one.time|verification code)\b/i.test(`${input.name} ${nameOf(input)}`));
  return {
    tag: element.localName,
    role: roleOf(element),
    box: boxOf(element),
    inset: {
      x: element.clientLeft + parseFloat(style.paddingLeft),
      y: element.clientTop + parseFloat(style.paddingTop),
    },
    text:
      element.matches(FIELDS) && 'value' in element
        ? confidential
          ? ''
          : String(element.value)
        : shownText(element).slice(0, 4000),
    editable: isEditable(element),
    toggle: isToggle(element),
    checked: element.matches(':checked, [aria-checked=true]'),
    isFileInput: input?.type === 'file',
    confidential,
    inOverlay: overlayOf(element) !== undefined,
    pixels:
      element.matches('canvas, video') ||
      (element.matches('img') && !closest(element, CONTROLS) && element.clientWidth > 150),
    options:
      element instanceof HTMLSelectElement
        ? [...element.options].filter((option) => !option.disabled).map((option) => option.label)
        : undefined,
    href,
  };
}

const BANNER =
  /cookie|consent|privacy|newsletter|subscri|survey|feedback|tour\b|welcome|what.s new|promo|offer|discount|notification/i;
const DISMISSING =
  /^(x|×|✕|✖|close|dismiss|skip( tour)?|no,? thanks?( you)?|not now|(maybe |remind me )?later|got it)[.!]?$/i;
const CONSENTING = /^(i )?(accept|agree|allow|ok|okay|reject|decline|understand|continue|only|necessary)\b/i;

/** A button that only clears a notice away. A confirmation that an action brought up is not one. */
export function isBannerButton(element: Element): boolean {
  const overlay = overlayOf(element);
  if (!overlay) return false;
  const name = nameOf(element) || shownText(element);
  return DISMISSING.test(name) || (CONSENTING.test(name) && BANNER.test(shownText(overlay)));
}

/** The thing that a click at a point operates: a button, not the icon inside it. */
export function operatedAt(point: Point): Element | undefined {
  const hit = elementAt(point);
  if (!hit || hit.matches('canvas, iframe')) return hit ?? undefined;
  const labelled = hit.closest('label')?.control;
  const control = closest(hit, CONTROLS);
  if (labelled && !control)
    return isShown(labelled) || !isToggle(labelled) ? labelled : (hit.closest('label') ?? hit);
  const isSmall = (element: Element) => fullText(element).length <= 80 && !element.querySelector(CONTROLS);
  if (control && (control.matches(FIELDS) || isSmall(control))) return control;
  const group = shapeGroupOf(hit);
  if (group || ownText(hit)) return group ?? hit;
  // The pointer cursor is inherited, so the outermost element that has it is the widget.
  const chain = lineage(hit);
  const end = chain.findIndex(
    (node) =>
      !looksClickable(node) ||
      (node !== hit && node.children.length > 1 && !fullText(node) && node instanceof HTMLElement),
  );
  const icon =
    hit instanceof SVGElement && (hit.ownerSVGElement?.clientWidth ?? 99) <= 64
      ? hit.ownerSVGElement
      : undefined;
  const widget = chain.slice(0, end < 0 ? undefined : end).findLast(isSmall) ?? icon ?? hit;
  const texts = [...widget.querySelectorAll('*')].filter((inner) => ownText(inner));
  return texts.length > 1 ? (texts[0] ?? widget) : widget;
}
