import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { STEPS, timed } from './ten-actions.js';

const load = (name) => createRequire(process.env.RIVALS)(name);

test('midscene', async ({ page }) => {
  const { PlaywrightAgent } = load('@midscene/web/playwright');
  await page.goto('/');
  await page.locator('#user').waitFor();
  const agent = new PlaywrightAgent(page, { cache: { id: 'flow' } });
  await timed(undefined, async () => {
    for (const { say, claim, text, select } of STEPS) {
      if (claim) await agent.aiAssert(claim);
      // It cannot operate a native select, so that one step is done for it.
      else if (select) await page.selectOption('#shipping', text);
      else await (text ? agent.aiInput(say, { value: text }) : agent.aiTap(say));
    }
  });
  await expect(page.getByText('Thank you, Ada')).toBeVisible();
  await agent.destroy();
});

// It has no assertion of its own, so its checks are code, which is its fastest form.
async function timeStagehand(stagehand, page, baseURL) {
  await page.goto(baseURL);
  await page.waitForSelector('#user');
  const shows = (text) =>
    expect.poll(() => page.evaluate('document.body.innerText'), { intervals: [10] }).toContain(text);
  await timed(undefined, async () => {
    for (const { say, claim, text } of STEPS) await (claim ? shows(text) : stagehand.act(say));
  });
  await stagehand.close();
}

test('stagehand 4', async ({ baseURL }) => {
  const { Stagehand, localBrowser } = await import(
    new URL('stagehand-4/dist/index.mjs', pathToFileURL(process.env.RIVALS)).href
  );
  const generate = async ({ messages, systemPrompt, responseFormat }) => {
    const body = JSON.stringify({
      messages: [{ role: 'system', content: systemPrompt }, ...messages],
      response_format: { json_schema: responseFormat },
    });
    const { choices } = await (
      await fetch(`${process.env.STAND_IN}/chat/completions`, { method: 'POST', body })
    ).json();
    const text = choices[0].message.content;
    return {
      role: 'assistant',
      content: { type: 'text', text },
      outputFormat: 'json_schema',
      structuredContent: JSON.parse(text),
    };
  };
  // It runs as an extension, which the headless shell cannot load.
  const browser = await localBrowser.launch({
    headless: true,
    executablePath: '/usr/bin/chromium',
    chromiumSandbox: false,
    viewport: { width: 1280, height: 720 },
  });
  const stagehand = await Stagehand.create({ browser, model: { generate }, logging: { level: 'off' } });
  await timeStagehand(stagehand, (await browser.context.pages())[0], baseURL);
  await browser.close();
});

test('stagehand 3', async ({ baseURL, launchOptions }) => {
  const { Stagehand } = load('@browserbasehq/stagehand');
  const model = {
    modelName: 'openai/gpt-4.1',
    apiKey: 'none',
    baseURL: process.env.STAND_IN,
    openaiEndpointFormat: 'chat',
  };
  const localBrowserLaunchOptions = {
    headless: true,
    executablePath: launchOptions.executablePath,
    args: ['--no-sandbox'],
    viewport: { width: 1280, height: 720 },
  };
  const stagehand = new Stagehand({
    env: 'LOCAL',
    disableAPI: true,
    verbose: 0,
    cacheDir: 'stagehand-cache',
    model,
    localBrowserLaunchOptions,
  });
  await stagehand.init();
  const page = stagehand.context.pages()[0] ?? (await stagehand.context.newPage());
  await timeStagehand(stagehand, page, baseURL);
});
