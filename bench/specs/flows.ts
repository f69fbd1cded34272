// Flows on real apps, each about one named item among others.
import { apps, mails, nodes, seedMail, seedNodeRed } from '../real/tests/apps.js';

const shop = {
  items: ['Desk lamp', 'Floor lamp', 'Oak chair'],
  row: 'li, tr',
  /** The ids that can change without breaking the app. By default, those in its rows. */
  ownIds: 'main *, header *',
  async open(page, names, inCart = false) {
    const products = names.map((name) => ({
      id: name,
      name,
      price: name.length,
      note: 'Made to last',
      colour: '#f6c667',
    }));
    await page.route('**/api/*', async (route) => {
      const response = await route.fetch();
      await route.fulfill({ response, json: { ...(await response.json()), products } });
    });
    await page.request.post(`${apps.shop}/api/login`, { data: { user: 'ada', password: 'lumen-demo' } });
    for (const id of inCart ? names : []) await page.request.post(`${apps.shop}/api/add`, { data: { id } });
    await page.goto(`${apps.shop}/${inCart ? 'cart' : ''}`);
    await page.locator('h1').waitFor();
  },
  state: async (page) => (await page.request.get(`${apps.shop}/api/state`)).json(),
};
const cart = { ...shop, open: (page, names) => shop.open(page, names, true) };

const todo = (build) => ({
  items: ['Buy milk', 'Walk dog', 'Pay rent'],
  row: 'li',
  async open(page, names) {
    await page.goto(`${apps.todo}/examples/${build}/`);
    for (const name of names) {
      await page.fill('#new-todo', name);
      await page.press('#new-todo', 'Enter');
    }
  },
  state: (page) => page.evaluate(() => Object.values(localStorage).join()),
});

const mail = {
  items: ['Invoice', 'Welcome', 'Reminder'],
  row: 'li',
  async open(page, names) {
    await seedMail(names);
    await page.goto(apps.mail);
    await page.locator('.email-item').first().waitFor();
  },
  state: mails,
};

const red = {
  items: ['Alpha', 'Beta', 'Gamma'],
  row: 'g.red-ui-flow-node-group',
  ownIds: 'g.red-ui-flow-node-group *',
  async open(page, names) {
    await seedNodeRed(names);
    await page.goto(apps.red);
    await page.locator('.red-ui-flow-node-label').first().waitFor();
    await page.locator('#red-ui-loading-progress').waitFor({ state: 'hidden' });
  },
  state: nodes,
};

const inRow = (page, row, name) => page.locator(row).filter({ has: page.getByText(name, { exact: true }) });
const isCompleted = (stored, name) =>
  new RegExp(`"${name}"[^{}]*"completed":true|"completed":true[^{}]*"${name}"`).test(stored);

/**
 * `literal` and `goal` say the same in two ways. `moves` is what a stand-in model does for the goal.
 * `shows` or `hides` is the check, and `reached` asks the app itself. `controls` are all that may be
 * operated, in the item's own row and elsewhere. `label` is the text that a change renames.
 */
