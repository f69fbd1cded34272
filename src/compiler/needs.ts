import path from 'node:path';
import { digest, relativePath } from '../core/files.js';
import { printString } from '../codegen/print.js';

export const SUPPORT_FILE = 'sightspec-support.ts';
export const FROM_RUNTIME = new Set(['drawnText', 'pinned', 'placeOf', 'handoff']);

export function specifierFor(from: string, to: string): string {
  const relative = relativePath(path.dirname(from), to);
  return relative.startsWith('../') ? relative : `./${relative}`;
}

export function supportFrom(file: string, outDir: string, commonJs: boolean): string {
  return specifierFor(file, path.join(outDir, SUPPORT_FILE)).replace(/\.ts$/, commonJs ? '' : '.js');
}

export function importLine(names: string[], from: string, commonJs = false): string {
  const list = `{ ${names.join(', ')} }`;
  return commonJs
    ? `const ${list.replaceAll(' as ', ': ')} = require(${printString(from)});`
    : `import ${list} from ${printString(from)};`;
}

/** The names that one generated file has to import. */
export class Needs {
  readonly locals = new Map<string, string>();
  /** In base64, by the names of their files. */
  readonly pictures = new Map<string, string>();

  /** `taken` are the names that the user's own code uses; `bound` those that it already imports. */
  constructor(
    readonly taken: ReadonlySet<string> = new Set(),
    private readonly bound: ReadonlySet<string> = new Set(),
  ) {}

  /** The local name of a helper. */
  readonly use = (name: string): string => {
    if (this.bound.has(name) && (name === 'test' || name === 'expect')) return name;
    const local = this.locals.get(name) ?? (this.taken.has(name) ? `${name}Helper` : name);
    this.locals.set(name, local);
    return local;
  };

  readonly picture = (base64: string): string => {
    const name = `${digest(base64, 12)}.png`;
    this.pictures.set(name, base64);
    return name;
  };

  get supportHelpers(): string[] {
    return [...this.locals.keys()].filter((name) => !FROM_RUNTIME.has(name));
  }

  importLines(file: string, outDir: string, commonJs = false, fromPlaywright: string[] = []): string[] {
    const all = [...this.locals.keys()];
    const groups: [string[], string][] = [
      [all.filter((name) => FROM_RUNTIME.has(name)), 'sightspec/runtime'],
      [[...fromPlaywright, ...this.supportHelpers], supportFrom(file, outDir, commonJs)],
    ];
    const spelt = (name: string) =>
      (this.locals.get(name) ?? name) === name ? name : `${name} as ${this.locals.get(name)}`;
    return groups
      .filter(([names]) => names.length > 0)
      .map(([names, from]) => importLine(names.sort().map(spelt), from, commonJs));
  }
}
