// How well something on the screen answers to a name.
import type { ScreenNode } from '../screen/tree.js';
import type { Readiness } from './handles.js';
import type { Located } from './scopes.js';

/** How well a node fits a name. The lowest is proposed, and a tie is never broken. */
export const FIT = {
  control: 0,
  /** Of a picture link and a text link to the same place, the text is the one to keep. */
  wordlessLink: 1,
  /** A placeholder, a tooltip, a caption, or a field where a click is asked for. */
  hint: 10,
  /** The header over a field in a table. */
  caption: 11,
  /** The placeholder of a field that has a label of its own. */
  hintOfNamed: 11,
  /** "Search…" is said "Search", and "+ Add" or "Next →" without its sign. */
  unadorned: 12,
  /** A page may well call a link or a scripted element a button. */
  otherKind: 15,
  /** The tooltip of a button that shows other words. */
  tooltipOfNamed: 16,
  text: 20,
  captionOfClick: 30,
};

export interface Match {
  node: ScreenNode;
  fit: number;
  state: Readiness;
  /** One for each scope of the query. */
  places: Located[];
  /** The name is only part of a line of text. */
  partial?: true;
}

export type Choice = { one: Match } | { several: Match[] } | { blocked?: Match };
