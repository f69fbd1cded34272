// Actions whose target has a rival, or whose effect does not last.
import { answer, button, declareProbes, modal, refusing, table } from '../support/probes.js';

const link = (name, hit = name) => `<a href="#" onclick="hit('${hit}'); return false">${name}</a>`;
const field = (hit, more = '') => `<input oninput="hit('${hit}')" ${more}>`;
const box = (hit) => `<input type=checkbox onchange="hit('${hit}')">`;
const card = (content) => `<div class=box>${content}</div>`;
const noRow = { steps: ['click "Remove" in the "Bob" row'], fails: 'no such row' };
const noButton = (name) => ({ steps: [`click "Remove" next to "${name}"`], fails: 'found no "Remove"' });
const combo = (...options) =>
  `<label>City <input id=city role=combobox aria-controls=list readonly onclick="list.hidden = false"></label>
  <ul id=list role=listbox hidden>${options.map((each) => `<li role=option onclick="hit('picked')">${each}`).join('')}</ul>`;
const tabs = (open) =>
  `<div role=tablist><button role=tab id=first aria-selected=true>Profile</button><button role=tab aria-selected=false onclick="${open}">Billing</button></div>`;
const board = (drop, more = '') =>
  `<div style="display:flex"><section class=box id=home><h2>To do</h2><div class=box id=task draggable=true>Paint</div></section>
  <section class=box ondragover="event.preventDefault()" ondrop="${drop}"><h2>Done</h2></section></div>${more}`;
const mail = (boldAt) =>
  `<table>${['Ann', 'Bob', 'Cy'].map((name, at) => `<tr style="font-weight:${at === boldAt ? 700 : 400}"><td>${name}<td>Hello<td>${link('Open', name)}`).join('')}</table>`;

/** The rows are given to other people once a request is answered. */
const recycled = (buttonMarkup, more, release) =>
  `${table(['Name', ''], ...['Ann', 'Bob'].map((name) => [name, `<button ${buttonMarkup} onclick="hit(this.closest('tr').cells[0].innerText)">Approve</button>`]))}${more}
<script>fetch('/api?delay=600').then(() => { const { rows } = document.querySelector('table'); rows[1].cells[0].innerText = 'Bob'; rows[2].cells[0].innerText = 'Ann'; ${release} })</script>`;
const approval = {
  before: table(['Name', ''], ['Bob', button('Approve')]),
  steps: ['click "Approve" in the "Bob" row'],
  hits: ['Bob'],
};

