import type { Box } from '../../../core/geometry.js';
import type { Locator, Segment } from '../../../core/steps.js';

/** A locator with page text still raw, and where the texts that it relies on are. */
export interface Candidate {
  locator: Locator;
  anchors: Box[];
}

export const NONE: Candidate = { locator: [], anchors: [] };

const join = (outer: Candidate, inner: Candidate): Candidate => ({
  locator: [...outer.locator, ...inner.locator],
  anchors: [...outer.anchors, ...inner.anchors],
});
export const plain = (...locator: Segment[]): Candidate => ({ locator, anchors: [] });
export const product = (outers: Candidate[], inners: Candidate[]) =>
  outers.flatMap((outer) => inners.map((inner) => join(outer, inner)));
