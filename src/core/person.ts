import type { Point, Size } from './geometry.js';

export type RelayedInput = { click: Point } | { text: string } | { key: string } | { scroll: number };

/** A run that is waiting for a person. */
export interface Help {
  reason: string;
  /** The screen as it is now. It is never stored. */
  screen(): Promise<(Size & { image: Buffer }) | undefined>;
  relay(input: RelayedInput): Promise<void>;
  /** Aborted when the wait has ended some other way. */
  signal: AbortSignal;
}

export type Person = (help: Help) => Promise<'resumed' | 'declined' | 'failed'>;
