import fs from 'node:fs';
import path from 'node:path';
import type { EventData, Mark, TraceEvent } from '../core/events.js';
import type { Size } from '../core/geometry.js';
import { plainPasswords } from '../core/concealed.js';
import { writeAtomically } from '../core/files.js';
import { redact, redactData, redactReported } from '../core/redact.js';
import { markedFrame } from './marked-frame.js';

export const EVENTS_FILE = 'events.ndjson';
/** The underscore keeps it out of the list of attachments in Playwright's reports. */
export const EVENTS_ATTACHMENT = '_sightspec-events';

export const FAILURE_FRAME = 'the screen at the failure';

export interface TraceFrame extends Size {
  /** A digest of the JPEG. */
  id: string;
  image: Buffer;
  url: string;
}

export function framePath(dir: string, id: string): string {
  return path.join(dir, 'frames', `${id.replace(/\W/g, '')}.jpg`);
}

/** The words that say what an event is stay, even where a password is spelled like one. */
function redacted<T extends EventData>(data: T): T {
  const kinds = Object.entries(data).filter(([key]) => /^(type|kind|by|status|state)$/.test(key));
  return { ...redactData(data, redactReported), ...Object.fromEntries(kinds) };
}

/** An append-only log. Each event is on disk before the next, so a killed run leaves a trace that opens. */
export class Trace {
  private seq = 0;
  private readonly began = performance.now();
  /** The address at which each was last seen. */
  private readonly frames = new Map<string, string>();
  private readonly listeners: ((event: TraceEvent) => void)[] = [];
  private hasFolder = false;
  private knownPasswords = 0;

  /** With no `dir`, events only reach listeners. */
  constructor(readonly dir?: string) {}

  listen(listener: (event: TraceEvent) => void): void {
    this.listeners.push(listener);
  }

  emit(data: EventData): void {
    if (this.seq > 0 && plainPasswords.size > this.knownPasswords) this.redactEarlier();
    const event = { seq: ++this.seq, at: Math.round(performance.now() - this.began), ...redacted(data) };
    this.write((dir) => fs.appendFileSync(path.join(dir, EVENTS_FILE), `${JSON.stringify(event)}\n`));
    for (const listener of this.listeners) listener(event);
  }

  /** Stores a frame once, however often it is seen, and gives its id. */
  keep({ id, image, width, height, url }: TraceFrame): string {
    if (!this.frames.has(id)) this.write((dir) => fs.writeFileSync(framePath(dir, id), image));
    if (this.frames.get(id) !== url)
      this.emit({ type: 'frame', id, width, height, url: redact(url).slice(0, 500) });
    this.frames.set(id, url);
    return id;
  }

  /** The frame as a report shows it. It is a file, so that reporters need not hold it in memory. */
  picture(frame: TraceFrame, mark?: Mark): { path: string; contentType: string } {
    const plain = framePath(this.dir ?? '', this.keep(frame));
    if (!mark) return { path: plain, contentType: 'image/jpeg' };
    const marked = plain.replace(/jpg$/, `${this.seq}.svg`);
    this.write(() => fs.writeFileSync(marked, markedFrame(frame, mark)));
    return { path: marked, contentType: 'image/svg+xml' };
  }

  /** A parameter is known to be a password only once its field has been found. */
  private redactEarlier(): void {
    this.knownPasswords = plainPasswords.size;
    this.write((dir) => {
      const file = path.join(dir, EVENTS_FILE);
      const events = parseEvents(fs.readFileSync(file, 'utf8'));
      writeAtomically(file, events.map((event) => `${JSON.stringify(redacted(event))}\n`).join(''));
    });
  }

  private write(save: (dir: string) => void): void {
    if (!this.dir) return;
    if (!this.hasFolder) fs.mkdirSync(path.join(this.dir, 'frames'), { recursive: true });
    this.hasFolder = true;
    save(this.dir);
  }
}

/** A last line that was cut short is left out. */
export function parseEvents(text: string): TraceEvent[] {
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line) as TraceEvent);
}
