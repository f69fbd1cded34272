import type { Helper } from './chain.js';

interface Traits {
  /** The place of the argument that says what is expected, and that may hold a signal to call it off. */
  optionsAt?: number;
  /** Its input is a step of the report. */
  isShown?: true;
}

/** The helpers that send input. Each waits by itself for the requests of the input before it. */
export const ACTIONS: Partial<Record<Helper, Traits>> = {
  click: { optionsAt: 1, isShown: true },
  hover: { optionsAt: 1, isShown: true },
  check: { optionsAt: 1, isShown: true },
  uncheck: { optionsAt: 1, isShown: true },
  press: { optionsAt: 2, isShown: true },
  selectIn: { optionsAt: 2, isShown: true },
  goTo: { optionsAt: 2, isShown: true },
  clickClear: { optionsAt: 1 },
  openTab: { optionsAt: 1 },
  openMenu: { optionsAt: 1 },
  fillIn: { optionsAt: 2 },
  dragOnto: { optionsAt: 2 },
  expecting: { isShown: true },
  uploadTo: { isShown: true },
  typeAtCaret: {},
  typeOver: {},
  fillBoxes: {},
  setDate: {},
  fillEditor: {},
  slideTo: {},
  fillCell: {},
  pick: {},
  setChecked: {},
  setExpanded: {},
};
