// Date pickers. A date is typed where it can be, and otherwise found in the calendar.
import type { Locator } from '@playwright/test';
import { dateIn } from '../checks/values.js';
import type { Control, Offers } from '../core/control.js';
import { boxesHold, fillBoxes } from './boxes.js';
import { typeOver } from './text-field.js';
import { Widget, listed } from './widget.js';

export const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const PATTERN = /(?:(?:yyyy|mm|dd)[-/. ]{0,3}){2}(?:yyyy|mm|dd)/i;
const LONGEST_PAGING = 20_000;

type Calendar = Offers['calendars'][number];

/** In the style of a date such as "March 10, 2027" or "10 Mar 2027". */
function inWordsLike(sample: string, iso: string): string | undefined {
  const day = dateIn(sample);
  const format = ['en-US', 'en-GB']
    .flatMap((lang) =>
      (['long', 'medium'] as const).map(
        (dateStyle) => new Intl.DateTimeFormat(lang, { dateStyle, timeZone: 'UTC' }),
      ),
    )
    .find((each) => day !== undefined && each.format(day * 86_400_000) === sample);
  return format?.format(new Date(iso));
}

/** As the field shows dates: by a pattern such as "DD.MM.YYYY", a mask such as "__/__/____", or a date in it. */
function writtenFor({ hint, typed, lang }: Control, iso: string): string {
  const [, year = '', month = '', day = ''] = ISO_DATE.exec(iso) ?? [];
  const shown = `${hint} ${typed}`;
  const [pattern] = PATTERN.exec(shown) ?? [];
  if (pattern) return pattern.replace(/yyyy/i, year).replace(/mm/i, month).replace(/dd/i, day);
  const [, first, mark, second] = /(?<![\d_])([\d_]{2})([-/.])([\d_]{2})\2[\d_]{4}/.exec(shown) ?? [];
  if (!mark) return inWordsLike(typed, iso) ?? iso;
  const isUsualMonthFirst = dateIn(['01', '02', '2001'].join(mark), lang) === dateIn('2001-01-02');
  const isMonthFirst = Number(second) > 12 || (isUsualMonthFirst && !(Number(first) > 12));
  return [...(isMonthFirst ? [month, day] : [day, month]), year].join(mark);
}

const isDay = (text: string, iso: string, lang?: string) =>
  Math.floor(dateIn(text, lang) ?? NaN) === dateIn(iso);

export function showsDate(control: Control, iso: string): boolean {
  if (control.boxes.length > 1) return boxesHold(control, iso);
  const [shown, written] = [control.values.join(' '), writtenFor({ ...control, typed: '' }, iso)];
  const figuresOf = (text: string) => text.replace(/\b0(?=\d)/g, '');
  return figuresOf(shown) === figuresOf(written) || (written === iso && isDay(shown, iso, control.lang));
}

