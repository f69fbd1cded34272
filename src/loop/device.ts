import type { Point } from '../core/geometry.js';

/** Anything with a screen. Points are in the pixels of its screenshots. */
export interface Device {
  /** A PNG or a JPEG. */
  screenshot(): Promise<Uint8Array>;
  tap(point: Point): Promise<void>;
  /** Types into whatever has the focus. */
  type(text: string): Promise<void>;
  /** Presses a key with a Playwright name, such as `Enter`, or `Back` or `Home`. */
  press?(key: string): Promise<void>;
  swipe?(from: Point, to: Point, milliseconds: number): Promise<void>;
}
