// Resolving is pure, so it is tested on stored trees with no browser.
import fs from 'node:fs';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { read } from '../src/checks/read.js';
import { find } from '../src/resolve/find.js';
import { waysTo } from '../src/resolve/locators.js';
import { placesNamed } from '../src/resolve/scopes.js';
import { timesShown } from '../src/resolve/shown.js';
import { nodesFromLines } from '../src/screen/pixels.js';
import { asSeen, closest, link, textOf } from '../src/screen/tree.js';
import { treeFile } from './support/screens.js';

const stored = (name) => link(JSON.parse(fs.readFileSync(treeFile(name), 'utf8')));
const row = (name, more = {}) => [{ row: name, anywhere: true, ...more }];
const rowText = ({ one }) => one && textOf(closest(one.node, ({ role }) => role === 'row')).split('\t')[0];

test('a row is found by a whole label, and keeps its column', () => {
  const tree = stored('staff');
  const drop = (scopes) => find(tree, { name: 'Drop', scopes });
  expect(drop(row('Eve')).one.places[0].scope).toEqual({ row: 'Eve', column: 'Name' });
  expect(rowText(drop(row('Ann')))).toBe('Ann');
  expect(rowText(drop(row('Ann', { column: 'Boss' })))).toBe('Eve');
  expect(rowText(drop(row('ben lee')))).toBe('Ben Lee');
  expect(drop(row('Ben', { column: 'Name' }))).toEqual({ blocked: undefined });
  expect(drop(row('Boss'))).toEqual({ blocked: undefined });
});

test('twins are refused, unless a section or a position tells them apart', () => {
  const tree = stored('form');
  const [first, second] = find(tree, { name: 'Save' }).several.map(({ node }) => node);
  expect(find(tree, { name: 'Save', scopes: [{ section: 'Billing' }] }).one.node).toBe(first);
  expect(find(tree, { name: 'Save', scopes: [{ section: 'Shipping' }] }).one.node).toBe(second);
  expect(find(tree, { name: 'Save', nth: -1 }).one.node).toBe(second);
});

test('a field is found by its caption, its label or its placeholder', () => {
  const tree = stored('form');
  expect(find(tree, { name: 'city', to: 'type' }).one.node.attributes.id).toBe('f-17');
  expect(find(tree, { name: 'Gift', to: 'toggle' }).one.state).toBe('ready');
  expect(find(tree, { name: 'Search', to: 'type' }).one.node.tag).toBe('input');
  expect(find(tree, { name: 'Reset' }).blocked.state).toBe('hidden');
});

test('what a dialog covers is not chosen', () => {
  const tree = stored('dialog');
  expect(textOf(find(tree, { name: 'Save' }).one.node.parent)).toContain('Keep it?');
  expect(find(tree, { name: 'Leave' }).blocked.state).toBe('covered');
});

test('a sign in an element of its own is part of its amount', () => {
  const { root } = stored('form');
  expect(['$5.00', '-$5.00'].map((text) => timesShown(root, { text }, () => true).count)).toEqual([0, 1]);
});

test('no locator holds a count, a time or a generated id where anything else will do', () => {
  const { nodes } = stored('form');
  const best = (fits) => waysTo(nodes.find(fits), { spoken: 'go on', typed: [] })[0];
  expect(best(({ attributes }) => attributes?.id === 'cart')).toEqual({
    role: 'link',
    name: { counted: 'Cart' },
  });
  expect(best(({ attributes }) => attributes?.href === '/log')).toEqual({ selector: 'a[href="/log"]' });
  expect(best(({ attributes }) => attributes?.id === 'f-17')).toMatchObject({ called: 'City:' });
});

test('text that OCR read is resolved by the same rules', () => {
  const canvas = { ref: 1, tag: 'canvas', box: { x: 0, y: 0, width: 400, height: 200 } };
  const at = (text, x, y) => ({ text, box: { x, y, width: 50, height: 16 } });
  const children = nodesFromLines(
    [at('Ann', 0, 0), at('Edit', 99, 0), at('Ben', 0, 40), at('Edit', 99, 40)],
    canvas,
  );
  const tree = link({ ref: 0, tag: 'body', box: canvas.box, children: [{ ...canvas, children }] });
  expect(find(tree, { name: 'Edit', orText: true }).several).toHaveLength(2);
  expect(find(tree, { name: 'Edit', orText: true, scopes: row('Ben') }).one.node.box.y).toBe(40);
});

test('the order in which things are seen does not depend on the order of the markup', () => {
  const cells = Array.from({ length: 12 }, (_, at) => ({
    at,
    box: { x: (at % 4) * 90, y: Math.floor(at / 4) * 40 + (at % 2), width: 80, height: 30 },
  }));
  fc.assert(
    fc.property(fc.shuffledSubarray(cells), (some) => {
      expect(asSeen(some, (cell) => cell)).toEqual(some.toSorted((a, b) => a.at - b.at));
    }),
    { seed: 20270102 },
  );
});

test('a name keeps to its own box, field, column and row', () => {
  const tree = stored('neighbours');
  expect(find(tree, { name: 'Sell', scopes: row('Van') }).one).toBeUndefined();
  expect(find(tree, { name: 'Sell', scopes: row('Truck') }).one).toBeDefined();
  for (const name of ['Road', 'Town', 'Phone'])
    expect(find(tree, { name, to: 'type' }).one.node.attributes.id).toBe(name.toLowerCase());
  const isIn = (section) =>
    'one' in find(tree, { name: 'Oil change', orText: true, scopes: [{ section, anywhere: true }] });
  expect(['Ready', 'Late'].filter(isIn)).toEqual(['Late']);
  expect(placesNamed(tree, row('Joe'))).toEqual([]);
  const isMain = (name) => 'one' in find(tree, { name, kind: 'main heading', orText: true });
  expect(['Archive', 'Fleet'].filter(isMain)).toEqual(['Fleet']);
});

test('a value is the figure of its tile or all of its links, and a row of filters is no data', () => {
  const tree = stored('neighbours');
  expect(read(tree, ['value', 'Trips']).one.text).toBe('17');
  expect(read(tree, ['value', 'Drivers']).one.text).toBe('Ann, Ben');
  expect(read(tree, ['column', 'Name']).all.map(({ text }) => text)).toEqual(['Ida', 'Kim']);
});

test('a list is known by a selector, and by the signature in plans of 0.3.0', () => {
  const tree = stored('neighbours');
  for (const signature of ['ul.stops > li', 'ul "stops" > listitem'])
    expect(read(tree, ['like', signature, 'b']).all.map(({ text }) => text)).toEqual(['Riga', 'Oslo']);
});
