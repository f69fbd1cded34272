export const ORDINALS = [
  'first',
  'second',
  'third',
  'fourth',
  'fifth',
  'sixth',
  'seventh',
  'eighth',
  'ninth',
  'tenth',
];
export const NUMBER_WORDS = [
  'zero',
  'one',
  'two',
  'three',
  'four',
  'five',
  'six',
  'seven',
  'eight',
  'nine',
  'ten',
];

export function squeeze(text: string): string {
  return text
    .replace(/[\u200b\u00ad]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Icon fonts draw private characters, which end up in names. */
export function withoutIcons(text: string): string {
  return squeeze(text.replace(/[\ue000-\uf8ff]/g, ''));
}

/** A label with all that does not tell labels apart removed: case, spacing, quote style, a final `:` or `*`. */
export function fold(label: string): string {
  const plain = withoutIcons(label.normalize('NFC'))
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replaceAll('…', '...');
  return plain.replace(/[ :*]{1,6}$/, '') || plain;
}

export function sameLabel(a: string, b: string): boolean {
  return fold(a) === fold(b);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\/]/g, '\\$&');
}

/** Matches `phrase` where it is not part of a longer word or number. */
export function wholeWords(phrase: string, flags = ''): RegExp {
  return new RegExp(
    `(?<![\\p{L}\\p{N}]|\\d[.,])${escapeRegExp(phrase)}(?![\\p{L}\\p{N}]|[.,]\\d)`,
    `iu${flags}`,
  );
}

export function mentions(text: string, phrase: string): boolean {
  const sought = fold(phrase);
  return sought !== '' && wholeWords(sought).test(fold(text));
}

const FILLER =
  /^(the|and|for|with|that|this|from|into|then|has|have|are|was|its|should|see|shown|shows?|page|click|open|row|button)$/;

export function contentWords(text: string): string[] {
  return (fold(text).match(/[\p{L}\p{N}]{3,}/gu) ?? []).filter((word) => !FILLER.test(word));
}

/** The names that are closest to a mistyped one. */
export function nearest(name: string, known: Iterable<string>, most = 3): string[] {
  return [...new Set(known)]
    .map((other) => ({ other, distance: editDistance(fold(name).slice(0, 80), fold(other).slice(0, 80)) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, most)
    .map(({ other }) => other);
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((next[j] ?? 0) + 1, (row[j + 1] ?? 0) + 1, (row[j] ?? 0) + (a[i] === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

export const plural = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
