// Open questions for the user's coding assistant, as files that a run and `sightspec assist` share.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { UsageError, quoteAll } from '../core/errors.js';
import { cacheDir, isAlive, writeAtomically } from '../core/files.js';

export interface Question {
  id: string;
  prompt: string;
  /** The path of a PNG, which every viewer can show. */
  picture: string;
  /** The JSON Schema of the answer. */
  schema: unknown;
}

const POLL = 40;
/** Parallel workers that ask within this long of each other are printed together. */
const GATHERING = 700;

const fileOf = (id: string, ending: string) => path.join(cacheDir('questions'), `${id}.${ending}`);

function withdraw(id: string): void {
  for (const ending of ['json', 'png', 'answer']) fs.rmSync(fileOf(id, ending), { force: true });
}

/** Waits for the answer, until `signal` ends the wait. */
export async function ask(
  prompt: string,
  schema: unknown,
  picture: Buffer,
  signal: AbortSignal,
): Promise<unknown> {
  const id = `q${randomBytes(3).toString('hex')}`;
  try {
    writeAtomically(fileOf(id, 'png'), picture);
    writeAtomically(
      fileOf(id, 'json'),
      JSON.stringify({ id, prompt, picture: fileOf(id, 'png'), schema, pid: process.pid, at: Date.now() }),
    );
    while (!fs.existsSync(fileOf(id, 'answer'))) await pause(POLL, undefined, { signal });
    return JSON.parse(fs.readFileSync(fileOf(id, 'answer'), 'utf8'));
  } finally {
    withdraw(id);
  }
}

/** The oldest first. Those of a run that has died are cleared away. */
function openQuestions(): Question[] {
  const dir = cacheDir('questions');
  const stored = (fs.existsSync(dir) ? fs.readdirSync(dir) : []).flatMap((name) => {
    try {
      return name.endsWith('.json')
        ? (JSON.parse(fs.readFileSync(path.join(dir, name), 'utf8')) as Question & {
            pid: number;
            at: number;
          })
        : [];
    } catch (error) {
      // It was answered or withdrawn meanwhile.
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
      throw error;
    }
  });
  for (const { id, pid } of stored) if (!isAlive(pid)) withdraw(id);
  return stored
    .filter(({ id, pid }) => isAlive(pid) && !fs.existsSync(fileOf(id, 'answer')))
    .sort((a, b) => a.at - b.at)
    .map(({ id, prompt, picture, schema }) => ({ id, prompt, picture, schema }));
}

/** Gives all of the answers, or none of them. */
export function giveAnswers(answers: [id: string, answer: unknown][]): void {
  const open = openQuestions().map(({ id }) => id);
  for (const [id, answer] of answers) {
    if (!open.includes(id))
      throw new UsageError(`There is no open question "${id}".`, [`Open: ${quoteAll(open) || 'none'}`]);
    if (typeof answer !== 'object' || answer === null || Array.isArray(answer))
      throw new UsageError(`The answer to ${id} must be a JSON object.`);
  }
  for (const [id, answer] of answers) writeAtomically(fileOf(id, 'answer'), JSON.stringify(answer));
}

/** Waits up to `patience` for a question, unless `hasEnded`, and then a moment for others. */
export async function awaitQuestions(patience: number, hasEnded = () => false): Promise<Question[]> {
  const deadline = Date.now() + patience;
  while (openQuestions().length === 0 && Date.now() < deadline && !hasEnded()) await pause(POLL);
  for (let count = 0; count < (count = openQuestions().length) && patience > 0;) await pause(GATHERING);
  return openQuestions();
}
