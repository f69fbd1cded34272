import fs from 'node:fs';
import { BREAKING, HARMLESS, applyChange, itemsFor } from './changes.js';
import { FLOWS } from './flows.js';

const CHANGES = [...HARMLESS, ...BREAKING];
let moves = [];

/** Points where the flow's hand-written locators say. It is used only to record. */
export const standIn = {
  name: 'stand-in',
  async decide({ screenshot, history }) {
    const turn = history.filter((line) => !line.startsWith('REFUSED')).length;
    const [action, target, text] = moves[turn];
    const { x, y, width, height } = await target.boundingBox({ timeout: 3000 });
    return {
      action,
      text,
      x: ((x + width / 2) / screenshot.width) * 1000,
      y: ((y + height / 2) / screenshot.height) * 1000,
      last: turn === moves.length - 1,
    };
  },
};

/** Opens a flow's app under this repeat's change, runs its steps, and notes what came of them. */
export async function underChange(page, { repeatEachIndex, title }, index, steps) {
  const flow = FLOWS[index];
  const recording = process.env.SIGHTSPEC_MODE === 'record';
  const change = recording ? 'none' : CHANGES[repeatEachIndex % CHANGES.length];
  const seed = Math.floor(repeatEachIndex / CHANGES.length);
  await flow.app.open(page, itemsFor(change, flow, seed));
  const hits = await applyChange(page, change, flow, seed);
  page.setDefaultTimeout(3000);
  moves = flow.moves(page);
  let error;
  try {
    await steps();
  } catch (thrown) {
    if (recording) throw thrown;
    error = thrown.message.slice(0, 300);
  }
  const wrong = hits.filter(({ isRight }) => !isRight).map(({ what }) => what);
  const reached = flow.reached(await flow.app.state(page));
  const run = { flow: title, change, seed, breaking: BREAKING.includes(change), error, wrong, reached };
  if (!recording) fs.appendFileSync('runs.ndjson', `${JSON.stringify(run)}\n`);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
}
