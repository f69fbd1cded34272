import type { Page } from '@playwright/test';
import { messageOf } from '../core/errors.js';
import type { ToolOffer } from '../core/model.js';
import { offerOf } from '../tools/calls.js';
import type { Agent } from './agent.js';
import type { AgentContext } from './context.js';
import { toolboxOf, toolsAt } from './tool.js';

interface Bridge {
  sightspecTools(request: { call?: string; input?: unknown }): Promise<unknown>;
  navigation: EventTarget;
}
interface ModelContext {
  registerTool(
    tool: ToolOffer & { execute(input: unknown): unknown },
    options: { signal: AbortSignal },
  ): Promise<void>;
}

function registerInPage(): void {
  const { modelContext } = document as Document & { modelContext?: ModelContext };
  const bridge = window as unknown as Bridge;
  if (!modelContext || window !== top) return;
  const registered = new Map<string, AbortController>();
  const sync = async () => {
    const tools = (await bridge.sightspecTools({})) as ToolOffer[];
    for (const [name, control] of registered) {
      if (tools.some((tool) => tool.name === name)) continue;
      control.abort();
      registered.delete(name);
    }
    for (const tool of tools.filter(({ name }) => !registered.has(name))) {
      const control = new AbortController();
      registered.set(tool.name, control);
      await modelContext
        .registerTool(
          { ...tool, execute: (input) => bridge.sightspecTools({ call: tool.name, input }) },
          control,
        )
        .catch(() => {});
    }
  };
  // A tool that is taken away while it runs loses its answer, and the bridge holds a listing back until then.
  bridge.navigation.addEventListener('currententrychange', () => void sync());
  void sync();
}

/** Registers the current view's site tools on the page, for other agents. They run as our own steps. */
export async function exposeTools(page: Page, agent: Agent, context: AgentContext): Promise<void> {
  let running: Promise<unknown> = Promise.resolve();
  await page.exposeBinding(
    'sightspecTools',
    async ({ frame }, { call, input }: Parameters<Bridge['sightspecTools']>[0]) => {
      await running;
      const isOurs = frame === page.mainFrame() && (await context.session.surface.browser?.isOnSite());
      const tools = isOurs ? toolsAt(toolboxOf(context), page.url()) : [];
      if (call === undefined) return tools.map(offerOf);
      if (!tools.some(({ name }) => name === call))
        return { ok: false, message: `The tool ${call} is not offered here.` };
      // A tool that throws would hide its message from the caller.
      return (running = agent
        .tool(call, input as Record<string, unknown>)
        .catch((error: unknown) => ({ ok: false, message: messageOf(error) })));
    },
  );
  await page.addInitScript(registerInPage);
  await page.evaluate(registerInPage);
}
