import { expect, type Locator } from '@playwright/test';
import { atRest } from './rest.js';

/** Clicks the button of an overlay that comes only on some visits: now, or when it gets in the way. */
export async function clickWheneverShown(button: Locator): Promise<void> {
  if (await button.isVisible()) await button.click();
  else await button.page().addLocatorHandler(button, () => button.click(), { times: 1 });
}

export async function clickIfShown(target: Locator): Promise<void> {
  await atRest(target.page());
  if (await target.isVisible()) await target.click();
}

export async function chooseFile(button: Locator, file: string): Promise<void> {
  const [chooser] = await Promise.all([button.page().waitForEvent('filechooser'), button.click()]);
  await chooser.setFiles(file);
}

/** Drags in several moves, since many widgets ignore a drag that jumps. `at` is in fractions of the target. */
export async function dragOnto(
  source: Locator,
  target: Locator,
  at: { x: number; y: number },
): Promise<void> {
  await target.waitFor();
  const { width, height } = await target.evaluate((element) => element.getBoundingClientRect());
  await source.dragTo(target, { targetPosition: { x: width * at.x, y: height * at.y }, steps: 5 });
}

/** Scrolls by most of a screen, and says whether anything moved. */
export async function scrollPage(
  scroller: Locator,
  direction: 'up' | 'down' | 'left' | 'right' | 'top' | 'bottom',
): Promise<boolean> {
  const moved = await scroller.evaluate((element, way) => {
    const box = element === document.documentElement ? (document.scrollingElement ?? element) : element;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = box;
    const top =
      way === 'top'
        ? -scrollTop
        : way === 'bottom'
          ? box.scrollHeight
          : 0.8 * clientHeight * (Number(way === 'down') - Number(way === 'up'));
    box.scrollBy({
      top,
      left: 0.8 * clientWidth * (Number(way === 'right') - Number(way === 'left')),
      behavior: 'instant',
    });
    const changed = box.scrollLeft !== scrollLeft || box.scrollTop !== scrollTop;
    // Scroll handlers run with the next frame.
    return changed && new Promise<boolean>((resolve) => requestAnimationFrame(() => resolve(true)));
  }, direction);
  if (moved) await atRest(scroller.page());
  return moved;
}

/** Pages through a list that renders only what is in view, until `found` holds or the list ends. */
export async function scrollUntil(scroller: Locator, found: () => Promise<unknown>): Promise<void> {
  await expect(scroller).toBeAttached();
  await atRest(scroller.page());
  if (await found()) return;
  await scrollPage(scroller, 'top');
  // A feed may have no end.
  for (const deadline = Date.now() + 15_000; Date.now() < deadline && !(await found());) {
    if (!(await scrollPage(scroller, 'down'))) return;
  }
}
