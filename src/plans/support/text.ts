import type { Frame, Locator, Page } from '@playwright/test';

export function escapeForPattern(text: string | number | boolean): string {
  return String(text).replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');
}

function loosely(text: string | number | boolean): string {
  // Quotes are written as codes, because a selector cannot hold a pattern with a bare quote.
  return escapeForPattern(String(text).normalize().trim())
    .replace(/\s+/g, '\\s+')
    .replace(/['‘’]/g, '[\\x27‘’]')
    .replace(/["“”]/g, '[\\x22“”]')
    .replace(/…|(\\\.){3}/g, '(?:…|\\.{3})');
}

/** Matches a whole label, in any case and spacing, with or without a final colon or asterisk. */
export function label(text: string | number | boolean): RegExp {
  const core = String(text).replace(/(?<=[^\s:*])[\s:*]{1,6}$/, '');
  return new RegExp(`^[\\s\\ue000-\\uf8ff]*${loosely(core)}[\\s:*\\ue000-\\uf8ff]*$`, 'i');
}

/** Matches a label that may be followed by a count or a time, such as "Cart (3)". */
export function counted(text: string | number | boolean): RegExp {
  return new RegExp(`^\\s*${loosely(text)}[\\s:(·-]*(?:\\d.*)?$`, 'i');
}

/** Matches a run of whole words: "Bob" is not in "Bobby", and "5" is not in "5.99". */
export function words(text: string | number | boolean): RegExp {
  const phrase = String(text).trim();
  if (!phrase) throw new Error('The text to look for is empty.');
  // Only scripts that put spaces between words: in Chinese or Thai, a word may touch the next.
  const letter =
    '[0-9a-z\\u00c0-\\u024f\\u0370-\\u052f\\u0531-\\u0586\\u05d0-\\u05ea\\u0620-\\u0669\\u0900-\\u0963\\u1e00-\\u1fff]';
  const before = /^[\p{L}\p{N}]/u.test(phrase) ? `(?<!${letter}${/^\d/.test(phrase) ? '|\\d[.,]' : ''})` : '';
  const after = /[\p{L}\p{N}]$/u.test(phrase) ? `(?!${letter}${/\d$/.test(phrase) ? '|[.,]\\d' : ''})` : '';
  return new RegExp(before + loosely(phrase) + after, 'i');
}

export function matching(
  part: 'equal' | 'start' | 'part',
  text: string | number | boolean,
  flags = '',
): RegExp {
  const core = escapeForPattern(text).replace(/["']/g, (quote) => (quote === '"' ? '\\x22' : '\\x27'));
  return new RegExp(
    `${part === 'part' ? '' : '^\\s*'}${core.replace(/\s+/g, '\\s+')}${part === 'equal' ? '\\s*$' : ''}`,
    flags,
  );
}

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

function textOnScreen(roots: Element[]): string {
  const textOf = (node: Node): string => {
    if (node instanceof Text) return node.data.replace(/\s+/g, ' ');
    if (!(node instanceof Element)) return '';
    const { display, opacity, visibility, clipPath, clip, overflow } = getComputedStyle(node);
    if (display !== 'contents' && (opacity === '0' || !node.checkVisibility())) return '';
    if (clipPath === 'inset(50%)' || clip === 'rect(0px, 0px, 0px, 0px)') return '';
    if (overflow === 'hidden' && display !== 'inline' && node !== document.body && node.clientHeight < 2)
      return '';
    const shown = visibility === 'visible';
    if (node instanceof HTMLInputElement)
      return shown && /^(submit|button|reset)$/.test(node.type) ? ` ${node.value} ` : ' ';
    if (node instanceof HTMLSelectElement && !node.multiple)
      return shown ? ` ${node.selectedOptions[0]?.label ?? ''} ` : ' ';
    if (node.matches('textarea, canvas, iframe, noscript, br, title, desc')) return '\n';
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const children = slotted.length > 0 ? slotted : [...(node.shadowRoot ?? node).childNodes];
    const ownTextShown = shown && !node.matches('details:not([open])');
    const text = children
      .map((child) => (child instanceof Text && !ownTextShown ? '' : textOf(child)))
      .join('');
    if (display === 'inline' && !node.matches('a, text')) return text;
    return /^(inline|contents|table-cell)/.test(display) ? ` ${text} ` : `\n${text}\n`;
  };
  return roots
    .map(textOf)
    .join('\n')
    .replace(/ *\n\s*/g, '\n')
    .replace(/ {2,}/g, ' ')
    .trim()
    .normalize();
}

async function isShown(frame: Frame): Promise<boolean> {
  const parent = frame.parentFrame();
  if (!parent) return true;
  return (
    (await frame.frameElement().then(
      (owner) => owner.isVisible(),
      () => false,
    )) && isShown(parent)
  );
}

/** Whether an error only says that the page moved on while it was being read. */
export function isPassing(error: unknown): boolean {
  return /context was destroyed|is detached|was detached|navigated while|because of a navigation/i.test(
    String(error),
  );
}

/** What a person can read: hidden and transparent text is left out, frames and shadow DOM are not. */
export async function visibleText(scope: Page | Locator): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    try {
      if (!('frames' in scope)) {
        const [text, count, frames] = await Promise.all([
          scope.evaluateAll(textOnScreen),
          scope.count(),
          scope.locator('iframe:visible').all(),
        ]);
        if (count > 1) throw new Error(`${scope} matches ${count} elements, not one.`);
        const framed = await Promise.all(
          frames.map((frame) => visibleText(frame.contentFrame().locator(':root'))),
        );
        return [text, ...framed].join('\n').trim();
      }
      const texts = scope
        .frames()
        .map(async (frame) =>
          (await isShown(frame)) ? frame.locator(':root').evaluateAll(textOnScreen) : '',
        );
      return (await Promise.all(texts)).join('\n').trim();
    } catch (error) {
      if (attempt === 5 || !isPassing(error)) throw error;
    }
  }
}

/** Playwright counts a transparent element as visible; a person does not. */
export function isOpaque(element: Locator): Promise<boolean> {
  return element.evaluate(
    (each) => each.matches('input, select') || each.checkVisibility({ opacityProperty: true }),
  );
}

export async function timesShown(scope: Page | Locator, text: string | number | boolean): Promise<number> {
  return (await visibleText(scope)).match(new RegExp(words(text), 'gi'))?.length ?? 0;
}

/** The rows of a table under the named columns, for comparing with the rows of a test. */
export async function tableRows(table: Locator, columns: string[]): Promise<string[][]> {
  const [header = [], ...rows] = await table
    .getByRole('row')
    .evaluateAll((all) =>
      all.map((row) =>
        [...row.children].map((cell) => (cell as HTMLElement).innerText.replace(/\s+/g, ' ').trim()),
      ),
    );
  const indexes = columns.map((column) => header.findIndex((name) => label(column).test(name)));
  return rows.map((row) => indexes.map((index) => row[index] ?? '(no such column)'));
}
