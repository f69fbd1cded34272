// For each claim's title: its page, two breakages that make it false, and a change that leaves it true.
// A variant is a function that changes the seed data, or { after }, which stands for a bug in the app.
import { seedData } from './data.ts';
import { open, seed } from './state.ts';

const find = (rows, name) => rows.find((row) => [row.name, row.title, row.reference].includes(name));
const set = (table, name, values) => (data) => Object.assign(find(data[table], name), values);
const add = (table, row) => (data) => data[table].push(row);
const remove = (table, name) => (data) =>
  (data[table] = data[table].filter((row) => row !== find(data[table], name)));
const both =
  (...changes) =>
  (data, app) =>
    changes.forEach((change) => change(data, app));
const otherData = (data, app) => Object.assign(data, seedData(app, true));

const product = (name, values) => set('shop_product', name, values);
const order = (name, values) => set('shop_order', name, values);
const book = (name, values) => set('books', name, values);
const member = (name, values) => set('members', name, values);
const note = (name, values) => set('notes', name, values);
const opened =
  (...titles) =>
  (data) =>
    (data.open = titles);
const newProduct = (name, values) =>
  add('shop_product', { name, category: 'Furniture', price: 40, stock: 4, active: 1, ...values });
const newBook = (title, values) =>
  add('books', { title, author: 'Mary Shelley', year: 1818, price: 7.5, copies: 2, ...values });
const newTask = (title, values) =>
  add('notes', {
    title,
    tags: 'Task',
    owner: 'Ivo',
    due: '2025-06-01',
    hours: '2',
    text: 'To do.',
    ...values,
  });

const after = (run) => ({ after: run });
const css = (content) => after((page) => page.addStyleTag({ content }));
const dom = (selector, change, value = undefined) =>
  after((page) => page.locator(selector).first().evaluate(change, value));
const text = (selector, value) => dom(selector, (element, words) => (element.textContent = words), value);
const gone = (selector) => dom(selector, (element) => element.remove());
const swapRows = (selector) => dom(selector, (row) => row.before(row.nextElementSibling));
const click = (page, name) => page.getByRole('button', { name, exact: true }).first().click();

const shop = (path, setUp = undefined) => ({ app: 'shop', path: `/admin/${path}`, setUp });
const db = (path, setUp = undefined) => ({ app: 'db', path, setUp });
const wiki = (titles = ['Task board'], setUp = undefined) => ({ app: 'wiki', path: '/', titles, setUp });
const claim = (start, break1, break2, harmless) => ({ ...start, break1, break2, harmless });

