// What plain Playwright cannot say: places and checks that exist only in pixels. No model is used.
import type { Locator, Page } from '@playwright/test';
import { digest } from '../core/files.js';
import type { Box, Point } from '../core/geometry.js';
import type { Sight } from '../core/steps.js';
import type { Look } from '../runtime/page-matchers.js';
import { atRest } from '../runtime/rest.js';

const shotOf = (area: Page | Locator) => area.screenshot({ scale: 'css', timeout: 10_000 });

async function pictureOf(area: Page | Locator, part?: Box) {
  const { decode, partOf } = await import('./picture.js');
  return partOf(await decode(await shotOf(area)), part);
}

/** What each page's last search found, in the form of `Sight.known`. Recording stores it. */
export const lastPlaces = new WeakMap<Page, string>();

/** Where a text or a picture is now, measured from the corner of `area`. */
export async function placeOf(area: Locator, sight: Sight): Promise<Point> {
  const keyOf = (shot: Buffer) => digest(`${digest(shot)} ${sight.text} ${sight.near}`);
  let shot = await shotOf(area);
  const [key, x, y] = sight.known?.split(' ') ?? [];
  // The same pixels would be read the same way.
  if (sight.known && key === keyOf(shot)) {
    lastPlaces.set(area.page(), sight.known);
    return { x: Number(x), y: Number(y) };
  }
  const [{ waitForAnchor }, { decode }] = await Promise.all([import('./anchors.js'), import('./picture.js')]);
  const found = await waitForAnchor(sight, async (again) => {
    if (again) shot = await atRest(area.page()).then(() => shotOf(area));
    return decode(shot);
  });
  // Playwright measures from inside the border, and the picture starts outside it.
  const border = await area.evaluate((element) => ({ x: element.clientLeft, y: element.clientTop }));
  const place = { x: Math.round(found.x - border.x), y: Math.round(found.y - border.y) };
  lastPlaces.set(area.page(), `${keyOf(shot)} ${place.x} ${place.y}`);
  return place;
}

/** A text that OCR reads, at least once unless `times` is given. */
export function drawnText(text: string, { near, times }: { near?: string; times?: number } = {}): Look {
  return {
    expected: `${JSON.stringify(text)} drawn${times === undefined ? '' : ` ${times} times`}`,
    async observe(area) {
      const { countText } = await import('./anchors.js');
      let count = 0;
      for (const part of 'page' in area ? await area.all() : [area])
        count += await countText(await pictureOf(part), { text, near });
      return [times === undefined ? count > 0 : count === times, `${count} times`];
    },
  };
}

/** The picture that a model once judged. */
export function pinned(picture: string, part?: Box): Look {
  return {
    expected: 'the pinned picture',
    async observe(area) {
      const { matchesPin } = await import('./compare.js');
      return [await matchesPin(await pictureOf(area, part), picture), 'another picture'];
    },
  };
}

export async function changeOfPin(area: Page | Locator, picture: string, part?: Box): Promise<Buffer> {
  const { differenceFrom } = await import('./compare.js');
  return differenceFrom(await pictureOf(area, part), picture);
}
