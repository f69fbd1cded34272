// Controls that a script draws in place of a native one, or that say little of themselves.
import { declareCases } from '../support/cases.js';
import { widget } from '../support/widget-case.js';

const WOODS = ['Oak', 'Pine'];
const BOX = 'border:1px solid;width:240px;min-height:28px';
const list = `<div id=list hidden style="position:absolute;background:#fff">${WOODS.map((name) => `<div style="cursor:pointer">${name}</div>`).join('')}</div>
  <script>list.onclick = ({ target }) => { hit(target.textContent); list.hidden = true; if (!BROKEN) shown.textContent = target.textContent }</script>`;
const choosing = (page) =>
  widget(
    page + list,
    ['select "Pine" from "Wood"', '"Pine" is selected in "Wood"'],
    ['Pine'],
    /select shows/,
    ['Pine'],
  );
const chip = (name) =>
  `<span style="border:1px solid">${name} <b role=button aria-label=Remove onclick="parentNode.remove()">×</b></span>`;

declareCases({
  'a box in place of a hidden select': choosing(
    `<label for=wood>Wood</label><div><select id=wood hidden><option>Oak<option>Pine</select><div style="${BOX}" onclick="list.hidden = false"><span id=shown>Oak</span></div></div>`,
  ),
  'a button under a label': choosing(
    '<label>Wood</label><div><button id=shown aria-expanded=false onclick="list.hidden = false">Oak</button></div>',
  ),
  'a select that calls itself a list': choosing(
    `<div role=listbox aria-label=Wood aria-expanded=false tabindex=0 style="${BOX}" onclick="list.hidden = false"><span id=shown role=alert>Oak</span></div>`,
  ),
  'a value beside the input of a select': widget(
    `<label for=wood>Wood</label><div role=combobox style="${BOX}"><span id=shown></span><input id=wood size=3></div><script>if (BROKEN) shown.textContent = 'Oak'</script>`,
    ['the "Wood" field is empty'],
    [],
    /Received: "Oak"/,
  ),
  'tags before an editable line': widget(
    `<div style="${BOX}">${chip('old')}<span role=textbox contenteditable aria-label=Tags aria-multiline=false aria-autocomplete=both style="display:inline-block;min-width:90px"></span></div><script>if (BROKEN) document.querySelector('b').click()</script>`,
    ['type "red" into "Tags"', 'the "Tags" field contains "old"'],
    [],
    /Received: "red"/,
  ),
  "the browser's own suggestions": widget(
    `<label>Wood <input id=wood list=woods></label><datalist id=woods><option>Oak<option>Pine</datalist><button onclick="hit(wood.value)">Go</button>`,
    ['select "pine" from "Wood"', 'click "Go"'],
    ['Pine'],
  ),
  'a drawn switch beside its hidden input': widget(
    `<label><span role=switch aria-checked=false aria-labelledby=name style="${BOX};display:inline-block" onclick="hit('on'); ariaChecked = !BROKEN; return false"></span><input type=checkbox hidden><span id=name>Alerts</span></label>`,
    ['switch on "Alerts"'],
    ['on'],
    /not checked/,
    ['on'],
  ),
  'a drawing with no role after a hidden checkbox': widget(
    `<div><label>Alerts</label><div><input id=box type=checkbox hidden><div style="${BOX};cursor:pointer" onclick="hit('on'); box.checked = !BROKEN"></div></div></div>`,
    ['check "Alerts"', '"Alerts" is checked'],
    ['on'],
    /not checked/,
    ['on'],
  ),
  'a track with no role over a hidden input': widget(
    `<div><label for=size>Size</label><div tabindex=0 style="height:8px;width:300px;background:#999" onkeydown="if (!BROKEN) size.value -= event.key === 'ArrowRight' ? -1 : 1"></div><input id=size value=5 hidden></div><button onclick="hit(size.value)">Go</button>`,
    ['set "Size" to 9', 'click "Go"'],
    ['9'],
    /stands at 5/,
  ),
  'a tab that only its looks mark as current': widget(
    `<style>.active { font-weight: bold }</style><ul><li class=active><a href="#a">General</a><li><a href="#b" onclick="if (!BROKEN) for (const each of document.querySelectorAll('li')) each.classList.toggle('active')">Billing</a></ul>`,
    ['open the "Billing" tab', 'the "Billing" tab is active'],
    [],
    /Received: unselected/,
  ),
  'a switch that only its knob shows': widget(
    `<div>Alerts <span style="display:inline-block;position:relative;width:40px;height:20px;border-radius:10px;background:#999;cursor:pointer" onclick="hit('on'); if (!BROKEN) firstChild.style.left = '22px'"><i style="position:absolute;left:2px;top:2px;width:16px;height:16px;border-radius:8px;background:#fff"></i></span></div>`,
    ['"Alerts" is off', 'switch on "Alerts"'],
    ['on'],
    /not checked/,
    ['on'],
  ),
  'the only file field': widget(
    `<button>Help</button><input type=file onchange="hit(files[0].name)">`,
    ['upload "a.txt"'],
    ['a.txt'],
  ),
  'a date field whose calendar shows which way it reads': widget(
    `<label>Start <input id=start></label> <button onclick="hit(start.value)">Go</button><div id=calendar hidden style="width:230px"><b id=month></b><div id=days></div></div>
      <script>let shown = new Date(2027, 0);
      const draw = () => { calendar.hidden = false; month.textContent = shown.toLocaleString('en', { month: 'long', year: 'numeric' }) };
      days.innerHTML = Array.from({ length: 30 }, (_, day) => '<button style="width:32px">' + (day + 1) + '</button>').join('');
      start.onclick = draw;
      start.oninput = () => { if (/^\\d\\d\\/\\d\\d\\/\\d{4}$/.test(start.value)) { shown = new Date(start.value); draw() } };
      days.onclick = ({ target }) => { shown.setDate(target.textContent); start.value = shown.toLocaleDateString('en-US'); calendar.hidden = true }</script>`,
    ['set "Start" to "2031-04-09"', 'click "Go"'],
    ['4/9/2031'],
  ),
});
