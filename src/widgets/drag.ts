import { setTimeout as pause } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import { watchContext } from '../runtime/watch.js';

interface DragPlaces {
  sourcePosition?: { x: number; y: number };
  targetPosition?: { x: number; y: number };
}

/** Pixels after which a press counts as a drag. */
const DRAG_THRESHOLD = 12;

/** Moves as a hand does. Many libraries see no drag in Playwright's one jump, and look for the target on a timer. */
export async function dragOnto(source: Locator, target: Locator, places: DragPlaces = {}): Promise<void> {
  const { mouse } = source.page();
  const { patience: timeout } = await watchContext(source.page().context());
  const pointIn = async (element: Locator, position?: { x: number; y: number }) => {
    const { x = 0, y = 0, width = 0, height = 0 } = (await element.boundingBox({ timeout })) ?? {};
    return { x: x + (position?.x ?? width / 2), y: y + (position?.y ?? height / 2) };
  };
  await target.scrollIntoViewIfNeeded({ timeout });
  await source.hover({ position: places.sourcePosition, timeout });
  const from = await pointIn(source, places.sourcePosition);
  // Once the drag has begun, the items make room for it and a copy of it may have its name.
  let to = await pointIn(target, places.targetPosition);
  const handle = await target.elementHandle({ timeout });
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
  await mouse.move(to.x, to.y);
  await mouse.up();
}
