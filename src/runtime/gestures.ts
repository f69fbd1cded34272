import type { Locator } from '@playwright/test';
import { atRest } from './rest.js';
import { isSeen } from './showing.js';
import { click } from './actions.js';

/** Clicks the button of an overlay that comes only on some visits: now, or when it gets in the way. */
export async function clickWheneverShown(button: Locator): Promise<boolean> {
  const isShown = await button.isVisible();
  await (isShown
    ? button.click()
    : button.page().addLocatorHandler(button, () => button.click(), { times: 1 }));
  return isShown;
}

export async function clickIfShown(target: Locator): Promise<boolean> {
  await atRest(target.page());
  const isShown = await isSeen(target);
  if (isShown) await click(target);
  return isShown;
}

/** Does something to each match, whether that leaves it there or takes it away. */
export async function forEachOf(all: Locator, action: (one: Locator) => Promise<unknown>): Promise<void> {
  await all.first().waitFor();
  const count = await all.count();
  for (let done = 0; done < count; done++) {
    const gone = count - (await all.count());
    if (gone !== 0 && gone !== done)
      throw new Error(`The list changed in another way after ${done} of its ${count} items.`);
    await action(all.nth(done - gone));
    await atRest(all.page(), { longestTimer: 500 });
  }
}

/** A place given in fractions of an element's sides, as Playwright's `position`. */
export async function placeIn(
  element: Locator,
  at: { x: number; y: number },
): Promise<{ x: number; y: number }> {
  const box = await element.evaluate((each) => {
    const { width, height } = each.getBoundingClientRect();
    return { width, height, left: each.clientLeft, top: each.clientTop };
  });
  return { x: box.width * at.x - box.left, y: box.height * at.y - box.top };
}

/** Scrolls by most of a screen. */
export async function scrollPage(
  scroller: Locator,
  direction: 'up' | 'down' | 'left' | 'right',
): Promise<void> {
  await scroller.evaluate(async (element, way) => {
    const isRoot = element === document.documentElement;
    const box = isRoot ? (document.scrollingElement ?? element) : element;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = box;
    box.scrollBy({
      top: 0.8 * clientHeight * (Number(way === 'down') - Number(way === 'up')),
      left: 0.8 * clientWidth * (Number(way === 'right') - Number(way === 'left')),
      behavior: 'instant',
    });
    // The event comes with the next frame, even while `page.clock` is paused.
    if (box.scrollLeft !== scrollLeft || box.scrollTop !== scrollTop)
      await new Promise((resolve) =>
        (isRoot ? document : box).addEventListener('scroll', resolve, { once: true }),
      );
  }, direction);
  await atRest(scroller.page());
}
