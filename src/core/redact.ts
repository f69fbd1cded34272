import { escapeRegExp } from './text.js';
import { concealed } from './concealed.js';

const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };
// Failure diffs colour the part of a value that differs, which splits it.
const COLOUR = String.raw`(?:(?:\x1b|\\u001b)\[\d{1,3}m){0,4}`;

/** One character as it stands raw, in a URL or form, in HTML, or in JSON nested up to three deep. */
function spellings(char: string): string {
  const percent = [...Buffer.from(char)].map((byte) => `%(?:25)?${anyCase(byte, 2)}`).join('');
  const unicode = char.split('').map((unit) => `\\\\{1,4}u${anyCase(unit.charCodeAt(0), 4)}`);
  const forms = [percent, unicode.join('')];
  if (char === ' ') forms.push('\\+', '\\{1,4}s\\+');
  // As our own patterns spell a quote.
  if (/["']/.test(char)) forms.push('\\[\\{1,4}x2[27]..\\]');
  if (char in ENTITIES) forms.push(`&(?:${ENTITIES[char]}|#0?${char.charCodeAt(0)}|#x2[27]);`);
  if (char === "'") forms.push("''");
  if (char < ' ') forms.push(`\\\\{1,4}${JSON.stringify(char).slice(2, -1)}`);
  forms.push(/["'\\/.*+?^${}()|[\]]/.test(char) ? `\\\\{0,7}${escapeRegExp(char)}` : escapeRegExp(char));
  return `(?:${forms.join('|')})`;
}

function anyCase(code: number, digits: number): string {
  const hex = code.toString(16).padStart(digits, '0');
  return hex.replace(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}

let patterns: [RegExp, string][] = [];

function currentPatterns(): [RegExp, string][] {
  if (patterns.length !== concealed().size) {
    patterns = [...concealed()]
      .sort(([a], [b]) => b.length - a.length)
      .map(([value, label]) => [new RegExp([...value].map(spellings).join(COLOUR), 'g'), label]);
  }
  return patterns;
}

export function redact(text: string): string {
  return currentPatterns().reduce((clean, [pattern, label]) => clean.replace(pattern, label), text);
}

export function holdsSecret(text: string): boolean {
  return redact(text) !== text;
}

/** A copy of plain data with every string redacted. */
export function redactData<T>(data: T): T {
  if (concealed().size === 0) return data;
  return JSON.parse(JSON.stringify(data), (_key, value: unknown) =>
    typeof value === 'string' ? redact(value) : value,
  ) as T;
}
