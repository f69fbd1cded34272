import { ParameterType, ParameterTypeRegistry } from '@cucumber/cucumber-expressions';
import { NUMBER_WORDS, ORDINALS } from '../core/labels.js';
import type { Params } from '../core/template.js';
import { toChord } from '../core/keys.js';
import type { Named } from './phrases.js';

// Before matching, each quoted value or parameter is replaced by its number in ‹ ›, so that no
// value is ever read as part of the sentence.
export const slotFor = (index: number) => `‹${index}›`;
const MOST_SCOPES = 3;
const SLOT = '‹\\d+›';

const KINDS: Record<string, string> = {
  button: 'button',
  link: 'link',
  'text field': 'field',
  'text box': 'field',
  'text area': 'field',
  'input field': 'field',
  field: 'field',
  input: 'field',
  textbox: 'field',
  textarea: 'field',
  'check box': 'checkbox',
  checkbox: 'checkbox',
  switch: 'checkbox',
  toggle: 'checkbox',
  'radio button': 'checkbox',
  radio: 'checkbox',
  'drop-down': 'dropdown',
  dropdown: 'dropdown',
  'select box': 'dropdown',
  select: 'dropdown',
  combobox: 'dropdown',
  'menu item': 'menuitem',
  option: 'option',
  tab: 'tab',
  heading: 'heading',
  image: 'image',
  icon: 'icon',
  slider: 'slider',
  box: '',
  text: '',
  message: '',
  label: '',
};

const KIND = `(?:${Object.keys(KINDS)
  .sort((a, b) => b.length - a.length)
  .join('|')})`;
const ORDINAL = `(?:${ORDINALS.join('|')}|last|\\d{1,3}(?:st|nd|rd|th))`;
const ROW = '(?:row|item|card|line|entry)';
const SECTION =
  '(?:section|form|dialog|modal|panel|group|fieldset|table|list|menu|region|area|column|frame|iframe)';
const LANDMARK = '(?:dialog|modal|header|footer|navigation|sidebar|menu|table|form)';
const INSIDE = '(?:in|within|inside|on|of|under)';
const SCOPE = ` (?:${INSIDE} (?:the )?(?:${SLOT}(?: ${ROW}| ${SECTION})?|(?:${ROW}|${SECTION}) (?:(?:for|of|with|containing|named) )?${SLOT}|${LANDMARK})|(?:next to|beside|for) ${SLOT})`;
// A name without quotes may not hold a word that would make it a description.
const BARE_WORD = '(?!(?:the|a|an|then|that|which|with|next to|near|above|below|for|is|not) )[^ ‹›,]+';
const HEAD = `(?:(?:the|a|an) )?(?:${ORDINAL} )?(?:${SLOT}(?: ${KIND})?|${KIND} (?:(?:named|labell?ed|called) )?${SLOT}|(?:${BARE_WORD} ){0,5}?${KIND})`;
const TARGET = `${HEAD}(?:${SCOPE})*`;
const FIELD = `(?:the )?(?:${SLOT}|${BARE_WORD}(?: ${BARE_WORD}){0,3}?) (?:text |input )?(?:field|input|box|textbox|textarea|dropdown)(?:${SCOPE})*`;

/** Words that stand for several wordings and carry no value. */
const FILLERS: Record<string, string> = {
  is: 'is|are|should be|must be|equals',
  isNot: "is not|isn['’]t|are not|should not be|shouldn['’]t be|should no longer be|must not be",
  has: 'has|should have',
  contains: 'contains|includes|shows|should (?:contain|include|show)',
  lacks: "(?:does not|doesn['’]t|should not) (?:contain|include|show)",
  see: '(?:should |can |must )?sees?',
  seeNo: "(?:should not|shouldn['’]t|do not|don['’]t|does not|doesn['’]t|cannot|can['’]t|no longer) sees?",
  url: '(?:the )?(?:current |page )?(?:url|address)',
  title: '(?:the )?(?:page )?title',
  dialog: '(?:the )?(?:dialog|alert|confirmation|confirm|prompt)(?: dialog| box)?',
  prompt: 'the prompt',
  shown: "(?:it is |it['’]s )?(?:visible|shown|present|there)|it (?:appears|shows|exists)",
  doubleClick: 'double[- ]?(?:click|tap)s?(?: on)?',
  rightClick: 'right[- ]?clicks?(?: on)?',
  longPress: 'long[- ]?press(?:es)?(?: on)?',
};

/** Thrown by a transformer when words fit the pattern but mean nothing. */
export class NoMatch extends Error {}

export interface Slots {
  params: Params;
  values: string[];
}

