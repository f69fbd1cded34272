import { expect } from '@playwright/test';
import { declareCases } from '../support/cases.js';
import { click, holds } from '../support/stand-in.js';

const button = (label, name = label) => `<button onclick="hit('${name}'); say('Done')">${label}</button>`;
const seeDone = `await agent.assert('I should see "Done"');`;
const act = (instruction) => `await agent.act(${JSON.stringify(instruction)}); ${seeDone}`;

const card = (name, variant) => {
  const inner = `<h3>${name}</h3><p>Joined ${variant === 'plain' ? 3 : 4} days ago</p>${name === 'Bob' && variant === 'buttonless' ? '' : `<div>${button('Remove', name)}</div>`}`;
  return variant === 'restyled'
    ? `<div class="css-9x8y7z"><div><div>${inner}</div></div></div>`
    : `<div class=card>${inner}</div>`;
};
const canvas = (draw) => `<canvas id=board width=500 height=200></canvas><script>
  const pen = board.getContext('2d'); pen.font = '18px "Liberation Sans"'; const areas = [];
  const tile = (name, x, y, label = name) => { pen.fillStyle = '#234'; pen.fillRect(x, y, 120, 40); pen.fillStyle = '#fff'; pen.fillText(label, x + 12, y + 26); areas.push([name, x, y]); };
  board.onclick = (e) => { hit(areas.find(([, x, y]) => e.offsetX >= x && e.offsetX < x + 120 && e.offsetY >= y && e.offsetY < y + 40)?.[0] ?? 'miss'); say('Done'); };
  ${draw}</script>`;
const PRICES = {
  plain: [
    ['Lamp', '24.00'],
    ['Desk', '1,299.50'],
  ],
  changed: [
    ['Chair', '5.00'],
    ['Desk', '80.00'],
    ['Rug', '7.25'],
  ],
};

