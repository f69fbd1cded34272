import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../core/errors.js';
import { filesUnder, shown } from '../core/files.js';
import { writePlayer } from '../reporter/page.js';
import { EVENTS_FILE } from '../trace/trace.js';
import { parse } from './command.js';

export const usage = `sightspec show [FOLDER]

Writes a player for each trace under FOLDER (test-results) and prints its path. It works on a run that was killed.`;

export function run(args: string[]): number {
  const [folder = 'test-results'] = parse(args, {}).positionals;
  const traces = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? filesUnder(folder, /\.ndjson$/).filter((file) => path.basename(file) === EVENTS_FILE)
    : [];
  if (traces.length === 0) throw new UsageError(`There is no trace under ${folder}.`);
  for (const file of traces) console.log(shown(writePlayer(path.dirname(file))));
  return 0;
}
