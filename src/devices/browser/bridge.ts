import type { Frame, Locator, Page } from '@playwright/test';
import { readAsset } from '../../core/assets.js';
import { shift, type Box, type Point } from '../../core/geometry.js';
import type { PageApi } from './page/index.js';

/** An element that the page script holds on to. */
export interface Handle {
  frame: Frame;
  id: number;
}

type WithApi = Record<symbol, Record<string, (...args: unknown[]) => unknown> | undefined>;
let script: string | undefined;

/** Calls the page script, and installs it first in a document that lacks it. */
export async function ask<Name extends keyof PageApi>(
  frame: Frame,
  name: Name,
  ...args: Parameters<PageApi[Name]>
): Promise<ReturnType<PageApi[Name]>> {
  // One JSON string crosses over far faster than a structure does.
  const send = () =>
    frame.evaluate(
      (call) => {
        const api = (window as unknown as WithApi)[Symbol.for('sightspec')];
        return api && JSON.stringify({ answer: api[call.name]?.(...call.args) });
      },
      { name, args: args as unknown[] },
    );
  const reply = (await send()) ?? (await frame.evaluate((script ??= readAsset('page.js'))).then(send));
  if (!reply) throw new Error('The page navigated while it was being read.');
  return (JSON.parse(reply) as { answer: ReturnType<PageApi[Name]> }).answer;
}

export function askAbout(locator: Locator, name: 'is' | 'isCovered', id?: number): Promise<boolean> {
  return locator
    .evaluateAll(
      (found, call) =>
        (window as unknown as WithApi)[Symbol.for('sightspec')]?.[call.name]?.(found, call.id) === true,
      { name, id },
    )
    .catch(() => false);
}

export async function ownerOf(frame: Frame): Promise<Handle | undefined> {
  const parent = frame.parentFrame();
  if (!parent) return undefined;
  await ask(parent, 'viewport');
  const element = await frame.frameElement();
  const id = await element.evaluate(
    (owner) => (window as unknown as WithApi)[Symbol.for('sightspec')]?.idOf?.(owner) as number,
  );
  return { frame: parent, id };
}

export async function elementOf({ frame, id }: Handle) {
  const found = await frame.evaluateHandle(
    (wanted) => (window as unknown as WithApi)[Symbol.for('sightspec')]?.byId?.(wanted) as Element,
    id,
  );
  return found.asElement();
}

/** Where a frame's document starts, in the coordinates of the main document. */
async function originOf(frame: Frame): Promise<Point> {
  const owner = await ownerOf(frame);
  if (!owner) return { x: 0, y: 0 };
  const { box, inset } = await ask(owner.frame, 'describe', owner.id);
  return shift(shift(inset, box), await originOf(owner.frame));
}

/** Converts boxes of a frame's document to pixels of a screenshot. */
export async function toScreen(frame: Frame, boxes: Box[]): Promise<Box[]> {
  const [origin, view] = await Promise.all([originOf(frame), ask(frame.page().mainFrame(), 'viewport')]);
  return boxes.map((box) => ({
    x: (box.x + origin.x - view.x) * view.scale,
    y: (box.y + origin.y - view.y) * view.scale,
    width: box.width * view.scale,
    height: box.height * view.scale,
  }));
}

/** The innermost frame under a point of a screenshot, and the point in that frame's document. */
export async function frameAt(page: Page, point: Point): Promise<{ frame: Frame; point: Point }> {
  let frame = page.mainFrame();
  const view = await ask(frame, 'viewport');
  let local = { x: point.x / view.scale + view.x, y: point.y / view.scale + view.y };
  while (frame.childFrames().length > 0) {
    const id = await ask(frame, 'elementAt', local);
    const child = id === undefined ? undefined : await (await elementOf({ frame, id }))?.contentFrame();
    if (id === undefined || !child) break;
    const { box, inset } = await ask(frame, 'describe', id);
    local = shift(shift(local, box, -1), inset, -1);
    frame = child;
  }
  return { frame, point: local };
}

/** The frames that a person can see, main frame first. */
export async function shownFrames(page: Page): Promise<Frame[]> {
  const below = async (frame: Frame): Promise<Frame[]> => {
    const children = frame
      .childFrames()
      .filter((child) => child.url())
      .map(async (child) => {
        const shown = await child.frameElement().then(
          (owner) => owner.isVisible(),
          () => false,
        );
        return shown ? below(child) : [];
      });
    return [frame, ...(await Promise.all(children)).flat()];
  };
  return below(page.mainFrame());
}
