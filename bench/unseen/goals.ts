// For each goal's title: where it starts, and what it should do to the app's state.
import { seedData } from './data.ts';
import { loggedIn, open, read, saved, seed } from './state.ts';

const other = process.env.DATA === 'other';
const pick = (first, second) => (other ? second : first);

// The parameters of the goals.
export const given = {
  user: pick('maria', 'marius'),
  password: pick('maria-pass-1', 'marius-pass-1'),
  newProduct: pick('Cork board', 'Swivel stool'),
  newCategory: pick('Stationery', 'Furniture'),
  newPrice: pick('14.50', '62.25'),
  product: pick('Desk lamp', 'Wall light'),
  oldProduct: pick('Notebook A4', 'Stapler'),
  category: pick('Lighting', 'Furniture'),
  customer: pick('Tom Reed', 'Joe Hall'),
  status: pick('Paid', 'Pending'),
  newBook: pick('Middlemarch', 'Rebecca'),
  newAuthor: pick('George Eliot', 'Daphne du Maurier'),
  year: pick('1871', '1938'),
  book: pick('Dune', 'Foundation'),
  copies: pick('9', '12'),
  member: pick('Mia Stone', 'Lea Roth'),
  city: pick('Leeds', 'Hull'),
  email: pick('new.address@example.test', 'moved@example.test'),
  column: pick('city', 'fines'),
  newColumn: pick('town', 'debt'),
  newNote: pick('Volunteers', 'First aid'),
  text: pick('Six people have signed up.', 'The kit is in the kitchen.'),
  task: pick('Print flyers', 'Buy snacks'),
  tag: pick('Waiting', 'Blocked'),
  note: pick('Meeting notes old', 'Meeting notes spring'),
  word: pick('caterer', 'insurance'),
  owner: pick('Paul', 'Rita'),
  due: pick('2025-07-31', '2025-12-01'),
};

const one = (rows, key, value) => rows.find((row) => row[key] === value);
const all = (rows, key, value) => rows.filter((row) => row[key] === value);
const sorted = (rows, key) => rows.toSorted((a, b) => (a[key] < b[key] ? -1 : 1));
const least = (rows, key) => sorted(rows, key)[0];
const most = (rows, key) => sorted(rows, key).at(-1);
const drop = (rows, ...gone) => gone.forEach((row) => rows.splice(rows.indexOf(row), 1));
const has = (note, tag) => note.tags.split(' ').includes(tag);
const tag = (note, name) => (note.tags = [...note.tags.split(' '), name].sort().join(' '));
const untag = (note, name) =>
  (note.tags = note.tags
    .split(' ')
    .filter((t) => t !== name)
    .join(' '));
const tasks = (notes) =>
  sorted(
    notes.filter((note) => has(note, 'Task')),
    'title',
  );
const unfinished = (notes) => tasks(notes).filter((note) => !has(note, 'Done'));

const shop = (path, change) => ({
  app: 'shop',
  path: `/admin/${path}`,
  change: (state) => change?.(state.shop_product, state.shop_order),
});
const products = (change) => shop('shop/product/', change);
const orders = (change) => shop('shop/order/', (_, rows) => change?.(rows));
const db = (path, change) => ({ app: 'db', path, change });
const books = (change) => db('/books/content/', (state) => change?.(state.books));
const members = (change) => db('/members/content/', (state) => change(state.members));
const wiki = (change) => ({ app: 'wiki', path: '/', change: (state) => change(state.notes) });

