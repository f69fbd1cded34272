import path from 'node:path';
import ts from 'typescript';
import { UsageError } from '../core/errors.js';
import { readText, shown } from '../core/files.js';

export interface Module {
  file: string;
  source: ts.SourceFile;
  /** The user's own modules that it imports, by the literal that names each. */
  imports: Map<ts.StringLiteralLike, string>;
  importsSightspec: boolean;
}

export function walk(node: ts.Node, visit: (node: ts.Node) => void | 'skip'): void {
  if (visit(node) !== 'skip') ts.forEachChild(node, (child) => walk(child, visit));
}

export function placeOf(node: ts.Node): string {
  const source = node.getSourceFile();
  return `${shown(source.fileName)}:${source.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
}

export function refusal(node: ts.Node, cause: string, details: string[] = []): UsageError {
  return new UsageError(`${placeOf(node)}: ${cause}`, details);
}

export function isSpecifier(node: ts.Node): node is ts.StringLiteralLike {
  if (!ts.isStringLiteralLike(node)) return false;
  const { parent } = node;
  if (ts.isImportDeclaration(parent) || ts.isExportDeclaration(parent))
    return parent.moduleSpecifier === node;
  return ts.isCallExpression(parent) && /^(require|import)$/.test(parent.expression.getText());
}

/** The user's source files, parsed once each. */
export class Modules {
  private readonly parsed = new Map<string, Module>();
  /** The variables and properties to which any parsed module assigns a `secret()`. */
  readonly secretNames = new Set<string>();
  private readonly options: ts.CompilerOptions;

  constructor(root: string) {
    const configFile = ts.findConfigFile(root, ts.sys.fileExists);
    const config: unknown = configFile && ts.readConfigFile(configFile, ts.sys.readFile).config;
    const own = configFile
      ? ts.parseJsonConfigFileContent(
          config,
          { ...ts.sys, readDirectory: () => [] },
          path.dirname(configFile),
        ).options
      : {};
    this.options = {
      ...own,
      allowJs: true,
      resolveJsonModule: false,
      module: ts.ModuleKind.Preserve,
      moduleResolution: ts.ModuleResolutionKind.Bundler,
    };
  }

  get(file: string): Module {
    const known = this.parsed.get(file);
    if (known) return known;
    const source = ts.createSourceFile(
      file,
      readText(file).replaceAll('\r\n', '\n'),
      ts.ScriptTarget.Latest,
      true,
    );
    const module: Module = { file, source, imports: new Map(), importsSightspec: false };
    this.parsed.set(file, module);
    for (const [name] of source.text.matchAll(/(?<![\w$])[\w$]+(?=(: \w+)?\s*[:=]\s*secret\()/g))
      this.secretNames.add(name);
    walk(source, (node) => {
      if (!isSpecifier(node)) return;
      if (/^sightspec(\/|$)/.test(node.text)) module.importsSightspec = true;
      else if (!/^(node:|@playwright\/|zod$)/.test(node.text)) {
        const found = ts.resolveModuleName(node.text, file, this.options, ts.sys).resolvedModule;
        if (found && !found.isExternalLibraryImport && !/\.d\.[cm]?ts$/.test(found.resolvedFileName))
          module.imports.set(node, path.resolve(found.resolvedFileName));
      }
    });
    return module;
  }

  /** A module and all of the user's modules that it reaches. */
  closure(file: string): Module[] {
    const reached = new Set([this.get(file)]);
    for (const module of reached) for (const next of module.imports.values()) reached.add(this.get(next));
    return [...reached];
  }
}
