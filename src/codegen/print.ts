import { parseTemplate, type Template } from '../core/template.js';
import type { Expr, Lowered } from './chain.js';

const TAKES_ANY_TYPE = /^(label|counted|words|Number)$/;
const PREDICATES =
  /^(equal|contains|includes|matches|greater|less|at(Le|Mo)a?st|and|or|not|empty|bold|checked|disabled|every|some|none|least|greatest|sorted|unique|present|absent)$/;
export const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

/** Source text for a parameter. `isString` is false where it may need converting. */
export interface ParamSource {
  code: string;
  isString: boolean;
  /** The value itself, where the source spells it out. */
  literal?: string;
  /** For an optional param: source that is `undefined` when it was left out. */
  given?: string;
}

export interface PrintContext {
  /** Source text for the page. */
  page: string;
  param(name: string): ParamSource;
  /** Told of each helper that is printed; returns its local name. */
  helper(name: string): string;
  /** Told of each picture; returns the name of its file. */
  picture?(base64: string): string;
  /** Told of each list of harmless work; returns a name for it. */
  harmless?(keys: string[]): string;
  /** Names that the surrounding code uses. */
  taken?: ReadonlySet<string>;
  /** Source text for how long each check retries. */
  timeout?: string;
}

function escapeText(text: string, quote: string): string {
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\(.)/g, (whole, char) => (char === '"' ? char : whole));
  const code = (char: string) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const visible = escaped.replace(/[\u007f-\u00a0\u200b-\u200f\u2028-\u202e\u2066-\u2069\ufeff]/g, code);
  return quote === '`' ? visible.replace(/`|\$(?=\{)/g, '\\$&') : visible.replaceAll(quote, `\\${quote}`);
}

/** The one way in which text becomes a string literal. */
export function printString(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  return quote + escapeText(text, quote) + quote;
}

export function printKey(key: string): string {
  if (key === '__proto__') return `[${printString(key)}]`;
  return IDENTIFIER.test(key) ? key : printString(key);
}

export function printTemplate(template: Template, param: PrintContext['param'], anyType = false): string {
  const texts = [''];
  const sources: ParamSource[] = [];
  for (const part of parseTemplate(template)) {
    const source = typeof part === 'string' ? { code: '', isString: true, literal: part } : param(part.param);
    if (source.literal === undefined) sources.push(source);
    texts.push(source.literal === undefined ? '' : `${texts.pop()}${source.literal}`);
  }
  const [only] = sources;
  if (!only) return printString(texts.join(''));
  if (sources.length === 1 && texts.join('') === '')
    return only.isString || anyType ? only.code : `String(${only.code})`;
  return `\`${texts.map((text, index) => escapeText(text, '`') + (sources[index] ? `\${${sources[index].code}}` : '')).join('')}\``;
}

/** A name in camel case, from the first words of a text. */
export function identifierFor(text: string): string | undefined {
  const words =
    text
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z][a-z0-9]*/g) ?? [];
  const name = words
    .slice(0, 8)
    .map((word, at) => (at ? word.replace(/./, (first) => first.toUpperCase()) : word))
    .join('');
  return words.length > 1 ? name : undefined;
}

function awaits(expr: Expr): boolean {
  return JSON.stringify(expr).includes('"kind":"await"');
}

/** A matcher on a plain value, as in `expect(text).toMatch(…)`, has nothing to wait for. */
function isImmediate(expr: Expr): boolean {
  return expr.kind === 'method' && expr.name === 'toMatch';
}

/** Prints the steps of one block of code. Laying it out is left to Prettier. */
export class Printer {
  private lines: string[] = [];
  private declared = new Map<string, string>();
  private readonly used = new Set<string>();
  private inlineDepth = 0;

  constructor(private readonly context: PrintContext) {}

  /** The statements of a step, and the source of its result if it has one. */
  step({ conditions, prepare, run, result }: Lowered): { lines: string[]; result?: string } {
    const tests = conditions.map((condition) => this.inline(condition));
    const before = new Map(this.declared);
    this.lines = [];
    for (const expr of [...prepare, ...run]) {
      const code = this.print(expr);
      this.lines.push(`${isImmediate(expr) ? '' : 'await '}${code};`);
      // What was declared is of the tab that the step has left.
      if (/"switchToTab"|"closesTab"|"opens"/.test(JSON.stringify(expr))) this.declared.clear();
    }
    const value = result && this.print(result);
    if (tests.length === 0) return { lines: this.lines, result: value };
    this.declared = before;
    return { lines: this.onlyIf(tests.join(' && '), this.lines), result: value };
  }

