// What a name means. The first run, replay and compiled specs all ask here.
import { hasWords } from '../core/labels.js';
import type { Purpose, Query } from '../core/query.js';
import { fold } from '../core/text.js';
import { isControl, isHeading } from '../screen/kinds.js';
import { asSeen, closest, holds, is, lineage, textOf, type ScreenNode, type Tree } from '../screen/tree.js';
import { choose } from './choose.js';
import { buttonAround, isDropdown, isPartOf, carriesValueOnly } from './fields.js';
import { handleOf, stateOf } from './handles.js';
import { labelsNamed } from './labels.js';
import { FIT, type Match, type Choice } from './match.js';
import { SERVES, isOfKind, mayBeCalled } from './purposes.js';
import { chainAround, placesNamed } from './scopes.js';
import { landmarksCalled, sectionsNamed } from './sections.js';
import { type Claim, isUsableField, MOST_PARTS, type NameSearch, SOURCES } from './sources.js';
import { cellsUnder } from './tables.js';

type Claims = Map<ScreenNode, Claim>;

/** Keeps a claim if its node can do what is asked, and has no better one. */
function admit(found: Claims, claim: Claim, { name, kind, to = 'click' }: Query): void {
  const node = to === 'select' || to === 'inspect' ? (buttonAround(claim.node) ?? claim.node) : claim.node;
  if (!SERVES[to](node) || carriesValueOnly(node)) return;
  const isKind =
    kind === undefined || isOfKind(node, kind) || (claim.isLabelledField && /^(field|dropdown)$/.test(kind));
  if (!isKind && !(name !== undefined && claim.fit < FIT.text && mayBeCalled(node, kind))) return;
  const fit = isKind
    ? claim.fit + (node.role === 'link' && !textOf(node) ? FIT.wordlessLink : 0)
    : FIT.otherKind;
  if (fit < (found.get(node)?.fit ?? Infinity)) found.set(node, { node, fit, partial: claim.partial });
}

/** A widget gives its name to several of its elements, of which one stands for it. */
function mergeParts(found: Claims, to: Purpose): void {
  if (to !== 'click') {
    // A native select that takes no clicks only carries the value of the drawn one around it.
    for (const claim of [...found.values()]) {
      const { options, parent } = claim.node;
      const drawn = options && parent && is(claim.node, 'untouchable') && closest(parent, isDropdown);
      if (drawn) found.set(drawn, { ...claim, node: drawn }).delete(claim.node);
    }
    const fields = [...found.keys()].filter(isUsableField);
    for (const part of fields.length <= MOST_PARTS ? found.keys() : [])
      if (fields.some((field) => isPartOf(part, field))) found.delete(part);
  }
  for (const { node, fit } of found.values())
    for (const above of node.unseen ? [] : lineage(node).slice(1))
      if ((found.get(above)?.fit ?? -1) >= fit) found.delete(above);
}

/** What "the checkbox" or "the editor" may be. The frame of an editor stands for the body in it. */
const isKnownByKind = (node: ScreenNode, kind?: string) =>
  (isControl(node) || isHeading(node) || node.names || node.role === kind) &&
  !(kind === 'checkbox' && is(node, 'pressable') && hasWords(textOf(node))) &&
  !(node.tag === 'body' && closest(node, (each) => each.tag === 'iframe' && is(each, 'editable')));

function dialogsNamed(tree: Tree, name?: string): ScreenNode[] {
  const titles = name === undefined ? undefined : sectionsNamed(tree, name, true);
  return landmarksCalled(tree, 'dialog').flatMap(({ container }) =>
    (titles?.some(({ anchor }) => holds(container, anchor)) ?? true) ? container : [],
  );
}

function claimsTo(tree: Tree, query: Query, isInScope: NameSearch['isInScope']): Claim[] {
  const { name, kind, to = 'click' } = query;
  const areas =
    kind === 'dialog'
      ? dialogsNamed(tree, name)
      : kind === 'cell' && name !== undefined
        ? cellsUnder(tree, name)
        : [];
  if (kind === 'dialog' || areas.length > 0) return areas.map((node) => ({ node, fit: FIT.control }));
  const found: Claims = new Map();
  if (name === undefined) {
    for (const node of tree.nodes)
      if (isKnownByKind(node, kind)) admit(found, { node, fit: FIT.control }, query);
  } else {
    const search = {
      tree,
      name: fold(name),
      kind,
      to,
      labels: labelsNamed(tree, name),
      isInScope,
      found,
      captions: new Set<ScreenNode>(),
    };
    for (const source of SOURCES) for (const claim of source(search)) admit(found, claim, query);
    mergeParts(found, to);
  }
  return [...found.values()];
}

/** All that a query may mean, in the order in which it is seen. */
export function matchesOf(tree: Tree, query: Query): Match[] {
  const chains = placesNamed(tree, query.scopes ?? []);
  const claims = chains.length > 0 ? claimsTo(tree, query, (node) => chainAround(chains, node)) : [];
  const matches = claims.flatMap(({ node, fit, partial }) => {
    const places = chainAround(chains, handleOf(node));
    const isAllowed = (fit < FIT.text || query.orText) && (!partial || query.partial);
    return places && isAllowed ? [{ node, fit, partial, places, state: stateOf(node) }] : [];
  });
  return asSeen(matches, ({ node }) => node);
}

export const find = (tree: Tree, query: Query): Choice => choose(query, matchesOf(tree, query));
