import { DriftError, GuiError, quoteAll } from '../core/errors.js';
import {
  around,
  centre,
  clip,
  contains,
  distance,
  grow,
  onSameLine,
  shift,
  type Box,
  type Point,
} from '../core/geometry.js';
import { mentions, occurrences, sameLabel } from '../core/text.js';
import type { Sight } from '../core/steps.js';
import type { Wording } from '../core/wording.js';
import { findPatch } from './compare.js';
import { readLines, type TextLine } from './ocr.js';
import { crop, decode, toPng, type Picture } from './picture.js';

const PATCH_SIDES = [28, 48, 80, 140];
const ATTEMPTS = 8;

/** Keeps the places that share a line with the text `near`. */
export function beside<T extends { box: Box }>(
  places: T[],
  lines: TextLine[],
  near: string | undefined,
): T[] {
  if (near === undefined) return places;
  const anchors = lines.filter((line) => sameLabel(line.text, near));
  return places.filter((place) =>
    anchors.some((anchor) => anchor.box !== place.box && onSameLine(anchor.box, place.box)),
  );
}

/** Whether a line has the shape for a text, in any typeface from the narrowest to the widest. */
function mayRead({ width, height }: Box, text: string): boolean {
  const perCharacter = width / height / text.trim().length;
  return text.length < 4 || (perCharacter > 0.2 && perCharacter < 1.3);
}

async function placesOf(picture: Picture, { text, picture: patch, near }: Sight): Promise<{ box: Box }[]> {
  const sought = [text, near].filter((each) => each !== undefined);
  const lines =
    sought.length > 0 ? await readLines(picture, (area) => sought.some((each) => mayRead(area, each))) : [];
  const places =
    patch === undefined
      ? lines.filter((line) => sameLabel(line.text, text ?? ''))
      : findPatch(picture, await decode(Buffer.from(patch, 'base64'))).map((point) => ({
          box: around(point, 12),
        }));
  return beside(places, lines, near);
}

/** Looks a few times, since a drawing may be late. Several matches are never narrowed to one. */
export async function waitForAnchor(
  sight: Sight,
  look: (again: boolean) => Promise<Picture>,
): Promise<Point> {
  const name = sight.text === undefined ? 'the recorded picture' : quoteAll([sight.text]);
  for (let attempt = 1; ; attempt++) {
    const picture = await look(attempt > 1);
    const [place, ...twins] = await placesOf(picture, sight);
    if (twins.length > 0)
      throw new GuiError(`sees ${name} ${twins.length + 1} times.`, ['Nothing was clicked.']);
    if (place) return shift(centre(place.box), sight.offset ?? { x: 0, y: 0 });
    if (attempt < ATTEMPTS) continue;
    if (sight.fallback) return { x: sight.fallback.x * picture.width, y: sight.fallback.y * picture.height };
    throw new DriftError(`does not see ${name}${sight.near ? ` beside ${quoteAll([sight.near])}` : ''}.`);
  }
}

export async function countText(
  picture: Picture,
  { text, near }: { text: string; near?: string },
): Promise<number> {
  const lines = await readLines(picture);
  return beside(lines, lines, near).reduce((sum, line) => sum + occurrences(line.text, text), 0);
}

/** An anchor that finds `point` again and nothing else: the text under it, a picture of it, or text nearby. */
export async function anchorAt(picture: Picture, point: Point, wording: Wording): Promise<Sight | undefined> {
  const lines = (await readLines(picture)).filter((line) => !line.text.includes('\ufffd'));
  const isUnique = (line: TextLine) => lines.filter((other) => sameLabel(other.text, line.text)).length === 1;
  const under = lines.find((line) => contains(grow(line.box, line.box.height * 0.7), point));
  const neighbours = lines
    .filter(
      (line) => line !== under && isUnique(line) && onSameLine(line.box, under?.box ?? around(point, 12)),
    )
    .sort((a, b) => a.box.x - b.box.x);
  const named = neighbours.find((line) => mentions(wording.spoken, line.text));
  const nears = named ? [named.text] : [undefined, ...neighbours.map((line) => line.text)];

  const candidates: Sight[] = under ? nears.map((near) => ({ text: under.text, near })) : [];
  for (const side of PATCH_SIDES) {
    const area = clip(around(point, side), picture);
    const patch = crop(picture, area);
    if (patch.data.every((byte, at) => Math.abs(byte - (patch.data[at % 3] as number)) < 48)) continue;
    const found = { picture: (await toPng(patch)).toString('base64'), offset: offsetFrom(area, point) };
    candidates.push(...nears.slice(0, 2).map((near) => ({ ...found, near })));
  }
  const [closest] = lines
    .filter(isUnique)
    .sort((a, b) => distance(centre(a.box), point) - distance(centre(b.box), point));
  if (closest) candidates.push({ text: closest.text, offset: offsetFrom(closest.box, point) });

  for (const candidate of candidates) {
    if ((await placesOf(picture, candidate)).length !== 1) continue;
    const { text, near } = candidate;
    return { ...candidate, text: text && wording.generalise(text), near: near && wording.generalise(near) };
  }
  return undefined;
}

function offsetFrom(box: Box, point: Point): Point | undefined {
  const { x, y } = shift(point, centre(box), -1);
  return Math.hypot(x, y) < 2 ? undefined : { x: Math.round(x), y: Math.round(y) };
}
