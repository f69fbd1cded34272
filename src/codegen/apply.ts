import { ACTIONS } from './actions.js';
import type { Page } from '@playwright/test';
import { render, type Params } from '../core/template.js';
import { METHODS, type Expr } from './chain.js';
import * as support from '../runtime/index.js';
import * as sight from '../vision/sight.js';

export interface Environment {
  page: Page;
  params: Params;
  expect: typeof support.expect;
  /** Runs calls without adding steps to the report. */
  quietly<T>(run: () => T): T;
  /** Lets replay call off an action that is still waiting for its target. */
  signal?: AbortSignal;
}

type Callable = (...args: unknown[]) => unknown;
/** Keeps a promise from being awaited on its way up, so that effects are armed before their action. */
interface Held {
  value: unknown;
}

const ALLOWED = new Set<string>(METHODS);
/** Their input is a step of the report, as is that of some helpers. All other calls are hidden. */
const SHOWN = /^(goBack|reload)$/;

export async function apply(expr: Expr, environment: Environment): Promise<unknown> {
  const names = { page: environment.page, expect: environment.expect };
  return (await evaluate(expr, environment, names)).value;
}

async function evaluate(expr: Expr, environment: Environment, names: Record<string, unknown>): Promise<Held> {
  const one = (inner: Expr) => evaluate(inner, environment, names);
  const each = async (exprs: Expr[]) => {
    const values: unknown[] = [];
    for (const inner of exprs) {
      const { value } = await one(inner);
      // An armed wait may fail before anything awaits it.
      if (value instanceof Promise) value.catch(() => {});
      values.push(value);
    }
    return values;
  };
  switch (expr.kind) {
    case 'literal':
      return { value: expr.value };
    case 'template':
      return { value: render(expr.template, environment.params, true) };
    case 'picture':
      return { value: expr.base64 };
    case 'name':
      return { value: names[expr.name] };
    case 'named':
      return one(expr.value);
    case 'await':
      return { value: await (await one(expr.of)).value };
    case 'array':
      return { value: await each(expr.items) };
    case 'check':
      return { value: [expr.name, ...(await each(expr.args))] };
    case 'object': {
      const values = await each(expr.entries.map(([, inner]) => inner));
      return { value: Object.fromEntries(expr.entries.map(([key], index) => [key, values[index]])) };
    }
    case 'lambda':
      return {
        value: async (arg: unknown) =>
          (await evaluate(expr.body, environment, expr.param ? { ...names, [expr.param]: arg } : names))
            .value,
      };
    case 'member':
      return { value: ((await one(expr.on)).value as Record<string, unknown>)[expr.name] };
    case 'helper': {
      const helpers = { ...support, ...sight, expect: environment.expect, Number };
      const args = await each(expr.args);
      const { optionsAt, isShown } = ACTIONS[expr.name] ?? {};
      if (optionsAt && environment.signal)
        args[optionsAt] = { ...(args[optionsAt] as object), signal: environment.signal };
      const call = () => (helpers[expr.name] as Callable)(...args);
      return { value: isShown ? call() : environment.quietly(call) };
    }
    case 'method': {
      if (!ALLOWED.has(expr.name)) throw new Error(`Replay does not allow the method ${expr.name}.`);
      const receiver = (await one(expr.on)).value as Record<string, Callable>;
      const args = await each(expr.args);
      const call = () => Reflect.apply(receiver[expr.name] as Callable, receiver, args) as unknown;
      return { value: SHOWN.test(expr.name) ? call() : environment.quietly(call) };
    }
  }
}
