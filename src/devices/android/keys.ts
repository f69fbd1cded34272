import { UsageError, quoteAll } from '../../core/errors.js';

const KEY_CODES: Record<string, number> = {
  Home: 3,
  Back: 4,
  ArrowUp: 19,
  ArrowDown: 20,
  ArrowLeft: 21,
  ArrowRight: 22,
  Tab: 61,
  Space: 62,
  Enter: 66,
  Backspace: 67,
  Menu: 82,
  Escape: 111,
  Delete: 112,
};

export function keyCode(key: string): number {
  const code = Object.hasOwn(KEY_CODES, key) ? KEY_CODES[key] : undefined;
  if (code === undefined)
    throw new UsageError(`cannot press "${key}" on Android.`, [
      `Its keys: ${quoteAll(Object.keys(KEY_CODES), 20)}`,
    ]);
  return code;
}
