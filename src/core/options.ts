import * as z from 'zod';
import { UsageError, quoteAll } from './errors.js';
import { nearest } from './labels.js';
import type { Model } from './model.js';

const protocol = z.enum(['tools', 'qwen', 'ui-tars']);
const coordinates = z.enum(['grid', 'pixels']);
const mode = z.enum(['auto', 'replay', 'record']);
const positive = z.int().positive();
const httpUrl = z.url({ protocol: /^https?$/, error: 'expected an http or https URL' });

const endpoint = z.strictObject({
  name: z.string().min(1),
  baseURL: httpUrl.optional(),
  apiKey: z.string().optional(),
  protocol: protocol.optional(),
  coordinates: coordinates.optional(),
  thinking: z.boolean().optional(),
  maxTokens: positive.optional(),
  maxPixels: positive.optional(),
  timeout: positive.optional(),
  headers: z.record(z.string(), z.string()).optional(),
  body: z.record(z.string(), z.json()).optional(),
});
export type Endpoint = z.infer<typeof endpoint>;

export function isModel(value: unknown): value is Model {
  return typeof (value as Partial<Model> | null)?.decide === 'function';
}

export const namedEndpoint = z.preprocess(
  (value: string | Endpoint) => (typeof value === 'string' ? { name: value } : value),
  endpoint,
);

const shape = {
  model: z.union([namedEndpoint, z.custom<Model>(isModel)]).optional(),
  grounder: namedEndpoint.optional(),
  describer: z.union([z.literal('ocr'), namedEndpoint]).optional(),
  mode: mode.optional(),
  plansDir: z.string().min(1).default('plans'),
  frames: z.enum(['all', 'failures', 'none']).default('all'),
  outline: z.boolean().default(true),
  resilient: z.boolean().default(false),
  allowedOrigins: z.array(httpUrl.transform((url) => new URL(url).origin)).default([]),
  toolsDir: z.string().min(1).default('.sightkick'),
  exposeTools: z.boolean().default(false),
  findTimeout: positive.default(5000),
  actTimeout: positive.default(600_000),
  maxSteps: positive.default(25),
  maxCallsPerAct: positive.default(40),
  maxCallsPerTest: positive.default(300),
  maxTokensPerAct: positive.default(200_000),
  maxTokensPerTest: positive.default(1_500_000),
  handoff: z.enum(['auto', 'relay', 'never']).default('auto'),
  handoffTimeout: positive.default(300_000),
};
export const optionsSchema = z.strictObject(shape);

export type Mode = z.infer<typeof mode>;
export type AgentOptions = z.input<typeof optionsSchema>;
export type Options = z.infer<typeof optionsSchema> & { mode: Mode };

/** Checks the options and lays the environment over them. */
export function resolveOptions(given: unknown, env = process.env, source = 'agentOptions'): Options {
  const options = checked(optionsSchema, given ?? {}, source);
  const variable = <T>(name: string, type: z.ZodType<T>, anyCase = false) => {
    const value = env[name]?.trim();
    return value ? checked(type, anyCase ? value.toLowerCase() : value, name) : undefined;
  };
  const name = variable('SIGHTSPEC_MODEL', z.string());
  const configured = isModel(options.model) ? undefined : options.model;
  // A key and a URL belong to the model they were written for, so another name inherits neither.
  const named = name && name !== configured?.name ? { name } : configured;
  const baseURL = variable('SIGHTSPEC_BASE_URL', httpUrl) ?? named?.baseURL;
  const chosenProtocol = variable('SIGHTSPEC_PROTOCOL', protocol, true) ?? named?.protocol;
  const chosenCoordinates = variable('SIGHTSPEC_COORDINATES', coordinates, true) ?? named?.coordinates;
  const credentials = baseURL === named?.baseURL ? named : undefined;
  const apiKey = variable('SIGHTSPEC_API_KEY', z.string()) ?? credentials?.apiKey;
  return {
    ...options,
    handoff: variable('SIGHTSPEC_HANDOFF', shape.handoff, true) ?? options.handoff,
    model: named
      ? {
          ...named,
          baseURL,
          apiKey,
          headers: credentials?.headers,
          protocol: chosenProtocol,
          coordinates: chosenCoordinates,
        }
      : options.model,
    mode: variable('SIGHTSPEC_MODE', mode, true) ?? options.mode ?? (isCI(env) ? 'replay' : 'auto'),
  };
}

export function isCI(env = process.env): boolean {
  return !/^(|0|false)$/i.test(env.CI ?? '');
}

export function checked<T>(
  type: z.ZodType<T>,
  value: unknown,
  source: string,
  headline = `${source} is not valid.`,
): T {
  const result = type.safeParse(value);
  if (result.success) return result.data;
  const known = type instanceof z.ZodObject ? Object.keys(type.shape) : [];
  const lines = result.error.issues.map(likeliestIssue).map((issue) => {
    const [unknown] = issue.code === 'unrecognized_keys' && issue.path.length === 0 ? issue.keys : [];
    const hint = unknown && known.length > 0 ? `. Did you mean ${quoteAll(nearest(unknown, known, 1))}?` : '';
    return `${[source, ...issue.path].join('.')}: ${issue.message}${hint}`;
  });
  throw new UsageError(headline, lines);
}

/** Of a union's complaints, the one from the branch that came closest. */
export function likeliestIssue(issue: z.core.$ZodIssue): z.core.$ZodIssue {
  if (issue.code !== 'invalid_union') return issue;
  const closeness = (each: z.core.$ZodIssue) =>
    each.path.length * 2 + Number(each.code === 'unrecognized_keys');
  const [inner] = issue.errors.flat().sort((a, b) => closeness(b) - closeness(a));
  return inner ? likeliestIssue({ ...inner, path: [...issue.path, ...inner.path] }) : issue;
}
