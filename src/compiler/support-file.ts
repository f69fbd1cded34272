import ts from 'typescript';
import { readAsset } from '../core/assets.js';
import { walk } from './modules.js';
import { importLine } from './needs.js';

const SOURCES = 'text addresses rest effects dialogs gestures conditions secrets reading'.split(' ');
const PLAYWRIGHT = [
  'expect',
  'test',
  'type BrowserContext',
  'type Dialog',
  'type Frame',
  'type Locator',
  'type Page',
  'type Request',
];

interface Declaration {
  text: string;
  uses: Set<string>;
}

let declarations: Map<string, Declaration> | undefined;

function readDeclarations(): Map<string, Declaration> {
  const statements = SOURCES.flatMap((name) => [
    ...ts.createSourceFile(name, readAsset(`support/${name}.ts`), ts.ScriptTarget.Latest, true).statements,
  ]);
  return new Map(
    statements
      .filter((statement) => !ts.isImportDeclaration(statement))
      .map((statement) => {
        const named = ts.isVariableStatement(statement)
          ? statement.declarationList.declarations[0]
          : statement;
        const uses = new Set<string>();
        walk(statement, (node) => {
          const isMember =
            node.parent &&
            (ts.isPropertyAccessExpression(node.parent) || ts.isPropertyAssignment(node.parent)) &&
            node.parent.name === node;
          if (ts.isIdentifier(node) && !isMember) uses.add(node.text);
        });
        return [
          (named as ts.NamedDeclaration).name?.getText() ?? '',
          { text: statement.getFullText().trim(), uses },
        ];
      }),
  );
}

function closure(helpers: Iterable<string>): Set<string> {
  const all = (declarations ??= readDeclarations());
  const names = new Set(helpers);
  for (const name of names) for (const used of all.get(name)?.uses ?? []) names.add(used);
  return names;
}

/** Whether any of these helpers relies on `watchActivity` having run first. */
export function needsWatching(helpers: Iterable<string>): boolean {
  return closure(helpers).has('trafficOf');
}

/** The helper file: the very source that replay runs, cut down to what the specs use. */
export function supportFile(helpers: Iterable<string>): string {
  const names = closure(helpers);
  const kept = [...(declarations ?? [])].filter(([name]) => names.has(name)).map(([, { text }]) => text);
  const imports = PLAYWRIGHT.filter((name) => names.has(name.replace('type ', '')));
  return `${[...(imports.length > 0 ? [importLine(imports, '@playwright/test')] : []), ...kept].join('\n\n')}\n`;
}
