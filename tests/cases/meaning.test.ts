// A step means the same when it is first run, replayed and compiled. The first variant of each case is recorded.
import { expect } from '@playwright/test';
import { declareCases, type Case } from '../support/cases.js';

const steps = (...sentences) =>
  sentences
    .map(
      (each) => `await agent.${/^(I should|the |")/.test(each) ? 'assert' : 'act'}(${JSON.stringify(each)});`,
    )
    .join(' ');
const button = (label, name = label) => `<button onclick="hit('${name}')">${label}</button>`;
const heading = 'I should see "Shop"';

/** `pages` gives each variant its markup and, after the first, what must come of it. */
function changes(body, [page, hits = []], pages, more = {}): Case {
  const variants = Object.entries(pages).map(([name, [, outcome]]) => [
    name,
    outcome instanceof RegExp ? { hits: [], fails: outcome } : outcome,
  ]);
  return {
    page: (variant) => `<h1>Shop</h1>${pages[variant]?.[0] ?? page}`,
    body,
    afresh: true,
    variants: { recorded: { hits }, ...Object.fromEntries(variants) },
    ...more,
  };
}

const sending = (script) =>
  `<section><h2>Order</h2><button onclick="${script}">Send</button><p id=note></p></section>`;
const show = `note.textContent = 'Out of stock'`;
const polling = (then) =>
  `${sending("fetch('/api/job', { method: 'POST' }); window.sent = true")}<script>setInterval(() => fetch('/api/state').then(() => { if (window.sent) { ${then} } }), 400); </script>`.replace(
    '<section>',
    '<section hidden><script>setTimeout(() => (document.querySelector("section").hidden = false), 450)</script>',
  );
const boxed = (content) => `<div style="border:1px solid;margin:8px">${content}</div>`;
const slides = (...parts) =>
  `<div style="width:300px;overflow:hidden"><div style="display:flex;width:600px">${parts.map((part) => `<div style="width:300px">${part}</div>`).join('')}</div></div>`;
const staff = (...rows) =>
  `<table><tr><th>Name<th>Reports to<th>${rows.map(([name, boss]) => `<tr><td>${name}<td>${boss}<td>${button('Dismiss', name.replace(/<.*?>/g, ''))}`).join('')}</table>`;
const lazyList = (
  names,
) => `<div id=list style="height:180px;overflow:auto;position:relative"><div id=rows style="height:2400px"></div></div><script>
  (list.onscroll = () => { const first = Math.floor(list.scrollTop / 40);
    rows.innerHTML = [0, 1, 2, 3, 4, 5].map((n) => first + n).map((n) => '<p style="position:absolute;margin:0;top:' + n * 40 + 'px">' + (${JSON.stringify(names)}[n] ?? 'Guest ' + n)).join(''); })()</script>`;
const placed = (order) =>
  `<div role=grid style="position:relative;height:90px">${['Ann', 'Ben'].map((name) => `<div role=row style="position:absolute;top:${order.indexOf(name) * 40}px"><span role=gridcell>${name}</span> ${button('Open', name)}</div>`).join('')}</div>`;
const card = (middle) =>
  `<div role=button aria-label=Venus onclick="hit('open')" style="display:flex;justify-content:space-between;width:300px"><span style="width:70px">Venus</span>${middle}<span style="width:70px">Planet</span></div>`;
const pane = (script) =>
  `<script>const show = () => who.textContent = 'Ben'</script><button onclick="${script}">Ben</button><h2 id=who>Ann</h2><button onclick="hit(who.textContent)">Block</button>`;

const sizes = (more) => `<label>Size <select ${more}><option>Small<option>Large</select></label>`;
const CURTAIN = '<div style="position:fixed;inset:0;background:#0006"></div>';
const NOTE_FRAME = '<iframe title=Notes srcdoc="<label>Note <input></label>"></iframe>';
const CLERKS = Array.from({ length: 900 }, (_, at) => [`Clerk ${at}`, 'Ann']);

