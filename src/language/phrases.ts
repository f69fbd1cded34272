import type { Call, Expression } from '../core/expression.js';
import type { StepOf } from '../core/steps.js';
import type { Template } from '../core/template.js';

/** A target as it is worded, before its parameters are filled in. */
export interface Named {
  name?: Template;
  kind?: string;
  prefer?: string;
  nth?: number;
  scopes: { text: Template; kind: 'row' | 'section' | 'landmark' }[];
}

type Gesture =
  | 'click'
  | 'doubleClick'
  | 'rightClick'
  | 'longPress'
  | 'hover'
  | 'scrollTo'
  | 'check'
  | 'uncheck'
  | 'choose'
  | 'clickIfShown';
type State = StepOf<'expectState'>['state'];

export type Command =
  | { do: Gesture; target: Named }
  | { do: 'fill' | 'select' | 'upload' | 'hasValue'; target: Named; value: Template }
  | { do: 'type' | 'goto'; value: Template }
  | { do: 'press'; key: Template; target?: Named }
  | { do: 'pressOrClick'; target: Named }
  | { do: 'drag'; target: Named; to: Named }
  | { do: 'scroll'; direction: StepOf<'scroll'>['direction'] }
  | { do: 'back' | 'forward' | 'reload' }
  | { do: 'switchTab'; index: number }
  | { do: 'acceptDialog' | 'dismissDialog'; value?: Template }
  | { do: 'see'; target: Named; times?: Template }
  | { do: 'seeNo'; target: Named; gone?: true }
  | { do: 'holds'; check: Expression }
  | { do: 'is'; target: Named; state: State }
  | { do: 'expectUrl' | 'expectTitle' | 'expectDialog'; value: Template; part?: true; not?: true };

export interface Phrase {
  checks: boolean;
  /** Cucumber Expressions that mean the same. */
  expressions: string[];
  example: string;
  build: (...args: never[]) => Command;
}

type Build<Args extends unknown[]> = (...args: Args) => Command;
const act = <Args extends unknown[]>(example: string, expressions: string[], build: Build<Args>): Phrase => ({
  checks: false,
  expressions,
  example,
  build: build as unknown as Phrase['build'],
});
const check = <Args extends unknown[]>(
  example: string,
  expressions: string[],
  build: Build<Args>,
): Phrase => ({ ...act(example, expressions, build), checks: true });
/** The row or section may also come at the end of the sentence. */
const inside = (target: Named, scopes: Named['scopes']): Named => ({
  ...target,
  scopes: [...target.scopes, ...scopes],
});
const on =
  (verb: Gesture | 'see' | 'seeNo' | 'pressOrClick') =>
  (target: Named): Command => ({ do: verb, target });
const targetThenValue =
  (verb: 'fill' | 'select' | 'hasValue') =>
  (target: Named, value: Template, scopes: Named['scopes']): Command => ({
    do: verb,
    target: inside(target, scopes),
    value,
  });
const valueThenTarget =
  (verb: 'fill' | 'select' | 'upload' | 'hasValue') =>
  (value: Template, target: Named): Command => ({ do: verb, target, value });
const state = (is: State, word: string, opposite: string) =>
  check(
    `"Terms" is ${is}`,
    [`{target} {is} ${word}{scopes}`, `{target} {isNot} ${opposite}{scopes}`],
    (target: Named, scopes: Named['scopes']) => ({
      do: 'is',
      target: inside(target, scopes),
      state: is,
    }),
  );
type Scopes = Named['scopes'];
const places = (scopes: Scopes) => scopes.map(({ kind, text }): Expression => [kind, text]).reverse();
const column = (header: Template, scopes: Scopes): Expression => ['column', header, ...places(scopes)];
const holds = (...check: Call): Command => ({ do: 'holds', check });
const SHOWN = 'visible/shown/displayed/present';

