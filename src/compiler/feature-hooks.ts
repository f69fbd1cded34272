import ts from 'typescript';
import { refusal, walk, type Module, type Modules } from './modules.js';
import { ModuleRewriter } from './rewrite-module.js';

const HOOK = /^test\.(before|after)(Each|All)\(|^test\.use\((?!\{\s*agentOptions\b)/;

/** The hooks that ran with a feature's scenarios, and what they use, as source for its spec. */
export interface Hooks {
  imports: string[];
  /** From the top of the calling file. */
  outer: string[];
  /** From the blocks around the call of `scenarios()`. */
  inner: string[];
  names: string[];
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
  return names.filter((name) => !/^(test|expect)$/.test(name));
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

/** `line` is that of the call of `scenarios()`, and `target` the spec that is written. */
export function hooksOf(modules: Modules, file: string, line: number, target: string): Hooks {
  const module = modules.get(file);
  const statements = statementsAround(module, line);
  const declarations = new Map(
    statements.flatMap((statement) => namesDeclaredBy(statement).map((name) => [name, statement] as const)),
  );
  const needsSightspec = (statement: ts.Statement) =>
    /(from |require\()['"]sightspec\b/.test(statement.getText()) ||
    [...module.imports].some(
      ([specifier, imported]) =>
        ts.findAncestor(specifier, (node) => node === statement) &&
        modules.closure(imported).some(({ importsSightspec }) => importsSightspec),
    );
  const kept = new Set(statements.filter((statement) => HOOK.test(statement.getText())));
  for (const statement of kept) {
    for (const name of ts.isImportDeclaration(statement) ? [] : namesUsedBy(statement)) {
      const declaration = declarations.get(name.text);
      if (name.text === 'agent' || (declaration && needsSightspec(declaration)))
        throw refusal(
          name,
          `this runs with the scenarios, but "${name.text}" needs sightspec, which their specs lack.`,
          ['Move it into a Background or a Cucumber hook.'],
        );
      if (declaration) kept.add(declaration);
    }
  }
  const rewriter = ModuleRewriter.forExcerpts(module, target);
  const textsOf = (fits: (statement: ts.Statement) => boolean) =>
    statements.filter((each) => kept.has(each) && fits(each)).map((each) => rewriter.excerpt(each));
  return {
    imports: textsOf(ts.isImportDeclaration),
    outer: textsOf((each) => each.parent === module.source && !ts.isImportDeclaration(each)),
    inner: textsOf((each) => each.parent !== module.source),
    names: [...kept].flatMap(namesDeclaredBy),
  };
}
