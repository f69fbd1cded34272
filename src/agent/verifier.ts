import { setTimeout as pause } from 'node:timers/promises';
import { GuiError, messageOf } from '../core/errors.js';
import type { Verifier } from './call-options.js';
import { withinCall, type Call } from './context.js';
import { trialRun } from './ledger.js';

/** Whether a verifier holds right now. */
export async function holdsNow(call: Call, until: Verifier): Promise<boolean> {
  const attempt = () => withinCall(call, () => trialRun.run(true, async () => (await until()) !== false));
  return call.context.session.host.quietly(attempt).catch(() => false);
}

export async function awaitVerifier({ run }: Call, until: Verifier): Promise<void> {
  const { options, host } = run.session;
  const deadline = Date.now() + options.findTimeout;
  for (;;) {
    try {
      if ((await trialRun.run(false, until)) === false) throw new Error('It returned false.');
      return;
    } catch (error) {
      if (Date.now() >= deadline)
        throw new GuiError('was carried out, but its `until` does not hold.', [messageOf(error)]);
    }
    await pause(100, undefined, { signal: host.signal });
  }
}
