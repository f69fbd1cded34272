import { mentions, sameLabel } from '../../../core/labels.js';
import { DIALOGS, type Scope } from '../../../core/query.js';
import type { Segment } from '../../../core/steps.js';
import { anchorsAround, mentionedItems, merit } from './anchors.js';
import { NONE, plain, product, type Candidate } from './candidates.js';
import { containersOf, namedContainers, overlayOf, within } from './containers.js';
import { CONTROLS, FIELDS, HEADINGS, WIDGETS, closest, holds, lineage, ownText, textsIn } from './dom.js';
import { identitiesOf } from './identities.js';
import { nameOf, nearbyLabel } from './names.js';
import { byPosition, positionAsked } from './positions.js';
import { ROWS, SECTIONS, belongs, itemOf, type Item } from './scopes.js';
import { itemsAround } from './survey.js';

export interface Hints {
  /** The instruction, with its values. */
  spoken: string;
  /** Given by a literal instruction. Without them, scopes are found from the words in `spoken`. */
  scopes?: Scope[];
  /** The instruction asks for this position among twins. */
  nth?: number;
  /** The locator must not depend on the element's own text, nor on these texts. */
  valueFree?: string[];
  /** The element is in an overlay that may be absent, so the locator must not match outside it. */
  overlay?: boolean;
}

const MOST_CANDIDATES = 80;
/** Locators that may match exactly `element`, best first. The caller checks them against the page. */
export function candidatesFor(element: Element, hints: Hints): Candidate[] {
  const { spoken, scopes, valueFree } = hints;
  const { strong, weak } = identitiesOf(element, spoken, valueFree !== undefined);
  const prefix = valueFree && /^\p{L}[\p{L} ]+(:|(?= *[\p{Sc}#\d]))/u.exec(ownText(element))?.[0].trim();
  if (prefix && !valueFree.some((value) => mentions(prefix, value)))
    strong.push({ text: { is: 'start', of: prefix } });
  const cell =
    valueFree && element instanceof HTMLTableCellElement
      ? [{ selector: `${element.localName}:nth-child(${element.cellIndex + 1})` }]
      : [];
  const owns: Segment[] = [...strong, ...weak, ...cell];
  const around = anchorsAround(element, valueFree ?? []);
  const required = scopes
    ? (itemsAround(element, { scopes }) ?? [])
    : mentionedItems(element, spoken, valueFree);
  if (scopes && required.length < scopes.length) return [];

  if (hints.nth !== undefined)
    return owns
      .slice(0, 2)
      .flatMap((own) =>
        [own, { ...own, visible: true as const }].flatMap((each) =>
          within(required, element, { ...each, nth: hints.nth }),
        ),
      );
  const position = !scopes && required.length === 0 ? positionAsked(spoken) : undefined;
  const found = position === undefined ? [] : byPosition(element, owns, position);

  const href = element.matches('a') ? (element.getAttribute('href') ?? '') : '';
  // Links with one name and one address do the same, so the first will do.
  const anyTwin =
    scopes && /^(?!#|javascript:)\D+$/.test(href)
      ? { attributes: { href }, visible: true as const, nth: 0 }
      : undefined;

  const overlay = hints.overlay ? overlayOf(element) : undefined;
  const [overlayText] = overlay ? textsIn(overlay).filter((text) => !closest(text, CONTROLS)) : [];
  if (overlay && overlayText)
    return product(
      containersOf({ container: overlay, anchor: overlayText, flat: false }, element),
      owns.slice(0, 2).map((own) => plain(own)),
    );

  const dialog = closest(element, DIALOGS);
  const outers =
    dialog && !required.some((item) => item.container === dialog)
      ? [...namedContainers(dialog).slice(0, 2), NONE]
      : [NONE];
  const landmarks = lineage(element)
    .slice(1)
    .flatMap((node) => namedContainers(node))
    .slice(0, 8);
  const innermost = around
    .filter((item) => item.container === around[0]?.container)
    .sort((a, b) => merit(b) - merit(a));
  const distinguishing = [
    ...innermost.slice(0, 3),
    ...around.filter((item) => !innermost.includes(item) && closest(item.anchor, HEADINGS)).slice(0, 2),
  ].filter((item) => merit(item) >= 0);
  const isRowBound = (item: Item) =>
    item.container.matches(ROWS) &&
    !mentions(element.matches(CONTROLS) ? nameOf(element) : '', ownText(item.anchor));
  const label =
    element.matches(`${FIELDS}, ${WIDGETS}`) || valueFree ? (nearbyLabel(element) ?? undefined) : undefined;

  for (const own of owns) {
    const isWeak = !strong.includes(own);
    const inRequired = within(required, element, own);
    const byText = distinguishing.flatMap((item) =>
      required.some((each) => each.anchor === item.anchor)
        ? []
        : within(
            [
              item,
              ...required.filter(
                (each) => each.container !== item.container && holds(each.container, item.container),
              ),
            ],
            element,
            own,
          ),
    );
    const [first] = required;
    const narrowed = first
      ? innermost
          .filter(
            (item) => item.container === first.container && item.anchor !== first.anchor && merit(item) >= 0,
          )
          .slice(0, 2)
          .flatMap((item) => product(containersOf(first, element, [item.anchor]).slice(0, 1), [plain(own)]))
      : [];
    const byLabel =
      isWeak &&
      label &&
      required.length === 0 &&
      !valueFree?.some((value) => sameLabel(value, ownText(label))) &&
      !own.selector?.startsWith('#')
        ? within(
            [{ ...itemOf(label), ...(belongs(element, itemOf(label), 'row') ? {} : { flat: true }) }],
            element,
            own,
          )
        : [];
    // A row's button is tied to its row even while it is the only one, unless its own name says which it is.
    const tied =
      !scopes && !first && distinguishing[0] && isRowBound(distinguishing[0]) && !(valueFree && !isWeak);
    const direct = tied && !element.matches('a[href]') ? [] : product(outers, inRequired);
    const inLandmark = tied ? [] : product(landmarks, inRequired.slice(0, 1));
    const stillScoped = first ? byText.filter((each) => each.anchors.length > required.length) : byText;
    const visible = own.role || tied ? [] : within(required, element, { ...own, visible: true }).slice(0, 1);
    found.push(
      ...byLabel,
      ...direct,
      ...visible,
      ...(anyTwin && own.role ? within(required, element, { ...own, ...anyTwin }).slice(0, 1) : []),
      ...narrowed,
      ...(first || !distinguishing[0]?.container.matches(SECTIONS) ? [] : inLandmark.slice(0, 1)),
      ...stillScoped,
      ...inLandmark,
    );
    if (found.length > MOST_CANDIDATES * 2) break;
  }
  return [...new Map(found.map((each) => [JSON.stringify(each.locator), each])).values()].slice(
    0,
    MOST_CANDIDATES * 2,
  );
}
