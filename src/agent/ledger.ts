import { AsyncLocalStorage } from 'node:async_hooks';
import { GuiError, pointedAt } from '../core/errors.js';

/** Set while a verifier runs, whose checks count only as a whole. `true` where it should fail fast. */
export const trialRun = new AsyncLocalStorage<boolean>();

/** Keeps track of what still rests on a model's word alone. */
export class Ledger {
  private unverified: { call: string; stack?: string }[] = [];
  private healed: { call: string; stack?: string }[] = [];

  private fault?: Error;

  /** It fails the test even if nothing awaited the call that threw it. */
  noteFault(error: Error): void {
    this.fault ??= error;
  }

  noteUnverified(call: string, stack?: string): void {
    this.unverified.push({ call, stack });
  }

  noteHeal(call: string, stack?: string): void {
    this.healed.push({ call, stack });
  }

  /** A check that a model has just made up cannot vouch for a heal. */
  checkPassed(origin: 'existing' | 'new' = 'existing'): void {
    if (trialRun.getStore() !== undefined) return;
    this.unverified = [];
    if (origin === 'existing') this.healed = [];
  }

  /** The error with which a test that is otherwise green must fail. */
  get debt(): Error | undefined {
    const open = this.healed[0] ?? this.unverified[0];
    if (!open || this.fault) return this.fault;
    const error = this.healed[0]
      ? new GuiError(`${open.call} was healed, but no check from before the heal passed after it.`, [
          'The plan is unchanged. Add a check after this call, then record again.',
        ])
      : new GuiError(
          `${open.call} is unverified: only the model says that it worked, and no check passed after it.`,
          [
            "Add agent.assert(…) or an expect(…) imported from 'sightspec' after it, or pass { until }.",
            'For a clean-up step, pass { verify: false }.',
          ],
        );
    return pointedAt(error, open.stack);
  }
}