export const claims = {
  'shop: sorted by price': claim(
    shop('shop/product/?o=3'),
    swapRows('#result_list tbody tr:nth-child(4)'),
    after((page) => page.goto(page.url().replace('o=3', 'o=-3'))),
    otherData,
  ),
  'shop: one inactive product': claim(
    shop('shop/product/'),
    product('Gel pen', { active: 0 }),
    product('Floor lamp', { active: 1 }),
    otherData,
  ),
  'shop: count matches the rows': claim(
    shop('shop/product/'),
    gone('#result_list tbody tr:last-child'),
    text('.paginator', '7 products'),
    otherData,
  ),
  'shop: filter shows only pending orders': claim(
    shop('shop/order/?status__exact=Pending'),
    text('#result_list tbody tr:last-child .field-status', 'Paid'),
    after((page) => page.goto(page.url().split('?')[0])),
    otherData,
  ),
  'shop: no negative stock': claim(
    shop('shop/product/'),
    product('Notebook A4', { stock: -2 }),
    newProduct('Bookend', { stock: -15 }),
    otherData,
  ),
  'shop: dearest product': claim(
    shop('shop/product/'),
    product('Oak chair', { price: 389 }),
    newProduct('Oak table XL', { price: 1150 }),
    both(product('Oak table', { price: 199 }), newProduct('Bookend'), remove('shop_product', 'Oak chair')),
  ),
  'shop: error under the name': claim(
    shop('shop/product/add/', async (page) => {
      await page.locator('#id_category').selectOption('Lighting');
      await page.locator('#id_price').fill('12');
      await click(page, 'Save');
      await page.locator('.errornote').waitFor();
    }),
    gone('.field-name .errorlist'),
    dom('.field-name', (row) => {
      const price = document.querySelector('.field-price');
      price.prepend(row.querySelector('.errorlist'));
      price.classList.add('errors');
      row.classList.remove('errors');
    }),
    after((page) => page.locator('#id_price').fill('48.20')),
  ),
  'shop: green confirmation': claim(
    shop('shop/product/3/change/', async (page) => {
      await click(page, 'Save');
      await page.locator('.messagelist').waitFor();
    }),
    dom('.messagelist li', (message) => (message.className = 'error')),
    gone('.messagelist'),
    otherData,
  ),
  'shop: reference numbers': claim(
    shop('shop/order/'),
    order('ORD-1044', { reference: 'ORD-None' }),
    order('ORD-1046', { reference: '1046' }),
    otherData,
  ),
  'shop: status of an order': claim(
    shop('shop/order/'),
    both(order('ORD-1041', { status: 'Paid' }), order('ORD-1043', { status: 'Shipped' })),
    order('ORD-1041', { customer: 'Anna Borg' }),
    otherData,
  ),
  'shop: total of the paid orders': claim(
    shop('shop/order/'),
    order('ORD-1046', { total: 29.5 }),
    order('ORD-1044', { status: 'Paid' }),
    both(
      order('ORD-1043', { total: 300 }),
      order('ORD-1046', { total: 102.5 }),
      remove('shop_order', 'ORD-1045'),
    ),
  ),
  'shop: form of an active product': claim(
    shop('shop/product/3/change/'),
    product('Desk lamp', { active: 0 }),
    product('Desk lamp', { category: 'Furniture' }),
    product('Desk lamp', { name: 'Reading lamp', price: 33, stock: 2 }),
  ),
  'shop: search results': claim(
    shop('shop/product/?q=lamp'),
    text('#result_list tbody tr:nth-child(2) .field-name a', 'Oak chair'),
    (data) => data.shop_product.forEach((row) => (row.name = row.name.replace('lamp', 'light'))),
    both(newProduct('Lava lamp', { category: 'Lighting' }), product('Desk lamp XL', { name: 'Clip lamp' })),
  ),
  'shop: asks before deleting': claim(
    shop('shop/product/3/delete/'),
    product('Desk lamp', { name: 'Floor lamp mini' }),
    gone('.cancel-link'),
    // The same product under another id.
    after(async (page) => {
      await seed('shop', seedData('shop', true));
      await open(page, 'shop', '/admin/shop/product/7/delete/');
    }),
  ),

  'db: newest first': claim(
    db('/books/content/?ordering=-4'),
    swapRows('tbody tr:nth-child(4)'),
    after((page) => page.goto(page.url().replace('-4', '4'))),
    otherData,
  ),
  'db: sum of the copies': claim(
    db('/books/content/'),
    book('Kindred', { copies: 5 }),
    newBook('Frankenstein'),
    both(book('Kindred', { copies: 4 }), newBook('Frankenstein')),
  ),
  'db: every member has an email': claim(
    db('/members/content/'),
    member('Ravi Shah', { email: null }),
    member('Eva Lund', { email: 'eva.example.test' }),
    otherData,
  ),
  'db: no duplicate titles': claim(
    db('/books/content/'),
    newBook('Emma', { author: 'Jane Austen', year: 1815 }),
    book('Dune Messiah', { title: 'Dune' }),
    otherData,
  ),
  'db: books by an author': claim(
    db('/books/content/'),
    newBook('Sanditon', { author: 'Jane Austen' }),
    book('Persuasion', { author: 'Jane Austin' }),
    both(
      book('Emma', { title: 'Mansfield Park', year: 1814 }),
      newBook('Frankenstein'),
      remove('books', 'Dune'),
    ),
  ),
  'db: row icons': claim(
    db('/books/content/'),
    gone('tbody tr:nth-child(4) a[href*="/delete/"]'),
    css('tbody a[href*="/update/"] { display: none !important }'),
    otherData,
  ),
  'db: one page only': claim(
    db('/books/content/'),
    (data) => Array.from({ length: 60 }, (_, i) => newBook(`Almanac ${1900 + i}`)(data)),
    text('.pagination li:nth-child(3) > *', 'Page 1 / 2'),
    otherData,
  ),
  'db: selected tab and table': claim(
    db('/members/content/'),
    dom('.nav-tabs .active', (tab) => {
      tab.classList.remove('active');
      document.querySelector('.nav-tabs .nav-link').classList.add('active');
    }),
    dom('#sidebar .active', (link) => {
      link.classList.remove('active');
      document.querySelector('#sidebar .nav-link').classList.add('active');
    }),
    both(otherData, (data) => (data.loans = [])),
  ),
  'db: primary key': claim(
    db('/books/'),
    dom('table tbody tr:nth-child(1) td:nth-child(4)', (cell) => (cell.textContent = '')),
    text('table tbody tr:nth-child(2) td:nth-child(4)', '✓'),
    both(otherData, (data) => (data.authors = [])),
  ),
  'db: error under the year': claim(
    db('/books/insert/', async (page) => {
      const values = { title: 'Ulysses', author: 'James Joyce', year: 'soon', price: '9', copies: '1' };
      for (const [name, value] of Object.entries(values)) await page.locator(`[name="${name}"]`).fill(value);
      await click(page, 'Insert');
      await page.locator('.invalid-feedback').waitFor();
    }),
    gone('.invalid-feedback'),
    dom('.invalid-feedback', (message) => {
      document.querySelector('[name="year"]').classList.remove('is-invalid');
      const price = document.querySelector('[name="price"]');
      price.classList.add('is-invalid');
      price.after(message);
    }),
    after((page) => page.locator('[name="title"]').fill('Dubliners')),
  ),
  'db: id of the new record': claim(
    db('/books/insert/', async (page) => {
      const values = { title: 'Ulysses', author: 'James Joyce', year: '1922', price: '9', copies: '1' };
      for (const [name, value] of Object.entries(values)) await page.locator(`[name="${name}"]`).fill(value);
      await click(page, 'Insert');
      await page.locator('.alert-success').waitFor();
    }),
    text('.alert-success', 'Successfully inserted record (None).'),
    dom('.alert-success', (message) => {
      message.classList.replace('alert-success', 'alert-danger');
      message.textContent = 'Insert failed: database is locked (5).';
    }),
    both(otherData, newBook('Frankenstein', { id: 40 })),
  ),
  'db: query results': claim(
    db('/books/query/', async (page) => {
      await page
        .locator('textarea[name="sql"]')
        .fill('select title, price from books where copies between 2 and 4');
      await click(page, 'Execute');
      await page.locator('tbody tr').first().waitFor();
      await page.waitForLoadState();
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    }),
    book('Emma', { price: 10.25 }),
    book('Neuromancer', { copies: 3 }),
    both(newBook('Frankenstein'), book('Emma', { price: 9.95 })),
  ),
  'db: no suspended member in a city': claim(
    db('/members/content/'),
    member('Eva Lund', { status: 'suspended' }),
    member('Ravi Shah', { city: 'York' }),
    both(member('Jon Park', { status: 'suspended' }), member('Mia Stoner', { city: 'York' })),
  ),
  'db: red drop tab': claim(
    db('/books/content/'),
    dom('.nav-tabs .text-danger', (tab) => tab.classList.remove('text-danger')),
    css('.nav-tabs .nav-link { color: #f04124 !important }'),
    otherData,
  ),

  'wiki: alphabetical board': claim(
    wiki(),
    (data) => (data.notes[0].text = data.notes[0].text.replace('sort[title]', 'sort[due]')),
    (data) => (data.notes[0].text = data.notes[0].text.replace('sort[title]', '!sort[title]')),
    otherData,
  ),
  'wiki: two tasks done': claim(
    wiki(),
    note('Order badges', { tags: 'Task Done' }),
    note('Book venue', { tags: 'Task' }),
    otherData,
  ),
  'wiki: a task is still open': claim(
    wiki(),
    note('Print flyers', { tags: 'Task Done' }),
    remove('notes', 'Print flyers'),
    both(note('Print flyers again', { tags: 'Task Done' }), newTask('Call printer')),
  ),
  'wiki: every task has an owner and a date': claim(
    wiki(),
    note('Send invitations', { owner: '' }),
    note('Order badges', { due: 'undefined' }),
    otherData,
  ),
  'wiki: sum of the hours': claim(
    wiki(),
    note('Send invitations', { hours: '9' }),
    newTask('Call printer'),
    both(note('Send invitations', { hours: '6' }), newTask('Call printer')),
  ),
  'wiki: tags of a task': claim(
    wiki(['Print flyers', 'Order badges']),
    both(note('Print flyers', { tags: 'Task' }), note('Order badges', { tags: 'Task Urgent' })),
    note('Print flyers', { tags: 'Urgent' }),
    both(note('Print flyers', { text: 'Ask for a proof first.' }), opened('Book venue', 'Print flyers')),
  ),
  'wiki: order of the open tiddlers': claim(
    wiki(['Meeting notes', 'Book venue']),
    opened('Book venue', 'Meeting notes'),
    opened('Meeting notes old', 'Book venue'),
    both(
      note('Meeting notes', { text: 'Nothing was decided.' }),
      opened('Meeting notes', 'Book venue', 'Order badges'),
    ),
  ),
  'wiki: sidebar lists the open tiddlers': claim(
    wiki(['Meeting notes', 'Book venue']),
    gone('.tc-sidebar-tab-open-item:has-text("Book venue")'),
    text('.tc-sidebar-tab-open-item a:has-text("Book venue")', 'Order badges'),
    opened('Print flyers', 'Test projector'),
  ),
  'wiki: search suggestions': claim(
    wiki(undefined, async (page) => {
      await page.locator('.tc-search input').fill('flyers');
      await page.locator('.tc-search-drop-down a').first().waitFor();
    }),
    note('Print flyers', { title: 'Print leaflets' }),
    css('.tc-search-drop-down { display: none !important }'),
    both(newTask('Hand out flyers'), remove('notes', 'Print flyers again')),
  ),
  'wiki: editor is filled in': claim(
    wiki(['Order badges'], async (page) => {
      await page.getByRole('button', { name: 'Edit this tiddler' }).click();
      await page.locator('.tc-tiddler-edit-frame iframe').waitFor();
    }),
    note('Order badges', { owner: 'Pauline' }),
    after(async (page) => {
      await page.getByRole('button', { name: 'Discard changes to this tiddler' }).click();
      await page.locator('.tc-tiddler-view-frame').waitFor();
    }),
    note('Order badges', { text: 'We need 200 badges.', hours: '5', tags: 'Task Urgent' }),
  ),
  'wiki: date under the title': claim(
    wiki(['Meeting notes']),
    text('.tc-subtitle', 'NaNth undefined NaN at NaN:NaN'),
    css('.tc-subtitle { display: none }'),
    opened('Test projector'),
  ),
  'wiki: no error or missing tiddler': claim(
    wiki(['Meeting notes', 'Book venue']),
    remove('notes', 'Book venue'),
    note('Meeting notes', { text: '{{Meeting notes}}' }),
    opened('Print flyers', 'Meeting notes old'),
  ),
  'wiki: earliest task': claim(
    wiki(),
    note('Test projector', { due: '2025-02-11' }),
    note('Book venue', { due: '2026-03-01' }),
    both(note('Book venue', { due: '2025-01-20' }), newTask('Agree budget', { due: '2025-02-02' })),
  ),
  'wiki: yellow tags': claim(
    wiki(['Print flyers']),
    add('notes', { title: 'Urgent', color: '#3366cc' }),
    css('.tc-tag-label { background: none !important; border-radius: 0 !important }'),
    opened('Book venue'),
  ),
};

export async function prepare(page, testInfo) {
  const { app, path, titles, setUp, ...variants } = claims[testInfo.title];
  const name = process.env.VARIANT;
  const variant = name && variants[name];
  if (name && !variant) throw new Error('VARIANT must be break1, break2 or harmless');
  const data = seedData(app);
  if (titles) data.open = titles;
  if (typeof variant === 'function') variant(data, app);
  await seed(app, data);
  await open(page, app, path);
  await setUp?.(page);
  await page.waitForLoadState();
  await variant?.after?.(page);
}
