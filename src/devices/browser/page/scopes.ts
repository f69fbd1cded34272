import { onSameLine } from '../../../core/geometry.js';
import { sameLabel } from '../../../core/labels.js';
import { DIALOGS, LANDMARKS, type Scope } from '../../../core/query.js';
import {
  CONTROLS,
  HEADINGS,
  boxOf,
  closest,
  findAll,
  fullText,
  holds,
  isRendered,
  isShown,
  lineage,
  ownText,
  precedes,
} from './dom.js';
import { labelled } from './names.js';

export const ROWS = 'tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]';
export const SECTIONS = `section, fieldset, form, aside, nav, details, table, figure, ${DIALOGS}, [role=region], [role=group], [role=radiogroup], [role=tabpanel], [role=menu], [role=toolbar], [role=table], [role=grid]`;

/** It names a column, which is no container: its row would hold none of the column's cells. */
const COLUMN_HEADER = 'thead, [role=columnheader], tr:not(:has(td))';

/** A row, card or section, and the text that names it. */
export interface Item {
  container: Element;
  anchor: Element;
  /** The container holds other items too, with nothing around each. */
  flat: boolean;
}

const sharesClass = (a: Element, b: Element) =>
  a.className === b.className || [...a.classList].some((name) => b.classList.contains(name));

/** Whether `other` holds something that is to it what `anchor` is to `node`. */
function hasCounterpart(other: Element, node: Element, anchor: Element): boolean {
  const distinctive = anchor.matches(HEADINGS) || anchor.classList.length > 0;
  if (other.tagName !== node.tagName || !(distinctive || sharesClass(node, other))) return false;
  const depth = (element: Element, top: Element) => lineage(element).indexOf(top);
  const inside = other.shadowRoot
    ? findAll(other, anchor.localName)
    : [...other.getElementsByTagName(anchor.localName)];
  return inside.some(
    (each) =>
      sharesClass(each, anchor) &&
      fullText(each) !== '' &&
      (distinctive || depth(each, other) === depth(anchor, node)),
  );
}

function siblingsOf(node: Element): Element[] {
  const before = node.previousElementSibling;
  const after = node.nextElementSibling;
  return [before?.previousElementSibling, before, after, after?.nextElementSibling].filter(
    (each) => each != null,
  );
}

function holdsMore(node: Element, anchor: Element): boolean {
  const otherControl = findAll(node, `${CONTROLS}, img, svg, canvas, iframe`).some(
    (control) => !holds(control, anchor) && !(node !== anchor && holds(anchor, control)),
  );
  return (
    otherControl ||
    (fullText(node) !== ownText(anchor) && fullText(node) !== fullText(anchor)) ||
    (node === anchor && ownText(anchor) !== '' && node.children.length > 0)
  );
}

/** The row, card or section that a text names. It never reaches into a neighbour's. */
export function itemOf(anchor: Element): Item {
  const tableRow = closest(anchor, 'tr, [role=row]');
  const chain = lineage(anchor);
  const title = chain.find((node) => node.matches(HEADINGS)) ?? anchor;
  let solitary: Element | undefined;
  for (const node of chain) {
    if (node.matches('main, [role=main]') && solitary) break;
    if (node.matches(`${ROWS}, ${SECTIONS}`)) {
      const flat = !node.matches(ROWS) && isFlat(node, title);
      // A form or a section is a poor fit for a text that is only one line of it.
      return solitary && !node.matches(ROWS) && !title.matches(HEADINGS)
        ? itemIn(solitary, anchor, title)
        : { container: node, anchor, flat };
    }
    if (tableRow || (holds(title, node) && title !== anchor) || !holdsMore(node, anchor)) continue;
    if (node !== anchor && siblingsOf(node).some((other) => hasCounterpart(other, node, anchor)))
      return { container: node, anchor, flat: false };
    if (node === anchor && !node.querySelector(CONTROLS)) continue;
    // With no neighbour to compare with, the item ends where it first holds a control.
    const complete = solitary && findAll(solitary, CONTROLS).some((control) => !holds(control, anchor));
    if (!complete && !(solitary && isFlat(node, title))) solitary = node;
  }
  return itemIn(solitary ?? document.body, anchor, title);
}

