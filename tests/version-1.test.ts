import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { Project } from './support/project.js';
import { serveSite } from './support/site.js';
import { SPEC, render } from './support/version-1.js';

test('a plan of version 1 replays and compiles as it is', async () => {
  const site = await serveSite(render);
  const project = new Project({ 'tests/a.spec.ts': SPEC }, { use: { baseURL: site.url } });
  fs.cpSync(path.join(import.meta.dirname, 'fixtures/version-1'), project.path('plans'), { recursive: true });
  const stored = project.plans();
  const hits = { old: ['Ada', 'L', 'Ben', 'noted', 'sure true', 'Seat 20'] };

  const run = await project.run();
  expect([run.failures, await site.takeHits()]).toEqual([[], hits]);
  expect(run.output).toContain('11 replayed, 0 recorded');
  expect([project.plans(), stored.startsWith('version: 1')]).toEqual([stored, true]);
  const compiled = await project.cli(['compile', '--out', 'out']);
  expect([compiled.code, await site.takeHits()], compiled.output).toEqual([0, hits]);
  site.close();
});
