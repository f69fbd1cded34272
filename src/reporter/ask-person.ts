import fs from 'node:fs';
import path from 'node:path';
import type { Person } from '../core/person.js';
import { EVENTS_FILE, parseEvents } from '../trace/trace.js';
import { LiveServer } from './live-server.js';

/** Opens a live page for the length of one handoff, and prints its address. */
export function personAt(traceDir?: string): Person {
  return async (help) => {
    const server = new LiveServer();
    const url = await server.listen();
    server.show(
      traceDir ?? '',
      traceDir ? parseEvents(fs.readFileSync(path.join(traceDir, EVENTS_FILE), 'utf8')) : [],
      { status: 'running' },
    );
    const answer = server.person(help);
    console.log(
      `sightspec needs a person: ${help.reason}\n  Work in the browser's window or on this page, and resume there: ${url}`,
    );
    // The reply to the person's last request goes out first.
    return answer.finally(() => setTimeout(() => server.close(), 100));
  };
}
