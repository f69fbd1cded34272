import path from 'node:path';
import { relativePath } from '../core/files.js';
import * as sight from '../plans/sight.js';
import { printString } from '../plans/print.js';

export const SUPPORT_FILE = 'sightspec-support.ts';
const FROM_PLAYWRIGHT = new Set(['test', 'expect']);
export const FROM_RUNTIME = new Set([...Object.keys(sight), 'handoff']);

export function specifierFor(from: string, to: string): string {
  const relative = relativePath(path.dirname(from), to);
  return relative.startsWith('../') ? relative : `./${relative}`;
}

export function importLine(names: string[], from: string, commonJs = false): string {
  const list =
    names.join(', ').length > 70
      ? `{\n${names.map((name) => `  ${name},\n`).join('')}}`
      : `{ ${names.join(', ')} }`;
  return commonJs
    ? `const ${list.replaceAll(' as ', ': ')} = require(${printString(from)});`
    : `import ${list} from ${printString(from)};`;
}

/** The names that one generated file has to import. */
export class Needs {
  readonly locals = new Map<string, string>();

  /** `taken` are the names that the user's own code uses; `bound` those that it already imports. */
  constructor(
    readonly taken: ReadonlySet<string> = new Set(),
    private readonly bound: ReadonlySet<string> = new Set(),
  ) {}

  /** The local name of a helper. */
  readonly use = (name: string): string => {
    if (this.bound.has(name) && FROM_PLAYWRIGHT.has(name)) return name;
    const local = this.locals.get(name) ?? (this.taken.has(name) ? `${name}Helper` : name);
    this.locals.set(name, local);
    return local;
  };

  get supportHelpers(): string[] {
    return [...this.locals.keys()].filter((name) => !FROM_PLAYWRIGHT.has(name) && !FROM_RUNTIME.has(name));
  }

  importLines(file: string, outDir: string, commonJs = false, fromPlaywright: string[] = []): string[] {
    const all = [...this.locals.keys()];
    const groups: [string[], string][] = [
      [[...fromPlaywright, ...all.filter((name) => FROM_PLAYWRIGHT.has(name))], '@playwright/test'],
      [all.filter((name) => FROM_RUNTIME.has(name)), 'sightspec/runtime'],
      [
        this.supportHelpers,
        specifierFor(file, path.join(outDir, SUPPORT_FILE)).replace(/\.ts$/, commonJs ? '' : '.js'),
      ],
    ];
    const spelt = (name: string) =>
      (this.locals.get(name) ?? name) === name ? name : `${name} as ${this.locals.get(name)}`;
    return groups
      .filter(([names]) => names.length > 0)
      .map(([names, from]) => importLine(names.sort().map(spelt), from, commonJs));
  }
}
