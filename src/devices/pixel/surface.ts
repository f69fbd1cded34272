import { setTimeout as pause } from 'node:timers/promises';
import type { Evidence } from '../../core/decisions.js';
import { GuiError, Rejection, UsageError } from '../../core/errors.js';
import { digest } from '../../core/files.js';
import { around, grow, overlaps, type Box, type Point } from '../../core/geometry.js';
import type { RelayedInput } from '../../core/person.js';
import { holdsSecret } from '../../core/redact.js';
import { concealed } from '../../core/concealed.js';
import { describeStep, isCheck } from '../../core/step-facts.js';
import type { Sight, Step, StepOf } from '../../core/steps.js';
import { render, type Params } from '../../core/template.js';
import type { Wording } from '../../core/wording.js';
import type { Device } from '../../loop/device.js';
import type { Aim, Frame, Intent, PerformOptions, Prepared, Surface } from '../../loop/surface.js';
import { nodesFromLines } from '../../screen/pixels.js';
import { link, type Tree } from '../../screen/tree.js';
import { anchorAt, countText, waitForAnchor } from '../../vision/anchors.js';
import { matchesPin, toPin } from '../../vision/compare.js';
import { readLines } from '../../vision/ocr.js';
import { decode, paint, toJpeg, type Picture } from '../../vision/picture.js';

const LONGEST_SETTLE = 3000;
const MOST_SWIPES = 30;
const WAYS = { down: [0, -1], up: [0, 1], right: [-1, 0], left: [1, 0] } as const;

const unsupported = (what: string) => new UsageError(`cannot ${what} on a device that is only pixels.`);

async function refuseSecretsIn(picture: Picture, area: Box): Promise<void> {
  if ((await readLines(picture)).some(({ text, box }) => overlaps(box, area) && showsSecret(text)))
    throw new Rejection('policy', 'a picture of that place would show a secret.');
}

/** OCR may misread a secret, so any four characters of one count. */
function showsSecret(text: string): boolean {
  const holdsPart = (value: string) =>
    [...value].some((_, at) => at + 4 <= value.length && text.includes(value.slice(at, at + 4)));
  return holdsSecret(text) || [...concealed().keys()].some(holdsPart);
}

/** A `Device` as the loop sees it. All that it knows of the screen, it reads from screenshots. */
export class PixelSurface implements Surface {
  readonly url = 'device';
  private scrolled = false;

  constructor(
    private readonly device: Device,
    private readonly findTimeout: number,
  ) {}

  private async shot(): Promise<Buffer> {
    return Buffer.from(await this.device.screenshot());
  }

  private async picture(): Promise<Picture> {
    return decode(await this.shot());
  }

  /** Pixels are the only signal here: the screen rests when two screenshots in a row are the same. */
  async settle(): Promise<boolean> {
    const deadline = Date.now() + LONGEST_SETTLE;
    for (let before = await this.shot(), changed = false; Date.now() < deadline;) {
      await pause(80);
      const now = await this.shot();
      if (now.equals(before)) return changed;
      [before, changed] = [now, true];
    }
    return true;
  }

  async observe(): Promise<Frame> {
    const picture = await this.picture();
    const lines = await readLines(picture);
    for (const { text, box } of lines) if (showsSecret(text)) paint(picture, grow(box, 4));
    const image = await toJpeg(picture);
    return {
      id: digest(image),
      image,
      width: picture.width,
      height: picture.height,
      url: this.url,
      notes: [],
      text: lines.map(({ text }) => text).join('\n'),
    };
  }

  snapshot = () => this.observe();

  /** The whole screen is one picture. */
  async read(): Promise<Tree> {
    const { width, height } = await this.picture();
    const box = { x: 0, y: 0, width, height };
    return link({ ref: 0, tag: 'body', box, children: [{ ref: 1, tag: 'canvas', box }] });
  }

  async readPictures({ root }: Tree): Promise<Tree> {
    const canvas = { ref: 1, tag: 'canvas', box: root.box };
    const children = nodesFromLines(await readLines(await this.picture()), canvas);
    return link({ ref: 0, tag: 'body', box: root.box, children: [{ ...canvas, children }] });
  }

  async scan<T>(probe: () => Promise<T | undefined>): Promise<T | undefined> {
    for (let swipes = 0; swipes < MOST_SWIPES && this.device.swipe; swipes++) {
      const before = await this.shot();
      await this.scroll('down');
      if (before.equals(await this.shot())) break;
      const found = await probe();
      this.scrolled = found !== undefined;
      if (this.scrolled) return found;
    }
    return undefined;
  }

  private async sightOf(aim: Aim, wording: Wording): Promise<Sight> {
    if ('match' in aim) return { text: aim.query.name, near: aim.query.scopes?.at(-1)?.row };
    const picture = await this.picture();
    const sight = await anchorAt(picture, aim.point, wording);
    if (sight?.picture) await refuseSecretsIn(picture, around(aim.point, 140));
    if (!sight) throw new Rejection('target', 'nothing at that point could be found again.');
    return sight;
  }

