import { shown } from '../core/files.js';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import type { SourceLocation } from '../loop/session.js';

export interface Caller {
  location?: SourceLocation;
  /** Stack frames, without ours. */
  stack: string;
}

const OWN_FOLDER = path.dirname(fileURLToPath(import.meta.url)) + path.sep;

export function callerAt(location: SourceLocation): Caller {
  return { location, stack: `    at ${location.file}:${location.line}:${location.column}` };
}

/** Where in the user's code the running call was made. */
export function findCaller(): Caller {
  const frames = (new Error().stack ?? '').split('\n').flatMap((text) => {
    const [, place = '', line, column] =
      /^\s+at (?:async )?(?:.*? \()?(.+?):(\d+):(\d+)\)?$/.exec(text) ?? [];
    const file = place.startsWith('file:') ? fileURLToPath(place) : place;
    return path.isAbsolute(file) && !file.startsWith(OWN_FOLDER)
      ? [{ text, location: { file, line: Number(line), column: Number(column) } }]
      : [];
  });
  return { location: frames[0]?.location, stack: frames.map(({ text }) => text).join('\n') };
}

export const lineOf = ({ location }: Caller) => location && `${shown(location.file)}:${location.line}`;
