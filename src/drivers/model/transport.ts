import { setTimeout as pause } from 'node:timers/promises';
import OpenAI, { APIConnectionError, APIError } from 'openai';
import { TransportError, messageOf } from '../../core/errors.js';
import { addUsage, noUsage, type Screenshot, type Usage } from '../../core/model.js';
import type { Connection } from './presets.js';

const ATTEMPTS = 4;
const LONGEST_RETRY_WAIT = 65_000;
const LARGEST_CAP = 16_384;
const DEFAULT_TIMEOUT = 120_000;
const LONGEST_REPLY = 200_000;

export interface FunctionTool {
  name: string;
  description?: string;
  parameters: Record<string, unknown>;
}

export interface Prompt {
  system: string;
  user: string;
  image?: Screenshot;
  tools?: FunctionTool[];
  /** A JSON Schema that the reply must fit. */
  format?: Record<string, unknown>;
  /** The answer may be long, as extracted data is. */
  roomy?: boolean;
  signal: AbortSignal;
}

export interface Completion {
  /** Without any hidden reasoning. */
  text: string;
  calls: { name: string; arguments: unknown }[];
  cutOff: boolean;
  usage: Usage;
}

export type Chat = (prompt: Prompt) => Promise<Completion>;

/** A call can begin before the thinking is closed, and a server with no parser leaves out the opening tag. */
export function withoutThinking(content: string): string {
  const closed = content.lastIndexOf('</think>');
  const after = closed < 0 ? content : content.slice(closed + '</think>'.length);
  const inThought = closed < 0 ? content.includes('<think>') : !after.trim();
  if (!inThought) return after.trim();
  const call = content.indexOf('<tool_call>');
  return call < 0 ? '' : content.slice(call).replace('</think>', '').trim();
}

/** Node's own `fetch` ignores the proxy variables. A server on this machine is never behind a proxy. */
async function fetcherFor(baseURL: string): Promise<typeof fetch> {
  const hasProxy = Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name) && process.env[name]);
  if (!hasProxy || /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(baseURL).hostname)) return fetch;
  const undici = await import('undici');
  return (url, init) =>
    undici.fetch(url as string, {
      ...(init as object),
      dispatcher: new undici.EnvHttpProxyAgent(),
    }) as unknown as Promise<Response>;
}

/** A gateway that has already said 200 puts the provider's error in the body. */
function statusInside(text: string): number | undefined {
  type Failed = { error?: { code?: unknown }; choices?: Failed[] };
  const body = JSON.parse(text) as Failed | null;
  const error = body?.error ?? body?.choices?.[0]?.error;
  return error && (Number(error.code) >= 400 && Number(error.code) < 600 ? Number(error.code) : 502);
}

