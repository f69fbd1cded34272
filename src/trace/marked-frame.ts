import type { Mark } from '../core/events.js';
import type { Size } from '../core/geometry.js';
import { markShapes } from './mark.js';

/** Wrapping the JPEG in an SVG marks it without decoding it, so replay needs no image library. */
export function markedFrame(frame: Size & { image: Buffer }, mark: Mark): string {
  const size = `width="${frame.width}" height="${frame.height}"`;
  const picture = `<image ${size} href="data:image/jpeg;base64,${frame.image.toString('base64')}"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${frame.width} ${frame.height}">${picture}${markShapes(mark, frame)}</svg>`;
}