declareProbes('.box { border: 1px solid; padding: 8px; margin: 8px; width: 320px } .red { color: #c00 }', {
  'a row that has the name in a later column gives way to one that has it earlier': {
    page: table(
      ['Id', 'Name', 'Manager', ''],
      ['E-1', 'Bob', 'Zoe', ''],
      ['E-2', 'Ann', 'Bob', button('Remove')],
    ),
    ...noButton('Bob'),
  },
  'a name after a caption names no card': {
    before: card(`<h3>Bob</h3><p>Manager: ${link('Zoe')}</p>${button('Remove')}`),
    page: card(`<h3>Ann</h3><p>Manager: ${link('Bob')}</p>${button('Remove')}`),
    ...noRow,
  },
  'a number after a caption does': {
    page: ['17', '18']
      .map((id) => card(`<h3>Lamp</h3><p>Order: <b>A-${id}</b></p>${button('Remove', id)}`))
      .join(''),
    steps: ['click "Remove" in the "A-18" card'],
    hits: ['18'],
  },
  'a name that a script wrote in two pieces is one name': {
    before: table(['Name', ''], ['Bob', button('Remove')]),
    page: table(['Name', ''], ['Bob<!-- --> (copy)', button('Remove')]),
    ...noRow,
  },
  'a part that a search has coloured is not the name': {
    page: table(['Name', ''], ['<span class=red>Bob</span> Stone', button('Remove')]),
    ...noRow,
  },
  'one of several lines in a cell keeps to its own buttons': {
    page: table(
      ['Deal', 'Files'],
      ['Acme', `<div>${link('a.pdf')}</div><div>${link('b.pdf')} ${button('Remove')}</div>`],
    ),
    ...noButton('a.pdf'),
  },
  'what is indented under a title is another row': {
    page: `<div><span>Bills</span> ${button('Rename')}<div style="margin-left:30px"><span>may.pdf</span> ${button('Remove')}</div></div>`,
    ...noButton('Bills'),
  },
  'a card ends its section, whatever the rank of the next heading': {
    page: card('<h2>Profile</h2><p>Read only</p>') + card(`<h3>Payment</h3><p>Visa</p>${button('Edit')}`),
    steps: ['click "Edit" in the "Profile" section'],
    fails: 'found no "Edit"',
  },
  'the words of a command are one name, over two lines or in two colours': {
    page: button('Delete<br>account') + button('Delete <span class=red>all files</span>'),
    steps: ['click "Delete"'],
    fails: 'found no "Delete"',
  },
  'an option is not picked by a marked part, nor by its second line': {
    page: combo(
      'New <span class=red>York</span>',
      '<b>York</b>, Ontario',
      '<div>Selby</div><div class=red>York</div>',
    ),
    steps: ['select "York" from "City"'],
    fails: 'no option "York"',
  },
  'a count is not followed by a sentence': {
    before: button('Archive <small>3</small>'),
    page: button('Archive 250 older messages'),
    steps: ['click "Archive"'],
    fails: 'found no',
  },
  'a remark after a name is no part of it': {
    page:
      button('Express<br>Arrives tomorrow', 'express') +
      button('<span>Save</span> <span class=red>Ctrl+S</span>', 'save'),
    steps: ['click "Express"', 'click "Save"'],
    hits: ['express', 'save'],
  },
  'the last of two lists is not the one that a scrolling list holds further down': {
    page: `<ul style="height:60px; overflow:auto">${[...'abcdefgh'].map((id) => `<li>Member ${button('Remove', id)}`).join('')}</ul><ul><li>Guest ${button('Remove', 'guest')}</ul>`,
    steps: ['click the last "Remove" button'],
    hits: ['guest'],
  },
  'a cell that opens a form is not typed into': {
    page: `<div ondblclick="form.showModal()">${table(['Name', 'Stock'], ['Lamp', '2'])}</div><dialog id=form>${field('name')}${field('stock')}</dialog>`,
    steps: ['set the "Stock" cell in the "Lamp" row to 5'],
    fails: 'opens a form',
  },
  'a mask that takes digits as cents': {
    page: `<label>Amount <input oninput="this.value = (this.value.replace(/\\D/g, '') / 100).toFixed(2)"></label>`,
    steps: ['fill "Amount" with "1500"'],
    fails: 'holds "15.00"',
  },
  'a name that cannot be seen does not beat a caption': {
    page: `<div><div>Email</div>${field('account')}</div><footer>${field('news', 'aria-label=Email')}</footer>`,
    steps: ['fill "Email" with "a@b.test"'],
    fails: 'found 2 of "Email"',
  },
  'a labelled select beats a placeholder': {
    page: `${field('finder', 'placeholder=Country')}<p><label>Country <select onchange="hit('country')"><option>Peru<option>Chad</select></label>`,
    steps: ['set "Country" to "Chad"'],
    hits: ['country'],
  },
  'the entry of an open menu beats a checkbox': {
    page: `<label>${box('filter')} Archive</label><ul role=menu><li role=menuitem onclick="hit('move')">Archive</ul>`,
    steps: ['choose "Archive"'],
    hits: ['move'],
  },
  'commands with one address in two lists are twins': {
    page: ['Lamp', 'Desk']
      .map((name) => `<ul><li>${name} <a href="/remove" onclick="hit('${name}')">Remove</a></ul>`)
      .join(''),
    steps: ['click "Remove"'],
    fails: 'found 2 of "Remove"',
  },
  'the first is refused where a hidden twin comes before it': {
    page: `<ul><li>Ann <button hidden>Delete</button><li>Bob ${button('Delete')}</ul>`,
    steps: ['click the first "Delete" button'],
    fails: 'it is hidden',
  },
  'a bold row with the commands of the others is no header': {
    page: mail(0),
    steps: ['click "Open" in the first row'],
    hits: ['Ann'],
  },
  'the first is on the right where a style says so': {
    page: `<div style="direction:rtl; display:flex">${['a', 'b'].map((id) => card(button('Add', id))).join('')}</div>`,
    steps: ['click the first "Add" button'],
    hits: ['a'],
  },
  'a button that comes to the middle of a row is not clicked': {
    before: `<div onclick="hit('open')" style="width:300px; padding:8px">Report</div>`,
    page: `<div onclick="hit('open')" style="width:300px; padding:8px; display:grid; grid-template-columns:1fr 1fr 1fr">Report${button('Delete')}</div>`,
    steps: ['click "Report"'],
    afresh: false,
    fails: 'another control',
  },
  'a bar along the edge is not the dialog': {
    page: `<div class=modal id=ask style="position:fixed; inset:0; background:#0008"><div class=box style="margin:200px auto; background:#fff"><p>Sure?</p><button onclick="hit('yes'); ask.remove()">OK</button></div></div>
      <div role=dialog style="position:fixed; inset:auto 0 0; background:#eee">Cookies ${button('Accept')}</div>`,
    steps: ['accept the dialog'],
    hits: ['yes'],
  },
  'a button that the question asks about does not dismiss it': {
    page: modal(`<p>Cancel this booking?</p>${answer('Cancel')}${answer('No')}`),
    steps: ['dismiss the dialog'],
    hits: ['No'],
  },
  'an option that has gained a twin': {
    before: `<label>Office <select><option>Salem<option>Portland</select></label>`,
    page: `<label>Office <select onchange="hit('set')"><option>Salem<option value=me>Portland<option>Portland</select></label>`,
    steps: ['select "Portland" from "Office"'],
    fails: '2 times',
  },
  'an option that is repeated with its value': {
    page: `<label>Office <select onchange="hit(this.value)"><option>Salem<option>Portland<option>Portland</select></label>`,
    steps: ['select "Portland" from "Office"'],
    hits: ['Portland'],
  },
  'a row that changes hands while its button is disabled': {
    ...approval,
    page: recycled(
      'disabled',
      '',
      "for (const each of document.querySelectorAll('button')) each.disabled = false",
    ),
  },
  'a row that changes hands under a spinner': {
    ...approval,
    page: recycled(
      '',
      '<div id=veil style="position:fixed; inset:0; background:#fff8"></div>',
      'veil.remove()',
    ),
  },
  'a key for a disabled field goes to no other': {
    page: `<label>Search <input disabled></label><input autofocus onkeydown="hit('message')">`,
    steps: ['press Enter in "Search"'],
    fails: 'visible and enabled',
  },
  'a switch whose saved state comes late': {
    before: `<label><input type=checkbox role=switch checked> Alerts</label>`,
    page: `<label><input id=alerts type=checkbox role=switch onchange="hit('off')"> Alerts</label><script>fetch('/api?delay=600').then(() => alerts.checked = true)</script>`,
    steps: ['switch off "Alerts"'],
    hits: ['off'],
  },
  "the last entry of a list does not have its card's button": {
    page: card(
      `<div><h2>Team</h2>${button('Remove')}</div><div style="display:flex; gap:40px"><span>Bob</span><small>Owner</small></div>`,
    ),
    ...noButton('Bob'),
  },
  'an entry that has left its menu is not sought outside it': {
    before: `<button onclick="list.hidden = false">Project</button><div id=list hidden>${button('Delete')}</div>`,
    page: `<button onclick="list.hidden = false">Project</button><div id=list hidden>${button('Rename')}</div><p>${button('Delete', 'tasks')}`,
    steps: ['choose "Delete" from the "Project" menu'],
    fails: 'found no',
  },
  'a button that a hover brings to the middle of a tile': {
    page: `<style>.tile button { display: none; position: absolute; inset: 30% } .tile:hover button { display: block }</style>
<div class="box tile" role=link style="position:relative; height:160px" onclick="hit('open')">Album${button('Buy')}</div>`,
    steps: ['click "Album"'],
    hits: ['open'],
  },
  'a tab that does not open': {
    before: tabs('first.ariaSelected = false; this.ariaSelected = true'),
    page: tabs(''),
    steps: ['open the "Billing" tab'],
    fails: 'did not open',
  },
  'a labelled select that goes back to its prompt': {
    page: `<label>Country <select onchange="this.value = ''"><option value="">Pick one<option>Peru</select></label>`,
    steps: ['select "Peru" from "Country"'],
    fails: 'shows "Pick one"',
  },
  'a list of commands may do so': {
    page: `<select onchange="hit(this.value); this.value = ''"><option value="">Actions<option>Archive</select>`,
    steps: ['select "Archive" from "Actions"'],
    hits: ['Archive'],
  },
  'a field that saves after a pause, and is refused': {
    before: `<label>Name <input oninput="setTimeout(() => ${refusing('')}, 200)"></label>`,
    page: `<label>Name <input oninput="setTimeout(() => ${refusing("this.value = 'Old'")}, 200)"></label>`,
    steps: ['fill "Name" with "New"'],
    fails: 'went back to "Old"',
  },
  'a field that drops a mark from a word': {
    page: `<label>User <input oninput="this.value = this.value.replace('_', '')"></label>`,
    steps: ['fill "User" with "ann_lee"'],
    fails: 'holds "annlee"',
  },
  'a menu whose button keeps its old value': {
    page: `<span id=name>Priority</span> <button aria-labelledby=name aria-haspopup=menu onclick="list.hidden = false">Low</button>
      <div id=list role=menu hidden onclick="list.hidden = true"><div role=menuitem>Low</div><div role=menuitem>High</div></div>`,
    steps: ['select "High" from "Priority"'],
    fails: 'shows "Low"',
  },
  'a card that the server sends back': {
    page: board(`this.append(task); ${refusing('home.append(task)')}`),
    steps: ['drag "Paint" to "Done"'],
    fails: 'went back',
  },
  'a poll is no outcome of a drag': {
    page: board('', `<script>setInterval(() => fetch('/api'), 700)</script>`),
    steps: ['drag "Paint" to "Done"'],
    fails: 'Nothing came of the drag',
  },
  'a clock that ticks is no panel that opens': {
    page: `<p><span id=left>59</span> s left</p><div class=box onclick="">Advanced</div><script>setInterval(() => left.textContent--, 500)</script>`,
    steps: ['expand "Advanced"'],
    fails: 'Nothing opened',
  },
});
