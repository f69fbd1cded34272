import type { Locator, Page } from '@playwright/test';

/** A CSS selector with a value in it that stays a value, whatever it holds. */
export function selectorWith(before: string, text: string | number | boolean, after: string): string {
  const escaped = String(text).replace(/["\\\n\r\f]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `);
  return `${before}"${escaped}"${after}`;
}

/** Keeps the elements whose label matches or, where they have none, whose text does. */
export function withName(elements: Locator, name: RegExp): Locator {
  const page = elements.page();
  const byText = page.locator(':not([aria-label], [aria-labelledby])').filter({ hasText: name });
  const byName = page.getByLabel(name).or(page.getByAltText(name)).or(page.getByPlaceholder(name));
  return elements.and(
    byName.or(page.getByRole('button', { name })).or(page.getByRole('link', { name })).or(byText),
  );
}

/** The matches of the first selector that has any, or of all of them while none has. */
export async function firstThatMatches(parent: Page | Locator, selectors: string[]): Promise<Locator> {
  const counts = await Promise.all(selectors.map((selector) => parent.locator(selector).count()));
  return parent.locator(selectors[counts.findIndex(Boolean)] ?? selectors.join(', '));
}
