import type { Evidence } from '../../core/decisions.js';
import { Rejection } from '../../core/errors.js';
import { centre, contains, distanceTo, fromGrid, union, type Box, type Point } from '../../core/geometry.js';
import { hasLetters } from '../../core/labels.js';
import type { Scope } from '../../core/query.js';
import type { Locator, Step } from '../../core/steps.js';
import { mentions, sameLabel } from '../../core/text.js';
import { isExactlyShown } from '../../loop/claims.js';
import type { Frame } from '../../loop/surface.js';
import { labelsIn } from '../../resolve/labels.js';
import { itemsBeside } from '../../resolve/lists.js';
import { itemAround, rowsSpokenOf, sectionsAround } from '../../resolve/picks.js';
import { operatedAt } from '../../resolve/point.js';
import { visibleText } from '../../runtime/index.js';
import { isField, isHeading, isPicture, isRow, isSection } from '../../screen/kinds.js';
import { closest, commonAncestor, isText, lineage, textOf, within, type ScreenNode, type Tree } from '../../screen/tree.js';
import { timesSeen } from '../../vision/sight.js';
import { refuseSecretsIn } from './camera.js';
import { generalised, locatePointed, type Recorder } from './locate.js';
import { nodeAt } from './page-tree.js';
import { stateCheck, valueCheckFor } from './prepare.js';

const LONGEST_PIN = 4000;

export function pointOf({ x, y }: { x?: number; y?: number }, frame: Frame): Point | undefined {
  return x === undefined || y === undefined ? undefined : fromGrid({ x, y }, frame);
}

export const shownBy = (node: ScreenNode) => (isField(node) && node.value !== undefined ? node.value : textOf(node).replace(/\s+/g, ' '));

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
  const isNamed = (other: ScreenNode) => labelsIn(other).some(({ text }) => hasLetters(text) && !mentions(textOf(node), text) && mentions(spoken, text));
  if (item && rows.length === 0 && labelsIn(item)[0]?.node !== node && !isNamed(item) && itemsBeside(item).some(isNamed)) return 'another row';
  return rows.length > 0 ? rows.slice(0, 1) : sectionsAround(node).filter(({ section }) => section && mentions(spoken, section)).slice(0, 1);
}

/** Turns what a model says it sees into checks that need no model. */
export class EvidenceReader {
  private readonly cited: ScreenNode[] = [];

  constructor(
    private readonly recorder: Recorder,
    private readonly tree: Tree,
    private readonly frame: Frame,
  ) {}

  async checks(evidence: Evidence[]): Promise<Step[]> {
    const steps: Step[] = [];
    for (const each of evidence) steps.push(await this.check(each));
    if (!isExactlyShown(this.recorder.wording, evidence, steps, this.frame.text)) steps.push(await this.pin());
    return [...new Map(steps.map((step) => [JSON.stringify(step), step])).values()];
  }

  private async check(evidence: Evidence): Promise<Step> {
    const { wording } = this.recorder;
    const { kind, text = '' } = evidence;
    const point = pointOf(evidence, this.frame);
    if (kind === 'region') return this.pin(point, pointOf({ x: evidence.x2, y: evidence.y2 }, this.frame));
    if (/^(text|absent|url)$/.test(kind) && !text.trim()) throw new Rejection('schema', `"${kind}" evidence needs text.`);
    if (kind === 'text') return this.textCheck(text, point);
    if (kind === 'url') return { do: 'expectUrl', value: wording.generalise(text.replace(/^\w+:\/\/[^/]+(?=\/)/, '')), part: true, settled: true };
    const hit = point && (await nodeAt(this.tree.root, point));
    if (kind === 'absent') return { do: 'expectNoText', on: hit && this.scopeOf(hit), text: wording.generalise(text) };
    if (!point || !hit) throw new Rejection('schema', `"${kind}" evidence needs x and y.`);
    const node = operatedAt(hit, point) ?? hit;
    return kind === 'value' ? this.valueCheck(node, text) : { ...stateCheck(node, await this.locator(node, false), kind), settled: true };
  }

  private scopeOf(node: ScreenNode): Locator | undefined {
    const { wording } = this.recorder;
    const scopes = scopeSpokenOf(node, wording.spoken);
    if (scopes === 'another row') throw new Rejection('evidence', 'that is in another row than the one that the claim names.');
    return scopes.length > 0 ? scopes.map((scope) => generalised(scope, wording)) : undefined;
  }

  private async locator(node: ScreenNode, valueFree: boolean): Promise<Locator> {
    this.scopeOf(node);
    const locator = await locatePointed(this.recorder, node, { valueFree });
    if (!locator) throw new Rejection('evidence', 'that place cannot be found again; cite something else.');
    this.cited.push(node);
    return locator;
  }

