// Near misses: each page offers a wrong target, or something that looks like a proof.
import { answer, button, declareProbes, modal, refusing, table } from '../support/probes.js';

declareProbes('.box { border: 1px solid; padding: 8px; margin: 8px } .chip { border: 1px solid }', {
  'a title that is only drawn as one ends the section above': {
    before: `<h2>Profile</h2><p>About you</p>${button('Reset', 'profile')}<div style="font:bold 24px sans-serif">Billing</div><p>Cards</p>${button('Reset', 'billing')}`,
    page: `<h2>Profile</h2><p>About you</p><div style="font:bold 24px sans-serif">Billing</div><p>Cards</p>${button('Reset', 'billing')}`,
    steps: ['click "Reset" in the "Profile" section'],
    fails: '"Reset"',
  },
  'a term of a description list is a row': {
    page: `<dl><dt>Email<dd>a@b.test<dt>Phone<dd>555 ${button('Change', 'phone')}</dl>`,
    steps: ['click "Change" in the "Email" row'],
    fails: 'found no "Change"',
  },
  'a quantity does not name a row': {
    page: table(['Id', 'Item', 'Count', ''], ['7', 'Lamp', '12', button('Drop', 'lamp')]),
    steps: ['click "Drop" in the "12" row'],
    fails: 'no such row',
  },
  'a mention that opens a comment does not name it': {
    page: `<ul><li><b>Alice</b><p><a href="#b">Bob</a> can you look?</p>${button('Delete', 'alice')}</ul>`,
    steps: ['click "Delete" in the "Bob" item'],
    fails: 'no such row',
  },
  'a total is not the last row': {
    page: `<table><tr><th>Item<th>Price<th><tr><td>Lamp<td>5<td>${button('Open', 'lamp')}<tr><th>Total<th>5<td></table>`,
    steps: ['click "Open" in the last row', 'the table has 1 row'],
    hits: ['lamp'],
  },
  'a label that its button has outgrown': {
    page: `<button aria-label=Start onclick="hit('stop')">Stop</button>`,
    steps: ['click "Start"'],
    fails: 'found no "Start"',
  },
  'a name without its sign': {
    page: button('+ Add', 'add') + button('Next →', 'next'),
    steps: ['click "Add"', 'click "Next"'],
    hits: ['add', 'next'],
  },
  "the page's footer comes before an article's": {
    page: `<article><h2>News</h2><footer>${button('Share', 'article')}</footer></article><footer>Imprint</footer>`,
    steps: ['click "Share" in the footer'],
    fails: 'found no "Share"',
  },
  'a section is not the dialog of its name': {
    page: `<section><h2>Invite</h2>${button('Send')}</section>`,
    steps: ['click "Send" in the "Invite" dialog'],
    fails: 'no such section',
  },
  'the first of several counts one that waits for a hover': {
    page: `<ul>${['a', 'b'].map((name, at) => `<li>File ${name} <button style="opacity:${at}" onclick="hit('${name}')">Delete</button>`).join('')}</ul>`,
    steps: ['click the first "Delete" button'],
    fails: 'hidden',
  },
  "a dialog is not closed by a chip's cross": {
    page: modal(
      `<p style="width:400px"><span class=chip>Urgent ${button('×', 'chip')}</span></p>${answer('Cancel')}`,
    ),
    steps: ['close the dialog'],
    hits: ['Cancel'],
  },
  'to dismiss is to cancel, not to say no': {
    page: modal(`<p>Save it?</p>${['Yes', 'No', 'Cancel'].map(answer).join('')}`),
    steps: ['dismiss the dialog'],
    hits: ['Cancel'],
  },
  'a check that the server takes back': {
    page: `<label><input type=checkbox onchange="${refusing('this.checked = false')}"> Alerts</label>`,
    steps: ['check "Alerts"'],
    fails: 'went back',
  },
  'a disabled input takes no file': {
    page: '<label>Scan <input type=file disabled></label>',
    steps: ['upload "package.json" to "Scan"'],
    fails: 'disabled',
  },
  'a drag that moves nothing': {
    page: '<p class=box>Lamp</p><p class=box>Basket</p>',
    steps: ['drag "Lamp" to "Basket"'],
    fails: 'Nothing came of the drag',
  },
  'a slider that counts steps goes by its words': {
    page: `<label>Seats <input type=range min=0 max=30 value=0 aria-valuetext="0 seats" oninput="ariaValueText = value * 5 + ' seats'" id=seats></label><button onclick="hit(seats.value)">Buy</button>`,
    steps: ['set the "Seats" slider to 25', 'click "Buy"'],
    hits: ['5'],
  },
  'an address is not a longer number': {
    page: `<script>history.replaceState(0, '', '/probe/orders/12')</script>`,
    steps: ['the URL contains "/orders/1"'],
    fails: '/orders/12',
  },
  'a field contains a part of a word': {
    page: '<label>Tags <input value=drafts></label>',
    steps: ['the "Tags" field does not contain "draft"'],
    fails: 'drafts',
  },
  'a value with an empty place does not borrow the next label': {
    page: '<div><div><div>Phone</div><div></div></div><div><div>Email</div><div>a@b.test</div></div></div>',
    steps: ['"Phone" is "Email"'],
    fails: '"Phone"',
  },
  'the second line of a value counts against a negative check': {
    page: '<div class=box><b>Address</b><div>1 High Street</div><div>Oslo</div></div>',
    steps: ['"Address" does not contain "Oslo"'],
    fails: 'Oslo',
  },
  'a list that says that it is empty is not counted': {
    page: '<ul><li>No results</li></ul>',
    steps: ['the list has 1 item'],
    fails: 'may only say',
  },
  'brackets are a minus in a sorted column': {
    page: table(['Name', 'Sum'], ['a', '$5.00'], ['b', '($9.00)']),
    steps: ['the "Sum" column is sorted ascending'],
    fails: '9.00',
  },
  'a button after a hidden select is not its drawing': {
    page: `<label for=wood>Wood</label><div><select id=wood hidden><option>Oak</select><button style="width:120px" onclick="hit('saved')">Save</button></div>`,
    steps: ['select "Oak" from "Wood"'],
    fails: 'hidden',
  },
  'a label whose file field is gone does not take the next': {
    page: `<div><label>Scan</label></div><div><label>Photo <input type=file onchange="hit('photo')"></label></div>`,
    steps: ['upload "package.json" to "Scan"'],
    fails: 'drop',
  },
  'a title that is the label of a checkbox is not clicked to expand it': {
    page: `<label><input type=checkbox onchange="hit('checked')"> Finance</label>`,
    steps: ['expand "Finance"'],
    fails: 'no arrow',
  },
  'a select that is named by its label too': {
    page: `<label id=name style="cursor:pointer">Wood</label><div role=combobox aria-labelledby=name class=box onclick="list.hidden = false">Oak</div><div id=list role=option hidden onclick="previousSibling.textContent = textContent; hidden = true; hit('pine')">Pine</div>`,
    steps: ['select "Pine" from "Wood"'],
    hits: ['pine'],
  },
  'a cell that is a field already does not send its form': {
    page: `<form onsubmit="hit('sent'); return false">${table(['Item', 'Count'], ['Lamp', '<input value=1>'])}</form>`,
    steps: ['set the "Count" cell in the "Lamp" row to 5', 'the "Count" field in the "Lamp" row is "5"'],
  },
  'a header that is only laid out as one names each field under it': {
    page: `<div>${[
      ['Item', 'Count', 'Price'],
      ['Lamp', '<input size=2>', '5'],
      ['Rug', '<input size=2>', '9'],
    ]
      .map(
        (cells) =>
          `<div style="display:grid;grid-template-columns:90px 90px 90px">${cells.map((cell) => `<div>${cell}</div>`).join('')}</div>`,
      )
      .join('')}</div>`,
    steps: ['fill "Count" with "3" in the "Rug" row', 'fill "Count" with "4"'],
    fails: 'found 2 of "Count"',
  },
  'a zone whose input lies over its words': {
    page: `<div class=box style="position:relative;cursor:pointer"><input type=file style="position:absolute;inset:0;width:100%;opacity:0" onchange="hit('file')">Drop here</div>`,
    steps: ['upload "package.json" to "Drop here"'],
    hits: ['file'],
  },
  'a tile does not name the search box under it': {
    page: `<div style="display:flex">${['Total', 'Open', 'Late'].map((name) => `<div class=box><p>${name}</p><b>12</b></div>`).join('')}</div><input placeholder=Search style="width:100%">`,
    steps: ['"Total" is "12"'],
  },
  'a bold total does not end its section': {
    page: `<section><h2 style="font-size:20px">Summary</h2><p>Lamp</p><p>Desk</p><div><b style="font-size:20px">Total</b> <span>$42</span></div><p>Discount applied</p></section>`,
    steps: ['I should not see "Discount applied" in the "Summary" section'],
    fails: 'saw "Discount applied"',
  },
  'a first row that is being edited is still the first': {
    page: table(
      ['Name', ''],
      ['<input value=Bob>', button('Delete', 'bob')],
      ['Ann', button('Delete', 'ann')],
    ),
    steps: ['click "Delete" in the first row'],
    hits: ['bob'],
  },
  'two ways of saying yes': {
    page: modal(`<p>Delete?</p>${['Yes, all', 'Yes, only this one'].map(answer).join('')}`),
    steps: ['accept the dialog'],
    fails: 'no one button',
  },
  'initials before a name do not make it a mention': {
    page: `<ul><li><div>BS</div><div><a href="#b" style="color:teal">Bob Smith</a> bob@example.com</div>${button('Remove')}</ul>`,
    steps: ['click "Remove" in the "Bob Smith" row'],
    hits: ['Remove'],
  },
  'a question with no answers does not take those of the next': {
    page: `<div><p>Do you smoke?</p><p>Do you drink?</p><label><input type=radio onchange="hit('drink')"> Yes</label></div>`,
    steps: ['choose "Yes" in "Do you smoke?"'],
    fails: 'found no "Yes"',
  },
  'a choice that the server takes back': {
    page: `<label>Priority <select onchange="${refusing('this.selectedIndex = 0')}"><option>Low<option>High</select></label>`,
    steps: ['select "High" from "Priority"'],
    fails: 'shows "Low"',
  },
  'a value that the server takes back': {
    page: `<label>Count <input value=1 oninput="${refusing('this.value = 1')}"></label>`,
    steps: ['fill "Count" with "7"'],
    fails: 'went back to "1"',
  },
  'a field that drops the dots of an address': {
    page: `<label>Email <input oninput="value = value.replaceAll('.', '')"></label>`,
    steps: ['fill "Email" with "ann.lee@shop.test"'],
    fails: 'holds "annlee@shoptest"',
  },
  'a quantity does not name a row that starts with a number': {
    page: table(['Id', 'Count', ''], ['13', '12', button('Drop')]),
    steps: ['click "Drop" in the "12" row'],
    fails: 'no such row',
  },
  'a link in a list is no message': {
    page: '<ul><li><a href="#s">Saved</a></ul>',
    steps: ['the message is "Saved"'],
    fails: 'did not see',
  },
  'an error from the database of the browser is waited for': {
    page: `<button onclick="indexedDB.open('a').onsuccess = () => say('Failed')">Save</button>`,
    steps: ['click "Save"', 'I should not see "Failed"'],
    fails: 'saw "Failed"',
  },
});
