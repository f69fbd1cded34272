import { Rejection } from '../../core/errors.js';
import type { Completion } from './transport.js';

export type Args = Record<string, unknown>;

export interface Call {
  name?: string;
  args: Args;
}

const TEXT_PARAMETERS = /^(text|content|reason|action|answer|status|button|target)$/;

function isArgs(value: unknown): value is Args {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Each JSON object that stands in a text, in one pass. */
export function objectsIn(text: string): Args[] {
  const found: Args[] = [];
  let depth = 0;
  let start = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (inString) {
      if (char === '\\') at++;
      else inString = char !== '"';
    } else if (char === '"') {
      inString = depth > 0;
    } else if (char === '{' && depth++ === 0) {
      start = at;
    } else if (char === '}' && depth > 0 && --depth === 0) {
      const value = parseJson(text.slice(start, at + 1));
      if (isArgs(value)) found.push(value);
    }
  }
  return found;
}

/** Qwen3.5's form. It is not XML: values are raw text, so "007" must stay a string. */
function taggedCalls(text: string): Call[] {
  return text
    .split('<function=')
    .slice(1)
    .filter((body) => body.includes('</function>'))
    .map((body) => {
      const parameters = body
        .split('<parameter=')
        .slice(1)
        .filter((part) => part.includes('</parameter>'))
        .map((part): [string, unknown] => {
          const name = part.slice(0, part.indexOf('>'));
          const raw = part
            .slice(name.length + 1, part.lastIndexOf('</parameter>'))
            .replace(/^\r?\n|\r?\n$/g, '');
          return [
            name,
            TEXT_PARAMETERS.test(name)
              ? raw
              : (parseJson(raw.replace(/^(True|False)$/, (word) => word.toLowerCase())) ?? raw),
          ];
        });
      return { name: body.slice(0, body.indexOf('>')), args: Object.fromEntries(parameters) };
    });
}

function toCall(name: unknown, given: unknown): Call {
  const args = typeof given === 'string' ? parseJson(given.trim() || '{}') : given;
  if (!isArgs(args)) throw new Rejection('schema', 'the arguments are not valid JSON.');
  return { name: typeof name === 'string' ? name : undefined, args };
}

export function callsInText(text: string): Call[] {
  if (text.includes('<function=')) return taggedCalls(text);
  return objectsIn(text).map((object) => {
    const inner = object.arguments ?? object.parameters;
    return inner === undefined ? { args: object } : toCall(object.name, inner);
  });
}

/** The calls of a reply, whether the server parsed them or left them as text. There is at least one. */
export function callsOf(completion: Completion): Call[] {
  if (completion.cutOff) throw new Rejection('schema', 'the reply was cut off; answer with one short call.');
  const calls =
    completion.calls.length > 0
      ? completion.calls.map((call) => toCall(call.name, call.arguments))
      : callsInText(completion.text);
  if (calls.length === 0)
    throw new Rejection('schema', completion.text ? 'the reply holds no call.' : 'the reply is empty.');
  return calls;
}
