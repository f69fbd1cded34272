import fs from 'node:fs';
import path from 'node:path';
import install from '../tests/support/install.js';
import { Project } from '../tests/support/project.js';

process.on('exit', install());

/** A user's project with these files of bench/specs as its tests. */
export function projectWith(names: string[], options = {}, files = {}) {
  const specs = names.map((name) => [
    path.join('tests', name),
    fs.readFileSync(path.join(import.meta.dirname, 'specs', name), 'utf8'),
  ]);
  return new Project({ ...Object.fromEntries(specs), ...files }, options);
}

export function readRuns(project, file = 'runs.ndjson') {
  const runs = project
    .read(file)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  fs.rmSync(project.path(file));
  return runs;
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
