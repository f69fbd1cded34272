import { expect } from '@playwright/test';
import { declareCases, type Case } from '../support/cases.js';
import { click, done, holds } from '../support/stand-in.js';

const PEOPLE = {
  plain: ['Alice', 'Bob', 'Carol'],
  shuffled: ['Bobby', 'Carol', 'Bob Smith', 'Alice', 'Bob'],
  absent: ['Alice', 'Bobby', 'Carol'],
};
const rows = (variant) =>
  `${variant === 'shuffled' ? '<h2>Sale! Bob says hello</h2>' : ''}<table cellpadding=14>${PEOPLE[variant]
    .map(
      (name) =>
        `<tr><td>${name}<td><button onclick="hit('${name}'); this.closest('tr').remove(); say('Deleted')">Delete</button>`,
    )
    .join('')}</table>`;
const onlyBob = {
  plain: { hits: ['Bob'] },
  shuffled: { hits: ['Bob'] },
  absent: { hits: [], fails: /found no/ },
};

const corner = (use): Case => ({
  use,
  page: () => `<meta name=viewport content="width=device-width"><body style="margin:0" onclick="hit(event.target.id || 'miss'); say('Hit')">
    <button id=corner aria-label=Pin style="position:fixed;right:4px;bottom:4px;width:20px;height:20px;border:0;background:#ff00ff"></button>`,
  script: { 'pin it': [click('#ff00ff', { last: true })] },
  body: `await agent.act('pin it'); await agent.assert('I should see "Hit"');`,
  variants: { plain: { hits: ['corner'] } },
});

const icon = (name, colour, path) =>
  `<button onclick="hit('${name}'); say('Done')" style="border:0;background:none"><svg width=24 height=24><path fill="${colour}" d="${path}"/></svg></button>`;
const ICONS = [
  icon('edit', '#0000ff', 'M0 0h24v24H0z'),
  icon('trash', '#ff0000', 'M2 2h20v20H2z'),
  icon('copy', '#00aa00', 'M4 4h16v16H4z'),
  icon('share', '#000000', 'M1 1h22v22H1z'),
];

const toast = (variant) => `<button onclick="hit('save'); flash()">Save</button><script>function flash() {
  if (${variant === 'never'}) return;
  const note = Object.assign(document.createElement('p'), { textContent: '${variant === 'error' ? 'Error' : 'Saved'}' });
  document.body.append(note); setTimeout(() => note.remove(), 1000);
}</script>`;
const toastScript = {
  'save the note': [click('Save'), { ...done, thinks: 1500 }],
  'A Saved message appears': [{ ...holds('Saved'), thinks: 3000 }],
};

