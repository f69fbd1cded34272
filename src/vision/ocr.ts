import fs from 'node:fs';
import { createRequire } from 'node:module';
import { gunzipSync } from 'node:zlib';
import sharp from 'sharp';
import { createOCREngine, type OCREngine } from 'tesseract-wasm';
import { digest } from '../core/files.js';
import { clip, grow, scale, shift, union, type Box } from '../core/geometry.js';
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

let engine: Promise<OCREngine> | undefined;
const wordsByCrop = new Map<string, TextLine[]>();

async function startEngine(): Promise<OCREngine> {
  const require = createRequire(import.meta.url);
  const wasmBinary = fs.readFileSync(
    require.resolve('tesseract-wasm').replace(/lib\.js$/, 'tesseract-core.wasm'),
  );
  const started = await createOCREngine({ wasmBinary });
  started.loadModel(
    gunzipSync(fs.readFileSync(require.resolve('@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz'))),
  );
  const settings = { user_defined_dpi: '300', tessedit_do_invert: '0', debug_file: '/dev/null' };
  for (const [name, value] of Object.entries(settings)) started.setVariable(name, value);
  return started;
}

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

async function readCrop(line: Picture): Promise<TextLine[]> {
  const factor = READING_HEIGHT / line.height;
  const { data, info } = await sharp(inkOf(line), {
    raw: { width: line.width, height: line.height, channels: 1 },
  })
    .resize({ height: READING_HEIGHT })
    .extend({ top: PADDING, bottom: PADDING, left: PADDING, right: PADDING, background: '#fff' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const reader = await (engine ??= startEngine());
  reader.loadImage({
    data: new Uint8ClampedArray(data),
    width: info.width,
    height: info.height,
    colorSpace: 'srgb',
  });
  reader.setVariable('tessedit_pageseg_mode', '7');
  return reader.getTextBoxes('word').flatMap(({ text, confidence, rect }) => {
    if (!text.trim()) return [];
    const sure = confidence >= (/\d/.test(text) ? LEAST_CONFIDENCE.digits : LEAST_CONFIDENCE.letters);
    const box = {
      x: rect.left - PADDING,
      y: rect.top - PADDING,
      width: rect.right - rect.left,
      height: rect.bottom - rect.top,
    };
    // A doubtful word stays as a mark, so that the rest of its line is not taken for a whole label.
    return [{ text: sure ? text.trim() : '\ufffd', box: scale(box, 1 / factor) }];
  });
}

export async function readLines(picture: Picture): Promise<TextLine[]> {
  const lines: TextLine[] = [];
  if (wordsByCrop.size > 20_000) wordsByCrop.clear();
  for (const found of findTextLines(picture).slice(0, MOST_LINES)) {
    const area = clip(grow(found, 2), picture);
    const line = crop(picture, area);
    const key = `${line.width}:${digest(line.data)}`;
    const read = wordsByCrop.get(key) ?? (await readCrop(line));
    wordsByCrop.set(key, read);
    const words = read.map((word) => ({ ...word, box: shift(word.box, area) }));
    if (!words.some((word) => /[\p{L}\p{N}+-]/u.test(word.text))) continue;
    lines.push({
      text: words.map((word) => word.text).join(' '),
      box: words.map((word) => word.box).reduce(union),
    });
  }
  return lines;
}
