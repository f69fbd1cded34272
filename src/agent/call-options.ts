import type { Params } from '../core/template.js';

export type Verifier = () => unknown;

export interface CallOptions {
  /** Values for the `{name}` placeholders. They are data, and are never read as part of the instruction. */
  params?: Params;
}

export interface AssertOptions extends CallOptions {
  /** How long to retry, in milliseconds. Time spent waiting for a model does not count. */
  timeout?: number;
}

export interface ActOptions extends CallOptions {
  /** Your own verifier: it throws until the goal holds. */
  until?: Verifier;
  /** `false` exempts a clean-up step from needing a later check. */
  verify?: boolean;
  maxSteps?: number;
  timeout?: number;
}

export interface HandoffOptions {
  /** The test goes on by itself once this holds. */
  until?: Verifier;
  timeout?: number;
}
