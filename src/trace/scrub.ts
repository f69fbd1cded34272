import fs from 'node:fs';
import { unzipSync, zipSync } from 'fflate';
import { writeAtomically } from '../core/files.js';

/** A snapshot taken while someone types holds the first letters, which no pattern finds. */
const PASSWORD_FIELD = /\["INPUT",\{[^{}]*"type":"password"[^{}]*\}/g;
const FIELD_VALUE = /("(?:__playwright_value_|value)":")(?:[^"\\]|\\.)*/g;

/** Takes secrets out of Playwright's trace.zip. Its filmstrip is not masked, so that goes too. */
export function scrubTrace(file: string, redact: (text: string) => string): void {
  const scrubbed = (content: Uint8Array) => {
    const text = Buffer.from(content).toString();
    const clean = redact(text).replace(PASSWORD_FIELD, (field) => field.replace(FIELD_VALUE, '$1'));
    return clean === text ? content : Buffer.from(clean);
  };
  const entries = Object.entries(unzipSync(fs.readFileSync(file))).filter(
    ([name]) => !/(page@|screencast\/).*\.(jpe?g|png|webp)$/.test(name),
  );
  writeAtomically(
    file,
    zipSync(Object.fromEntries(entries.map(([name, content]) => [name, scrubbed(content)])), { level: 1 }),
  );
}
