import type { Page } from '@playwright/test';
import { BrowserSurface } from '../devices/browser/surface.js';
import { Agent } from './agent.js';
import type { AgentContext } from './context.js';
import type { StandaloneAgent } from './standalone.js';

/** An agent for another user of a running test. It shares that test's options, plan and report. */
export async function secondAgent(page: Page, first: AgentContext): Promise<StandaloneAgent> {
  const { options, host, story } = first.session;
  const { quietly, signal } = host;
  const surface = await BrowserSurface.open({ page, options, quietly, signal, baseURL: story.baseURL });
  const context = { ...first, running: undefined, session: { ...first.session, surface } };
  // The test's own end does what `finish` would.
  return Object.assign(new Agent(context), { finish() {} });
}
