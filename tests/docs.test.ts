import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { PAGE, phrasesPage } from '../scripts/phrases-doc.js';
import { REPO } from './support/install.js';
import { Project } from './support/project.js';

test('the page of phrases is the one that the table generates', () => {
  expect(fs.readFileSync(PAGE, 'utf8')).toBe(phrasesPage());
});

test('the code samples of the manual pass the type checker', async () => {
  const pages = [
    'README.md',
    ...fs.readdirSync(path.join(REPO, 'docs')).map((name) => `docs/${name}`),
  ].filter((name) => name.endsWith('.md'));
  const samples = pages.flatMap((page) =>
    [...fs.readFileSync(path.join(REPO, page), 'utf8').matchAll(/```ts\n([^]*?)```/g)].map(
      ([, code]) => code,
    ),
  );
  expect(samples.length).toBeGreaterThan(4);
  const files = samples.map((code, index) => [`sample${index}.ts`, code]);
  const support = fs.readFileSync(path.join(REPO, 'example-tests/compiled/sightspec-support.ts'), 'utf8');
  const project = new Project({ ...Object.fromEntries(files), 'sightspec-support.ts': support });
  const flags = '--noEmit --strict --skipLibCheck --types node --module nodenext --target es2022'.split(' ');
  expect(
    await project.node([
      path.join(REPO, 'node_modules/typescript/bin/tsc'),
      ...flags,
      ...files.map(([name]) => name),
    ]),
  ).toEqual({ code: 0, output: '' });
});
