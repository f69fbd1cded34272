import { distance, type Box, type Point } from '../core/geometry.js';
import { contrast, crop, decode, resize, toPng, type Picture } from './picture.js';

const NOTICEABLE = 48;
const PIN_WIDTH = 320;

function differences(a: Picture, b: Picture): { count: number; columns: number } {
  const columns = new Set<number>();
  let count = 0;
  for (let at = 0; at < a.width * a.height; at++) {
    if (contrast(a.data, at, b.data, at) <= NOTICEABLE) continue;
    count++;
    columns.add(at % a.width);
  }
  return { count, columns: columns.size };
}

/** Whether any of the areas differs between two screenshots. A blinking caret does not count. */
export async function changedWithin(before: Buffer, after: Buffer, areas: Box[]): Promise<boolean> {
  if (before.equals(after)) return false;
  const [old, fresh] = await Promise.all([decode(before), decode(after)]);
  if (old.width !== fresh.width || old.height !== fresh.height) return true;
  return areas.some((area) => differences(crop(old, area), crop(fresh, area)).columns > 2);
}

export async function toPin(picture: Picture): Promise<string> {
  const factor = Math.min(1, PIN_WIDTH / picture.width);
  const small = await resize(picture, {
    width: Math.round(picture.width * factor),
    height: Math.max(1, Math.round(picture.height * factor)),
  });
  return (await toPng(small)).toString('base64');
}

export async function matchesPin(picture: Picture, pin: string): Promise<boolean> {
  const pinned = await decode(Buffer.from(pin, 'base64'));
  const sameShape = Math.abs((picture.height * pinned.width) / picture.width - pinned.height) <= 2;
  return sameShape && differences(pinned, await resize(picture, pinned)).count <= 4;
}

/** The pin, the picture now and, in red, where they differ: one above the other. */
export async function differenceFrom(picture: Picture, pin: string): Promise<Buffer> {
  const before = await decode(Buffer.from(pin, 'base64'));
  const after = await resize(picture, before);
  const marked = Buffer.from(after.data.map((byte) => 170 + byte / 3));
  for (let at = 0; at < before.width * before.height; at++)
    if (contrast(before.data, at, after.data, at) > NOTICEABLE) marked.set([255, 0, 0], at * 3);
  const rule = Buffer.alloc(before.width * 3 * 2);
  return toPng({
    width: before.width,
    height: before.height * 3 + 4,
    data: Buffer.concat([before.data, rule, after.data, rule, marked]),
  });
}

/** The centre of each place where `patch` stands in `picture`. */
export function findPatch(picture: Picture, patch: Picture): Point[] {
  // Pixels unlike the patch's corner go first, so that a wrong place is given up after a few.
  const pixels = Array.from({ length: patch.width * patch.height }, (_, at) => at);
  const distinct = (at: number) => contrast(patch.data, at, patch.data, 0);
  const scatter = (at: number) => (at * 7919) % 1009;
  const order = Int32Array.from(
    pixels.sort(
      (a, b) =>
        Number(distinct(b) > NOTICEABLE) - Number(distinct(a) > NOTICEABLE) || scatter(a) - scatter(b),
    ),
  );
  const offsets = order.map((at) => Math.floor(at / patch.width) * picture.width + (at % patch.width));
  const allowed = Math.ceil(pixels.filter((at) => distinct(at) > NOTICEABLE).length * 0.03);

  const found: (Point & { misses: number })[] = [];
  for (let y = 0; y + patch.height <= picture.height; y++) {
    for (let x = 0; x + patch.width <= picture.width && found.length < 2000; x++) {
      let misses = 0;
      for (let i = 0; i < order.length && misses <= Math.min(allowed, 3 + i / 4); i++) {
        if (
          contrast(
            patch.data,
            order[i] as number,
            picture.data,
            y * picture.width + x + (offsets[i] as number),
          ) > NOTICEABLE
        )
          misses++;
        if (i === order.length - 1 && misses <= allowed)
          found.push({ x: x + patch.width / 2, y: y + patch.height / 2, misses });
      }
    }
  }
  const places: Point[] = [];
  for (const { x, y } of found.sort((a, b) => a.misses - b.misses)) {
    if (places.length < 20 && places.every((place) => distance(place, { x, y }) > 4)) places.push({ x, y });
  }
  return places;
}
