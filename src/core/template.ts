import { Secret } from './secrets.js';

export type ParamValue = string | number | boolean | Secret;
export type Params = Record<string, ParamValue>;

/** Text in which `{name}` stands for a parameter. `{{name}}` and `{{` stand for the braces themselves. */
export type Template = string;
export type TemplatePart = string | { param: string };

const TOKEN = /\{\{([\p{L}_][\p{L}\p{N}_]*)\}\}|\{\{|\{([\p{L}_][\p{L}\p{N}_]*)\}/gu;

export function parseTemplate(template: Template): TemplatePart[] {
  const parts: TemplatePart[] = [];
  let text = '';
  let end = 0;
  for (const match of template.matchAll(TOKEN)) {
    const [token, escaped, param] = match;
    text += template.slice(end, match.index);
    end = match.index + token.length;
    if (param === undefined) {
      text += escaped === undefined ? '{' : `{${escaped}}`;
    } else {
      parts.push(text, { param });
      text = '';
    }
  }
  return [...parts, text + template.slice(end)].filter((part) => part !== '');
}

/** The template that yields exactly `text`. */
export function asTemplate(text: string): Template {
  return text.replace(/\{([\p{L}_][\p{L}\p{N}_]*\})?/gu, (brace, name?: string) =>
    name ? `{${brace}}` : '{{',
  );
}

export function paramsIn(template: Template): string[] {
  return parseTemplate(template).flatMap((part) => (typeof part === 'string' ? [] : [part.param]));
}

/** The parameters that any string in `data` names. */
export function paramsInData(data: unknown): string[] {
  if (typeof data === 'string') return paramsIn(data);
  return data && typeof data === 'object' ? Object.values(data).flatMap(paramsInData) : [];
}

/** Fills a template. Secrets stay placeholders, unless `reveal` is set. */
export function render(template: Template, params: Params, reveal = false): string {
  return parseTemplate(template)
    .map((part) => {
      if (typeof part === 'string') return part;
      const value = params[part.param];
      if (value instanceof Secret) return reveal ? value.reveal() : `{${part.param}}`;
      return value === undefined ? `{${part.param}}` : String(value);
    })
    .join('');
}

export function secretNames(params: Params): string[] {
  return Object.keys(params).filter((name) => params[name] instanceof Secret);
}

export function usesSecret(template: Template, params: Params): boolean {
  return paramsIn(template).some((name) => params[name] instanceof Secret);
}
