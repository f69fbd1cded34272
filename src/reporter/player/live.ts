// Runs in the browser: the player, with controls and a stream of events.
import type { TraceEvent } from '../../core/events.js';
import type { LiveMessage, LiveState } from '../live-server.js';
import { el, fill, part } from './dom.js';
import { Player } from './view.js';

const token = location.search;
const player = new Player(() => '');
const notice = el('span', { role: 'status', className: 'dim' });
const goal = el('input', { ariaLabel: 'Goal', placeholder: 'What should be done?', required: true });
const address = el('input', { ariaLabel: 'URL', placeholder: 'https://…', type: 'url', required: true });
const model = el('select', { ariaLabel: 'Model' });
const check = el('input', { ariaLabel: 'Check', size: 44 });
const file = el('input', { ariaLabel: 'Test file', value: 'tests/explored.spec.ts', size: 26 });
const runs = el('select', { ariaLabel: 'Earlier runs' });
let state: LiveState = { status: 'idle', run: '' };
let events: TraceEvent[] = [];
let queue = Promise.resolve();

/** One at a time, so that keys arrive in the order in which they were typed. */
function post(name: string, body: unknown = {}): void {
  queue = queue.then(async () => {
    const response = await fetch(`/${name}${token}`, { method: 'POST', body: JSON.stringify(body) }).catch(
      () => undefined,
    );
    if (!response?.ok) notice.textContent = (await response?.text()) ?? 'The run has ended.';
  });
}

const form = el('form', {}, goal, address, model, el('button', {}, 'Start'));
form.onsubmit = (event) => {
  event.preventDefault();
  post('start', { task: goal.value, url: address.value, model: model.value });
};

function showControls(): void {
  const { status, models } = state;
  const button = (label: string, name: string, body: () => unknown = () => ({})) =>
    el('button', { onclick: () => post(name, body()) }, label);
  const isBusy = /^(running|paused|waiting_human)$/.test(status);
  if (model.length === 0) model.append(...(models ?? []).map((name) => el('option', {}, name)));
  runs.replaceChildren(...(state.runs ?? []).map((name) => el('option', {}, name)));
  check.value = state.check ?? check.value;
  notice.textContent = state.notice ?? '';
  const byStatus: Record<string, HTMLElement[]> = {
    running: models ? [button('Pause', 'pause')] : [],
    paused: [button('Resume', 'resume')],
    waiting_human: [
      button('Resume', 'answer', () => 'resumed'),
      button('Decline', 'answer', () => 'declined'),
      button('Fail', 'answer', () => 'failed'),
    ],
    unverified: [check, button('Confirm', 'confirm', () => check.value)],
    succeeded: [file, button('Save as a test', 'save', () => file.value)],
  };
  const history =
    models && !isBusy && runs.length > 0
      ? [runs, button('Open', 'open', () => runs.value), button('Delete', 'delete', () => runs.value)]
      : [];
  fill(
    'live',
    models && !isBusy && form,
    ...(byStatus[status] ?? []),
    models && isBusy && button('Stop', 'stop'),
    ...history,
    notice,
  );
  document.body.classList.toggle('relaying', status === 'waiting_human');
}

// While a person works, the frame is the screen as it is now, and their input is passed on.
const screen = el('img', { alt: 'The live screen', draggable: false });
const refresh = () => state.status === 'waiting_human' && (screen.src = `/screen${token}&at=${Date.now()}`);
screen.onload = screen.onerror = () => setTimeout(refresh, 200);
screen.onclick = ({ offsetX, offsetY }) => {
  const factor = screen.naturalWidth / screen.clientWidth;
  part('frame').focus();
  post('input', { click: { x: offsetX * factor, y: offsetY * factor } });
};
screen.onwheel = ({ deltaY }) => post('input', { scroll: deltaY });
part('frame').onpaste = ({ clipboardData }) =>
  screen.isConnected && post('input', { text: clipboardData?.getData('text') ?? '' });
part('frame').onkeydown = (event) => {
  if (!screen.isConnected || event.ctrlKey || event.metaKey || /^(Shift|Alt|CapsLock|Dead)/.test(event.key))
    return;
  event.preventDefault();
  post('input', [...event.key].length === 1 ? { text: event.key } : { key: event.key });
};

let isDrawPending = false;
function draw(): void {
  isDrawPending = false;
  player.show(events, { status: state.status, frameUrl: (id) => `/frames/${id}${token}` });
  if (state.status === 'waiting_human') fill('frame', screen);
}

new EventSource(`/events${token}`).onmessage = ({ data }: MessageEvent<string>) => {
  const message = JSON.parse(data) as LiveMessage;
  if ('event' in message) {
    events.push(message.event);
  } else {
    if (message.state.run !== state.run) events = [];
    state = message.state;
    showControls();
    refresh();
  }
  if (!isDrawPending) requestAnimationFrame(draw);
  isDrawPending = true;
};
