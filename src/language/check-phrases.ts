import type { Call, Expression } from '../core/expression.js';
import type { Template } from '../core/template.js';
import {
  inside,
  phrase,
  placesOf,
  type Command,
  type Found,
  type Phrase,
  type State,
  type WordedScope,
} from './commands.js';

const OPPOSITES: [State, State][] = [
  ['checked', 'unchecked'],
  ['enabled', 'disabled'],
  ['selected', 'unselected'],
  ['expanded', 'collapsed'],
];

const column = (header: Template, scopes?: WordedScope[]): Expression => [
  'column',
  header,
  ...placesOf(scopes),
];
const section = (name?: Template): WordedScope[] =>
  name === undefined ? [] : [{ kind: 'section', text: name }];
const holds = (...check: Call): Command => ({ do: 'holds', check });

const see = ({ target, scopes }: Found): Command => ({ do: 'see', target: inside(target, scopes) });
const seeNo = ({ target, scopes }: Found): Command => ({ do: 'seeNo', target: inside(target, scopes) });
const goes = ({ target, scopes }: Found): Command => ({
  do: 'seeNo',
  target: inside(target, scopes),
  gone: true,
});
const inPlace = (build: (found: Found) => Command) => (found: Found) =>
  build({ ...found, scopes: [found.place, ...(found.scopes ?? [])] });
const value =
  (how: Pick<Command & { do: 'hasValue' }, 'match' | 'not'> = {}) =>
  ({ target, text = '', scopes }: Found): Command => ({
    do: 'hasValue',
    target: inside(target, scopes),
    value: text,
    ...how,
  });
/** A button or a link holds no value. */
const ofAnyValue = (build: (found: Found) => Command) => (found: Found) =>
  found.target.kind ? undefined : build(found);
const count = (kind: string) => (found: Found) =>
  holds(
    'equal',
    ['count', ['rows', kind, ...placesOf([...section(found.name), ...(found.scopes ?? [])])]],
    found.number ?? 0,
  );
const cell = ({ name, header, scopes }: Found): Expression => ['cell', name, header, ...placesOf(scopes)];

function inState(found: Found, state: State | undefined): Command | undefined {
  if (found.target.kind === 'dialog')
    return state === 'expanded' ? see(found) : state === 'collapsed' ? goes(found) : undefined;
  return state && { do: 'is', target: inside(found.target, found.scopes), state };
}

