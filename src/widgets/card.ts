import type { Locator } from '@playwright/test';
import { Widget } from './widget.js';
import { type Expected, sending } from '../runtime/actions.js';

/** Clicks a row or a card where none of the controls in it are. Playwright's click goes to the centre, whatever is there. */
export async function clickClear(area: Locator, expected: Expected = {}): Promise<void> {
  await sending(area.page(), expected, async () => {
    const widget = await Widget.of(area);
    const { spot } = await widget.ready();
    if (!spot.position) throw new Error('Other controls fill it, so nothing was clicked.');
    await widget.click(spot);
  });
}
