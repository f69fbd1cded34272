import { GRID, type Size } from '../../core/geometry.js';
import type { Args } from './text-calls.js';

/** A decision and the parts of it that can hold points. */
export function placesIn(decision: Args): Args[] {
  const inner = [decision.evidence, decision.fields].flatMap((list): unknown[] =>
    Array.isArray(list) ? list : [],
  );
  return [decision, ...inner.filter((part): part is Args => typeof part === 'object' && part !== null)];
}

export function toGridSpace(decision: Args, space: Size): Args {
  for (const place of placesIn(decision)) {
    for (const key of ['x', 'y', 'x2', 'y2']) {
      if (place[key] != null && place[key] !== '')
        place[key] = (Number(place[key]) * GRID) / (key.startsWith('x') ? space.width : space.height);
    }
  }
  return decision;
}
