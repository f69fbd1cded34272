import fs from 'node:fs';
import path from 'node:path';
import { readAsset } from '../core/assets.js';
import type { TraceEvent } from '../core/events.js';
import { EVENTS_FILE, framePath, parseEvents } from '../trace/trace.js';

/** The player's page around a script. Its policy lets it ask the network for nothing but `allow`. */
export function playerPage(script: string, data: unknown, allow = ''): string {
  const policy = `default-src 'none'; img-src data: blob: ${allow}; connect-src ${allow || "'none'"}; style-src 'unsafe-inline'; script-src 'unsafe-inline'`;
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}"><link rel="icon" href="data:,">
<title>sightspec</title><style>${readAsset('style.css')}</style>
<header><strong>sightspec</strong><h1 id="title"></h1><span id="status"></span><span id="totals"></span><button id="theme">Light / dark</button></header>
<main><figure><figcaption id="address"></figcaption><div id="frame"></div></figure></main>
<div id="panels"><div id="side"><section id="live" aria-label="The test"></section>
<nav id="steps" aria-label="Steps"><input id="search" type="search" aria-label="Search the steps" placeholder="Search the steps"><div id="calls"></div></nav></div>
<aside id="details" tabindex="0" aria-label="Details"></aside></div><footer aria-hidden="true"><div id="timeline"></div><div id="film" tabindex="-1"></div></footer>
<script id="trace" type="application/json">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${readAsset(script)}</script></html>`;
}

/** One HTML file that holds a whole trace. */
export function playerFor(events: TraceEvent[], imageOf: (id: string) => Buffer | undefined): string {
  const frames = [...new Set(events.flatMap((event) => (event.type === 'frame' ? event.id : [])))].flatMap(
    (id) => {
      const image = imageOf(id);
      return image ? [[id, `data:image/jpeg;base64,${image.toString('base64')}`]] : [];
    },
  );
  return playerPage('player.js', { events, frames: Object.fromEntries(frames) as unknown });
}

export function storedFrame(dir: string, id: string): Buffer | undefined {
  return fs.existsSync(framePath(dir, id)) ? fs.readFileSync(framePath(dir, id)) : undefined;
}

/** Writes the player of a trace folder into it, and gives its path. */
export function writePlayer(dir: string): string {
  const events = parseEvents(fs.readFileSync(path.join(dir, EVENTS_FILE), 'utf8'));
  const file = path.join(dir, 'player.html');
  fs.writeFileSync(
    file,
    playerFor(events, (id) => storedFrame(dir, id)),
  );
  return file;
}
