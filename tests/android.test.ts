// No Android device is used. A stand-in keeps to the documented adb and AgentBay calls, and Chromium draws its screens.
import fs from 'node:fs';
import http from 'node:http';
import { expect, test } from '@playwright/test';
import { adbDevice, agentBayDevice, createAgent } from 'sightspec';
import { listen } from './support/site.js';
import { findInPicture, serveChat } from './support/stand-in.js';

const SCREEN = `<body style="font:22px 'Liberation Sans';margin:30px"><input placeholder=Search style="font:inherit;margin-bottom:30px">
  <div onclick="this.textContent = 'Settings opened'" style="padding:20px;background:#234;color:#fff">Settings</div>
  <p style="height:900px"></p><div onclick="this.textContent = 'Version shown'">About phone</div>`;
test.use({ viewport: { width: 400, height: 700 } });

function standInSession(page) {
  const ok = (work) => work.then((data) => ({ success: true, data }));
  const mobile = {
    betaTakeScreenshot: () => ok(page.screenshot()),
    screenshot: async () => ({ success: false }),
    tap: (x, y) => ok(page.mouse.click(x, y)),
    swipe: (_x, y, _toX, toY) => ok(page.evaluate((by) => scrollBy(0, by), y - toY)),
    inputText: (text) => ok(page.keyboard.type(text)),
    sendKey: async () => ({ success: false, errorMessage: 'no keys here' }),
  };
  return { mobile };
}

test('an AgentBay session runs literal steps by OCR and a mobile_use model, then replays', async ({
  page,
}, testInfo) => {
  const model = await serveChat(async ({ image }) => {
    const found = await findInPicture(image, 'Settings');
    const args = found
      ? { action: 'click', coordinate: [found.grid.x, found.grid.y] }
      : { action: 'terminate', status: 'success' };
    return { content: `<tool_call>${JSON.stringify({ name: 'mobile_use', arguments: args })}</tool_call>` };
  });
  for (const mode of ['auto', 'replay']) {
    await page.goto(`data:text/html,${encodeURIComponent(SCREEN)}`);
    const options = {
      name: 'settings',
      mode,
      plansDir: testInfo.outputPath('plans'),
      model: { name: 'stand-in', baseURL: model.url, protocol: 'qwen' },
    };
    const agent = await createAgent(agentBayDevice(standInSession(page)), options);
    await agent.act('type "wifi" into "Search"');
    await agent.act('bring up the settings');
    await agent.assert('I should see "Settings opened"');
    await agent.act('tap "About phone"');
    await agent.assert('I should see "Version shown"');
    agent.finish();
    await expect(page.locator('input')).toHaveValue('wifi');
    await expect(agent.act('press Back')).rejects.toThrow('no keys here');
  }
  expect(model.requests).toHaveLength(2);
  expect(model.requests[0].body.messages[0].content).toContain('mobile_use');
  model.close();
  const agent = await createAgent(agentBayDevice(standInSession(page)), { mode: 'auto' });
  await expect(agent.assert('I should not see "Error"')).rejects.toThrow(
    'cannot prove that a text is absent',
  );
});

test("text typed over adb is never read by the device's shell", async ({ page }, testInfo) => {
  await page.setContent(SCREEN);
  const screen = await listen(
    http.createServer(async (_request, response) => response.end(await page.screenshot())),
  );
  const [adb, log] = [testInfo.outputPath('adb'), testInfo.outputPath('log')];
  // As adb does, the stand-in joins its arguments and hands them to a shell.
  const script = `#!/bin/sh
shift 2
[ "$1" = exec-out ] && exec '${process.execPath}' -e "require('http').get('${screen.url}', (r) => r.pipe(process.stdout))" --input-type=commonjs
shift
input() { [ "$1" = text ] && printf '%s' "$2" | sed 's/%s/ /g' >> '${log}'; true; }
eval "$*"`;
  fs.writeFileSync(adb, script, { mode: 0o755 });
  const text = `a b'; echo $(echo ran) \`echo ran\` & "100%s" \\`;
  const agent = await createAgent(adbDevice({ adb, serial: 'stand-in' }), { mode: 'auto' });
  await agent.act('type {text} into "Search"', { params: { text } });
  expect(fs.readFileSync(log, 'utf8')).toBe(text);
  screen.close();
});
