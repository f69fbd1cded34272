import { UsageError, quoteAll } from '../../core/errors.js';
import type { Endpoint } from '../../core/options.js';
import { conceal } from '../../core/concealed.js';

type Fields = Record<string, unknown>;

interface Preset {
  baseURL?: string;
  /** The hosts that may be sent the provider's own key. */
  hosts?: RegExp;
  keyVariable?: string;
  tokenCap?: 'max_tokens' | 'max_completion_tokens';
  always?: Fields;
  /** Sent only together with tools. */
  withTools?: Fields;
  thinkingOff?: Fields;
  thinkingOn?: Fields;
  /** Thinking cannot be switched off, so the cap must leave room for it. */
  alwaysThinks?: boolean;
  /** The server can force the reply to fit a JSON Schema, which works for models with no tool training. */
  constrains?: boolean;
}

const templateThinking = (on: boolean) => ({ chat_template_kwargs: { enable_thinking: on } });
const selfHosted = (port: number): Preset => ({
  baseURL: `http://127.0.0.1:${port}/v1`,
  always: { temperature: 0 },
  thinkingOff: templateThinking(false),
  thinkingOn: templateThinking(true),
});
const openAiLike: Preset = {
  tokenCap: 'max_completion_tokens',
  withTools: { parallel_tool_calls: false },
  thinkingOff: { reasoning_effort: 'none' },
  thinkingOn: { reasoning_effort: 'low' },
};

/** No one request suits every server. Hosted models get no temperature, because several reject it. */
const PRESETS: Record<string, Preset> = {
  openai: {
    ...openAiLike,
    baseURL: 'https://api.openai.com/v1',
    hosts: /^api\.openai\.com$/,
    keyVariable: 'OPENAI_API_KEY',
  },
  azure: {
    ...openAiLike,
    hosts: /\.(openai|cognitiveservices|services\.ai)\.azure\.com$/,
    keyVariable: 'AZURE_OPENAI_API_KEY',
  },
  gemini: {
    baseURL: 'https://generativelanguage.googleapis.com/v1beta/openai/',
    hosts: /^generativelanguage\.googleapis\.com$/,
    keyVariable: 'GEMINI_API_KEY',
    thinkingOff: { reasoning_effort: 'low' },
    alwaysThinks: true,
  },
  anthropic: {
    baseURL: 'https://api.anthropic.com/v1/',
    hosts: /^api\.anthropic\.com$/,
    keyVariable: 'ANTHROPIC_API_KEY',
    withTools: { parallel_tool_calls: false },
    thinkingOn: { thinking: { type: 'enabled', budget_tokens: 2048 } },
  },
  openrouter: {
    baseURL: 'https://openrouter.ai/api/v1',
    hosts: /^openrouter\.ai$/,
    keyVariable: 'OPENROUTER_API_KEY',
    thinkingOff: { reasoning: { enabled: false } },
    thinkingOn: { reasoning: { enabled: true } },
  },
  dashscope: {
    baseURL: 'https://dashscope-intl.aliyuncs.com/compatible-mode/v1',
    hosts: /^dashscope(-intl|-us)?\.aliyuncs\.com$/,
    keyVariable: 'DASHSCOPE_API_KEY',
    thinkingOff: { enable_thinking: false },
    thinkingOn: { enable_thinking: true },
  },
  ollama: {
    baseURL: 'http://127.0.0.1:11434/v1',
    always: { temperature: 0, top_p: 1 },
    thinkingOff: { reasoning_effort: 'none' },
    thinkingOn: { reasoning_effort: 'low' },
  },
  vllm: selfHosted(8000),
  sglang: selfHosted(30000),
  llamacpp: { ...selfHosted(8080), constrains: true },
  custom: {},
};

/** All that a request to one model needs. */
export interface Connection extends Endpoint {
  model: string;
  baseURL: string;
  protocol: NonNullable<Endpoint['protocol']>;
  coordinates: NonNullable<Endpoint['coordinates']>;
  preset: Preset;
  maxTokens: number;
  /** The cap is our default, not the user's, so it is raised after a cut-off. */
  mayGrow: boolean;
}

export function connectionFor(endpoint: Endpoint, env = process.env): Connection {
  const [, prefix = '', rest = ''] =
    /^([^/]+)\/(.+)$/.exec(endpoint.name.replace(/^llama[.-]cpp\//, 'llamacpp/')) ?? [];
  const named = Object.hasOwn(PRESETS, prefix) ? PRESETS[prefix] : undefined;
  const azureURL =
    prefix === 'azure' && env.AZURE_OPENAI_ENDPOINT
      ? new URL('/openai/v1', env.AZURE_OPENAI_ENDPOINT).href
      : undefined;
  const baseURL = (endpoint.baseURL ?? azureURL ?? named?.baseURL)?.replace(/\/chat\/completions\/?$/, '');
  if (!baseURL) {
    throw new UsageError(`cannot tell where the model "${endpoint.name}" is served.`, [
      prefix === 'azure'
        ? 'Set AZURE_OPENAI_ENDPOINT or SIGHTSPEC_BASE_URL.'
        : `Set SIGHTSPEC_BASE_URL, or start the name with a provider: ${quoteAll(
            Object.keys(PRESETS)
              .slice(0, -1)
              .map((name) => `${name}/`),
          )}`,
    ]);
  }
  // The host decides whose key is sent; the name never does.
  const url = new URL(baseURL);
  const owner =
    url.protocol === 'https:'
      ? Object.values(PRESETS).find(({ hosts }) => hosts?.test(url.hostname))
      : undefined;
  const preset = owner ?? named ?? {};
  const apiKey = endpoint.apiKey ?? (owner?.keyVariable && env[owner.keyVariable]?.trim());
  if (owner && !apiKey)
    throw new UsageError(`has no key for ${url.hostname}.`, [
      `Set ${owner.keyVariable} or SIGHTSPEC_API_KEY.`,
    ]);
  for (const value of [apiKey, ...Object.values(endpoint.headers ?? {})])
    if (value && value.length >= 8) conceal(value, 'API_KEY');

  const model = named && (preset === named || prefix === 'custom') ? rest : endpoint.name;
  const protocol = endpoint.protocol ?? (/ui-?tars/i.test(model) ? 'ui-tars' : 'tools');
  const inPixels = /claude|qwen-?2\.5/i.test(model) || (protocol !== 'tools' && /tars-?1\.5/i.test(model));
  const maxTokens = endpoint.maxTokens ?? (endpoint.thinking || preset.alwaysThinks ? 8192 : 1024);
  return {
    ...endpoint,
    model,
    baseURL,
    apiKey: apiKey || undefined,
    protocol,
    coordinates: endpoint.coordinates ?? (inPixels ? 'pixels' : 'grid'),
    preset,
    maxTokens,
    mayGrow: endpoint.maxTokens === undefined,
  };
}