  async prepare(intent: Intent, wording: Wording): Promise<Prepared> {
    const { aim } = intent;
    const areas = aim && 'point' in aim ? [around(aim.point, 96, 48)] : [];
    if (intent.do === 'scroll') return { steps: [{ do: 'scroll', direction: intent.direction }], areas: [] };
    if (intent.do === 'drag' && 'point' in intent.aim && 'point' in intent.to) {
      // A swipe from blank space is a scroll; only one from a thing drags it.
      const [dx, dy] = [intent.to.point.x - intent.aim.point.x, intent.to.point.y - intent.aim.point.y];
      const sight = await this.sightOf(intent.aim, wording).catch(() => undefined);
      const isScroll = !sight || (Math.abs(dy) > Math.abs(dx) && !/\bdrag/i.test(wording.spoken));
      const direction = Math.abs(dy) > Math.abs(dx) ? (dy < 0 ? 'down' : 'up') : dx < 0 ? 'right' : 'left';
      const offset = {
        x: Math.round(dx + (sight?.offset?.x ?? 0)),
        y: Math.round(dy + (sight?.offset?.y ?? 0)),
      };
      return isScroll
        ? { steps: [{ do: 'scroll', direction }], areas: [] }
        : { steps: [{ do: 'drag', sight, toSight: { ...sight, offset } }], areas };
    }
    const sight = aim && (await this.sightOf(aim, wording));
    if (intent.do === 'drag')
      return { steps: [{ do: 'drag', sight, toSight: await this.sightOf(intent.to, wording) }], areas };
    if (intent.do === 'fill')
      return {
        steps: [...(sight ? [{ do: 'click', sight } as const] : []), { do: 'type', value: intent.value }],
        areas,
      };
    if (intent.do === 'click' || intent.do === 'doubleClick' || intent.do === 'longPress')
      return { steps: [{ do: intent.do, sight }], areas };
    throw new Rejection('target', `"${intent.do}" is not possible on this device.`);
  }

  async checksFor(evidence: Evidence[], _frame: Frame, wording: Wording): Promise<Step[]> {
    const steps = evidence.flatMap(({ kind, text }): Step[] =>
      kind === 'text' && text ? [{ do: 'expectSeen', text: wording.generalise(text) }] : [],
    );
    if (steps.length === evidence.length) return steps;
    const picture = await this.picture();
    await refuseSecretsIn(picture, { x: 0, y: 0, ...picture });
    return [...steps, { do: 'pinPicture', picture: await toPin(picture) }];
  }

  async holds(step: Step, params: Params): Promise<boolean> {
    if (step.do === 'pinPicture') return matchesPin(await this.picture(), step.picture);
    if (step.do !== 'expectSeen') throw unsupported(describeStep(step, params));
    const count = await countText(await this.picture(), {
      text: render(step.text, params),
      near: step.near && render(step.near, params),
    });
    return step.times === undefined ? count > 0 : count === Number(render(step.times, params));
  }

  async perform(step: Step, { params, learn, timeout, onFrame }: PerformOptions) {
    const done = learn && this.scrolled ? { ...step, scrolls: true as const } : step;
    this.scrolled = false;
    const place = (sight: Sight = {}) => {
      const filled = {
        ...sight,
        text: sight.text && render(sight.text, params),
        near: sight.near && render(sight.near, params),
        fallback: undefined,
      };
      return waitForAnchor(filled, async (again) => {
        if (again) await (step.scrolls ? this.scroll('down') : this.settle());
        return this.picture();
      });
    };
    const point = 'sight' in step && step.sight ? await place(step.sight) : undefined;
    const to = step.do === 'drag' ? await place(step.toSight) : undefined;
    if (isCheck(step)) {
      const deadline = Date.now() + (timeout ?? this.findTimeout);
      while (!(await this.holds(step, params))) {
        if (Date.now() > deadline) throw new GuiError(`did not ${describeStep(step, params)}.`);
        await (step.scrolls ? this.scroll('down') : pause(100));
      }
    }
    onFrame?.(await this.observe(), point && { point, to });
    if (!isCheck(step)) await this.send(step, params, point, to).then(() => this.settle());
    return { step: done };
  }

  private async send(step: Step, params: Params, point?: Point, to?: Point): Promise<void> {
    if (step.do === 'type') return this.device.type(render(step.value, params, true));
    if (step.do === 'press') return this.press(render(step.key, params));
    if (step.do === 'back') return this.press('Back');
    if (step.do === 'scroll') return this.scroll(step.direction);
    if (point && step.do === 'click') return this.device.tap(point);
    if (point && step.do === 'doubleClick') return this.device.tap(point).then(() => this.device.tap(point));
    // A swipe that goes nowhere is a long press.
    if (point && (step.do === 'longPress' || step.do === 'drag'))
      return this.swipe(point, to ?? point, to ? 600 : 900);
    throw unsupported(describeStep(step, params));
  }

  private press(key: string): Promise<void> {
    return this.device.press?.(key) ?? Promise.reject(unsupported('press keys'));
  }

  private swipe(from: Point, to: Point, milliseconds: number): Promise<void> {
    return this.device.swipe?.(from, to, milliseconds) ?? Promise.reject(unsupported('swipe'));
  }

  private async scroll(direction: StepOf<'scroll'>['direction']): Promise<void> {
    const { width, height } = await this.picture();
    const [dx, dy] = WAYS[direction];
    const at = (sign: number) => ({
      x: width * (0.5 + sign * dx * 0.25),
      y: height * (0.5 + sign * dy * 0.25),
    });
    await this.swipe(at(-1), at(1), 500);
    await this.settle();
  }

  relay(input: RelayedInput): Promise<void> {
    if ('dialog' in input) return Promise.resolve();
    if ('click' in input) return this.device.tap(input.click);
    if ('scroll' in input) return this.scroll(input.scroll > 0 ? 'down' : 'up');
    return 'text' in input ? this.device.type(input.text) : this.press(input.key);
  }
}