  onlyIf(test: string, lines: string[]): string[] {
    if (!test || lines.length === 0) return lines;
    return [`await ${this.context.helper('onlyIf')}(${test}, async () => {`, ...lines, '});'];
  }

  /** Prints what goes in a block of its own, whose names are not seen after it. */
  nested<T>(print: () => T): T {
    const outer = new Map(this.declared);
    const printed = print();
    this.declared = outer;
    return printed;
  }

  /** An expression that stands alone, with no declarations before it. */
  inline(expr: Expr): string {
    this.inlineDepth++;
    const code = this.print(expr);
    this.inlineDepth--;
    return code;
  }

  private readonly print = (expr: Expr): string => {
    const call = (callee: string, args: Expr[]) => `${callee}(${args.map(this.print).join(', ')})`;
    const operand = (inner: Expr) => this.print(inner).replace(/^await .*/s, '($&)');
    switch (expr.kind) {
      case 'literal':
        return typeof expr.value === 'string' ? printString(expr.value) : String(expr.value);
      case 'template':
        return printTemplate(expr.template, this.context.param);
      case 'picture':
        return `${this.context.helper('pictureFile')}(${printString(this.context.picture?.(expr.base64) ?? '…')})`;
      case 'name':
        if (expr.name === 'page') return this.context.page;
        return expr.name === 'expect' ? this.context.helper('expect') : expr.name;
      case 'named':
        return this.inlineDepth > 0 ? this.print(expr.value) : this.declare(expr.name, expr.value);
      case 'await':
        return `await ${this.print(expr.of)}`;
      case 'member':
        return `${operand(expr.on)}.${expr.name}`;
      case 'array':
        return `[${expr.items.map(this.print).join(', ')}]`;
      case 'object': {
        const entries = expr.entries.map(([key, inner]) => {
          const keys =
            key === 'harmless' &&
            inner.kind === 'array' &&
            inner.items.map((item) => String('value' in item && item.value));
          const code = (keys && this.context.harmless?.(keys)) || this.print(inner);
          return code === key && key !== '__proto__' ? key : `${printKey(key)}: ${code}`;
        });
        return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
      }
      case 'lambda': {
        const body = expr.param ? this.inline(expr.body) : this.print(expr.body);
        return `${/\bawait /.test(body) && awaits(expr.body) ? 'async ' : ''}(${expr.param ?? ''}) => ${expr.body.kind === 'object' ? `(${body})` : body}`;
      }
      case 'helper':
        if (TAKES_ANY_TYPE.test(expr.name) && expr.args[0]?.kind === 'template') {
          const callee = expr.name === 'Number' ? expr.name : this.context.helper(expr.name);
          return `${callee}(${printTemplate(expr.args[0].template, this.context.param, true)})`;
        }
        return call(this.context.helper(expr.name), expr.args);
      case 'check':
        return call(
          `${this.context.helper(PREDICATES.test(expr.name) ? 'is' : 'the')}.${expr.name}`,
          expr.args,
        );
      case 'method':
        return call(`${operand(expr.on)}.${expr.name}`, this.withTimeout(expr));
    }
  };

  private withTimeout({ name, args }: Expr & { kind: 'method' }): Expr[] {
    if (this.context.timeout === undefined || !/^(toShow.*|toHold.*|toBe[A-Z].*|toHave.*)$/.test(name))
      return args;
    const timeout: [string, Expr] = ['timeout', { kind: 'name', name: this.context.timeout }];
    const last = args.at(-1);
    return last?.kind === 'object'
      ? [...args.slice(0, -1), { ...last, entries: [...last.entries, timeout] }]
      : [...args, { kind: 'object', entries: [timeout] }];
  }

  private declare(wanted: string, value: Expr): string {
    const key = JSON.stringify(value);
    const known = this.declared.get(key);
    if (known) return known;
    const code = this.print(value);
    // `oakChairRow` reads better than `row2`.
    let name =
      (this.used.has(wanted) && identifierFor(`${/'([^']+)'/.exec(code)?.[1] ?? ''} ${wanted}`)) || wanted;
    for (let count = 2; this.used.has(name) || this.context.taken?.has(name); count++)
      name = `${wanted}${count}`;
    this.used.add(name);
    this.lines.push(`const ${name} = ${code};`);
    this.declared.set(key, name);
    return name;
  }
}
