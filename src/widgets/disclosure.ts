// Accordions, menus and the branches of trees.
import { setTimeout as pause } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import { squeeze } from '../core/text.js';
import { atRest } from '../runtime/rest.js';
import { visibleText } from '../runtime/showing.js';
import { READ_BACK } from './read-back.js';
import { Widget } from './widget.js';

/** Where the markup does not say whether it is open, the page must come to show more, or less. */
async function toggleUnmarked(widget: Widget, click: () => Promise<void>, wanted: boolean): Promise<void> {
  // A clock that ticks is no change.
  const shown = async () =>
    (await atRest(widget.page).then(() => visibleText(widget.page))).replace(/\d/g, '0').split('\n');
  const [start, title] = [await shown(), squeeze(await widget.handle.innerText()).replace(/\d/g, '0')];
  await click();
  let end = start;
  for (
    const deadline = Date.now() + READ_BACK;
    String(end) === String(start) && Date.now() < deadline;
    await pause(25)
  )
    end = await shown();
  const growth = end.join().length - start.join().length;
  if (String(end) === String(start))
    throw new Error(`Nothing ${wanted ? 'opened' : 'closed'} when it was clicked.`);
  // An accordion may close a longer panel meanwhile, so new lines straight under the title count too.
  const under = (lines: string[]) => lines[lines.findIndex((line) => title && line.includes(title)) + 1];
  const [first, next] = [under(end), under(start)];
  const hasOpened =
    growth > 0 ||
    (first !== undefined && !start.includes(first) && (next === undefined || end.includes(next)));
  // It was as it should be, so it is put back.
  if (hasOpened !== wanted) await click();
}

export async function setExpanded(title: Locator, wanted: boolean): Promise<void> {
  const widget = await Widget.of(title);
  const { expanded, spot, opener, arrow, checked, isBare } = await widget.ready();
  // Some trees call each branch expanded until it is first operated. One that was open, and empty, is opened again.
  if (wanted && expanded && isBare && opener && !opener.isBranch) {
    await atRest(widget.page);
    if ((await widget.read())?.isBare) await widget.click(opener.spot);
    const now = await widget.until((each) => !each.isBare || !each.expanded);
    if (now && !now.expanded) await widget.click(opener.spot);
  }
  if (expanded === wanted) return;
  if (!opener && !arrow && checked !== undefined)
    throw new Error('It has no arrow, and a click would check it.');
  if (!opener) return toggleUnmarked(widget, () => widget.click(arrow ? { ref: arrow } : spot), wanted);
  const isSet = async () => (await widget.until((now) => now.expanded === wanted, 400))?.expanded === wanted;
  // A click on a branch may select it instead, and an open menu often lies over its own button.
  const key = opener.isBranch
    ? wanted
      ? 'ArrowRight'
      : 'ArrowLeft'
    : opener.hasPopup && !wanted && 'Escape';
  if (key) await (key === 'Escape' ? widget.page.keyboard : await widget.element(opener.ref)).press(key);
  if (!key || !(await isSet())) await widget.click(opener.spot);
  // A tree that keeps the focus itself takes keys only for the branch that was clicked.
  if (key && opener.isBranch && !(await isSet())) await widget.page.keyboard.press(key);
  await widget.readBack(
    (now) => now.expanded === wanted,
    () => `It did not ${wanted ? 'open' : 'close'}.`,
  );
}
