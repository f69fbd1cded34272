// Whether a person could see something, by geometry: clipping, transforms, size, opacity and colour.
import { centre, contains, intersection, type Box } from '../../core/geometry.js';
import { ancestry } from './elements.js';

/** What an element's ancestors leave of the view. */
export interface Surroundings {
  /** Where content can be seen, after any scrolling. */
  reach: Box;
  /** The same for absolutely positioned content, which escapes the clipping of some ancestors. */
  absoluteReach: Box;
  opacity: number;
  direction: string;
  /** The plain colour behind, where that is certain. */
  ground?: string;
}

const NOWHERE = { x: 0, y: 0, width: 0, height: 0 };
const ILLEGIBLE_BLUR = 4;
export const FAINTEST = 0.05;

export const viewport = (): Box => ({ x: 0, y: 0, width: innerWidth, height: innerHeight });

export function alphaOf(colour: string): number {
  return Number(/^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/.exec(colour)?.findLast(Boolean) ?? 1);
}

const blurOf = (filter: string) => Number(/blur\(([\d.]+)px/.exec(filter)?.[1]);

function clipsAll(clipPath: string): boolean {
  const sides = /^inset\(([^)r]*)/
    .exec(clipPath)?.[1]
    ?.trim()
    .split(' ')
    .map((side) => (side.endsWith('%') ? parseFloat(side) : 0));
  const [top = 0, right = top, bottom = top, left = right] = sides ?? [];
  return Math.max(top + bottom, left + right) >= 100 || /^circle\(0(px|%)?[ )]/.test(clipPath);
}

/** The backdrop of a dialog is often blurred a little, and what is under that can still be read. */
export function hidesWhatIsUnder({
  backgroundImage,
  backgroundColor,
  backdropFilter,
}: CSSStyleDeclaration): boolean {
  const isSolidGradient = /^[a-z-]*gradient\(/.test(backgroundImage) && !/rgba|\//.test(backgroundImage);
  return isSolidGradient || alphaOf(backgroundColor) > 0.95 || blurOf(backdropFilter) > ILLEGIBLE_BLUR * 2;
}

export function reaches(reach: Box, box: Box): boolean {
  const { width, height } = intersection(reach, box);
  return width > 1 && height > 1;
}

function scrollArea(element: Element, box: Box, { direction, flexDirection }: CSSStyleDeclaration): Box {
  const [width, height] = [
    Math.max(element.scrollWidth, box.width),
    Math.max(element.scrollHeight, box.height),
  ];
  return {
    x:
      box.x -
      element.scrollLeft -
      (direction === 'rtl' || flexDirection === 'row-reverse' ? width - box.width : 0),
    y: box.y - element.scrollTop - (flexDirection === 'column-reverse' ? height - box.height : 0),
    width,
    height,
  };
}

function pageSurroundings(): Surroundings {
  const root = document.documentElement;
  const [outer, inner] = [getComputedStyle(root), getComputedStyle(document.body ?? root)];
  const area = scrollArea(document.scrollingElement ?? root, viewport(), inner);
  // A page that cannot scroll down is usually only locked by a dialog; one that cannot scroll sideways hides a drawer.
  const isNarrowed = [outer, inner].some(({ overflowX }) => /hidden|clip/.test(overflowX));
  const reach = isNarrowed ? { ...area, x: 0, width: innerWidth } : area;
  const isPlain = !outer.colorScheme.includes('dark') && window === top;
  return {
    reach,
    absoluteReach: reach,
    opacity: 1,
    direction: 'ltr',
    ground: isPlain ? 'rgb(255, 255, 255)' : undefined,
  };
}

/** Where the element's own box can be seen. */
export function reachOf(element: Element, position: string, outer: Surroundings): Box {
  if (position === 'absolute') return outer.absoluteReach;
  if (position !== 'fixed') return outer.reach;
  const isHeld =
    !element.matches(':modal, :popover-open') &&
    ancestry(element).some((each) => each !== element && getComputedStyle(each).transform !== 'none');
  return isHeld ? outer.absoluteReach : viewport();
}

function clipsItself(element: Element): boolean {
  // The overflow of the root, and of a body under a plain root, belongs to the viewport.
  if (element === document.body) return getComputedStyle(document.documentElement).overflow !== 'visible';
  return element !== document.documentElement;
}

function facesAway(element: Element): boolean {
  return (
    ancestry(element).reduce(
      (turned, each) => turned.preMultiplySelf(new DOMMatrix(getComputedStyle(each).transform)),
      new DOMMatrix(),
    ).m33 < 0
  );
}

/** Something other than its ancestors is laid out in the same place, and may be its ground. */
function isStacked(element: Element): boolean {
  const point = centre(element.getBoundingClientRect());
  const isThere = (other: Element) => contains(other.getBoundingClientRect(), point);
  return ancestry(element).some((each) =>
    [...(each.parentElement?.children ?? [])].some((other) => other !== each && isThere(other)),
  );
}

/** The surroundings of an element's children. */
export function enter(
  element: Element,
  style: CSSStyleDeclaration,
  box: Box,
  outer: Surroundings,
): Surroundings {
  const { position, overflow, display, backgroundColor } = style;
  let reach = reachOf(element, position, outer);
  const isPositioned = position !== 'static';
  if (
    clipsAll(style.clipPath) ||
    (style.backfaceVisibility === 'hidden' && facesAway(element)) ||
    (isPositioned && /^rect\((\dpx), .*\1, \dpx\)/.test(style.clip))
  ) {
    reach = NOWHERE;
  } else if (overflow !== 'visible' && !/^(inline|contents)$/.test(display) && clipsItself(element)) {
    const shown = intersection(reach, box);
    const area = scrollArea(element, box, style);
    const along = (way: string, size: number) =>
      way === 'visible' ? reach : /auto|scroll/.test(way) && size > 1 ? area : shown;
    const [across, down] = [along(style.overflowX, shown.width), along(style.overflowY, shown.height)];
    reach = { x: across.x, width: across.width, y: down.y, height: down.height };
  }
  const alpha = alphaOf(backgroundColor);
  const ground = alpha === 1 ? backgroundColor : alpha === 0 && !isPositioned ? outer.ground : undefined;
  return {
    reach,
    direction: style.direction,
    absoluteReach: isPositioned || reach === NOWHERE ? reach : outer.absoluteReach,
    opacity: blurOf(style.filter) >= ILLEGIBLE_BLUR ? 0 : outer.opacity * Number(style.opacity),
    ground: ground && style.backgroundImage === 'none' ? ground : undefined,
  };
}

/** The surroundings of an element, for a capture that starts there. */
export function surroundingsOf(element: Element): Surroundings {
  return ancestry(element)
    .slice(1)
    .reduceRight(
      (outer, each) => enter(each, getComputedStyle(each), each.getBoundingClientRect(), outer),
      pageSurroundings(),
    );
}

export function inkShows(element: Element, style: CSSStyleDeclaration, { ground }: Surroundings): boolean {
  if (element instanceof SVGElement) return style.fill !== 'none' || style.stroke !== 'none';
  const ink = style.webkitTextFillColor || style.color;
  if (alphaOf(ink) >= FAINTEST && (ink !== ground || isStacked(element))) return true;
  const isDrawnOtherwise = (each: Element) => getComputedStyle(each).backgroundClip === 'text';
  return style.textShadow !== 'none' || ancestry(element).slice(0, 3).some(isDrawnOtherwise);
}
