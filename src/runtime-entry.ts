// What a compiled spec imports for the steps that plain Playwright cannot say. No model is used.
import { test, type Page } from '@playwright/test';
import type { HandoffOptions } from './agent/call-options.js';
import { isAttended } from './core/attendance.js';
import { resolveOptions } from './core/options.js';
import type { Person } from './core/person.js';
import { offTestClock } from './fixtures/host.js';

export { drawnText, pinned, placeOf } from './vision/sight.js';

let attending: Person | undefined;

/** Lets a person take over, then goes on. */
export async function handoff(page: Page, reason: string, options?: HandoffOptions): Promise<void> {
  const [{ createAgent }, { personAt }] = await Promise.all([
    import('./agent/standalone.js'),
    import('./reporter/ask-person.js'),
  ]);
  const { use } = test.info().project;
  const { handoff: how, handoffTimeout } = resolveOptions((use as { agentOptions?: unknown }).agentOptions);
  const person = isAttended({ handoff: how }, use.headless === false)
    ? (attending ??= personAt())
    : undefined;
  const agent = await createAgent(page, { handoff: how, handoffTimeout }, { person });
  await offTestClock(test.info(), () => agent.handoff(reason, options));
}
