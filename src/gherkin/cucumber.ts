// The only file that reads cucumber-js's support code library, which its API documents as opaque.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { UsageError } from '../core/errors.js';
import { shown } from '../core/files.js';
import type { ScenarioStep } from './features.js';
import { filesMatching } from './globs.js';

type Code = (this: object, ...args: unknown[]) => unknown;

interface Hook {
  code: Code;
  appliesToTestCase(pickle: unknown): boolean;
}

interface Definition extends Omit<Hook, 'appliesToTestCase'> {
  uri: string;
  line: number;
  pattern: string | RegExp;
  expression: { match(text: string): { getValue(world: object): unknown }[] | null };
}

type HookKind = `${'before' | 'after'}Test${'Run' | 'Case' | 'Step'}`;
type Library = Record<`${HookKind}HookDefinitions`, Hook[]> & {
  stepDefinitions: Definition[];
  World: new (options: object) => object;
};

export type StepInput = Pick<ScenarioStep, 'text' | 'table' | 'docString'>;

/** A user's cucumber-js step definitions, hooks and World. */
export class StepLibrary {
  private constructor(
    private readonly library: Library,
    private readonly toTable: (rows: string[][]) => unknown,
  ) {}

  static async load(patterns: string[], dir: string): Promise<StepLibrary> {
    const isFolder = (pattern: string) =>
      fs.statSync(path.resolve(dir, pattern), { throwIfNoEntry: false })?.isDirectory();
    const requirePaths = filesMatching(
      patterns.map((pattern) => (isFolder(pattern) ? path.posix.join(pattern, '**') : pattern)),
      dir,
    );
    if (requirePaths.length === 0)
      throw new UsageError(`No step definitions match ${patterns.join(', ')} in ${shown(dir)}.`);
    // The user's files and we must share one instance of the package.
    const require = createRequire(requirePaths[0] ?? '');
    const [cucumber, api] = ['@cucumber/cucumber', '@cucumber/cucumber/api'].map(
      (name) => require(name) as unknown,
    ) as [typeof import('@cucumber/cucumber'), typeof import('@cucumber/cucumber/api')];
    // A file that is already loaded would define nothing the second time.
    for (const file of requirePaths) delete require.cache[file];
    const sources = {
      defaultDialect: 'en',
      paths: ['no-features-are-read-here'],
      names: [],
      tagExpression: '',
      order: 'defined' as const,
    };
    const library = await api.loadSupport({
      sources,
      support: { requirePaths, requireModules: [], importPaths: [], loaders: [] },
    });
    return new StepLibrary(library as unknown as Library, (rows) => new cucumber.DataTable(rows));
  }

  get hasHooks(): boolean {
    return Object.entries(this.library).some(
      ([key, hooks]) => key.endsWith('HookDefinitions') && (hooks as Hook[]).length > 0,
    );
  }

  get hasStepHooks(): boolean {
    return (
      this.library.beforeTestStepHookDefinitions.length + this.library.afterTestStepHookDefinitions.length > 0
    );
  }

  createWorld(options: object): object {
    return new this.library.World(options);
  }

  /** The definition of a step, if it has one. */
  match({ text }: StepInput): Definition | undefined {
    // Cucumber's {string} knows only straight quotes.
    const all =
      [text, straightened(text)]
        .map((form) => this.library.stepDefinitions.filter(({ expression }) => expression.match(form)))
        .find((found) => found.length > 0) ?? [];
    if (all.length > 1)
      throw new UsageError(
        `"${text}" matches ${all.length} step definitions.`,
        all.map(({ uri, line, pattern }) => `${uri}:${line}: ${String(pattern)}`),
      );
    return all[0];
  }

  async run(definition: Definition, step: StepInput, world: object): Promise<unknown> {
    const matched =
      definition.expression.match(step.text) ?? definition.expression.match(straightened(step.text)) ?? [];
    const args = await Promise.all(matched.map((argument) => argument.getValue(world)));
    const extra = [step.table && this.toTable(step.table), step.docString].filter(
      (each) => each !== undefined,
    );
    if (extra.length > 0 && definition.code.length < args.length + extra.length)
      throw new UsageError(
        `${definition.uri}:${definition.line}: this definition takes no argument for the step's table or doc string.`,
      );
    return invoke(definition.code, world, [...args, ...extra]);
  }

  /** Says whether a hook asked for the scenario to be skipped. After-hooks run in reverse, and all of them. */
  async runHooks(kind: HookKind, world: object, about?: { pickle: unknown }): Promise<boolean> {
    const hooks = this.library[`${kind}HookDefinitions`].filter(
      (hook) => !about || hook.appliesToTestCase(about.pickle),
    );
    const errors: unknown[] = [];
    for (const { code } of kind.startsWith('after') ? hooks.toReversed() : hooks) {
      const result = await invoke(code, world, about ? [about] : []).catch(
        (error: unknown) => void errors.push(error),
      );
      if (kind.startsWith('before') && result === 'skipped') return true;
      if (kind.startsWith('before') && errors.length > 0) break;
    }
    if (errors.length > 0) throw errors[0];
    return false;
  }
}

const straightened = (text: string) => text.replace(/[“”„]/g, '"').replace(/[‘’]/g, "'");

/** A function that takes one more argument than it is given wants a callback. */
async function invoke(code: Code, world: object, args: unknown[]): Promise<unknown> {
  if (code.length !== args.length + 1) return code.apply(world, args);
  return new Promise((resolve, reject) =>
    code.call(world, ...args, (error: Error | null, result: unknown) =>
      error ? reject(error) : resolve(result),
    ),
  );
}
