// Stand-in models. They follow a script and understand nothing; they exist to test everything around a model.
import http from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import { centre, onSameLine, toGrid } from '../../src/core/geometry.js';
import { sameLabel } from '../../src/core/text.js';
import { readLines } from '../../src/vision/ocr.js';
import { decode } from '../../src/vision/picture.js';
import { listen } from './site.js';

function centreOfColour(picture, colour) {
  const wanted = Buffer.from(colour.slice(1), 'hex');
  const sum = { x: 0, y: 0, count: 0 };
  for (let at = 0; at < picture.width * picture.height; at++) {
    if (!wanted.every((byte, channel) => Math.abs(picture.data[at * 3 + channel] - byte) < 40)) continue;
    sum.x += (at % picture.width) + 0.5;
    sum.y += Math.floor(at / picture.width) + 0.5;
    sum.count++;
  }
  return sum.count > 3 ? { x: sum.x / sum.count, y: sum.y / sum.count } : undefined;
}

/** Finds "#rrggbb", "Text" or "Text @ text on the same line" in the picture itself, so a scaling fault cannot hide. */
export async function findInPicture(image: Buffer, target: string) {
  const picture = await decode(image);
  const [text, near] = target.split(' @ ');
  const lines = /^#[0-9a-f]{6}$/.test(target) ? undefined : await readLines(picture);
  const anchor = near && lines.find((line) => sameLabel(line.text, near));
  const line = lines?.find(
    (each) => sameLabel(each.text, text) && (!near || (anchor && onSameLine(each.box, anchor.box))),
  );
  const pixel = lines ? line && centre(line.box) : centreOfColour(picture, target);
  return pixel && { pixel, grid: toGrid(pixel, picture) };
}

export function toolCall(name, args) {
  return {
    tool_calls: [
      {
        id: 'call',
        type: 'function',
        function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
      },
    ],
  };
}

export function readRequest(body) {
  const parts = [body.messages.at(-1).content].flat();
  const prompt = parts.map((part) => part.text ?? (typeof part === 'string' ? part : '')).join('');
  const image = parts.find((part) => part.image_url)?.image_url.url.split(',')[1];
  const history = prompt.split('So far:\n')[1]?.split('\n') ?? [];
  return {
    prompt,
    history,
    instruction: /^\w+: (.*)/.exec(prompt)?.[1],
    image: image && Buffer.from(image, 'base64'),
  };
}

/** An OpenAI-compatible server. `answer` gives a message, or writes the response itself and gives nothing. */
export async function serveChat(answer) {
  const requests = [];
  const server = http.createServer(async (request, response) => {
    const body = await json(request);
    requests.push({ body, headers: request.headers, url: request.url });
    const message = await answer({ body, response, count: requests.length, ...readRequest(body) });
    if (!message) return;
    const { finish_reason = 'stop', ...rest } = message;
    response.setHeader('content-type', 'application/json');
    response.end(
      JSON.stringify({
        choices: [{ index: 0, finish_reason, message: { role: 'assistant', ...rest } }],
        usage: { prompt_tokens: 100, completion_tokens: 10 },
      }),
    );
  });
  const { url, close } = await listen(server);
  return {
    url: `${url}/v1`,
    close,
    requests,
    env: { SIGHTSPEC_MODEL: 'stand-in', SIGHTSPEC_BASE_URL: `${url}/v1` },
  };
}

async function place(part, image) {
  const { at, to, ...rest } = part;
  const [from, end] = await Promise.all([at, to].map((target) => target && findInPicture(image, target)));
  if ((at && !from) || (to && !end)) return undefined;
  return { ...rest, ...from?.grid, ...(end && { x2: end.grid.x, y2: end.grid.y }) };
}

/** `<<Words>>` stands for the reference of the outline's first entry with those words, and `<<Line > Words>>` for one in that line. */
function withReferences(turn, prompt) {
  const lines = prompt.split('Outline:\n')[1]?.split('\n') ?? [];
  const refOf = (_, quote, wanted, end) => {
    const [words, line = words] = wanted.split(' > ').reverse();
    const entry = lines
      .find((each) => each.includes(line))
      ?.split('[')
      .find((each) => /^\d+]/.test(each) && each.replace(/^\d+]/, '').includes(words));
    return quote && end ? String(parseInt(entry) || 999) : `${quote}${parseInt(entry) || 999}${end}`;
  };
  return JSON.parse(JSON.stringify(turn).replace(/("?)<<(.+?)>>("?)/g, refOf));
}

/**
 * Speaks our own protocol from a script: for each instruction, its decisions in order, or a function
 * of the request. `at` and `to` name places in the picture; `otherwise` is said when they are not there.
 */
export function serveScript(script) {
  return serveChat(async (request) => {
    const { instruction, history, image, body } = request;
    if (body.tools[0].function.name === 'review')
      return toolCall('review', script[`review: ${instruction}`] ?? { answer: 'sound' });
    const entry = script[instruction] ?? [{ action: 'fail', reason: 'not in the script' }];
    const turn =
      typeof entry === 'function' ? await entry(request) : entry[Math.min(history.length, entry.length - 1)];
    const { thinks = 0, otherwise, ...decision } = withReferences(turn, request.prompt);
    const listKey = ['evidence', 'fields'].find((key) => key in decision);
    const parts = listKey && (await Promise.all(decision[listKey].map((part) => place(part, image))));
    const placed = parts?.includes(undefined)
      ? undefined
      : await place({ ...decision, ...(listKey && { [listKey]: parts }) }, image);
    await pause(thinks);
    const lost = decision.answer
      ? { answer: 'fails', reason: 'not seen' }
      : { action: 'fail', reason: 'not seen' };
    return toolCall(body.tools[0].function.name, placed ?? otherwise ?? lost);
  });
}

export const click = (at, more = {}) => ({ action: 'click', at, ...more });
export const batch = (...actions) => ({ actions, last: true });
export const proves = (check) => [{ answer: 'holds', check }];
export const done = { action: 'done' };
export const holds = (...evidence) => ({
  answer: 'holds',
  evidence: evidence.map((each) =>
    typeof each === 'string' ? { kind: 'text', text: each, at: each } : each,
  ),
});
