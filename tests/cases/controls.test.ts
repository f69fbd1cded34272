// Each kind of widget, made by hand. bench/widgets has those of real libraries.
import { declareCases } from '../support/cases.js';
import { steps, widget } from '../support/widget-case.js';

const drawnSelect = (more = '') => `<label for=kind>Kind</label>
  <div style="border:1px solid;width:240px;display:flex" onclick="list.hidden = false"><span id=shown></span><input id=kind role=combobox style="border:0;width:20px" readonly></div>
  <div id=list hidden style="position:absolute;background:#fff">${['Oak', 'Oak veneer', 'Pine'].map((name) => `<div role=option>${name}</div>`).join('')}</div>
  <script>list.onclick = ({ target }) => { hit(target.textContent); list.hidden = true; if (!BROKEN) shown.textContent = target.textContent }; ${more}</script>`;

declareCases({
  'a mask that follows keys': widget(
    `<label>Card <input id=card></label><button onclick="hit(digits)">Pay</button><script>let digits = '';
      card.onblur = () => (card.value = digits.replace(/\\d{4}(?=.)/g, '$& '));
      card.onkeydown = (event) => { if (/^\\d$/.test(event.key)) { event.preventDefault(); if (!BROKEN || digits.length < 4) digits += event.key; card.onblur() } }</script>`,
    ['fill "Card" with "42421234"', 'click "Pay"'],
    ['42421234'],
    /holds "4242"/,
  ),
  'a code in boxes': widget(
    `<fieldset><legend>PIN</legend>${'<input maxlength=1 size=1 oninput="if (BROKEN) value = 0">'.repeat(4)}</fieldset>
      <button onclick="hit([...document.querySelectorAll('input')].map((box) => box.value).join(''))">Go</button>`,
    ['fill "PIN" with "4071"', 'the "PIN" field is "4071"', 'click "Go"'],
    ['4071'],
    /boxes hold "0"/,
  ),
  'a date in segments': widget(
    `<div role=group aria-label=Born>${['DD', 'MM', 'YYYY'].map((part) => `<input placeholder=${part} size=3>`).join('.')}</div>
      <button onclick="hit([...document.querySelectorAll('input')].map((box) => box.value).join('.'))">Go</button>`,
    ['set "Born" to "1990-03-25"', 'the "Born" field is "1990-03-25"', 'click "Go"'],
    ['25.03.1990'],
  ),
  'a date from a calendar': widget(
    `<label>Due <input id=due readonly onclick="draw()"></label><div id=calendar style="position:absolute;width:210px"></div><script>let month = 10;
      function draw() { calendar.innerHTML = '<button onclick="month--; draw()">‹</button> ' + new Date(2030, month).toLocaleString('en', { month: 'long', year: 'numeric' }) + ' <button onclick="month++; draw()">›</button><div style="display:grid;grid-template-columns:repeat(7,30px)">' + [30, 31, ...Array(30).keys()].map((day, at) => '<button onclick="take(' + (at < 2 ? 0 : day + 1) + ')">' + (at < 2 ? day : day + 1) + '</button>').join('') + '</div>' }
      function take(day) { due.value = new Date(2030, month, day + BROKEN).toLocaleDateString('en'); hit(due.value); calendar.innerHTML = '' }</script>`,
    ['set "Due" to "2031-01-30"'],
    ['1/30/2031'],
    /shows "1\/31\/2031"/,
    ['1/31/2031'],
  ),
  'a drawn select is read back': widget(
    drawnSelect(),
    ['the "Kind" field is empty', 'select "Oak" from "Kind"', '"Oak" is selected'],
    ['Oak'],
    /shows nothing/,
    ['Oak'],
  ),
  'a drawn select that shows a value is not empty': widget(
    drawnSelect('if (BROKEN) shown.textContent = "Pine"'),
    ['the "Kind" field is empty'],
    [],
    /Received: "Pine"/,
  ),
  'an autocomplete that answers late': widget(
    `<label>Port <input id=port role=combobox></label><ul id=found role=listbox></ul><script>
      port.onkeyup = () => setTimeout(() => (found.innerHTML = ['Bergen op Zoom', BROKEN ? 'Bergen East' : 'Bergen'].map((name) => '<li role=option><b>Ber</b>' + name.slice(3)).join('')), 200);
      found.onclick = ({ target }) => { hit((port.value = target.closest('li').textContent)); found.innerHTML = '' }</script>`,
    ['select "Bergen" from "Port"'],
    ['Bergen'],
    /no option "Bergen"/,
  ),
  'a native list of several choices': widget(
    `<label>Days <select multiple onchange="hit([...selectedOptions].map((each) => each.label))"><option selected>Sun<option>Mon<option>Tue<option>Wed</select></label>`,
    [
      'select "Mon" and "Tue" from "Days"',
      'also select "Wed" from "Days"',
      '"Sun" is not selected in "Days"',
    ],
    ['Mon,Tue', 'Mon,Tue,Wed'],
  ),
  'a hidden checkbox whose label is mostly a link': widget(
    `<input id=agree type=checkbox hidden onclick="hit('agree'); return !BROKEN"><label for=agree>☐ Accept <a href=# onclick="hit('link')">the very long rules of the house</a></label>`,
    ['check "☐ Accept the very long rules of the house"'],
    ['agree'],
    /not checked after/,
    ['agree'],
  ),
  'a switch that only ARIA says is on': widget(
    `<label><input id=news type=checkbox role=switch> News</label><script>news.ariaChecked = BROKEN</script>`,
    ['"News" is unchecked'],
    [],
    /Received: checked/,
  ),
  'a box that is partly checked': widget(
    `<label><input id=all type=checkbox> All</label><script>all.indeterminate = BROKEN</script>`,
    ['"All" is unchecked'],
    [],
    /Received: mixed/,
  ),
  'a button in an inert form': widget(
    `<form id=form><button>Send</button></form><script>form.inert = BROKEN</script>`,
    ['"Send" is enabled'],
    [],
    /Send/,
  ),
  'a slider that takes only the pointer': widget(
    `<div id=track style="position:relative;width:400px;height:20px;background:#ccc"><div id=thumb role=slider tabindex=0 aria-label=Budget aria-valuemin=0 aria-valuemax=200 aria-valuenow=0 style="position:absolute;width:20px;height:20px;margin-left:-10px;background:#06c"></div></div><script>
      const stride = BROKEN ? 50 : 5;
      thumb.onpointerdown = () => (onpointermove = ({ x }) => (thumb.style.left = (thumb.ariaValueNow = Math.round((x - track.offsetLeft) / 2 / stride) * stride) * 2 + 'px'));
      onpointerup = () => (onpointermove = null)</script>`,
    ['set "Budget" to 135', '"Budget" is 135'],
    [],
    /does not stop at 135/,
  ),
  'an editor in a frame, for a hidden text area': widget(
    `<div><label for=note>Note</label><textarea id=note hidden></textarea><br><iframe srcdoc="<body contenteditable>Draft"></iframe></div><button onclick="hit(frames[0].document.body.innerText.trim())">Keep</button>`,
    ['fill "Note" with "Final"', 'the "Note" field contains "Final"', 'click "Keep"'],
    ['Final'],
  ),
  'a zone that takes only drops': widget(
    `<div style="padding:30px" ondragover="return false" ondrop="hit(event.dataTransfer.files[0].name); return false">Drop it here</div>`,
    ['upload "a.txt" to "Drop it here"'],
    ['a.txt'],
  ),
  'a menu is opened first': widget(
    `<a href=# onclick="hit('page')">Settings</a> <button aria-haspopup=menu aria-expanded=false onclick="ariaExpanded = true; menu.hidden = false">Account</button>
      <div id=menu role=menu hidden><div role=menuitem onclick="hit('menu')">Settings</div></div>`,
    ['I click "Settings" in the account menu'],
    ['menu'],
  ),
  'a section that is open already stays open': widget(
    `<details open ontoggle="window.ready ? hit(open) : (window.ready = true)"><summary onclick="return !BROKEN">More</summary>Extras</details>`,
    ['expand "More"', 'collapse "More"', '"More" is collapsed'],
    ['false'],
    /did not close/,
  ),
  "the page's own dialog": widget(
    `<button onclick="ask.showModal()">Leave</button><dialog id=ask><p>Leave the team?</p><button onclick="hit('left')">Leave now</button><button onclick="hit('stayed'); BROKEN || ask.close()">Cancel</button></dialog>`,
    ['click Leave', 'the dialog says "Leave the team?"', 'dismiss the dialog', 'the dialog is gone'],
    ['stayed'],
    /still open/,
    ['stayed'],
  ),
  'a drag that needs moves over time': widget(
    `<p id=card>Task</p><p id=bin style="margin-top:120px">Done</p><script>let over;
      card.onpointerdown = () => setTimeout(() => (onpointermove = ({ target }) => (over = target)), 30); onpointerup = () => over === bin && hit('moved')</script>`,
    ['drag "Task" to "Done"'],
    ['moved'],
  ),
  'a field by the header of its column, in a row by position': widget(
    `<table><tr><th>Item<th>Price<th>Amount${['Cup', 'Jug'].map((name) => `<tr><td>${name}<td><input><td><input oninput="hit('${name} ' + value)">`).join('')}</table>`,
    ['fill "Amount" with "3" in the last row', 'the table has no column "Tax"'],
    ['Jug 3'],
  ),
  'a caption is the text over its field': widget(
    `<div style="display:grid;grid-template-columns:200px 200px;gap:8px"><b>Town</b><b>Postcode</b><input oninput="hit('town')"><input oninput="hit('code')"></div>
      <p>Mail <input type=checkbox onclick="hit('mail')"> Phone <input type=checkbox onclick="hit('phone')"></p>`,
    ['fill "Postcode" with "N1"', 'check "Phone"'],
    ['code', 'phone'],
  ),
  'a field under a dialog is not filled': widget(
    `<label>Town <input oninput="hit('town')"></label><dialog id=notice>Signed out</dialog><script>BROKEN && notice.showModal()</script>`,
    ['fill "Town" with "Ayr"'],
    ['town'],
    /covered/,
  ),
  'a click on a card misses the button in its middle': widget(
    `<div style="cursor:pointer;width:200px" onclick="hit('card')">Notes <button style="width:120px" onclick="event.stopPropagation(); hit('erase')">Erase</button></div>`,
    ['click "Notes"'],
    ['card'],
  ),
  'a card dragged to a title lands in its list': widget(
    `<div style="display:flex">${['Open', 'Packed', 'Sent'].map((name, at) => `<section style="width:200px"><h3>${name}</h3><ul style="min-height:90px" onmouseup="held && hit('${name}')">${at ? '' : '<li onmousedown="held = true">Order 4'}</ul></section>`).join('')}</div><script>var held</script>`,
    ['drag "Order 4" to "Sent"'],
    ['Sent'],
  ),
  'a filter that waits for a key to come up': widget(
    `<input placeholder=Filter><script>document.onkeyup = ({ target }) => hit(target.value)</script>`,
    ['fill "Filter" with "oak"'],
    ['oak'],
  ),
  'a chip is taken away by its own button': widget(
    `<label for=tags>Tags</label><div style="border:1px solid;width:300px;display:flex">${['Oak', 'Pine'].map((name) => `<span style="border:1px solid"><span>${name}</span><i role=button onclick="hit('${name}'); BROKEN || parentNode.remove()">×</i></span>`).join('')}<input id=tags role=combobox style="border:0;width:40px"></div>`,
    ['deselect "Pine" from "Tags"'],
    ['Pine'],
    /shows "Oak", "Pine"/,
    ['Pine'],
  ),
  'a date is written like the one in its field': widget(
    `<label>Due <input id=due value="15/01/2031"></label><button onclick="hit(due.value)">Save</button>`,
    ['set "Due" to "2031-04-09"', 'click "Save"'],
    ['09/04/2031'],
  ),
  'a branch with no roles is opened by its arrow': widget(
    `<div><div style="display:flex"><i style="width:16px;cursor:pointer;border:1px solid" onclick="hit('open'); leaf.hidden = false"></i><span onclick="hit('select')">Papers</span></div><p id=leaf hidden>Deed</p></div>`,
    ['expand "Papers"', 'I should see "Deed"'],
    ['open'],
  ),
  'a select and its button are one field': widget(
    `<div><label id=name>Wood</label><div><input id=wood role=combobox aria-labelledby=name onclick="woods.hidden = false"><button aria-haspopup=listbox aria-labelledby=name>▾</button></div></div>
    <div id=woods hidden><div role=option onclick="hit(wood.value = 'Oak'); woods.hidden = true">Oak</div></div>`,
    ['select "Oak" from "Wood"', 'the "Wood" field has the value "Oak"'],
    ['Oak'],
  ),
  'a link that opens a menu': widget(
    `<a href=# onclick="pages.hidden = false">Catalog</a><ul id=pages hidden><li><a href=# onclick="hit('products')">Products</a></ul>`,
    ['choose "Products" from the "Catalog" menu'],
    ['products'],
  ),
  "an icon's letter is no part of a locator": {
    page: (variant) =>
      `<button onclick="hit('save')">Save ${variant === 'old' ? '&#xf0c7;' : '&#xf044;'}</button>`,
    body: steps('click "Save"', 'I should see "Save"'),
    variants: { old: { hits: ['save'] }, new: { hits: ['save'] } },
  },
  'titles side by side head their columns': widget(
    `<div style="display:grid;grid-template-columns:200px 200px"><h3>Open</h3><h3>Shipped</h3><p id=left></p><p id=right></p></div><script>(BROKEN ? left : right).textContent = 'Order 4'</script>`,
    ['"Order 4" is visible in the "Shipped" column'],
    [],
    /did not see/,
  ),
  'a select with no roles, far from its caption': widget(
    `<div><label>Ink</label>${'<div>'.repeat(7)}<div id=ink tabindex=0 style="border:1px solid;width:200px;height:28px;display:flex" onclick="inks.hidden = false"><span id=shown style="flex:1"></span><i style="width:20px"></i></div>${'</div>'.repeat(7)}</div>
    <div id=inks hidden onclick="hidden = true; hit(event.target.textContent); if (!BROKEN) shown.textContent = event.target.textContent"><div>Sepia</div><div>Teal</div></div>`,
    ['select "Teal" from "Ink"', 'the "Ink" field is not empty'],
    ['Teal'],
    /shows nothing/,
    ['Teal'],
  ),
  'a value that is drawn over an empty search box': widget(
    `<label for=port>Port</label><div style="border:1px solid;width:200px;cursor:pointer;position:relative"><input id=port style="border:0;background:none;position:relative"><span id=shown style="position:absolute;left:4px"></span></div><script>if (BROKEN) shown.textContent = 'Riga'</script>`,
    ['the "Port" field is empty'],
    [],
    /Riga/,
  ),
  'custom elements that state their roles through their internals': widget(
    `<x-tab>Drafts</x-tab> <label>Sound <x-switch style="display:inline-block;width:30px;height:16px;border:1px solid"></x-switch></label><script>
    const define = (name, role, state) => customElements.define(name, class extends HTMLElement { static formAssociated = true;
      constructor() { super(); const own = Object.assign(this.attachInternals(), { role, [state]: 'false' }); this.onclick = () => { hit(role); own[state] = String(!BROKEN) } } });
    define('x-tab', 'tab', 'ariaSelected'); define('x-switch', 'switch', 'ariaChecked')</script>`,
    ['open the "Drafts" tab', 'the "Drafts" tab is selected', 'switch on "Sound"'],
    ['tab', 'switch'],
    /The tab did not open/,
    ['tab'],
  ),
  'a field that is transparent under its label': widget(
    `<style>input { opacity: 0 } input:focus { opacity: 1 }</style><div style="position:relative"><input aria-label=Nickname oninput="hit(value)"><span style="position:absolute;left:4px;pointer-events:none">Nickname</span></div>`,
    ['fill "Nickname" with "Ace"'],
    ['Ace'],
  ),
  'a slider that takes its value when a key comes up': widget(
    `<div style="width:200px;height:20px;background:#ccc"><input type=range aria-label=Share value=20 step=5 style="position:absolute;width:1px;height:1px;clip-path:inset(50%)" onkeyup="if (value == 30) hit(value)"></div>`,
    ['set "Share" to 30'],
    ['30'],
  ),
  'a dialog whose buttons have no role': widget(
    `<div role=dialog id=ask><p>Archive it?</p>${['No', 'Yes'].map((name) => `<span style="border:1px solid;cursor:pointer" onclick="hit('${name}'); ask.remove()">${name}</span>`).join(' ')}</div>`,
    ['accept the dialog'],
    ['Yes'],
  ),
  "a dialog is not closed by a row's button": widget(
    `<dialog id=details><table><tr><td>Parcel<td><button onclick="hit('parcel')">Cancel</button></table></dialog><script>details.showModal()</script>`,
    ['close the dialog'],
    [],
  ),
  'the choice of a radio group': widget(
    `<fieldset><legend>Speed</legend><label><input type=radio name=s checked> Slow</label><label><input type=radio name=s id=fast> Fast</label></fieldset><script>fast.checked = !BROKEN</script>`,
    ['"Fast" is selected in "Speed"'],
    [],
    /[cC]hecked/,
  ),
  'a table of settings names its fields': widget(
    `<table><tr><td><div>state</div><div>(optional)</div><td><select onchange="hit(value)"><option>open<option>sold</select></table>`,
    ['select "sold" from "state"'],
    ['sold'],
  ),
  'choices that are listed under their select': widget(
    `<label for=zones>Zones</label><div><button id=zones aria-haspopup=listbox style="width:200px" onclick="areas.hidden = false">Choose</button><div id=tokens></div></div>
    <div id=areas hidden><div role=option onclick="hit('East'); areas.hidden = true; if (!BROKEN) tokens.innerHTML = '<span style=&quot;border:1px solid&quot;>East <button aria-label=Remove></button></span>'">East</div></div>`,
    ['select "East" from "Zones"', '"East" is selected in "Zones"'],
    ['East'],
    /shows "Choose"/,
    ['East'],
  ),
  'doubled braces around JSON are refused': {
    page: () => '<label>Body <textarea oninput="hit(value)"></textarea></label>',
    body: steps(`fill "Body" with '{{ "a": 1 }}'`),
    variants: { plain: { hits: [], fails: /stands for one brace/ } },
  },
  'words that a style adds only on phones': widget(
    `<style>td::before { content: attr(data-label); display: none }</style><table><tr><th>Name<th>State<tr><td data-label=name>Kettle<td data-label=Retired id=state>Live</table><script>if (BROKEN) state.textContent = 'Retired'</script>`,
    ['I should not see "Retired"', 'every row has "Live" in the "State" column'],
    [],
    /saw "Retired"/,
  ),
  "a label that points at a slider's wrapper": widget(
    `<label for=level>Level</label><div id=level><input type=number value=2><input type=range value=2 onchange="hit(value)"></div>`,
    ['set "Level" to 7'],
    ['7'],
  ),
  'a button and its file input have one name': widget(
    `<button onclick="paper.click()">Attach</button><input id=paper type=file aria-label=Attach style="position:absolute;clip-path:inset(50%)" onchange="hit(files[0].name)">`,
    ['upload "a.txt" to "Attach"'],
    ['a.txt'],
  ),
  'a select by its prompt, and a text in a slot': widget(
    `<select onchange="hit(value)"><option value="">Pick a task<option>Export</select><div id=host onclick="hit('sort')">Age</div>
    <script>host.attachShadow({ mode: 'open' }).innerHTML = '<div><slot></slot></div>'</script>`,
    ['select "Export" from "Pick a task"', 'click "Age"'],
    ['Export', 'sort'],
  ),
  'a form chooses from a searchable select': widget(
    `<label>Title <input></label><label for=term>Terms</label><div style="border:1px solid;width:240px;cursor:pointer" onclick="terms.hidden = false"><span id=shown></span><input id=term style="border:0;width:80px"></div>
    <div id=terms hidden onclick="hit(shown.textContent = 'MIT'); hidden = true"><div role=option>MIT</div></div>`,
    ['fill "Title" with "Desks" and "Terms" with "MIT"'],
    ['MIT'],
  ),
  'a drop that the page only swallows': widget(
    `<p id=zone>Receipt</p><script>ondragover = ondrop = (event) => event.preventDefault(); if (!BROKEN) zone.ondrop = () => hit('dropped')</script>`,
    ['upload "a.txt" to "Receipt"'],
    ['dropped'],
    /nothing came of/,
  ),
  'a count of choices does not say which': widget(
    `<div id=extras role=combobox aria-label=Extras>Sauna</div><script>if (BROKEN) extras.textContent = '2 selected'</script>`,
    ['"Parking" is not selected in "Extras"'],
    [],
    /2 selected/,
  ),
});
