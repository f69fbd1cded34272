import fs from 'node:fs';
import path from 'node:path';
import type { Person } from '../core/person.js';
import { EVENTS_FILE, parseEvents, type Trace } from '../trace/trace.js';
import { LiveServer } from './live-server.js';

/** Time for the last events to reach the page. */
const LINGER = 300;

async function openPage(trace?: Trace): Promise<{ server: LiveServer; url: string }> {
  const server = new LiveServer();
  const url = await server.listen();
  server.unref();
  const { dir } = trace ?? {};
  server.show(dir ?? '', dir ? parseEvents(fs.readFileSync(path.join(dir, EVENTS_FILE), 'utf8')) : [], {
    status: 'running',
  });
  trace?.listen((event) => {
    server.send({ event });
    if (event.type !== 'end') return;
    server.update({ status: event.status });
    setTimeout(() => server.close(), LINGER);
  });
  return { server, url };
}

/** Opens a live page at the first handoff. It follows the run to its end, through any later ones. */
export function personAt(trace?: Trace): Person {
  let page: ReturnType<typeof openPage> | undefined;
  return async (help) => {
    const { server, url } = await (page ??= openPage(trace));
    const answer = server.person(help);
    console.log(
      `sightspec needs a person: ${help.reason}\n  Work in the browser's window or on this page, and resume there: ${url}`,
    );
    return answer;
  };
}