/** Chat Completions, with our own retries: the package's wait cannot be aborted and has no bound. */
export function createChat(connection: Connection): Chat {
  const { preset, baseURL, model } = connection;
  const host = new URL(baseURL).host;
  const client = new OpenAI({
    baseURL,
    // Left unset, each of these would be taken from OpenAI's environment variables.
    apiKey: connection.apiKey ?? 'none',
    organization: null,
    project: null,
    maxRetries: 0,
    logLevel: 'off',
    defaultHeaders: connection.headers,
    fetch: async (url, init) => {
      const response = await (await fetcherFor(baseURL))(url, { ...init, redirect: 'error' });
      // Gemini wraps its errors in an array, in which the package finds no message.
      const text = (await response.text()).replace(/^\s*\[([^]*)\]\s*$/, '$1');
      return new Response(text, {
        headers: response.headers,
        status: (response.ok && statusInside(text)) || response.status,
      });
    },
  });
  const optional: Record<string, unknown> = {
    ...preset.always,
    ...(connection.thinking ? preset.thinkingOn : preset.thinkingOff),
  };
  let { maxTokens } = connection;
  const refused = new Set<string>();
  let cap: string = preset.tokenCap ?? 'max_tokens';

  const send = async ({ system, user, image, tools, format, roomy, signal }: Prompt) => {
    const picture = image && {
      type: 'image_url',
      image_url: { url: `data:${image.mimeType};base64,${image.data.toString('base64')}` },
    };
    const extras = Object.entries({ ...optional, ...(tools && preset.withTools) }).filter(
      ([key]) => !refused.has(key),
    );
    const body = {
      model,
      messages: [
        { role: 'system', content: system },
        { role: 'user', content: picture ? [picture, { type: 'text', text: user }] : user },
      ],
      tools: tools?.map((tool) => ({ type: 'function', function: tool })),
      response_format: format && { type: 'json_schema', json_schema: { name: 'reply', schema: format } },
      [cap]: maxTokens * (roomy && maxTokens <= 1024 ? 4 : 1),
      ...Object.fromEntries(extras),
      ...connection.body,
    };
    // The package's own timeout ends when the headers arrive, and would miss a stalled body.
    const limit = AbortSignal.timeout(connection.timeout ?? DEFAULT_TIMEOUT);
    try {
      return await client.chat.completions.create(body as OpenAI.ChatCompletionCreateParamsNonStreaming, {
        signal: AbortSignal.any([signal, limit]),
      });
    } catch (error) {
      signal.throwIfAborted();
      if (limit.aborted)
        throw new TransportError(
          `got no whole answer from ${host} within ${connection.timeout ?? DEFAULT_TIMEOUT} ms.`,
          ["For a slow model, raise the model's timeout option."],
        );
      throw error;
    }
  };

  /** Drops or swaps a field that this model rejects. Says whether there was one. */
  const adapt = (error: APIError, prompt: Prompt): boolean => {
    const complaint = `${error.param ?? ''} ${error.message}`;
    if (cap === 'max_tokens' && complaint.includes('max_completion_tokens'))
      return Boolean((cap = 'max_completion_tokens'));
    const blamed = Object.keys({ ...optional, ...preset.withTools }).find(
      (key) => !refused.has(key) && complaint.toLowerCase().includes(key),
    );
    if (
      prompt.tools &&
      complaint.includes('reasoning_effort') &&
      optional.reasoning_effort !== 'none' &&
      !refused.has('reasoning_effort')
    ) {
      return Boolean((optional.reasoning_effort = 'none'));
    }
    return blamed !== undefined && Boolean(refused.add(blamed));
  };

  return async (prompt) => {
    const usage = noUsage();
    for (let attempt = 1; ; attempt++) {
      try {
        const completion = toCompletion(await send(prompt), host);
        addUsage(usage, completion.usage);
        if (!completion.cutOff || maxTokens >= LARGEST_CAP || !connection.mayGrow)
          return { ...completion, usage };
        // Hidden thinking counts against the cap, and the same cap would cut the same reply off again.
        maxTokens *= 4;
        attempt--;
      } catch (error) {
        if (error instanceof TransportError || prompt.signal.aborted) throw error;
        const status = error instanceof APIError ? (error.status as number | undefined) : undefined;
        if (error instanceof APIError && (status === 400 || status === 422) && adapt(error, prompt)) {
          attempt--;
          continue;
        }
        const mayPass =
          status === undefined
            ? !(error instanceof SyntaxError)
            : [408, 409, 429].includes(status) || status >= 500;
        if (!mayPass || attempt === ATTEMPTS) throw explain(error, status, connection, attempt);
        await pause(retryWait(error, attempt), undefined, { signal: prompt.signal });
      }
    }
  };
}

function retryWait(error: unknown, attempt: number): number {
  const headers = error instanceof APIError ? (error.headers as Headers | undefined) : undefined;
  const asked =
    Number(headers?.get('retry-after-ms')) ||
    (Number(headers?.get('retry-after')) ||
      Number(/"retryDelay":"([\d.]+)s/.exec(JSON.stringify((error as APIError).error ?? ''))?.[1])) * 1000;
  return Math.min(asked > 0 ? asked : 250 * 2 ** (attempt - 1), LONGEST_RETRY_WAIT);
}

function explain(
  error: unknown,
  status: number | undefined,
  { baseURL, model }: Connection,
  attempts: number,
): TransportError {
  const { host } = new URL(baseURL);
  const tries = attempts > 1 ? ` after ${attempts} tries` : '';
  if (error instanceof APIConnectionError)
    return new TransportError(`could not reach ${host}${tries}.`, [
      'Is the server running? `npx sightspec doctor` checks the set-up.',
    ]);
  const advice: Record<number, string> = {
    401: 'Check the API key.',
    403: 'Check the API key.',
    404: `Check the model's name, "${model}", and that the URL ends as the server expects, often in /v1.`,
  };
  return new TransportError(
    `got ${status ? `status ${status}` : 'an unreadable answer'} from ${host}${tries}.`,
    [messageOf(error).slice(0, 400), advice[status ?? 0] ?? ''].filter(Boolean),
  );
}

function toCompletion(response: OpenAI.ChatCompletion, host: string): Completion {
  const choice = (response as Partial<OpenAI.ChatCompletion> | null)?.choices?.[0];
  if (!choice?.message)
    throw new TransportError(`got an answer from ${host} that is not a chat completion.`, [
      JSON.stringify(response)?.slice(0, 300) ?? '',
    ]);
  const content = choice.message.content as string | { text?: string }[] | null;
  const text = Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '');
  return {
    text: withoutThinking(text.slice(0, LONGEST_REPLY)),
    calls: (choice.message.tool_calls ?? []).flatMap((call) => ('function' in call ? [call.function] : [])),
    cutOff: choice.finish_reason === 'length',
    usage: {
      calls: 1,
      inputTokens: response.usage?.prompt_tokens ?? 0,
      outputTokens: response.usage?.completion_tokens ?? 0,
    },
  };
}
