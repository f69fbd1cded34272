import type { Locator, Page } from '@playwright/test';
import { concealed } from '../core/concealed.js';
import { holdsSecret, secretsIn } from '../core/redact.js';

function textsAndValues(): string[] {
  const shadows = (root: ParentNode): ParentNode[] => [
    root,
    ...[...root.querySelectorAll('*')].flatMap((each) => (each.shadowRoot ? shadows(each.shadowRoot) : [])),
  ];
  return shadows(document).flatMap((root) => [
    ...[...root.children].map((child) => child.textContent ?? ''),
    ...[...root.querySelectorAll<HTMLInputElement>('input:not([type=password]), textarea')].map(
      (field) => field.value,
    ),
  ]);
}

/** What shows a secret now. The comparing is done here, so no page is ever handed one that it does not show. */
export async function secretsOnScreen(page: Page): Promise<Locator[]> {
  if (concealed().size === 0) return [];
  const perFrame = page
    .frames()
    .filter((frame) => frame.url())
    .map(async (frame) => {
      const shown = new Set((await frame.evaluate(textsAndValues).catch(() => [])).flatMap(secretsIn));
      if (shown.size === 0) return [];
      const fields = frame.locator('input, textarea');
      const values = await fields.evaluateAll((all) => all.map((field) => (field as HTMLInputElement).value));
      return [
        ...values.flatMap((value, index) => (holdsSecret(value) ? [fields.nth(index)] : [])),
        ...[...shown].map((form) => frame.getByText(form)),
      ];
    });
  return (await Promise.all(perFrame)).flat();
}

const maskedPages = new WeakSet<Page>();

/** Playwright takes its own screenshots of a test through this method. */
export function maskScreenshots(page: Page): void {
  if (maskedPages.has(page)) return;
  maskedPages.add(page);
  page.on('popup', maskScreenshots);
  const screenshot = page.screenshot.bind(page);
  page.screenshot = async (options = {}) => {
    const mask = await secretsOnScreen(page);
    return screenshot(mask.length > 0 ? { ...options, mask: [...(options.mask ?? []), ...mask] } : options);
  };
}
