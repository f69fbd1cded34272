import ts from 'typescript';
import { sitesOf } from './call-sites.js';
import type { Compiled, Copies } from './copies.js';
import { refusal, walk, type Module } from './modules.js';
import type { Needs } from './needs.js';
import { ModuleRewriter } from './rewrite-module.js';

const HOOK = /^[\w$]+\.((before|after)(Each|All)\(|use\((?!\{\s*agentOptions\b))/;

/** The hooks that ran with a feature's scenarios, and what they use, as source for its spec. */
export interface Hooks {
  imports: string[];
  /** From the top of the calling file. */
  outer: string[];
  /** From the blocks around the call of `scenarios()`. */
  inner: string[];
  names: string[];
  /** The name of the `test` that was given to `scenarios()`. */
  customTest?: string;
  modules: Compiled[];
  needs: Needs[];
}

function statementsAround({ source }: Module, line: number): ts.Statement[] {
  const statements = [...source.statements];
  const lineOf = (at: number) => source.getLineAndCharacterOfPosition(at).line + 1;
  walk(source, (node) => {
    if (lineOf(node.getStart()) > line || lineOf(node.getEnd()) < line) return 'skip';
    if (ts.isBlock(node) && /\bscenarios\(/.test(node.getText())) statements.push(...node.statements);
  });
  return statements;
}

function namesDeclaredBy(statement: ts.Statement): string[] {
  const names: string[] = [];
  walk(statement, (node) => {
    if (ts.isExpression(node) || ts.isBlock(node)) return 'skip';
    const { name } = node as ts.NamedDeclaration;
    if (!name || !ts.isIdentifier(name)) return undefined;
    names.push(name.text);
    return ts.isImportClause(node) ? undefined : 'skip';
  });
  return names;
}

function namesUsedBy(statement: ts.Statement): ts.Identifier[] {
  const used: ts.Identifier[] = [];
  walk(statement, (node) => {
    const { parent } = node;
    const isMember =
      (ts.isPropertyAccessExpression(parent) || ts.isPropertyAssignment(parent)) && parent.name === node;
    if (ts.isIdentifier(node) && !isMember) used.push(node);
  });
  return used;
}

function customTestAt({ source }: Module, line: number): string | undefined {
  let name: string | undefined;
  const lineOf = (at: number) => source.getLineAndCharacterOfPosition(at).line + 1;
  walk(source, (node) => {
    if (lineOf(node.getStart()) > line || lineOf(node.getEnd()) < line) return 'skip';
    const options =
      ts.isCallExpression(node) && node.expression.getText() === 'scenarios' ? node.arguments[1] : undefined;
    if (!options) return undefined;
    const given = ts.isObjectLiteralExpression(options)
      ? options.properties.find((each) => ts.isSpreadAssignment(each) || each.name.getText() === 'test')
      : options;
    const value =
      given &&
      (ts.isPropertyAssignment(given) ? given.initializer : (given as ts.ShorthandPropertyAssignment).name);
    if (given && !(value && ts.isIdentifier(value)))
      throw refusal(
        given,
        'to be compiled, the options of scenarios() must be written out, with their test as a name.',
      );
    name = value?.getText();
  });
  return name;
}

/**
 * `line` is that of the call of `scenarios()`, and `target` the spec that is written. With `keepsSightspec`,
 * that spec runs on sightspec's own `test`, so nothing needs a compiled copy.
 */
export function hooksOf(
  copies: Copies,
  file: string,
  line: number,
  target: string,
  keepsSightspec: boolean,
): Hooks {
  const module = copies.modules.get(file);
  const statements = statementsAround(module, line);
  const declarations = new Map(
    statements.flatMap((statement) => namesDeclaredBy(statement).map((name) => [name, statement] as const)),
  );
  const importedBy = (statement: ts.Statement) =>
    [...module.imports]
      .filter(([specifier]) => ts.findAncestor(specifier, (node) => node === statement))
      .map(([, imported]) => imported);
  const isPlain = (name: string) =>
    /(from |require\()['"]sightspec['"]/.test(declarations.get(name)?.getText() ?? '');
  const given = customTestAt(module, line);
  const customTest = given && !isPlain(given) ? given : undefined;

  const kept = new Set(
    statements.filter(
      (statement) => HOOK.test(statement.getText()) || statement === declarations.get(customTest ?? ''),
    ),
  );
  for (const statement of kept) {
    // In an imported module, a call that no test has recorded compiles to a step that throws.
    const call = [...sitesOf(module).keys()].find((node) =>
      ts.findAncestor(node, (each) => each === statement),
    );
    if (call && !keepsSightspec)
      throw refusal(
        call,
        'this runs with the scenarios, but "agent" needs sightspec, which their specs lack.',
        ['Move it into a Background or a Cucumber hook.'],
      );
    for (const { text } of ts.isImportDeclaration(statement) ? [] : namesUsedBy(statement)) {
      const declaration = declarations.get(text);
      // The spec has a `test` and an `expect` of its own.
      if (declaration && (customTest || !/^(test|expect)$/.test(text))) kept.add(declaration);
    }
  }

  const copyOf = (each: string) =>
    each === file ? target : keepsSightspec ? undefined : copies.destination.copyOf(each);
  const rewriter = new ModuleRewriter(module, { ...copies.destination, copyOf }, keepsSightspec);
  const textsOf = (fits: (statement: ts.Statement) => boolean) =>
    statements.filter((each) => kept.has(each) && fits(each)).map((each) => rewriter.excerpt(each));
  const [imports, outer, inner] = [
    textsOf(ts.isImportDeclaration),
    textsOf((each) => each.parent === module.source && !ts.isImportDeclaration(each)),
    textsOf((each) => each.parent !== module.source),
  ];
  return {
    imports: [...rewriter.imports, ...imports].filter(Boolean),
    outer,
    inner,
    names: [...kept].flatMap(namesDeclaredBy),
    customTest,
    modules: keepsSightspec ? [] : [...kept].flatMap(importedBy).flatMap((imported) => copies.of(imported)),
    needs: [rewriter.needs],
  };
}
