import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { parseExpression } from '../src/checks/parse.js';
import { dateIn, numberIn } from '../src/checks/values.js';
import { printExpression } from '../src/core/expression.js';
import { parse } from 'yaml';
import { clip, contains, fromGrid, toGrid } from '../src/core/geometry.js';
import { redact } from '../src/core/redact.js';
import { conceal } from '../src/core/concealed.js';
import { asTemplate, render } from '../src/core/template.js';
import { Wording } from '../src/core/wording.js';
import { apply } from '../src/codegen/apply.js';
import { lower } from '../src/codegen/lower.js';
import { Printer, printString } from '../src/codegen/print.js';
import { planText } from '../src/plans/store.js';
import { label, occurrences, sameLabel, words } from '../src/core/text.js';
import { parseNumber } from '../src/runtime/reading.js';

fc.configureGlobal({ seed: 20270101, numRuns: 300 });
const awkward = fc.constantFrom(...'{}\'"`$\\\n\r\t\u2028\0 a#:*/', '${', '{x}', '*/', '</script>');
const anyText = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: awkward }));

/** Stands for a page, and notes every call that is made on it. */
function spy(calls, path = 'page') {
  return new Proxy(() => {}, {
    get: (_target, key) =>
      key === 'then' ? undefined : key === 'toJSON' ? () => path : spy(calls, `${path}.${String(key)}`),
    apply: (_target, _this, args) => spy(calls, calls[calls.push(`${path}(${JSON.stringify(args)})`) - 1]),
  });
}

test('any text survives as a value, a name or a title, in a plan, on replay and in printed code', async () => {
  await fc.assert(
    fc.asyncProperty(anyText, anyText, anyText, async (name, text, value) => {
      const step = {
        do: 'type',
        on: [
          { role: 'row', has: [[{ text: asTemplate(text) }]] },
          { role: 'textbox', name: asTemplate(name) },
        ],
        value: `${asTemplate(text)}{x}`,
      };
      const plan = parse(
        planText({
          version: 2,
          file: 'a',
          title: [name],
          calls: [{ call: 'act', instruction: '{x}', occurrence: 1, by: 'model', steps: [step] }],
        }),
      );
      expect([plan.title, plan.calls[0].steps]).toEqual([[name], [step]]);
      expect(eval(printString(name))).toBe(name);

      const lowered = lower(step, { secrets: [] });
      const [applied, printed] = [[], []];
      await apply(lowered.run[0], { page: spy(applied), params: { x: value }, quietly: (run) => run() });
      const { lines } = new Printer({
        page: 'page',
        param: () => ({ code: 'x', isString: true }),
        helper: String,
      }).step(lowered);
      await eval(`async (page, x) => { ${lines.join('\n')} }`)(spy(printed), value);
      expect(printed.at(-1)).toBe(applied.at(-1));
      expect(applied.at(-1)).toContain(`.pressSequentially(${JSON.stringify([text + value])})`);
    }),
  );
});

test('templates give back the text that they were made from', () => {
  fc.assert(fc.property(anyText, anyText, (text, x) => render(asTemplate(text), { x }) === text));
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(...'ab 1.') }),
      fc.constantFrom('a', 'ab', '1'),
      (text, x) => render(new Wording('{x}', { x }).typed(text), { x }) === text,
    ),
  );
});

test('labels are whole, and words are whole', () => {
  expect([' SAVE: *', 'Save draft', 'Unsave'].map((text) => label('save').test(text))).toEqual([
    true,
    false,
    false,
  ]);
  expect(['Hi Bob!', 'Bobby', 'éBob'].map((text) => words('bob').test(text))).toEqual([true, false, false]);
  expect(['$5.', '$5.99', '$15', '1,5'].map((text) => words('5').test(text))).toEqual([
    true,
    false,
    false,
    false,
  ]);
  const found = (phrase, texts) => texts.filter((text) => occurrences(text, phrase) > 0);
  expect(found('$5.00', ['-$5.00', '−$5.00', 'Lamp - $5.00', '$5.001'])).toEqual(['Lamp - $5.00']);
  expect(found('500 €', ['1\u202f500 €', '1 500 €', '1\t500 €', '1.500 €'])).toEqual(['1\t500 €']);
  expect(found('a@x.test', ['b.a@x.test', 'a@x.test.evil', 'to a@x.test.'])).toEqual(['to a@x.test.']);
  expect(found('保存', ['已保存了'])).toEqual(['已保存了']);
  expect(found('Pay Noor', ['Pay \u2068Noor\u2069'])).toHaveLength(1);
  expect([false, true].map((inDoubt) => occurrences('pre-paid', 'paid', inDoubt))).toEqual([0, 1]);
  const readable = fc
    .string({ unit: fc.constantFrom(...'aB1 .-"’é:*(') })
    .filter((text) => /[aB1é]/.test(text));
  fc.assert(fc.property(readable, (text) => occurrences(`\n${text}\n`, text) === 1));
  fc.assert(
    fc.property(readable, readable, (a, b) => label(a).test(a) && label(a).test(b) === sameLabel(a, b)),
  );
});

