import type { Expression } from '../core/expression.js';
import type { Template } from '../core/template.js';
import type * as support from '../runtime/index.js';
import type * as sight from '../vision/sight.js';

/** The only methods that a step can lower to. Replay refuses any other. */
export const METHODS = [
  ...[
    'getByRole',
    'getByLabel',
    'getByPlaceholder',
    'getByText',
    'getByAltText',
    'getByTitle',
    'getByTestId',
  ],
  ...[
    'locator',
    'filter',
    'and',
    'nth',
    'first',
    'last',
    'contentFrame',
    'frameLocator',
    'count',
    'isChecked',
  ],
  ...['pressSequentially', 'type'],
  ...['scrollIntoViewIfNeeded', 'waitFor', 'waitForURL'],
  ...['goBack', 'goForward', 'reload', 'callTool', 'message'],
  ...['toMatch', 'toBeChecked', 'toBeDisabled'],
  ...[
    'toShow',
    'toShowValue',
    'toShowOnly',
    'toHoldSecret',
    'toHaveRows',
    'toHaveLook',
    'toBeAt',
    'toBeTitled',
    'toBeInState',
    'toHold',
    'toBeFocused',
    'toHaveValue',
  ],
] as const satisfies string[];

export type Method = (typeof METHODS)[number];
export type Helper = keyof typeof support | keyof typeof sight | 'expect' | 'Number';

/** Playwright calls held as data. Replay applies them and the compiler prints them. */
export type Expr =
  | { kind: 'literal'; value: string | number | boolean | null }
  | { kind: 'template'; template: Template }
  | { kind: 'picture'; base64: string }
  | { kind: 'name'; name: string }
  | { kind: 'method'; on: Expr; name: Method; args: Expr[] }
  | { kind: 'member'; on: Expr; name: 'not' | 'keyboard' | 'webmcp' }
  | { kind: 'helper'; name: Helper; args: Expr[] }
  /** A reading or a predicate of a check. */
  | { kind: 'check'; name: string; args: Expr[] }
  | { kind: 'object'; entries: [string, Expr][] }
  | { kind: 'array'; items: Expr[] }
  | { kind: 'await'; of: Expr }
  | { kind: 'lambda'; param?: string; body: Expr }
  /** A value that reads better under a name of its own. */
  | { kind: 'named'; name: string; value: Expr };

export interface Lowered {
  /** The step runs only if all of these are truthy. */
  conditions: Expr[];
  /** Awaited first; they send no input to the target. */
  prepare: Expr[];
  /** Awaited in order. */
  run: Expr[];
  result?: Expr;
}

type Data = string | number | boolean | null | undefined | Node | Data[] | { [key: string]: Data };

/** Builds an `Expr` in the order in which it reads. */
export class Node {
  constructor(readonly expr: Expr) {}

  call(name: Method, ...args: Data[]): Node {
    return new Node({ kind: 'method', on: this.expr, name, args: toArgs(args) });
  }

  /** Adds to the options with which a helper's call ends. */
  withOptions(options: { [key: string]: Data }): Node {
    const { expr } = this;
    const more = toExpr(options);
    if (expr.kind !== 'helper' || more.kind !== 'object' || more.entries.length === 0) return this;
    const last = expr.args.at(-1);
    const args =
      last?.kind === 'object'
        ? expr.args.with(-1, { ...last, entries: [...last.entries, ...more.entries] })
        : [...expr.args, more];
    return new Node({ ...expr, args });
  }

  get(name: 'not' | 'keyboard' | 'webmcp'): Node {
    return new Node({ kind: 'member', on: this.expr, name });
  }

  not(negated: boolean | undefined): Node {
    return negated ? this.get('not') : this;
  }

  awaited(): Node {
    return new Node({ kind: 'await', of: this.expr });
  }

  as(name: string): Node {
    return new Node({ kind: 'named', name, value: this.expr });
  }
}

export const named = (name: string) => new Node({ kind: 'name', name });
export const filled = (template: Template) => new Node({ kind: 'template', template });
export const pictured = (base64: string) => new Node({ kind: 'picture', base64 });
export const helper = (name: Helper, ...args: Data[]) =>
  new Node({ kind: 'helper', name, args: toArgs(args) });
export const lambda = (body: Node, param?: string) => new Node({ kind: 'lambda', param, body: body.expr });
export const value = (data: Data) => new Node(toExpr(data));

export function built(expression: Expression): Node {
  if (!Array.isArray(expression))
    return typeof expression === 'string' ? filled(expression) : value(expression);
  const [name, ...args] = expression;
  return new Node({ kind: 'check', name, args: args.map((arg) => built(arg).expr) });
}

function toArgs(args: Data[]): Expr[] {
  const all = args.map(toExpr);
  const isEmpty = (arg: Expr, index: number) =>
    args[index] === undefined || (arg.kind === 'object' && arg.entries.length === 0);
  return all.slice(0, all.findLastIndex((arg, index) => !isEmpty(arg, index)) + 1);
}

function toExpr(data: Data): Expr {
  if (data instanceof Node) return data.expr;
  if (Array.isArray(data)) return { kind: 'array', items: data.map(toExpr) };
  if (data === null || typeof data !== 'object') return { kind: 'literal', value: data ?? null };
  const given = Object.entries(data).filter(([, each]) => each !== undefined);
  return { kind: 'object', entries: given.map(([key, each]) => [key, toExpr(each)]) };
}
