import type { Frame, Page, Request } from '@playwright/test';
import { looksGenerated } from '../../core/labels.js';
import { holdsSecret } from '../../core/redact.js';
import type { Effect } from '../../core/steps.js';
import { activityOf, openDialogs, originOfUrl, reaction } from '../../runtime/index.js';
import { isOf } from '../../runtime/effects.js';
import { unlessDialog } from './dialog-watch.js';

const TELEMETRY =
  /\/(analytics|telemetry|sentry|socket\.io)(\/|$)|\/(metrics|beacon|collect|track|heartbeat|logs?|ping|rum|event)\/?$/i;

interface Facts {
  /** The action is itself a navigation. */
  navigates: boolean;
  /** Where the action leads may depend on a parameter. */
  hasParams: boolean;
  /** Segments of paths that a parameter led to earlier. */
  chosen: Set<string>;
}

/** A path with ids left open. With parameters in play, so is all that they might have chosen. */
function patternOf(url: string, { hasParams, chosen }: Facts): string {
  const segments = new URL(url).pathname.split('/');
  const varies = (segment: string, index: number) =>
    (looksGenerated(segment) && !/^v\d$/.test(segment)) ||
    holdsSecret(segment) ||
    chosen.has(segment) ||
    (hasParams && index > (segments[1] === 'api' ? 2 : 1));
  return segments.map((segment, index) => (varies(segment, index) ? '*' : segment)).join('/');
}

export interface Observed {
  effects: Effect[];
  opened?: Page;
  /** A request that may have changed something was sent. */
  wrote?: boolean;
}

/** Carries out an action and notes what it sets off, until the page has answered. */
export async function observeEffects(
  page: Page,
  action: () => Promise<unknown>,
  facts: Facts,
): Promise<Observed> {
  const context = page.context();
  const start = page.url();
  const origin = originOfUrl(start);
  const requests: Request[] = [];
  const urls: string[] = [];
  const seen: Observed & { download?: true } = { effects: [] };
  const onRequest = (request: Request) => isOf(page, request) && requests.push(request);
  const onNavigation = (frame: Frame) => frame === page.mainFrame() && urls.push(frame.url());
  const onDownload = () => (seen.download = true);
  const onPage = (opened: Page) => (seen.opened = opened);
  page.on('framenavigated', onNavigation).on('download', onDownload);
  context.on('page', onPage).on('request', onRequest);

  let late = false;
  try {
    await unlessDialog(page, async () => {
      await action().catch((error: unknown) =>
        page.isClosed() ? undefined : Promise.reject(error as Error),
      );
      if (page.isClosed() || openDialogs.has(page)) return;
      const before = await activityOf(page);
      const hadReacted = before.reactions > 0;
      await reaction(page);
      if (before.opened > 0 && !seen.opened && !seen.download)
        await context.waitForEvent('page', { timeout: 2000 }).catch(() => {});
      late =
        !hadReacted &&
        before.work.some(({ kind }) => kind === 'timer') &&
        (await activityOf(page)).reactions > 0;
    });
    await seen.opened?.waitForLoadState('load', { timeout: 10_000 }).catch(() => {});
  } finally {
    page.off('framenavigated', onNavigation).off('download', onDownload);
    context.off('page', onPage).off('request', onRequest);
  }

  const { effects } = seen;
  const isOwn = (request: Request) =>
    URL.canParse(page.url()) &&
    new URL(request.url()).hostname.endsWith(new URL(page.url()).hostname.replace(/^www\./, ''));
  const calls = requests.filter(
    (request) =>
      /^(fetch|xhr)$/.test(request.resourceType()) && !TELEMETRY.test(new URL(request.url()).pathname),
  );
  const afterLoad = requests.findIndex(
    (request) => request.isNavigationRequest() && request.frame() === page.mainFrame(),
  );
  // A read may be cached or be a poll that happened to fall here, so only a write is required again.
  const write = calls.find(
    (request) =>
      request.method() !== 'GET' &&
      isOwn(request) &&
      (afterLoad < 0 || requests.indexOf(request) < afterLoad),
  );
  const url = urls.at(-1);
  const pathOf = (address: string) => new URL(address).pathname;
  if (write && !facts.navigates) {
    const isToOwnPage = facts.hasParams && pathOf(write.url()) === pathOf(start);
    effects.push({ response: `${write.method()} ${isToOwnPage ? '.' : patternOf(write.url(), facts)}` });
  }
  if (url && facts.hasParams) {
    const earlier = pathOf(start).split('/');
    for (const [at, segment] of pathOf(url).split('/').entries())
      if (segment && segment !== earlier[at]) facts.chosen.add(segment);
  }
  // A route that is kept in the fragment has no path to tell.
  const isInFragment = url && pathOf(url) === pathOf(start) && new URL(url).hash !== new URL(start).hash;
  if (url?.startsWith('http') && !facts.navigates)
    effects.push({
      navigation: facts.hasParams || isInFragment ? '**' : patternOf(url, facts),
      elsewhere: urls.some((each) => originOfUrl(each) !== origin) || undefined,
    });
  if (seen.download) effects.push('download');
  else if (seen.opened) effects.push('popup');
  if (page.isClosed())
    return { effects: [...effects.filter((effect) => effect === 'popup'), 'close'], opened: seen.opened };
  if (openDialogs.has(page)) return { effects: ['dialog'] };
  const inFrames = requests.some(
    (request) => request.isNavigationRequest() && request.frame() !== page.mainFrame(),
  );
  if ((late && !url) || inFrames || calls.some((request) => request !== write)) effects.push('reaction');
  const wrote = requests.some((request) => request.method() !== 'GET' && request.resourceType() !== 'ping');
  return { effects, wrote, opened: seen.download ? undefined : seen.opened };
}
