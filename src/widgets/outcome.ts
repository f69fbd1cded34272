import { setTimeout as pause } from 'node:timers/promises';
import type { Page, Request } from '@playwright/test';
import { READ_BACK } from './read-back.js';

/** Many pages swallow a drop anywhere, so it counts only if the page sends something or `read` then gives something else. */
export async function changesSomething(
  page: Page,
  read: () => Promise<unknown>,
  drop: () => Promise<void>,
): Promise<boolean> {
  const before = JSON.stringify(await read());
  let hasSent = false;
  const onRequest = (request: Request) => (hasSent ||= request.method() !== 'GET');
  page.context().on('request', onRequest);
  try {
    await drop();
    for (const deadline = Date.now() + READ_BACK; Date.now() < deadline; await pause(25))
      if (hasSent || JSON.stringify(await read()) !== before) return true;
    return false;
  } finally {
    page.context().off('request', onRequest);
  }
}
