import type { Evidence } from '../../core/decisions.js';
import { Rejection } from '../../core/errors.js';
import { fromGrid, shift, union, type Point } from '../../core/geometry.js';
import { mentions, sameLabel } from '../../core/labels.js';
import type { Locator, Step } from '../../core/steps.js';
import type { Wording } from '../../core/wording.js';
import { isExactlyShown } from '../../loop/claims.js';
import type { Frame } from '../../loop/surface.js';
import { timesSeen } from '../../plans/sight.js';
import { timesShown, visibleText } from '../../plans/support/index.js';
import { ask, frameAt, shownFrames, type Handle } from './bridge.js';
import { refuseSecretsIn } from './camera.js';
import { locate } from './locate.js';
import { handleAt, stateCheck, valueCheckFor, type Workbench } from './prepare.js';

const LONGEST_PIN = 4000;

export function pointOf({ x, y }: { x?: number; y?: number }, frame: Frame): Point | undefined {
  return x === undefined || y === undefined ? undefined : fromGrid({ x, y }, frame);
}

/** The elements that show a text, the one nearest to `point` first. */
export async function handlesShowing(bench: Workbench, text: string, point?: Point): Promise<Handle[]> {
  const hit = point && (await frameAt(bench.page, point));
  const frames = new Set([...(hit ? [hit.frame] : []), ...(await shownFrames(bench.page))]);
  const found = [...frames].map(async (frame) =>
    (await ask(frame, 'showing', text, frame === hit?.frame ? hit.point : undefined)).map((id) => ({
      frame,
      id,
    })),
  );
  return (await Promise.all(found)).flat();
}

/** Turns what a model says it sees into checks that need no model. */
export class EvidenceReader {
  private readonly cited: Handle[] = [];

  constructor(
    private readonly bench: Workbench,
    private readonly frame: Frame,
    private readonly wording: Wording,
  ) {}

  async checks(evidence: Evidence[]): Promise<Step[]> {
    const steps: Step[] = [];
    for (const each of evidence) steps.push(await this.check(each));
    if (!isExactlyShown(this.wording, evidence, steps, this.frame.text)) steps.push(await this.pin());
    return [...new Map(steps.map((step) => [JSON.stringify(step), step])).values()];
  }

  private async check(evidence: Evidence): Promise<Step> {
    const { kind, text = '' } = evidence;
    const point = pointOf(evidence, this.frame);
    if (kind === 'region') return this.pin(point, pointOf({ x: evidence.x2, y: evidence.y2 }, this.frame));
    if (/^(text|absent|url)$/.test(kind) && !text.trim())
      throw new Rejection('schema', `"${kind}" evidence needs text.`);
    if (kind === 'text') return this.textCheck(text, point);
    if (kind === 'url')
      return {
        do: 'expectUrl',
        value: this.wording.generalise(text.replace(/^\w+:\/\/[^/]+(?=\/)/, '')),
        part: true,
      };
    if (kind === 'absent')
      return {
        do: 'expectNoText',
        on: point && (await this.namedScope(await handleAt(this.bench.page, point))),
        text: this.wording.generalise(text),
      };
    if (!point) throw new Rejection('schema', `"${kind}" evidence needs x and y.`);
    const handle = await handleAt(this.bench.page, point);
    if (kind === 'value') return this.valueCheck(handle, text);
    await this.namedScope(handle);
    return stateCheck(await ask(handle.frame, 'describe', handle.id), await this.locator(handle), kind);
  }

  private async locator(handle: Handle, valueFree?: string[]): Promise<Locator> {
    const located = await locate(handle, this.wording, this.bench.resolve, { valueFree });
    if (!located) throw new Rejection('evidence', 'that place cannot be found again; cite something else.');
    this.cited.push(handle);
    return located.locator;
  }

  private async namedScope(handle: Handle): Promise<Locator | undefined> {
    const { found, wrongRow } = await ask(handle.frame, 'namedScope', handle.id, this.wording.spoken);
    if (wrongRow)
      throw new Rejection('evidence', 'that is in another row than the one that the claim names.');
    return (
      found &&
      (
        await locate({ frame: handle.frame, id: found.id }, this.wording, this.bench.resolve, {
          candidates: found.candidates,
        })
      )?.locator
    );
  }

