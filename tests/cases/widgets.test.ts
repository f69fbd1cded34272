// Kinds of markup that real apps use in place of plain controls.
import { expect } from '@playwright/test';
import { declareCases } from '../support/cases.js';
import { click, holds } from '../support/stand-in.js';

const does = (name) => `onclick="hit('${name}'); say('Done')"`;
const seeDone = `await agent.assert('I should see "Done"');`;
const act = (instruction) => `await agent.act(${JSON.stringify(instruction)}); ${seeDone}`;
const dropdown = (caption, shown, options) => `<div><label>${caption}</label>
  <div role=combobox onclick="lastElementChild.hidden = !lastElementChild.hidden; if (event.target.role === 'option') firstElementChild.textContent = event.target.textContent"><div>${shown}</div>
  <div hidden>${options.map((option) => `<div role=option ${does(`${caption} ${option}`)}>${option}</div>`).join('')}</div></div></div>`;

declareCases({
  'a name that ends in an ellipsis': {
    page: () =>
      `<input placeholder="Search..." oninput="hit(this.value)"><button ${does('dots')}>Save…</button><button ${does('plain')}>Save</button>`,
    body: act('fill "Search" with "lamp" and click "Save"'),
    variants: { plain: { hits: ['lamp', 'plain'] } },
  },
  'icons named by a tooltip, or by a text for small screens': {
    page: () => `<button data-tooltip-content=Archive ${does('archive')}>&#9633;</button>
      <div aria-label=Create aria-haspopup=menu ${does('create')}>+<span hidden>Create</span></div>`,
    body: act('click "Archive" and click "Create"'),
    variants: { plain: { hits: ['archive', 'create'] } },
  },
  'captions that are not tied to their fields': {
    page: (
      variant,
    ) => `<div><label for="" style="cursor:pointer"><span>Repeat</span></label><select onchange="hit(this.value)"><option>never<option>daily</select></div>
      <div><label for=once>&nbsp;</label><input id=once type=checkbox onchange="hit('once')"><span>Only once</span></div>
      ${dropdown('Size', variant === 'plain' ? 'Small' : 'Medium', ['Small', 'Large'])}${dropdown('Shade', 'Small', ['Small', 'Large'])}`,
    body: act('select "daily" from "Repeat", check "Only once" and select "Large" from "Size"'),
    variants: {
      plain: { hits: ['daily', 'once', 'Size Large'] },
      preset: { hits: ['daily', 'once', 'Size Large'] },
    },
    inspect: ({ plan }) => expect.soft(plan).not.toContain('Small'),
  },
  'a dialog with no role': {
    page: (variant) => `<label>Name <input oninput="hit('page')"></label>
      <div class="modal front" ${variant === 'closed' ? 'hidden' : ''}><label>Name <input oninput="hit('dialog'); say('Done')"></label></div>`,
    body: act('fill "Name" with "Ada" in the dialog'),
    variants: { open: { hits: ['dialog'] }, closed: { hits: [], fails: /no such dialog/ } },
  },
  'a link that a class disables': {
    page: (variant) => `<a href=# class="deploy ${variant}">Deploy</a>`,
    body: `await agent.assert('"Deploy" is enabled');`,
    variants: { ready: { hits: [] }, disabled: { hits: [], fails: /Deploy/ } },
  },
  'a heading named like a hidden button': {
    page: () => `<h2>Export</h2><button hidden>Export</button>`,
    body: act('click "Export"'),
    variants: { plain: { hits: [], fails: /it is hidden/ } },
  },
  'things that must be absent, and come after the recording': {
    page: (variant, { path }) =>
      path === 'framed'
        ? '<button aria-label=Delete>x</button><button>Purge</button>'
        : `<p>Orders</p>${{ icon: '<button aria-label=Delete>x</button>', framed: '<iframe src=framed></iframe>', concealed: '<iframe hidden src=framed></iframe>' }[variant] ?? ''}`,
    body: `await agent.assert('I should not see the "Purge" button'); await agent.assert('I should not see "Delete"');`,
    variants: {
      plain: { hits: [] },
      icon: { hits: [], fails: /Delete/ },
      framed: { hits: [], fails: /Purge/ },
      concealed: { hits: [] },
    },
  },
  'a request with an id that has no digit': {
    page: (variant) =>
      `<button onclick="fetch('/api/mail/${variant === 'other' ? 'xKqWbbTz' : 'GQRgLfIZ'}', { method: 'DELETE' }).then(() => { hit('delete'); say('Done') })">Delete</button>`,
    body: act('click "Delete"'),
    variants: { plain: { hits: ['delete'] }, other: { hits: ['delete'] } },
  },
  'a shared worker, whose request never ends': {
    page: () => `<script>new SharedWorker('/api/worker.js')</script><button ${does('save')}>Save</button>`,
    body: `const began = Date.now(); ${act('click "Save"')} await agent.assert('I should not see "Error"'); expect(Date.now() - began).toBeLessThan(4900);`,
    variants: { plain: { hits: ['save'] } },
  },
  'controls that are shown before their script has come': {
    page: (
      variant,
    ) => `<button>Save</button><script>onload = () => document.body.append(Object.assign(document.createElement('script'), {
        src: '/api/app.js?delay=${variant === 'slow' ? 600 : 0}',
        onload: () => (document.querySelector('button').onclick = () => { hit('save'); say('Done'); }),
      }))</script>`,
    body: act('click "Save"'),
    variants: { fast: { hits: ['save'] }, slow: { hits: ['save'] } },
  },
  'a check that follows an action which a model took over': {
    page: (variant) =>
      `<button onclick="hit('store'); say('${variant}')" style="width:40px;height:30px;border:0;background:#ff00ff"></button>`,
    script: { 'click "Keep" and "Kept" is visible': [click('#ff00ff', { last: true })] },
    body: `await agent.act('click "Keep" and "Kept" is visible'); await expect(page.getByRole('button')).toBeVisible();`,
    variants: { Kept: { hits: ['store'] }, Lost: { hits: ['store'], fails: /Kept/ } },
  },
  'a boolean that only words give': {
    page: () => `<p id=stock>Out of stock</p>`,
    script: { 'the stock': [{ fields: [{ path: 'inStock', text: 'Out of stock' }] }] },
    body: `await agent.extract('the stock', z.object({ inStock: z.boolean() }));`,
    variants: { plain: { hits: [], fails: /Extract the text/ } },
  },
  'a picture of a region that shows a secret': {
    page: () => `<div id=card style="position:relative"><svg width=300 height=150><path d="M0 140L300 10" stroke=#f0f stroke-width=6 /></svg>
      <input aria-label=Key style="position:absolute;left:0"></div>`,
    script: { 'the line rises': () => holds({ kind: 'region', at: '#ff00ff' }) },
    body: `await agent.act('fill "Key" with {key}', { params: { key: secret('PASSWORD') } }); await agent.assert('the line rises');`,
    variants: { plain: { hits: [], fails: /would show a secret/ } },
  },
});
