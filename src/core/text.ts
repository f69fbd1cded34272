// The one text matcher. It is copied beside compiled specs, so it imports nothing.

/** Format characters, such as bidi marks, and the private characters that icon fonts draw. */
const INVISIBLE = '\\ufe0f\\u00ad\\u061c\\u200b-\\u200f\\u202a-\\u202e\\u2060-\\u2069\\ufeff\\ue000-\\uf8ff';

/** Each character of a group stands for the first. */
const SPELLINGS = ["'‘’", '"“”', '-‐‑−–'];

const INVISIBLES = new RegExp(`[${INVISIBLE}]`, 'gu');

/** In these scripts a word may touch the next. */
const UNSPACED =
  '\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';

const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{M}\\p{N}]`;

export function escapeRegExp(text: string | number | boolean): string {
  return String(text).replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');
}

/** A text on one line, without what nobody can see. */
export function squeeze(text: string): string {
  return text.replace(INVISIBLES, '').replace(/\s+/g, ' ').trim();
}

/** A text without the differences that a reader overlooks. Its lines are kept. */
export function plain(text: string): string {
  if (!/[^ -~\n\t]/.test(text)) return text.toLowerCase();
  return text
    .normalize()
    .replace(INVISIBLES, '')
    .replace(/[^ -~\n\t]/g, (char) => SPELLINGS.find((group) => group.includes(char))?.[0] ?? char)
    .replaceAll('…', '...')
    .toLowerCase();
}

/** A label with all that does not tell labels apart removed: case, spacing, quote style, a final `:` or `*`. */
export function fold(label: string): string {
  const folded = plain(label).replace(/\s+/g, ' ').trim();
  return folded.replace(/[ :*]{1,6}$/, '') || folded;
}

export function sameLabel(a: string, b: string): boolean {
  return fold(a) === fold(b);
}

/**
 * Finds `phrase` where it is no part of a longer word, number or address: "5" is not in "-5",
 * "5.99" or "5 000". Whether "paid" is in "pre-paid" is in doubt, and `inDoubt` finds it there.
 */
export function wholeWords(phrase: string, inDoubt = false): RegExp {
  const joiner = inDoubt && !/\S[.@_-]\S/.test(phrase) ? '@' : '[.@_-]';
  const separator = "[.,:/'-]";
  const grouping = inDoubt ? '[\\u00a0\\u2009\\u202f]' : '[ \\u00a0\\u2009\\u202f]';
  const before = [
    new RegExp(`^${LETTER}`, 'u').test(phrase) && `(?<!${LETTER}|${LETTER}${joiner})`,
    /^\d/.test(phrase) && `(?<!\\d${separator}|(?:^|[\\s\\p{Sc}])\\.)`,
    /^\d{3}(?!\d)/.test(phrase) && `(?<!(?<![\\d.,])\\d{1,3}${grouping})`,
    /^\p{Sc}? ?\d/u.test(phrase) && `(?<!(?<!${LETTER})-(?:\\p{Sc} ?)?)`,
  ];
  const after = [
    new RegExp(`${LETTER}$`, 'u').test(phrase) && `(?!${LETTER}|${joiner}${LETTER})`,
    /\d$/.test(phrase) && `(?!${separator}\\d)`,
    /(?<![\d.,])\d{1,3}$/.test(phrase) && `(?!${grouping}\\d{3}(?!\\d))`,
  ];
  const core = anySpelling(phrase.replace(/\s+/g, ' '));
  return new RegExp([...before, core, ...after].filter(Boolean).join(''), 'giu');
}

export function occurrences(text: string, phrase: string, inDoubt = false): number {
  const sought = plain(phrase).trim();
  const within = plain(text);
  // The pattern is slow to build, and most texts lack even the first word.
  if (!sought || !within.includes(sought.split(/\s/, 1)[0] ?? '')) return 0;
  return within.match(wholeWords(sought, inDoubt))?.length ?? 0;
}

export function mentions(text: string, phrase: string): boolean {
  return occurrences(text, fold(phrase)) > 0;
}

/** Whether a phrase follows the verb of a command. "Mark as paid" does not say that anything is paid. */
export function isObjectIn(command: string, phrase: string): boolean {
  const at = mentions(command, phrase) ? plain(command).search(wholeWords(plain(phrase).trim())) : -1;
  return at > 0 && /\p{L} $/u.test(plain(command).slice(0, at));
}

/** A folded text as a pattern that Playwright can put in a selector, which takes no bare quote. */
function anySpelling(folded: string): string {
  const code = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return escapeRegExp(folded)
    .replace(
      /['"-]/g,
      (char) => `[${[...(SPELLINGS.find((group) => group[0] === char) ?? '')].map(code).join('')}]`,
    )
    .replace(/(\\\.){3}/g, '(?:…|\\.{3})')
    .replaceAll(' ', `[\\s${INVISIBLE}]+`);
}

/** `sameLabel`, as a pattern for Playwright. */
export function label(text: string | number | boolean): RegExp {
  return new RegExp(`^[\\s${INVISIBLE}]*${anySpelling(fold(String(text)))}[\\s:*${INVISIBLE}]*$`, 'i');
}

/** `mentions`, as a pattern for a text that Playwright holds, such as a title. */
export function words(text: string | number | boolean): RegExp {
  const phrase = String(text).normalize().trim();
  if (!phrase) throw new Error('The text to look for is empty.');
  return new RegExp(wholeWords(plain(phrase)).source, 'iu');
}

/** Matches a label that may be followed by a count or a time, such as "Cart (3)". After a mere space, that is no year and no sentence. */
export function counted(text: string | number | boolean): RegExp {
  const count = String.raw`\s*[:(·,-][\s:(·,-]*\d.*|\s*(?!20\d\d$)\d[^a-z]*(?:[a-z]+(?: ago)?[^a-z]*)?|[\s:(·,-]*`;
  return new RegExp(`^[\\s${INVISIBLE}]*${anySpelling(fold(String(text)))}(?:${count})$`, 'i');
}

/** Matches a text exactly, as a site tool's query does. */
export function matching(
  part: 'equal' | 'start' | 'part',
  text: string | number | boolean,
  flags = '',
): RegExp {
  const core = escapeRegExp(text).replace(/["']/g, (quote) => (quote === '"' ? '\\x22' : '\\x27'));
  return new RegExp(
    `${part === 'part' ? '' : '^\\s*'}${core.replace(/\s+/g, '\\s+')}${part === 'equal' ? '\\s*$' : ''}`,
    flags,
  );
}

/** Short, and the same for the same text. It tells things apart, and keeps nothing secret. */
export function checksum(text: string): string {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return (sum >>> 0).toString(36);
}
