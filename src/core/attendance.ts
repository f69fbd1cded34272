import fs from 'node:fs';
import type { Options } from './options.js';

/** Whether a person can be expected to see a request for help. */
export function isAttended({ handoff }: Pick<Options, 'handoff'>, headed: boolean): boolean {
  if (handoff === 'relay' || headed) return true;
  try {
    // A worker's own streams are pipes, even when the run was started from a terminal.
    fs.closeSync(fs.openSync(process.platform === 'win32' ? '\\\\.\\CONOUT$' : '/dev/tty', 'r+'));
    return true;
  } catch {
    return false;
  }
}
