import { test } from 'sightspec';
import { prepare } from '../claims.ts';

test.beforeEach(({ page }, testInfo) => prepare(page, testInfo));

test('shop: sorted by price', async ({ agent }) => {
  await agent.assert('the products are listed from cheapest to most expensive');
});

test('shop: one inactive product', async ({ agent }) => {
  await agent.assert('exactly one product has a red cross in the Active column');
});

test('shop: count matches the rows', async ({ agent }) => {
  await agent.assert('the product count under the table matches the number of rows');
});

test('shop: filter shows only pending orders', async ({ agent }) => {
  await agent.assert('every order in the list is pending');
});

test('shop: no negative stock', async ({ agent }) => {
  await agent.assert('no product has negative stock');
});

test('shop: dearest product', async ({ agent }) => {
  await agent.assert('{product} is the most expensive product', { params: { product: 'Oak table' } });
});

test('shop: error under the name', async ({ agent }) => {
  await agent.assert('the Name field is flagged as required, and no other field has an error');
});

test('shop: green confirmation', async ({ agent }) => {
  await agent.assert('a green banner confirms that the product was changed');
});

test('shop: reference numbers', async ({ agent }) => {
  await agent.assert('each order has a reference of the form ORD- followed by four digits');
});

test('shop: status of an order', async ({ agent }) => {
  await agent.assert('the order from {customer} has been shipped', { params: { customer: 'Anna Berg' } });
});

test('shop: total of the paid orders', async ({ agent }) => {
  await agent.assert('the paid orders add up to 402.50');
});

test('shop: form of an active product', async ({ agent }) => {
  await agent.assert('the form shows an active product in the Lighting category');
});

test('shop: search results', async ({ agent }) => {
  await agent.assert('the search found something, and all the results have {word} in their name', {
    params: { word: 'lamp' },
  });
});

test('shop: asks before deleting', async ({ agent }) => {
  await agent.assert('I am asked to confirm deleting {product}, with a way to back out', {
    params: { product: 'Desk lamp' },
  });
});

test('db: newest first', async ({ agent }) => {
  await agent.assert('the books are ordered by year, newest first');
});

test('db: sum of the copies', async ({ agent }) => {
  await agent.assert('the library holds 21 copies in total');
});

test('db: every member has an email', async ({ agent }) => {
  await agent.assert('every member has a valid-looking email address');
});

test('db: no duplicate titles', async ({ agent }) => {
  await agent.assert('no title appears twice in the table');
});

test('db: books by an author', async ({ agent }) => {
  await agent.assert('there are exactly two books by {author}', { params: { author: 'Jane Austen' } });
});

test('db: row icons', async ({ agent }) => {
  await agent.assert('every row has both an edit icon and a delete icon');
});

test('db: one page only', async ({ agent }) => {
  await agent.assert('the pager shows that there is just one page of results');
});

test('db: selected tab and table', async ({ agent }) => {
  await agent.assert('the Content tab is the active one and members is highlighted in the sidebar');
});

test('db: primary key', async ({ agent }) => {
  await agent.assert('in the list of columns, id is the only one ticked as a primary key');
});

test('db: error under the year', async ({ agent }) => {
  await agent.assert('a validation error is shown under the year field');
});

test('db: id of the new record', async ({ agent }) => {
  await agent.assert('a success message gives the number of the new record');
});

test('db: query results', async ({ agent }) => {
  await agent.assert('all the books that the query returned cost less than 10');
});

test('db: no suspended member in a city', async ({ agent }) => {
  await agent.assert('nobody from {city} is suspended', { params: { city: 'York' } });
});

test('db: red drop tab', async ({ agent }) => {
  await agent.assert('Drop is the only tab in red');
});

test('wiki: alphabetical board', async ({ agent }) => {
  await agent.assert('the tasks on the board are in alphabetical order');
});

test('wiki: two tasks done', async ({ agent }) => {
  await agent.assert('exactly two tasks are ticked as done');
});

test('wiki: a task is still open', async ({ agent }) => {
  await agent.assert('{task} is on the board and has not been ticked off yet', {
    params: { task: 'Print flyers' },
  });
});

test('wiki: every task has an owner and a date', async ({ agent }) => {
  await agent.assert('every task has an owner and a due date');
});

test('wiki: sum of the hours', async ({ agent }) => {
  await agent.assert('the hours on the board come to 20 altogether');
});

test('wiki: tags of a task', async ({ agent }) => {
  await agent.assert('the Print flyers tiddler is tagged both Task and Urgent');
});

test('wiki: order of the open tiddlers', async ({ agent }) => {
  await agent.assert('the tiddler titled exactly "Meeting notes" is open above "Book venue"');
});

test('wiki: sidebar lists the open tiddlers', async ({ agent }) => {
  await agent.assert('the Open tab in the sidebar lists the same tiddlers that are open on the left');
});

test('wiki: search suggestions', async ({ agent }) => {
  await agent.assert('the search dropdown offers a tiddler named exactly {title}', {
    params: { title: 'Print flyers' },
  });
});

test('wiki: editor is filled in', async ({ agent }) => {
  await agent.assert('the tiddler is in edit mode and its owner field is set to Paul');
});

test('wiki: date under the title', async ({ agent }) => {
  await agent.assert('the tiddler shows a date and time below its title');
});

test('wiki: no error or missing tiddler', async ({ agent }) => {
  await agent.assert('none of the open tiddlers is missing or shows an error');
});

test('wiki: earliest task', async ({ agent }) => {
  await agent.assert('Book venue has the earliest due date of all the tasks');
});

test('wiki: yellow tags', async ({ agent }) => {
  await agent.assert('all the tags are shown as yellow pills');
});
