// Numbers and dates, as a page's language writes them. What is in doubt is no number and no date.
import { plain } from '../core/text.js';

function knownLocale(lang = ''): string {
  try {
    return Intl.NumberFormat.supportedLocalesOf(lang || 'en')[0] ?? 'en';
  } catch {
    return 'en';
  }
}

/** The one number in a text such as "$1,299.50", "1.299,50 €" or "-5 %". */
export function numberIn(text: string, lang?: string): number | undefined {
  const folded = plain(text);
  const [found, ...more] = folded.matchAll(
    /\d{1,3}(?:[ \u00a0\u2009\u202f']\d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)*|(?<![\p{L}\d])\.\d+/gu,
  );
  if (!found || more.length > 0) return undefined;
  const [before, after] = [folded.slice(0, found.index), folded.slice(found.index + found[0].length)];
  // "< 5" and "99+" are bounds.
  if (/[<>≤≥] ?\p{Sc}?$/u.test(before) || after.startsWith('+')) return undefined;
  const digits = found[0].replace(/[^\d.,]/g, '');
  const marks = digits.match(/[.,]/g) ?? [];
  const [last] = marks.slice(-1);
  const own = (1.5).toLocaleString(knownLocale(lang)).includes(',') ? ',' : '.';
  // "1.234" and "1,234" can be read in two ways, and only the language tells which.
  const isDecimal =
    new Set(marks).size > 1 ||
    (marks.length === 1 && (!/^[1-9]\d{0,2}[.,]\d{3}$/.test(digits) || last === own));
  const [whole = '', fraction = '0'] = isDecimal
    ? [digits.slice(0, digits.lastIndexOf(last ?? '')), digits.split(/[.,]/).at(-1)]
    : [digits];
  if (!/^\d*$|^\d{1,3}([.,]\d{2,3})*[.,]\d{3}$/.test(whole)) return undefined;
  const scale = { k: 1e3, m: 1e6 }[/^[km](?![\p{L}\d])/u.exec(after)?.[0] ?? ''] ?? 1;
  const isNegative =
    /(?<![\p{L}\d] ?)- ?(\p{Sc} ?)?$|(?<![\p{L}\d])-(\p{Sc} ?)?$/u.test(before) ||
    ((/\(\p{Sc}$/u.test(before) || (isDecimal && /^\p{Sc}? ?\($/u.test(before))) &&
      /^ ?\p{Sc}?\)/u.test(after));
  // "5m" may as well be metres or minutes.
  if (scale === 1e6 && !/\p{Sc}/u.test(before)) return undefined;
  return Number(`${whole.replace(/[.,]/g, '') || 0}.${fraction}`) * scale * (isNegative ? -1 : 1);
}

const monthNames = new Map<string, string[][]>();

function monthsOf(locale: string): string[][] {
  const name = (month: number, options: Intl.DateTimeFormatOptions) =>
    new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' })
      .formatToParts(Date.UTC(2001, month, 15))
      .find(({ type }) => type === 'month')?.value ?? '';
  const forms: Intl.DateTimeFormatOptions[] = [
    { month: 'long' },
    { month: 'short' },
    { month: 'long', day: 'numeric' },
    { month: 'short', day: 'numeric' },
  ];
  if (!monthNames.has(locale))
    monthNames.set(
      locale,
      Array.from({ length: 12 }, (_, month) =>
        forms.map((form) => plain(name(month, form)).replace(/\.$/, '')),
      ),
    );
  return monthNames.get(locale) ?? [];
}

function dayMonthYear(text: string, locale: string): (number | undefined)[] {
  const iso = /(\d{4})[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})/.exec(text);
  if (iso) return [iso[3], iso[2], iso[1]].map(Number);
  const [, first, mark, second, year] =
    /(?<![\d.])(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d\d)(?!\d)/.exec(text) ?? [];
  if (year) {
    const [a, b] = [Number(first), Number(second)];
    const leadsWithMonth =
      new Intl.DateTimeFormat(locale).formatToParts(0)[0]?.type === 'month' && mark !== '.';
    return [...((leadsWithMonth && a <= 12) || b > 12 ? [b, a] : [a, b]), Number(year.padStart(4, '20'))];
  }
  const words: string[] = text.match(/\p{L}{3,}/gu) ?? [];
  const month = [locale, 'en', 'en-GB']
    .map((each) => monthsOf(each).findIndex((names) => names.some((name) => words.includes(name))))
    .find((index) => index >= 0);
  const figures: string[] = text.replace(/\d+:\d+(:\d+)?/, '').match(/\d+/g) ?? [];
  const day = figures.find(({ length }) => length <= 2);
  const named =
    figures.find(({ length }) => length === 4) ??
    /\d[- ]\p{L}{3,}[- ]'?(\d\d)(?![\d:]| ?[ap]\.?m)/u.exec(text)?.[1]?.padStart(4, '20');
  return month === undefined || !(day ?? named)
    ? []
    : [Number(day ?? 1), month + 1, Number(named ?? new Date().getFullYear())];
}

/** The time of day in a text, as a fraction of the day. */
export function timeIn(text: string): number | undefined {
  const [, hour, minute = 0, second = 0, half] =
    /(\d{1,2})(?::(\d\d)(?::(\d\d))?|(?=\s?[ap]\.?m\b))\s?([ap](?=\.?m))?/.exec(plain(text)) ?? [];
  const hours = half ? (Number(hour) % 12) + (half === 'p' ? 12 : 0) : Number(hour);
  return hour ? (hours * 3600 + Number(minute) * 60 + Number(second)) / 86_400 : undefined;
}

/** The date in a text, in days since 1970, with its time of day as the fraction. */
export function dateIn(text: string, lang?: string): number | undefined {
  const folded = plain(text);
  const [day, month, year] = dayMonthYear(folded, knownLocale(lang));
  if (!day || !month || !year || day > 31 || month > 12) return undefined;
  return Date.UTC(year, month - 1, day) / 86_400_000 + (timeIn(text) ?? 0);
}

/** Ways to order the words for months, for weekdays, and for days such as "yesterday". The alphabet would give another order. */
export function scalesOfTime(lang?: string): ((text: string) => number | undefined)[] {
  const locale = knownLocale(lang);
  const near = new Intl.RelativeTimeFormat(locale, { numeric: 'auto' });
  const weekdays = (['long', 'short'] as const).map(
    (weekday) => new Intl.DateTimeFormat(locale, { weekday, timeZone: 'UTC' }),
  );
  const scales = [
    monthsOf(locale),
    [-1, 0, 1].map((days) => [plain(near.format(days, 'day'))]),
    Array.from({ length: 7 }, (_, day) =>
      weekdays.map((each) => plain(each.format(Date.UTC(2001, 0, 1 + day)))),
    ),
  ];
  return scales.map((scale) => (text) => {
    const place = scale.findIndex((names) => names.includes(plain(text).replace(/,? (at )?\d.*/, '')));
    return place < 0 ? undefined : place + (timeIn(text) ?? 0);
  });
}

export function compareTexts(a: string, b: string, lang?: string): number {
  return a.localeCompare(b, knownLocale(lang), { numeric: true, sensitivity: 'base' });
}

/** What a figure is measured in, such as "kb" or "$". Figures in different units cannot be compared or added. */
export const unitOf = (text: string) => plain(text).replace(/(?<=\d)[km](?!\p{L})|s\b|[^\p{L}\p{Sc}%]/gu, '');

/** The language in which a list of dates is read: one of them may show which of day and month comes first. */
export function languageOfDates(texts: string[], lang?: string): string | undefined {
  return texts.some(
    (text) => /(?<![\d./-])(1[3-9]|[23]\d)[-/]\d\d?[-/]\d\d/.test(text) && !/\d{4}-/.test(text),
  )
    ? 'en-GB'
    : lang;
}
