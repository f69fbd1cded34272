// The section that a heading names.
import type { Scope } from '../core/query.js';
import { onSameLine } from '../core/geometry.js';
import { mentions, sameLabel } from '../core/text.js';
import {
  areBuiltAlike,
  classesOf,
  isCell,
  isControl,
  isDialog,
  isHeading,
  isPage,
  isSection,
  isTable,
} from '../screen/kinds.js';
import {
  closest,
  holds,
  is,
  isBold,
  lineage,
  textOf,
  textsIn,
  within,
  type ScreenNode,
  type Tree,
} from '../screen/tree.js';
import { sharesColumn } from './groups.js';
import { labelsNamed, type Label } from './labels.js';
import { areAlike, isItem, type Place } from './rows.js';
import { cellsUnder, isHeaderRow } from './tables.js';

const isCalled = (node: ScreenNode, word: string) =>
  node.attributes?.id === word || classesOf(node).includes(word);

/** It floats, offers something to do, and the page under it cannot be reached. */
function isLaidOverPage(node: ScreenNode): boolean {
  if (!is(node, 'floating') || closest(node.parent ?? node, (each) => is(each, 'floating'))) return false;
  const others = textsIn(node.tree.root).filter((text) => !holds(node, text));
  return (
    others.length > 0 &&
    others.every(({ covered }) => covered) &&
    within(node).some((each) => isControl(each) && !each.unseen && !each.covered)
  );
}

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
    (node) => (node.attributes?.['aria-modal'] ?? String(isDialog(node))) === 'true',
    isDialog,
    (node) => isCalled(node, 'modal') || isCalled(node, 'dialog'),
    isLaidOverPage,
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

const levelOf = ({ tag, attributes }: ScreenNode) =>
  Number(attributes?.['aria-level'] ?? /^h(\d)$/.exec(tag)?.[1] ?? 7);

/** No heading outranks it, on the page or else in its content. */
export function isMainHeading(node: ScreenNode): boolean {
  const own = closest(node, ({ role }) => role === 'heading');
  const all = node.tree.nodes.filter(
    (each) => each.role === 'heading' && textsIn(each).some(({ covered }) => !covered),
  );
  const content = all.filter((each) => !closest(each, ({ tag }) => /^(header|nav|aside|footer)$/.test(tag)));
  return [all, content].some(
    (headings) => own && headings.includes(own) && headings.every((other) => levelOf(other) >= levelOf(own)),
  );
}

/** A block of the same make stands beside it, and opens with a title of its own. */
function hasTitledTwin(block: ScreenNode): boolean {
  const opensWithTitle = (other: ScreenNode) =>
    textsIn(other)
      .slice(0, 1)
      .some(
        (text) =>
          isBold(text) && !closest(text, (each) => isControl(each) || isCell(each) || each.tag === 'label'),
      );
  const isTwin = (other: ScreenNode) =>
    other !== block &&
    areBuiltAlike(other, block) &&
    (onSameLine(other.box, block.box) ||
      is(block, 'boxed') ||
      other.attributes?.class === block.attributes?.class);
  return (
    classesOf(block).length > 0 &&
    (block.parent?.children ?? []).some((other) => isTwin(other) && opensWithTitle(other))
  );
}

/** From a title to the next of its rank, and never past the element that the title opens. */
function underTitle(title: ScreenNode, label: Label): Place {
  // Lines of plain text follow each other; one that comes after the controls of a title is the next title.
  const isAfterControl = ({ order }: ScreenNode) =>
    title.tree.nodes.slice(title.end + 1, order).some(isControl);
  const isPeer = (node: ScreenNode) =>
    !holds(node, title) &&
    !holds(title, node) &&
    !node.unseen &&
    (title.role === 'heading'
      ? node.role === 'heading' && levelOf(node) <= levelOf(title)
      : node.role === 'heading' ||
        (areAlike(node, title) &&
          textsIn(node)[0]?.look === label.start.look &&
          (classesOf(title).length > 0 ||
            isHeading(title) ||
            (node.parent === title.parent && isAfterControl(node)))));
  const isBelow = (node: ScreenNode) =>
    node.order > title.end && !node.unseen && node.box.y >= label.start.box.y + label.start.box.height - 2;
  let container = title;
  for (const node of lineage(title).slice(1)) {
    const body = within(container).filter(isBelow);
    const isPreceded = textsIn(node).some((text) => text.order < container.order);
    const isOtherColumn = (other: ScreenNode) =>
      other.role === 'heading' && !other.unseen && !holds(container, other) && !isBelow(other);
    const addsControls = within(node).some(
      (each) => isControl(each) && !each.unseen && !holds(container, each),
    );
    const isWhole =
      addsControls &&
      (body.some((each) => isControl(each) && each.role !== 'link') ||
        (body.some(isControl) && !isSection(node)));
    const isDone =
      isWhole ||
      isPage(node) ||
      isPreceded ||
      within(node).some((other) => isPeer(other) || isOtherColumn(other));
    if (
      (body.length > 0 && container.tag !== 'header' && isDone) ||
      (container !== title && hasTitledTwin(container))
    )
      break;
    container = node;
    if (isSection(node) || isPage(node) || is(node, 'floating')) break;
  }
  // The first title of a marked section may be of a lower rank than the headings under it.
  const isOwnTitle =
    isSection(container) &&
    !within(container).some((node) => node.order < title.order && node.role === 'heading');
  const peers = within(container).filter(
    (node) => isPeer(node) && (!isOwnTitle || levelOf(node) === levelOf(title)),
  );
  const topOf = (node: ScreenNode) =>
    closest(node, (each) => each.parent && holds(each.parent, title)) ?? node;
  // Titles that stand side by side head columns, whatever the order of the markup.
  const heads = [
    title,
    ...peers.filter(({ box }) => onSameLine(box, title.box) && !sharesColumn(box, title.box)),
  ];
  const isInColumn = ({ box }: ScreenNode) =>
    heads.length === 1 ||
    heads.filter((head) => head.box.x <= box.x + box.width / 2).sort((a, b) => b.box.x - a.box.x)[0] ===
      title;
  const next = peers.find((peer) => peer.order > title.order && !heads.includes(peer));
  const end =
    next && isHeading(title) === isHeading(next) && title.tag !== 'legend' ? topOf(next).order : Infinity;
  const start = peers.some((peer) => peer.order < title.order) || isPage(container) ? title.order : 0;
  const isForeign = (node: ScreenNode) =>
    isPage(container) &&
    closest(node, (each) => !holds(each, title) && (isDialog(each) || /^(footer|nav|aside)$/.test(each.tag)));
  return {
    container,
    anchor: title,
    has: (node) =>
      holds(container, node) &&
      node.order >= start &&
      node.order < end &&
      !isForeign(node) &&
      isInColumn(node),
  };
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
      : node.role === 'menu' && openers.some((each) => each.role !== 'combobox' && each.order < node.order);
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
