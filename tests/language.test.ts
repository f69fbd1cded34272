import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { asTemplate, render } from '../src/core/template.js';
import { ACTIONS } from '../src/language/action-phrases.js';
import { CHECKS } from '../src/language/check-phrases.js';
import { completionGlue } from '../src/language/completion.js';
import { helpFor } from '../src/language/help.js';
import { parseInstruction } from '../src/language/parse.js';

test('every example phrase parses alike in any case, with any quotes and subject', () => {
  for (const phrase of [...ACTIONS, ...CHECKS]) {
    const [{ example }, checks] = [phrase, CHECKS.includes(phrase)];
    const clauses = parseInstruction(example);
    expect(clauses, example).toEqual([{ command: expect.anything(), checks }]);
    const shouted = example.replace(/("[^"]*")|[a-z]+/g, (word, quoted) => quoted ?? word.toUpperCase());
    const bare = example.replace(/^I /, '');
    const spellings = [
      shouted,
      example.replace(/"(.*?)"/g, '“$1”'),
      example.replaceAll('"', "'"),
      example.replace(/"(.*?)"/g, '‘$1’'),
      `\t${example}. `,
      ...(checks ? [] : [`I ${bare}`, `the user ${bare}`]),
    ];
    for (const spelling of spellings) expect(parseInstruction(spelling), spelling).toEqual(clauses);
  }
});

test('a quoted value is never read as part of the sentence', () => {
  fc.assert(
    fc.property(
      fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('a" and click "b', '‹0›', "it's")),
      (value) => {
        const [only, ...more] = parseInstruction(
          `fill "Name" with "${asTemplate(value).replace(/["\\]/g, '\\$&')}"`,
        );
        return more.length === 0 && render(only.command.value, {}) === value;
      },
    ),
    { seed: 1 },
  );
});

test('sentences that are not wholly understood are not parsed', () => {
  const sentences = [
    'click "Save" twice',
    'click "Save" and buy a lamp',
    'I disable "Bob"',
    'I add "Lamp" to "Cart"',
    '"Bob" is active',
    'open "Settings"',
    'the error message is visible',
    'do not click "Save"',
    'click the button next to the cheapest lamp',
    'press on',
    'I log in with valid credentials',
    'I should see the confirmation',
    'I should see a red error "Required"',
    'the cart badge shows "3"',
    '"A" is not checked and disabled',
    'click "Save" and continue',
    'Shift click "A"',
    'Maria cannot click "A"',
    'nobody sees "A"',
    'the app navigates to "/cart"',
    'click "A" or "B"',
    `click ${'the big '.repeat(1000)}`,
    `click "A"${' in the "B" row'.repeat(4)}`,
  ];
  expect(sentences.filter((sentence) => parseInstruction(sentence))).toEqual([]);
});

test('a wording means what its plain phrase does', () => {
  const pairs = [
    ['she has followed "Bills"', 'follow "Bills"'],
    ['Noor types "7" into the "Size" box', 'fill "Size" with "7"'],
    ['the admin is dragging "A" onto "B"', 'drag "A" to "B"'],
    ['I disable the "Alerts" switch', 'uncheck the "Alerts" switch'],
    ['I leave "Name" blank', 'clear "Name"'],
    ['I pick the date "2031-04-09" in "Start"', 'set "Start" to "2031-04-09"'],
    ['I select "Oak" from the "Wood" dropdown list', 'select "Oak" from the "Wood" dropdown'],
    ['I click "Edit" in the row that contains "Bob"', 'click "Edit" in the "Bob" row'],
    ['there are 3 rows in the table', 'the table has 3 rows'],
    ['the table should be empty', 'the table has 0 rows'],
    ['the modal window should close', 'the dialog is closed'],
    ['"Pay" was clicked', 'click "Pay"'],
    ['we should receive a success toast saying "Paid"', 'I should see "Paid"'],
    ['there is no link to "Admin"', 'I should not see the "Admin" link'],
    ['I turn "Alerts" off', 'uncheck "Alerts"'],
    ['"Alerts" is not on and not disabled', '"Alerts" is unchecked, "Alerts" is enabled'],
    ['"Alerts" is on and enabled', '"Alerts" is checked, "Alerts" is enabled'],
    ['fill "A" with "x" and "B" with "y"', 'fill "A" with "x", fill "B" with "y"'],
    ['I should see "A" and "B" in the "C" row', undefined],
    ['I see "Sent the "blue" one"', 'I should see "Sent the \\"blue\\" one"'],
    ['the dialog is closed', 'the dialog disappears'],
  ];
  for (const [wording, plain] of pairs) {
    expect(parseInstruction(wording), wording).toEqual(plain && parseInstruction(plain));
    expect(plain === undefined || parseInstruction(plain), plain).toBeTruthy();
  }
});

test('a claim never acts to make itself true', () => {
  const claims = [
    'I am on "/cart"',
    'the "Bold" button is pressed',
    'I have selected "A" from "B"',
    'Shop opens "/cart"',
  ];
  expect(
    claims.flatMap((claim) => parseInstruction(claim, {}, true) ?? []).filter(({ checks }) => !checks),
  ).toEqual([]);
});

test('any run of known words is parsed or refused, and can be explained', () => {
  const words = [...ACTIONS, ...CHECKS].flatMap(({ example }) => example.match(/"[^"]*"|\S+/g));
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...words, 'and', ','), { maxLength: 12 }), (run) => {
      const help = helpFor(run.join(' '), { params: {}, isClaim: false });
      return parseInstruction(run.join(' ')) === undefined || help.length === 0;
    }),
    { seed: 1 },
  );
});

test('help names the words that failed, and a phrase with a name from the screen', () => {
  const context = { params: {}, isClaim: false };
  expect(helpFor('click "Save" twice', context)).toEqual([
    'Not understood: twice',
    'Nearest phrase: click "Save"',
  ]);
  expect(helpFor('put "Oslo" as my city', context, [{ name: 'City', does: 'fill' }])).toEqual([
    'Not understood: put "Oslo" as my city',
    'Nearest phrase: fill "City" with "Oslo"',
  ]);
});

test('every step that an editor completes is a phrase', () => {
  const steps = [...completionGlue().matchAll(/^(?:When|Then)\("(.*)", /gm)].map(([, step]) =>
    step.replaceAll('{string}', '"/a"').replaceAll('{int}', '2'),
  );
  expect(steps.length).toBeGreaterThan(70);
  expect(steps.filter((step) => !parseInstruction(step))).toEqual([]);
});