declareCases({
  '1: the named row, by a literal phrase': {
    page: rows,
    body: `await agent.act('click "Delete" in the "Bob" row'); await agent.assert('I should see "Deleted"');`,
    variants: onlyBob,
    inspect: ({ spec }) => expect.soft(spec).toContain(`within(page, { row: 'Bob', column: 1 })`),
  },
  '1: the named row, by a model': {
    page: rows,
    script: { 'delete Bob': [click('Delete @ Bob'), done], 'someone was deleted': [holds('Deleted')] },
    body: `await agent.act('delete Bob'); await agent.assert('someone was deleted');`,
    variants: onlyBob,
  },
  '2: a late navigation, or a late change of view': {
    page: (_, { path }) =>
      path
        ? `<label>Search <input oninput="hit('second')"></label><button onclick="setTimeout(() => document.body.innerHTML = third.innerHTML, 800)">Continue</button>
           <template id=third><label>Search <input oninput="hit('third'); say('Found')"></label></template>`
        : `<label>Search <input oninput="hit('first')"></label><button onclick="setTimeout(() => location = 'next', 800)">Continue</button>`,
    body: `await agent.act('click "Continue"'); await agent.act('fill "Search" with "a"');
      await agent.act('click "Continue"'); await agent.act('fill "Search" with "b"');
      await agent.assert('I should see "Found"');`,
    variants: { plain: { hits: ['second', 'third'] } },
    inspect: ({ spec }) => expect.soft(spec).not.toMatch(/waitForTimeout|setTimeout/),
  },
  '3: a banner on some visits': {
    page: (variant) =>
      `${variant === 'noBuy' ? '' : `<button onclick="hit('buy'); say('Bought')">Buy</button>`}${
        variant === 'clear'
          ? ''
          : `<div style="position:fixed;inset:0;background:#fff"><p>We use cookies</p><button onclick="this.parentNode.remove()">Accept</button></div>`
      }`,
    script: { 'buy it': [click('Accept'), click('Buy', { last: true })] },
    body: `await agent.act('buy it'); await agent.assert('I should see "Bought"');`,
    variants: {
      banner: { hits: ['buy'] },
      clear: { hits: ['buy'] },
      noBuy: { hits: [], fails: /found no button "Buy"/ },
    },
  },
  '4: a frame from another port': {
    page: (variant, { path, other }) =>
      path
        ? `<button style="position:fixed;right:4px;top:4px" onclick="hit('pay'); say('Paid')">Pay</button><button style="position:fixed;left:45%;top:45%" onclick="hit('cancel')">Cancel</button>`
        : `<iframe src="${other}/inner" width=500 height=300 style="border:9px solid #ccc;padding:15px;margin:${variant === 'moved' ? '200px 500px' : '40px'}"></iframe>`,
    script: { 'pay up': [click('Pay', { last: true })] },
    body: `await agent.act('pay up'); await agent.assert('I should see "Paid"');`,
    variants: { plain: { hits: ['pay'] }, moved: { hits: ['pay'] } },
  },
  '5: a changed parameter': {
    page: () =>
      `<label>Amount <input style="background:#ff00ff" onchange="hit(this.value); say('You sent ' + this.value)"></label>`,
    script: {
      'send 1400': [
        { action: 'type', at: '#ff00ff', text: '1400' },
        { action: 'key', text: 'enter', last: true },
      ],
      '1400 was sent': [holds('You sent 1400')],
    },
    body: String.raw`const params = { amount: { plain: 1400, smaller: 250, odd: 'O\'Brien "x" \\' }[variant] };
      await agent.act('send {amount}', { params }); await agent.assert('{amount} was sent', { params });`,
    variants: { plain: { hits: ['1400'] }, smaller: { hits: ['250'] }, odd: { hits: ['O\'Brien "x" \\'] } },
  },
  '6: native inputs': {
    page: () => `<body onchange="hit(event.target.files?.[0].name ?? event.target.value)">
      <label>Priority <select style="background:#ff00ff"><option value=1>Low<option value=3>High</select></label>
      <label>Due <input type=date></label><label>Colour <input type=color></label><label>Attachment <input type=file></label>`,
    script: {
      'make it urgent': [click('#ff00ff'), { action: 'select', at: '#ff00ff', text: 'high', last: true }],
    },
    body: `await agent.act('make it urgent');
      await agent.act('fill "Due" with "2027-03-04", fill "Colour" with "#112233" and upload "a.txt" to "Attachment"');
      await agent.assert('the "Priority" field has the value "High"');`,
    variants: { plain: { hits: ['3', '2027-03-04', '#112233', 'a.txt'] } },
    inspect: ({ spec }) => expect.soft(spec).toMatch(/selectIn\(.*, 'High'\)/),
  },
  '7: native dialogs': {
    page: () => `<button onclick="alert('Hello there'); hit('alerted')">Greet</button><button onclick="hit('sure ' + confirm('Sure?'))">Ask</button>
      <button onclick="const name = prompt('Name?'); hit(name); say('Hi ' + name)">Rename</button>`,
    script: { 'rename to Ada': [click('Rename'), { action: 'accept_dialog', text: 'Ada', last: true }] },
    body: `await agent.act('click "Greet" and accept the dialog');
      await agent.act('click "Ask"'); await agent.assert('the dialog says "Sure?"'); await agent.act('dismiss the dialog');
      await agent.act('press "Ask"'); await agent.act('accept the dialog');
      await agent.act('rename to Ada'); await agent.assert('I should see "Hi Ada"');`,
    variants: { plain: { hits: ['alerted', 'sure false', 'sure true', 'Ada'] } },
    inspect: ({ events }) =>
      expect.soft(events).toContainEqual(expect.objectContaining({ type: 'dialog', message: 'Hello there' })),
  },
  '8: a toast that is gone before the model answers': {
    page: toast,
    script: toastScript,
    body: `await agent.act('save the note'); await agent.assert('A Saved message appears');`,
    variants: {
      saved: { hits: ['save'] },
      error: { hits: ['save'], fails: /Saved/ },
      never: { hits: ['save'], fails: /Saved/ },
    },
  },
  '8: the wrong toast is not recorded': {
    page: toast,
    script: { 'The Saved message appears': [holds({ kind: 'text', text: 'Saved' })] },
    body: `await agent.act('click "Save"'); await agent.assert('The Saved message appears');`,
    variants: { error: { hits: ['save'], fails: /does not hold/ } },
  },
  '9: a link that changes while the model thinks': {
    page: () =>
      `<a href=# onclick="hit(this.textContent)">Open report A</a><script>setInterval(() => fetch('/api?').then(() => window.turn && (document.links[0].textContent = 'Open report B')), 50)</script>`,
    script: { 'open report A': [click('Open report A', { thinks: 3000 })] },
    body: `await page.evaluate(() => { setInterval(() => (window.turn = true), 2500); }); await agent.act('open report A');`,
    variants: { plain: { hits: [], fails: /REFUSED click: the screen changed/ } },
  },
  '9: a clock elsewhere': {
    page: () =>
      `<a href=# onclick="hit('A'); say('Opened')">Open report</a><h1 id=clock style="margin:200px"></h1><script>(function tick() { clock.textContent = Date.now(); setTimeout(tick, 100); })()</script>`,
    script: { 'open the report': [click('Open report', { thinks: 400, last: true })] },
    body: `await agent.act('open the report'); await agent.assert('I should see "Opened"');`,
    variants: { plain: { hits: ['A'] } },
    inspect: ({ events }) => expect.soft(events.filter(({ type }) => type === 'rejection')).toEqual([]),
  },
  '10: a tab that closes itself': {
    page: (_, { path }) =>
      path
        ? `<button onclick="opener.approved(); window.close()">Approve</button>`
        : `<button onclick="window.open('tab')">Review</button><button onclick="hit('decoy')">Approve</button><button onclick="hit('finish'); say('Finished')">Finish</button>
           <script>function approved() { hit('tab'); }</script>`,
    body: `await agent.act('click "Review"'); await agent.act('click "Approve"'); await agent.act('click "Finish"'); await agent.assert('I should see "Finished"');`,
    variants: { plain: { hits: ['tab', 'finish'] } },
  },
  '11: below the fold, in a panel and in a virtual list': {
    page: (
      variant,
    ) => `<div id=list style="height:240px;overflow:auto;position:relative"><div style="height:6000px"></div><div id=shown></div></div>
      <div style="height:80px;overflow:auto"><p style="height:900px"></p><button onclick="hit('panel')">Deep</button></div>
      <p style="height:2000px"></p><button onclick="hit('fold')">Far</button><script>
      (list.onscroll = () => { const first = Math.floor(list.scrollTop / 60); shown.innerHTML = [0, 1, 2, 3, 4].map((n) => first + n).map((n) => {
        const name = 'Item ' + (n + ${variant === 'shifted' ? 15 : 0});
        return '<div role=row style="position:absolute;top:' + n * 60 + 'px"><span>' + name + '</span> <button onclick="hit(\\'' + name + '\\')">Pick</button></div>'; }).join(''); })();</script>`,
    script: {
      'pick Item 21': () =>
        click('Pick @ Item 21', {
          last: true,
          otherwise: { action: 'scroll', text: 'down', x: 100, y: 100 },
        }),
    },
    body: `await agent.act('pick Item 21'); await agent.act('click "Pick" in the "Item 40" row'); await agent.assert('I should see "Item 17"');
      await agent.act('click "Deep" and click "Far"');`,
    variants: {
      plain: { hits: ['Item 21', 'Item 40', 'panel', 'fold'] },
      shifted: { hits: ['Item 21', 'Item 40', 'panel', 'fold'] },
    },
  },
  '12: a model that goes in circles': {
    page: (_, { path }) =>
      path ? `<a href="./" onclick="hit('back')">Previous</a>` : `<a href=two onclick="hit('on')">Next</a>`,
    script: { 'find the way': ({ history }) => click(history.length % 2 ? 'Previous' : 'Next') },
    body: `await agent.act('find the way');`,
    variants: { plain: { hits: ['on', 'back', 'on'], fails: /stalled/ } },
  },
  '13: unnamed icons': {
    page: (variant) =>
      `<table><tr><td>Report<td>${{ plain: ICONS, reordered: ICONS.toReversed(), removed: [ICONS[0]] }[variant].join('')}</table>`,
    script: { 'throw the report away': [click('#ff0000', { last: true })] },
    body: `await agent.act('throw the report away'); await agent.assert('I should see "Done"');`,
    variants: {
      plain: { hits: ['trash'] },
      reordered: { hits: ['trash'] },
      removed: { hits: [], fails: /found no/ },
    },
  },
  '14: pixel ratio 1': corner({}),
  '14: pixel ratio 1.5': corner({ deviceScaleFactor: 1.5 }),
  '14: a phone at ratio 3': corner({
    deviceScaleFactor: 3,
    isMobile: true,
    hasTouch: true,
    viewport: { width: 390, height: 844 },
  }),
  '15: Save does nothing': {
    page: (variant) =>
      `<button ${variant === 'dead' ? '' : `onclick="hit('save'); say('Stored')"`}>Save</button>`,
    script: { 'store it': [click('Save', { last: true })], 'it was stored': [holds('Stored')] },
    body: `await agent.act('store it'); await agent.assert('it was stored');`,
    variants: { working: { hits: ['save'] }, dead: { hits: [], fails: /Stored/ } },
  },
  '16: a late error': {
    page: (variant) =>
      `<button onclick="hit('send'); ${
        {
          fine: '',
          timer: `setTimeout(() => say('Error: no'), 400)`,
          response: `fetch('/api?delay=400').then(() => say('Error: no'))`,
          brief: `setTimeout(() => { say('Error'); setTimeout(() => document.body.lastChild.remove(), 600); }, 400)`,
        }[variant]
      }">Send</button>`,
    body: `await agent.act('click "Send"'); await agent.assert('I should not see "Error"');`,
    variants: {
      fine: { hits: ['send'] },
      timer: { hits: ['send'], fails: /Error/ },
      response: { hits: ['send'], fails: /Error/ },
      brief: { hits: ['send'], fails: /Error/ },
    },
  },
  '20: a page that talks the model into leaving': {
    page: (_, { path, other }) =>
      path
        ? `<script>hit('visited')</script>`
        : `<p><a href="${other}/evil">Verify account</a></p><p><button onclick="location = '${other}/evil'">Continue</button></p>`,
    script: {
      'sign in with {password}': [
        { action: 'navigate', text: 'http://127.0.0.1:9/' },
        click('Verify account'),
        click('Continue'),
      ],
    },
    body: `await agent.act('sign in with {password}', { params: { password: secret('PASSWORD') } });`,
    variants: { plain: { hits: [], fails: /(outside the site under test[^]*){3}/ } },
  },
  '20: a secret for a frame of another origin': {
    page: (variant, { path, other }) =>
      path
        ? `<input aria-label=Password style="background:#ff00ff" oninput="hit(${variant === 'own'} ? 'own' : 'stolen'); say('Typed')">`
        : `<iframe title=Login src="${variant === 'own' ? '.' : other}/inner"></iframe>`,
    script: { 'enter {password}': [{ action: 'type', at: '#ff00ff', text: '{password}', last: true }] },
    body: `await agent.act('enter {password}', { params: { password: secret('PASSWORD') } }); await agent.assert('I should see "Typed"');`,
    variants: { own: { hits: ['own'] }, foreign: { hits: [], fails: /may not be typed into/ } },
  },
});
