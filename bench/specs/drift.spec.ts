import fs from 'node:fs';
import { test } from 'sightspec';
import { BREAKING, HARMLESS, applyChange, itemsFor } from './changes.js';
import { FLOWS, checkFlow } from './flows.js';

const CHANGES = [...HARMLESS, ...BREAKING];
let moves = [];

/** Points where the flow's hand-written locators say. It is used only to record. */
const standIn = {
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
test.use({ agentOptions: { model: standIn, frames: 'none', findTimeout: 1500 } });

for (const flow of FLOWS) {
  for (const wording of ['literal', 'goal']) {
    test(`${flow.name}, ${wording}`, async ({ page, agent }, { repeatEachIndex }) => {
      const recording = process.env.SIGHTSPEC_MODE === 'record';
      const change = recording ? 'none' : CHANGES[repeatEachIndex % CHANGES.length];
      const seed = Math.floor(repeatEachIndex / CHANGES.length);
      await flow.app.open(page, itemsFor(change, flow, seed));
      const hits = await applyChange(page, change, flow, seed);
      moves = flow.moves(page);
      let error;
      try {
        await agent.act(flow[wording], { verify: false });
        await checkFlow(agent, flow);
      } catch (thrown) {
        if (recording) throw thrown;
        error = thrown.message.slice(0, 300);
      }
      const wrong = hits
        .filter(({ inItem, what }) => !inItem && !flow.hits?.test(what))
        .map(({ what }) => what);
      const reached = flow.reached(await flow.app.state(page));
      const run = {
        flow: `${flow.name}, ${wording}`,
        change,
        seed,
        breaking: BREAKING.includes(change),
        error,
        wrong,
        reached,
      };
      if (!recording) fs.appendFileSync('runs.ndjson', `${JSON.stringify(run)}\n`);
      await page.unrouteAll({ behavior: 'ignoreErrors' });
    });
  }
}
