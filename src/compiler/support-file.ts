import ts from 'typescript';
import { printString } from '../codegen/print.js';
import { append } from '../core/collections.js';
import { readAsset } from '../core/assets.js';
import { pageScript } from '../runtime/page-script.js';
import { walk } from './modules.js';
import { importLine } from './needs.js';

interface Declaration {
  text: string;
  uses: Set<string>;
  isHoisted: boolean;
}

interface Sources {
  declarations: Map<string, Declaration>;
  /** What they import from packages, by local name. */
  imports: Map<string, { text: string; from: string }>;
}

let sources: Sources | undefined;

function readSources(): Sources {
  const { statements } = ts.createSourceFile(
    'support',
    readAsset('support.ts'),
    ts.ScriptTarget.Latest,
    true,
  );
  const made: Sources = { declarations: new Map(), imports: new Map() };
  for (const statement of statements) {
    if (ts.isImportDeclaration(statement)) {
      const from = (statement.moduleSpecifier as ts.StringLiteral).text;
      const prefix = statement.importClause?.isTypeOnly ? 'type ' : '';
      walk(statement, (node) => {
        if (ts.isImportSpecifier(node) && !from.startsWith('.'))
          made.imports.set(node.name.text, { text: prefix + node.getText(), from });
      });
      continue;
    }
    const named = ts.isVariableStatement(statement) ? statement.declarationList.declarations[0] : statement;
    const uses = new Set<string>();
    walk(statement, (node) => {
      const isMember =
        (node.parent as ts.NamedDeclaration | undefined)?.name === node &&
        !ts.isShorthandPropertyAssignment(node.parent);
      if (ts.isIdentifier(node) && !isMember) uses.add(node.text);
    });
    const name = (named as ts.NamedDeclaration).name?.getText() ?? '';
    if (made.declarations.has(name)) throw new Error(`Two helpers are called ${name}.`);
    made.declarations.set(name, {
      text: statement.getFullText().trim(),
      uses,
      isHoisted: !ts.isVariableStatement(statement) && !ts.isClassDeclaration(statement),
    });
  }
  return made;
}

export const isHelper = (name: string) => (sources ??= readSources()).declarations.has(name);

/** The helper file: the very source that replay runs, cut down to what the specs use. */
export function supportFile(helpers: Iterable<string>): string {
  const { declarations, imports } = (sources ??= readSources());
  const names = new Set(['test', 'expect', ...helpers]);
  for (const name of names) for (const used of declarations.get(name)?.uses ?? []) names.add(used);
  // A constant must stand above the constants that are made from it.
  const ordered = new Set<string>();
  const place = (name: string, trail: string[] = []) => {
    const { uses = [], isHoisted } = declarations.get(name) ?? {};
    for (const used of isHoisted ? [] : uses)
      if (declarations.get(used)?.isHoisted === false && !ordered.has(used) && !trail.includes(used))
        place(used, [...trail, name]);
    ordered.add(name);
  };
  for (const name of declarations.keys()) if (names.has(name)) place(name);
  const byPackage = new Map<string, string[]>();
  for (const [name, { text, from }] of imports) if (names.has(name)) append(byPackage, from, text);
  return `${[
    [
      ...[...byPackage].map(([from, list]) => importLine(list.sort(), from)),
      "export * from '@playwright/test';",
    ].join('\n'),
    ...[...ordered].map((name) => declarations.get(name)?.text),
    `/** Reads the screen and follows the page's work from inside it. It is built from sightspec's \`src/page\`. */\nfunction pageScript(): string {\n  return ${printString(pageScript())};\n}`,
    'void registerEngine();',
  ].join('\n\n')}\n`;
}
