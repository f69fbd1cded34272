// One value in several boxes: a one-time code, a phone number, the segments of a date.
import type { Locator } from '@playwright/test';
import type { Control } from '../core/control.js';
import { Widget, listed } from './widget.js';

/** What belongs in each box. An ISO date goes by the boxes' units, and anything else in their order. */
function sharesOf({ boxes }: Pick<Control, 'boxes'>, value: string): string[] {
  const iso =
    /^(?:(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d))?(?:(?:^|[T ])(?<hour>\d\d):(?<minute>\d\d))?$/.exec(
      value,
    )?.groups;
  if (iso && boxes.every(({ unit }) => unit)) {
    if (iso.hour && boxes.some(({ unit }) => unit === 'period'))
      Object.assign(iso, {
        period: Number(iso.hour) < 12 ? 'AM' : 'PM',
        hour: String(Number(iso.hour) % 12 || 12).padStart(2, '0'),
      });
    return boxes.map(({ unit = '' }) => iso[unit] ?? '');
  }
  const parts = value.split(/[^\p{L}\p{N}]+/u).filter(Boolean);
  if (parts.length === boxes.length) return parts;
  const characters = [...parts.join('')];
  // The first box of a code often has room for all of it, so that it can be pasted.
  const shares = boxes.map(({ capacity = 1 }) =>
    characters.splice(0, parts.join('').length <= boxes.length ? 1 : capacity).join(''),
  );
  return characters.length > 0 ? [] : shares;
}

export function boxesHold(control: Control, value: string): boolean {
  const shares = sharesOf(control, value);
  const isSame = (held: string, share = '', unit?: string) =>
    held.toLowerCase() === share.toLowerCase() ||
    (unit ? Number(held || NaN) === Number(share || NaN) : /^•+$/.test(held) && held.length === share.length);
  return (
    shares.length > 0 && control.boxes.every(({ value: held, unit }, at) => isSame(held, shares[at], unit))
  );
}

export async function fillBoxes(field: Locator, value: string): Promise<void> {
  const widget = await Widget.of(field);
  const control = await widget.ready();
  const shares = sharesOf(control, value);
  if (shares.length === 0) throw new Error(`The value does not fit into ${control.boxes.length} boxes.`);
  const { keyboard } = widget.page;
  const isDate = control.boxes.every(({ unit }) => unit);
  if (isDate) await widget.watchForPopup();
  for (const [at, { ref, value: held }] of [...control.boxes.entries()].reverse()) {
    if (!held) continue;
    const box = await widget.element(ref);
    // Typing replaces a segment of a date, where Backspace may take only its last digit.
    if (await box.evaluate((each) => each instanceof HTMLInputElement)) await box.fill('');
    else if (!shares[at]) await box.press('Backspace');
  }
  for (const [at, share] of shares.entries()) {
    const box = share && (await widget.read())?.boxes[at];
    if (!box) continue;
    await (await widget.element(box.ref)).focus();
    await keyboard.type(box.unit === 'period' ? share.slice(0, 1) : share);
    await widget.until(({ boxes }) => boxes[at]?.value, 300);
  }
  if (isDate) await widget.closePopup();
  await widget.readBack(
    (now) => boxesHold(now, value) || now.disabled,
    ({ boxes }) =>
      `The boxes hold ${listed(boxes.map((box) => box.value))} after ${JSON.stringify(value)} was entered.`,
  );
}