function scopesIn(words: string, { values }: Slots): Named['scopes'] {
  const scopes = [...words.matchAll(new RegExp(SCOPE, 'g'))];
  // Counted here, since a counted repeat makes every pattern three times as slow to compile.
  if (scopes.length > MOST_SCOPES) throw new NoMatch();
  return scopes.map(([scope]) => {
    const slot = /‹(\d+)›/.exec(scope);
    if (!slot) return { kind: 'landmark', text: scope.replace(/.* /, '').replace('modal', 'dialog') };
    const isRow = new RegExp(`\\b${ROW}\\b|^ (next to|beside|for) `).test(scope);
    return { kind: isRow ? 'row' : 'section', text: values[Number(slot[1])] ?? '' };
  });
}

function targetIn(words: string, slots: Slots): Named {
  const [, head = '', rest = ''] = new RegExp(`^(${HEAD})((?:${SCOPE})*)$`).exec(words) ?? [];
  const [, ordinal, core = ''] =
    new RegExp(`^(?:(?:the|a|an) )?(?:(${ORDINAL}) (?!(?:name|page)\\b))?(.*)$`).exec(head) ?? [];
  const slot = /‹(\d+)›/.exec(core);
  const [, bare, word = ''] = slot
    ? [core, undefined, new RegExp(KIND).exec(core)?.[0]]
    : (new RegExp(`^(?:(.*?) )??(${KIND})$`).exec(core) ?? []);
  const kind = KINDS[word] || undefined;
  const name = slot ? slots.values[Number(slot[1])] : bare?.replaceAll('{', '{{');
  // "the error message" describes a text; it does not spell it.
  if (!slot && !kind) throw new NoMatch();
  const position = ordinal === 'last' ? 0 : ORDINALS.indexOf(ordinal ?? '') + 1 || parseInt(ordinal ?? '');
  return { name, kind, nth: ordinal ? position - 1 : undefined, scopes: scopesIn(rest, slots) };
}

/** In an `outline`, any words stand for a target or its scopes. */
export function createRegistry({ outline = false } = {}): ParameterTypeRegistry {
  const registry = new ParameterTypeRegistry();
  const define = (name: string, pattern: string, transform: (words: string, slots: Slots) => unknown) => {
    const transformer = function (this: Slots, words: string) {
      return transform(words ?? '', this);
    };
    const used = outline && pattern.includes(SCOPE) ? '.*' : pattern;
    registry.defineParameterType(new ParameterType(name, used, null, transformer, false, false));
  };
  const valueIn = (words: string, { values }: Slots) => values[Number(/\d+/.exec(words)?.[0])] ?? '';
  const address = (words: string, slots: Slots) => (words.includes('‹') ? valueIn(words, slots) : words);

  for (const [name, pattern] of Object.entries(FILLERS)) define(name, `(?:${pattern})`, () => undefined);
  define('target', TARGET, targetIn);
  define('field', FIELD, (words, slots) => targetIn(words.replace(/ box\b/, ' field'), slots));
  define('scopes', `(?:${SCOPE})*`, scopesIn);
  define('text', `(?:${SLOT}|-?\\d+(?:\\.\\d+)?)`, (words, slots) =>
    words.includes('‹') ? valueIn(words, slots) : words,
  );
  define('address', `(?:the (?:url|page|address) )?${SLOT}`, address);
  define('path', `(?:the (?:url|page|address) )?${SLOT}(?: page)?`, address);
  define('number', `(?:exactly )?(?:\\d+|no|${NUMBER_WORDS.join('|')}|${SLOT})`, (words, slots) => {
    const word = words.replace('exactly ', '');
    return word.includes('‹')
      ? ['number', valueIn(word, slots)]
      : /\d/.test(word)
        ? Number(word)
        : Math.max(0, NUMBER_WORDS.indexOf(word));
  });
  define('ordinal', ORDINAL, (word) => (word === 'last' ? -1 : ORDINALS.indexOf(word) + 1 || parseInt(word)));
  define('order', '(?:in )?(?:a|de)scending(?: order)?', (words) =>
    words.includes('desc') ? 'descending' : 'ascending',
  );
  define('direction', '(?:up|down|left|right)', (words) => words);
  define(
    'times',
    `(?:exactly )?(?:once|twice|(?:\\d+|${NUMBER_WORDS.join('|')}|${SLOT}) times?)`,
    (words, slots) => {
      const [word = ''] = words.replace('exactly ', '').split(' ');
      const number = NUMBER_WORDS.indexOf({ once: 'one', twice: 'two' }[word] ?? word);
      return word.includes('‹') ? valueIn(word, slots) : number >= 0 ? String(number) : word;
    },
  );
  define(
    'key',
    `(?:the )?(?:${SLOT} key|[a-z0-9]+(?:[ ]?[+ ][ ]?[a-z0-9]+){0,3}?(?: key)?)`,
    (words, slots) => {
      const value = words.includes('‹') ? valueIn(words, slots) : words.replace(/^the | key$/g, '');
      const chord = /^\{.+\}$/.test(value) ? value : toChord(value);
      if (!chord) throw new NoMatch();
      return chord;
    },
  );
  return registry;
}
