// What a sentence asks for on the screen. It is copied beside compiled specs.
import type { Control, Offers, Spot } from './control.js';
import type { Call, Expression, Reading } from './expression.js';

/** A part of the screen. It has exactly one of `row`, `section`, `landmark`, `list`, `rule` and `refs`. */
export interface Scope {
  row?: string;
  /** The header, or the number, of the column that holds the row's name. */
  column?: string | number;
  /** The name may stand anywhere in the row, and need not be a heading. Otherwise it is the title. */
  anywhere?: true;
  /** The name shares a line of text with other words. */
  partial?: true;
  section?: string;
  /** For a section that is named without quotes: the word for it, such as "menu". */
  noun?: string;
  /** What the sentence says that the section is, or that the row is part of. */
  of?: 'dialog' | 'column' | 'list';
  /** A word such as "dialog" or "footer". */
  landmark?: string;
  /** The make of a list, as `signatureOf` gives it, or empty for any table. The scope is its item at `position`. */
  list?: string;
  /** True for the items of a list that are meant. */
  rule?: Expression;
  /** The items that a rule picks on one tree. It is never stored. */
  refs?: number[];
  /** Counts from 1, as seen; -1 is the last. */
  position?: number;
  /** A digest of the item's list. The item was picked for no stated reason, so the list may not change. */
  among?: string;
}

export type Purpose = 'click' | 'type' | 'select' | 'toggle' | 'upload' | 'inspect';

/** A thing on the screen, as a sentence names it. */
export interface Query {
  name?: string;
  /** The word that the sentence uses for it, such as "button" or "field". */
  kind?: string;
  /** What is to be done with it. A click where absent. */
  to?: Purpose;
  /** Settles a tie: "press" means a button and "follow" a link. */
  prefer?: string;
  /** Among its twins as they are seen. Counts from 0; -1 is the last. */
  nth?: number;
  /** Plain text of this name will do, where there is no such control. */
  orText?: true;
  /** The name shares a line of text with other words. */
  partial?: true;
  /** It has come up since `openMenu` was last called. */
  fresh?: true;
  /** Outermost first. */
  scopes?: Scope[];
}

/** A text, or with `kind` a control, that a check looks for. */
export interface Sought {
  text: string;
  kind?: string;
  scopes?: Scope[];
  /** It must be a whole label: "Paid", and not "Not paid". */
  whole?: boolean;
  /** The words on a button or a tab are no message. */
  message?: boolean;
  /** For a negative check: what may or may not be the text counts as it. */
  inDoubt?: boolean;
  /** It should have gone, so lying under a dialog is not enough. */
  gone?: boolean;
  /** Finding it once is enough, so a very large page need not be read whole. */
  quickly?: boolean;
}

/** What one frame shows of a `Sought`. */
export interface Sighting {
  /** The places that the scopes name, each as a scope that keeps to it. */
  places: Scope[][];
  count: number;
  /** How many of those are whole labels. */
  whole: number;
  /** The last action brought it up, whether or not it is still there. */
  came: boolean;
  /** It has been shown since the last action, as news or in a live region. */
  announced: boolean;
  /** For each frame in it: whether the scopes hold it, or nothing if it is not seen. */
  frames: (boolean | null)[];
  /** All that is shown there. */
  text: string;
  /** A list there may hold more than it has rendered. */
  lazy: boolean;
}

/** Something that a page has begun, and that may still change it. */
export interface Work {
  /** The same for the same work in another run. */
  key: string;
  kind: 'timer' | 'poll' | 'repeating' | 'animation' | 'message' | 'read' | 'write' | 'stream';
  /** Milliseconds until a timer fires or an animation ends, and those that a timer was set for. */
  due?: number;
  delay?: number;
  /** No input had been made when it began. */
  byLoad?: boolean;
}

export interface Activity {
  work: Work[];
  changes: number;
  /** Milliseconds since the last change. */
  quietFor: number;
  /** Changes since the last input, apart from those to the control that took it. */
  reactions: number;
  /** An element or a text has come or gone since then. */
  isRedrawn: boolean;
  /** Tabs that the last input asked for. */
  opened: number;
  /** When the last input came, by the system's clock. */
  inputAt: number;
}

/** What the page script offers to the helpers that replay and specs run. */
export interface Watcher {
  activity(): Activity;
  look(sought: Sought, since: number, frames: Element[], root?: Element): Sighting;
  /** Pages through the lists that may render lazily. Says whether there was a page left. */
  turnPage(how: 'start' | 'next' | 'restore', anyList: boolean): Promise<boolean>;
  /** The lines of text now: those from before the last input, and those that have come since. */
  lines(): { old: string[]; fresh: string[] };
  /** Nothing unless a text field has the focus. Says whether keys can make a difference to the page. */
  caret(): { wantsKeys: boolean } | undefined;
  isSeen(element: Element): boolean;
  /** The element that `onlySeen` last let through, while it is there. */
  lastReached(): Element | undefined;
  /** Scrolls an element, or the one with the focus, into view. Gives its box. */
  reveal(element?: Element): { x: number; y: number; width: number; height: number } | undefined;
  dropSpot(target: Element, source: Element): Spot | undefined;
  obstacleTo(element: Element, mindsCover: boolean): 'hidden' | 'covered' | undefined;
  read(calls: Call[]): Reading[];
  control(element: Element): Control | undefined;
  /** Notes what is shown, so that `offers` can tell a popup from it. */
  noteShown(): void;
  offers(element: Element): Offers | undefined;
}

/** What an input needs of its target. */
export type Need = 'seen' | 'enabled' | 'uncovered' | 'clear';
