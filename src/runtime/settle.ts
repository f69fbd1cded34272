import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Work } from '../core/query.js';
import { QUIET, activityOf, isRequest } from './rest.js';
import { askWatcher, watchContext, type Watched } from './watch.js';

export interface WaitOptions {
  /** Work that was pending when the step was recorded, and proved harmless. */
  harmless?: string[];
  timeout?: number;
}

/** One step's wait for the work that the last action, or the page's load, began. */
export class WorkWait {
  /** When the last input came. */
  inputAt = 0;
  private readonly began = Date.now();
  private busyAt = 0;
  private readonly met = new Map<string, Work>();
  private linesAtStart?: { old: string[]; fresh: string[] };

  constructor(
    private readonly page: Page,
    private readonly options: WaitOptions,
  ) {}

  /** Throws where the time is up while the server has yet to answer. */
  async isOver(): Promise<boolean> {
    const watched = await watchContext(this.page.context());
    const now = await activityOf(this.page);
    const left = this.began + Math.max(watched.patience, this.options.timeout ?? 0) - Date.now();
    const isHarmless = ({ key }: Work) => this.options.harmless?.includes(key) || watched.harmless?.has(key);
    const awaited = now.work.filter((work) => !isHarmless(work) && (work.due ?? 0) < Math.max(left, 1));
    this.inputAt = now.inputAt;
    for (const work of now.work) if (isHarmless(work)) watched.spared.add(work.key);
    for (const work of awaited) this.met.set(work.key, work);
    if (awaited.length > 0 && left > 0) {
      if (watched.harmless) this.linesAtStart ??= await askWatcher(this.page.mainFrame(), 'lines');
      this.busyAt = watched.waitedAt = Date.now();
      return false;
    }
    const rested = Date.now() - (this.busyAt || this.began);
    if (left > 0 && rested < 300 && (now.quietFor < QUIET || (this.busyAt > 0 && rested < QUIET)))
      return false;
    const unanswered = awaited.find(({ kind }) => kind === 'write');
    if (unanswered)
      throw new Error(
        `The page is still waiting for ${unanswered.key}. If the app is only slow, raise agentOptions.findTimeout.`,
      );
    await this.learn(watched, awaited);
    return true;
  }

  /** Harmless is what never ends, and timers that only took a message away or that the load set for nothing. */
  private async learn({ harmless, spared }: Watched, outlasting: Work[]): Promise<void> {
    const before = this.linesAtStart;
    this.linesAtStart = undefined;
    if (!harmless || !before) return;
    const add = (key: string) => [harmless, spared].forEach((keys) => keys.add(key));
    for (const { key, kind } of outlasting) if (kind !== 'timer') add(key);
    const after = await askWatcher(this.page.mainFrame(), 'lines');
    const ended = [...this.met.values()].filter(({ key }) => !harmless.has(key));
    if (!after || ended.some(isRequest) || String(after.old) !== String(before.old)) return;
    if (after.fresh.some((line) => !before.fresh.includes(line))) return;
    for (const { key, kind, byLoad, delay = 0 } of ended)
      if (kind === 'timer' && delay >= 500 && (byLoad || after.fresh.length < before.fresh.length)) add(key);
  }
}

/** Waits, up to `findTimeout`, for the requests, timers and animations that are under way. */
export async function settled(page: Page, options: WaitOptions = {}): Promise<void> {
  const wait = new WorkWait(page, options);
  while (!(await wait.isOver())) await pause(10);
}
