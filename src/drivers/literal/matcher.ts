import { sameLabel } from '../../core/labels.js';
import type { Query, Seen } from '../../core/query.js';
import type { PictureArea } from '../../loop/surface.js';

export type Match = { one: Seen } | { several: Seen[] } | { blocked?: Seen };

/** The single best candidate, whichever source it came from. A tie is never broken. */
export function choose(query: Query, all: Seen[]): Match {
  const inspects = query.purpose === 'inspect';
  const usable = all.filter(
    ({ state }) => state === 'ready' || state === 'disabled' || (inspects && state === 'covered'),
  );
  const best = Math.min(...usable.map(({ rank }) => rank));
  const blocked =
    all.find(
      ({ rank, state }) =>
        (state === 'covered' || state === 'hidden') && rank < 2 && (best >= 2 || usable.length === 0),
    ) ?? (usable.length === 0 ? all[0] : undefined);
  // Text does not stand in for a covered control of the same name, nor a heading or a row's text for a hidden one.
  const mayStandIn =
    blocked?.state === 'hidden' &&
    query.scopes[0]?.kind !== 'row' &&
    usable.some(({ role }) => role !== 'heading');
  if (usable.length === 0 || (blocked && !inspects && !mayStandIn)) return { blocked };
  let tied = usable.filter(({ rank }) => rank === best);
  if (tied.some(({ role }) => role === query.prefer)) tied = tied.filter(({ role }) => role === query.prefer);
  if (query.nth !== undefined) {
    const one = tied.at(query.nth);
    return one ? { one } : {};
  }
  const [first] = tied as [Seen];
  return tied.every(({ href }) => href !== undefined && href === first.href) || tied.length === 1
    ? { one: first }
    : { several: tied };
}

/** Candidates read from pixels by OCR, with all the text that was read. */
export async function readCandidates(
  query: Query,
  areas: PictureArea[],
): Promise<{ seen: Seen[]; texts: string[] }> {
  const seen: Seen[] = [];
  const texts: string[] = [];
  if (areas.length === 0) return { seen, texts };
  const [{ readLines }, { decode }, { beside }] = await Promise.all([
    import('../../vision/ocr.js'),
    import('../../vision/picture.js'),
    import('../../vision/anchors.js'),
  ]);
  for (const { ref, image, scoped } of areas) {
    const lines = await readLines(await decode(image));
    texts.push(...lines.map(({ text }) => text));
    if (query.name === undefined || query.nth !== undefined || (!scoped && query.scopes.length > 1)) continue;
    const matches = beside(
      lines.filter(({ text }) => sameLabel(text, query.name ?? '')),
      lines,
      scoped ? undefined : query.scopes[0]?.text,
    );
    seen.push(
      ...matches.map(({ text, box }): Seen => ({
        ref,
        source: 'pixels',
        label: text,
        role: '',
        rank: 2,
        state: 'ready',
        box,
      })),
    );
  }
  return { seen, texts };
}
