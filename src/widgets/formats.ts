// What a mask may do to a value without making it another.
import { plain } from '../core/text.js';

const lettersAndDigits = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

const amountIn = (text: string) =>
  /^[^\p{L}]*\d[^\p{L}]*$/u.test(text) ? Number(text.replace(/[^\d.-]/g, '')) : NaN;

const centsIn = (text: string) =>
  Number(`.${/^[^\p{L}\d]*[\d\s']*(?:[.,]\d{3})*[.,](\d\d?)[^\p{L}\d]*$/u.exec(text)?.[1] ?? '0'}`);

const hasMinus = (text: string) => /^[^\p{L}\d]*[-−][^\p{L}\d]*\d/u.test(text);

/** A mask may regroup a code, but drops no symbol, and no mark from a word. */
function keepsMarks(held: string, wanted: string): boolean {
  const isCode = /\d/.test(wanted) && !/\p{L}[._]\p{L}/u.test(wanted);
  const marksOf = (text: string) =>
    plain(text).replace(isCode ? /[\p{L}\p{N}\s.,/():_'-]|^\+(?=\d)/gu : /[\p{L}\p{N}\s]/gu, '');
  return /^\d+$/.test(lettersAndDigits(wanted)) || marksOf(held).includes(marksOf(wanted));
}

/** Whether a field holds a value, as it is or with what a mask adds or takes away. */
export function readsAs(held: string, wanted: string): boolean {
  if (/^-?\d+\.\d+$/.test(wanted) && /^[^\p{L}]*$/u.test(held) && held.replace(/\D/g, '').length < 9)
    return [held, held.replaceAll('.', '').replace(',', '.')].some(
      (each) => amountIn(each) === Number(wanted),
    );
  // One that takes digits as cents shows the same digits, and another amount.
  if (/^\d+$/.test(wanted) && /^\P{L}?[\d,]+\.00$/u.test(held)) return amountIn(held) === Number(wanted);
  if (centsIn(held) !== centsIn(wanted) || hasMinus(held) !== hasMinus(wanted) || !keepsMarks(held, wanted))
    return false;
  const core = lettersAndDigits(wanted);
  const withoutCountry = /^\d{7}/.test(core) ? held.replace(/^\+\d{1,3}\b/, '') : held;
  return (
    [held, withoutCountry].some((each) => lettersAndDigits(each) === core) ||
    (!/^0\d/.test(wanted) && amountIn(held) === amountIn(wanted))
  );
}
