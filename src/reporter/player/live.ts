// Runs in the browser: the player, with controls and a stream of events.
import type { TraceEvent } from '../../core/events.js';
import type { LiveMessage, LiveState } from '../live-state.js';
import { Builder, button } from './builder.js';
import { el, fill, part } from './dom.js';
import { LiveScreen } from './screen.js';
import { addressOf, inTurn, notices, send } from './server.js';
import { settingsButton } from './settings.js';
import { Player } from './view.js';

let state: LiveState = { status: 'idle', run: '' };
let events: TraceEvent[] = [];

const player = new Player((id) => addressOf(`frames/${id}`));
const screen = new LiveScreen((checks) => builder.offerPointed(checks));
const builder: Builder = new Builder(
  (atChecks) => (screen.pointsAtChecks = atChecks),
  (sentence) =>
    player.select(
      player.trace.moments.findLastIndex(
        ({ call }) => call?.instruction === sentence.replace(/\{secret:/g, '{'),
      ),
    ),
);
const notice = el('p', { role: 'status', className: 'notice' });
const controls = el('div', { className: 'row' });
const settings = settingsButton(() => state.settings);
const isBusy = () => /^(running|paused|waiting_human)$/.test(state.status);

notices.show = (text, isError) => {
  notice.textContent = text;
  notice.classList.toggle('error', isError);
  if (text) notice.scrollIntoView({ block: 'nearest' });
};

function showControls(): void {
  const { status, models } = state;
  const answer = (label: string, given: string) => button(label, () => inTurn(() => send('answer', given)));
  const byStatus: Record<string, HTMLElement[]> = {
    running: models ? [button('Pause', () => send('pause'))] : [],
    paused: [button('Resume', () => send('resume'))],
    waiting_human: [answer('Resume', 'resumed'), answer('Decline', 'declined'), answer('Fail', 'failed')],
  };
  controls.replaceChildren(
    ...(byStatus[status] ?? []),
    ...(models && isBusy() ? [button('Stop', () => send('stop'))] : []),
  );
  if (!notice.isConnected)
    fill(
      'live',
      ...(models ? builder.parts.top : []),
      controls,
      notice,
      ...(models ? builder.parts.bottom : []),
    );
  if (models) part('theme').before(settings);
  if (models) builder.update(state, isBusy());
  notices.show?.(state.notice ?? '', state.isError === true);
  document.body.classList.toggle(
    'building',
    models !== undefined && (state.steps !== undefined || status === 'idle'),
  );
  const mode = status === 'waiting_human' ? 'relay' : state.hasBrowser ? 'build' : 'off';
  player.isStageTaken = mode !== 'off';
  screen.show(mode);
}

let isDrawPending = false;
function draw(): void {
  if (isDrawPending) return;
  isDrawPending = true;
  requestAnimationFrame(() => {
    isDrawPending = false;
    player.show(events, state.status);
  });
}

const stream = new EventSource(addressOf('events'));
stream.onmessage = ({ data }: MessageEvent<string>) => {
  const message = JSON.parse(data) as LiveMessage;
  if ('event' in message) {
    events.push(message.event);
  } else {
    if (message.state.run !== state.run) events = [];
    state = message.state;
    showControls();
  }
  draw();
};
// The server has gone if it does not answer either; a stream that only broke comes back by itself.
stream.onerror = () =>
  void fetch(addressOf('')).catch(() => {
    stream.close();
    state = {
      ...state,
      status: isBusy() ? 'ended' : state.status,
      hasBrowser: false,
      notice: state.models && 'sightspec is no longer running.',
    };
    showControls();
    draw();
  });
