import sharp from 'sharp';
import { clip, type Box, type Size } from '../core/geometry.js';

/** Decoded pixels, three bytes each. */
export interface Picture extends Size {
  data: Buffer;
}

function open({ data, width, height }: Picture) {
  return sharp(data, { raw: { width, height, channels: 3 } });
}

export async function decode(image: Buffer): Promise<Picture> {
  const { data, info } = await sharp(image)
    .flatten({ background: '#fff' })
    .toColourspace('srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { data, width: info.width, height: info.height };
}

export function crop(picture: Picture, area: Box): Picture {
  const { x, y, width, height } = clip(area, picture);
  const data = Buffer.allocUnsafe(width * height * 3);
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * picture.width + x) * 3;
    picture.data.copy(data, row * width * 3, start, start + width * 3);
  }
  return { data, width, height };
}

export async function resize(picture: Picture, { width, height }: Size): Promise<Picture> {
  return { data: await open(picture).resize(width, height, { fit: 'fill' }).raw().toBuffer(), width, height };
}

export function toPng(picture: Picture): Promise<Buffer> {
  return open(picture).png({ compressionLevel: 9 }).toBuffer();
}

export function toJpeg(picture: Picture): Promise<Buffer> {
  return open(picture).jpeg({ quality: 80 }).toBuffer();
}

export function paint(picture: Picture, area: Box): void {
  const { x, y, width, height } = clip(area, picture);
  for (let row = y; row < y + height; row++)
    picture.data.fill(40, (row * picture.width + x) * 3, (row * picture.width + x + width) * 3);
}

/** The largest difference in any colour between two pixels, each given by its index. */
export function contrast(a: Buffer, at: number, b: Buffer, other: number): number {
  const i = at * 3;
  const j = other * 3;
  return Math.max(
    Math.abs((a[i] as number) - (b[j] as number)),
    Math.abs((a[i + 1] as number) - (b[j + 1] as number)),
    Math.abs((a[i + 2] as number) - (b[j + 2] as number)),
  );
}

/** For a question that is about no screen. */
export async function blankJpeg(): Promise<Size & { image: Buffer }> {
  const size = { width: 64, height: 64 };
  return { ...size, image: await toJpeg({ ...size, data: Buffer.alloc(size.width * size.height * 3, 255) }) };
}

/** `part` is in fractions of the picture's sides. */
export function partOf(picture: Picture, part?: Box): Picture {
  const { width, height } = picture;
  return part
    ? crop(picture, {
        x: part.x * width,
        y: part.y * height,
        width: part.width * width,
        height: part.height * height,
      })
    : picture;
}
