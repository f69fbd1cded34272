import { chromium } from '@playwright/test';
import { systemChromium } from './core/chromium.js';

export { defineConfig, devices, mergeExpects, mergeTests } from '@playwright/test';
export type { ActOptions, Agent, AssertOptions, CallOptions } from './agent/agent.js';
export { GuiError, InvalidDecisionError, SightspecError, TransportError, UsageError } from './core/errors.js';
export type { Model, ModelReply, ModelRequest } from './core/model.js';
export type { AgentOptions } from './core/options.js';
export { secret, type Secret } from './core/secrets.js';
export type { Params } from './core/template.js';
export { expect } from './fixtures/expect.js';
export { test, type AgentFixtures } from './fixtures/test.js';

/** For `launchOptions.executablePath`: the system's Chromium when Playwright's own is absent. */
export function chromiumPath(): string | undefined {
  return systemChromium(chromium.executablePath());
}