/** Every sentence that the literal driver understands. `docs/phrases.md` is generated from this table. */
export const PHRASES: Phrase[] = [
  act(
    'go to "/cart"',
    [
      'go(es)/navigate(s)/browse(s) to {address}',
      'visit(s) {address}',
      'open(s) {path}',
      'am/is on/at {path}',
    ],
    (value: Template) => ({ do: 'goto', value }),
  ),
  act(
    'go to the home page',
    ['go(es)/navigate(s) to the home( )page', 'am/is on the home( )page', 'open(s)/visit(s) the home( )page'],
    () => ({ do: 'goto', value: '/' }),
  ),
  act('go back', ['go(es)/navigate(s) back'], () => ({ do: 'back' })),
  act('go forward', ['go(es)/navigate(s) forward'], () => ({ do: 'forward' })),
  act('reload', ['reload(s)/refresh(es)', 'reload(s)/refresh(es) the page'], () => ({ do: 'reload' })),
  act(
    'click "Accept" if it is visible',
    [`click(s)/tap(s)/press(es) {target} if {shown}`],
    on('clickIfShown'),
  ),
  act(
    'click "Delete" in the "Bob" row',
    ['click(s)/tap(s) {target}', 'click(s)/tap(s) on {target}'],
    on('click'),
  ),
  act('press Enter', ['press(es)/hit(s) {key}'], (key: Template) => ({ do: 'press', key })),
  act(
    'press Enter in "Search"',
    ['press(es)/hit(s) {key} in/on {target}'],
    (key: Template, target: Named) => ({ do: 'press', key, target }),
  ),
  act('press "Save"', ['press(es)/push(es)/hit(s) {target}'], (target: Named) => ({
    do: 'pressOrClick',
    target: { ...target, prefer: 'button' },
  })),
  act('follow "Help"', ['follow(s) {target}'], (target: Named) => ({
    do: 'click',
    target: { ...target, prefer: 'link' },
  })),
  act('double-click "Notes"', ['{doubleClick} {target}'], on('doubleClick')),
  act('right-click "Notes"', ['{rightClick} {target}'], on('rightClick')),
  act('long-press "Notes"', ['{longPress} {target}'], on('longPress')),
  act(
    'hover over "Account"',
    ['hover(s) over/on {target}', 'hover(s) {target}', 'move(s) the mouse over/to {target}'],
    on('hover'),
  ),
  act(
    'fill "Email" with "a@b.test"',
    [
      'fill(s) {target} with {text}{scopes}',
      'fill(s) in/out {target} with {text}{scopes}',
      'set(s) {target} to {text}{scopes}',
    ],
    targetThenValue('fill'),
  ),
  act(
    'type "lamp" into "Search"',
    [
      'type(s)/enter(s)/write(s)/input(s) {text} into/in/as/for {target}',
      'fill(s) in {text} for/in/into/as {target}',
    ],
    valueThenTarget('fill'),
  ),
  act('type "lamp"', ['type(s) {text}'], (value: Template) => ({ do: 'type', value })),
  act('clear "Search"', ['clear(s)/empty/empties {target}'], (target: Named) => ({
    do: 'fill',
    target,
    value: '',
  })),
  act(
    'select "High" from "Priority"',
    ['select(s)/choose(s)/pick(s) {text} from/in/as {target}'],
    valueThenTarget('select'),
  ),
  act('check "Terms"', ['check(s)/tick(s) {target}'], on('check')),
  act('uncheck "Terms"', ['uncheck(s)/untick(s) {target}'], on('uncheck')),
  act('choose "Express"', ['choose(s)/select(s)/pick(s) {target}'], on('choose')),
  act(
    'drag "A" to "B"',
    ['drag(s) {target} to/onto/into {target}', 'drag(s) and drop(s) {target} to/on/onto/into {target}'],
    (target: Named, to: Named) => ({ do: 'drag', target, to }),
  ),
  act('scroll to "Reviews"', ['scroll(s) to {target}', 'scroll(s) down/up to {target}'], on('scrollTo')),
  act('scroll down', ['scroll(s) {direction}'], (direction: StepOf<'scroll'>['direction']) => ({
    do: 'scroll',
    direction,
  })),
  act(
    'upload "a.pdf" to "Attachment"',
    [
      'upload(s)/attach(es) {text} to/into/in/as {target}',
      'upload(s)/attach(es) the file {text} to/into/in/as {target}',
    ],
    valueThenTarget('upload'),
  ),
  act('accept the dialog', ['accept(s)/confirm(s) {dialog}'], () => ({ do: 'acceptDialog' })),
  act(
    'accept the dialog with "Ada"',
    ['accept(s)/answer(s)/confirm(s) {dialog} with {text}', 'type(s)/enter(s) {text} into/in {prompt}'],
    (value: Template) => ({ do: 'acceptDialog', value }),
  ),
  act('dismiss the dialog', ['dismiss(es)/cancel(s)/reject(s) {dialog}'], () => ({ do: 'dismissDialog' })),
  act('switch to tab 2', ['switch(es) to tab {int}'], (number: number) => ({
    do: 'switchTab',
    index: number - 1,
  })),

  check('the URL contains "/cart"', ['{url} {contains} {text}'], (value: Template) => ({
    do: 'expectUrl',
    value,
    part: true,
  })),
  check('the URL does not contain "/login"', ['{url} {lacks} {text}'], (value: Template) => ({
    do: 'expectUrl',
    value,
    part: true,
    not: true,
  })),
  check('the URL is "/cart"', ['{url} {is} {text}', 'should be on/at {path}'], (value: Template) => ({
    do: 'expectUrl',
    value,
  })),
  check('I should be on the home page', ['should be on the home( )page'], () => ({
    do: 'expectUrl',
    value: '/',
  })),
  check('the title is "Cart"', ['{title} {is} {text}'], (value: Template) => ({ do: 'expectTitle', value })),
  check('the title contains "Cart"', ['{title} {contains} {text}'], (value: Template) => ({
    do: 'expectTitle',
    value,
    part: true,
  })),
  check('the dialog says "Sure?"', ['{dialog} says/asks {text}'], (value: Template) => ({
    do: 'expectDialog',
    value,
    part: true,
  })),
  check(
    'the "Price" column is sorted ascending',
    ['the {text} column{scopes} {is} sorted {order}'],
    (header: Template, scopes: Scopes, order: string) => holds('sorted', column(header, scopes), order),
  ),
  check(
    'the table has 3 rows',
    ['the table{scopes} {has} {number} row(s)'],
    (scopes: Scopes, count: Expression) =>
      holds('equal', ['count', ['rows', 'table', ...places(scopes)]], count),
  ),
  check(
    'the "Orders" table has 3 rows',
    ['the {text} table {has} {number} row(s)'],
    (name: Template, count: Expression) =>
      holds('equal', ['count', ['rows', 'table', ['section', name]]], count),
  ),
  check(
    'the first row contains "Oak"',
    ['the {ordinal} row{scopes} {contains} {text}'],
    (position: number, scopes: Scopes, text: Template) =>
      holds('contains', ['nth', ['rows', ...places(scopes)], position], text),
  ),
  check(
    'every row has "Yes" in the "Active" column',
    ['every/each row {has} {text} in the {text} column{scopes}'],
    (text: Template, header: Template, scopes: Scopes) =>
      holds('every', ['equal', column(header, scopes), text]),
  ),
  check(
    '"Total" equals the sum of the "Price" column',
    ['(the ){text} {is} the sum of the {text} column{scopes}'],
    (name: Template, header: Template, scopes: Scopes) =>
      holds('equal', ['value', name], ['sum', column(header, scopes)]),
  ),
  check(
    'the "Email" field shows the error "Not valid"',
    ['{field} {contains} the error {text}', '{field} {has} the error {text}'],
    ({ name = '', scopes }: Named, text: Template) =>
      holds('contains', ['error', ['value', name, ...places(scopes)]], text),
  ),
  check(
    '"Lamp" appears 2 times',
    [
      '{target} appears {times}',
      '{target} should appear {times}',
      `{target} {is} ${SHOWN} {times}`,
      '{see} {target} {times}',
    ],
    (target: Named, times: Template) => ({ do: 'see', target, times }),
  ),
  check(
    '"Paid" is visible in the "Bob" row',
    [`{target} {is} ${SHOWN}{scopes}`, '{target} appears{scopes}', '{target} should appear{scopes}'],
    (target: Named, scopes: Named['scopes']) => ({
      do: 'see',
      target: inside(target, scopes),
    }),
  ),
  check('I should see "Saved"', ['{see} {target}', 'the page {contains} {target}'], on('see')),
  check(
    '"Saved" is not visible',
    [
      `{target} {isNot} ${SHOWN}{scopes}`,
      '{target} {is} hidden/absent/invisible{scopes}',
      '{target} does/should not appear{scopes}',
    ],
    (target: Named, scopes: Named['scopes']) => ({
      do: 'seeNo',
      target: inside(target, scopes),
    }),
  ),
  check(
    '"Loading" disappears',
    [
      '{target} disappears',
      '{target} should disappear',
      '{target} {is} gone',
      `{target} is no longer ${SHOWN}`,
      'should no longer see {target}',
    ],
    (target: Named) => ({ do: 'seeNo', target, gone: true }),
  ),
  check('I should not see "Saved"', ['{seeNo} {target}', 'the page {lacks} {target}'], on('seeNo')),
  check(
    'the "Email" field has the value "a@b.test"',
    [
      '{target} {has} (the )value {text}{scopes}',
      '{field} {contains} {text}{scopes}',
      '{field} {is} {text}{scopes}',
    ],
    targetThenValue('hasValue'),
  ),
  check(
    '"High" is selected in "Priority"',
    ['{text} {is} selected in/from {target}'],
    valueThenTarget('hasValue'),
  ),
  check('the "Email" field is empty', ['{field} {is} empty/blank'], (target: Named) => ({
    do: 'hasValue',
    target,
    value: '',
  })),
  state('checked', 'checked/ticked', 'unchecked'),
  state('unchecked', 'unchecked/unticked', 'checked/ticked'),
  state('disabled', 'disabled', 'enabled'),
  state('enabled', 'enabled', 'disabled'),
  check('"Search" is focused', ['{target} {is} focused'], (target: Named) => ({
    do: 'is',
    target,
    state: 'focused',
  })),
];
