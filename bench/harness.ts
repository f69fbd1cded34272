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

/** The medians of what `profiled` noted, the dearest first. */
export function printProfiles(project) {
  if (!process.env.PROFILE) return;
  const runs = readRuns(project, 'profile.ndjson');
  for (const name of new Set(runs.map((run) => run.name))) {
    const own = runs.filter((run) => run.name === name).map(({ spent }) => spent);
    const middle = (label, key) => Math.round(median(own.map((spent) => spent[label]?.[key] ?? 0)));
    const parts = [...new Set(own.flatMap(Object.keys))]
      .filter((label) => middle(label, 'ms') > 0)
      .sort((a, b) => middle(b, 'ms') - middle(a, 'ms'))
      .map(
        (label) =>
          `${label} ${middle(label, 'ms')} ms${label === 'no call' ? '' : ` (${middle(label, 'calls')})`}`,
      );
    console.log(`${name}: ${parts.join(', ')}`);
  }
}