declareCases({
  'cards that are only divs': {
    page: (variant) =>
      `<div>${({ alone: ['Alice'], buttonless: ['Alice', 'Bob'], restyled: ['Carol', 'Bob', 'Bobby'] }[variant] ?? ['Alice', 'Bob']).map((name) => card(name, variant)).join('')}</div>`,
    body: act('click "Remove" for "Bob"'),
    variants: {
      plain: { hits: ['Bob'] },
      restyled: { hits: ['Bob'] },
      buttonless: { hits: [], fails: /found no/ },
    },
  },
  'a row that was the only one when recorded': {
    page: (variant) =>
      `<ul><li>${variant === 'plain' ? 'Bob Smith' : 'Alice Jones'} ${button('Archive', variant)}</ul>`,
    script: { "archive bob's account": [click('Archive', { last: true })] },
    body: act("archive bob's account"),
    variants: { plain: { hits: ['plain'] }, other: { hits: [], fails: /list that has changed/ } },
  },
  'a grid with no rows': {
    page: (variant) =>
      `<div style="display:grid;grid-template-columns:100px 100px">${(variant === 'plain' ? ['Alice', 'Bob'] : ['Bob', 'Alice']).map((name) => `<span>${name}</span>${name === 'Bob' && variant === 'buttonless' ? '<i></i>' : button('Edit', name)}`).join('')}</div>`,
    body: act('click "Edit" next to "Bob"'),
    variants: {
      plain: { hits: ['Bob'] },
      reordered: { hits: ['Bob'] },
      buttonless: { hits: [], fails: /found no/ },
    },
  },
  'sections, shadow DOM, SVG and contenteditable': {
    page: () => `${['Shipping', 'Billing'].map((name) => `<section><h2>${name}</h2><label>Street: * <input onchange="hit('${name} ' + this.value)"></label></section>`).join('')}
      <div id=host></div><svg width=200 height=40><g onclick="hit('node')"><rect width=200 height=40 fill=#eee /><text x=10 y=25>Start node</text></g></svg>
      <div contenteditable aria-label=Notes onblur="hit(this.textContent)">old</div><div>City <input onchange="hit(this.value)"></div>
      <script>host.attachShadow({ mode: 'open' }).innerHTML = \`${button('Inside')}\`</script>`,
    body: act(
      `The user fills "street" in the "Billing" section with 'x', then fills “Notes” with "new", types "Oslo" into "City", clicks "Start node" and clicks the Inside button`,
    ),
    variants: { plain: { hits: ['Billing x', 'new', 'Oslo', 'node', 'Inside'] } },
  },
  'custom controls': {
    page: () => `<style>li button { display: none } li:hover button { display: inline }</style>
      <div role=combobox aria-label=Size tabindex=0 onclick="sizes.hidden = false">Pick</div>
      <div role=listbox id=sizes hidden onclick="hit(previousElementSibling.textContent = event.target.textContent); this.hidden = true"><div role=option>Large</div><div role=option>Extra Large</div></div>
      <label><input type=checkbox style="display:none" onchange="hit('terms')"><span>Terms</span></label>
      <fieldset><legend>Speed</legend><label><input type=radio name=s onchange="hit('express')">Express</label></fieldset>
      <ul>${['Milk', 'Eggs'].map((name) => `<li><input type=checkbox onchange="hit('got ${name}')"><span>${name}</span> ${button('Drop', `drop ${name}`)}`).join('')}</ul>`,
    body: `${act('select "Large" from "Size", check "Terms", choose "Express", check "Milk" and click "Drop" in the "Eggs" row')} await agent.assert('"Express" is checked');`,
    variants: { plain: { hits: ['Large', 'terms', 'express', 'got Milk', 'drop Eggs'] } },
  },
  'gestures and a download': {
    page: () => `<p ondblclick="hit('double')" oncontextmenu="hit('right'); return false">Notes</p><p onmouseenter="hit('hover')">Account</p>
      <p draggable=true>Card A</p><p ondragover="event.preventDefault()" ondrop="hit('drop'); say('Done')">Column B</p><a download=a.txt href="data:,a">Export</a>`,
    body: act(
      'double-click "Notes", right-click "Notes", hover over "Account", follow "Export" and drag "Card A" to "Column B"',
    ),
    variants: { plain: { hits: ['double', 'right', 'hover', 'drop'] } },
    inspect: ({ spec }) => expect.soft(spec).toContain(`{ opens: 'download' }`),
  },
  'part of a label is no match': {
    page: () =>
      `${button('<b>Save</b> draft', 'draft')} <span style="opacity:0">${button('Save', 'transparent')}</span>`,
    body: act('click "Save"'),
    variants: { plain: { hits: [], fails: /found "Save", but it is hidden/ } },
  },
  'twins are never narrowed to one': {
    page: () => button('Save', 'one') + button('Save', 'two'),
    body: act('click "Save"'),
    variants: { plain: { hits: [], fails: /found 2 of "Save"/ } },
  },
  'a custom select takes only its own options': {
    page: () =>
      `<div role=combobox aria-label=Priority onclick="hit('open')">Pick</div><a href=# onclick="hit('link')">High</a>`,
    body: act('select "High" from "Priority"'),
    variants: { plain: { hits: ['open'], fails: /no option "High"/ } },
  },
  'an optional click stays in its scope': {
    page: () =>
      `${button('Close')}<section><table><tr><td>Bob<td><tr><td>Alice<td>${button('Delete')}</table></section>${button('Sign in')}`,
    body: act(
      'click "Close" in the dialog if it is visible, click "Delete" in the "Bob" row if it is visible, click the Sign in button',
    ),
    variants: { plain: { hits: ['Sign in'] } },
  },
  'an error that takes itself away': {
    page: (variant) =>
      `<p id=note class=toast hidden>Error</p><button onclick="${variant === 'fine' ? '' : 'note.hidden = false; setTimeout(() => note.remove(), 2500)'}">Send</button>`,
    body: `await agent.act('click "Send"'); await agent.assert('I should not see "Error"', { timeout: 4000 });`,
    variants: { fine: { hits: [] }, toast: { hits: [], fails: /Error/ } },
  },
  'transparent text is not visible': {
    page: (variant) => `<p style="opacity:${variant === 'shown' ? 1 : 0}">Saved</p><p>Unsaved</p>`,
    body: `await agent.assert('"Saved" is visible');`,
    variants: { shown: { hits: [] }, transparent: { hits: [], fails: /Saved/ } },
  },
  'a negative check needs its scope': {
    page: (variant) =>
      `<table><tr><td>Alice<td>Overdue<tr><td>${variant === 'gone' ? 'Carol' : 'Bob'}<td>${variant === 'overdue' ? 'Overdue' : 'Paid'}</table>`,
    body: `await agent.assert('"Overdue" is not visible in the "Bob" row');`,
    variants: {
      paid: { hits: [] },
      overdue: { hits: [], fails: /Overdue/ },
      gone: { hits: [], fails: /no such row/ },
    },
  },
  'canvas text': {
    page: (variant) =>
      canvas(
        {
          plain: `tile('Seat 12', 10, 10); tile('Seat 13', 200, 10)`,
          moved: `tile('Seat 13', 10, 10); tile('Seat 12', 300, 120)`,
          gone: `tile('Seat 13', 10, 10)`,
        }[variant],
      ),
    body: `await agent.assert('I should see "Seat 13"'); ${act('click "Seat 12"')}`,
    variants: {
      plain: { hits: ['Seat 12'] },
      moved: { hits: ['Seat 12'] },
      gone: { hits: [], fails: /Seat 12/ },
    },
  },
  'a canvas picture': {
    page: (variant) =>
      canvas(`const [a, b] = ${variant === 'plain' ? '[20, 300]' : '[300, 20]'}; tile('dot', a, 50, ''); tile('square', b, 50, '');
      pen.fillStyle = '#f0f'; pen.arc(a + 60, 70, 11, 0, 7); pen.fill(); pen.fillStyle = '#0f0'; pen.fillRect(b + 50, 60, 20, 20);`),
    script: { 'take the dot': [click('#ff00ff', { last: true })] },
    body: act('take the dot'),
    variants: { plain: { hits: ['dot'] }, swapped: { hits: ['dot'] } },
  },
  'a claim about one row': {
    page: (variant) =>
      `<table cellpadding=14><tr><td>Alice<td>Paid<tr><td>Bob<td>${variant === 'paid' ? 'Paid' : 'Open'}</table>`,
    script: { 'Bob has paid': [holds({ kind: 'text', text: 'Paid', at: 'Paid @ Bob' })] },
    body: `await agent.assert('Bob has paid');`,
    variants: { paid: { hits: [] }, open: { hits: [], fails: /Paid/ } },
  },
  'evidence from the wrong row': {
    page: () => `<table cellpadding=14><tr><td>Alice<td>Paid<tr><td>Bob<td>Open</table>`,
    script: { 'Bob is paid up': [holds('Paid')] },
    body: `await agent.assert('Bob is paid up');`,
    variants: { plain: { hits: [], fails: /another row/ } },
  },
  'evidence that is about something else': {
    page: () => `<p>Desk lamp</p>`,
    script: { 'a Sofa is on offer': [holds('Desk lamp')], 'review: a Sofa is on offer': { answer: 'holds' } },
    body: `await agent.assert('a Sofa is on offer');`,
    variants: { plain: { hits: [], fails: /can pass while the claim is false/ } },
  },
  'a claim about a drawing': {
    page: (variant) =>
      `<svg width=300 height=150><path d="${variant === 'rising' ? 'M0 140L300 10' : 'M0 10L300 140'}" stroke=#f0f stroke-width=6 /></svg>`,
    script: { 'the chart rises': [holds({ kind: 'region', at: '#ff00ff' })] },
    body: `await agent.assert('the chart rises');`,
    variants: { rising: { hits: [] }, falling: { hits: [], fails: /chart rises/ } },
    inspect: ({ plan, spec }) =>
      expect([plan, spec]).toEqual([
        expect.stringContaining('judged once'),
        expect.stringContaining('Judged once'),
      ]),
  },
  extract: {
    page: (
      variant,
    ) => `<p>Order total: $${variant === 'plain' ? '1,323.50' : '92.25'}</p><dl><dt>Customer<dd>${variant === 'plain' ? 'Ada' : 'Grace'}</dl>
      <table><tr><th>Item<th>Price${PRICES[variant].map(([name, price]) => `<tr><td>${name}<td>$${price}`).join('')}</table>`,
    script: {
      'the order': [
        {
          fields: Object.entries({
            total: '$1,323.50',
            customer: 'Ada',
            'items.0.name': 'Lamp',
            'items.0.price': '$24.00',
            'items.1.name': 'Desk',
            'items.1.price': '$1,299.50',
          }).map(([path, text]) => ({ path, text })),
        },
      ],
    },
    body: `const order = await agent.extract('the order', z.object({ total: z.number(), customer: z.string(), items: z.array(z.object({ name: z.string(), price: z.number() })) }));
      expect(order.items.length).toBeGreaterThan(1);
      await page.evaluate((text) => hit(text), [order.total, order.customer, ...order.items.map((item) => item.name + item.price)].join(' '));`,
    variants: {
      plain: { hits: ['1323.5 Ada Lamp24 Desk1299.5'] },
      changed: { hits: ['92.25 Grace Chair5 Desk80 Rug7.25'] },
    },
    inspect: ({ plan }) => expect.soft(plan).not.toMatch(/Ada|Lamp|323/),
  },
  'position, where it is asked for': {
    page: (variant) =>
      `<ul>${(variant === 'plain' ? ['Apple', 'Pear'] : ['Plum', 'Apple']).map((name) => `<li style="margin:20px;list-style:none"><a href=# onclick="hit('${name}'); say('Done')">${name}</a>`).join('')}</ul>`,
    script: { 'open the first result': [click('Apple', { last: true, position: 1 })] },
    body: act('open the first result'),
    variants: { plain: { hits: ['Apple'] }, other: { hits: ['Plum'] } },
  },
});