export const CHECKS: Phrase[] = [
  phrase('the URL contains "/cart"', ['[the] <url> <contains> {text}'], ({ text }) => ({
    do: 'expectUrl',
    value: text,
    part: true,
  })),
  phrase('the URL does not contain "/login"', ['[the] <url> <lacks> {text}'], ({ text }) => ({
    do: 'expectUrl',
    value: text,
    part: true,
    not: true,
  })),
  phrase(
    'the URL is "/cart"',
    ['[the] <url> <equals> {text}', '<arrived> {text:path}', 'am/is/are on/at {text:path}'],
    ({ text }) => ({
      do: 'expectUrl',
      value: text,
    }),
  ),
  phrase('I should be on the home page', ['<arrived> the <home>', 'am/is/are on the <home>'], () => ({
    do: 'expectUrl',
    value: '/',
  })),
  phrase(
    'the title is "Cart"',
    ['[the] <title> <equals> {text}', 'the page <has> the title {text}'],
    ({ text }) => ({
      do: 'expectTitle',
      value: text,
    }),
  ),
  phrase('the title contains "Cart"', ['[the] <title> <contains> {text}'], ({ text }) => ({
    do: 'expectTitle',
    value: text,
    part: true,
  })),
  phrase(
    'the dialog says "Sure?"',
    [
      '[the] <dialog> says/asks {text}',
      '[the] <dialog> should say/ask {text}',
      '[the] <nativeDialog> says/asks {text}',
    ],
    ({ text }) => ({ do: 'expectDialog', value: text, part: true }),
  ),

  phrase(
    'the "Price" column is sorted ascending',
    [
      'the {header:text} column [{scopes}] <is> sorted {order}',
      'the <table> [{scopes}] <is> sorted by {header:text} {order}',
    ],
    ({ header, scopes, order }) => holds('sorted', column(header, scopes), order),
  ),
  phrase(
    'the table has 3 rows',
    [
      'the [{name:text}] <table> [{scopes}] <has> {number} row/rows',
      'the [{name:text}] <table> [{scopes}] <contains> {number} row/rows',
      '<see> {number} row/rows [in the <table>]',
      '<thereIs> {number} row/rows in the <table>',
      'the [{name:text}] <table> [{scopes}] <is> empty',
    ],
    count('table'),
  ),
  phrase(
    'the list has 4 items',
    [
      'the [{name:text}] list [{scopes}] <has> {number} <items>',
      'the [{name:text}] list [{scopes}] <contains> {number} <items>',
    ],
    count('list'),
  ),
  phrase(
    'the table has a column "Price"',
    [
      'the <table> [{scopes}] <has> <article> column [<called>] {header:text}',
      'the <table> [{scopes}] <has> <article> {header:text} column',
    ],
    ({ header, scopes }) => holds('present', ['count', column(header, scopes)]),
  ),
  phrase(
    'the table has no column "Margin"',
    [
      'the <table> [{scopes}] <has> no column [<called>] {header:text}',
      'the <table> [{scopes}] <has> no {header:text} column',
      'the <table> [{scopes}] <hasNot> <article> {header:text} column',
    ],
    ({ header, scopes }) =>
      holds(
        'and',
        ['atLeast', ['count', ['rows', 'table', ...placesOf(scopes)]], 0],
        ['absent', ['count', column(header, scopes)]],
      ),
  ),
  phrase(
    'the first row contains "Oak"',
    ['the {ordinal} row [{scopes}] <contains> {text}'],
    ({ ordinal, scopes, text }) => holds('contains', ['nth', ['rows', ...placesOf(scopes)], ordinal], text),
  ),
  phrase(
    'the first item contains "Oak"',
    ['the {ordinal} item [{scopes}] <contains> {text}'],
    ({ ordinal, scopes, text }) =>
      holds('contains', ['nth', ['rows', 'items', ...placesOf(scopes)], ordinal], text),
  ),
  phrase(
    'every row has "Yes" in the "Active" column',
    ['every/each row <has> {text} in the {header:text} column [{scopes}]'],
    ({ text, header, scopes }) => holds('every', ['equal', column(header, scopes), text]),
  ),
  phrase(
    'the "Stock" cell in the "Lamp" row is "5"',
    [
      'the {header:text} cell/column in/of/for the {name:text} row [{scopes}] <equals> {text}',
      'the {name:text} row [{scopes}] <has> {text} in the {header:text} column',
    ],
    (found) => holds('equal', cell(found), found.text),
  ),
  phrase(
    'the "Stock" cell in the "Lamp" row contains "5"',
    [
      'the {header:text} cell/column in/of/for the {name:text} row [{scopes}] <contains> {text}',
      'the {name:text} row [{scopes}] <contains> {text} in the {header:text} column',
    ],
    (found) => holds('contains', cell(found), found.text),
  ),
  phrase(
    '"Total" equals the sum of the "Price" column',
    ['[the] {name:text} <equals> the sum of the {header:text} column [{scopes}]'],
    ({ name, header, scopes }) => holds('equal', ['value', name], ['sum', column(header, scopes)]),
  ),
  phrase(
    'the "Email" field shows the error "Not valid"',
    ['{field} <contains> the/an error [message] {text}', '{field} <has> the/an error [message] {text}'],
    ({ field: { name = '', scopes }, text }) =>
      holds('contains', ['error', ['value', name, ...placesOf(scopes)]], text),
  ),

  phrase(
    'the "Bob" row is visible',
    [
      'the {name:value} row <is> <shown>',
      'the {name:value} row <appears>',
      '<see> <article> row <holding> {name:value}',
    ],
    ({ name }) => ({
      do: 'see',
      target: { name, scopes: [{ kind: 'row', text: name, of: 'list' }] },
    }),
  ),
  phrase(
    '"Lamp" appears 2 times',
    ['{target} <appears> {times}', '{target} <is> <shown> {times}', '<see> {target} {times}'],
    ({ target, times }) => ({ do: 'see', target, times }),
  ),
  phrase(
    '"Paid" is visible in the "Bob" row',
    ['{target:sight} <is> <shown> [{scopes}] [<onPage>]', '{target:sight} <appears> [{scopes}] [<onPage>]'],
    see,
  ),
  phrase(
    'I should see "Saved"',
    [
      '<see> {target:sight} [displayed/shown] [<onPage>]',
      '<get> {target:message}',
      '<thereIs> {target:sight} [<onPage>]',
      'the page/screen <contains> {target:sight}',
      'the page/screen <has> {target:sight}',
      'wait/waits for {target:sight} [to appear]',
    ],
    see,
  ),
  phrase(
    'the error message is "Card declined"',
    ['[<article>] [{topic}] <message> [{scopes}] <equals> {text:value}'],
    ({ text, topic, scopes = [] }) => ({
      do: 'see',
      topic,
      message: true,
      target: { name: text, scopes },
      whole: true,
    }),
  ),
  phrase(
    'the error message contains "declined"',
    ['[<article>] [{topic}] <message> [{scopes}] <contains> {text:value}'],
    ({ text, topic, scopes = [] }) => ({
      do: 'see',
      topic,
      message: true,
      target: { name: text, scopes },
    }),
  ),
  phrase(
    'the heading is "Orders"',
    ['the heading [{scopes}] <equals> {text}', 'the heading [{scopes}] says {text}'],
    ({ text, scopes = [] }) => ({
      do: 'see',
      target: { name: text, kind: scopes.length > 0 ? 'heading' : 'content heading', scopes },
    }),
  ),
  phrase(
    'the page heading is "Orders"',
    ['the page/main heading [{scopes}] <equals> {text}', 'the page/main heading [{scopes}] says {text}'],
    ({ text, scopes = [] }) => ({
      do: 'see',
      target: { name: text, kind: scopes.length > 0 ? 'heading' : 'main heading', scopes },
    }),
  ),
  phrase(
    '"Loading" disappears',
    [
      '{target:sight} <disappears> [{scopes}]',
      '{target:sight} <is> <gone> [{scopes}]',
      '{target:sight} is no longer <shown> [{scopes}]',
      'should no longer see {target:sight}',
      'wait/waits for {target:sight} to disappear',
    ],
    goes,
  ),
  phrase(
    '"Saved" is not visible',
    [
      '{target:sight} <isNot> <shown> [{scopes}] [<onPage>]',
      '{target:sight} <is> <hidden> [{scopes}]',
      '{target:sight} does/should not appear/exist [{scopes}] [<onPage>]',
    ],
    seeNo,
  ),
  phrase(
    'I should not see "Saved"',
    [
      '<seeNo> {target:sight} [<onPage>]',
      '<thereIsNo> {target:sight} [<onPage>]',
      'no {target:sight} <is> <shown>',
      'the page/screen <lacks> {target:sight}',
    ],
    seeNo,
  ),

  phrase(
    'the "Email" field has the value "a@b.test"',
    [
      '{target} <has> [the] value {text} [{scopes}]',
      '{target:field} <equals> {text} [{scopes}]',
      'the value of {target} <equals> {text}',
      '{target:field} value <equals> {text}',
      '{target:field} <is> at {text}',
    ],
    value(),
  ),
  phrase(
    'the "City" field contains "Oslo"',
    ['{target:field} <contains> [<theText>] {text} [{scopes}]'],
    value({ match: 'part' }),
  ),
  // In a dropdown, it may be one of the options that is seen.
  phrase('I should see "Oslo" in the "City" field', ['<see> {text} in {target:field}'], (found) =>
    found.target.kind === 'dropdown' ? undefined : value({ match: 'part' })(found),
  ),
  phrase(
    'the "City" field does not contain "Bergen"',
    ['{target:field} <lacks> {text} [{scopes}]'],
    value({ match: 'part', not: true }),
  ),
  phrase(
    'the "City" field is not "Bergen"',
    ['{target:field} <isNot> {text} [{scopes}]', '{target} <hasNot> [the] value {text} [{scopes}]'],
    value({ not: true }),
  ),
  phrase(
    'the "Lamp" row contains "In stock"',
    ['{place} [{scopes}] <contains> {target:sight}'],
    inPlace(see),
  ),
  phrase(
    'the "Lamp" row does not contain "Sold"',
    ['{place} [{scopes}] <lacks> {target:sight}'],
    inPlace(seeNo),
  ),
  phrase('"Total" is "$12"', ['{target} <equals> {text} [{scopes}]'], ofAnyValue(value())),
  phrase(
    '"City" contains "Oslo"',
    ['{target} <contains> {text} [{scopes}]'],
    ofAnyValue(value({ match: 'part' })),
  ),
  phrase(
    '"City" does not contain "Bergen"',
    ['{target} <lacks> {text} [{scopes}]'],
    ofAnyValue(value({ match: 'part', not: true })),
  ),
  phrase(
    '"High" is selected in "Priority"',
    [
      '{text} <is> selected/chosen in/from/for {target}',
      '{target} <has> {text} selected',
      'the selected option/value in/of {target} <equals> {text}',
    ],
    value({ match: 'among' }),
  ),
  phrase(
    '"Low" is not selected in "Priority"',
    ['{text} <isNot> selected/chosen in/from/for {target}'],
    value({ match: 'among', not: true }),
  ),
  phrase(
    'the "Email" field is empty',
    ['{target:field} <is> empty/blank [{scopes}]', '[the] {target:quoted} <is> empty/blank [{scopes}]'],
    value(),
  ),
  phrase(
    'the "Email" field is not empty',
    ['{target:field} <isNot> empty/blank [{scopes}]', '[the] {target:quoted} <isNot> empty/blank [{scopes}]'],
    value({ not: true }),
  ),

  phrase('the "Billing" tab is active', ['{target} <is> active'], (found) =>
    found.target.kind === 'tab' ? inState(found, 'selected') : undefined,
  ),
  phrase('"Name" has the focus', ['{target} <has> [the] focus'], (found) => inState(found, 'focused')),
  phrase('the dialog closes', ['{target} closes', '{target} should close'], (found) =>
    found.target.kind === 'dialog' ? goes(found) : undefined,
  ),
  phrase('the dialog opens', ['{target} opens', '{target} should open'], (found) =>
    found.target.kind === 'dialog' ? see(found) : undefined,
  ),
  phrase('"Terms" is checked', ['{target} <is> {state} [{scopes}]'], (found) => inState(found, found.state)),
  phrase('"Terms" is not checked', ['{target} <isNot> {state} [{scopes}]'], (found) =>
    inState(
      found,
      OPPOSITES.find((pair) => pair.includes(found.state))?.find((other) => other !== found.state),
    ),
  ),
];
