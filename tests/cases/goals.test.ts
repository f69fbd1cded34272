// A model states its reasons as data, and they hold on other data. The models here are stand-ins.
import { expect } from '@playwright/test';
import { declareCases, type Case } from '../support/cases.js';
import { batch } from '../support/stand-in.js';

/** Each variant is a page with its hits, or with the error of a test that touches nothing. The first is recorded. */
function goal(words, turns, pages, more = {}): Case {
  const outcome = (each) => (each instanceof RegExp ? { hits: [], fails: each } : { hits: each });
  return {
    page: (variant) => pages[variant][0],
    body: `await agent.act(${JSON.stringify(words)}); await expect(page).toHaveURL(/case/);`,
    script: { [words]: turns },
    variants: Object.fromEntries(Object.entries(pages).map(([name, [, each]]) => [name, outcome(each)])),
    ...more,
  };
}

const click = (ref, more = {}) => ({ action: 'click', ref: `<<${ref}>>`, ...more });
const shop = (prices) =>
  `<ul>${Object.entries(prices)
    .map(
      ([name, price]) =>
        `<li><a href="#${name}" onclick="hit('open ${name}')">${name}</a> <i class=price>$${price}</i> <button onclick="hit('${name}')">Buy</button>`,
    )
    .join('')}</ul>`;
const users = (states) =>
  `<table><tr><th>Name<th>Active<th>${Object.entries(states)
    .map(([name, state]) => `<tr><td>${name}<td>${state}<td><button onclick="hit('${name}')">Delete</button>`)
    .join('')}</table>`;
const results = (...names) =>
  `<div class=results>${names.map((name) => `<a href=# onclick="hit('${name}')">${name}</a> `).join('')}</div>`;
const report = (delay) =>
  `<button onclick="note.textContent = 'Working'; setTimeout(() => note.textContent = 'Ready', ${delay})">Build</button><p id=note></p><button onclick="hit(note.textContent)">Fetch</button>`;

declareCases({
  'the least price': goal(
    'buy the cheapest',
    [batch(click('Desk > Buy', { rule: 'least(like(<<$20>>))' }))],
    {
      recorded: [shop({ Floor: 40, Desk: 20 }), ['Desk']],
      nowDearest: [shop({ Floor: 40, Desk: 90, Wall: 100 }), ['Floor']],
      tie: [shop({ Floor: 40, Desk: 40 }), /found 2|strict mode/],
    },
  ),
  'a link whose words are data': goal(
    'open the dearest',
    [batch(click('Floor', { rule: 'greatest(like(<<$20>>))' }))],
    {
      recorded: [shop({ Floor: 40, Desk: 20 }), ['open Floor']],
      others: [shop({ Floor: 4, Wall: 9 }), ['open Wall']],
    },
  ),
  'a rule over a column': goal(
    'delete the inactive user',
    [batch(click('Bob > Delete', { rule: 'equal(column("Active"), "No")' }))],
    {
      recorded: [users({ Ann: 'Yes', Bob: 'No' }), ['Bob']],
      other: [users({ Ann: 'No', Bob: 'Yes' }), ['Ann']],
      none: [users({ Ann: 'Yes', Bob: 'Yes' }), /no item for which its rule is true/],
    },
  ),
  'every item that a rule fits': goal(
    'delete the inactive users',
    [batch(click('Bob > Delete', { rule: 'equal(column("Active"), "No")', all: true }))],
    {
      recorded: [users({ Ann: 'Yes', Bob: 'No', Cy: 'No' }), ['Bob', 'Cy']],
      rowsGo: [
        users({ Ann: 'No', Bob: 'No', Cy: 'Yes', Di: 'No' }).replaceAll(
          'onclick="',
          `onclick="this.closest('tr').remove();`,
        ),
        ['Ann', 'Bob', 'Di'],
      ],
      none: [users({ Ann: 'Yes' }), /no item/],
    },
  ),
  'the position of a lone result': goal('open the top hit', [batch(click('Oak', { position: 1 }))], {
    recorded: [results('Oak'), ['Oak']],
    others: [results('Elm', 'Oak'), ['Elm']],
  }),
  'a position': goal('delete the last user', [batch(click('Bob > Delete', { position: -1 }))], {
    recorded: [users({ Ann: 'Yes', Bob: 'No' }), ['Bob']],
    longer: [users({ Bob: 'No', Ann: 'Yes', Cy: 'Yes' }), ['Cy']],
  }),
  'a reason that is not true of the item is refused': goal(
    'buy the best value',
    [batch(click('Floor > Buy', { rule: 'least(like(<<$20>>))' }))],
    {
      recorded: [shop({ Floor: 40, Desk: 20 }), /rule is not true/],
    },
  ),
  'a form is one answer': goal(
    'sign up Ada',
    [
      batch(
        { action: 'type', ref: '<<Name>>', text: 'Ada' },
        { action: 'select', ref: '<<Plan>>', text: 'Pro' },
        { action: 'check', ref: '<<Terms>>' },
        click('Join'),
      ),
    ],
    {
      recorded: [
        `<label>Name <input id=who></label><div role=combobox aria-label=Plan id=plan onclick="list.hidden = false">Free</div>
         <ul role=listbox id=list hidden onclick="plan.textContent = event.target.textContent; this.hidden = true"><li role=option>Free<li role=option>Pro</ul>
         <div style="height:1500px"></div><label><input type=checkbox id=terms>Terms</label><button onclick="hit([who.value, plan.textContent, terms.checked].join())">Join</button>`,
        ['Ada,Pro,true'],
      ],
    },
    { inspect: ({ events }) => expect(events.filter(({ type }) => type === 'decision')).toHaveLength(1) },
  ),
  'a batch stops at a target that has changed': goal(
    'archive it',
    [batch(click('Next'), click('Archive')), { action: 'fail' }, { action: 'fail' }],
    {
      recorded: [
        `<button onclick="other.textContent = 'Erase'">Next</button><button id=other onclick="hit('other')">Archive</button>`,
        /REFUSED click: the screen changed/,
      ],
    },
  ),
  'a wait that the goal needed is stored': goal(
    'fetch the report',
    [{ actions: [click('Build')] }, { action: 'wait' }, batch(click('Fetch'))],
    {
      recorded: [report(3000), ['Ready']],
      slower: [report(4500), ['Ready']],
    },
  ),
  '"done" with no action is proved by a check': goal(
    'be subscribed',
    [{ actions: [{ action: 'done', text: 'checked(control("News"))' }] }],
    {
      recorded: ['<label><input type=checkbox checked>News</label>', []],
      notSo: ['<label><input type=checkbox>News</label>', /News/],
    },
  ),
  '"done" on its word alone fails': goal('save my profile', [{ action: 'done' }], {
    recorded: ['<button>Save</button>', /nothing was done/],
  }),
});