  private async valueCheck(node: ScreenNode, text: string): Promise<Step> {
    return { do: valueCheckFor(node), on: await this.locator(node, true), value: this.recorder.wording.typed(text), settled: true };
  }

  private async textCheck(text: string, point?: Point): Promise<Step> {
    const { wording } = this.recorder;
    const template = wording.generalise(text);
    const all = nodesShowing(this.tree, text, point);
    // With no point, the place that the claim names is the one that is meant.
    const isNamed = (each: ScreenNode) => Array.isArray(scopeSpokenOf(each, wording.spoken)) && scopeSpokenOf(each, wording.spoken).length > 0;
    const node = (point ? undefined : all.slice(0, 12).find(isNamed)) ?? all[0];
    if (!node) return mentions(this.frame.text, text) ? { do: 'expectText', text: template } : this.seenCheck(text);
    if (/^(input|textarea|select)$/.test(node.tag)) return this.valueCheck(node, text);
    const scope = this.scopeOf(node);
    this.cited.push(node);
    // A figure, or a text that stands in several places, proves something only where it is.
    const on = (hasLetters(text) && all.length === 1) || (scope && hasLetters(text)) ? undefined : await locatePointed(this.recorder, node, { valueFree: true });
    return on && sameLabel(shownBy(node), text) ? { do: 'expectContent', on, value: template, settled: true } : { do: 'expectText', on: on ?? scope, text: template };
  }

  private async seenCheck(text: string): Promise<Step> {
    for (const canvas of this.tree.nodes.filter((node) => isPicture(node) && node.tag === 'canvas' && !node.unseen)) {
      const on = await locatePointed(this.recorder, canvas, { valueFree: true });
      if (!on || (await timesSeen(await this.recorder.resolve(on), { text })) === 0) continue;
      this.cited.push(canvas);
      return { do: 'expectSeen', on, text: this.recorder.wording.generalise(text) };
    }
    throw new Rejection('evidence', `"${text.slice(0, 60)}" is not on the screen.`);
  }

  /** The smallest block that holds all that was cited, or all that lies in `box`. */
  private async region(box?: Box): Promise<ScreenNode> {
    const inside = box ? this.tree.nodes.filter((node) => !node.unseen && (isText(node) || /^(canvas|img|svg)$/.test(node.tag)) && contains(box, centre(node.box))) : this.cited;
    const [first, ...others] = inside;
    const core = first ? commonAncestor(first, ...others) : ((box && (await nodeAt(this.tree.root, centre(box)))) ?? this.tree.root);
    const drawing = lineage(core).findLast(({ tag }) => /^(svg|canvas|img)$/.test(tag));
    if (drawing || (box && others.length > 0)) return drawing ?? core;
    return closest(core, isRow)?.parent ?? closest(core, isSection) ?? (isHeading(core) || core.children.some(isText) ? core.parent : core) ?? core;
  }

  /** Holds on to the text or the picture of a region, for a claim that has no exact check. */
  private async pin(corner?: Point, opposite?: Point): Promise<Step> {
    const { page, wording } = this.recorder;
    const dot = (point: Point) => ({ ...point, width: 0, height: 0 });
    const region = await this.region(corner && union(dot(corner), dot(opposite ?? corner)));
    const share = ({ box }: ScreenNode) => (box.width * box.height) / (region.box.width * region.box.height);
    const isDrawing = !textOf(region) || within(region).some((node) => /^(canvas|svg)$/.test(node.tag) && share(node) > 0.3);
    for (const node of lineage(region)) {
      const on = await locatePointed(this.recorder, node, { valueFree: true, scopes: [] });
      if (!on) continue;
      const area = await this.recorder.resolve(on);
      const text = await visibleText(area);
      if (!isDrawing && text.length <= LONGEST_PIN) {
        // The pin must be of what was judged, not of what came while the model was thinking.
        if (!text.split('\n').every((line) => this.frame.text.includes(line))) throw new Rejection('stale', 'the screen changed; look again.');
        return { do: 'pinText', on, text: wording.typed(text.replaceAll('{', '{{')) };
      }
      await refuseSecretsIn(page, await area.boundingBox());
      const [{ toPin }, { decode }] = await Promise.all([import('../../vision/compare.js'), import('../../vision/picture.js')]);
      return { do: 'pinPicture', on, picture: await toPin(await decode(await area.screenshot({ scale: 'css' }))) };
    }
    throw new Rejection('evidence', 'that region cannot be found again.');
  }
}