export const FLOWS = [
  {
    name: 'shop: add to cart',
    app: shop,
    item: 'Floor lamp',
    literal: 'click "Add to cart" for "Floor lamp" and follow "Cart"',
    goal: 'put the Floor lamp in the cart and open the cart',
    moves: (page) => [
      ['click', inRow(page, 'li', 'Floor lamp').getByRole('button')],
      ['click', page.locator('a[href="/cart"]')],
    ],
    shows: 'Total: $10.00',
    controls: { inRow: '[data-post=add]', elsewhere: 'a[href="/cart"]' },
    label: 'Add to cart',
    reached: (state) => state.cart['Floor lamp'] === 1,
  },
  {
    name: 'shop: remove',
    app: cart,
    item: 'Floor lamp',
    literal: 'click "Remove" in the "Floor lamp" row',
    goal: 'take the Floor lamp out of the cart',
    moves: (page) => [['click', inRow(page, 'tr', 'Floor lamp').getByRole('button')]],
    hides: 'Floor lamp',
    controls: { inRow: '[data-post=remove]' },
    label: 'Remove',
    reached: (state) => !state.cart['Floor lamp'],
  },
  {
    name: 'shop: order',
    app: cart,
    item: 'Oak chair',
    literal:
      'click "Remove" for "Oak chair", press "Check out", fill "Full name" with "Ada", select "Express" from "Shipping" and press "Place order"',
    goal: 'order all but the Oak chair for Ada, by express',
    moves: (page) => [
      ['click', inRow(page, 'tr', 'Oak chair').getByRole('button')],
      ['click', page.getByText('Check out')],
      ['type', page.locator('#name'), 'Ada'],
      ['select', page.locator('select'), 'Express'],
      ['click', page.getByText('Place order')],
    ],
    shows: 'Shipping: Express',
    hides: 'Oak chair',
    controls: {
      inRow: '[data-post=remove]',
      elsewhere: '[data-go], [name=name], [name=shipping], form button',
    },
    label: 'Place order',
    reached: (state) => state.orders.length === 1,
  },
  ...['vanillajs', 'backbone'].map((build) => ({
    name: `todomvc ${build}: complete`,
    app: todo(build),
    item: 'Walk dog',
    literal: 'check "Walk dog" and follow "Completed"',
    goal: 'mark Walk dog as done and show the completed ones',
    moves: (page) => [
      ['click', inRow(page, 'li', 'Walk dog').locator('.toggle')],
      ['click', page.locator('a[href$=completed]')],
    ],
    shows: 'Walk dog',
    hides: 'Buy milk',
    controls: { inRow: '.toggle', elsewhere: 'a[href$=completed]', inOtherRows: true },
    label: 'Completed',
    reached: (stored) => isCompleted(stored, 'Walk dog'),
  })),
  {
    name: 'todomvc react: delete',
    app: todo('react'),
    item: 'Pay rent',
    literal: 'click the button in the "Pay rent" row',
    goal: 'delete Pay rent',
    moves: (page) => [
      ['hover', page.getByText('Pay rent', { exact: true })],
      ['click', inRow(page, 'li', 'Pay rent').locator('.destroy')],
    ],
    hides: 'Pay rent',
    controls: { inRow: '.destroy' },
    label: 'Pay rent',
    reached: (stored) => !stored.includes('"Pay rent"'),
  },
  {
    name: 'maildev: read',
    app: mail,
    item: 'Invoice',
    literal: 'click "Invoice"',
    goal: 'open the Invoice mail',
    moves: (page) => [['click', page.locator('.email-item .title', { hasText: 'Invoice' })]],
    shows: 'Body of Invoice.',
    controls: { inRow: '.email-item-link' },
    label: 'Invoice',
    reached: (all) => all.some(({ subject, read }) => subject === 'Invoice' && read),
  },
  {
    name: 'node-red: rename',
    app: red,
    item: 'Beta',
    literal: 'double-click "Beta", fill the Name field with "Omega", click "Done" and click "Deploy"',
    goal: 'rename the Beta node to Omega and deploy',
    moves: (page) => [
      ['double_click', page.locator('.red-ui-flow-node-label', { hasText: 'Beta' })],
      ['type', page.locator('#node-input-name'), 'Omega'],
      ['click', page.locator('#node-dialog-ok')],
      ['click', page.locator('#red-ui-header-button-deploy')],
    ],
    shows: 'Successfully deployed',
    controls: {
      inRow: 'g.red-ui-flow-node-group',
      elsewhere: '#node-input-name, #node-dialog-ok, #red-ui-header-button-deploy',
      inOtherRows: true,
    },
    label: 'Done',
    reached: (all) => all.some(({ name }) => name === 'Omega'),
  },
];
