import { expect, test } from '@playwright/test';
import { testCommand } from '../src/core/shell.js';
import { readFeature } from '../src/gherkin/features.js';
import { Project } from './support/project.js';

const read = (text) => readFeature(new Project({ 'a.feature': `Feature: F\n${text}\n` }).path('a.feature'));
const SEE = '    Then I should see "Hi"';
const outline = (step, table = '    Examples:\n      | name |\n      | Ada |') =>
  `  Scenario Outline: S\n    ${step}\n${table}`;

for (const [name, [text, error]] of Object.entries({
  'a mistyped keyword': [
    `  Scenario: S\n    Gven I click "A"\n${SEE}`,
    /:3: .*looks like a step[^]*"Given "/,
  ],
  'swapped letters': [`  Scenario: S\n    Wehn the user leaves\n${SEE}`, /:3: .*looks like a step/],
  'a mistyped heading': [`  Senario: S\n${SEE}\n  Scenario: T\n${SEE}`, /:2: .*looks like a scenario/],
  'a mistyped placeholder': [outline('Then I should not see "<nmae>"'), /:3: <nmae> is no column/],
  'an outline with no examples': [outline('Then I should not see "<name>"', ''), /:3: nothing fills <name>/],
})) {
  test(`${name} is refused at its line`, () => expect(() => read(text)).toThrow(error));
}

for (const [name, text] of Object.entries({
  'a title that wraps': `  Scenario: A guest pays\n    and gets a receipt\n${SEE}`,
  'a description that opens with "The"': `  Scenario: S\n    The guest has no account.\n${SEE}`,
  'a no-break space': '  Scenario: S\n    Then\u00a0I should see "Hi"',
  'markup in an outline': outline('Then I should see "<b><name></b>"'),
})) {
  test(`${name} is read`, () => expect(read(text).scenarios[0].steps).toHaveLength(1));
}

test('a suggested command needs no quotes on Windows', () => {
  const tests = { file: 'my tests/a.spec.ts:3', grep: 'pays "now" \\(x\\)', project: 'Desktop Edge' };
  expect(testCommand('auto', tests, 'win32')).toBe(
    'cmd /c "set SIGHTSPEC_MODE=auto&& npx playwright test my.tests/a.spec.ts:3 -g pays..now...x. --project=Desktop*Edge"',
  );
});
