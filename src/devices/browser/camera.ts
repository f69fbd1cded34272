import type { CDPSession, Locator, Page } from '@playwright/test';
import { Rejection } from '../../core/errors.js';
import { digest } from '../../core/files.js';
import { overlaps, type Box } from '../../core/geometry.js';
import { secretsOnScreen } from '../../runtime/index.js';
import type { TraceFrame } from '../../trace/trace.js';

/** A model needs small print; a report needs to stay small. */
const QUALITY = { model: 80, report: 35 };
const sessions = new WeakMap<Page, Promise<CDPSession | undefined>>();

/** Chromium's own capture is about twice as fast, but gives device pixels. */
function fastSession(page: Page): Promise<CDPSession | undefined> {
  const open = async () => {
    if (page.context().browser()?.browserType().name() !== 'chromium') return undefined;
    const [session, plain] = await Promise.all([
      page.context().newCDPSession(page),
      page.evaluate(() => devicePixelRatio === 1 && navigator.maxTouchPoints === 0),
    ]);
    return plain ? session : undefined;
  };
  const session = sessions.get(page) ?? open().catch(() => undefined);
  sessions.set(page, session);
  return session;
}

/** Pictures in a plan are committed, and a mask would not be there when they are compared. */
export async function refuseSecretsIn(page: Page, area: Box | null | undefined): Promise<void> {
  const places = await Promise.all((await secretsOnScreen(page)).map((each) => each.all()));
  const boxes = await Promise.all(places.flat().map((each) => each.boundingBox()));
  if (boxes.some((box) => box && (!area || overlaps(box, area))))
    throw new Rejection('policy', 'a picture of that place would show a secret.');
}

async function shoot(page: Page, quality: number, mask: Locator[]): Promise<Buffer> {
  const session = mask.length === 0 ? await fastSession(page) : undefined;
  const fast = await session
    ?.send('Page.captureScreenshot', { format: 'jpeg', quality, optimizeForSpeed: true })
    .catch(() => undefined);
  if (fast) return Buffer.from(fast.data, 'base64');
  return page.screenshot({
    type: 'jpeg',
    quality,
    scale: 'css',
    caret: 'initial',
    mask,
    maskColor: '#333',
    timeout: 10_000,
  });
}

/** A screenshot in CSS pixels, with secrets masked. */
export async function capture(page: Page, purpose: keyof typeof QUALITY): Promise<TraceFrame> {
  const url = page.url();
  const [before, first] = await Promise.all([secretsOnScreen(page), shoot(page, QUALITY[purpose], [])]);
  // One may have come or gone while the picture was taken.
  const mask = await secretsOnScreen(page);
  const image = before.length + mask.length > 0 ? await shoot(page, QUALITY[purpose], mask) : first;
  const size =
    page.viewportSize() ?? (await page.evaluate(() => ({ width: innerWidth, height: innerHeight })));
  return { id: digest(image), image, url, ...size };
}
