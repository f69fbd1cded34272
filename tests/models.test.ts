import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import fc from 'fast-check';
import { createAgent } from 'sightspec';
import { Rejection } from '../src/core/errors.js';
import { smartResize } from '../src/drivers/model/pictures.js';
import { connectionFor } from '../src/drivers/model/presets.js';
import { qwenProtocol } from '../src/drivers/model/protocols/qwen.js';
import { toolsProtocol } from '../src/drivers/model/protocols/tools.js';
import { parseCalls, uiTarsProtocol } from '../src/drivers/model/protocols/ui-tars.js';
import { callsInText } from '../src/drivers/model/text-calls.js';
import { createChat, withoutThinking } from '../src/drivers/model/transport.js';
import { checkReply } from '../src/loop/guards.js';
import { Project } from './support/project.js';
import { listen } from './support/site.js';
import { findInPicture, serveChat, toolCall } from './support/stand-in.js';

const PAGE = `<body style="font:18px 'Liberation Sans'"><p>Total: $42.00</p><button style="position:fixed;right:30px;bottom:30px;font:inherit" onclick="this.before('Stored')">Save</button>
  <button aria-label=Pin style="position:fixed;left:900px;top:60px;width:14px;height:14px;border:0;background:#ff00ff" onclick="this.before('Pinned')"></button>`;
const prompt = {
  system: 's',
  user: 'u',
  tools: [{ name: 'act', parameters: {} }],
  signal: new AbortController().signal,
};
const fail = (response, status, body, headers = {}) =>
  void response.writeHead(status, headers).end(JSON.stringify(body));

test("each preset sends its own fields, and a provider's key stays with its provider", async () => {
  const server = await serveChat(() => ({ content: 'ok' }));
  const sent = async (name, more = {}) => {
    await createChat(
      connectionFor({ name, baseURL: server.url, ...more }, { OPENAI_API_KEY: 'for-openai-only' }),
    )(prompt);
    return server.requests.at(-1).body;
  };
  expect(await sent('openai/gpt-5.4')).toMatchObject({
    model: 'gpt-5.4',
    reasoning_effort: 'none',
    max_completion_tokens: 1024,
  });
  expect(server.requests[0].body).not.toHaveProperty('temperature');
  expect(await sent('ollama/qwen3-vl:4b')).toMatchObject({
    model: 'qwen3-vl:4b',
    temperature: 0,
    max_tokens: 1024,
  });
  expect(await sent('vllm/Qwen/Qwen3.5', { thinking: true })).toMatchObject({
    model: 'Qwen/Qwen3.5',
    chat_template_kwargs: { enable_thinking: true },
    max_tokens: 8192,
  });
  expect(await sent('dashscope/qwen3-vl-plus')).toMatchObject({ enable_thinking: false });
  expect(await sent('Some/Name')).toMatchObject({ model: 'Some/Name' });
  expect(JSON.stringify(server.requests)).not.toContain('for-openai-only');
  server.close();
  const keys = { OPENAI_API_KEY: 'for-openai', OPENROUTER_API_KEY: 'for-openrouter' };
  expect(connectionFor({ name: 'openai/gpt-5.4' }, keys).apiKey).toBe('for-openai');
  expect(
    connectionFor({ name: 'openai/gpt-5.4', baseURL: 'https://openrouter.ai/api/v1' }, keys),
  ).toMatchObject({ apiKey: 'for-openrouter', model: 'openai/gpt-5.4' });
  expect(() => connectionFor({ name: 'anthropic/claude' }, keys)).toThrow('Set ANTHROPIC_API_KEY');
});