function itemIn(container: Element, anchor: Element, title: Element): Item {
  return {
    container,
    anchor,
    flat:
      container !== anchor &&
      (isFlat(container, title) || (container.matches('body, main') && !title.matches(HEADINGS))),
  };
}

function peersOf(container: Element, title: Element): Element[] {
  const all = [...container.getElementsByTagName(title.localName)];
  return all.filter(
    (other) =>
      other !== title &&
      !other.contains(title) &&
      fullText(other) !== '' &&
      (title.matches(HEADINGS) || sharesClass(other, title)) &&
      isRendered(other),
  );
}

function isFlat(container: Element, title: Element): boolean {
  const peers = peersOf(container, title);
  if (title.matches(HEADINGS)) return peers.length > 0;
  return peers.some((peer) => !onSameLine(boxOf(peer), boxOf(title)));
}

export function belongs(target: Element, { container, anchor, flat }: Item, kind: Scope['kind']): boolean {
  if (!holds(container, target)) return false;
  const ownRow = closest(target, ROWS);
  const inOtherRow = ownRow !== undefined && holds(container, ownRow) && !holds(ownRow, anchor);
  // The items of a row's own menu belong to it; the rows of a nested list do not.
  if (kind === 'row' && inOtherRow && (!container.matches(ROWS) || fullText(ownRow) !== fullText(target)))
    return false;
  if (!flat) return true;
  const title = closest(anchor, HEADINGS);
  if (!title) return onSameLine(boxOf(target), boxOf(anchor)) || isOnlyControl(target, container, anchor);
  return (
    precedes(title, target) &&
    !peersOf(container, title).some((peer) => precedes(title, peer) && precedes(peer, target))
  );
}

/** A lone card whose lines are stacked looks flat, but has one control of each kind, after its name. */
function isOnlyControl(target: Element, container: Element, anchor: Element): boolean {
  const sharesLineWithPeer = peersOf(container, anchor).some((peer) =>
    onSameLine(boxOf(peer), boxOf(target)),
  );
  const twins = findAll(container, target.localName).filter((other) => fullText(other) === fullText(target));
  return (
    target.matches(CONTROLS) &&
    !container.matches('body, main') &&
    precedes(anchor, target) &&
    twins.length === 1 &&
    !sharesLineWithPeer
  );
}

/** Every item that a scope may mean. */
export function itemsNamed({ text, kind }: Scope): Item[] {
  const whole = (container: Element): Item => ({ container, anchor: container, flat: false });
  if (kind === 'landmark')
    return findAll(document, LANDMARKS[text] ?? text)
      .filter(isShown)
      .map(whole);
  const anchors = labelled(text).filter(
    (anchor) => isShown(anchor) && !(kind === 'section' && closest(anchor, COLUMN_HEADER)),
  );
  const titles = anchors.filter((anchor) => closest(anchor, `${HEADINGS}, summary`));
  const byText = (kind === 'section' && titles.length > 0 ? titles : anchors).map(itemOf);
  const byLabel = findAll(document, '[aria-label], iframe[title]')
    .filter(
      (each) =>
        !each.matches(CONTROLS) &&
        sameLabel(each.getAttribute('aria-label') ?? each.getAttribute('title') ?? '', text) &&
        isShown(each),
    )
    .map(whole);
  const items =
    kind === 'section' && byLabel.length > 0 && titles.length === 0 ? byLabel : [...byLabel, ...byText];
  const rows = items.filter((item) => item.container.matches(ROWS));
  const fitting =
    kind === 'row' && rows.length > 0
      ? [...rows, ...items.filter((item) => !item.container.matches(`${SECTIONS}, body, main`))]
      : items;
  return [...new Map(fitting.map((item) => [item.flat ? item.anchor : item.container, item])).values()];
}
