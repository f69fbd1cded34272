import { AsyncLocalStorage } from 'node:async_hooks';
import { GuiError, pointedAt } from '../core/errors.js';
import type { Tree } from '../screen/tree.js';

/** Set while a verifier runs, whose checks count only as a whole. `true` where it should fail fast. */
export const trialRun = new AsyncLocalStorage<boolean>();

export interface Debt {
  call: string;
  stack?: string;
  /** The screen before the act, where a model has just carried it out. */
  before?: Tree;
}

/** Keeps track of what still rests on a model's word alone. */
export class Ledger {
  private unverified: Debt[] = [];
  private healed: Debt[] = [];
  private fault?: Error;
  private hasIdleCheck = false;

  /** It fails the test even if nothing awaited the call that threw it. */
  noteFault(error: Error): void {
    this.fault ??= error;
  }

  noteUnverified(debt: Debt): void {
    this.unverified.push(debt);
  }

  noteHeal(debt: Debt): void {
    this.healed.push(debt);
  }

  get isClear(): boolean {
    return this.unverified.length + this.healed.length === 0;
  }

  /**
   * A check vouches for the last act that it did not hold before, and for those that led there.
   * One that a model has just made up cannot vouch for a heal.
   */
  checkPassed(
    origin: 'existing' | 'new' = 'existing',
    heldOn: (before: Tree) => boolean = () => false,
  ): void {
    if (trialRun.getStore() !== undefined) return;
    const left = (debts: Debt[]) =>
      debts.slice(debts.findLastIndex(({ before }) => !before || !heldOn(before)) + 1);
    this.unverified = left(this.unverified);
    if (origin === 'existing') this.healed = left(this.healed);
    this.hasIdleCheck = this.unverified.length > 0 || (origin === 'existing' && this.healed.length > 0);
  }

  /** The error with which a test that is otherwise green must fail. */
  get debt(): Error | undefined {
    const open = this.healed[0] ?? this.unverified[0];
    if (!open || this.fault) return this.fault;
    const idle = this.hasIdleCheck
      ? ['The check after it already held before it, so it proves nothing. Check for what the act changes.']
      : [];
    const error = this.healed[0]
      ? new GuiError(`${open.call} was healed, but no check from before the heal passed after it.`, [
          ...idle,
          'The plan is unchanged. Add a check after this call, then record again.',
        ])
      : new GuiError(
          `${open.call} is unverified: only the model says that it worked, and no check passed after it.`,
          [
            ...idle,
            "Add agent.assert(…) or an expect(…) imported from 'sightspec' after it, or pass { until }.",
            'For a clean-up step, pass { verify: false }.',
          ],
        );
    return pointedAt(error, open.stack);
  }
}