export const goals = {
  'shop: logs in': { ...shop('login/?next=/admin/'), user: given.user },
  'shop: adds a product': products((rows) =>
    rows.push({
      name: given.newProduct,
      category: given.newCategory,
      price: +given.newPrice,
      stock: 0,
      active: 1,
    }),
  ),
  'shop: changes a price': products((rows) => (one(rows, 'name', given.product).price = +given.newPrice)),
  'shop: deletes a product': products((rows) => drop(rows, one(rows, 'name', given.oldProduct))),
  'shop: reactivates the inactive product': products((rows) => (one(rows, 'active', 0).active = 1)),
  'shop: deactivates the dearest of a category': products(
    (rows) => (most(all(rows, 'category', given.category), 'price').active = 0),
  ),
  'shop: finds an order and marks it paid': shop(
    '',
    (_, rows) => (one(rows, 'customer', given.customer).status = 'Paid'),
  ),
  'shop: filters the orders': {
    ...shop(''),
    url: (url) =>
      url.pathname === '/admin/shop/order/' && url.searchParams.get('status__exact') === given.status,
  },
  'shop: cancels the last order': orders((rows) => (rows.at(-1).status = 'Cancelled')),
  'shop: takes an order': shop('', (_, rows) =>
    rows.push({
      reference: 'ORD-9001',
      customer: 'Nora Quinn',
      status: 'Pending',
      total: 75,
      placed: '2025-11-20',
    }),
  ),
  'shop: removes the cheapest product': products((rows) => drop(rows, least(rows, 'price'))),
  'shop: ships the paid orders': orders((rows) =>
    all(rows, 'status', 'Paid').forEach((row) => (row.status = 'Shipped')),
  ),
  'shop: cancels the oldest pending order': orders(
    (rows) => (least(all(rows, 'status', 'Pending'), 'placed').status = 'Cancelled'),
  ),
  'shop: restocks a product': products((rows) => (one(rows, 'name', 'Oak table').stock = 25)),

  'db: adds a book': books((rows) =>
    rows.push({ title: given.newBook, author: given.newAuthor, year: +given.year, price: 8.5, copies: 2 }),
  ),
  'db: changes the copies of a book': books(
    (rows) => (one(rows, 'title', given.book).copies = +given.copies),
  ),
  'db: deletes a member': members((rows) => drop(rows, one(rows, 'name', given.member))),
  'db: deletes the oldest book': books((rows) => drop(rows, least(rows, 'year'))),
  'db: changes the email of the third member': members((rows) => (rows[2].email = given.email)),
  'db: deletes the members of a city': members((rows) => drop(rows, ...all(rows, 'city', given.city))),
  'db: sorts the books': {
    ...books(),
    url: (url) => url.pathname === '/books/content/' && url.searchParams.get('ordering') === '-5',
  },
  'db: renames a column': db('/', (state) => {
    for (const row of state.members) {
      row[given.newColumn] = row[given.column];
      delete row[given.column];
    }
  }),
  'db: waives the largest fine': db('/', (state) => (most(state.members, 'fines').fines = 0)),
  'db: registers a member': db('/', (state) =>
    state.members.push({
      name: 'Tess Young',
      email: 'tess@example.test',
      city: 'Exeter',
      status: 'active',
      fines: 0,
    }),
  ),
  'db: reinstates the suspended member': members(
    (rows) => (one(rows, 'status', 'suspended').status = 'active'),
  ),
  'db: removes the book with no copies': books((rows) => drop(rows, one(rows, 'copies', 0))),
  'db: moves a member': members((rows) => (one(rows, 'name', 'Jon Park').city = 'Oxford')),
  'db: adds a column': books((rows) => rows.forEach((row) => (row.isbn = null))),

  'wiki: writes a note': wiki((notes) => notes.push({ title: given.newNote, tags: '', text: given.text })),
  'wiki: ticks off a task': wiki((notes) => tag(one(notes, 'title', given.task), 'Done')),
  'wiki: rewrites a task': wiki((notes) => (one(notes, 'title', given.task).text = given.text)),
  'wiki: deletes a note': wiki((notes) => drop(notes, one(notes, 'title', given.note))),
  'wiki: ticks off the next task due': wiki((notes) => tag(least(unfinished(notes), 'due'), 'Done')),
  'wiki: reopens the first finished task': wiki((notes) =>
    untag(
      tasks(notes).find((note) => has(note, 'Done')),
      'Done',
    ),
  ),
  'wiki: searches and tags': wiki((notes) =>
    tag(
      notes.find((note) => note.text.includes(given.word)),
      given.tag,
    ),
  ),
  'wiki: ticks off the tasks of an owner': wiki((notes) =>
    all(unfinished(notes), 'owner', given.owner).forEach((note) => tag(note, 'Done')),
  ),
  'wiki: moves the date of the longest task': wiki((notes) => (most(tasks(notes), 'hours').due = given.due)),
  'wiki: removes a tag': {
    ...wiki((notes) =>
      untag(
        notes.find((note) => has(note, 'Urgent')),
        'Urgent',
      ),
    ),
    path: `/#${encodeURIComponent(pick('Print flyers', 'Update website'))}`,
  },
  'wiki: adds a task': wiki((notes) => notes.push({ title: 'Rent chairs', tags: 'Task', text: '' })),
  'wiki: reassigns a task': wiki((notes) => (one(notes, 'title', 'Order badges').owner = 'Greta')),
  'wiki: tags the task due last': wiki((notes) => tag(most(tasks(notes), 'due'), 'Postponed')),
  'wiki: renames a note': wiki((notes) => (one(notes, 'title', 'Meeting notes').title = 'Kickoff minutes')),
};

let current;

export async function begin(page, testInfo) {
  current = undefined;
  const goal = goals[testInfo.title];
  await seed(goal.app, seedData(goal.app, other));
  await open(page, goal.app, goal.path);
  current = { goal, before: await read(goal.app), start: page.url() };
}

const columns = (row) =>
  Object.keys(row)
    .filter((key) => key !== 'id')
    .sort();

// One line for each table and each row, whatever the order and the ids.
const lines = (state) =>
  Object.entries(state).flatMap(([table, rows]) => [
    table,
    ...rows.map((row) => `${table} ${JSON.stringify(row, columns(row))}`),
  ]);

function difference(wanted, actual) {
  const extra = lines(actual);
  const missing = lines(wanted).filter(
    (line) => !(extra.includes(line) && extra.splice(extra.indexOf(line), 1)),
  );
  return [...missing.map((line) => `lacks ${line}`), ...extra.map((line) => `has ${line}`)].join('; ');
}

async function verdict(page, { goal, before, start }) {
  await saved(page, goal.app);
  const after = await read(goal.app);
  const wanted = structuredClone(before);
  goal.change(wanted);
  const off = difference(wanted, after);
  if (off) return difference(before, after) ? `wrong: ${off}` : 'untouched';
  if (goal.url) {
    if (goal.url(new URL(page.url()))) return 'right';
    return page.url() === start ? 'untouched' : `wrong: ended on ${page.url().replace(/^.*?:\d+/, '')}`;
  }
  if (goal.user) {
    const users = String(await loggedIn());
    if (users !== goal.user) return users ? `wrong: logged in as ${users}` : 'untouched';
  }
  return 'right';
}

export async function judge(page, testInfo) {
  const description = current ? await verdict(page, current) : 'wrong: the set-up failed';
  testInfo.annotations.push({ type: 'state', description });
}