function monthOf(title: string, lang?: string): number {
  const inFigures = title.replace(/(?<![\d/.-])(\d{4}) ?[-/.年] ?(\d\d?)(?![\d/.-])/, '$1-$2-1');
  const date = new Date((dateIn(inFigures, lang) ?? NaN) * 86_400_000);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

/** An arrow is known by its name or else its side, where the outer one is for years. The month that it leads to is read afterwards. */
function arrowFor({ arrows }: Calendar, months: number) {
  const outerFirst = months > 0 ? arrows.toReversed() : arrows;
  const named = outerFirst.filter(({ name }) => (months > 0 ? /next|forward/i : /prev|back/i).test(name));
  const side = named.length > 0 ? named : outerFirst.slice(0, arrows.length === 4 ? 2 : 1);
  const yearly =
    side.find(({ name }) => /year|super/i.test(name)) ?? (side.length === 2 ? side[0] : undefined);
  return (Math.abs(months) > 6 && yearly) || (side.find((arrow) => arrow !== yearly) ?? yearly);
}

/** The months from each calendar to a date. */
const distances = ({ calendars }: Offers, iso: string, lang?: string) =>
  calendars.map(({ title }) => monthOf(iso) - monthOf(title, lang));

async function pickDay(picker: Widget, iso: string, lang?: string): Promise<void> {
  let offers = await picker.offersAtRest();
  for (const deadline = Date.now() + LONGEST_PAGING; Date.now() < deadline;) {
    const away = distances(offers, iso, lang);
    const day = offers.calendars[away.indexOf(0)]?.days[Number(iso.slice(-2)) - 1];
    if (day) return picker.click({ ref: day });
    const [months = NaN] = away;
    const calendar = offers.calendars.at(months > 0 ? -1 : 0);
    const arrow = calendar && months ? arrowFor(calendar, months) : undefined;
    if (!arrow) break;
    await picker.click(arrow);
    // Only the last months are worth waiting for the end of a slide.
    offers = await picker.offers();
    const [left = NaN, ...more] = distances(offers, iso, lang);
    if (!(Math.abs(left) > 2 && left !== months && more.length === away.length - 1))
      offers = await picker.offersAtRest();
  }
  throw new Error(`No calendar offers ${iso}.`);
}

async function typeDate(picker: Widget, written: string, iso: string): Promise<void> {
  const { keyboard } = picker.page;
  const press = async (...keys: string[]) => {
    for (const key of keys) await keyboard.press(key);
  };
  const ways = [
    () => press('ControlOrMeta+a').then(() => keyboard.type(written)),
    // One that rewrites each half-typed date must get it all at once.
    () => picker.handle.fill(written).then(() => press('End')),
    // One that edits a segment at a time moves on by itself, and takes only digits.
    () =>
      press('Home', 'ArrowLeft', 'ArrowLeft').then(() =>
        keyboard.type(written.replace(/\D/g, ''), { delay: 20 }),
      ),
  ];
  const isTaken = (now?: Control) => !now || now.typed.includes(written) || isDay(now.typed, iso, now.lang);
  for (const way of written === iso ? ways.slice(0, 2) : ways) {
    await way();
    if (isTaken(await picker.until(isTaken, 200))) return;
  }
}

const monthsTo = async (picker: Widget, iso: string, lang?: string) =>
  distances(await picker.offersAtRest(), iso, lang).find((months) => !isNaN(months));

const leave = (picker: Widget) => picker.handle.evaluate((each: HTMLElement) => each.blur());

/** Where a field does not say how it writes dates, its calendar shows whether it has understood one. */
async function typeUnstated(picker: Widget, control: Control, iso: string): Promise<void> {
  const away = async () => Math.abs((await monthsTo(picker, iso, control.lang)) ?? Infinity);
  const awayOnceOpen = async () => {
    if (control.hasPopup && (await away()) === Infinity) await picker.page.keyboard.press('Alt+ArrowDown');
    return away();
  };
  const start = await awayOnceOpen();
  if (start === Infinity) return typeDate(picker, iso, iso);
  for (const written of start < 3
    ? []
    : [iso, writtenFor({ ...control, hint: '__/__/____', typed: '' }, iso)]) {
    await typeDate(picker, written, iso);
    if ((await away()) < 12) return;
    // It may read the text only when it is left.
    await leave(picker);
    await picker.closePopup();
    await picker.click(control.spot);
    if ((await awayOnceOpen()) < 12) return;
  }
}

/** Takes a date such as "2031-04-09", however the field writes it. */
export async function setDate(field: Locator, iso: string): Promise<void> {
  const picker = await Widget.of(field);
  const control = await picker.ready();
  if (control.boxes.length > 1) return fillBoxes(field, iso);
  if (!ISO_DATE.test(iso)) return typeOver(field, iso);
  await picker.watchForPopup();
  await picker.click(control.spot);
  const hasCaret =
    control.takesText && (await picker.handle.evaluate((each: Element) => each.matches(':focus')));
  if (!hasCaret && control.calendarButton && (await picker.offersAtRest()).calendars.length === 0)
    await picker.click({ ref: control.calendarButton });
  const opened = (await picker.read()) ?? control;
  const written = writtenFor(opened, iso);
  if (hasCaret)
    await (written === iso && !PATTERN.test(opened.hint) && !ISO_DATE.test(opened.typed)
      ? typeUnstated(picker, opened, iso)
      : typeDate(picker, written, iso));
  // Enter would also take a typed date, but may send the form.
  const isPicked = !hasCaret || (await monthsTo(picker, iso, control.lang)) !== undefined;
  if (isPicked) await pickDay(picker, iso, control.lang);
  else await leave(picker);
  if (isPicked || (await picker.offers()).calendars.length > 0) await picker.closePopup();
  await picker.readBack(
    // A day from the calendar is right in either order of day and month, unless the field states one.
    (now) =>
      showsDate(now, iso) ||
      (isPicked && !PATTERN.test(now.hint)
        ? ['en-US', 'en-GB'].some((lang) => isDay(now.values.join(' '), iso, lang))
        : now.typed === written),
    ({ values }) => `The field shows ${listed(values) || 'nothing'} after ${iso} was chosen.`,
  );
}
