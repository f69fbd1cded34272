import { expect as baseExpect, test as baseTest, type Locator, type Page } from '@playwright/test';
import { conceal } from '../core/concealed.js';
import { holdsSecret, redact } from '../core/redact.js';
import { originOfUrl } from './addresses.js';
import { maskScreenshots } from './masks.js';
import { requireGuardedChannel } from './report-guard.js';
import { watchedOf } from './watch.js';
import { reachable } from './regions.js';

export function secret(name: string, value = process.env[name]): string {
  if (!value) throw new Error(`The environment variable ${name} is not set.`);
  conceal(value, name);
  return value;
}

/** A page's own tool gets its arguments in the open. */
export function withoutSecrets<Args>(args: Args): Args {
  if (holdsSecret(JSON.stringify(args))) throw new Error("A secret cannot be passed to a page's own tool.");
  return args;
}

/** The origins of the pages that the test itself opened, as opposed to those that a page led to. */
export async function openedOrigins(page: Page): Promise<string[]> {
  const traffic = watchedOf(page.context());
  const opened = (traffic?.navigations ?? []).map(async (request) => {
    const headers: Record<string, string> = await request.allHeaders().catch(() => ({ referer: 'unknown' }));
    const site = headers['sec-fetch-site'];
    return (site ? site === 'none' : !headers.referer && !request.frame().parentFrame())
      ? [request.url()]
      : [];
  });
  const urls = [
    ...(traffic?.firstUrls ?? []),
    ...(await Promise.allSettled(opened)).flatMap((each) => (each.status === 'fulfilled' ? each.value : [])),
  ];
  return urls.filter((url) => /^(https?|file):/.test(url)).map(originOfUrl);
}

function baseOrigin(): string[] {
  try {
    return [new URL(baseTest.info().project.use.baseURL ?? '').origin];
  } catch {
    return [];
  }
}

/** Types into a frame of the test's own origins only. Unlike `fill`, it keeps the value out of step titles. */
export async function typeSecret(field: Locator, value: string, moreOrigins: string[] = []): Promise<void> {
  if (!holdsSecret(value)) conceal(value, 'value');
  requireGuardedChannel();
  field.page().context().pages().forEach(maskScreenshots);
  const origins = [...moreOrigins, ...baseOrigin(), ...(await openedOrigins(field.page()))];
  await baseExpect(field).toBeEditable();
  const element = await (await reachable(field)).elementHandle();
  // The address comes from the browser: a page could lie about it, and must not get the value first.
  let frame = await element.ownerFrame();
  while (frame?.url().startsWith('about:')) {
    const maker = frame.parentFrame() ?? (await frame.page().opener())?.mainFrame();
    if (!maker) break;
    frame = maker;
  }
  const origin = originOfUrl(frame?.url() ?? '');
  if (!origins.includes(origin) && origin !== 'about:blank') {
    throw new Error(
      `A secret may not be typed into ${origin}. To allow that, add it to agentOptions.allowedOrigins.`,
    );
  }
  await element.fill('');
  const { typed, held } = await element.evaluate(
    (target: HTMLInputElement, text) => {
      // Boxes for one character each pass the focus on as they fill.
      const parts = target.maxLength === 1 ? [...text] : [text];
      const done =
        target.matches(':focus') && parts.every((part) => document.execCommand('insertText', false, part));
      return { typed: done, held: target.value as string | undefined };
    },
    value.replace(/[\r\n]+$/, ''),
  );
  // The field may have cut it short or rewritten it.
  if (held && /[\p{L}\p{N}].{3}/u.test(held) && !holdsSecret(held))
    conceal(held, /\[secret (.+?)\]/.exec(redact(value))?.[1] ?? 'value');
  if (!typed) throw new Error('The field lost the focus, so the secret was not typed.');
}
