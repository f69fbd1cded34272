import type { Size } from '../../core/geometry.js';
import type { Screenshot } from '../../core/model.js';
import type { Connection } from './presets.js';

/** Under every server's own cap, so that none resizes the picture again behind our back. */
const MOST_PIXELS = { grid: 1_600_000, pixels: 1_003_520 };
const PATCH = 28;

function roundHalfToEven(value: number): number {
  const rounded = Math.round(value);
  return value % 1 === 0.5 && rounded % 2 === 1 ? rounded - 1 : rounded;
}

/** The size to which Qwen's processor brings a picture. A model that answers in pixels answers in these. */
export function smartResize(
  { width, height }: Size,
  factor: number,
  most: number,
  least = 4 * factor ** 2,
): Size {
  const sides = (toPatches: (side: number) => number) => ({
    width: Math.max(1, toPatches(width / factor)) * factor,
    height: Math.max(1, toPatches(height / factor)) * factor,
  });
  const nearest = sides(roundHalfToEven);
  const area = nearest.width * nearest.height;
  if (area > most) return sides((side) => Math.floor(side / Math.sqrt((width * height) / most)));
  return area < least ? sides((side) => Math.ceil(side * Math.sqrt(least / (width * height)))) : nearest;
}

/** The screenshot at the size in which this model is sent it. */
export async function sizedFor(
  { coordinates, maxPixels }: Connection,
  screenshot: Screenshot,
): Promise<Screenshot> {
  const most = maxPixels ?? MOST_PIXELS[coordinates];
  const shrink = Math.min(1, Math.sqrt(most / (screenshot.width * screenshot.height)));
  const size =
    coordinates === 'pixels'
      ? smartResize(screenshot, PATCH, most, 100 * PATCH ** 2)
      : { width: Math.round(screenshot.width * shrink), height: Math.round(screenshot.height * shrink) };
  if (size.width === screenshot.width && size.height === screenshot.height) return screenshot;
  const { decode, resize, toJpeg } = await import('../../vision/picture.js');
  return {
    ...size,
    mimeType: 'image/jpeg',
    data: await toJpeg(await resize(await decode(screenshot.data), size)),
  };
}
