// From what was aimed at, to something that a step can find again.
import { Rejection, quoteAll } from '../../core/errors.js';
import { around, shift, type Box, type Point } from '../../core/geometry.js';
import type { Locator, Sight } from '../../core/steps.js';
import { mentions, sameLabel } from '../../core/text.js';
import type { Aim, Found, Intent, Pointed } from '../../loop/surface.js';
import { nameToWrite } from '../../resolve/explain.js';
import { handleOf } from '../../resolve/handles.js';
import { labelsIn } from '../../resolve/labels.js';
import { itemsBeside } from '../../resolve/lists.js';
import { itemAround, wordsOf } from '../../resolve/picks.js';
import { isItem } from '../../resolve/rows.js';
import { controlsNear, isDrawn, operatedAt } from '../../resolve/point.js';
import { isControl, isToggle } from '../../screen/kinds.js';
import { closest, is, lineage, textOf, textsIn, within, type ScreenNode } from '../../screen/tree.js';
import { refuseSecretsIn } from './camera.js';
import {
  asWorded,
  locateAmongAlike,
  locateNamed,
  locatePointed,
  pinUnfollowed,
  type Recorder,
} from './locate.js';
import { nodeAt, pictureOf, readTree } from './page-tree.js';
import { counterpartOf, statedScope } from './picks.js';

export interface Target {
  node: ScreenNode;
  on: Locator;
  sight?: Sight;
  /** Where a model pointed, as fractions of the node. */
  at?: Point;
  /** The parts of the frame that identify it. */
  areas: Box[];
}

/** The page drew the element anew between its being found and its being given a locator. */
export const outdated = () => new Rejection('stale', 'the screen changed; look again.');

const round = (fraction: number) => Math.round(fraction * 1000) / 1000;
const fractionOf = ({ box }: ScreenNode, point: Point) => ({
  x: round((point.x - box.x) / box.width),
  y: round((point.y - box.y) / box.height),
});

/** For what no locator can name: the nearest element that one can, and an anchor in its pixels. */
async function bySight(
  recorder: Recorder,
  hit: ScreenNode,
  point: Point,
): Promise<Pick<Target, 'on' | 'sight'>> {
  const [{ anchorAt }, { decode }] = await Promise.all([
    import('../../vision/anchors.js'),
    import('../../vision/picture.js'),
  ]);
  for (const area of lineage(hit).slice(0, 4)) {
    const on = await locatePointed(recorder, area, { valueFree: true });
    const image = on && (await pictureOf(area));
    if (!on || !image) continue;
    const sight = await anchorAt(await decode(image), shift(point, area.box, -1), recorder.wording);
    if (sight?.picture) await refuseSecretsIn(recorder.page, around(point, 140));
    const fallback = recorder.resilient ? fractionOf(area, point) : undefined;
    if (sight || fallback) return { on, sight: { ...sight, fallback } };
  }
  throw new Rejection(
    'target',
    'nothing at that point could be found again; point at a control or its label.',
  );
}

/** What a model aimed at, and where, on the screen as it is now. */
export async function hitFor(
  recorder: Recorder,
  { node, point }: Pointed,
): Promise<{ hit: ScreenNode; point: Point }> {
  const tree = await readTree(recorder.page, true);
  const hit = node ? counterpartOf(node, tree) : await nodeAt(tree.root, point);
  if (!hit) throw node ? outdated() : new Rejection('target', 'there is nothing at that point.');
  return { hit, point: node ? shift(shift(point, node.box, -1), hit.box) : point };
}

/** Its words differ from item to item, so they are data. */
function showsData(node: ScreenNode): boolean {
  const others = lineage(node)
    .filter(isItem)
    .flatMap((item) => itemsBeside(item).filter((other) => other !== item));
  const isShared = others
    .flatMap(within)
    .some((other) => other.tag === node.tag && sameLabel(wordsOf(other), wordsOf(node)));
  const isInItsName = ({ text }: { text: string }) =>
    !sameLabel(text, textOf(node)) && mentions(wordsOf(node), text);
  const isCommand =
    node.role === 'button' || (isControl(node) && others.length === 0 && node.role !== 'link');
  return (
    !isShared &&
    (!isCommand || isItem(node) || labelsIn(itemAround(node) ?? node.parent ?? node).some(isInItsName))
  );
}

