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

/** A digest of a canvas's own pixels, which is far quicker to get than a screenshot. Nothing where they cannot be read. */
function canvasDigest([canvas, ...others]: Element[]): string | undefined {
  if (!(canvas instanceof HTMLCanvasElement) || others.length > 0) return undefined;
  const { width, height } = canvas;
  const box = canvas.getBoundingClientRect();
  // What lies over it is part of what is seen.
  const isLayered = [...document.querySelectorAll('canvas')].some(
    (other) => other !== canvas && other.parentElement?.contains(canvas),
  );
  const copy = isLayered
    ? null
    : new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  copy?.drawImage(canvas, 0, 0);
  const pixels = new Uint32Array(copy?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(0));
  let [sum, any] = [0x811c9dc5, 0];
  for (let at = 0; at < pixels.length; at++) {
    sum = Math.imul(sum ^ (pixels[at] as number), 0x9e3779b1);
    sum ^= sum >>> 15;
    any |= (pixels[at] as number) ^ (pixels[0] as number);
  }
  // WebGL gives a blank picture once it has been shown.
  return any ? [sum, width, box.width, box.height, getComputedStyle(canvas).transform].join() : undefined;
}

/** Where a text or a picture is now, measured from the corner of `area`. */
export async function placeOf(area: Locator, sight: Sight): Promise<Point> {
  const ownPixels = () => area.evaluateAll(canvasDigest).catch(() => undefined);
  const keyOf = (pixels: string) => digest(`${pixels} ${sight.text} ${sight.near}`);
  const [key, x, y] = sight.known?.split(' ') ?? [];
  const before = await ownPixels();
  const isKnown = before !== undefined && key === keyOf(before);
  let shot = isKnown ? Buffer.alloc(0) : await shotOf(area);
  // The same pixels would be read the same way.
  if (sight.known && (isKnown || key === keyOf(digest(shot)))) {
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
  const isSteady = before !== undefined && before === (await ownPixels());
  lastPlaces.set(area.page(), `${keyOf(isSteady ? before : digest(shot))} ${place.x} ${place.y}`);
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
