import axe from 'axe-core';

/** What axe finds in light and dark, on a phone and on a desktop. */
export async function violationsOf(page) {
  const found = [];
  for (const colorScheme of ['light', 'dark']) {
    for (const width of [390, 1440]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 850 });
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate('axe.run()');
      found.push(
        ...violations.map(
          ({ id, nodes }) => `${colorScheme} ${width}: ${id} at ${nodes.map(({ target }) => target)}`,
        ),
      );
      if (process.env.SHOTS)
        await page.screenshot({ path: `${process.env.SHOTS}/${Date.now()}-${colorScheme}-${width}.png` });
    }
  }
  return found;
}
