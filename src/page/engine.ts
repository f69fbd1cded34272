// A Playwright selector engine, so that a locator finds a row or a name by the very rules of the first run.
import { withRulesApplied } from '../checks/rules.js';
import type { Query, Need } from '../core/query.js';
import { choose } from '../resolve/choose.js';
import { matchesOf } from '../resolve/find.js';
import { handleOf, stateOf } from '../resolve/handles.js';
import type { Match } from '../resolve/match.js';
import { chainAround, likeliest, placesNamed, type Located } from '../resolve/scopes.js';
import { captureDocument } from '../screen/dom/capture.js';
import { elementOf, refOf } from '../screen/dom/elements.js';
import { isControl } from '../screen/kinds.js';
import { holds, isText, link, type ScreenNode, textsIn } from '../screen/tree.js';
import { afterTask } from './clock.js';
import { focusOn } from './look.js';
import { NEEDS } from './obstacles.js';
import { isNew } from './offers.js';

/**
 * `keep` and each `Need` filter the element that they are given. `around` finds what holds a scope,
 * `title` what names it, and `find` resolves the query.
 */
type Request = Query & { do: Need | 'keep' | 'around' | 'title' | 'find' };

function read({ scopes: given = [], nth }: Query) {
  const tree = link(captureDocument(nth === undefined ? focusOn(given) : undefined));
  const nodes = new Map(tree.nodes.filter((node) => !isText(node)).map((node) => [node.ref, node]));
  const scopes = withRulesApplied(tree, given);
  return { tree, nodes, scopes, chains: placesNamed(tree, scopes) };
}

/** Playwright asks once for each element that a filter is applied to, all in one task. */
const readings = new Map<string, ReturnType<typeof read>>();

function current(query: Query) {
  const key = JSON.stringify([query.scopes, query.nth]);
  if (readings.size === 0) afterTask(() => readings.clear());
  const reading = readings.get(key) ?? read(query);
  readings.set(key, reading);
  return reading;
}

/** The outermost elements of a place. Playwright looks only below them, so one that may have the role gives its parent. */
function around(nodes: ScreenNode[], place?: Located, role?: string): ScreenNode[] {
  const tops: ScreenNode[] = [];
  for (const node of nodes) {
    const last = tops.at(-1);
    if ((last && holds(last, node)) || place?.has(node) === false) continue;
    const isOther = node.role ? node.role !== role && node.tag !== 'input' : node.tag === 'div';
    tops.push(isOther ? node : (node.parent ?? node));
  }
  return tops;
}

let reached: WeakRef<Element> | undefined;

export const lastReached = () => (reached?.deref()?.isConnected ? reached.deref() : undefined);

export function queryAll(root: Node, selector: string): Element[] {
  const request = JSON.parse(selector) as Request;
  if (request.do in NEEDS) {
    if (!(root instanceof Element && NEEDS[request.do as Need](root))) return [];
    reached = new WeakRef(root);
    return [root];
  }
  const { tree, nodes, scopes, chains } = current(request);
  const from = root instanceof Element ? nodes.get(refOf(root)) : tree.root;
  if (!from) return [];
  let found: ScreenNode[];
  if (request.do === 'find') {
    const isMeant = ({ node }: Match) => !request.fresh || textsIn(node).every(isNew);
    const choice = choose(request, matchesOf(tree, { ...request, scopes }).filter(isMeant));
    const matches = 'one' in choice ? [choice.one] : 'several' in choice ? choice.several : [];
    found = matches.map(({ node }) =>
      request.to === 'inspect' || request.to === 'upload' ? node : handleOf(node),
    );
  } else if (request.do === 'keep') {
    found =
      chainAround(chains, handleOf(from)) && !(isControl(from) && stateOf(from) === 'hidden') ? [from] : [];
  } else if (request.do === 'around') {
    found = chains.flatMap((chain) => around([...nodes.values()], chain.at(-1), request.kind));
  } else {
    found = likeliest(chains).flatMap((chain) => chain.at(-1)?.anchor ?? []);
  }
  return found.flatMap((node) => (holds(from, node) ? (elementOf(node.ref) ?? []) : []));
}