  private async valueCheck(handle: Handle, text: string): Promise<Step> {
    const facts = await ask(handle.frame, 'describe', handle.id);
    const kind = valueCheckFor(facts);
    await this.namedScope(handle);
    return { do: kind, on: await this.locator(handle, [text]), value: this.wording.typed(text) };
  }

  private async textCheck(text: string, point?: Point): Promise<Step> {
    const template = this.wording.generalise(text);
    const all = await handlesShowing(this.bench, text, point);
    if (all.length === 0)
      return mentions(this.frame.text, text) ? { do: 'expectText', text: template } : this.seenCheck(text);

    // With no point, the place that the claim names is the one that is meant.
    const scopes = await Promise.all(
      all
        .slice(0, point ? 1 : 12)
        .map((handle) => ask(handle.frame, 'namedScope', handle.id, this.wording.spoken)),
    );
    const handle = all[
      Math.max(
        0,
        scopes.findIndex(({ found, wrongRow }) => found && !wrongRow),
      )
    ] as Handle;
    const facts = await ask(handle.frame, 'describe', handle.id);
    if (/^(input|textarea|select)$/.test(facts.tag)) return this.valueCheck(handle, text);
    const scope = await this.namedScope(handle);
    const isFigure = !/\p{L}{2}/u.test(text);
    const area = scope ? await this.bench.resolve(scope, this.wording) : this.bench.page;
    if (!isFigure && (await timesShown(area, text)) === 1) {
      this.cited.push(handle);
      return { do: 'expectText', on: scope, text: template };
    }
    // A figure, or a text that stands in several places, proves something only where it is.
    const on = await this.locator(handle, [text]).catch(
      () => scope ?? (isFigure ? this.locator(handle) : undefined),
    );
    const isWhole = on !== scope && sameLabel(facts.text, text);
    return on && isWhole
      ? { do: 'expectContent', on, value: template }
      : { do: 'expectText', on, text: template };
  }

  private async seenCheck(text: string): Promise<Step> {
    const frame = this.bench.page.mainFrame();
    for (const { id } of await ask(frame, 'pictures', { purpose: 'inspect', scopes: [], params: [] })) {
      const on = (await locate({ frame, id }, this.wording, this.bench.resolve, { valueFree: [] }))?.locator;
      if (!on || (await timesSeen(await this.bench.resolve(on, this.wording), { text })) === 0) continue;
      this.cited.push({ frame, id });
      return { do: 'expectSeen', on, text: this.wording.generalise(text) };
    }
    throw new Rejection('evidence', `"${text.slice(0, 60)}" is not on the screen.`);
  }

  /** Holds on to the text or the picture of a region, for a claim that has no exact check. */
  private async pin(corner?: Point, opposite?: Point): Promise<Step> {
    const hit = corner && (await frameAt(this.bench.page, corner));
    const frame = hit?.frame ?? this.cited[0]?.frame ?? this.bench.page.mainFrame();
    const far = hit && corner && shift(opposite ?? corner, shift(hit.point, corner, -1));
    const box = hit && far && union({ ...hit.point, width: 0, height: 0 }, { ...far, width: 0, height: 0 });
    const region = await ask(
      frame,
      'region',
      box ? [] : this.cited.filter((each) => each.frame === frame).map(({ id }) => id),
      box,
    );
    for (let id: number | undefined = region.id; id !== undefined; id = await ask(frame, 'parent', id)) {
      const on = (
        await locate({ frame, id }, this.wording, this.bench.resolve, { valueFree: [], scopes: [] })
      )?.locator;
      if (!on) continue;
      const area = await this.bench.resolve(on, this.wording);
      const text = await visibleText(area);
      if (!region.drawn && text.length <= LONGEST_PIN) {
        // The pin must be of what was judged, not of what came while the model was thinking.
        if (!text.split('\n').every((line) => this.frame.text.includes(line)))
          throw new Rejection('stale', 'the screen changed; look again.');
        return { do: 'pinText', on, text: this.wording.typed(text.replaceAll('{', '{{')) };
      }
      await refuseSecretsIn(this.bench.page, await area.boundingBox());
      const [{ toPin }, { decode }] = await Promise.all([
        import('../../vision/compare.js'),
        import('../../vision/picture.js'),
      ]);
      return {
        do: 'pinPicture',
        on,
        picture: await toPin(await decode(await area.screenshot({ scale: 'css' }))),
      };
    }
    throw new Rejection('evidence', 'that region cannot be found again.');
  }
}
