import { GuiError } from '../../core/errors.js';
import type { Device } from '../../loop/device.js';
import { keyCode } from './keys.js';

type Reply<Data = unknown> = Promise<{ success: boolean; errorMessage?: string; data?: Data }>;

/** The part of an AgentBay session that is used. Its SDK is not a dependency. */
export interface AgentBaySession {
  mobile: {
    tap(x: number, y: number): Reply;
    swipe(startX: number, startY: number, endX: number, endY: number, durationMs?: number): Reply;
    inputText(text: string): Reply;
    sendKey(code: number): Reply;
    screenshot(): Reply<string>;
    betaTakeScreenshot?(): Reply<Uint8Array>;
  };
}

/** The SDK reports a failure in its result, and does not throw. */
async function succeeded<Data>(what: string, reply: Reply<Data>): Promise<Data> {
  const { success, errorMessage, data } = await reply;
  if (!success) throw new GuiError(`could not ${what} on AgentBay.`, [errorMessage ?? 'It gave no reason.']);
  return data as Data;
}

export function agentBayDevice({ mobile }: AgentBaySession): Device {
  const { round } = Math;
  return {
    async screenshot() {
      // Which of the two calls a session serves depends on its version.
      const direct = await mobile.betaTakeScreenshot?.().catch(() => undefined);
      if (direct?.success && direct.data) return direct.data;
      const response = await fetch(await succeeded('take a screenshot', mobile.screenshot()), {
        signal: AbortSignal.timeout(30_000),
      });
      return new Uint8Array(await response.arrayBuffer());
    },
    tap: async ({ x, y }) => void (await succeeded('tap', mobile.tap(round(x), round(y)))),
    swipe: async (from, to, milliseconds) =>
      void (await succeeded(
        'swipe',
        mobile.swipe(round(from.x), round(from.y), round(to.x), round(to.y), milliseconds),
      )),
    type: async (text) => void (await succeeded('type', mobile.inputText(text))),
    press: async (key) => void (await succeeded('press a key', mobile.sendKey(keyCode(key)))),
  };
}
