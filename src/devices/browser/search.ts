import type { Frame, Page } from '@playwright/test';
import { quoteAll } from '../../core/errors.js';
import { contentWords, mentions, nearest } from '../../core/labels.js';
import type { Query, Seen } from '../../core/query.js';
import type { Locator } from '../../core/steps.js';
import type { Wording } from '../../core/wording.js';
import type { PictureArea } from '../../loop/surface.js';
import { isPassing } from '../../plans/support/index.js';
import { ask, elementOf, ownerOf, shownFrames } from './bridge.js';
import { locate, pinUnfollowed } from './locate.js';
import type { Workbench } from './prepare.js';

const MOST_LISTED = 12;

function byLikeness(sought: string, names: string[]): string[] {
  const sharesWord = (name: string) => contentWords(sought).some((word) => mentions(name, word));
  return [...names.filter(sharesWord), ...nearest(sought, names, 2), ...names];
}

/** Asks every visible frame. A frame that lies in the query's scopes is searched as a whole. */
async function inEachFrame<T>(
  page: Page,
  query: Query,
  look: (frame: Frame, query: Query) => Promise<T[]>,
): Promise<T[]> {
  const answers = (await shownFrames(page)).map(async (frame) => {
    try {
      const owner = query.scopes.length > 0 ? await ownerOf(frame) : undefined;
      const isInside = owner && (await ask(owner.frame, 'inScopes', owner.id, query));
      return await look(frame, isInside ? { ...query, scopes: [] } : query);
    } catch (error) {
      if (isPassing(error)) return [];
      throw error;
    }
  });
  return (await Promise.all(answers)).flat();
}

export function survey(page: Page, query: Query): Promise<Seen[]> {
  return inEachFrame(page, query, async (frame, own) =>
    (await ask(frame, 'survey', own)).map((seen) => ({ ...seen, ref: { frame, id: seen.id } })),
  );
}

export function pictures(page: Page, query: Query): Promise<PictureArea[]> {
  return inEachFrame(page, query, async (frame, own) => {
    const areas: PictureArea[] = [];
    for (const { id, scoped, canvas, dominant } of await ask(frame, 'pictures', own)) {
      const image = await (
        await elementOf({ frame, id })
      )
        ?.screenshot({ scale: 'css', timeout: 3000 })
        .catch(() => undefined);
      if (image) areas.push({ ref: { frame, id, scoped }, image, scoped, drawn: canvas, dominant });
    }
    return areas;
  });
}

export async function explain(page: Page, query: Query): Promise<{ cause?: string; lines: string[] }> {
  const answers = await inEachFrame(page, query, async (frame, own) => [
    await ask(frame, 'alternatives', own),
  ]);
  const missing = answers.every((answer) => answer.missingScope) ? answers[0]?.missingScope : undefined;
  const names = answers
    .filter((answer) => Boolean(answer.missingScope) === Boolean(missing))
    .flatMap((answer) => answer.names);
  const title = !missing
    ? query.scopes.length > 0
      ? 'Controls there'
      : 'Controls on the screen'
    : missing.kind === 'row'
      ? 'Rows on the screen'
      : 'Headings on the screen';
  const cause = missing && `found no such ${missing.kind === 'landmark' ? missing.text : missing.kind}.`;
  // On a large page the list is cut short, so what is most like the name must be in it.
  const sought = missing?.text ?? query.name;
  const listed = sought && names.length > MOST_LISTED ? byLikeness(sought, names) : names;
  return { cause, lines: names.length > 0 ? [`${title}: ${quoteAll(listed, MOST_LISTED)}`] : [] };
}

export async function scopeOf(
  bench: Workbench,
  query: Query,
  wording: Wording,
): Promise<Locator | undefined> {
  const frames = await shownFrames(bench.page);
  const answers = await Promise.all(
    frames.map(async (frame) => ({ frame, ...(await ask(frame, 'scope', query)) })),
  );
  const [only, ...others] = answers.filter(({ count }) => count > 0);
  if (!only?.found || others.length > 0) return undefined;
  const located = await locate({ frame: only.frame, id: only.found.id }, wording, bench.resolve, {
    candidates: only.found.candidates,
    params: query.params,
  });
  if (located) pinUnfollowed(query.params, located.locator, wording);
  return located?.locator;
}
