// What plain Playwright cannot say: places and checks that exist only in pixels. No model is used.
import type { Locator, Page } from '@playwright/test';
import { GuiError } from '../core/errors.js';
import type { Box, Point } from '../core/geometry.js';
import type { Sight } from '../core/steps.js';
import { atRest } from '../runtime/rest.js';

async function pictureOf(area: Page | Locator, part?: Box) {
  const { decode, partOf } = await import('./picture.js');
  return partOf(await decode(await area.screenshot({ scale: 'css', timeout: 10_000 })), part);
}

/** Where a text or a picture is now, measured from the corner of `area`. */
export async function placeOf(area: Page | Locator, sight: Sight): Promise<Point> {
  const { waitForAnchor } = await import('./anchors.js');
  const place = await waitForAnchor(sight, async (again) => {
    if (again) await atRest('page' in area ? area.page() : area);
    return pictureOf(area);
  });
  if (!('page' in area)) throw new GuiError('A place in pixels needs an element to be measured from.');
  // Playwright measures from inside the border, and the picture starts outside it.
  const border = await area.evaluate((element) => ({ x: element.clientLeft, y: element.clientTop }));
  return { x: place.x - border.x, y: place.y - border.y };
}

export async function timesSeen(
  area: Page | Locator,
  sought: { text: string; near?: string },
): Promise<number> {
  const { countText } = await import('./anchors.js');
  const parts = 'page' in area ? await area.all() : [area];
  let count = 0;
  for (const part of parts) count += await countText(await pictureOf(part), sought);
  return count;
}

export async function looksLike(area: Page | Locator, picture: string, part?: Box): Promise<boolean> {
  const { matchesPin } = await import('./compare.js');
  return matchesPin(await pictureOf(area, part), picture);
}

export async function changeOfPin(area: Page | Locator, picture: string, part?: Box): Promise<Buffer> {
  const { differenceFrom } = await import('./compare.js');
  return differenceFrom(await pictureOf(area, part), picture);
}
