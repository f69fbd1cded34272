import { escapeRegExp } from './text.js';
import { concealed, plainPasswords } from './concealed.js';

const ENTITIES: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot', "'": 'apos' };
// Failure diffs colour the part of a value that differs, which splits it.
const COLOUR = String.raw`(?:(?:\x1b|\\u001b)\[\d{1,3}m){0,4}`;

/** A shorter part of a secret could be anything else. */
const SHORTEST_KNOWN = 6;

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

/** The part of its base64 that is the same whatever stands around it, as in a Basic header. */
function inBase64(value: string): string[] {
  return [0, 1, 2].map((before) => {
    const bytes = Buffer.from(' '.repeat(before) + value);
    const own = bytes
      .toString('base64')
      .slice(Math.ceil((before * 4) / 3), Math.floor((bytes.length * 4) / 3));
    return `${own.replace(/[+/]/g, '(?:[-+/_]|%2[BF])')}[\\w+/]?={0,2}`;
  });
}

/** Also as pages write it: grouped otherwise, as a card number is, or cut short before an ellipsis. */
function patternFor(value: string): RegExp {
  // A page shows any run of white space as one space.
  const characters = (value.match(/\s+|\S/gu) ?? []).map((part) =>
    /\s/.test(part)
      ? `(?:${[...new Set(` ${part}`)].map(spellings).join('|')}){1,${part.length}}`
      : spellings(part),
  );
  const forms = [characters.join(COLOUR)];
  const ungrouped = value.replace(/[ -]/g, '');
  if (/^(?=.*\d)[\dA-Z]{8,40}$/.test(ungrouped))
    forms.push([...ungrouped].join(`${COLOUR}(?:[ .+\\u00a0\\u2009\\u202f-]|%20|&nbsp;)?`));
  if (characters.length >= SHORTEST_KNOWN) {
    const rest = characters
      .slice(SHORTEST_KNOWN, 80)
      .reduceRight((after, each) => `(?:${each}${after})?`, '');
    forms.push(`${characters.slice(0, SHORTEST_KNOWN).join('')}${rest}(?=…|\\.{3})`, ...inBase64(value));
  }
  return new RegExp(forms.join('|'), 'g');
}

let secretPatterns: [RegExp, string][] = [];

function currentPatterns(): [RegExp, string][] {
  if (secretPatterns.length !== concealed().size) {
    secretPatterns = [...concealed()]
      .sort(([a], [b]) => b.length - a.length)
      .map(([value, label]) => [patternFor(value), label]);
  }
  return secretPatterns;
}

/** A secret may be spelled like a word of a label. */
const outsideLabels = (text: string, pattern: RegExp, label: string) =>
  text
    .split(/(\[secret [\w.-]+\]|\[password\])/)
    .map((part, at) => (at % 2 ? part : part.replace(pattern, label)))
    .join('');

export function redact(text: string): string {
  return currentPatterns().reduce((clean, [pattern, label]) => outsideLabels(clean, pattern, label), text);
}

/** A plain password is often a common word, so it is blanked only where it stands alone, and in no path. */
export function redactReported(text: string): string {
  const afterEscape = String.raw`(?<=\[\d{1,3}m|\\[nrt]|%[\dA-F]{2})`;
  const start = `(?:(?<![\\w/-]|"(?:type|class|method|category)":")|${afterEscape})`;
  const alone = (value: string) =>
    new RegExp(`${start}${[...value].map(spellings).join(COLOUR)}(?![\\w/-]|\\.\\w|":)`, 'g');
  return [...plainPasswords].reduce(
    (clean, value) => outsideLabels(clean, alone(value), '[password]'),
    redact(text),
  );
}

/** The secrets in a text, as it spells them. */
export const secretsIn = (text: string) =>
  currentPatterns().flatMap(([pattern]) => text.match(pattern) ?? []);

export function holdsSecret(text: string): boolean {
  return redact(text) !== text;
}

/** A copy of plain data with every string redacted. */
export function redactData<T>(data: T, clean = redact): T {
  if (concealed().size + plainPasswords.size === 0) return data;
  return JSON.parse(JSON.stringify(data), (_key, value: unknown) =>
    typeof value === 'string' ? clean(value) : value,
  ) as T;
}
