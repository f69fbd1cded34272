import { onSameLine, union, type Box } from '../core/geometry.js';
import { contrast, type Picture } from './picture.js';

const EDGE = 40;
const TALLEST_TEXT = 110;

interface Blob extends Box {
  /** Edge pixels away from the blob's own outline: none for a frame or a filled shape. */
  inner: number;
}

function edgesOf({ data, width, height }: Picture): Uint8Array {
  const edges = new Uint8Array(width * height);
  for (let y = 0; y < height - 1; y++) {
    for (let at = y * width; at < (y + 1) * width - 1; at++) {
      if (contrast(data, at, data, at + 1) > EDGE || contrast(data, at, data, at + width) > EDGE)
        edges[at] = 1;
    }
  }
  return edges;
}

function blobsOf(edges: Uint8Array, width: number): Blob[] {
  const blobs: Blob[] = [];
  const neighbours = [-width - 1, -width, -width + 1, -1, 1, width - 1, width, width + 1];
  for (let start = edges.indexOf(1); start >= 0; start = edges.indexOf(1, start)) {
    const members = [start];
    edges[start] = 0;
    let [left, right, top, bottom] = [Infinity, 0, Infinity, 0];
    for (const at of members) {
      const [x, y] = [at % width, Math.floor(at / width)];
      [left, right, top, bottom] = [
        Math.min(left, x),
        Math.max(right, x),
        Math.min(top, y),
        Math.max(bottom, y),
      ];
      for (const step of neighbours) {
        if (edges[at + step] !== 1) continue;
        edges[at + step] = 0;
        members.push(at + step);
      }
    }
    const isInner = (at: number) =>
      at % width > left + 3 && at % width < right - 3 && at / width > top + 4 && at / width < bottom - 3;
    blobs.push({
      x: left,
      y: top,
      width: right - left + 1,
      height: bottom - top + 1,
      inner: members.filter(isInner).length,
    });
  }
  return blobs;
}

function encloses(outer: Box, inner: Box): boolean {
  return (
    inner.x > outer.x &&
    inner.y > outer.y &&
    inner.x + inner.width < outer.x + outer.width &&
    inner.y + inner.height < outer.y + outer.height
  );
}

/** Leaves out rules, and the outlines of buttons and fields, which would join or hide their text. */
function glyphsOf(blobs: Blob[]): Blob[] {
  const sized = blobs.filter((blob) => blob.height <= TALLEST_TEXT && (blob.height > 4 || blob.width < 24));
  const byTop = sized.toSorted((a, b) => a.y - b.y);
  const isOutline = (blob: Blob, index: number) => {
    if (blob.height < 14) return false;
    if (blob.width > 1.5 * blob.height && blob.inner < blob.width / 2) return true;
    for (let next = index + 1; (byTop[next]?.y ?? Infinity) < blob.y + blob.height; next++) {
      const other = byTop[next] as Blob;
      // The hole of a large "o" is enclosed too, but has no edges inside it.
      if (
        other.height >= 7 &&
        encloses(blob, other) &&
        (blob.width > 1.2 * blob.height || other.width < blob.width / 2.5 || other.inner > 3)
      )
        return true;
    }
    return false;
  };
  return byTop.filter((blob, index) => !isOutline(blob, index));
}

/**
 * Boxes around runs of text, found from edges. Tesseract reads such crops far better than a whole
 * screenshot, where it misses light text on dark ground.
 */
export function findTextLines(picture: Picture): Box[] {
  const glyphs = glyphsOf(blobsOf(edgesOf(picture), picture.width)).sort((a, b) => a.x - b.x);
  const lines: Box[] = [];
  let open: number[] = [];
  for (const glyph of glyphs) {
    open = open.filter((index) => glyph.x - rightOf(lines[index] as Box) < TALLEST_TEXT);
    const joined = open.find((index) => continues(lines[index] as Box, glyph));
    if (joined === undefined) open.push(lines.push(glyph) - 1);
    else lines[joined] = union(lines[joined] as Box, glyph);
  }
  return lines.filter((line) => line.height >= 7 && line.width >= 3).sort((a, b) => a.y - b.y || a.x - b.x);
}

const rightOf = (box: Box) => box.x + box.width;

function continues(line: Box, glyph: Box): boolean {
  const tallest = Math.max(line.height, glyph.height);
  if (glyph.x - rightOf(line) > tallest * 0.8) return false;
  const isMark = glyph.height < line.height / 2;
  if (isMark) return glyph.y + glyph.height > line.y - line.height / 3 && glyph.y < line.y + line.height + 1;
  return onSameLine(line, glyph) && (glyph.height < line.height * 2.2 || line.height < 7);
}
