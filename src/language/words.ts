// The tables of words. A new wording is usually one more entry here.

const be = 'should be, must be, will be';
const notBe =
  "is not, isn't, are not, aren't, was not, should not be, shouldn't be, must not be, will not be, won't be, is no longer, are no longer, should no longer be";

/** Wordings that mean the same. A pattern names them as `<is>`. */
export const WORDS = {
  article: 'the, a, an',
  is: `is, are, ${be}, is now, is still, are still, should now be, should still be, becomes, should become, remains, stays`,
  isNot: notBe,
  done: 'is, was, gets, has been',
  equals: `is, are, ${be}, is now, is still, equals, should equal, reads, should read, is set to, should be set to, is equal to, should be equal to`,
  has: 'has, have, should have, must have, will have, now has, still has',
  hasNot: "does not have, doesn't have, should not have, shouldn't have, must not have",
  contains:
    'contains, includes, shows, displays, says, lists, should contain, should include, should show, should display, should say, should list, must contain, must show',
  lacks:
    "does not contain, doesn't contain, should not contain, shouldn't contain, must not contain, does not include, doesn't include, should not include, does not show, doesn't show, should not show, does not display, should not display, no longer contains, no longer shows",
  see: 'see, sees, saw, should see, can see, must see, will see, should now see, should still see, should also see, still see, also see, should be able to see, am shown, is shown, are shown, should be shown',
  get: 'get, gets, should get, receive, receives, should receive',
  seeNo:
    "should not see, shouldn't see, must not see, do not see, don't see, does not see, doesn't see, cannot see, can't see, can not see, will not see, won't see, no longer see, no longer sees, should not be able to see, see no, sees no, should see no",
  thereIs: "there is, there's, there are, there should be, there must be",
  thereIsNo:
    "there is no, there's no, there are no, there should be no, there must be no, there is not, there isn't, there should not be, there shouldn't be",
  shown: 'visible, shown, displayed, present, showing',
  hidden: 'hidden, absent, invisible',
  gone: 'gone, removed',
  appears: 'appears, appear, should appear, shows up, exists, should exist',
  disappears: 'disappears, disappear, should disappear, goes away, vanishes, has disappeared',
  ifShown:
    "visible, shown, present, there, it is visible, it is shown, it is present, it is there, it's visible, it's shown, it's present, it's there, it appears, it shows, it exists",
  onPage: 'on the page, in the page, on the screen, on screen',
  url: 'url, address, current url, page url, current address, page address, path',
  title: 'title, page title',
  arrived:
    'should be on, should be at, should be redirected to, am redirected to, is redirected to, are redirected to, should be taken to, am taken to, is taken to, should land on, should still be on, should stay on, should remain on',
  home: 'home page, homepage',
  dialog:
    'dialog, modal, popup, pop-up, dialog box, dialog window, modal window, modal dialog, confirmation dialog, confirmation modal, confirm dialog, alert dialog, prompt dialog',
  nativeDialog: 'alert, confirmation, confirm, prompt, alert box, confirmation box, confirm box, prompt box',
  message: 'message, error, warning, alert, notification, notice, banner, toast, snackbar, tooltip',
  saying:
    'saying, reading, containing, with, of, that says, that reads, that contains, with text, with the text, with the message, containing the text',
  called:
    'named, called, labelled, labeled, titled, with text, with the text, with the label, that says, saying',
  inside: 'in, within, inside, on, of, under',
  beside: 'next to, beside, for',
  row: 'row, item, card, line, entry',
  section:
    'section, form, dialog, modal, panel, group, fieldset, table, grid, list, menu, region, area, column, frame, iframe, toolbar, sidebar, pane, drawer',
  items: 'items, item, entries, entry, rows, row',
  table: 'table, grid',
  into: 'into, in, as, for, on',
  theText: 'the text, the value',
  holding: 'for, of, with, containing, named, that contains, which contains, that has, that shows',
  opener: 'then, and, now, please, next, finally',
  verify:
    'verify, verifies, check, checks, ensure, ensures, expect, expects, assert, confirm, make sure, wait until, waits until',
  pronoun: "i, we, you, they, he, she, i've, we've, they've",
  person:
    'user, users, admin, administrator, customer, visitor, guest, shopper, buyer, member, manager, owner, author, tester, operator, employee, client, student, teacher',
  auxiliary: 'has, have, had, will, am, is, are, then, now, has already, have already, has just, have just',
};

/** What a thing is. `text` says nothing of its markup. */
export const KINDS = {
  button: 'button',
  link: 'link',
  field:
    'field, input, textbox, text field, text box, text input, input field, input box, form field, date field, date picker, datepicker, picker, number field',
  textarea: 'textarea, text area',
  editor: 'editor, text editor, code editor, rich text editor, rich-text editor',
  searchbox: 'search bar, search box, searchbox, search field, search input',
  checkbox: 'checkbox, check box, tick box, switch, toggle, toggle switch',
  radio: 'radio, radio button',
  dropdown:
    'dropdown, drop-down, drop down, dropdown list, drop-down list, dropdown menu, drop-down menu, select, select box, select list, multi-select, multiselect, combobox, combo box, autocomplete',
  menu: 'menu',
  menuitem: 'menu item, menu entry, menu option',
  option: 'option',
  tab: 'tab',
  heading: 'heading, headline',
  image: 'image',
  icon: 'icon',
  slider: 'slider',
  columnheader: 'column header, column heading',
  cell: 'cell',
  treeitem: 'tree item, tree node',
  dialog: WORDS.dialog,
  text: 'box, text, message, label, drop zone, dropzone, accordion, folder, node',
};

/** The kinds that hold a value. */
export const FIELD_KINDS = ['field', 'textarea', 'editor', 'searchbox', 'dropdown', 'slider'];

export const LANDMARKS = {
  dialog: WORDS.dialog,
  header: 'header',
  footer: 'footer',
  navigation: 'navigation, nav, navbar, navigation bar',
  sidebar: 'sidebar',
  menu: 'menu, context menu',
  table: WORDS.table,
  list: 'list',
  form: 'form',
};

export const STATES = {
  checked: 'checked, ticked, on, switched on, turned on, pressed',
  unchecked: 'unchecked, unticked, off, switched off, turned off',
  enabled: 'enabled',
  disabled: 'disabled, greyed out, grayed out',
  focused: 'focused, in focus',
  selected: 'selected, chosen',
  unselected: 'unselected, deselected',
  expanded: 'expanded, open',
  collapsed: 'collapsed, closed',
};

export const ORDERS = {
  ascending: 'ascending, in ascending order, from low to high, from lowest to highest, from a to z',
  descending: 'descending, in descending order, from high to low, from highest to lowest, from z to a',
};

/** A name without quotes may hold none of these, since they make it a description. */
export const DESCRIBING = new Set(
  ', ; . the a an then that which with next near above below for is are not no never nobody none only any every each all some this these those it them my our their his her its or if unless until twice again should must cannot'.split(
    ' ',
  ),
);

/** Before the word for a message, these claim more than that its text is shown. */
export const LOOKS = new Set(
  'red green blue yellow orange grey gray black white bold large small new old same single one two three first second last'.split(
    ' ',
  ),
);

/** These are nobody's name, though a sentence may start with them and a verb. */
export const NO_NAMES = new Set(
  'shift ctrl control alt cmd meta middle triple left system app application page browser site screen form do does try'.split(
    ' ',
  ),
);

export const IRREGULAR_VERBS: Record<string, string> = {
  went: 'go',
  gone: 'go',
  chose: 'choose',
  chosen: 'choose',
  wrote: 'write',
  written: 'write',
  slid: 'slide',
};
