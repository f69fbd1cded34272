import { chromium, type Page } from '@playwright/test';
import type { StandaloneAgent, StandaloneOptions } from './agent/standalone.js';
import { systemChromium } from './core/chromium.js';
import { running } from './fixtures/expect.js';
import type { Device } from './loop/device.js';
import { registerEngine } from './runtime/watch.js';

export { defineConfig, devices, mergeExpects, mergeTests } from '@playwright/test';
export type { Agent } from './agent/agent.js';
export type { ActOptions, AssertOptions, CallOptions, HandoffOptions } from './agent/call-options.js';
export { adbDevice } from './devices/android/adb.js';
export { agentBayDevice, type AgentBaySession } from './devices/android/agentbay.js';
export type { ToolResult } from './tools/calls.js';
export type { Device, StandaloneAgent, StandaloneOptions };
export { GuiError, InvalidDecisionError, SightspecError, TransportError, UsageError } from './core/errors.js';
export type { Model, ModelReply, ModelRequest } from './core/model.js';
export type { AgentOptions } from './core/options.js';
export { secret, type Secret } from './core/secrets.js';
export type { Params } from './core/template.js';
export { expect } from './fixtures/expect.js';
export { test, type AgentFixtures } from './fixtures/test.js';

void registerEngine();

/** For `launchOptions.executablePath`: the system's Chromium when Playwright's own is absent. */
export function chromiumPath(): string | undefined {
  return systemChromium(chromium.executablePath());
}

/** An agent on a page or on any `Device`. With no options, in a test that has `agent`, it is that test's second user. */
export async function createAgent(
  target: Page | Device,
  options?: StandaloneOptions,
): Promise<StandaloneAgent> {
  if (running.context && !options && 'goto' in target)
    return (await import('./agent/second.js')).secondAgent(target, running.context);
  return (await import('./agent/standalone.js')).createAgent(target, options);
}
