import fs from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { writeAtomically } from '../core/files.js';
import { redact } from '../core/redact.js';

function scrubbed(content: Uint8Array): Uint8Array {
  const text = Buffer.from(content).toString();
  const clean = redact(text);
  return clean === text ? content : Buffer.from(clean);
}

/** Takes secrets out of Playwright's trace.zip. Its filmstrip is not masked, so that goes too. */
export function scrubTrace(file: string): void {
  const entries = Object.entries(unzipSync(fs.readFileSync(file))).filter(
    ([name]) => !/(page@|screencast\/).*\.(jpe?g|png|webp)$/.test(name),
  );
  writeAtomically(
    file,
    zipSync(Object.fromEntries(entries.map(([name, content]) => [name, scrubbed(content)])), { level: 1 }),
  );
}
