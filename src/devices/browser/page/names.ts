import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import { fold, mentions, sameLabel, squeeze } from '../../../core/labels.js';
import {
  CONTROLS,
  FIELDS,
  WIDGETS,
  closest,
  fullText,
  isShown,
  lineage,
  ownText,
  parentOf,
  precedes,
  rootsOf,
  shownText,
  textsIn,
} from './dom.js';

export function roleOf(element: Element): string {
  const role = getRole(element);
  if (role) return role;
  if (element instanceof HTMLInputElement) return element.type === 'file' ? 'button' : 'textbox';
  return '';
}

export function nameOf(element: Element): string {
  return squeeze(
    computeAccessibleName(element, {
      computedStyleSupportsPseudoElements: true,
      hidden: !element.checkVisibility({ visibilityProperty: true }),
    }),
  );
}

export function isToggle(element: Element): boolean {
  return /^(checkbox|radio|switch|menuitemcheckbox|menuitemradio)$/.test(roleOf(element));
}

export function isEditable(element: Element): boolean {
  if (element instanceof HTMLInputElement)
    return !/^(button|submit|reset|image|checkbox|radio|file|hidden)$/.test(element.type);
  return element.matches(FIELDS) && !(element instanceof HTMLSelectElement);
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  return [...((element as HTMLInputElement).labels ?? [])];
}

export function isDisabled(element: Element): boolean {
  return element.matches(':disabled') || closest(element, '[aria-disabled=true]') !== undefined;
}

/** Clickable by a script, with no role to say so. */
export function looksClickable(element: Element): boolean {
  return element.matches('[onclick], [draggable=true], a') || getComputedStyle(element).cursor === 'pointer';
}

/** The text that a person takes for the label of a field that has none. */
export function nearbyLabel(field: Element): Element | undefined {
  const before = !isToggle(field);
  for (const container of lineage(field).slice(1, 4)) {
    const texts = textsIn(container).filter(
      (text) =>
        !closest(text, `${CONTROLS}, ${WIDGETS}`) && (text.closest('label')?.control ?? field) === field,
    );
    const others = [...container.querySelectorAll(`${FIELDS}, ${WIDGETS}`)].filter(
      (other) => !other.contains(field) && !field.contains(other) && isShown(other),
    );
    const between = (text: Element) =>
      others.some((other) => precedes(text, other) !== precedes(field, other));
    const leading = texts.findLast((text) => precedes(text, field));
    const trailing = texts.find((text) => precedes(field, text) || text.contains(field));
    // Among several fields, only the side on which labels usually stand can be trusted.
    const [found] = (before ? [leading] : others.length > 0 ? [trailing] : [trailing, leading]).filter(
      Boolean,
    );
    if (found && !between(found) && (others.length === 0 || !found.contains(field))) return found;
    if (others.length > 0) return undefined;
  }
  return undefined;
}

const squash = (text: string) => fold(text).replace(/[\s:*]/g, '');
const hasLetters = (text: string) => /\p{L}/u.test(text);

/** Each element whose text contains `text`, outermost first. Subtrees without it are never entered. */
export function containing(text: string): Element[] {
  const sought = squash(text);
  const found: Element[] = [];
  const visit = (parent: ParentNode) => {
    for (const child of parent.children) {
      if (
        child.matches('head, script, style, template, noscript, select') ||
        !squash(child.textContent ?? '').includes(sought)
      )
        continue;
      found.push(child);
      visit(child);
    }
  };
  rootsOf(document).forEach(visit);
  return found;
}

function innermost(elements: Element[]): Element[] {
  const above = (element: Element) =>
    element.matches('html')
      ? []
      : [
          ...lineage(element).slice(1),
          document.documentElement,
          ...(element.matches('body') ? [] : [document.body]),
        ];
  const parents = new Set(elements.flatMap(above));
  return elements.filter((element) => !parents.has(element));
}

/** "Bob" in "<b>Bob</b> Smith", or "Save" in a "Save draft" button, is part of a label and not one. */
function standsAlone(element: Element, label: string): boolean {
  const control = closest(element, CONTROLS);
  const inline = (node: Element) =>
    node instanceof HTMLElement && getComputedStyle(node).display === 'inline';
  if (control && (inline(element) || roleOf(control) === 'button')) {
    const rest = fold(shownText(control)).replace(fold(label), '');
    if (
      hasLetters(rest) &&
      (roleOf(control) === 'button' || [...(parentOf(element)?.children ?? [])].every(inline))
    )
      return false;
  }
  const wordy = (node: Element) =>
    [...node.children].some(
      (child) => child.matches('b, i, em, strong, mark, u') && hasLetters(fullText(child)),
    );
  if (!sameLabel(fullText(element), label) && !sameLabel(shownText(element), label)) return !wordy(element);
  for (let node = element; inline(node) && !node.matches(CONTROLS);) {
    const parent = parentOf(node);
    if (!parent) break;
    if (hasLetters(ownText(parent)) && !/[:·|–—-]$|^[:·|–—(-]/.test(ownText(parent))) return false;
    if (fullText(parent) !== fullText(node)) break;
    node = parent;
  }
  return true;
}

/** Elements whose text is, as a whole, `label`. */
export function labelled(label: string): Element[] {
  const longest = label.length * 3 + 200;
  const matches = containing(label).filter(
    (element) =>
      sameLabel(ownText(element), label) ||
      ((element.textContent?.length ?? 0) < longest &&
        (sameLabel(fullText(element), label) || sameLabel(shownText(element), label))),
  );
  return innermost(matches).filter((element) => standsAlone(element, label));
}

/** The smallest visible elements that show `text` as a run of whole words. */
export function showing(text: string): Element[] {
  return innermost(
    containing(text).filter(
      (element) =>
        isShown(element) && (mentions(shownText(element), text) || mentions(ownText(element), text)),
    ),
  );
}
