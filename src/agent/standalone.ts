import path from 'node:path';
import type { Page } from '@playwright/test';
import { STANDALONE } from '../core/identity.js';
import { resolveOptions, type AgentOptions } from '../core/options.js';
import { BrowserSurface } from '../devices/browser/surface.js';
import type { Device } from '../loop/device.js';
import type { Host } from '../loop/session.js';
import { Agent } from './agent.js';
import { openContext } from './open.js';

export type StandaloneOptions = AgentOptions & {
  /** With a name, what is recorded is kept in `plansDir` and replayed the next time. */
  name?: string;
  /** Where events and frames are written. */
  traceDir?: string;
  baseURL?: string;
  signal?: AbortSignal;
};

export interface StandaloneAgent extends Agent {
  /** Call it when all went well. It throws if an act is still unverified, and otherwise stores the plan. */
  finish(): void;
}

export async function createAgent(
  target: Page | Device,
  given: StandaloneOptions = {},
  hooks: Pick<Host, 'checkpoint' | 'person'> = {},
): Promise<StandaloneAgent> {
  const { name, traceDir, baseURL, signal = new AbortController().signal, ...agentOptions } = given;
  const options = resolveOptions({ ...(traceDir ? {} : { frames: 'none' }), ...agentOptions });
  const quietly = <T>(run: () => T) => run();
  const nothing = async () => {};
  const host: Host = {
    ...hooks,
    signal,
    quietly,
    offClock: quietly,
    step: (_title, _options, body) => body({ attach: nothing, label: nothing }),
  };
  const surface =
    'goto' in target
      ? await BrowserSurface.open({ page: target, quietly, options, baseURL, signal })
      : new (await import('../devices/pixel/surface.js')).PixelSurface(target, options.findTimeout);
  const dir = path.resolve(options.plansDir);
  const context = openContext({
    surface,
    host,
    options,
    traceDir,
    root: process.cwd(),
    test: { file: STANDALONE, title: [name ?? 'agent'] },
    plans: name === undefined ? undefined : { dir, runDir: dir },
    commandFor: (mode) => `SIGHTSPEC_MODE=${mode}`,
  });
  const finish = () => {
    const { debt } = context.ledger;
    context.session.trace.emit({ type: 'end', status: debt ? 'failed' : 'passed', error: debt?.message });
    if (debt) throw debt;
    if (!context.noModel) context.book.save();
  };
  return Object.assign(new Agent(context), { finish });
}
