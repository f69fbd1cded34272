import { Rejection } from '../../core/errors.js';
import { GRID, around, fromGrid, shift, toGrid, type Point } from '../../core/geometry.js';
import type { ModelRequest, Usage } from '../../core/model.js';
import { findTextLines } from '../../vision/text-lines.js';
import { crop, decode, resize, toJpeg, type Picture } from '../../vision/picture.js';
import type { EndpointModel } from './endpoint-model.js';

const ZOOM = 3;
/** On the grid: a thing narrower than this is easily missed. */
const SMALL = 35;

export async function pointAt(
  model: EndpointModel,
  request: ModelRequest,
  target: string,
  usage: Usage,
): Promise<Point | undefined> {
  const [answer] = await model.ask(
    { ...request, task: 'locate', instruction: target, history: [], notes: [], tools: [], schema: undefined },
    usage,
  );
  const point = { x: Number(answer?.x), y: Number(answer?.y) };
  return answer?.action === 'click' && Object.values(point).every((value) => value >= 0 && value <= GRID)
    ? point
    : undefined;
}

/** Whether the point is on something wide, such as a labelled button, where a second look adds nothing. */
function isOnSomethingWide(area: Picture, screenWidth: number, point: Point): boolean {
  return findTextLines(area).some(
    (line) =>
      (line.width / screenWidth) * GRID > SMALL &&
      point.x > line.x &&
      point.x < line.x + line.width &&
      Math.abs(point.y - line.y - line.height / 2) < line.height,
  );
}

/** The point of a described target, with a zoomed second look where it is small. */
export async function ground(
  model: EndpointModel,
  request: ModelRequest,
  target: string,
  usage: Usage,
): Promise<Point> {
  const first = await pointAt(model, request, target, usage);
  if (!first) throw new Rejection('target', `"${target.slice(0, 80)}" was not found on the screen.`);
  const screen = await decode(request.screenshot.data);
  const rough = fromGrid(first, screen);
  const wanted = around(rough, Math.round(screen.width / ZOOM), Math.round(screen.height / ZOOM));
  const inside = (start: number, length: number, whole: number) =>
    Math.round(Math.max(0, Math.min(start, whole - length)));
  const window = {
    ...wanted,
    x: inside(wanted.x, wanted.width, screen.width),
    y: inside(wanted.y, wanted.height, screen.height),
  };
  const area = crop(screen, window);
  if (isOnSomethingWide(area, screen.width, shift(rough, window, -1))) return first;

  const screenshot = {
    ...request.screenshot,
    mimeType: 'image/jpeg',
    data: await toJpeg(await resize(area, screen)),
  };
  const second = await pointAt(model, { ...request, screenshot }, target, usage).catch((error: unknown) =>
    error instanceof Rejection ? undefined : Promise.reject(error as Error),
  );
  const refined = second && toGrid(shift(fromGrid(second, window), window), screen);
  // The crop lacks the context that tells twins apart, so it may correct the aim but not change the target.
  return refined && Math.abs(refined.x - first.x) < SMALL && Math.abs(refined.y - first.y) < SMALL
    ? refined
    : first;
}
