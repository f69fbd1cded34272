export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

/** Models give points on a grid of 0..GRID in both directions, whatever the screen's size. */
export const GRID = 1000;

export function fromGrid(point: Point, screen: Size): Point {
  return {
    x: Math.min((point.x / GRID) * screen.width, screen.width - 1),
    y: Math.min((point.y / GRID) * screen.height, screen.height - 1),
  };
}

export function toGrid(point: Point, screen: Size): Point {
  return { x: (point.x / screen.width) * GRID, y: (point.y / screen.height) * GRID };
}

export function centre(box: Box): Point {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

export function around(point: Point, width: number, height = width): Box {
  return { x: point.x - width / 2, y: point.y - height / 2, width, height };
}

export function grow(box: Box, margin: number): Box {
  return around(centre(box), box.width + 2 * margin, box.height + 2 * margin);
}

export function shift<T extends Point>(shape: T, by: Point, sign: 1 | -1 = 1): T {
  return { ...shape, x: shape.x + sign * by.x, y: shape.y + sign * by.y };
}

export function scale(box: Box, factor: number): Box {
  return { x: box.x * factor, y: box.y * factor, width: box.width * factor, height: box.height * factor };
}

export function contains(box: Box, point: Point): boolean {
  return (
    point.x >= box.x && point.x <= box.x + box.width && point.y >= box.y && point.y <= box.y + box.height
  );
}

export function union(a: Box, b: Box): Box {
  const x = Math.min(a.x, b.x);
  const y = Math.min(a.y, b.y);
  return {
    x,
    y,
    width: Math.max(a.x + a.width, b.x + b.width) - x,
    height: Math.max(a.y + a.height, b.y + b.height) - y,
  };
}

/** The whole pixels of `box` that lie on the screen. Empty if none do. */
export function clip(box: Box, screen: Size): Box {
  const x = Math.min(Math.max(0, Math.floor(box.x)), screen.width);
  const y = Math.min(Math.max(0, Math.floor(box.y)), screen.height);
  return {
    x,
    y,
    width: Math.max(0, Math.min(screen.width, Math.ceil(box.x + box.width)) - x),
    height: Math.max(0, Math.min(screen.height, Math.ceil(box.y + box.height)) - y),
  };
}

export function onSameLine(a: Box, b: Box): boolean {
  const overlap = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return overlap > Math.min(a.height, b.height) / 2;
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Its sides are zero or less where the boxes do not meet. */
export function intersection(a: Box, b: Box): Box {
  const x = Math.max(a.x, b.x);
  const y = Math.max(a.y, b.y);
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

/** From a point to the nearest edge of a box; 0 inside it. */
export function distanceTo(box: Box, { x, y }: Point): number {
  return Math.hypot(
    Math.max(box.x - x, 0, x - box.x - box.width),
    Math.max(box.y - y, 0, y - box.y - box.height),
  );
}
