import type { Point, Size } from './geometry.js';

export type RelayedInput =
  | { click: Point }
  | { text: string }
  | { key: string }
  | { scroll: number }
  | { dialog: 'accept' | 'dismiss'; answer?: string };

export interface LiveScreen {
  /** The screen as it is now. It is never stored. */
  screen(): Promise<(Size & { image: Buffer; url: string }) | undefined>;
  /** The message of a native dialog that is open. */
  dialog(): string | undefined;
  relay(input: RelayedInput): Promise<void>;
}

/** A run that is waiting for a person. */
export interface Help extends LiveScreen {
  reason: string;
  /** Aborted when the wait has ended some other way. */
  signal: AbortSignal;
}

export type Person = (help: Help) => Promise<'resumed' | 'declined' | 'failed'>;
