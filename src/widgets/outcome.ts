import { setTimeout as pause } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { READ_BACK, followWrites } from './read-back.js';

/** Many pages swallow a drop anywhere, so it counts only if the page sends something or `read` then gives something else. */
export async function changesSomething(
  page: Page,
  read: () => Promise<unknown>,
  drop: () => Promise<void>,
): Promise<boolean> {
  const before = JSON.stringify(await read());
  const writes = await followWrites(page);
  await drop();
  for (const deadline = Date.now() + READ_BACK; Date.now() < deadline; await pause(25))
    if (writes() !== 'none' || JSON.stringify(await read()) !== before) return true;
  return false;
}
