import { fold, mentions, sameLabel } from './text.js';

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

export const hasLetters = (text: string) => /\p{L}/u.test(text);

/** A lone "x" or "i" is an icon. */
export const hasWords = (text: string) => /\p{L}{2}|\p{Lo}/u.test(text);

/** Whether a program made up this id, class or part of a path, as "row-17" or "GQRgLfIZ", unlike "saveDraft". */
export function looksGenerated(token: string): boolean {
  const isWord = (part: string) =>
    /^[a-z]{1,3}$|^[A-Z]{2,4}$/.test(part) ||
    (/^[A-Z]?[a-z]+$|^[A-Z]{2,}$/.test(part) && /[aeiouy]/i.test(part) && !/[^aeiouy]{5}/i.test(part));
  const parts = token.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).filter(Boolean);
  return token.length > 40 || /[\d:%*«]/.test(token) || !parts.every(isWord);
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

/** All of `texts`, those that share most of their letters with `sought` first. */
export function mostAlike(sought: string, texts: string[]): string[] {
  const pairsOf = (text: string) =>
    new Set([...fold(text).slice(0, 200)].map((char, at, all) => char + (all[at + 1] ?? '')));
  const wanted = pairsOf(sought);
  const likeness = (text: string) => {
    const own = pairsOf(text);
    return [...own].filter((pair) => wanted.has(pair)).length / (wanted.size + own.size / 2);
  };
  return texts
    .map((text) => ({ text, score: likeness(text) }))
    .sort((a, b) => b.score - a.score)
    .map(({ text }) => text);
}

/** The names that differ from `name` by a slip of the hand, or by a few words. */
export function nearMisses(name: string, known: string[]): string[] {
  const isSlip = (other: string) =>
    editDistance(fold(name).slice(0, 80), fold(other).slice(0, 80)) <= Math.ceil(name.length / 4);
  return nearest(
    name,
    known.filter(
      (other) => !sameLabel(other, name) && (isSlip(other) || mentions(other, name) || mentions(name, other)),
    ),
  );
}

export function editDistance(a: string, b: string): number {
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

/** It asks for a choice, as "-- Plan --" or "Select a plan…" does. */
export const readsAsPrompt = (text: string) =>
  /^[-–—]{2}.*[-–—]$|…$|\.{3}$|^(please )?(select|choose)\b/i.test(text);