test('the transport retries, adapts, gives up and can be aborted', async () => {
  const outcome = async (answer, { signal = prompt.signal, ...endpoint } = {}) => {
    const server = await serveChat(answer);
    const result = await createChat(connectionFor({ name: 'openai/m', baseURL: server.url, ...endpoint }))({
      ...prompt,
      signal,
    }).then(({ text }) => text, String);
    server.close();
    return `${result} (${server.requests.length})`;
  };
  expect(
    await outcome(({ count, response }) =>
      count < 3
        ? fail(response, count === 1 ? 429 : 503, {}, { 'retry-after-ms': 5 })
        : { content: 'hm</think>ok' },
    ),
  ).toBe('ok (3)');
  expect(
    await outcome(({ response }) =>
      fail(response, 500, [{ error: { message: 'in an array' } }], { 'retry-after-ms': 1 }),
    ),
  ).toMatch(/^TransportError.*after 4 tries[^]*in an array.*\(4\)/);
  expect(
    await outcome(({ body, response }) =>
      body.reasoning_effort
        ? fail(response, 400, { error: { message: 'no', param: 'reasoning_effort' } })
        : { content: 'ok' },
    ),
  ).toBe('ok (2)');
  expect(
    await outcome(
      ({ response }) => void response.writeHead(200, { 'content-type': 'application/json' }).write('{'),
      { timeout: 300 },
    ),
  ).toMatch(/no whole answer.*within 300 ms/);
  expect(
    await outcome(({ response }) => fail(response, 429, {}, { 'retry-after': 3600 }), {
      signal: AbortSignal.timeout(500),
    }),
  ).toMatch(/^AbortError.*\(1\)/);
});

test('errors inside a 200, delays in the body, mandatory reasoning and cut-off replies are dealt with', async () => {
  const retryInfo = { error: { code: 429, message: 'quota', details: [{ retryDelay: '1s' }] } };
  const turns = [
    ({ response }) => fail(response, 400, { error: { message: 'Reasoning is mandatory for this endpoint' } }),
    ({ response }) => fail(response, 200, { error: { code: 502, message: 'upstream' } }),
    ({ response }) => fail(response, 429, [retryInfo]),
    () => ({ content: '', finish_reason: 'length' }),
    () => ({ content: 'ok' }),
    ({ response }) => fail(response, 200, { error: { code: 402, message: 'out of credits' } }),
  ];
  const times = [];
  const server = await serveChat((request) => (times.push(Date.now()), turns[request.count - 1](request)));
  const chat = createChat(connectionFor({ name: 'openrouter/a/b', baseURL: server.url }));
  expect(await chat(prompt)).toMatchObject({ text: 'ok', usage: { calls: 2 } });
  expect(server.requests.map(({ body }) => ['reasoning' in body, body.max_tokens]).join(' ')).toBe(
    'true,1024 false,1024 false,1024 false,1024 false,4096',
  );
  expect(times[3] - times[2]).toBeGreaterThanOrEqual(990);
  await expect(chat(prompt)).rejects.toThrow('out of credits');
  server.close();
});

for (const message of [
  'Function tools with reasoning_effort are not supported',
  'No endpoints found that support tool use',
]) {
  test(`a model is asked for JSON after "${message}"`, async ({ page }) => {
    const server = await serveChat(({ body, response }) => {
      if (body.reasoning_effort === 'none')
        return fail(response, 400, {
          error: { message: "Unsupported value: 'reasoning_effort' does not support 'none'" },
        });
      if (body.tools) return fail(response, message.startsWith('No') ? 404 : 400, { error: { message } });
      return { content: '{"actions":[{"action":"click","ref":1}],"last":true}' };
    });
    await page.setContent('<button onclick="this.before(`Stored`)">Save</button>');
    await (await createAgent(page, { model: { name: 'openai/gpt-6', baseURL: server.url } })).act('keep it');
    await expect(page.getByText('Stored')).toBeVisible();
    server.close();
  });
}

test('Claude and Qwen2.5-VL are asked for pixels, through gateways too', () => {
  const coordinates = (name) => connectionFor({ name, baseURL: 'http://127.0.0.1/v1' }).coordinates;
  expect(
    ['openrouter/anthropic/claude-sonnet-5', 'ollama/qwen2.5vl:7b', 'ollama/qwen3-vl:4b-instruct'].map(
      coordinates,
    ),
  ).toEqual(['pixels', 'pixels', 'grid']);
});

test('a request goes through the proxy that the environment names', async () => {
  const tunnels = [];
  const proxy = await listen(
    http
      .createServer()
      .on('connect', (request, socket) => (tunnels.push(request.url), socket.end('HTTP/1.1 403 No\r\n\r\n'))),
  );
  const own = { ...process.env };
  Object.assign(process.env, { HTTPS_PROXY: proxy.url, https_proxy: proxy.url, NO_PROXY: '', no_proxy: '' });
  await expect(
    createChat(connectionFor({ name: 'any', baseURL: 'https://model.invalid/v1' }))(prompt),
  ).rejects.toThrow('could not reach');
  process.env = own;
  expect(tunnels).toContain('model.invalid:443');
  proxy.close();
});

