import sharp from 'sharp';
import type { Word } from 'tesseract-wasm';
import { UsageError } from '../core/errors.js';
import { digest } from '../core/files.js';
import { clip, grow, scale, shift, union, type Box } from '../core/geometry.js';
import { recognise } from './ocr-pool.js';
import { contrast, crop, type Picture } from './picture.js';
import { findTextLines } from './text-lines.js';

export interface TextLine {
  text: string;
  box: Box;
}

const READING_HEIGHT = 36;
const PADDING = 10;
const MOST_LINES = 3000;
// A doubtful digit changes the meaning, so it needs more confidence than a letter.
const LEAST_CONFIDENCE = { letters: 0.55, digits: 0.8 };

let wordsByCrop = new Map<string, TextLine[]>();

/** Dark ink on white, whatever the colours were. */
function inkOf(line: Picture): Buffer {
  const count = line.width * line.height;
  const rim = [
    0,
    line.width - 1,
    count - line.width,
    count - 1,
    line.width >> 1,
    count - 1 - (line.width >> 1),
  ];
  const spread = (at: number) =>
    rim.reduce((sum, other) => sum + contrast(line.data, at, line.data, other), 0);
  const ground = rim.reduce((best, at) => (spread(at) < spread(best) ? at : best));
  const ink = Uint8Array.from({ length: count }, (_, at) => contrast(line.data, at, line.data, ground));
  const strongest = ink.reduce((most, value) => Math.max(most, value), 1);
  return Buffer.from(ink.map((value) => 255 - (value * 255) / strongest));
}

async function legible(line: Picture): Promise<ImageData> {
  const { data, info } = await sharp(inkOf(line), {
    raw: { width: line.width, height: line.height, channels: 1 },
  })
    .resize({ height: READING_HEIGHT })
    .extend({ top: PADDING, bottom: PADDING, left: PADDING, right: PADDING, background: '#fff' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data: new Uint8ClampedArray(data), width: info.width, height: info.height, colorSpace: 'srgb' };
}

function placedIn(line: Picture, words: Word[]): TextLine[] {
  return words.flatMap(({ text, confidence, rect }) => {
    if (!text.trim()) return [];
    const sure = confidence >= (/\d/.test(text) ? LEAST_CONFIDENCE.digits : LEAST_CONFIDENCE.letters);
    const box = {
      x: rect.left - PADDING,
      y: rect.top - PADDING,
      width: rect.right - rect.left,
      height: rect.bottom - rect.top,
    };
    // A doubtful word stays as a mark, so that the rest of its line is not taken for a whole label.
    return [{ text: sure ? text.trim() : '\ufffd', box: scale(box, line.height / READING_HEIGHT) }];
  });
}

/** The words in each crop. Those with the same pixels as one read before are not read again. */
async function readCrops(crops: Picture[]): Promise<TextLine[][]> {
  const keyed = crops.map((line) => [`${line.width}:${digest(line.data)}`, line] as const);
  if (wordsByCrop.size > 20_000) wordsByCrop = new Map();
  // Held here, since another reading may start a new map while this one waits.
  const known = wordsByCrop;
  const unread = [...new Map(keyed.filter(([key]) => !known.has(key)))];
  const words = await recognise(await Promise.all(unread.map(([, line]) => legible(line))));
  unread.forEach(([key, line], at) => known.set(key, placedIn(line, words[at] as Word[])));
  return keyed.map(([key]) => known.get(key) as TextLine[]);
}

export async function readLines(
  picture: Picture,
  isWanted: (line: Box) => boolean = () => true,
): Promise<TextLine[]> {
  const areas = findTextLines(picture)
    .filter(isWanted)
    .map((found) => clip(grow(found, 2), picture));
  // Reading only some would miss a twin, or a text that must be absent.
  if (areas.length > MOST_LINES) {
    throw new UsageError(
      `finds ${areas.length} lines of text in a picture, and reads at most ${MOST_LINES}.`,
      ['Use a smaller viewport, or zoom the drawing in.'],
    );
  }
  const read = await readCrops(areas.map((area) => crop(picture, area)));
  return areas.flatMap((area, at) => {
    const words = (read[at] as TextLine[]).map((word) => ({ ...word, box: shift(word.box, area) }));
    if (!words.some((word) => /[\p{L}\p{N}+-]/u.test(word.text))) return [];
    return {
      text: words.map((word) => word.text).join(' '),
      box: words.map((word) => word.box).reduce(union),
    };
  });
}
