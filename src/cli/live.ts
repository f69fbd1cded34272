import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { UsageError } from '../core/errors.js';
import { TRACE_VERSION } from '../core/events.js';
import { shown } from '../core/files.js';
import { checked, type AgentOptions } from '../core/options.js';
import { LiveServer } from '../reporter/live-server.js';
import { EVENTS_FILE, parseEvents } from '../trace/trace.js';
import { Exploration, type Errand } from './exploration.js';
import { saveAsTest } from './save-run.js';

const startSchema = z.object({
  task: z.string().min(1),
  url: z.url({ protocol: /^https?$/ }),
  model: z.string(),
});

/** The live page of `sightspec explore`. It knows the models only by their names. */
export function createLive(
  settings: Omit<Errand, 'task' | 'url'>,
  models: Map<string, AgentOptions['model']>,
): { server: LiveServer; close(): Promise<void> } {
  let current: Exploration | undefined;
  const { runsDir } = settings;
  const runs = () =>
    fs.existsSync(runsDir)
      ? fs
          .readdirSync(runsDir)
          .filter((name) => fs.existsSync(path.join(runsDir, name, EVENTS_FILE)))
          .sort()
          .reverse()
      : [];
  const active = () => {
    if (!current) throw new UsageError('No run has been started.');
    return current;
  };
  const whenIdle = () => {
    if (current?.status === 'running') throw new UsageError('A run is under way. Stop it first.');
  };
  const earlier = (name: unknown) => {
    whenIdle();
    if (!runs().includes(String(name))) throw new UsageError('There is no such run.');
    return path.join(runsDir, String(name));
  };
  const report = (run: Exploration) =>
    server.update({ status: run.status, check: run.check, notice: run.error, runs: runs() });

  const server: LiveServer = new LiveServer({
    start(body) {
      whenIdle();
      const { task, url, model } = checked(startSchema, body, 'start');
      if (!models.has(model)) throw new UsageError('That model is not configured.');
      void current?.close();
      const run = (current = new Exploration({
        ...settings,
        task,
        url,
        options: { ...settings.options, handoff: 'relay', model: models.get(model) },
      }));
      server.show(
        run.dir,
        [{ type: 'start', version: TRACE_VERSION, title: task, mode: 'auto', seq: 0, at: 0 }],
        {
          status: 'running',
        },
      );
      void run.run((event) => server.send({ event }), server.person).then(() => report(run));
    },
    pause() {
      if (server.state.status !== 'running') throw new UsageError('Nothing is running.');
      active().pause();
      server.update({ status: 'paused' });
    },
    resume() {
      active().resume();
      if (server.state.status === 'paused') server.update({ status: 'running' });
    },
    stop: () => active().stop(),
    confirm: (claim) =>
      active()
        .confirm(checked(z.string().min(1), claim, 'check'))
        .then(() => report(active())),
    save(name) {
      const file = path.resolve(checked(z.string(), name, 'file'));
      if (shown(file).startsWith('..') || path.isAbsolute(shown(file)))
        throw new UsageError('The test must be saved inside the project.');
      saveAsTest(active(), file);
      server.update({ notice: `Saved ${shown(file)} with its plan.` });
    },
    open(name) {
      const dir = earlier(name);
      server.show(dir, parseEvents(fs.readFileSync(path.join(dir, EVENTS_FILE), 'utf8')), {
        status: 'earlier run',
      });
    },
    delete(name) {
      fs.rmSync(earlier(name), { recursive: true });
      server.show('', [], { status: 'idle', runs: runs() });
    },
  });
  server.update({ models: [...models.keys()], runs: runs() });
  return {
    server,
    async close() {
      current?.stop();
      server.close();
      await current?.close();
    },
  };
}
