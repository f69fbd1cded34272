// Checks on pages that look like a proof. Each claim is true of `before` and false of `page`.
import { button, declareProbes, table } from '../support/probes.js';

const column = (header, ...values) =>
  table(['Name', header], ...values.map((value, at) => [`Item ${at}`, value]));
const card = (content) => `<div class=box>${content}</div>`;
const turns = (claim, fails, render, right, wrong) => ({
  before: render(right),
  page: render(wrong),
  steps: [claim],
  fails,
});
const sorted = (right, wrong, fails = 'out of order') =>
  turns('the "When" column is sorted ascending', fails, (values) => column('When', ...values), right, wrong);
const cell = (right, wrong) =>
  turns(
    `the "Code" cell in the "Item 0" row is "${right}"`,
    wrong,
    (value) => column('Code', value),
    right,
    wrong,
  );
const summed = (parts, right, wrong, fails) =>
  turns(
    '"Total" equals the sum of the "Size" column',
    fails,
    (total) => `${column('Size', ...parts)}<p>Total: ${total}</p>`,
    right,
    wrong,
  );
const same = (html) => html;
const selectOf = (options) => `<label>Plan <select>${options}</select></label>`;

declareProbes('.box { border: 1px solid; padding: 8px; margin: 8px; width: 320px } .error { color: #c00 }', {
  'months are not in the order of the alphabet': sorted(['January', 'April'], ['April', 'January']),
  'nor are today and yesterday': sorted(['Yesterday 16:00', 'Today 9:00'], ['Today 9:00', 'Yesterday 16:00']),
  'an hour without minutes': sorted(
    ['Apr 9, 2031 9 AM', 'Apr 9, 2031 1 PM'],
    ['Apr 9, 2031 1 PM', 'Apr 9, 2031 9 AM'],
  ),
  'a price after a word': sorted(['From $300', 'From $1,200'], ['From $1,200', 'From $300']),
  'a price that is struck out': sorted(
    ['<s>$60</s> $20', '<s>$50</s> $45'],
    ['<s>$50</s> $45', '<s>$60</s> $20'],
  ),
  'a year of two figures': sorted(['02-Jul-23', '05-Jan-25'], ['05-Jan-25', '02-Jul-23']),
  'minutes and seconds': sorted(['10s', '30s'], ['2m', '30s'], 'different units'),
  'a figure is not a code': cell('12', '12B'),
  'nor is it a loss in brackets': cell('500', '(500)'),
  'a sum of fractions of a cent': summed(['$0.0031', '$0.0012'], '$0.0043', '$0.0012', '0.0043'),
  'a total in another unit': summed(['200 MB', '300 MB'], '500 MB', '500 GB', 'different units'),
  'a row of a check keeps to its column': {
    ...turns(
      'the "Stock" cell in the "Lamp" row is "5"',
      'no row "Lamp"',
      (names) => table(['Product', 'Fits', 'Stock'], [...names, '5']),
      ['Lamp', ''],
      ['Bulb', 'Lamp'],
    ),
    afresh: false,
  },
  "a button's object is not in its row": turns(
    'the first row contains "Paid"',
    'did not see',
    (state) => table(['Id', 'State', ''], ['A-1', state, button('Mark as paid')]),
    'Paid',
    'Due',
  ),
  'a row that says that there are none': turns(
    'the table has 1 row',
    'none',
    (row) => table(['Name', 'City'], row),
    ['Ann', 'Oslo'],
    ['No results', ''],
  ),
  'a row that is being edited counts, and a filter does not': turns(
    'the table has 1 row',
    'is 2',
    (value) => table(['Name', ''], [`<input value=${value}>`, button('Go')], ['Bob', button('Edit')]),
    'Bo',
    'Ann',
  ),
  'a breadcrumb is not the list of cards': {
    page: `<ol style="display:flex; gap:30px"><li><a href="#">Home</a><li>Cart</ol><div>${['Lamp', 'Desk', 'Sofa'].map((name) => card(`<h3>${name}</h3>${button('Remove')}`)).join('')}</div>`,
    steps: ['the list has 2 items'],
    fails: '2 such lists',
  },
  'a header with a second line is there': turns(
    'the table has no column "Pay"',
    'is called',
    (header) => column(header, '5'),
    'Team',
    'Pay<div>per year</div>',
  ),
  'a notice is no row': turns(
    'the "Bob" row is visible',
    'no such row',
    same,
    column('Owner', 'Bob'),
    `${column('Owner', 'Ann')}<div role=status><div>Bob</div><div>Deleted</div>${button('Undo')}</div>`,
  ),
  'a value goes on in its own look': turns(
    '"Roles" is "Viewer"',
    'Viewer, Admin',
    (more) => `<div><b>Roles</b> <span>Viewer</span> ${more}</div>`,
    '',
    '<span>Admin</span>',
  ),
  'cents that are laid out apart': turns(
    '"Total" is "$12"',
    '$12.99',
    (cents) => `<div><b>Total</b> <span style="display:inline-flex"><span>$12</span>${cents}</span></div>`,
    '',
    '<span>.99</span>',
  ),
  "a tile's figure, and not its change": turns(
    '"Tickets" is "3"',
    '"42"',
    (figure) =>
      card(`<div><span>Tickets</span> <small>3</small></div><div style="font-size:40px">${figure}</div>`),
    '3',
    '42',
  ),
  'a hint is no error where there is one': turns(
    'the "Key" field shows the error "Too short"',
    'Used before',
    (error) => `<label>Key <input aria-invalid=true></label><div>Too short</div>${error}`,
    '',
    '<div class=error>Used before</div>',
  ),
  'an error before an invalid field is about that field': turns(
    'the "Name" field shows the error "Required"',
    'did not see',
    ([first, second]) =>
      `<label>Name <input ${first}></label><div class=error>Required</div><label>Email <input ${second}></label>`,
    ['aria-invalid=true', ''],
    ['', 'aria-invalid=true'],
  ),
  'an error in a grid is about the field above it': turns(
    'the "First" field shows the error "Required"',
    'did not see',
    (at) =>
      `<div style="display:grid; grid-template-columns:200px 200px"><input aria-label=First><input aria-label=Last><div class=error style="grid-column:${at}">Required</div></div>`,
    1,
    2,
  ),
  'a remark across a table is no row': turns(
    'the "Bob" row is visible',
    'no such row',
    (row) => table(['Name', 'Role']).replace('</table>', `<tr>${row}</table>`),
    '<td>Bob<td>Admin',
    '<td colspan=2><div>No match for</div><b>Bob</b>',
  ),
  'a heading of the sidebar is not the heading': turns(
    'the heading is "Orders"',
    'did not see',
    (title) => `<aside><h4>Orders</h4></aside><h1>${title}</h1>`,
    'Orders',
    'Denied',
  ),
  'an old error in a table is not the message': turns(
    'the error message is "Declined"',
    'did not see',
    (text) => `<div role=alert>${text}</div>${column('Result', 'Declined')}`,
    'Declined',
    'Offline',
  ),
  'a prompt that has a value': turns(
    'the "Plan" field is not empty',
    'toShowValue',
    (chosen) => selectOf(`<option value=0>-- Plan --<option ${chosen}>Pro`),
    'selected',
    '',
  ),
  'a choice that can no longer be made': turns(
    '"Old" is not selected in "Plan"',
    'toShowValue',
    (chosen) => selectOf(`<option>Pro<option disabled ${chosen}>Old`),
    '',
    'selected',
  ),
  'a chip with no button': turns(
    'the "To" field is empty',
    'bob',
    (chip) => `<label for=to>To</label>${card(`${chip}<input id=to style="border:0">`)}`,
    '',
    '<span style="background:#def">bob</span>',
  ),
  'a link whose item is disabled': turns(
    'the "Next" link is enabled',
    'disabled',
    (name) => `<ul><li class="${name}"><a href="#">Next</a></ul>`,
    '',
    'disabled',
  ),
  'a heading in the content is not that of the page': turns(
    'the page heading is "Billing"',
    'did not see',
    (title) => `<main><header><h1>${title}</h1></header><h2>Billing</h2></main>`,
    'Billing',
    'Home',
  ),
  'a title that is only drawn is not absent': turns(
    'I should not see the "Danger" heading',
    'saw',
    same,
    '<p>Danger</p>',
    '<p style="font:bold 24px sans-serif">Danger</p>',
  ),
  "a card's tags are its own": turns(
    'I should not see "Sold" in the "Lamp" card',
    'saw',
    (tag) =>
      ['Lamp', 'Desk'].map((name) => card(`<h3>${name}</h3><ul><li>${tag}</ul>${button('View')}`)).join(''),
    'New',
    'Sold',
  ),
  "an alert's heading does not end its section": turns(
    'the "Billing" section does not contain "Declined"',
    'saw',
    (text) => card(`<h4>Billing</h4><p>Visa</p><div role=alert><h4>Payment</h4><p>${text}</p></div>`),
    'Fine',
    'Declined',
  ),
  'nor does a large status in its box': turns(
    'the "Billing" section does not contain "Overdue"',
    'saw',
    (status) =>
      card(`<h2>Billing</h2><p>Status</p><p style="font:bold 24px sans-serif">${status}</p><p>Ask us.</p>`),
    'Paid',
    'Overdue',
  ),
  'a button that loads more is no item': turns(
    'the list has 2 items',
    'is 1',
    (last) => `<ul><li>Oak<li>${last}</ul>`,
    'Elm',
    button('Load more'),
  ),
  'a message that goes on after a comma': turns(
    'the message is "Imported"',
    'did not see',
    (rest) => `<p><b>Imported</b>${rest}</p>`,
    '',
    ', but with errors',
  ),
  'a box over a backdrop is a dialog': turns(
    'the dialog closes',
    'saw dialog',
    (more) => `<p>Page</p>${more}`,
    '',
    `<div style="position:fixed; inset:0; background:#0006"></div><div class=box style="position:absolute; top:200px; background:#fff">Edit ${button('Save')}</div>`,
  ),
  'a cover that a style draws': turns(
    'I should see "Due"',
    'did not see',
    (name) =>
      `<style>.wait::after { content: ''; position: absolute; inset: 0; background: #ddd }</style><div class="box ${name}" style="position:relative"><p>Due</p></div>`,
    '',
    'wait',
  ),
  'what lies under a dialog is not removed': turns(
    '"Milk" is removed',
    'saw',
    (item) =>
      `<p>${item}</p><div role=dialog style="position:fixed; inset:0 40% 60% 0; background:#fff">Failed ${button('OK')}</div>`,
    'Tea',
    'Milk',
  ),
});
