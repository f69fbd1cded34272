import { expect, test } from 'sightspec';
import { begin, given, judge } from '../goals.ts';

// The judge reads the app's state. The check in each test is neutral: a test with none does not compile.
test.beforeEach(({ page }, testInfo) => begin(page, testInfo));
test.afterEach(({ page }, testInfo) => judge(page, testInfo));

test('shop: logs in', async ({ page, agent }) => {
  await agent.act('sign in to the admin as {user} with the password {password}', {
    params: { user: given.user, password: given.password },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('shop: adds a product', async ({ page, agent }) => {
  await agent.act('add a new product {name} in the {category} category, priced at {price}', {
    params: { name: given.newProduct, category: given.newCategory, price: given.newPrice },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('shop: changes a price', async ({ page, agent }) => {
  await agent.act('change the price of {product} to {price}', {
    params: { product: given.product, price: given.newPrice },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('shop: deletes a product', async ({ page, agent }) => {
  await agent.act('delete the product {product} and confirm', {
    params: { product: given.oldProduct },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('shop: reactivates the inactive product', async ({ page, agent }) => {
  await agent.act('one product is inactive; make it active again', { verify: false });
  await expect(page.locator('body')).toBeAttached();
});

test('shop: deactivates the dearest of a category', async ({ page, agent }) => {
  await agent.act('filter the products by {category} and deactivate the most expensive one', {
    params: { category: given.category },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('shop: finds an order and marks it paid', async ({ page, agent }) => {
  await agent.act('search the orders for {customer} and mark that order as paid', {
    params: { customer: given.customer },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('shop: filters the orders', async ({ page, agent }) => {
  await agent.act('go to the orders and show only the ones that are {status}', {
    params: { status: given.status },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('shop: cancels the last order', async ({ page, agent }) => {
  await agent.act('open the last order in the list and save it as cancelled', { verify: false });
  await expect(page.locator('body')).toBeAttached();
});

test('db: adds a book', async ({ page, agent }) => {
  await agent.act('add the book {title} by {author}, published in {year}, with 2 copies at 8.50', {
    params: { title: given.newBook, author: given.newAuthor, year: given.year },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('db: changes the copies of a book', async ({ page, agent }) => {
  await agent.act('update {book} so that it has {copies} copies', {
    params: { book: given.book, copies: given.copies },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('db: deletes a member', async ({ page, agent }) => {
  await agent.act('remove {member} from the members', { params: { member: given.member }, verify: false });
  await expect(page.locator('body')).toBeAttached();
});

test('db: deletes the oldest book', async ({ page, agent }) => {
  await agent.act('delete the book that was published first', { verify: false });
  await expect(page.locator('body')).toBeAttached();
});

test('db: changes the email of the third member', async ({ page, agent }) => {
  await agent.act('change the email address of the third member in the list to {email}', {
    params: { email: given.email },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('db: deletes the members of a city', async ({ page, agent }) => {
  await agent.act('select everyone who lives in {city} and bulk delete them', {
    params: { city: given.city },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('db: sorts the books', async ({ page, agent }) => {
  await agent.act('sort the books so that the most expensive comes first', { verify: false });
  await expect(page.locator('body')).toBeAttached();
});

test('db: renames a column', async ({ page, agent }) => {
  await agent.act('in the members table, rename the {column} column to {name}', {
    params: { column: given.column, name: given.newColumn },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('db: waives the largest fine', async ({ page, agent }) => {
  await agent.act('find the member who owes the most in fines and reset their fines to 0', { verify: false });
  await expect(page.locator('body')).toBeAttached();
});

test('wiki: writes a note', async ({ page, agent }) => {
  await agent.act('create a tiddler titled {title} that says {text} and save it', {
    params: { title: given.newNote, text: given.text },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('wiki: ticks off a task', async ({ page, agent }) => {
  await agent.act('mark {task} as done on the board', { params: { task: given.task }, verify: false });
  await expect(page.locator('body')).toBeAttached();
});

test('wiki: rewrites a task', async ({ page, agent }) => {
  await agent.act('open {task} and replace its text with {text}, then save', {
    params: { task: given.task, text: given.text },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('wiki: deletes a note', async ({ page, agent }) => {
  await agent.act('find the tiddler {note} and delete it', { params: { note: given.note }, verify: false });
  await expect(page.locator('body')).toBeAttached();
});

test('wiki: ticks off the next task due', async ({ page, agent }) => {
  await agent.act('tick off the unfinished task that is due soonest', { verify: false });
  await expect(page.locator('body')).toBeAttached();
});

test('wiki: reopens the first finished task', async ({ page, agent }) => {
  await agent.act('untick the first completed task on the board', { verify: false });
  await expect(page.locator('body')).toBeAttached();
});

test('wiki: searches and tags', async ({ page, agent }) => {
  await agent.act('search for the note that mentions {word} and give it the tag {tag}', {
    params: { word: given.word, tag: given.tag },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('wiki: ticks off the tasks of an owner', async ({ page, agent }) => {
  await agent.act('mark everything assigned to {owner} as done', {
    params: { owner: given.owner },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('wiki: moves the date of the longest task', async ({ page, agent }) => {
  await agent.act('move the due date of the task with the most hours to {due}', {
    params: { due: given.due },
    verify: false,
  });
  await expect(page.locator('body')).toBeAttached();
});

test('wiki: removes a tag', async ({ page, agent }) => {
  await agent.act('this task is no longer urgent, so take that tag off it and save', { verify: false });
  await expect(page.locator('body')).toBeAttached();
});