test('resizing follows the published vectors', () => {
  expect(smartResize({ width: 1280, height: 720 }, 32, 16384 * 32 ** 2)).toEqual({
    width: 1280,
    height: 704,
  });
  expect(smartResize({ width: 1280, height: 720 }, 28, 16384 * 28 ** 2)).toEqual({
    width: 1288,
    height: 728,
  });
  expect(smartResize({ width: 1920, height: 1080 }, 28, 1003520)).toEqual({ width: 1316, height: 728 });
});

test('the text parsers keep any typed text, and reject any rubbish cleanly', () => {
  const pieces = fc.constantFrom(
    ...'{}"\'\\(),=\n ',
    '007',
    'Action: ',
    'click(',
    'point=',
    '<tool_call>',
    '<function=',
    '<parameter=',
    '</parameter>',
    '</function>',
    '</think>',
    '"action":',
    '"arguments":',
  );
  const request = { task: 'act', history: [], notes: [] };
  fc.assert(
    fc.property(fc.string({ unit: pieces, maxLength: 40 }), (text) => {
      for (const protocol of [toolsProtocol, qwenProtocol(), uiTarsProtocol()]) {
        try {
          checkReply(protocol.read({ text: withoutThinking(text), calls: [] }, request, {}), 'act');
        } catch (error) {
          expect(error).toBeInstanceOf(Rejection);
        }
      }
      expect(parseCalls(`type(content='${text.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n')}')`)).toEqual(
        [{ name: 'type', args: { content: text } }],
      );
      if (!text.includes('<'))
        expect(
          callsInText(`<function=f>\n<parameter=text>\n${text}\n</parameter>\n</function>`)[0].args,
        ).toEqual({ text });
    }),
    { seed: 4, numRuns: 1000 },
  );
});

test('replies of a real model are read as they were meant', () => {
  const replies = JSON.parse(
    fs.readFileSync(path.join(import.meta.dirname, 'fixtures/smolvlm-replies.json'), 'utf8'),
  );
  for (const { task, text, cutOff, read } of replies) {
    const outcome = () =>
      checkReply(toolsProtocol.read({ text, cutOff, calls: [] }, { task }, {}), task, false)[0].action;
    if (read === 'rejected') expect(outcome, text).toThrow(Rejection);
    else expect(outcome(), text).toBe(read);
  }
});

const point = ({ x, y }) => [Math.round(x), Math.round(y)];
const DIALECTS = {
  'ours, as text': [
    {},
    ({ grid }) => `\`\`\`json\n${JSON.stringify({ action: 'click', ...grid })}\n\`\`\``,
    '{"action":"done"}',
  ],
  'Qwen JSON in pixels': [
    { protocol: 'qwen', coordinates: 'pixels', maxPixels: 700_000 },
    ({ pixel }) =>
      `Action: click it\n<tool_call>\n{"name":"computer_use","arguments":{"action":"left_click","coordinate":[${point(pixel)}]}}\n</tool_call>`,
    '<tool_call>{"name":"computer_use","arguments":{"action":"terminate","status":"success"}}</tool_call>',
  ],
  'Qwen XML on the grid': [
    { protocol: 'qwen' },
    ({ grid }) =>
      `<think>hidden<tool_call>\n<function=computer_use>\n<parameter=action>\nleft_click\n</parameter>\n<parameter=coordinate>\n[${point(grid)}]\n</parameter>\n</function>\n</tool_call>`,
    '<function=computer_use><parameter=action>terminate</parameter><parameter=status>success</parameter></function>',
  ],
  'UI-TARS 1.5': [
    { name: 'ui-tars-1.5-7b' },
    ({ pixel }) => `Thought: go\nAction: click(start_box='<|box_start|>(${point(pixel)})<|box_end|>')`,
    "Action: finished(content='ok')",
  ],
};

