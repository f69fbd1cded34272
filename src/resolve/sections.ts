// The section that a heading names.
import { contains, grow, centre } from '../core/geometry.js';
import type { Scope } from '../core/query.js';
import { mentions, sameLabel } from '../core/text.js';
import { classesOf, isControl, isDialog, isHeading, isTable, isLandmark, isPage } from '../screen/kinds.js';
import {
  closest,
  holds,
  is,
  textOf,
  textsIn,
  within,
  type ScreenNode,
  type Tree,
  cached,
  commonAncestor,
  lineage,
} from '../screen/tree.js';
import { labelsNamed } from './labels.js';
import { isItem, type Place } from './rows.js';
import { cellsUnder, isHeaderRow } from './tables.js';
import { underTitle } from './titles.js';

const isCalled = (node: ScreenNode, word: string) =>
  node.attributes?.id === word || classesOf(node).includes(word);

/** What holds all the texts that can be reached, where others cannot. */
const reachablePart = cached((tree: Tree) => {
  const [first, ...rest] = textsIn(tree.root).filter(({ covered }) => !covered);
  return first && commonAncestor(first, ...rest.slice(-1));
});

/** It offers something to do, and the page under it cannot be reached. */
function isLaidOverPage(node: ScreenNode): boolean {
  const isSheet = (each: ScreenNode) =>
    is(each, 'floating') ||
    (is(each, 'boxed') && !isPage(each) && !isControl(each) && !textsIn(each).some(({ covered }) => covered));
  const part = reachablePart(node.tree);
  return (
    part !== undefined &&
    holds(node, part) &&
    lineage(part).findLast(isSheet) === node &&
    textsIn(node.tree.root).some((text) => !holds(node, text)) &&
    within(node).some((each) => isControl(each) && !each.unseen && !each.covered)
  );
}

/** It lies along an edge of the screen, as a notice about cookies does. */
export function isBar({ box, tree: { root } }: ScreenNode): boolean {
  return (
    box.width > root.box.width * 0.9 &&
    box.height < root.box.height / 3 &&
    (box.y < 30 || box.y + box.height > root.box.height - 30)
  );
}

/** A box with a title and something to do, which floats in the middle of the screen. */
const isWindow = (node: ScreenNode) =>
  (is(node, 'floating') || isCalled(node, 'popup')) &&
  is(node, 'boxed') &&
  contains(grow(node.box, 100), centre(node.tree.root.box)) &&
  node.box.x > 0 &&
  node.box.y > 0 &&
  within(node).some(isHeading) &&
  within(node).some((each) => each.role === 'button' && !each.unseen);

/** An article or a dialog may have a header, a footer or an aside of its own, which is meant only if the page has none. */
const ofPage = (word: string, isMarked: (node: ScreenNode) => boolean) => [
  (node: ScreenNode) =>
    isMarked(node) && !closest(node, (each) => isDialog(each) || /^(article|section|main)$/.test(each.tag)),
  (node: ScreenNode) => isCalled(node, word) && !closest(node, isItem),
  isMarked,
  (node: ScreenNode) => isCalled(node, word),
];

/** Each test after the first is for pages that mark the part in no standard way. */
const LANDMARKS: Record<string, ((node: ScreenNode) => boolean)[]> = {
  dialog: [
    (node) => (node.attributes?.['aria-modal'] ?? String(isDialog(node) && !isBar(node))) === 'true',
    (node) => isDialog(node) && !isBar(node),
    (node) => isCalled(node, 'modal') || isCalled(node, 'dialog'),
    isLaidOverPage,
    isDialog,
    isWindow,
    (node) =>
      node.role === 'tooltip' && within(node).some(({ role, unseen }) => role === 'button' && !unseen),
  ],
  header: ofPage('header', (node) => node.tag === 'header' || node.role === 'banner'),
  footer: ofPage(
    'footer',
    (node) =>
      (node.tag === 'footer' && !closest(node, ({ tag }) => /^(blockquote|figure)$/.test(tag))) ||
      node.role === 'contentinfo',
  ),
  navigation: [(node) => node.role === 'navigation'],
  sidebar: ofPage('sidebar', (node) => node.role === 'complementary'),
  menu: [(node) => node.role === 'menu'],
  alert: [(node) => node.role === 'alert' && textsIn(node).length > 0],
  table: [(node) => /^(table|grid|treegrid)$/.test(node.role ?? '')],
  list: [(node) => /^(list|listbox)$/.test(node.role ?? '')],
  form: [(node) => node.tag === 'form' || node.role === 'form'],
};

const all = (container: ScreenNode, anchor = container): Place => ({
  container,
  anchor,
  has: (node) => holds(container, node),
});

const showsSomething = (node: ScreenNode) =>
  within(node).some((each) => !each.unseen && each.children.length === 0);

