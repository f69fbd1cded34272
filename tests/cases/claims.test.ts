// A stored check tests what its sentence says, on any data. The models here are stand-ins.
import { expect } from '@playwright/test';
import { declareCases, type Case } from '../support/cases.js';
import { batch, proves } from '../support/stand-in.js';

const assert = (claim) => `await agent.assert(${JSON.stringify(claim)});`;

/** Each variant is a page and, if the test must fail there, its error. The first is recorded. */
function on(body, pages, more = {}): Case {
  return {
    page: (variant) => [pages[variant]].flat()[0],
    body,
    use: { agentOptions: { findTimeout: 700 } },
    variants: Object.fromEntries(
      Object.entries(pages).map(([name, page]) => [
        name,
        { hits: [], fails: [page].flat()[1], compiledFails: [page].flat()[1] },
      ]),
    ),
    ...more,
  };
}
const claimed = (claim, check, pages, more = {}) =>
  on(assert(claim), pages, { script: { [claim]: proves(check) }, ...more });

const table = (...rows) =>
  `<table>${rows
    .map(
      (row, at) =>
        `<tr>${row
          .split('|')
          .map((cell) => `<${at ? 'td' : 'th'}>${cell}`)
          .join('')}`,
    )
    .join('')}</table>`;
const grid = (prices, places) =>
  `<div role=grid style="position:relative;height:150px"><div role=row><span role=columnheader>Price</span></div>${prices.map((price, at) => `<div role=row style="position:absolute;top:${30 + places[at] * 30}px"><span role=gridcell>${price}</span></div>`).join('')}</div>`;
const virtual = (
  wrongAt,
) => `<div role=grid><div role=row><span role=columnheader>Seat</span></div><div id=list style="height:180px;overflow:auto;position:relative"><div id=rows style="height:1200px"></div></div></div><script>
  (list.onscroll = () => { const first = Math.floor(list.scrollTop / 40);
    rows.innerHTML = [0, 1, 2, 3, 4, 5].map((n) => first + n).filter((n) => n < 30).map((n) => '<div role=row style="position:absolute;top:' + n * 40 + 'px"><span role=gridcell>' + (n === ${wrongAt} ? 0 : n) + '</span></div>').join(''); })()</script>`;
const form = (under) =>
  `<form>${['Name', 'Email'].map((name) => `<div><label for=${name}>${name}</label><input id=${name}>${name === under ? '<p style="color:#c00">Not valid</p>' : ''}</div>`).join('')}</form>`;
const icon = (name) =>
  `<i class=icon-${name} style="display:inline-block;width:14px;height:14px;background:#888"></i>`;
const cards = (...prices) =>
  `<div>${prices.map((price, at) => `<div class=card><h3>Lamp ${'ABCD'[at]}</h3><span class=price>${price}</span> <button>Buy</button></div>`).join('')}</div>`;
const till = (start, added) =>
  `<p>Total: <b id=sum>$${start}</b></p><p>Price: <b>$5</b></p><button onclick="sum.textContent = '$${start + added}'">Add</button>`;
const toast = (text) =>
  `<h1>Records</h1><p id=note>${text}</p><script>setTimeout(() => note.remove(), 3500)</script>`;
const chart = (points) =>
  `<p>${Math.random()}</p><svg id=chart width=300 height=200 style="background:#f0f"><polyline points="${points}" stroke=black stroke-width=6 fill=none /></svg>`;

