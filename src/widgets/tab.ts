import type { Locator } from '@playwright/test';
import { type Expected, expecting } from '../runtime/actions.js';
import { Widget } from './widget.js';

/** Clicks a tab, and fails unless it is then the current one, or a dialog asks first. */
export async function openTab(tab: Locator, expected: Expected = {}): Promise<void> {
  await expecting(tab.page(), expected, async () => {
    const widget = await Widget.of(tab);
    await widget.click((await widget.ready()).spot);
    if (expected.opens ?? expected.navigates) return;
    await widget.readBack(
      ({ selected, covered }) => selected !== false || covered,
      () => 'The tab did not open.',
    );
  });
}
