import type { ElementHandle, Frame, Locator, Page } from '@playwright/test';
import type { Sighting, Sought, Watcher } from '../core/query.js';
import { Region } from './regions.js';
import { askWatcher } from './watch.js';

export type Area = Page | Locator | Region;

const NOTHING: Sighting = {
  places: [],
  count: 0,
  whole: 0,
  came: false,
  announced: false,
  frames: [],
  text: '',
  lazy: false,
};

export function pageOfArea(area: Area): Page {
  const parent = area instanceof Region ? area.parent : area;
  return 'frames' in parent ? parent : parent.locator(':root').page();
}

async function lookInFrame(
  frame: Frame,
  sought: Sought,
  since: number,
  root?: ElementHandle,
): Promise<Sighting | undefined> {
  const children = frame.childFrames().filter((child) => child.url());
  const owners = await Promise.all(children.map((child) => child.frameElement().catch(() => undefined)));
  const own = owners.includes(undefined)
    ? undefined
    : await askWatcher(frame, 'look', sought, since, owners, root);
  if (!own) return undefined;
  const inner = await Promise.all(
    children.map(async (child, index) => {
      const isInside = own.frames[index];
      if (isInside === null) return NOTHING;
      const part = await lookInFrame(child, isInside ? { ...sought, scopes: [] } : sought, since);
      return part && isInside ? { ...part, places: [] } : part;
    }),
  );
  return inner.reduce<Sighting | undefined>(
    (sum, part) =>
      sum &&
      part && {
        ...sum,
        places: [...sum.places, ...part.places],
        count: sum.count + part.count,
        whole: sum.whole + part.whole,
        came: sum.came || part.came,
        announced: sum.announced || part.announced,
        lazy: sum.lazy || part.lazy,
        text: `${sum.text}\n${part.text}`.trim(),
      },
    own,
  );
}

/** What an area shows of a text, in all of its frames. Gives nothing if the page moved on meanwhile. */
export async function lookAt(area: Area, sought: Sought, since = 0): Promise<Sighting | undefined> {
  const { parent, scopes } = area instanceof Region ? area : new Region(area, []);
  if ('frames' in parent) return lookInFrame(parent.mainFrame(), { ...sought, scopes }, since);
  const roots = await ('page' in parent ? parent : parent.locator(':root')).elementHandles();
  const [root] = roots;
  if (!root || roots.length > 1) return { ...NOTHING, places: roots.map(() => []) };
  const frame = await root.ownerFrame().catch(() => null);
  return frame ? lookInFrame(frame, { ...sought, scopes }, since, root) : undefined;
}

/** What a person can read there. */
export async function visibleText(area: Area): Promise<string> {
  for (let attempt = 0; attempt < 5; attempt++) {
    const seen = await lookAt(area, { text: '' });
    if (seen) return seen.text.replace(/[\t ]+/g, ' ');
  }
  throw new Error('The page kept moving on while it was being read.');
}

/** Playwright counts a transparent or a clipped element as visible; a person does not. */
export async function isSeen(element: Locator): Promise<boolean> {
  return (
    (await element.isVisible()) &&
    element.evaluateAll((all) =>
      all.some(
        (each) => (Reflect.get(window, Symbol.for('sightspec')) as Watcher | undefined)?.isSeen(each) ?? true,
      ),
    )
  );
}
