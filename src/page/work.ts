// Follows what a page begins: timers, frames, sockets and workers.
import type { Work } from '../core/query.js';
import { checksum } from '../core/text.js';
import { now } from './clock.js';

type Callable = (this: unknown, ...args: unknown[]) => unknown;

const LONGEST_TIMER = 60_000;
/** How long a socket or a worker has to answer a message. */
const LONGEST_ANSWER = 5000;
/** A timer that is set again this often, with no input between, is a clock or a poll. */
const FEWEST_REPEATS = 2;

const pending = new Map<unknown, Work & { at?: number }>();
const fired = new Map<string, number>();
/** What has been repeating since the page's load. */
const background = new Set<string>();
const keys = new WeakMap<object, string>();
/** The timers that ask the server, with when each last did, and how long it waits. */
const polls = new Map<string, { at: number; delay: number }>();
const state = { begun: 0, hasInput: false, scheduling: false, wroteAt: 0 };
let firing: { key: string; delay: number } | undefined;
let clockReading = { real: 0, own: -1, paused: false };

export const workBegun = () => state.begun;

export function noteInput(): void {
  state.hasInput = true;
  state.wroteAt = 0;
  fired.clear();
}

function keyOf(callback: object, delay: number | 'frame'): string {
  if (!keys.has(callback)) {
    const code = String(callback).slice(0, 400);
    // The `resolve` of every sleep reads the same, so the functions that asked for it tell them apart.
    const callers =
      code.includes('[native code]') && delay !== 'frame'
        ? new Error().stack
            ?.match(/(?<=at )[\w$.]+(?= )/g)
            ?.slice(2)
            .join()
        : '';
    keys.set(callback, checksum(code + (callers ?? '')));
  }
  return `${delay === 'frame' ? delay : `timer ${delay}`} ${keys.get(callback)}`;
}

function tracking(name: string, schedule: Callable, isCurrent: () => boolean): Callable {
  return function (callback, ...rest) {
    const delay = name === 'requestAnimationFrame' ? 'frame' : Math.round(Number(rest[0]) || 0);
    if (typeof callback !== 'function' || state.scheduling || !isCurrent() || Number(delay) > LONGEST_TIMER)
      return schedule.call(window, callback, ...rest);
    const key = keyOf(callback, delay);
    const repeats = (fired.get(key) ?? 0) >= FEWEST_REPEATS;
    const byLoad = !state.hasInput;
    if (repeats && byLoad) background.add(key);
    const isBackground = background.has(key) && (byLoad || repeats || fired.has(key));
    const run = (...args: unknown[]) => {
      const work = pending.get(handle);
      if (name !== 'setInterval' || byLoad) pending.delete(handle);
      else if (work) work.kind = 'repeating';
      fired.set(key, (fired.get(key) ?? 0) + 1);
      firing =
        isBackground || (byLoad && name === 'setInterval') ? { key, delay: Number(delay) || 0 } : undefined;
      try {
        return (callback as Callable).apply(window, args);
      } finally {
        firing = undefined;
      }
    };
    state.scheduling = true;
    let id: unknown;
    try {
      id = schedule.call(window, run, ...rest);
    } finally {
      state.scheduling = false;
    }
    const handle = `${delay === 'frame'} ${String(id)}`;
    if (isBackground) return id;
    state.begun++;
    const wait = Number(delay) || 0;
    pending.set(handle, {
      key,
      kind: repeats ? 'repeating' : 'timer',
      delay: wait,
      at: now() + wait,
      byLoad,
    });
    return id;
  };
}

/** `page.clock` and many libraries replace these functions, so each replacement is wrapped in its turn. */
function keepWrapped(name: string, wrap: (inner: Callable, isCurrent: () => boolean) => Callable): void {
  const wrappers = new WeakSet<Callable>();
  let current: Callable;
  const set = (inner: Callable) => {
    if (typeof inner !== 'function' || wrappers.has(inner)) return void (current = inner);
    const wrapper: Callable = Object.assign(
      wrap(inner, () => current === wrapper),
      inner,
    );
    wrappers.add((current = wrapper));
  };
  set(Reflect.get(window, name) as Callable);
  Object.defineProperty(window, name, { get: () => current, set, configurable: true, enumerable: true });
}

function awaitAnswer(handle: unknown, key: string): void {
  pending.set(handle, { key, kind: 'message', at: now() + LONGEST_ANSWER, byLoad: !state.hasInput });
}

