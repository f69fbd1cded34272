import type { Mark } from '../core/events.js';
import { centre, grow, type Size } from '../core/geometry.js';

const ARROWS: Record<string, [number, number]> = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

/** SVG shapes for a mark. They are made of numbers only, so no page text can reach them. */
export function markShapes(mark: Mark, screen: Size, colour = '#e11d74'): string {
  const n = (value: number) => Math.round(Number(value)) || 0;
  const point = mark.point ?? (mark.box ? centre(mark.box) : { x: screen.width / 2, y: screen.height / 2 });
  const [dx, dy] = ARROWS[mark.scroll ?? ''] ?? [0, 0];
  const to = mark.to ?? (mark.scroll ? { x: point.x + dx * 120, y: point.y + dy * 120 } : undefined);
  const shapes: string[] = [];
  if (mark.box) {
    const { x, y, width, height } = grow(mark.box, 4);
    shapes.push(`<rect x="${n(x)}" y="${n(y)}" width="${n(width)}" height="${n(height)}" rx="7"/>`);
  }
  if (mark.point) shapes.push(`<circle cx="${n(point.x)}" cy="${n(point.y)}" r="13"/>`);
  if (to) {
    const angle = Math.atan2(to.y - point.y, to.x - point.x);
    const barb = (turn: number) =>
      `${n(to.x - 18 * Math.cos(angle + turn))} ${n(to.y - 18 * Math.sin(angle + turn))}`;
    shapes.push(
      `<path d="M${n(point.x)} ${n(point.y)}L${n(to.x)} ${n(to.y)}M${barb(0.5)}L${n(to.x)} ${n(to.y)}L${barb(-0.5)}"/>`,
    );
  }
  const layer = (stroke: string, width: number) =>
    `<g fill="none" stroke="${stroke}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round">${shapes.join('')}</g>`;
  return layer('#fff', 7) + layer(colour, 3.5);
}
