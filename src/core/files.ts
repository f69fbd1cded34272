import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from './errors.js';

const LARGEST_FILE_MB = 10;

export function readText(file: string): string {
  if (fs.statSync(file).size > LARGEST_FILE_MB * 2 ** 20) {
    throw new UsageError(`${shown(file)} is larger than ${LARGEST_FILE_MB} MB.`);
  }
  return new TextDecoder().decode(fs.readFileSync(file)).replace(/\r(?!\n)/g, '\n');
}

/** A reader sees the old file or the new one, never a part. */
export function writeAtomically(file: string, content: string | Uint8Array): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const draft = path.join(path.dirname(file), `.${randomUUID()}.tmp`);
  fs.writeFileSync(draft, content);
  fs.renameSync(draft, file);
}

export function filesUnder(dir: string, name: RegExp): string[] {
  if (!fs.existsSync(dir)) return [];
  const entries = fs.readdirSync(dir, { recursive: true, encoding: 'utf8' });
  return entries
    .filter((entry) => name.test(entry))
    .sort()
    .map((entry) => path.join(dir, entry));
}

export function relativePath(from: string, to: string): string {
  return path.relative(from, to).split(path.sep).join('/');
}

/** A path as a message gives it. */
export function shown(file: string): string {
  return relativePath(process.cwd(), file) || '.';
}

export function digest(content: string | Uint8Array, length = 16): string {
  return createHash('sha256').update(content).digest('hex').slice(0, length);
}

/** A file name that is safe on every system, whatever the text. */
export function slug(text: string, longest = 60): string {
  const plain = text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return (
    plain
      .replace(/[^a-z0-9]+/g, '-')
      .slice(0, longest)
      .replace(/^-|-$/g, '') || 'untitled'
  );
}

/** A folder of the project for what may be lost. */
export function cacheDir(name: string, from = process.cwd()): string {
  const isTop = path.dirname(from) === from;
  if (!isTop && !fs.existsSync(path.join(from, 'package.json'))) return cacheDir(name, path.dirname(from));
  return path.join(isTop ? process.cwd() : from, 'node_modules', '.cache', 'sightspec', name);
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
