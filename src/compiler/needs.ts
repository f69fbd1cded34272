import path from 'node:path';
import { digest, relativePath } from '../core/files.js';
import { identifierFor, printString } from '../codegen/print.js';

export const SUPPORT_FILE = 'sightspec-support.ts';
export const FROM_RUNTIME = new Set(['drawnText', 'pinned', 'placeOf', 'handoff']);

const HARMLESS_NOTE = `// Work that the page had pending when its tests were recorded, and that proved harmless, so checks do not wait for it.
// A timer is named by its delay and a digest of its code. If that changes, a check only waits longer.`;

/** Beside a spec: its lists of harmless work. */
export const backgroundFileOf = (file: string) => file.replace(/\.\w+$/, '.background.ts');

export function specifierFor(from: string, to: string): string {
  const relative = relativePath(path.dirname(from), to);
  return relative.startsWith('../') ? relative : `./${relative}`;
}

const moduleFrom = (file: string, module: string, commonJs: boolean) =>
  specifierFor(file, module).replace(/\.ts$/, commonJs ? '' : '.js');

export function supportFrom(file: string, outDir: string, commonJs: boolean): string {
  return moduleFrom(file, path.join(outDir, SUPPORT_FILE), commonJs);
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

  /** The names of lists of harmless work, by their source. */
  private readonly lists = new Map<string, string>();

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

  /** A timer is known by a digest of its code, which says nothing to a reader, so it stands apart from the steps. */
  readonly harmless = (keys: string[]): string => {
    const code = `[${keys.map(printString).join(', ')}]`;
    const kinds = new Set(keys.map((key) => (/^[A-Z]+ /.test(key) ? 'request' : key.split(' ')[0])));
    const wanted = identifierFor(`background ${[...kinds].join(' and ')}`) ?? 'background';
    let name = this.lists.get(code) ?? wanted;
    for (
      let count = 2;
      !this.lists.has(code) && (this.taken.has(name) || [...this.lists.values()].includes(name));
      count++
    )
      name = `${wanted}${count}`;
    this.lists.set(code, name);
    return name;
  };

  get supportHelpers(): string[] {
    return [...this.locals.keys()].filter((name) => !FROM_RUNTIME.has(name));
  }

  /** The source of the file for those lists, if there are any. */
  get background(): string | undefined {
    const lists = [...this.lists].map(([code, name]) => `export const ${name} = ${code};`);
    return lists.length > 0 ? [HARMLESS_NOTE, ...lists].join('\n') : undefined;
  }

  importLines(file: string, outDir: string, commonJs = false, fromPlaywright: string[] = []): string[] {
    const all = [...this.locals.keys()];
    const groups: [string[], string][] = [
      [all.filter((name) => FROM_RUNTIME.has(name)), 'sightspec/runtime'],
      [[...fromPlaywright, ...this.supportHelpers], supportFrom(file, outDir, commonJs)],
      [[...this.lists.values()], moduleFrom(file, backgroundFileOf(file), commonJs)],
    ];
    const spelt = (name: string) =>
      (this.locals.get(name) ?? name) === name ? name : `${name} as ${this.locals.get(name)}`;
    return groups
      .filter(([names]) => names.length > 0)
      .map(([names, from]) => importLine(names.sort().map(spelt), from, commonJs));
  }
}
