import type { ModelRequest } from '../../../core/model.js';
import { objectsIn, type Args } from '../text-calls.js';
import { situation, type Protocol } from './protocol.js';
import { jsonPrompt, toolsProtocol } from './tools.js';

export function pointFrom(value: unknown, suffix = ''): Args {
  const numbers = (String(value ?? '').match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
  const [x, y, right = x, bottom = y] = numbers;
  if (x === undefined || y === undefined || (numbers.length !== 2 && numbers.length !== 4)) return {};
  return { [`x${suffix}`]: (x + (right ?? x)) / 2, [`y${suffix}`]: (y + (bottom ?? y)) / 2 };
}

/** A final line break means "submit" to these models. */
export function typing(text: unknown): Args {
  return typeof text === 'string' && text.endsWith('\n')
    ? { action: 'type', text: text.slice(0, -1), submit: true }
    : { action: 'type', text };
}

const NEEDS_WORDS = /use (select|upload) on it/;

/**
 * A protocol that a model was trained on. It has actions only, so claims and data are asked for as
 * JSON. Nor has it `select` or `upload`: those are a refused click, followed by typing.
 */
export function nativeProtocol(own: {
  system: (request: ModelRequest, space: string) => string;
  read: Protocol['read'];
}): Protocol {
  let lastPoint: Args = {};
  const acts = ({ task }: ModelRequest) => task === 'act' || task === 'locate';
  return {
    prompt(request, setting) {
      if (!acts(request)) return jsonPrompt(request, setting);
      const history = request.history.map((line) =>
        line.replace(NEEDS_WORDS, (_, verb) =>
          verb === 'select' ? "now type the option's text" : "now type the file's name",
        ),
      );
      const task =
        request.task === 'locate'
          ? { task: 'act' as const, instruction: `Click ${request.instruction}` }
          : {};
      return {
        system: own.system(request, `${setting.space.width}x${setting.space.height}`),
        user: situation({ ...request, ...task, history, tools: [] }),
      };
    },

    read(completion, request, setting) {
      if (!acts(request))
        return toolsProtocol
          .read({ ...completion, text: unwrapAnswer(completion.text) }, request, setting)
          .map(unwrapCall);
      const awaited = NEEDS_WORDS.exec(request.history.at(-1) ?? '')?.[1];
      return own.read(completion, request, setting).map((decision) => {
        if (decision.action === 'type' && awaited) return { ...decision, ...lastPoint, action: awaited };
        const whole =
          decision.action === 'drag' && decision.x === undefined ? { ...decision, ...lastPoint } : decision;
        if (decision.x !== undefined) lastPoint = { x: decision.x, y: decision.y };
        const dialog = request.notes.some((note) => note.includes('dialog is open'));
        if (dialog && whole.action === 'type') return { ...whole, action: 'accept_dialog' };
        if (dialog && whole.action === 'key')
          return { action: /^esc/i.test(String(whole.text)) ? 'dismiss_dialog' : 'accept_dialog' };
        return whole;
      });
    },
  };
}

/** Out of habit, such a model may put its JSON inside the call with which it ends a task. */
function unwrapAnswer(text: string): string {
  return /finished\(content=/.test(text) ? text.replace(/\\(['"])/g, '$1') : text;
}

function unwrapCall(decision: Args): Args {
  const [inner] = decision.action === 'answer' ? objectsIn(String(decision.text)) : [];
  return inner ? { ...inner, action: 'fields' in inner ? 'data' : 'verdict' } : decision;
}
