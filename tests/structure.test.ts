import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { REPO } from './support/install.js';

test('no files import each other in a circle', () => {
  const importsOf = (file) =>
    [...fs.readFileSync(file, 'utf8').matchAll(/^(?:import|export) [^;]*? from '(\.[^']+)\.js';/gm)].map(
      ([, name]) => path.resolve(path.dirname(file), `${name}.ts`),
    );
  const done = new Set();
  const circles = [];
  const visit = (file, chain) => {
    if (chain.includes(file))
      return circles.push(
        [...chain.slice(chain.indexOf(file)), file].map((each) => path.relative(REPO, each)).join(' > '),
      );
    if (done.has(file)) return;
    for (const next of importsOf(file)) visit(next, [...chain, file]);
    done.add(file);
  };
  for (const name of fs.readdirSync(path.join(REPO, 'src'), { recursive: true }))
    if (name.endsWith('.ts')) visit(path.join(REPO, 'src', name), []);
  expect(circles).toEqual([]);
});
