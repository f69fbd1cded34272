// One tree for a page and all of its frames.
import type { Frame, Page } from '@playwright/test';
import { scale, shift, type Point } from '../../core/geometry.js';
import { addRoles, ariaOf } from '../../playwright/roles.js';
import { MovedOn } from '../../runtime/watch.js';
import { nodesFromLines } from '../../screen/pixels.js';
import { isText, link, type CapturedNode, type ScreenNode, type Tree } from '../../screen/tree.js';
import { ask, elementOf } from './bridge.js';

/** Playwright takes seconds to name every element of a larger page, so it is asked only when that may help. */
const MOST_NODES_TO_NAME = 4000;

/** From a frame's own pixels to those of a screenshot. */
interface Placement {
  frame: Frame;
  origin: Point;
  scale: number;
}

const placements = new WeakMap<Tree, Placement[]>();

function flatten(node: CapturedNode, all: CapturedNode[] = []): CapturedNode[] {
  all.push(node);
  for (const child of node.children ?? []) flatten(child, all);
  return all;
}

async function readFrame(
  frame: Frame,
  outer: Omit<Placement, 'frame'>,
  placed: Placement[],
  thorough: boolean,
): Promise<CapturedNode> {
  const { root, view } = await ask(frame, 'capture');
  const nodes = flatten(root);
  if (thorough || nodes.length <= MOST_NODES_TO_NAME) addRoles(root, await ariaOf(frame).catch(() => []));
  const own = frame.parentFrame()
    ? outer
    : { origin: { x: -view.x * view.scale, y: -view.y * view.scale }, scale: view.scale };
  root.frame = placed.push({ frame, ...own }) - 1;
  if (own.scale !== 1 || own.origin.x || own.origin.y)
    for (const node of nodes) node.box = shift(scale(node.box, own.scale), own.origin);

  for (const child of frame.childFrames().filter((each) => each.url())) {
    const element = await child.frameElement().catch(() => undefined);
    const inset = element && (await ask(frame, 'insetOf', element));
    const owner = inset && nodes.find(({ ref }) => ref === inset.ref);
    if (!inset || !owner || owner.unseen) continue;
    const factor = owner.box.width / inset.width;
    const origin = { x: owner.box.x + inset.x * factor, y: owner.box.y + inset.y * factor };
    const inner = await readFrame(child, { origin, scale: factor }, placed, thorough).catch(
      (error: unknown) => {
        if (!(error instanceof MovedOn)) throw error;
      },
    );
    if (inner) owner.children = [inner];
    if (inner && owner.covered) for (const node of flatten(inner)) node.covered = true;
  }
  return root;
}

export async function readTree(page: Page, thorough = false): Promise<Tree> {
  const placed: Placement[] = [];
  const tree = link(
    await readFrame(page.mainFrame(), { origin: { x: 0, y: 0 }, scale: 1 }, placed, thorough),
  );
  placements.set(tree, placed);
  return tree;
}

const placementOf = (node: ScreenNode) => placements.get(node.tree)?.[node.frame ?? 0] as Placement;

export const frameOf = (node: ScreenNode): Frame => placementOf(node).frame;

/** The innermost element under a point of a screenshot, as the browser's own hit test finds it. */
export async function nodeAt(root: ScreenNode, point: Point): Promise<ScreenNode | undefined> {
  const { frame, origin, scale: factor } = placementOf(root);
  const refs = await ask(frame, 'refsAt', {
    x: (point.x - origin.x) / factor,
    y: (point.y - origin.y) / factor,
  });
  const own = new Map(
    root.tree.nodes
      .filter((node) => node.frame === root.frame && !isText(node))
      .map((node) => [node.ref, node]),
  );
  const hit = refs.map((ref) => own.get(ref)).find(Boolean);
  const inner = hit?.tag === 'iframe' ? hit.children[0] : undefined;
  return inner ? nodeAt(inner, point) : hit;
}

export async function pictureOf(node: ScreenNode): Promise<Buffer | undefined> {
  const element = await elementOf(frameOf(node), node.ref).catch(() => null);
  return element?.screenshot({ scale: 'css', timeout: 3000 }).catch(() => undefined);
}

export async function withPictureText(tree: Tree, pictures: ScreenNode[]): Promise<Tree> {
  const [{ readLines }, { decode }] = await Promise.all([
    import('../../vision/ocr.js'),
    import('../../vision/picture.js'),
  ]);
  for (const picture of pictures) {
    const image = await pictureOf(picture);
    picture.children = image
      ? (nodesFromLines(await readLines(await decode(image)), picture) as ScreenNode[])
      : [];
  }
  const joined = link(tree.root);
  placements.set(joined, placements.get(tree) ?? []);
  return joined;
}