async function pointedAt(recorder: Recorder, aim: Pointed, intent: Intent): Promise<Target> {
  const { hit, point } = await hitFor(recorder, aim);
  const operated =
    (aim.node
      ? (closest(hit, (each) => isControl(each) && labelsIn(each).length < 3) ?? hit)
      : operatedAt(hit, point)) ?? (intent.do === 'drag' ? hit : undefined);
  if (!operated) {
    const nearest = controlsNear(hit, point).slice(0, 3).map(nameToWrite).filter(Boolean);
    throw new Rejection(
      'target',
      `there is nothing to operate at that point.${nearest.length > 0 ? ` Nearest: ${quoteAll(nearest)}` : ''}`,
    );
  }
  const node = isToggle(operated) ? handleOf(operated) : operated;
  const isArea = intent.do === 'drag' && node.box.height > 150;
  const stated = statedScope(node, aim, recorder.wording);
  const isSpoken = mentions(wordsOf(node), stated?.row ?? stated?.section ?? '\0');
  const position =
    stated || mentions(recorder.wording.spoken, wordsOf(node)) ? undefined : aim.pick?.position;
  const counted = position ? await locateAmongAlike(recorder, node, position) : undefined;
  if (position && !counted) throw new Rejection('target', `it is not at position ${position} of any list.`);
  const on =
    isDrawn(node) && intent.do !== 'locate'
      ? undefined
      : (counted ??
        (await locatePointed(recorder, node, {
          valueFree: isArea,
          stated,
          showsData: stated && !isSpoken && showsData(node),
        })));
  if (!on && stated)
    throw new Rejection('target', 'nothing tells it from the other parts of its item; aim at another part.');
  if (!on) return { node, ...(await bySight(recorder, node, point)), areas: [around(point, 48, 32)] };
  const isLarge = node.box.width * node.box.height > 60_000;
  const item = on.length > 1 ? itemAround(node) : undefined;
  const title = item ? textsIn(item).slice(0, 1) : [];
  return {
    node: operated,
    on,
    at: fractionOf(node, point),
    areas: [isLarge ? around(point, 120, 60) : node.box, ...title.map(({ box }) => box)],
  };
}

/** A text that OCR read is stored as its picture's locator and its words. */
async function inPicture(recorder: Recorder, { match, query }: Found): Promise<Target> {
  const picture = match.node.parent as ScreenNode;
  const scopes = match.places.map((place, index) => ({ ...place, worded: query.scopes?.[index] ?? {} }));
  const outside = scopes
    .filter(({ anchor }) => !is(anchor, 'ocr'))
    .map(({ scope, worded }) => asWorded(scope, worded));
  const own = await locatePointed(recorder, picture, {
    valueFree: true,
    scopes: match.places.filter(({ anchor }) => !is(anchor, 'ocr')).map(({ scope }) => scope),
  });
  if (!own)
    throw new Rejection(
      'target',
      'nothing tells its picture from the others. Name its row or section, or give it a test id.',
    );
  const on = own.length === outside.length + 1 ? [...outside, ...own.slice(-1)] : own;
  const sight = { text: query.name, near: scopes.find(({ anchor }) => is(anchor, 'ocr'))?.worded.row };
  pinUnfollowed(query, [on, sight], recorder.wording);
  return { node: picture, on, sight, areas: [] };
}

export async function targetOf(recorder: Recorder, aim: Aim, intent: Intent): Promise<Target> {
  if ('point' in aim) return pointedAt(recorder, aim, intent);
  if (is(aim.match.node, 'ocr')) return inPicture(recorder, aim);
  const on = await locateNamed(recorder, aim);
  if (!on) throw outdated();
  return { node: aim.match.node, on, areas: [] };
}
