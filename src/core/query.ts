import type { Box } from './geometry.js';

export interface Scope {
  text: string;
  /** A `landmark` has no name: its text is a word such as "dialog" or "footer". */
  kind: 'row' | 'section' | 'landmark';
}

export type Purpose = 'click' | 'type' | 'select' | 'toggle' | 'upload' | 'inspect';

/** A thing on the screen, as a literal instruction names it. */
export interface Query {
  purpose: Purpose;
  name?: string;
  /** The word that the instruction uses for it, such as "button" or "field". */
  kind?: string;
  /** Settles a tie: "press" means a button and "follow" a link. */
  prefer?: string;
  /** Innermost first. */
  scopes: Scope[];
  /** Counts from 0; -1 is the last. */
  nth?: number;
  /** Candidates from an earlier survey that are not meant. */
  except?: number[];
  /** The parameters that the name and the scopes came from. */
  params: string[];
}

/** A candidate for a query, from the accessibility names of a page or from OCR. */
export interface Seen {
  /** Means something only to the surface that gave it. */
  ref: unknown;
  /** The same for the same element in every survey. */
  id?: number;
  source: 'names' | 'pixels';
  label: string;
  role: string;
  /** 0 for a control with this name, 1 for a looser fit, 2 for plain text. */
  rank: number;
  state: 'ready' | 'disabled' | 'covered' | 'hidden';
  box: Box;
  /** The row or section that it is in, for messages. */
  context?: string;
  /** Its name is not written on the screen: an icon button, an image or a placeholder. */
  unwritten?: boolean;
  /** A `select` element, whose list no screenshot shows. */
  native?: boolean;
  /** Links with the same address do the same thing. */
  href?: string;
}

export const DIALOGS = 'dialog, [role=dialog], [role=alertdialog]';
/** Many widget libraries mark a dialog in no other way. */
export const UNMARKED_DIALOGS = ['[aria-modal=true]', '.modal', '.dialog'];

/** Selectors for the landmarks whose word is not just their tag. */
export const LANDMARKS: Record<string, string> = {
  dialog: [DIALOGS, ...UNMARKED_DIALOGS].join(', '),
  header: 'header, [role=banner]',
  footer: 'footer, [role=contentinfo], #footer',
  navigation: 'nav, [role=navigation]',
  sidebar: 'aside, [role=complementary], #sidebar, .sidebar',
  menu: '[role=menu]',
};
