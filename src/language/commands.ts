import type { Scope } from '../core/query.js';
import type { Expression } from '../core/expression.js';
import type { StepOf } from '../core/steps.js';
import type { Template } from '../core/template.js';

/** A row, a section or a landmark, as it is worded. */
export interface WordedScope {
  kind: 'row' | 'section' | 'landmark' | 'position';
  text: Template;
  /** For a section named without quotes: the word for it, such as "menu". */
  noun?: string;
  of?: Scope['of'];
  /** It may have to be opened first. */
  isMenu?: true;
}

/** A target as it is worded, before its parameters are filled in. */
export interface Named {
  name?: Template;
  kind?: string;
  prefer?: string;
  nth?: number;
  /** Innermost first. */
  scopes: WordedScope[];
  /** Nothing but the screen can show that its words are a name, and no description. */
  unquoted?: true;
}

export type Gesture =
  | 'click'
  | 'doubleClick'
  | 'rightClick'
  | 'longPress'
  | 'hover'
  | 'scrollTo'
  | 'check'
  | 'uncheck'
  | 'choose'
  | 'expand'
  | 'collapse'
  | 'clickIfShown'
  | 'pressOrClick';
export type State = StepOf<'expectState'>['state'];

export type Command =
  | { do: Gesture; target: Named }
  | { do: 'fill' | 'upload'; target: Named; value: Template }
  | { do: 'select'; target: Named; values: Template[]; how?: StepOf<'pick'>['how'] }
  | { do: 'type' | 'goto'; value: Template }
  | { do: 'press'; key: Template; target?: Named }
  | { do: 'drag'; target: Named; to: Named }
  | { do: 'scroll'; direction: StepOf<'scroll'>['direction'] }
  | { do: 'back' | 'forward' | 'reload' }
  | { do: 'switchTab'; index: number }
  | { do: 'acceptDialog' | 'dismissDialog' | 'closeDialog'; value?: Template }
  | { do: 'see'; target: Named; times?: Template; whole?: true; message?: true; topic?: string }
  | { do: 'seeNo'; target: Named; gone?: true }
  | { do: 'holds'; check: Expression }
  | { do: 'is'; target: Named; state: State }
  | { do: 'hasValue'; target: Named; value: Template; match?: StepOf<'expectHeld'>['match']; not?: true }
  | { do: 'expectUrl' | 'expectTitle' | 'expectDialog'; value: Template; part?: true; not?: true };

/** What the rules of a pattern gave, by their names. */
export interface Found {
  target: Named;
  to: Named;
  field: Named;
  message: Named;
  scopes?: WordedScope[];
  place: WordedScope;
  text: Template;
  texts: Template[];
  name: Template;
  header: Template;
  path: Template;
  key: Template;
  times: Template;
  number: Expression;
  ordinal: number;
  order: string;
  topic?: string;
  state: State;
  direction: StepOf<'scroll'>['direction'];
}

export interface Phrase {
  example: string;
  /** They mean the same. */
  patterns: string[];
  /** Gives nothing where the words fit but mean nothing. */
  build(found: Found): Command | undefined;
}

export const phrase = (example: string, patterns: string[], build: Phrase['build']): Phrase => ({
  example,
  patterns,
  build,
});

/** The row or section may also come at the end of the sentence. */
export const inside = (target: Named, scopes: WordedScope[] = []): Named => ({
  ...target,
  scopes: [...target.scopes, ...scopes],
});

/** Scopes as the last arguments of a reading. */
export const placesOf = (scopes: WordedScope[] = []) =>
  scopes.map(({ kind, text, noun }): Expression => (noun ? [kind, text, noun] : [kind, text])).reverse();