declareCases({
  'an error that comes late': changes(
    steps('click "Send"', 'I should not see "Out of stock"'),
    [sending('')],
    {
      timer: [sending(`setTimeout(() => ${show}, 1100)`), /Out of stock/],
      thirdTick: [sending(`let n = 0; setInterval(() => ++n === 3 && (${show}), 200)`), /Out of stock/],
      nativeDialog: [sending(`alert('Out of stock')`), /Out of stock/],
    },
  ),
  'an error that has gone again': changes(
    steps('click "Send"', '"Out of stock" is not visible in the "Order" section'),
    [sending('')],
    {
      flash: [sending(`${show}; setTimeout(() => note.textContent = '', 300)`), /Out of stock/],
    },
  ),
  'an error under page.clock': changes(
    `await page.clock.install(); await page.reload(); ${steps('click "Send"', 'I should not see "Out of stock"')}`,
    [sending('')],
    {
      timer: [sending(`setTimeout(() => ${show}, 700)`), /Out of stock/],
    },
  ),
  'a timer that only takes a message away is not waited for again': {
    ...changes(
      `${steps('click "Send"', 'I should not see "Out of stock"')} if (process.env.SIGHTSPEC_MODE === 'replay') await expect(page.getByText('Sent')).toBeVisible();`,
      [sending(`note.textContent = 'Sent'; setTimeout(() => note.textContent = '', 1300)`)],
      {},
    ),
    inspect: ({ plan, spec }) => {
      expect(plan).toContain('harmless: [ timer 1300');
      expect(spec).toMatch(/export const backgroundTimer = \['timer 1300[^]*harmless: backgroundTimer/);
    },
  },
  'text that nobody can see': changes(steps('I should see "Thank you"'), ['<p>Thank you</p>'], {
    offScreen: ['<p style="position:fixed;left:0;transform:translateX(-100%)">Thank you</p>', /did not see/],
    clipped: ['<div style="height:0;overflow:hidden"><p>Thank you</p></div>', /did not see/],
    covered: [
      '<p>Thank you</p><div style="position:fixed;inset:0;background:#fff">Wait</div>',
      /did not see/,
    ],
  }),
  'a text that escapes its clipping is seen': changes(steps('I should not see "Denied"'), [''], {
    fixed: [
      '<div style="overflow:hidden;height:0"><b style="position:fixed;top:200px">Denied</b></div>',
      /Denied/,
    ],
    picture: ['<img alt=Denied width=60 height=20>', /Denied/],
  }),
  'a whole label stays one': changes(steps('I should see "Approved"'), ['<p>Approved</p>'], {
    negated: ['<p>Not <b>approved</b></p>', { hits: [], fails: /as a whole label/, afresh: false }],
  }),
  'what was typed proves nothing': changes(
    steps('fill "Memo" with "Call Eve" and click "Keep"', 'I should see "Call Eve"'),
    [
      `<div id=memo contenteditable aria-label=Memo>x</div><button onclick="say(memo.innerText)">Keep</button>`,
    ],
    { dead: ['<div contenteditable aria-label=Memo>x</div><button>Keep</button>', /did not see/] },
  ),
  'a row is known by its column': changes(
    steps('click "Dismiss" in the "Ben" row', heading),
    [staff(['Ann', 'Eve'], ['Ben', 'Eve']), ['Ben']],
    {
      otherColumn: [staff(['Ann', 'Ben']), { hits: [], fails: /no such row/, afresh: false }],
      hidden: [staff(['Ann<span hidden>Ben</span>', 'Eve']), /no such row/],
      both: [staff(['Ann', 'Ben'], ['Ben', 'Eve']), { hits: ['Ben'], afresh: false }],
    },
  ),
  'a nested row is another row': changes(
    steps('click "Drop" in the "Photos" row', heading),
    [`<ul><li>Photos ${button('Drop', 'folder')}</ul>`, ['folder']],
    {
      child: [`<ul><li>Photos<ul><li>cat.png ${button('Drop', 'file')}</ul></ul>`, /found no/],
    },
  ),
  'a section is known by its heading': changes(
    steps('click "Apply" in the "Tax" section', heading),
    [
      `<div><h2>Tax</h2>${button('Apply', 'tax')}</div><div><h2>Fees</h2>${button('Apply', 'fees')}</div>`,
      ['tax'],
    ],
    {
      mention: [
        `<div><h2>Fees</h2><p>See <a href=#>Tax</a></p>${button('Apply', 'fees')}</div>`,
        /no such section/,
      ],
      flat: [
        `<h2>Fees</h2>${button('Apply', 'fees')}<h2>Tax</h2>${button('Apply', 'tax')}`,
        { hits: ['tax'] },
      ],
    },
  ),
  'position goes by what is seen': changes(
    steps('click the first "Open" button', heading),
    [placed(['Ann', 'Ben']), ['Ann']],
    {
      sorted: [placed(['Ben', 'Ann']), { hits: ['Ben'] }],
      loading: [
        `${placed(['Ann', 'Ben'])}<script>fetch('/api?delay=700').then(() => document.querySelector('[role=row]').remove())</script>`,
        { hits: ['Ben'] },
      ],
    },
  ),
  'a check that held before the action': changes(
    steps('click "Sync"', 'I should see "Ann" and "Remind me" is checked'),
    [`<p id=who>Ann</p><label><input id=box type=checkbox checked> Remind me</label><button>Sync</button>`],
    {
      removed: [
        `<p id=who>Ann</p><label><input id=box type=checkbox checked> Remind me</label><button onclick="fetch('/api?delay=600').then(() => who.remove())">Sync</button>`,
        /did not see/,
      ],
      reverted: [
        `<p id=who>Ann</p><label><input id=box type=checkbox checked> Remind me</label><button onclick="setTimeout(() => box.checked = false, 600)">Sync</button>`,
        /Received: unchecked/,
      ],
    },
  ),
  'a virtual list is searched': changes(steps('I should not see "Mallory"'), [lazyList({})], {
    deep: [lazyList({ 41: 'Mallory' }), /Mallory/],
  }),
  'a caption names its field, whatever its id': changes(
    steps('fill "Net" with "7"', heading),
    [`<div><span>Net</span> <input id=sum oninput="hit('net')"></div>`, ['net']],
    {
      renamed: [`<div><span>Gross</span> <input id=sum oninput="hit('gross')"></div>`, /found no/],
    },
  ),
  'a button that has turned transparent': changes(steps('click "Go"', heading), [button('Go'), ['Go']], {
    transparent: [
      `<div style="opacity:0">${button('Go')}</div>`,
      { hits: [], fails: /it is hidden/, compiledFails: false },
    ],
  }),
  'a field that does not take its value': changes(
    steps('fill "Code" with "12345"', heading),
    ['<label>Code <input></label>'],
    {
      cut: ['<label>Code <input maxlength=3></label>', /holds "123"/],
    },
  ),
  'a button that must be clicked twice in time': changes(
    steps('click "Wipe"', 'click "Wipe"', heading),
    [
      `<button onclick="if (this.armed) return hit('wipe'); this.armed = true; say('Again'); setTimeout(() => this.armed = false, 1400)">Wipe</button>`,
      ['wipe'],
    ],
    {},
  ),
  'a page that draws itself anew all the time': changes(
    steps('click "Pick"', heading),
    [
      `<div id=box onclick="hit('pick')"></div><script>(function draw() { box.innerHTML = '<button>Pick</button>'; setTimeout(draw, 300); })()</script>`,
      ['pick'],
    ],
    {},
  ),
  'bidi marks are no part of a name': changes(
    steps('click "Greet Omar"', 'I should not see "Owes 9 coins"'),
    [button('Greet &#x2068;Omar&#x2069;', 'greet'), ['greet']],
    {
      owes: [
        `${button('Greet &#x2068;Omar&#x2069;', 'greet')}<p>Owes &#x2068;9&#x2069; coins</p>`,
        { hits: ['greet'], fails: /Owes/ },
      ],
    },
  ),
  "the app's Math.random is left alone": changes(
    `${steps('click "Roll"', heading)}`,
    [
      `<script>let calls = 0; Math.random = () => ++calls / 10</script><button onclick="hit(Math.random())">Roll</button>`,
      ['0.1'],
    ],
    {},
  ),
  'a click keeps clear of a control inside its target': changes(
    steps('click "Venus"', heading),
    [card(''), ['open']],
    {
      archiveInTheMiddle: [
        card(`<button onclick="event.stopPropagation(); hit('archive')">Archive</button>`),
        { hits: ['open'] },
      ],
    },
  ),
  'a click that has come to send a request is waited for': changes(
    steps('click "Ben"', 'click "Block"', heading),
    [pane('show()'), ['Ben']],
    {
      slow: [pane(`fetch('/api?delay=500').then(show)`), { hits: ['Ben'] }],
    },
  ),
  'a caption belongs to the field that it is drawn with': changes(
    steps('fill "City" with "Ulm"', 'check "Post"', heading),
    [
      `${['City', 'Street'].map((name) => `<div><input oninput="hit('${name}')"><label>${name}</label></div>`).join('')}
       <div style="display:grid;grid-template-columns:90px 30px">${['Mail', 'Post', 'Fax'].map((name) => `<span>${name}</span><input type=checkbox onchange="hit('${name}')">`).join('')}</div>`,
      ['City', 'Post'],
    ],
    {},
  ),
  "an item that has lost its button does not take another's": changes(
    steps('click "Drop" for "Ben"', heading),
    [`<div><div class=tag><span>Ben</span> ${button('Drop', 'Ben')}</div></div>`, ['Ben']],
    {
      neighbour: [
        `<div style="display:flex"><div class=tag><span>Ben</span></div><div class=tag><span>Ann</span> ${button('Drop', 'Ann')}</div></div>`,
        /found no/,
      ],
      reply: [
        `<div class=post><b>Ben</b><p>Hi</p><div class=answer><b>Ann</b><p>Hey</p>${button('Drop', 'Ann')}</div></div>`,
        /found no/,
      ],
      flat: [`<div><h3>Ben</h3><p>Away</p><h3>Ann</h3><p>Here</p>${button('Drop', 'Ann')}</div>`, /found no/],
    },
  ),
  'a section ends with its card and its column': changes(
    steps('"Oak" is visible in the "Cart" section'),
    ['<div class=box><h2>Cart</h2><p>Oak</p></div>'],
    {
      nextCard: [
        '<div><div class=box><h2>Cart</h2></div><div class=box><b>Saved</b><p>Oak</p></div></div>',
        /did not see/,
      ],
      nextColumn: [
        '<div style="display:flex"><div><h2>Cart</h2><p>Empty</p></div><div><h3>Saved</h3><p>Oak</p></div></div>',
        /did not see/,
      ],
    },
  ),
  'words that nobody would read as one text': changes(
    steps('I should see "9 open"'),
    ['<p>There are 9 open cases</p>'],
    {
      twoTiles: [
        '<div style="display:flex"><div><div>Closed</div><h2>9</h2></div><div><div>Open</div><h2>0</h2></div></div>',
        /did not see/,
      ],
      cutOff: [
        '<p style="width:90px;height:20px;overflow:hidden">Among all the many cases there are 9 open</p>',
        /did not see/,
      ],
      facingAway: [
        '<p style="backface-visibility:hidden;transform:rotateY(180deg)">9 open</p>',
        /did not see/,
      ],
      underGradient: [
        '<p>9 open</p><div style="position:fixed;inset:0;background:linear-gradient(red,blue)"></div>',
        /did not see/,
      ],
    },
  ),
  'a part of a word, or a mention, names no row': changes(
    steps('click "Dismiss" in the "Jo" row', heading),
    [staff(['Jo', 'Al']), ['Jo']],
    {
      highlighted: [staff(['<span style="font-weight:700">Jo</span><span>sef</span>', 'Al']), /found no/],
      extension: [staff(['<span>Jo</span><span style="color:grey">.old</span>', 'Al']), /found no/],
      mentioned: [
        `<ul><li>Al <div>Hired by <a href=#>Jo</a></div>${button('Dismiss', 'Al')}</ul>`,
        /found no/,
      ],
    },
  ),
  'the last of a virtual list is at its end': changes(
    steps('click the last "Call" button', heading),
    [
      lazyList({})
        .replace("'Guest ' + n))", `'Guest ' + n) + ' <button onclick="hit(' + n + ')">Call</button>')`)
        .replace('.map((n) => first + n)', '.map((n) => first + n).filter((n) => n < 60)'),
      ['59'],
    ],
    {},
  ),
  'a field that drops a sign has not been filled': changes(
    steps('fill "Amount" with "-7"', heading),
    ['<label>Amount <input></label>'],
    {
      masked: [`<label>Amount <input oninput="value = value.replace('-', '')"></label>`, /holds "7"/],
    },
  ),
  'a slide that is cut off': changes(
    steps('click "Pay"', heading),
    [slides(button('Pay'), 'Extras'), ['Pay']],
    { moved: [slides('Review', button('Pay')), /found (no|"Pay")/] },
  ),
  'a lone card keeps to its box': changes(
    steps('click "Cancel" for "Order 7"', heading),
    [boxed(`<b>Order 7</b> <span>Sent</span> ${button('Cancel')}`), ['Cancel']],
    {
      notice: [
        `<div>${boxed('<b>Order 7</b> <span>Sent</span>')}${boxed(`<p>Your plan renews.</p>${button('Cancel', 'plan')}`)}</div>`,
        /found no/,
      ],
    },
  ),
  'an outcome that comes with the next poll': changes(
    steps('click "Send"', 'I should not see "Out of stock"'),
    [polling('')],
    { failed: [polling(show), /Out of stock/] },
  ),
  'a button that has turned transparent': changes(steps('click "Pay"', heading), [button('Pay'), ['Pay']], {
    faded: [`<div style="opacity:0">${button('Pay')}</div>`, /found (no|"Pay")/],
    besideItsTwin: [
      `<button aria-label="Pay" style="opacity:0">Pay</button>${button('Pay', 'real')}`,
      { hits: ['real'] },
    ],
  }),
  'a checkbox of a form that has faded': changes(
    steps('check "Gift"', heading),
    [`<form><label><input type=checkbox onchange="hit('gift')"> Gift</label></form>`, ['gift']],
    {
      faded: [
        `<form style="opacity:0"><label><input type=checkbox onchange="hit('gift')"> Gift</label></form>`,
        /found|setChecked: Timeout/,
      ],
    },
  ),
  'words that change under an aria-label': changes(
    steps('click "Watch"', heading),
    [`<button aria-label=Watch onclick="hit('on')">Watch</button>`, ['on']],
    {
      stale: [
        `<button aria-label=Watch onclick="hit('off')">Unwatch</button>`,
        { hits: [], fails: /found no/, afresh: false },
      ],
    },
  ),
  'a pane that comes to switch on a timer': changes(
    steps('click "Ben"', 'click "Block"', heading),
    [pane('show()'), ['Ben']],
    { late: [pane('setTimeout(show, 400)'), { hits: ['Ben'] }] },
  ),
  'a select is read back': changes(steps('select "Large" from "Size"', heading), [sizes('')], {
    reset: [sizes(`onchange="value = 'Small'"`), /shows "Small" after "Large"/],
    covered: [`${sizes(`onchange="hit('size')"`)}${CURTAIN}`, /covered/],
  }),
  'a field in a covered frame': changes(steps('fill "Note" with "Hi"', heading), [NOTE_FRAME], {
    covered: [NOTE_FRAME + CURTAIN, /covered/],
  }),
  'a command or a cut-off line proves nothing': changes(
    steps('I should see "shipped"'),
    ['<p>It has shipped today</p>'],
    {
      command: ['<button>Mark as shipped</button>', /did not see/],
      cut: [
        '<p style="width:90px;overflow:hidden;white-space:nowrap">The order that you placed has shipped</p>',
        /did not see/,
      ],
    },
  ),
  'a path is not sought in the query': {
    page: () => '<h1>Shop</h1>',
    body: `await page.goto(page.url() + (variant === 'there' ? 'cart' : 'login?next=/cart')); ${steps('the URL contains "/cart"')}`,
    variants: { there: { hits: [] }, sentAway: { hits: [], fails: /toBeAt/ } },
  },
  'a row of a very long table': changes(
    steps('click "Dismiss" in the "Clerk 700" row', heading),
    [staff(...CLERKS), ['Clerk 700']],
    {
      twin: [staff(['Clerk 700', 'Ann'], ...CLERKS), /found 2|resolved to 2/],
      gone: [staff(...CLERKS.with(700, ['Clerk 7000', 'Ann'])), /no such row/],
    },
  ),
  "the test's own dialogs are left to it": {
    page: () => `<h1>Shop</h1><button onclick="hit(confirm('Sure?'))">Ask</button>`,
    body: `${steps(heading)} await page.click('button');
      const asked = page.context().waitForEvent('dialog').then((dialog) => page.request.get('/api').then(() => dialog.accept()));
      await page.click('button'); await asked;`,
    variants: { plain: { hits: ['false', 'true'] } },
  },
  'a page that the test has written': {
    page: () => '',
    body: `await page.setContent(\`<label>Town <input></label><button onclick="note.textContent = 'Failed'; setTimeout(() => note.remove(), 60)">Save</button><p id=note></p>\`);
      ${steps('fill "Town" with "Riga"', 'click "Save"', 'I should not see "Failed"')}`,
    variants: { plain: { hits: [], fails: /saw "Failed"/ } },
  },
  'calls that overlap': {
    page: () => '<h1>Shop</h1><button>Send</button>',
    body: `void agent.act('click "Send"').catch(() => {}); ${steps(heading)}`,
    variants: { plain: { hits: [], fails: /was still running[^]*Add `await`/ } },
  },
});
