import { setTimeout as pause } from 'node:timers/promises';
import type { ElementHandle, Locator } from '@playwright/test';
import { type Expected, expecting } from '../runtime/actions.js';
import { atRest, requestsDone } from '../runtime/rest.js';
import { visibleText } from '../runtime/showing.js';
import { watchContext } from '../runtime/watch.js';
import { changesSomething } from './outcome.js';
import { followWrites } from './read-back.js';
import { Widget } from './widget.js';

interface DragPlaces {
  sourcePosition?: { x: number; y: number };
  targetPosition?: { x: number; y: number };
}

/** Pixels after which a press counts as a drag. */
const DRAG_THRESHOLD = 12;

async function pointIn(element: ElementHandle, position?: { x: number; y: number }) {
  const { x = 0, y = 0, width = 0, height = 0 } = (await element.boundingBox()) ?? {};
  return { x: x + (position?.x ?? width / 2), y: y + (position?.y ?? height / 2) };
}

/** Moves as a hand does. Many libraries see no drag in Playwright's one jump, and look for the target on a timer. */
async function drag(source: Locator, target: Locator, places: DragPlaces): Promise<void> {
  const { mouse } = source.page();
  const { patience: timeout } = await watchContext(source.page().context());
  await target.scrollIntoViewIfNeeded({ timeout });
  await source.hover({ position: places.sourcePosition, timeout });
  // Once the drag has begun, the items make room for it and a copy of it may have its name.
  const [card, goal] = await Promise.all([Widget.of(source), Widget.of(target)]);
  const list = places.targetPosition ? undefined : await goal.listFor(card);
  const handle = list ? await goal.element(list.ref) : goal.handle;
  const from = await pointIn(card.handle, places.sourcePosition);
  let to = await pointIn(handle, list?.position ?? places.targetPosition);
  const start = await handle.boundingBox();
  await mouse.down();
  const share = Math.min(1, DRAG_THRESHOLD / Math.hypot(to.x - from.x, to.y - from.y));
  await mouse.move(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share, { steps: 3 });
  await pause(60);
  const { width = Infinity, height = Infinity } = source.page().viewportSize() ?? {};
  if (start && (to.x < 0 || to.y < 0 || to.x > width || to.y > height)) {
    await handle.scrollIntoViewIfNeeded({ timeout });
    const now = (await handle.boundingBox()) ?? start;
    to = { x: to.x + now.x - start.x, y: to.y + now.y - start.y };
  }
  await mouse.move(to.x, to.y, { steps: 10 });
  await pause(120);
  // A list moves when the one above it gives up the card.
  if (list && (await handle.boundingBox())?.y !== start?.y) {
    to = await pointIn(handle, list.position);
    await mouse.move(to.x, to.y, { steps: 3 });
    await pause(120);
  }
  await mouse.move(to.x, to.y);
  await mouse.up();
}

export async function dragOnto(
  source: Locator,
  target: Locator,
  options: DragPlaces & Expected = {},
): Promise<void> {
  const page = source.page();
  await expecting(page, options, async () => {
    // What is drawn in a canvas moves with no change that could be read.
    if (options.sourcePosition ?? options.opens) return drag(source, target, options);
    const [card, goal] = await Promise.all([Widget.of(source), Widget.of(target)]);
    const offset = async () => {
      const [from, to] = [await pointIn(card.handle), await pointIn(goal.handle)];
      return [Math.round(to.x - from.x), Math.round(to.y - from.y)];
    };
    const read = () =>
      atRest(page, { longestTimer: 300 }).then(() => Promise.all([visibleText(page), offset()]));
    const [start, before, writes] = [String(await offset()), String(await read()), await followWrites(page)];
    let hasMoved = false;
    const drop = async () => {
      await drag(source, target, options);
      hasMoved = String(await offset()) !== start;
    };
    if (!(await changesSomething(page, read, drop))) throw new Error('Nothing came of the drag.');
    const wasAnswered = await requestsDone(page);
    const isBack =
      writes() === 'refused'
        ? String(await offset()) === start
        : hasMoved && wasAnswered && String(await read()) === before;
    if (isBack) throw new Error('It went back to where it was.');
  });
}
