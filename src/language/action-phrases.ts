// Each pattern starts with its verb, which a sentence may put in any tense.
import { inside, phrase, type Command, type Found, type Gesture, type Phrase } from './commands.js';

const on =
  (verb: Gesture, prefer?: string) =>
  ({ target, scopes }: Found): Command => ({
    do: verb,
    target: { ...inside(target, scopes), ...(prefer && { prefer }) },
  });
const fill = ({ target, text, scopes }: Found): Command => ({
  do: 'fill',
  target: inside(target, scopes),
  value: text,
});
const select =
  (how?: 'also' | 'not') =>
  ({ target, texts, scopes }: Found): Command => ({
    do: 'select',
    target: inside(target, scopes),
    values: texts,
    how,
  });

export const ACTIONS: Phrase[] = [
  phrase(
    'go to "/cart"',
    [
      'go/navigate/browse to [the url/page/address] {path:value}',
      'visit [the url/page/address] {path:value}',
      'open {path}',
      'go/navigate/browse to {path}',
      'am/is/are on/at {path}',
    ],
    ({ path }) => ({ do: 'goto', value: path }),
  ),
  phrase(
    'go to the home page',
    ['go/navigate to the <home>', 'open/visit the <home>', 'am/is/are on the <home>'],
    () => ({
      do: 'goto',
      value: '/',
    }),
  ),
  phrase('go back', ['go/navigate back [to the previous page]'], () => ({ do: 'back' })),
  phrase('go forward', ['go/navigate forward'], () => ({ do: 'forward' })),
  phrase('reload', ['reload/refresh [the page/browser]', 'reload/refresh the current page'], () => ({
    do: 'reload',
  })),

  phrase(
    'accept the dialog',
    ['accept/confirm [the] <dialog>', 'accept/confirm [the] <nativeDialog>'],
    () => ({
      do: 'acceptDialog',
    }),
  ),
  phrase(
    'accept the dialog with "Ada"',
    [
      'accept/answer/confirm [the] <dialog> with {text}',
      'accept/answer/confirm [the] <nativeDialog> with {text}',
      'type/enter {text} into/in the prompt',
    ],
    ({ text }) => ({ do: 'acceptDialog', value: text }),
  ),
  phrase(
    'dismiss the dialog',
    ['dismiss/cancel/reject [the] <dialog>', 'dismiss/cancel/reject [the] <nativeDialog>'],
    () => ({
      do: 'dismissDialog',
    }),
  ),
  phrase('close the dialog', ['close [the] <dialog>', 'close [the] <nativeDialog>'], () => ({
    do: 'closeDialog',
  })),

  phrase(
    'click "Accept" if it is visible',
    ['click/tap/press [on] {target} if <ifShown>'],
    on('clickIfShown'),
  ),
  phrase(
    'click "Delete" in the "Bob" row',
    ['click/tap [on] {target}', 'click/tap [on] {target:bare} [{scopes}]'],
    on('click'),
  ),
  phrase(
    'click the "Price" column',
    ['click/tap [on] the {name:value} column [{scopes}]'],
    ({ name, scopes = [] }) => ({
      do: 'click',
      target: { name, kind: 'columnheader', scopes },
    }),
  ),
  phrase('press Enter', ['press/hit {key}'], ({ key }) => ({ do: 'press', key })),
  phrase('press Enter in "Search"', ['press/hit {key} in/on {target}'], ({ key, target }) => ({
    do: 'press',
    key,
    target,
  })),
  phrase(
    'press "Save"',
    ['press/push/hit {target}', 'press {target:bare} [{scopes}]'],
    on('pressOrClick', 'button'),
  ),
  phrase('follow "Help"', ['follow {target}'], on('click', 'link')),
  phrase('double-click "Notes"', ['double-click/double-tap [on] {target}'], on('doubleClick')),
  phrase('right-click "Notes"', ['right-click [on] {target}'], on('rightClick')),
  phrase('long-press "Notes"', ['long-press [on] {target}'], on('longPress')),
  phrase(
    'hover over "Account"',
    ['hover [over/on] {target}', 'move the mouse over/to {target}', 'mouse over {target}'],
    on('hover'),
  ),

  phrase(
    'fill "Email" with "a@b.test"',
    [
      'fill [in/out] {target} with [<theText>] {text} [{scopes}]',
      'fill [in/out] {target:field} with {text} [{scopes}]',
      'set/change [the value of] {target} to {text} [{scopes}]',
      'update {target:field} to {text} [{scopes}]',
      'replace <theText> in/of {target} with {text}',
    ],
    fill,
  ),
  phrase('set the "Volume" slider to 30', ['move/slide/drag {target} to {text} [{scopes}]'], (found) =>
    found.target.kind === 'slider' ? fill(found) : undefined,
  ),
  phrase(
    'type "lamp" into "Search"',
    [
      'type/enter/write/input/paste [<theText>] {text} <into> {target}',
      'select/choose/pick/enter the date {text} <into> {target}',
      'type/enter/write/input [<theText>] {text} <into> {target:field}',
      'fill in {text} <into> {target}',
    ],
    fill,
  ),
  phrase('type "lamp"', ['type [the text] {text}'], ({ text }) => ({ do: 'type', value: text })),
  phrase('enter email "a@b.test"', ['enter/type [the] {name:words} {text:value}'], ({ name, text }) =>
    /(^| )(in|into|as|to|on)$/.test(name)
      ? undefined
      : { do: 'fill', target: { name, scopes: [], unquoted: true }, value: text },
  ),
  phrase('clear "Search"', ['clear/empty {target}', 'leave {target} empty/blank'], ({ target }) => ({
    do: 'fill',
    target,
    value: '',
  })),

  phrase(
    'select "High" from "Priority"',
    [
      'select/choose/pick [the option/options] {texts} [option] from/in/as/for {target}',
      'select/choose/pick {texts} from {target} list',
      'select/choose/pick the {texts} option from/in {target}',
    ],
    select(),
  ),
  phrase(
    'also select "Green" from "Colours"',
    ['also/additionally select/selects/choose/chooses/pick/picks {texts} from/in {target}'],
    select('also'),
  ),
  phrase('deselect "Green" from "Colours"', ['deselect/unselect {texts} from/in {target}'], select('not')),
  phrase(
    'check "Terms"',
    [
      'check/tick {target}',
      'switch/turn/toggle on {target}',
      'switch/turn/toggle {target} on',
      'enable {target:toggle}',
      'mark {target} as checked',
    ],
    on('check'),
  ),
  phrase(
    'uncheck "Terms"',
    [
      'uncheck/untick {target}',
      'switch/turn/toggle off {target}',
      'switch/turn/toggle {target} off',
      'disable/deselect/unselect {target:toggle}',
      'mark {target} as unchecked',
    ],
    on('uncheck'),
  ),
  phrase('tick the box next to "Bob"', ['check/tick the box {scopes}'], ({ scopes = [] }) => ({
    do: 'check',
    target: { kind: 'checkbox', scopes },
  })),
  phrase('choose "Express"', ['choose/select/pick {target}'], on('choose')),
  phrase('open the "Billing" tab', ['open {target}', 'switch/go/navigate to {target}'], (found) =>
    found.target.kind === 'tab' ? on('choose')(found) : undefined,
  ),
  phrase('open the "File" menu', ['open {target}'], (found) =>
    /^(menu|dropdown)$/.test(found.target.kind ?? '') ? on('expand')(found) : undefined,
  ),
  phrase('close the "File" menu', ['close {target}'], (found) =>
    /^(menu|dropdown)$/.test(found.target.kind ?? '') ? on('collapse')(found) : undefined,
  ),
  phrase(
    'expand "Advanced"',
    [
      'expand/unfold {target} [section/panel/group/row/item] [{scopes}]',
      'open the {target:quoted} accordion',
    ],
    on('expand', 'disclosure'),
  ),
  phrase(
    'collapse "Advanced"',
    ['collapse/fold {target} [section/panel/group/row/item] [{scopes}]'],
    on('collapse', 'disclosure'),
  ),

  phrase(
    'drag "A" to "B"',
    [
      'drag [and drop/drops/dropped] {target} [card/item/row] to/on/onto/into {to:target} [column/list/card/item/row/area]',
    ],
    ({ target, to }) => ({ do: 'drag', target, to }),
  ),
  phrase('scroll to "Reviews"', ['scroll [down/up] to {target}'], on('scrollTo')),
  phrase('scroll down', ['scroll {direction}'], ({ direction }) => ({ do: 'scroll', direction })),
  phrase(
    'upload "a.pdf" to "Attachment"',
    ['upload/attach [the file] {text} to/into/in/as {target}', 'drop the file {text} on/onto/into {target}'],
    ({ target, text }) => ({ do: 'upload', target, value: text }),
  ),
  phrase('upload "a.pdf"', ['upload/attach [the file] {text}'], ({ text }) => ({
    do: 'upload',
    target: { kind: 'file field', scopes: [] },
    value: text,
  })),
  phrase('switch to tab 2', ['switch to tab {number:count}'], ({ number }) => ({
    do: 'switchTab',
    index: Number(number) - 1,
  })),
];

/** The passive voice. In a claim these are states, so they never act there. */
export const PASSIVE_ACTIONS: Phrase[] = [
  phrase('the "Send" button is pressed', ['{target} <done> pressed/pushed'], on('pressOrClick', 'button')),
  phrase('"Send" is clicked', ['{target} <done> clicked/tapped'], on('click')),
  phrase(
    '"lamp" is typed into "Search"',
    ['{text} <done> typed/entered <into> {target}', '{target} <done> filled [in] with {text}'],
    fill,
  ),
];