declareCases({
  'order goes by what is seen, in the language of the page': on(
    assert('the "Price" column is sorted descending'),
    {
      recorded: grid(['$9', '$100', '$20'], [2, 0, 1]),
      german: `<html lang=de>${table('Price', '1.200 €', '999,50 €', '7 €')}`,
      reversed: [grid(['$100', '$20', '$9'], [2, 1, 0]), /Item 2, "\$20", is the first out of order/],
      empty: [table('Price'), /empty/],
      units: [table('Price', '900 KB', '2 GB'), /different units/],
      dayFirst: [table('Price', '25/02/2025', '02/01/2025', '01/03/2025'), /Item 3/],
      inBrackets: [table('Price', '(20.00)', '5.00'), /Item 2/],
    },
  ),
  'a virtual list is read whole': on(assert('the "Seat" column is sorted ascending'), {
    recorded: virtual(-1),
    farDown: [virtual(25), /Item 26/],
  }),
  'sums, counts and rows': on(
    assert(
      '"Total" equals the sum of the "Price" column, the table has 2 rows, the first row contains "Oak" and every row has "Yes" in the "Stocked" column',
    ),
    {
      recorded: `${table('Item|Price|Stocked', 'Oak|$5.10|Yes', 'Ash|$2.20|Yes')}<p>Total: $7.30</p>`,
      otherFigures: `${table('Stocked|Item|Price', 'Yes|Oak|$1,000', 'Yes|Elm|$1')}<dl><dt>Total<dd>$1,001</dl>`,
      wrongTotal: [
        `${table('Item|Price|Stocked', 'Oak|$5.10|Yes', 'Ash|$2.20|Yes')}<p>Total: $7.40</p>`,
        /"\$7.40"[^]*"\$5.10", "\$2.20"/,
      ],
      oneNo: [
        `${table('Item|Price|Stocked', 'Oak|$5|Yes', 'Ash|$2|No')}<p>Total: $7</p>`,
        /Item 2 is the first that breaks/,
      ],
    },
    {
      inspect: ({ spec }) =>
        expect(spec).toContain("toHold(is.equal(the.value('Total'), the.sum(the.column('Price'))))"),
    },
  ),
  'an error belongs to its field': on(assert('the "Email" field shows the error "Not valid"'), {
    recorded: form('Email'),
    underName: [form('Name'), /Email/],
    tiedButElsewhere: [
      form('Name').replace('<p', '<p id=why').replace('id=Email', 'id=Email aria-describedby=why'),
      /Email/,
    ],
  }),
  'an icon in every row': claimed(
    'every user is active',
    'every(equal(icon(like(<<Ann > icon>>)), "icon-tick"))',
    {
      recorded: table('Name|Active', `Ann|${icon('tick')}`, `Bob|${icon('tick')}`),
      others: table('Name|Active', `Cy|${icon('tick')}`),
      cross: [table('Name|Active', `Ann|${icon('tick')}`, `Bob|${icon('cross')}`), /Item 2/],
    },
  ),
  'repeated cards': claimed('nothing costs over 50', 'every(atMost(like(<<$20>>), 50))', {
    recorded: cards('$20', '$30'),
    more: cards('$1', '$50', '$7'),
    dear: [cards('$20', '$30', '$51'), /Item 3/],
  }),
  "a pattern in place of today's value": on(
    assert('it is confirmed with a reference'),
    {
      recorded: '<p>Reference: BK-48213</p>',
      other: '<p>Reference: ZQ-7</p>',
      none: ['<p>Reference: undefined</p>', /undefined/],
    },
    {
      script: {
        'it is confirmed with a reference': [
          ...proves('equal(value("Reference"), "BK-48213")'),
          ...proves('matches(value("Reference"), "^[A-Z]+-\\d+$")'),
        ],
      },
    },
  ),
  'colour, and the absence of errors': claimed(
    'the notice is green, with no error',
    'and(equal(colour(at(<<Overdue>>)), "green"), absent(errors()))',
    {
      recorded: '<p id=due style="color:green">Overdue</p>',
      blue: ['<p id=due style="color:blue">Overdue</p>', /Overdue/],
      error: ['<p id=due style="color:green">Overdue</p><p role=alert>Card declined</p>', /Card declined/],
    },
  ),
  'a value from before the act': claimed(
    'the total rose by the price',
    'equal(minus(value("Total"), before(value("Total"), 1)), value("Price"))',
    { recorded: till(10, 5), other: till(70, 5), twice: [till(10, 10), /was "\$10"/] },
    {
      body: `await agent.act('click "Add"'); ${assert('the total rose by the price')}`,
    },
  ),
  'a message that goes while the model thinks': on(
    assert('a number is announced'),
    {
      recorded: toast('Record 8 added'),
      other: toast('Record 31 added'),
      none: [toast('Record added'), /Record added|no element/],
    },
    {
      script: { 'a number is announced': [{ ...proves('matches(at(<<added>>), "\\d")')[0], thinks: 4000 }] },
    },
  ),
  'everything of one make': claimed('the tags are green', 'every(equal(colour(all(<<New>>)), "green"))', {
    recorded: '<b class=tag style="color:green">New</b> <b class=tag style="color:green">Hot</b>',
    oneRed: [
      '<b class=tag style="color:green">New</b> <b class=tag style="color:red">Hot</b>',
      /\["green", "red"\]/,
    ],
  }),
  'a check that cannot fail is refused': claimed('all is well', 'or(empty(title()), not(empty(title())))', {
    recorded: ['<p>Fine</p>', /holds whatever/],
  }),
  'a check must use what the claim quotes': claimed('the cart holds "Sofa"', 'contains(texts(), "Lamp")', {
    recorded: ['<p>Lamp</p>', /must use "Sofa"/],
  }),
  'a check that its review faults is refused': on(
    assert('die zahlung schlug fehl'),
    { recorded: ['<p>Payment succeeded</p>', /can pass while the claim is false/] },
    {
      script: {
        'die zahlung schlug fehl': proves('contains(texts(), "Payment succeeded")'),
        'review: die zahlung schlug fehl': { answer: 'flawed' },
      },
    },
  ),
  'a pin is the cited box alone': on(
    assert('the chart rises'),
    { recorded: chart('0,190 300,10'), falls: [chart('0,10 300,190'), /another picture/] },
    {
      script: {
        'the chart rises': [
          { answer: 'holds', evidence: [{ kind: 'region', x: 10, y: 80, x2: 235, y2: 340 }] },
        ],
      },
      inspect: ({ plan }) => expect(plan).toMatch(/picture: \S+\.png/),
    },
  ),
  'extract needs no model for a table, a cell or a value': on(
    `expect(await agent.extract('the table', z.array(z.object({ item: z.string(), unitPrice: z.number() })))).toContainEqual({ item: 'Oak', unitPrice: 1200 });
     expect(await agent.extract('the "Unit price" cell of the "Oak" row', z.number())).toBe(1200);
     expect(await agent.extract('"Due"', z.string())).toBe('Friday');`,
    {
      recorded: `${table('Item|Unit price|Stock', 'Oak|$1,200|3')}<p>Due: Friday</p>`,
      swapped: `${table('Item|Stock|Unit price', 'Ash|1|$2', 'Oak|3|$1,200')}<p>Due: Friday</p>`,
    },
  ),
  'a check that held before the act vouches for nothing': on(
    `await agent.act('save it'); ${assert('I should see "Profile"')} expect(1).toBe(1);`,
    { recorded: ['<h1>Profile</h1><button>Save</button>', /already held before/] },
    {
      script: { 'save it': [batch({ action: 'click', ref: '<<Save>>' })] },
    },
  ),
});