for (const [dialect, [endpoint, clickAt, finished]] of Object.entries<[object, (found) => string, string]>(
  DIALECTS as never,
)) {
  test(`${dialect} can act, assert, locate and extract`, async ({ page }) => {
    const { z } = await import('zod');
    const server = await serveChat(async ({ prompt: text, history, image }) => {
      if (text.includes('\nCheck: ')) return { content: '{"answer":"sound"}' };
      if (text.startsWith('Claim'))
        return { content: '{"answer":"holds","evidence":[{"kind":"text","text":"Stored"}]}' };
      if (text.startsWith('Read')) return { content: '{"fields":[{"path":"total","text":"$42.00"}]}' };
      return { content: history.length > 0 ? finished : clickAt(await findInPicture(image, '#ff00ff')) };
    });
    await page.setContent(PAGE.replace('Pinned', 'Stored'));
    const agent = await createAgent(page, {
      mode: 'auto',
      model: { name: 'stand-in', baseURL: server.url, ...endpoint },
    });
    await expect(await agent.locate('what pins it')).toHaveAccessibleName('Pin');
    await agent.act('pin it');
    await agent.assert('it was stored');
    expect(await agent.extract('the total', z.object({ total: z.number() }))).toEqual({ total: 42 });
    server.close();
  });
}

test('empty, cut-off and multiple calls go back as feedback', async ({ page }) => {
  const twice = { tool_calls: [1, 2].flatMap(() => toolCall('act', { action: 'done' }).tool_calls) };
  const replies = [
    { content: '' },
    { ...toolCall('act', '{"action":"do'), finish_reason: 'length' },
    toolCall('act', { action: 'key', text: 'Tab' }),
    twice,
    toolCall('act', { action: 'done' }),
  ];
  const server = await serveChat(({ count }) => replies[count - 1]);
  await (
    await createAgent(page, {
      mode: 'auto',
      outline: false,
      model: { name: 'stand-in', baseURL: server.url, maxTokens: 500 },
    })
  ).act('do it');
  expect(JSON.stringify(server.requests.at(-1).body)).not.toContain('Outline');
  expect(JSON.stringify(server.requests.at(-1).body)).toMatch(
    /is empty.*cut off.*press Tab.*2 actions were given/,
  );
  server.close();
});

test('a text-only planner works through OCR and a grounder that looks twice at a small target', async ({
  page,
}) => {
  const planner = await serveChat(() => toolCall('act', { action: 'click', target: 'the pin', last: true }));
  const grounder = await serveChat(async ({ image, count }) => {
    const { grid } = await findInPicture(image, '#ff00ff');
    return toolCall('act', { action: 'click', x: grid.x + (count === 1 ? 15 : 0), y: grid.y });
  });
  await page.setContent(PAGE);
  const agent = await createAgent(page, {
    mode: 'auto',
    model: { name: 'planner', baseURL: planner.url },
    grounder: { name: 'grounder', baseURL: grounder.url },
    describer: 'ocr',
  });
  await agent.act('pin it');
  await expect(page.locator('body')).toContainText('Pinned');
  expect(JSON.stringify(planner.requests[0].body)).toMatch(/^(?!.*image_url).*Total: \$42\.00/);
  expect(grounder.requests).toHaveLength(2);
  for (const server of [planner, grounder]) server.close();
});

test('doctor names a wrong convention, and eval resumes', async () => {
  const server = await serveChat(async ({ image, instruction }) =>
    toolCall('act', {
      action: 'click',
      ...((await findInPicture(image, /"(.*)"/.exec(instruction)?.[1] ?? 'none'))?.pixel ?? {}),
    }),
  );
  const project = new Project({});
  expect(await project.cli(['doctor'], server.env)).toMatchObject({
    code: 1,
    output: expect.stringContaining('Set SIGHTSPEC_COORDINATES=pixels'),
  });
  const env = { ...server.env, SIGHTSPEC_COORDINATES: 'pixels' };
  await project.cli(['eval', '--samples', '2', '--out', 'kept.ndjson'], env);
  const { output } = await project.cli(
    ['eval', '--samples', '4', '--concurrency', '2', '--out', 'kept.ndjson'],
    env,
  );
  expect(output).toMatch(
    /75\.0% of 4 \(text 100\.0% of 3, icon 0\.0% of 1\)[^]*p50[^]*over the 2 of this run/,
  );
  server.close();
});
