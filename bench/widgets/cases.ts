// For each kind of widget: the steps, all that the page must then have reported, true claims and false ones.
const kind = (steps: string[], state: object, holds: string[], fails: string[]) => ({
  steps,
  state,
  holds,
  fails,
});
const choice = (name: string, value: string, other: string) =>
  kind(
    [`select "${value}" from "${name}"`],
    { [name.toLowerCase()]: value },
    [`"${value}" is selected in "${name}"`, `I should see "${value}"`],
    [`the "${name}" field is empty`, `"${other}" is selected in "${name}"`, `I should not see "${value}"`],
  );
const CODE = 'if (a) {\n  say(b);\n}';

export const KINDS = {
  text: kind(
    ['fill "Name" with "Ada"', 'press End and type " Lovelace"'],
    { name: 'Ada Lovelace' },
    ['the "Name" field is "Ada Lovelace"'],
    ['the "Name" field is empty'],
  ),
  select: choice('Role', 'Editor', 'Viewer'),
  searchable: {
    ...choice('Town', 'Town 97', 'Town 9'),
    steps: ['the "Town" field is empty', 'select "Town 97" from "Town"'],
  },
  virtual: {
    ...choice('Depot', 'Town 64', 'Town 6'),
    steps: ['the "Depot" field is empty', 'select "Town 64" from "Depot"'],
  },
  multiple: kind(
    [
      'select "Red" and "Blue" from "Colours"',
      'also select "Green" from "Colours"',
      'deselect "Blue" from "Colours"',
    ],
    { colours: ['Red', 'Green'] },
    ['"Green" is selected in "Colours"'],
    ['"Blue" is selected in "Colours"', 'the "Colours" field is empty'],
  ),
  checkbox: kind(
    ['check "Terms"', 'check "Terms"'],
    { terms: true },
    ['"Terms" is checked'],
    ['"Terms" is unchecked'],
  ),
  switch: kind(
    ['"Reminders" is on', 'switch off "Reminders"'],
    { reminders: false },
    ['"Reminders" is off'],
    ['"Reminders" is checked'],
  ),
  radio: kind(['choose "Monthly"'], { plan: 'Monthly' }, ['"Monthly" is selected'], ['"Yearly" is selected']),
  slider: kind(['set "Volume" to 30'], { volume: 30 }, ['"Volume" is 30'], ['"Volume" is 80']),
  date: kind(
    ['the "Due" field is empty', 'set "Due" to "2031-04-09"'],
    { due: '2031-04-09' },
    ['the "Due" field is "2031-04-09"'],
    ['the "Due" field is "2031-09-04"', 'the "Due" field is empty'],
  ),
  code: kind(
    ['fill "Code" with "730518"'],
    { code: '730518' },
    ['the "Code" field is "730518"'],
    ['the "Code" field is "730519"', 'the "Code" field is empty'],
  ),
  tabs: kind(
    ['open the "Billing" tab'],
    { tab: 'Billing' },
    ['the "Billing" tab is selected'],
    ['the "Profile" tab is selected'],
  ),
  accordion: kind(
    ['expand "Advanced"', 'expand "Advanced"'],
    { advanced: true },
    ['"Advanced" is expanded', 'I should see "Proxy settings"'],
    ['"Advanced" is collapsed'],
  ),
  menu: kind(
    ['choose "Export" from the "File" menu'],
    { menu: 'Export' },
    ['"Print" disappears'],
    ['I should see "Erase"'],
  ),
  dialog: kind(
    [
      'click "Remove"',
      'the dialog says "Remove the account?"',
      'dismiss the dialog',
      'the dialog is gone',
      'click "Remove"',
    ],
    { dialog: 'no' },
    ['I should see the "Erase" button in the dialog'],
    ['the dialog is gone', 'the dialog says "Keep it?"', 'I should not see the "Erase" button'],
  ),
  tree: kind(['expand "Documents"'], { tree: true }, ['I should see "Taxes"'], ['"Documents" is collapsed']),
  upload: kind(
    ['upload "package.json" to "Drop a file here"'],
    { file: 'package.json' },
    [],
    ['I should see "a.pdf"'],
  ),
  editor: kind(
    [`fill "Body" with "${CODE}"`],
    { body: CODE },
    ['the editor contains "say(b)"'],
    ['the editor contains "Old words"', 'the editor is empty'],
  ),
  'empty editor': kind(
    ['clear the editor'],
    { body: '' },
    ['the editor is empty'],
    ['the editor contains "Old words"'],
  ),
  sorting: kind(
    ['click the "Price" column header'],
    { sort: 'asc' },
    ['the "Price" column is sorted ascending'],
    ['the "Price" column is sorted descending', 'the table has no column "Stock"'],
  ),
  'far row': kind(
    ['click "Delete" in the "Item 90" row'],
    { deleted: 'Item 90' },
    ['the table has 150 rows'],
    ['I should not see "Item 140"'],
  ),
  'row selection': kind(
    ['check the checkbox in the "Item 3" row'],
    { selected: ['Item 3'] },
    ['the checkbox in the "Item 3" row is checked'],
    ['the checkbox in the "Item 4" row is checked'],
  ),
  cell: kind(
    ['set the "Stock" cell in the "Item 2" row to 12'],
    { stock: ['Item 2', 12] },
    ['the "Stock" cell in the "Item 2" row is 12'],
    ['the "Stock" cell in the "Item 3" row is 12'],
  ),
};

const FORM = 'select, checkbox, switch, radio, slider, tabs, accordion, dialog';
export const LIBRARIES = {
  mui: `${FORM}, text, searchable, multiple, date, menu`,
  antd: `${FORM}, text, searchable, virtual, multiple, date, code, menu, tree, upload`,
  radix: `${FORM}, virtual, code, menu`,
  vuetify: `${FORM}, text, searchable, virtual, multiple, date, code, menu, tree`,
  ionic: `${FORM}, text, multiple, code`,
  'ag-grid': 'sorting, far row, row selection, cell',
  codemirror: 'editor, empty editor',
  monaco: 'editor, empty editor',
  quill: 'editor, empty editor',
};
