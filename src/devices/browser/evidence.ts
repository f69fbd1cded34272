import type { Evidence } from '../../core/decisions.js';
import { Rejection } from '../../core/errors.js';
import { centre, distanceTo, fromGrid, union, type Box, type Point } from '../../core/geometry.js';
import { hasLetters } from '../../core/labels.js';
import type { Scope } from '../../core/query.js';
import type { Locator, Step } from '../../core/steps.js';
import { mentions, sameLabel } from '../../core/text.js';
import type { Frame } from '../../loop/surface.js';
import { labelsIn } from '../../resolve/labels.js';
import { itemsBeside } from '../../resolve/lists.js';
import { itemAround, rowsSpokenOf, sectionsAround } from '../../resolve/picks.js';
import { operatedAt } from '../../resolve/point.js';
import { isField, isPicture, isRow } from '../../screen/kinds.js';
import { closest, isText, lineage, textOf, within, type ScreenNode, type Tree } from '../../screen/tree.js';
import { drawnText } from '../../vision/sight.js';
import { refuseSecretsIn } from './camera.js';
import { generalised, locatePointed, type Recorder } from './locate.js';
import { nodeAt } from './page-tree.js';
import { stateCheck, valueCheck } from './prepare.js';

export function pointOf({ x, y }: { x?: number; y?: number }, frame: Frame): Point | undefined {
  return x === undefined || y === undefined ? undefined : fromGrid({ x, y }, frame);
}

const areaOf = ({ width, height }: Box) => width * height;

/** The part of `outer` that `box` covers, in fractions of its sides. */
function partIn(outer: Box, box: Box): Box {
  const share = (at: number, start: number, length: number) =>
    Math.round(Math.min(1, Math.max(0, (at - start) / length)) * 1000) / 1000;
  const [x, y] = [share(box.x, outer.x, outer.width), share(box.y, outer.y, outer.height)];
  return {
    x,
    y,
    width: share(box.x + box.width, outer.x, outer.width) - x,
    height: share(box.y + box.height, outer.y, outer.height) - y,
  };
}

export const shownBy = (node: ScreenNode) =>
  isField(node) && node.value !== undefined ? node.value : textOf(node).replace(/\s+/g, ' ');

/** The smallest elements that show a text or hold it as their value, the one nearest to `point` first. */
export function nodesShowing(tree: Tree, text: string, point?: Point): ScreenNode[] {
  const below = (node: ScreenNode): ScreenNode[] => {
    const holdsIt = (each: ScreenNode) => !each.unseen && isField(each) && mentions(each.value ?? '', text);
    if (isText(node) || !(mentions(textOf(node), text) || within(node).some(holdsIt))) return [];
    const inner = node.children.flatMap(below);
    return inner.length > 0 ? inner : [node];
  };
  const away = ({ box }: ScreenNode) => (point ? distanceTo(box, point) : 0);
  const isPart = (node: ScreenNode) => Number(!sameLabel(shownBy(node), text));
  return below(tree.root).sort((a, b) => away(a) - away(b) || isPart(a) - isPart(b));
}

/** The row or section around a node that a claim names. A claim that names a neighbour's is refuted. */
function scopeSpokenOf(node: ScreenNode, spoken: string): Scope[] | 'another row' {
  const item = closest(node, isRow) ?? itemAround(node);
  const isOwnText = ({ row = '' }: Scope) => mentions(textOf(node), row);
  const rows = item ? rowsSpokenOf(node, item, spoken).filter((scope) => !isOwnText(scope)) : [];
  const isNamed = (other: ScreenNode) =>
    labelsIn(other).some(
      ({ text }) => hasLetters(text) && !mentions(textOf(node), text) && mentions(spoken, text),
    );
  if (
    item &&
    rows.length === 0 &&
    labelsIn(item)[0]?.node !== node &&
    !isNamed(item) &&
    itemsBeside(item).some(isNamed)
  )
    return 'another row';
  return rows.length > 0
    ? rows.slice(0, 1)
    : sectionsAround(node)
        .filter(({ section }) => section && mentions(spoken, section))
        .slice(0, 1);
}

/** Turns what a model says it sees into checks that need no model. */
export class EvidenceReader {
  constructor(
    private readonly recorder: Recorder,
    private readonly tree: Tree,
    private readonly frame: Frame,
  ) {}

  async checks(evidence: Evidence[]): Promise<Step[]> {
    const steps: Step[] = [];
    for (const each of evidence) steps.push(await this.check(each));
    return [...new Map(steps.map((step) => [JSON.stringify(step), step])).values()];
  }

