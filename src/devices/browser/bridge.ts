import type { ElementHandle, Frame, Locator } from '@playwright/test';
import type { PageApi } from '../../page/index.js';
import { callPage } from '../../runtime/watch.js';

/** Calls the page script. It throws `MovedOn` if the document goes meanwhile. */
export function ask<Name extends keyof PageApi>(
  frame: Frame,
  name: Name,
  ...args: Parameters<PageApi[Name]> | [ElementHandle]
): Promise<Awaited<ReturnType<PageApi[Name]>>> {
  return callPage(frame, name, args) as Promise<Awaited<ReturnType<PageApi[Name]>>>;
}

export async function elementOf(frame: Frame, ref: number): Promise<ElementHandle | null> {
  const found = await frame.evaluateHandle(
    (wanted) => (Reflect.get(window, Symbol.for('sightspec')) as PageApi | undefined)?.elementOf(wanted),
    ref,
  );
  return found.asElement();
}

/** The references of the elements that a locator finds now. */
export function refsOf(locator: Locator): Promise<(number | undefined)[]> {
  return locator
    .evaluateAll((all) =>
      all.map((each) => (Reflect.get(window, Symbol.for('sightspec')) as PageApi | undefined)?.refOf(each)),
    )
    .catch(() => []);
}
