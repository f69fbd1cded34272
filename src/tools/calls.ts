import { UsageError, quoteAll } from '../core/errors.js';
import { escapeRegExp } from '../core/text.js';
import type { ToolOffer } from '../core/model.js';
import { Secret } from '../core/secrets.js';
import type { Step } from '../core/steps.js';
import { parseTemplate, type Params } from '../core/template.js';
import type { Guidance, Tool, Toolbox } from './toolbox.js';

export interface ToolResult {
  ok: true;
  value?: unknown;
  items?: Record<string, string | boolean | undefined>[];
  /** Its guard held, so its steps were not carried out. */
  skipped?: boolean;
  guidance?: Guidance[];
}

export function offerOf({ name, description, params }: Tool): ToolOffer {
  const properties = params.map(
    (param) =>
      [
        param.name,
        {
          type: param.type === 'enum' ? 'string' : param.type,
          enum: param.values,
          description: param.description,
        },
      ] as const,
  );
  const required = params.filter((param) => param.required).map((param) => param.name);
  return {
    name,
    description: description || name,
    inputSchema: { type: 'object', properties: Object.fromEntries(properties), required },
  };
}

export function checkArgs({ params }: Tool, args: Record<string, unknown>): Params {
  const given = Object.entries(args).filter(([, value]) => value !== undefined && value !== null);
  const unknown = given.find(([key]) => !params.some(({ name }) => name === key));
  if (unknown)
    throw new UsageError(`has no param "${unknown[0]}".`, [
      `Its params: ${quoteAll(params.map(({ name }) => name)) || 'none'}`,
    ]);
  for (const { name, type, required, values } of params) {
    const value = args[name] ?? undefined;
    const fits =
      type === 'enum'
        ? values?.includes(String(value))
        : typeof value === type || (type === 'string' && value instanceof Secret);
    if (value === undefined ? required : !fits)
      throw new UsageError(`needs "${name}" to be ${values ? `one of ${quoteAll(values)}` : `a ${type}`}.`);
  }
  return Object.fromEntries(given) as Params;
}

/** The tool's steps for a call that gives these params. One that uses an omitted param is left out. */
export function stepsFor(tool: Tool, given: string[]): Step[] {
  const withoutOmitted = (template: string) =>
    parseTemplate(template)
      .map((part) => (typeof part === 'string' ? 'x' : given.includes(part.param) ? `{${part.param}}` : ''))
      .join('');
  return tool.steps.flatMap(({ needs, ...step }) => {
    const when = step.when === undefined ? undefined : withoutOmitted(step.when);
    return when === '' || needs?.some((name) => !given.includes(name))
      ? []
      : [{ ...step, when: when?.replace(/\{\w+\}/g, '') ? undefined : when }];
  });
}

/** The tool that a Gherkin sentence is declared for, with its arguments. */
export function matchPhrase(
  { tools }: Toolbox,
  sentence: string,
): { tool: Tool; args: Record<string, string | number | boolean> } | undefined {
  const plain = sentence.replace(/[“”]/g, '"').replace(/\s+/g, ' ').trim();
  const matches = [...tools.values()].flatMap((tool) =>
    tool.phrases
      .flatMap((phrase) => {
        const parts = phrase.split(/"?\{(\w+)\}"?/);
        const found = new RegExp(
          `^${parts.map((part, index) => (index % 2 ? `("[^"]*"|'[^']*'|[^\\s"]+)` : escapeRegExp(part))).join('')}$`,
          'i',
        ).exec(plain);
        const args = found?.slice(1).map((raw, index) => {
          const [name = '', text] = [parts[index * 2 + 1], raw.replace(/^(["'])(.*)\1$/, '$2')];
          return [name, typedArg(tool, name, text)] as const;
        });
        return args ? [{ tool, args: Object.fromEntries(args) }] : [];
      })
      .slice(0, 1),
  );
  if (matches.length > 1)
    throw new UsageError(
      `"${sentence}" matches the phrases of several tools: ${quoteAll(matches.map(({ tool }) => tool.name))}`,
    );
  return matches[0];
}

/** A tool that always ends by waiting for something can fail for the right reason, so it can stand under Then. */
export function provesSomething({ steps, guard }: Tool): boolean {
  const last = steps.at(-1);
  return last?.do === 'waitFor' && !guard && last.when === undefined && !last.needs;
}

/** An argument that was given as text. One that does not fit its type stays text, for `checkArgs` to refuse. */
export function typedArg(tool: Tool | undefined, name: string, text: string): string | number | boolean {
  const type = tool?.params.find((param) => param.name === name)?.type;
  if (type === 'number' && /^-?\d*\.?\d+$/.test(text)) return Number(text);
  return type === 'boolean' && /^(true|false)$/.test(text) ? text === 'true' : text;
}