function followMessages(prototype: EventTarget, method: string, what: string): void {
  const send = Reflect.get(prototype, method) as Callable;
  Reflect.set(prototype, method, function (this: EventTarget, ...args: unknown[]) {
    awaitAnswer(this, what);
    this.addEventListener('message', () => pending.delete(this), { once: true });
    return send.apply(this, args);
  });
}

/** Work that the browser does off the main thread, and that ends with a promise. */
function followPromises(prototype: object | undefined, methods: string[]): void {
  for (const method of prototype ? methods : []) {
    const begin = Reflect.get(prototype as object, method) as Callable;
    Reflect.set(prototype as object, method, function (this: unknown, ...args: unknown[]) {
      const result = begin.apply(this, args) as Promise<unknown>;
      awaitAnswer(result, method);
      return result.finally(() => pending.delete(result));
    });
  }
}

function followDatabase(prototype: object, method: string, ends: string[]): void {
  const begin = Reflect.get(prototype, method) as Callable;
  Reflect.set(prototype, method, function (this: unknown, ...args: unknown[]) {
    const work = begin.apply(this, args) as EventTarget;
    awaitAnswer(work, 'database');
    for (const end of ends) work.addEventListener(end, () => pending.delete(work));
    return work;
  });
}

function followRequests(owner: object, name: string, methodOf: (args: unknown[]) => unknown): void {
  const send = Reflect.get(owner, name) as Callable;
  Reflect.set(owner, name, function (this: unknown, ...args: unknown[]) {
    if (firing) polls.set(firing.key, { at: now(), delay: firing.delay });
    else if (state.hasInput && !/^get$/i.test(String(methodOf(args) ?? 'GET'))) state.wroteAt = now();
    return send.apply(this, args);
  });
}

/** The outcome of what an action sent may come with the page's next poll. */
function pollsDue(): Work[] {
  return [...polls]
    .filter(([, { at, delay }]) => at < state.wroteAt && at + delay + 100 > now())
    .map(([key, { at, delay }]) => ({ key, kind: 'poll', due: at + delay - now() }));
}

export function followWork(): void {
  followRequests(window, 'fetch', (args) => ((args[1] ?? args[0]) as RequestInit | undefined)?.method);
  followRequests(XMLHttpRequest.prototype, 'open', ([method]) => method);
  followPromises(globalThis.SubtleCrypto?.prototype, [
    'deriveBits',
    'deriveKey',
    'generateKey',
    'digest',
    'encrypt',
    'decrypt',
    'sign',
    'verify',
  ]);
  followPromises(Blob.prototype, ['text', 'arrayBuffer']);
  followDatabase(IDBFactory.prototype, 'open', ['success', 'error']);
  followDatabase(IDBDatabase.prototype, 'transaction', ['complete', 'abort']);
  for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame'])
    keepWrapped(name, (schedule, isCurrent) => tracking(name, schedule, isCurrent));
  for (const name of ['clearTimeout', 'clearInterval', 'cancelAnimationFrame']) {
    keepWrapped(name, (cancel) => (id) => {
      pending.delete(`${name === 'cancelAnimationFrame'} ${String(id)}`);
      return cancel.call(window, id);
    });
  }
  followMessages(WebSocket.prototype, 'send', 'socket message');
  followMessages(Worker.prototype, 'postMessage', 'worker message');
}

/** Under a paused `page.clock` no timer fires until the test says so. */
function isClockPaused(): boolean {
  const [real, own] = [now(), performance.now()];
  if (own !== clockReading.own) clockReading = { real, own, paused: false };
  return (clockReading.paused ||= real - clockReading.real > 250);
}

export function workNow(): Work[] {
  const paused = isClockPaused();
  for (const [handle, { kind, at = 0 }] of pending)
    if (kind === 'message' && at < now()) pending.delete(handle);
  const timers = [...pending.values()]
    .filter(({ kind }) => kind === 'message' || !paused)
    .map(({ at = 0, ...work }) => ({ ...work, due: work.kind === 'timer' ? at - now() : undefined }));
  const animations = document.getAnimations().flatMap((animation): Work[] => {
    const due = Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime);
    const key = `animation ${'animationName' in animation ? String(animation.animationName) : ''}`.trim();
    return animation.playState === 'running' && due < LONGEST_TIMER ? [{ key, kind: 'animation', due }] : [];
  });
  return [...timers, ...(paused ? [] : pollsDue()), ...animations];
}
