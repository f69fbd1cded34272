// Runs in the browser. The build bundles this folder into the player's page.
import type { TraceEvent } from '../../core/events.js';
import { part } from './dom.js';
import { Player } from './view.js';

const { events, frames } = JSON.parse(part('trace').textContent ?? '') as {
  events: TraceEvent[];
  frames: Record<string, string>;
};
new Player((id) => frames[id] ?? '').show(events);