export function landmarksCalled(tree: Tree, word: string): Place[] {
  const tiers = (LANDMARKS[word] ?? []).map((fits) =>
    tree.nodes.filter((node) => fits(node) && showsSomething(node)),
  );
  // Of parts that lie on each other, only the top one is meant.
  const uncovered = tiers.map((nodes) => nodes.filter((node) => textsIn(node).some((text) => !text.covered)));
  return ([...uncovered, ...tiers].find(({ length }) => length > 0) ?? []).map((node) => all(node));
}

/** The lists that the markup ties to a dropdown of this name. */
export function listsOfDropdown(tree: Tree, name: string): ScreenNode[] {
  const opens = (node: ScreenNode) =>
    node.role === 'combobox' ||
    (is(node, 'expanded') && (node.attributes?.['aria-haspopup'] ?? node.attributes?.controls));
  const openers = tree.nodes.filter(
    (node) => opens(node) && sameLabel(node.names?.aria ?? node.names?.label ?? textOf(node), name),
  );
  const refs = openers.flatMap(({ attributes }) => attributes?.controls?.split(' ') ?? []);
  // Only one menu is open at a time, and it is drawn after its button.
  const isTheirs = (node: ScreenNode) =>
    refs.length > 0
      ? refs.includes(String(node.ref))
      : node.role === 'menu' &&
        openers.some(
          (each) =>
            each.role !== 'combobox' &&
            each.order < node.order &&
            !closest(node, (part) => isLandmark(part) && !holds(part, each)),
        );
  return openers.length === 0
    ? []
    : tree.nodes.filter((node) => node.tag !== '#text' && isTheirs(node) && showsSomething(node));
}

const opensNothing = (control?: ScreenNode) =>
  control?.role === 'link' || (control?.role === 'tab' && !is(control, 'selected'));

/** With `anywhere`, a plain text that opens a block will do where no heading has the name. */
export function sectionsNamed(
  tree: Tree,
  name: string,
  anywhere: boolean,
  of?: Scope['of'],
): (Place & { plain?: true })[] {
  if (of === 'dialog') {
    const dialogs = landmarksCalled(tree, of);
    return sectionsNamed(tree, name, anywhere).filter(
      ({ anchor }) =>
        closest(anchor, (each) => is(each, 'floating')) ?? dialogs.some(({ has }) => has(anchor)),
    );
  }
  const opened = listsOfDropdown(tree, name);
  if (opened.length > 0) return opened.map((node) => all(node));
  const labels = labelsNamed(tree, name).filter(
    ({ node }) => !closest(node, (each) => each.role === 'columnheader' || isHeaderRow(each)),
  );
  const titled = labels.flatMap((label) => {
    const title = closest(label.node, isHeading);
    return title ? [underTitle(title, label)] : [];
  });
  const named = tree.nodes.filter((node) => {
    const own =
      node.names?.aria ?? node.names?.label ?? (node.tag === 'iframe' ? node.names?.tooltip : undefined);
    return own !== undefined && !isControl(node) && sameLabel(own, name) && showsSomething(node);
  });
  const found = [
    ...named.map((node) => all(node)),
    ...titled.filter(({ anchor }) => !named.some((node) => holds(node, anchor))),
  ];
  const cells = found.length === 0 || of === 'column' ? cellsUnder(tree, name) : [];
  const tables = [...new Set(cells.flatMap((cell) => closest(cell, isTable) ?? []))];
  if (tables.length > 0)
    return tables.map((table) => ({
      ...all(table),
      has: (node) => holds(table, node) && cells.some((cell) => holds(cell, node)),
    }));
  if (found.length > 0 || !anywhere) return found;
  return labels
    .filter(
      ({ start, node, partial }) =>
        !partial && start.joint === '\n' && !opensNothing(closest(node, isControl)),
    )
    .map((label) => ({
      ...underTitle(closest(label.node, isControl) ?? label.node, label),
      plain: true as const,
    }));
}

/** For "the account menu": by either name, else by a landmark whose title has the word, else by an id or a class. */
export function sectionsSpokenOf(tree: Tree, name: string, noun: string): Place[] {
  const ofKind = landmarksCalled(tree, noun);
  const isOfKind = ({ anchor }: Place) =>
    ofKind.length === 0 || ofKind.some(({ container }) => holds(container, anchor));
  const titleOf = (node: ScreenNode) =>
    node.names?.aria ?? node.names?.label ?? textsIn(within(node).find(isHeading) ?? node)[0]?.text;
  const token = `${name} ${noun}`.replace(/\W/g, '');
  const isMarked = (node: ScreenNode) =>
    [node.attributes?.id, node.attributes?.['data-testid'], ...classesOf(node)].some(
      (each) => each?.toLowerCase().replace(/[\W_]/g, '') === token,
    );
  const ways = [
    () => sectionsNamed(tree, `${name} ${noun}`, false),
    () => sectionsNamed(tree, name, false).filter(isOfKind),
    () => ofKind.filter(({ container }) => mentions(titleOf(container) ?? '', name)),
    () => tree.nodes.filter((node) => isMarked(node) && showsSomething(node)).map((node) => all(node)),
  ];
  return ways.reduce<Place[]>((found, way) => (found.length > 0 ? found : way()), []);
}
