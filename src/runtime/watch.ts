import { selectors, type BrowserContext, type Frame, type Page, type Request } from '@playwright/test';
import type { Value } from '../checks/scalars.js';
import type { Watcher } from '../core/query.js';
import { inBackground } from '../playwright/unreported.js';
import { pageScript } from './page-script.js';

export interface Watched {
  /** How long to wait for the work that an action began. */
  patience: number;
  pending: Map<Request, { since: number; streams?: true }>;
  sockets: Set<string>;
  /** Endpoints that have kept a request open. No action waits for them again. */
  longPolls: Set<string>;
  navigations: Request[];
  firstUrls: string[];
  /** The tabs that steps have led to, the latest last. */
  visited: Page[];
  /** Texts that a step has dealt with, and when. That they were shown counts against no later check. */
  acknowledged: { text: string; at: number }[];
  /** When a step last waited, long enough for a message to go. */
  waitedAt: number;
  /** The last input may have sent a request that nothing has waited for. */
  mayBeUnanswered?: boolean;
  /** How many requests other than GET have gone out, and how many the server has answered with an error. */
  writes: { sent: number; refused: number };
  /** Reads back what the running action has set. Whoever waits for the page's answer to it calls this then. */
  readBackAgain?: () => Promise<void>;
  /** While recording: the work that has proved harmless. */
  harmless?: Set<string>;
  /** Of that, what the running step has met. */
  spared: Set<string>;
  /** What earlier steps have kept, by name. */
  remembered: Record<string, Value | undefined>;
}

/** Kept on the context itself, so that sightspec and the helper file of compiled specs share it. */
const WATCHED = Symbol.for('sightspec.watched');

export function watchedOf(context: BrowserContext): Watched | undefined {
  return Reflect.get(context, WATCHED) as Watched | undefined;
}

export function acknowledge(page: Page, text: string): void {
  watchedOf(page.context())?.acknowledged.push({ text, at: Date.now() });
}

let engineRegistered: Promise<void> | undefined;

/** Specs that another version compiled may run in the same process, with an engine of their own. */
export const ENGINE = 'sightspec6';

/** A document that Playwright has already searched does not get the engine, so this is called on import. */
export function registerEngine(): Promise<void> {
  // It fails where another copy of this file has been first.
  return (engineRegistered ??= selectors
    .register(ENGINE, { content: `${pageScript()}.engine` }, { contentScript: true })
    .catch(() => {}));
}

function followRequests(context: BrowserContext, { pending, navigations, sockets, writes }: Watched): void {
  // A page does not always report the end of what it was loading when it goes away.
  const forget = (frame: Frame) => {
    for (const request of pending.keys()) {
      const isOfFrame =
        !request.serviceWorker() && !request.isNavigationRequest() && request.frame() === frame;
      if (isOfFrame) pending.delete(request);
    }
  };
  context.on('request', (request) => {
    if (request.isNavigationRequest() && !request.redirectedFrom()) navigations.push(request);
    if (request.method() !== 'GET') writes.sent++;
    // The browser itself fetches a shared worker, and never tells the page that it is done.
    const isWorker = request.resourceType() === 'script' && !request.headers()['user-agent'];
    if (/^(document|fetch|xhr|script|stylesheet|eventsource)$/.test(request.resourceType()) && !isWorker)
      pending.set(request, { since: Date.now() });
  });
  context.on('response', (response) => {
    const request = response.request();
    const entry = pending.get(request);
    if (entry && response.status() >= 400 && request.method() !== 'GET') writes.refused++;
    if (entry && response.headers()['content-type']?.includes('event-stream')) entry.streams = true;
  });
  context.on('requestfinished', (request) => pending.delete(request));
  context.on('requestfailed', (request) => pending.delete(request));
  context.on('framedetached', forget);
  context.on('pageclose', (page) => page.frames().forEach(forget));
  const followSockets = (page: Page) =>
    page.on('websocket', (socket) => {
      sockets.add(socket.url());
      socket.on('close', () => sockets.delete(socket.url()));
    });
  context.pages().forEach(followSockets);
  context.on('page', followSockets);
}

/** Starts to follow requests, timers and texts, so that a step knows what an action set off. */
export async function watchContext(context: BrowserContext, patience?: number): Promise<Watched> {
  const known = watchedOf(context);
  if (known) return Object.assign(known, { patience: patience ?? known.patience });
  const watched: Watched = {
    patience: patience ?? 5000,
    pending: new Map(),
    sockets: new Set(),
    longPolls: new Set(),
    navigations: [],
    firstUrls: context.pages().map((page) => page.url()),
    visited: [],
    acknowledged: [],
    waitedAt: 0,
    writes: { sent: 0, refused: 0 },
    spared: new Set(),
    remembered: {},
  };
  Reflect.set(context, WATCHED, watched);
  followRequests(context, watched);
  await Promise.all([registerEngine(), context.addInitScript(`${pageScript()}.install()`)]);
  return watched;
}

/** The page moved on while it was being read. */
export class MovedOn extends Error {}

/** Calls the page script, and installs it first in a document that lacks it. */
export async function callPage(frame: Frame, name: string, args: unknown[]): Promise<unknown> {
  const send = () =>
    frame.evaluate(
      async (call) => {
        type Api = Record<string, (...all: unknown[]) => unknown>;
        const api = Reflect.get(window, Symbol.for('sightspec')) as Api | undefined;
        try {
          // One string crosses over far faster than a structure does.
          return api && JSON.stringify({ answer: await api[call.name]?.(...call.args) });
        } catch (error) {
          return JSON.stringify({ fault: (error as Error).stack ?? String(error) });
        }
      },
      { name, args },
    );
  // The script reports its own faults, so a call that fails has lost its document.
  const reply = await inBackground(
    frame.page(),
    async () => (await send()) ?? frame.evaluate(`${pageScript()}.install()`).then(send),
  ).catch(() => undefined);
  if (!reply) throw new MovedOn('The page moved on while it was being read.');
  const { answer, fault } = JSON.parse(reply) as { answer: unknown; fault?: string };
  if (fault) throw new Error(`The page could not be read: ${fault}`);
  return answer;
}

/** Gives nothing if the page moved on meanwhile. */
export function askWatcher<Name extends keyof Watcher>(
  frame: Frame,
  name: Name,
  ...args: unknown[]
): Promise<Awaited<ReturnType<Watcher[Name]>> | undefined> {
  return callPage(frame, name, args).catch((error: unknown) => {
    if (!(error instanceof MovedOn)) throw error;
  }) as Promise<Awaited<ReturnType<Watcher[Name]>> | undefined>;
}

/** Those with a document, the main frame first. */
export function framesOf(page: Page): Frame[] {
  return page.frames().filter((frame) => frame.url() && !frame.isDetached());
}

/** For a page of a context that the test has made itself. */
export async function followed(page: Page): Promise<Page> {
  await watchContext(page.context());
  return page;
}
