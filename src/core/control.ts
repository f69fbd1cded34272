// What the page script tells the helpers that operate widgets. It is copied beside compiled specs.

/** A place to click: an element, and a point in it that is clear of other controls. */
export interface Spot {
  ref: number;
  position?: { x: number; y: number };
}

export interface Control {
  spot: Spot;
  /** One for a text field, and one for each choice of a select. */
  values: string[];
  /** Each value is known to be one choice, whatever commas it has. */
  takesOne: boolean;
  /** The choices that have a button to take them away. */
  chips: { text: string; ref: number }[];
  /** What the browser itself offers for it, in a list that is no part of the page. */
  suggestions: string[];
  isOpenList: boolean;
  /** The text in its own input. */
  typed: string;
  /** The same without what the field has completed and left selected. */
  entered: string;
  /** A slider's value in words, or the prompt that a native select shows. */
  spoken?: string;
  checked?: boolean | 'mixed';
  selected?: boolean;
  expanded?: boolean;
  /** What opens and closes it. A branch that has no arrow to click takes keys. */
  opener?: { ref: number; spot: Spot; isBranch: boolean; hasPopup: boolean };
  /** It is an item of a tree, with no items shown under it. */
  isBare?: boolean;
  /** With no opener: what seems to be the arrow of its branch. */
  arrow?: number;
  disabled: boolean;
  covered: boolean;
  role?: string;
  tag: string;
  takesText: boolean;
  /** It says that it has a popup, which Alt+ArrowDown then opens. */
  hasPopup: boolean;
  /** The button in it that says that it opens a calendar. */
  calendarButton?: number;
  /** Its placeholder and the texts that describe it. */
  hint: string;
  lang?: string;
  /** Where the value is split over several boxes. */
  boxes: { ref: number; value: string; unit?: string; capacity?: number }[];
  /** Each box has a label, and so a value, of its own. */
  isApart: boolean;
  /** For a slider that states them: its ends, and how many pixels lie between them. */
  range?: { least: number; most: number; length: number; isUpright: boolean };
}

export interface Offers {
  options: { ref: number; labels: string[]; selected: boolean; disabled: boolean; isCommand: boolean }[];
  calendars: { title: string; days: number[]; arrows: { ref: number; name: string }[] }[];
  /** The focus is in a field that filters the options. */
  canSearch?: boolean;
  /** The button that confirms the choice, where the popup has one. */
  confirm?: number;
}
