import { expect, test } from '@playwright/test';
import sharp from 'sharp';
import { readLines } from '../src/vision/ocr.js';
import { decode } from '../src/vision/picture.js';

/** A picture of the labels, in rows of `columns`. */
async function sheet(labels, columns, cellWidth) {
  const texts = labels.map(
    (label, at) =>
      `<text x="${(at % columns) * cellWidth + 10}" y="${Math.floor(at / columns) * 36 + 28}">${label}</text>`,
  );
  const size = `width="${columns * cellWidth}" height="${Math.ceil(labels.length / columns) * 36 + 10}"`;
  const svg = `<svg ${size} font-family="Liberation Sans" font-size="18">${texts.join('')}</svg>`;
  return decode(await sharp(Buffer.from(svg)).png().toBuffer());
}

test('lines that are read on several threads keep their places', async () => {
  const labels = Array.from({ length: 60 }, (_, at) => `Order ${at + 20}`);
  const lines = await readLines(await sheet(labels, 6, 160));
  const cellOf = ({ box }) => Math.floor(box.y / 36) * 6 + Math.floor(box.x / 160);
  expect(lines.length).toBe(60);
  expect(lines.map(({ text }) => text)).toEqual(lines.map((line) => labels[cellOf(line)]));
});

test('a picture with too many lines is refused, not read in part', async () => {
  await expect(readLines(await sheet(Array(3060).fill('Go'), 60, 64))).rejects.toThrow(
    /3060 lines of text in a picture, and reads at most 3000/,
  );
});