  private async check(evidence: Evidence): Promise<Step> {
    const { wording } = this.recorder;
    const { kind, text = '' } = evidence;
    const point = pointOf(evidence, this.frame);
    if (kind === 'region') return this.pin(point, pointOf({ x: evidence.x2, y: evidence.y2 }, this.frame));
    if (/^(text|absent|url)$/.test(kind) && !text.trim())
      throw new Rejection('schema', `"${kind}" evidence needs text.`);
    if (kind === 'text') return this.textCheck(text, point);
    if (kind === 'url')
      return {
        do: 'expectUrl',
        value: wording.generalise(text.replace(/^\w+:\/\/[^/]+(?=\/)/, '')),
        part: true,
        settled: true,
      };
    const hit = point && (await nodeAt(this.tree.root, point));
    if (kind === 'absent')
      return { do: 'expectNoText', on: hit && this.scopeOf(hit), text: wording.generalise(text) };
    if (!point || !hit) throw new Rejection('schema', `"${kind}" evidence needs x and y.`);
    const node = operatedAt(hit, point) ?? hit;
    return kind === 'value'
      ? this.valueCheck(node, text)
      : { ...stateCheck(node, await this.locator(node, false), kind), settled: true };
  }

  private scopeOf(node: ScreenNode): Locator | undefined {
    const { wording } = this.recorder;
    const scopes = scopeSpokenOf(node, wording.spoken);
    if (scopes === 'another row')
      throw new Rejection('evidence', 'that is in another row than the one that the claim names.');
    return scopes.length > 0 ? scopes.map((scope) => generalised(scope, wording)) : undefined;
  }

  private async locator(node: ScreenNode, valueFree: boolean): Promise<Locator> {
    this.scopeOf(node);
    const locator = await locatePointed(this.recorder, node, { valueFree });
    if (!locator) throw new Rejection('evidence', 'that place cannot be found again; cite something else.');
    return locator;
  }

  private async valueCheck(node: ScreenNode, text: string): Promise<Step> {
    const { wording } = this.recorder;
    return {
      ...valueCheck(node, await this.locator(node, true), { value: wording.typed(text) }, wording),
      settled: true,
    };
  }

  private async textCheck(text: string, point?: Point): Promise<Step> {
    const { wording } = this.recorder;
    const template = wording.generalise(text);
    const all = nodesShowing(this.tree, text, point);
    // With no point, the place that the claim names is the one that is meant.
    const isNamed = (each: ScreenNode) =>
      Array.isArray(scopeSpokenOf(each, wording.spoken)) && scopeSpokenOf(each, wording.spoken).length > 0;
    const node = (point ? undefined : all.slice(0, 12).find(isNamed)) ?? all[0];
    if (!node)
      return mentions(this.frame.text, text) ? { do: 'expectText', text: template } : this.seenCheck(text);
    if (/^(input|textarea|select)$/.test(node.tag)) return this.valueCheck(node, text);
    const scope = this.scopeOf(node);
    // A figure, or a text that stands in several places, proves something only where it is.
    const on =
      (hasLetters(text) && all.length === 1) || (scope && hasLetters(text))
        ? undefined
        : await locatePointed(this.recorder, node, { valueFree: true });
    return on && sameLabel(shownBy(node), text)
      ? { do: 'expectContent', on, value: template, settled: true }
      : { do: 'expectText', on: on ?? scope, text: template };
  }

  private async seenCheck(text: string): Promise<Step> {
    for (const canvas of this.tree.nodes.filter(
      (node) => isPicture(node) && node.tag === 'canvas' && !node.unseen,
    )) {
      const on = await locatePointed(this.recorder, canvas, { valueFree: true });
      if (!on || !(await drawnText(text).observe(await this.recorder.resolve(on)))[0]) continue;
      return { do: 'expectSeen', on, text: this.recorder.wording.generalise(text) };
    }
    throw new Rejection('evidence', `"${text.slice(0, 60)}" is not on the screen.`);
  }

  /** Holds on to the picture of the cited box, for a claim that no reading can say. */
  private async pin(corner?: Point, opposite?: Point): Promise<Step> {
    const dot = (point: Point) => ({ ...point, width: 0, height: 0 });
    const cited = corner && union(dot(corner), dot(opposite ?? corner));
    const hit = (cited && (await nodeAt(this.tree.root, centre(cited)))) ?? this.tree.root;
    const drawing = lineage(hit).findLast(({ tag }) => /^(svg|canvas|img)$/.test(tag));
    const box = cited && cited.width > 8 && cited.height > 8 ? cited : (drawing ?? hit).box;
    // A box is drawn by eye, so an element that covers nearly all of it is the one meant.
    const holdsBox = (node: ScreenNode) =>
      areaOf(partIn(node.box, box)) * areaOf(node.box) > areaOf(box) * 0.8;
    for (const node of lineage(drawing ?? hit).filter(holdsBox)) {
      const on = await locatePointed(this.recorder, node, { valueFree: true, scopes: [] });
      if (!on) continue;
      const part = areaOf(partIn(node.box, box)) > 0.9 ? undefined : partIn(node.box, box);
      await refuseSecretsIn(this.recorder.page, part ? box : node.box);
      const [{ toPin }, { decode, partOf }] = await Promise.all([
        import('../../vision/compare.js'),
        import('../../vision/picture.js'),
      ]);
      const image = await (await this.recorder.resolve(on)).screenshot({ scale: 'css' });
      return { do: 'pinPicture', on, part, picture: await toPin(partOf(await decode(image), part)) };
    }
    throw new Rejection('evidence', 'that region cannot be found again.');
  }
}
