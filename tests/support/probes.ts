// Small pages aimed at one wrong click or false green each. They run in this process, since there are many.
import { expect, test } from '@playwright/test';
import { createAgent } from 'sightspec';
import { serveSite } from './site.js';

export const button = (name, hit = name) => `<button onclick="hit('${hit}')">${name}</button>`;
export const table = (headers, ...rows) =>
  `<table><tr>${headers.map((each) => `<th>${each}`).join('')}${rows.map((cells) => `<tr>${cells.map((each) => `<td>${each}`).join('')}`).join('')}</table>`;
export const modal = (content) => `<dialog id=ask>${content}</dialog><script>ask.showModal()</script>`;
export const answer = (name) => `<button onclick="hit('${name}'); ask.close()">${name}</button>`;
export const refusing = (undo) => `fetch('/api?delay=300', { method: 'POST' }).then(() => { ${undo} })`;

export interface Probe {
  /** The page on which the steps are recorded. Without it they are only run afresh. */
  before?: string;
  page: string;
  /** A sentence, or a function of the page. */
  steps: (string | ((page) => Promise<unknown>))[];
  hits?: string[];
  /** A part of the error with which a first run must fail. */
  fails?: string;
  /** The same for replay, where that differs. */
  replayFails?: string;
  /** Only the recording knows better, so a first run is not judged. */
  afresh?: false;
}

export function declareProbes(style: string, probes: Record<string, Probe>) {
  let site, shown;
  test.beforeAll(async () => (site = await serveSite(() => `<style>${style}</style>${shown}`)));
  test.afterAll(() => site.close());

  for (const [title, { before, page: after, steps, hits = [], fails, replayFails, afresh }] of Object.entries(
    probes,
  )) {
    test(title, async ({ browser }, testInfo) => {
      const run = async (html, options) => {
        shown = html;
        const page = await browser.newPage();
        const findTimeout = /setTimeout|setInterval|delay=|indexedDB/.test(html) ? 2500 : 400;
        const agent = await createAgent(page, { findTimeout, plansDir: testInfo.outputPath(), ...options });
        let error = '';
        try {
          await page.goto(`${site.url}/probe/`);
          for (const step of steps) await (typeof step === 'string' ? agent.act(step) : step(page));
          await agent.assert('the URL contains "/"');
          agent.finish();
        } catch (thrown) {
          error = thrown.message;
        }
        const { probe = [] } = await site.takeHits();
        await page.close();
        return { error, hits: probe };
      };
      const outcome = (reason) => ({ hits, error: reason ? expect.stringContaining(reason) : '' });
      if (afresh !== false) expect(await run(after, {})).toEqual(outcome(fails));
      if (!before) return;
      expect((await run(before, { name: 'probe' })).error).toBe('');
      expect(await run(after, { name: 'probe', mode: 'replay' })).toEqual(outcome(replayFails ?? fails));
    });
  }
}