test('numbers are read exactly, or not at all', () => {
  fc.assert(
    fc.property(fc.integer({ min: -1e10, max: 1e10 }), (cents) => {
      const shown = (locale, currency) =>
        (cents / 100).toLocaleString(locale, { style: 'currency', currency }).replace(/\s/g, ' ');
      return (
        parseNumber(shown('en-US', 'USD')) === cents / 100 &&
        parseNumber(shown('de-DE', 'EUR'), true) === cents / 100
      );
    }),
  );
  for (const text of ['2 of 5', 'none', '1,23', '1.2.3', '1.2k', '($5.00)'])
    expect(() => parseNumber(text)).toThrow('exactly one number');
  expect(['- $5', '–5', 'Discount: - $5', 'Lamp - $5', 'Cart (5)'].map((text) => parseNumber(text))).toEqual([
    -5, -5, -5, 5, 5,
  ]);
});

test('a grid point stays on the screen and maps back', () => {
  const side = fc.integer({ min: 100, max: 4000 });
  const onGrid = fc.integer({ min: 0, max: 1000 });
  fc.assert(
    fc.property(side, side, onGrid, onGrid, (width, height, x, y) => {
      const pixel = fromGrid({ x, y }, { width, height });
      const box = clip({ x: pixel.x - 50, y: pixel.y - 50, width: 100, height: 100 }, { width, height });
      return (
        contains(box, pixel) &&
        box.x + box.width <= width &&
        Math.abs(toGrid(pixel, { width, height }).x - x) <= 1000 / width + 1e-9
      );
    }),
  );
});

test('a secret is redacted however it is spelt', () => {
  fc.assert(
    fc.property(
      fc.string({ unit: fc.constantFrom(...'"\\/&<\' +%é😀\n'), minLength: 1, maxLength: 8 }),
      (tail) => {
        const value = `zq9${tail}zq9`;
        conceal(value, 'KEY');
        const json = (text) => JSON.stringify(text).slice(1, -1);
        const forms = [
          value,
          encodeURIComponent(value),
          new URLSearchParams({ a: value }).toString().slice(2),
          json(value),
          json(json(value)),
          value.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
        ];
        return forms.every((form) => redact(form) === '[secret KEY]');
      },
    ),
    { numRuns: 60 },
  );
});

test('a printed check is read back as itself', () => {
  const { call } = fc.letrec((tie) => ({
    argument: fc.oneof({ maxDepth: 3 }, fc.string(), fc.integer(), fc.boolean(), tie('call')),
    call: fc
      .tuple(fc.constantFrom('and', 'equal', 'column'), fc.array(tie('argument'), { maxLength: 3 }))
      .map(([name, args]) => [name, ...args]),
  }));
  fc.assert(
    fc.property(
      call,
      (check) => void expect(parseExpression(printExpression(check as never))).toEqual(check),
    ),
    { seed: 1 },
  );
});

test('numbers and dates are read as their language writes them', () => {
  const lang = fc.constantFrom('en', 'en-GB', 'de', 'fr', 'es', 'sv', 'ja', 'de-CH', 'en-IN');
  const written = fc.property(
    lang,
    fc.integer({ min: -1e9, max: 1e9 }),
    fc.integer({ min: 0, max: 25_000 }),
    fc.constantFrom('medium', 'long'),
    (locale, cents, day, dateStyle) => {
      expect(numberIn((cents / 100).toLocaleString(locale), locale)).toBe(cents / 100);
      expect(
        dateIn(new Date(day * 86_400_000).toLocaleDateString(locale, { dateStyle, timeZone: 'UTC' }), locale),
      ).toBe(day);
    },
  );
  fc.assert(written, { seed: 1, numRuns: 400 });
});
