import { randomBytes, timingSafeEqual } from 'node:crypto';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import * as z from 'zod';
import { SightspecError, messageOf } from '../core/errors.js';
import type { TraceEvent } from '../core/events.js';
import { checked } from '../core/options.js';
import type { Help, LiveScreen, Person } from '../core/person.js';
import { redact, redactData } from '../core/redact.js';
import type { LiveMessage, LiveState } from './live-state.js';
import { playerPage, storedFrame } from './page.js';

const LARGEST_REQUEST = 64 * 1024;

export type LiveCommand = (body: unknown) => unknown;

const relayed = z.union([
  z.object({ click: z.object({ x: z.number(), y: z.number() }) }),
  z.object({ text: z.string().max(1000) }),
  z.object({ key: z.string().max(30) }),
  z.object({ scroll: z.number() }),
  z.object({ dialog: z.enum(['accept', 'dismiss']), answer: z.string().max(1000).optional() }),
]);

/** Serves the player in live mode, to this machine only and to whoever has the token. */
export class LiveServer {
  private readonly token = randomBytes(24).toString('hex');
  private readonly server = http.createServer((request, response) => void this.handle(request, response));
  private readonly listeners = new Set<http.ServerResponse>();
  private log: { id: number; message: LiveMessage }[] = [];
  private lastId = 0;
  private dir = '';
  private waiting?: { help: Help; answer: (answer: Awaited<ReturnType<Person>>) => void };
  /** The browser of the test that is being built. */
  screen?: LiveScreen;
  state: LiveState = { status: 'idle', run: '' };

  constructor(private readonly commands: Record<string, LiveCommand> = {}) {}

  private get origin(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Gives the page's address. */
  async listen(port = 0): Promise<string> {
    await new Promise<void>((resolve, reject) =>
      this.server.once('error', reject).listen(port, '127.0.0.1', resolve),
    );
    return `${this.origin}/?token=${this.token}`;
  }

  /** It no longer keeps the process alive. */
  unref(): void {
    this.server.unref().on('connection', (socket) => socket.unref());
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  update(change: Partial<LiveState>): void {
    this.state = { ...this.state, notice: undefined, ...change };
    this.send({ state: redactData(this.state) });
  }

  /** Starts to show another run. */
  show(dir: string, events: TraceEvent[], change: Partial<LiveState>): void {
    [this.dir, this.log] = [dir, []];
    this.update({ ...change, run: String(this.lastId) });
    for (const event of events) this.send({ event });
  }

  send(message: LiveMessage): void {
    const entry = { id: ++this.lastId, message };
    this.log.push(entry);
    for (const listener of this.listeners) write(listener, entry);
  }

  readonly person: Person = (help) =>
    new Promise((resolve) => {
      const { status } = this.state;
      const answer = (given: Awaited<ReturnType<Person>>) => {
        if (this.waiting?.help !== help) return;
        this.waiting = undefined;
        if (this.state.status === 'waiting_human') this.update({ status });
        resolve(given);
      };
      this.waiting = { help, answer };
      help.signal.addEventListener('abort', () => answer('failed'));
      this.update({ status: 'waiting_human', notice: redact(help.reason) });
    });

  private refusal({ headers }: http.IncomingMessage, url: URL): string | undefined {
    const { host } = new URL(this.origin);
    if (headers.host !== host) return 'foreign host';
    if ((headers.origin ?? this.origin) !== this.origin) return 'foreign origin';
    const [given, wanted] = [Buffer.from(url.searchParams.get('token') ?? ''), Buffer.from(this.token)];
    return given.length === wanted.length && timingSafeEqual(given, wanted) ? undefined : 'wrong token';
  }

  private async handle(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const reply = (status: number, type: string, body?: string | Buffer) =>
      void response
        .writeHead(body === undefined ? 404 : status, {
          'content-type': type,
          'cache-control': 'no-store',
          'referrer-policy': 'no-referrer',
          'x-frame-options': 'DENY',
        })
        .end(body);
    try {
      const url = new URL(request.url ?? '/', this.origin);
      const refusal = this.refusal(request, url);
      if (refusal) return reply(403, 'text/plain', refusal);
      const [, name = '', id = ''] = url.pathname.split('/');
      if (request.method === 'POST') {
        if (!(Number(request.headers['content-length']) <= LARGEST_REQUEST))
          return reply(413, 'text/plain', 'too large');
        return reply(
          200,
          'application/json',
          JSON.stringify((await this.command(name, await json(request))) ?? null),
        );
      }
      if (name === 'events') return this.stream(request, response);
      if (name === 'frames') return reply(200, 'image/jpeg', storedFrame(this.dir, id));
      if (name === 'screen') {
        const live = this.waiting?.help ?? this.screen;
        const frame = await live?.screen();
        const about = { url: frame?.url, dialog: live?.dialog() };
        response.setHeader('x-screen', encodeURIComponent(JSON.stringify(redactData(about))));
        return reply(200, 'image/jpeg', frame?.image ?? '');
      }
      reply(200, 'text/html', name === '' ? playerPage('live.js', null, "'self'") : undefined);
    } catch (error) {
      reply(error instanceof SightspecError ? 409 : 400, 'text/plain', redact(messageOf(error)));
    }
  }

  private async command(name: string, body: unknown): Promise<unknown> {
    if (name === 'input' && !this.waiting && this.screen)
      return this.screen.relay(checked(relayed, body, 'input'));
    if (name === 'input' || name === 'answer') {
      if (!this.waiting) throw new SightspecError('Nothing is waiting for a person.');
      return name === 'input'
        ? this.waiting.help.relay(checked(relayed, body, 'input'))
        : this.waiting.answer(checked(z.enum(['resumed', 'declined', 'failed']), body, 'answer'));
    }
    if (!Object.hasOwn(this.commands, name)) throw new SightspecError(`There is no command "${name}".`);
    return this.commands[name]?.(body);
  }

  private stream(request: http.IncomingMessage, response: http.ServerResponse): void {
    response
      .writeHead(200, { 'content-type': 'text/event-stream', 'cache-control': 'no-store' })
      .write('retry: 500\n\n');
    const seen = Number(request.headers['last-event-id']) || 0;
    for (const entry of this.log) if (entry.id > seen) write(response, entry);
    this.listeners.add(response);
    response.on('close', () => this.listeners.delete(response));
  }
}

function write(response: http.ServerResponse, { id, message }: { id: number; message: LiveMessage }): void {
  response.write(`id: ${id}\ndata: ${JSON.stringify(message)}\n\n`);
}
