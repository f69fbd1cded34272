// A Playwright selector engine, so that a locator finds a row or a name by the very rules of the first run.
import { withRulesApplied } from '../checks/rules.js';
import type { Query } from '../core/query.js';
import { find, handleOf, stateOf } from '../resolve/find.js';
import { chainAround, likeliest, placesNamed } from '../resolve/scopes.js';
import { captureDocument } from '../screen/dom/capture.js';
import { elementOf, refOf } from '../screen/dom/elements.js';
import { isControl } from '../screen/kinds.js';
import { holds, isText, link, type ScreenNode } from '../screen/tree.js';
import { reused } from './reuse.js';

/** `keep` filters the element that it is given; `title` finds what names the scope; `find` resolves the query. */
type Request = Query & { do: 'keep' | 'title' | 'find' };

/** Elements from which a page counts as large, however slow the machine. */
const LARGE = 4000;

function read() {
  const tree = link(captureDocument());
  const nodes = new Map(tree.nodes.filter((node) => !isText(node)).map((node) => [node.ref, node]));
  return { tree, nodes, places: new Map<string, ReturnType<typeof placesNamed>>() };
}

const current = reused(
  read,
  ({ nodes }) => nodes.size > LARGE && ![...nodes.keys()].some((ref) => elementOf(ref)?.shadowRoot),
);

function queryAll(root: Node, selector: string): Element[] {
  const request = JSON.parse(selector) as Request;
  const { tree, nodes, places } = current();
  const from = root instanceof Element ? nodes.get(refOf(root)) : tree.root;
  if (!from) return [];
  const scopes = () => withRulesApplied(tree, request.scopes);
  let found: ScreenNode[];
  if (request.do === 'find') {
    const choice = find(tree, { ...request, scopes: scopes() });
    const matches = 'one' in choice ? [choice.one] : 'several' in choice ? choice.several : [];
    found = matches.map(({ node }) =>
      request.to === 'inspect' || request.to === 'upload' ? node : handleOf(node),
    );
  } else {
    const chains = places.get(selector) ?? placesNamed(tree, scopes());
    places.set(selector, chains);
    if (request.do === 'keep')
      found =
        chainAround(chains, handleOf(from)) && !(isControl(from) && stateOf(from) === 'hidden') ? [from] : [];
    else found = likeliest(chains).flatMap((chain) => chain.at(-1)?.anchor ?? []);
  }
  return found.flatMap((node) => (holds(from, node) ? (elementOf(node.ref) ?? []) : []));
}

export const engine = { queryAll, query: (root: Node, selector: string) => queryAll(root, selector)[0] };
