import { setTimeout as pause } from 'node:timers/promises';
import type { LiteralSetup } from '../drivers/literal/driver.js';
import type { ModelBrief } from '../drivers/model/driver.js';
import { modelDriver } from '../drivers/model/driver.js';
import type { Driver } from '../loop/driver.js';
import type { LoopSetup } from '../loop/turns.js';
import type { Execution } from '../loop/session.js';
import type { Frame } from '../loop/surface.js';
import type { Call } from './context.js';

const WAIT_ACTION = 3000;
const NAME_A_MODEL =
  'To name a vision model, set SIGHTSPEC_MODEL (for example openai/gpt-5.4, ollama/qwen3-vl:4b-instruct, or assistant for your coding assistant) or agentOptions.model.';

const changedWithin: LoopSetup['changedWithin'] = async (before, after, areas) =>
  !before.equals(after) && (await import('../vision/compare.js')).changedWithin(before, after, areas);

/** Waits for the screen to differ from a frame. Says whether it did. */
export async function awaitChange({ session }: Execution, frame: Frame, most: number): Promise<boolean> {
  const deadline = Date.now() + most;
  for (;;) {
    const now = await session.surface.observe();
    if (
      now.text !== frame.text ||
      (await changedWithin(frame.image, now.image, [
        { x: 0, y: 0, width: frame.width, height: frame.height },
      ]))
    )
      return true;
    if (Date.now() >= deadline) return false;
    await pause(150, undefined, { signal: session.host.signal });
  }
}

export function modelFor({ context }: Call, brief?: ModelBrief): Driver[] {
  const { model } = context.session;
  return model && !context.noModel ? [modelDriver(model, brief)] : [];
}

export async function literal(how: LiteralSetup): Promise<Driver> {
  return (await import('../drivers/literal/driver.js')).literalDriver(how);
}

/** What to tell someone whose call no driver could carry out. */
function adviceFor({ context }: Call): string[] {
  if (context.noModel === 'retry')
    return ['A retry never records or heals. See the first attempt for what went wrong.'];
  const record = context.noModel
    ? [
        `There is no plan for it, and replay mode asks no model. Record it with: ${context.commandFor('auto')}`,
      ]
    : [];
  return [
    ...record,
    ...(context.session.model
      ? []
      : [NAME_A_MODEL, 'Literal phrases, such as click "Save", need none: see docs/phrases.md.']),
  ];
}

export function loopSetupFor(call: Call, drivers: Driver[], answer: LoopSetup['answer']): LoopSetup {
  return {
    drivers,
    answer,
    changedWithin,
    awaitChange: (frame) => awaitChange(call.run, frame, WAIT_ACTION),
    advice: adviceFor(call),
  };
}
