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

/** As the field shows dates: by a pattern such as "DD.MM.YYYY", a mask such as "__/__/____", or a date in it. */
function writtenFor({ hint, typed, lang }: Control, iso: string): string {
  const [, year = '', month = '', day = ''] = ISO_DATE.exec(iso) ?? [];
  const shown = `${hint} ${typed}`;
  const [pattern] = PATTERN.exec(shown) ?? [];
  if (pattern) return pattern.replace(/yyyy/i, year).replace(/mm/i, month).replace(/dd/i, day);
  const [, first, mark, second] = /(?<![\d_])([\d_]{2})([-/.])([\d_]{2})\2[\d_]{4}/.exec(shown) ?? [];
  if (!mark) return iso;
  const isUsualMonthFirst = dateIn(['01', '02', '2001'].join(mark), lang) === dateIn('2001-01-02');
  const isMonthFirst = Number(second) > 12 || (isUsualMonthFirst && !(Number(first) > 12));
  return [...(isMonthFirst ? [month, day] : [day, month]), year].join(mark);
}

const isDay = (text: string, iso: string, lang?: string) =>
  Math.floor(dateIn(text, lang) ?? NaN) === dateIn(iso);

export function showsDate(control: Control, iso: string): boolean {
  if (control.boxes.length > 1) return boxesHold(control, iso);
  const [shown, written] = [control.values.join(' '), writtenFor({ ...control, typed: '' }, iso)];
  return shown === written || (written === iso && isDay(shown, iso, control.lang));
}

function monthOf(title: string, lang?: string): number {
  const date = new Date((dateIn(title, lang) ?? NaN) * 86_400_000);
  return date.getUTCFullYear() * 12 + date.getUTCMonth();
}

/** An arrow is known by its name or else its side. The month that it leads to is read afterwards. */
function arrowFor({ arrows }: Offers['calendars'][number], months: number) {
  const named = arrows.filter(({ name }) => (months > 0 ? /next|forward/i : /prev|back/i).test(name));
  const isYearly = ({ name }: (typeof arrows)[number]) => /year|super/i.test(name);
  return (
    named.find((arrow) => isYearly(arrow) === Math.abs(months) > 6) ??
    named.find((arrow) => !isYearly(arrow)) ??
    arrows.at(months > 0 ? -1 : 0)
  );
}

async function pickDay(picker: Widget, iso: string, lang?: string): Promise<void> {
  for (const deadline = Date.now() + LONGEST_PAGING; Date.now() < deadline;) {
    const { calendars } = await picker.offersAtRest();
    const away = calendars.map(({ title }) => monthOf(iso) - monthOf(title, lang));
    const day = calendars[away.indexOf(0)]?.days[Number(iso.slice(-2)) - 1];
    if (day) return picker.click({ ref: day });
    const [months = NaN] = away;
    const calendar = calendars.at(months > 0 ? -1 : 0);
    const arrow = calendar && months ? arrowFor(calendar, months) : undefined;
    if (!arrow) break;
    await picker.click(arrow);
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
  const written = writtenFor((await picker.read()) ?? control, iso);
  if (hasCaret) await typeDate(picker, written, iso);
  // Enter would also take a typed date, but may send the form.
  const isPicked = !hasCaret || (await picker.offersAtRest()).calendars.length > 0;
  if (isPicked) {
    await pickDay(picker, iso, control.lang);
    await picker.closePopup();
  }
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
