import ts from 'typescript';
import { refusal, walk, type Module } from './modules.js';

const HOOK = /^test\.(before|after)(Each|All)\(|^test\.use\((?!\{\s*agentOptions\b)/;

/** The hooks of the file that calls `scenarios()`. They ran with each scenario, so its spec needs them too. */
export function hooksOf({ source }: Module): string[] {
  const own = new Set(['agent']);
  for (const statement of source.statements.filter((each) => !ts.isExpressionStatement(each))) {
    walk(statement, (node) => {
      const name =
        ts.isPropertyAccessExpression(node) || ts.isPropertyAssignment(node)
          ? undefined
          : (node as ts.NamedDeclaration).name;
      if (name && ts.isIdentifier(name) && !/^(test|expect)$/.test(name.text)) own.add(name.text);
      return ts.isFunctionLike(node) ? 'skip' : undefined;
    });
  }
  return source.statements
    .filter((statement) => HOOK.test(statement.getText()))
    .map((hook) => {
      walk(hook, (node) => {
        if (
          !ts.isIdentifier(node) ||
          !own.has(node.text) ||
          (ts.isPropertyAccessExpression(node.parent) && node.parent.name === node)
        )
          return;
        throw refusal(
          node,
          `this hook runs with the scenarios, but uses "${node.text}", which their specs would lack.`,
          ['Move it into a Background or a Cucumber hook.'],
        );
      });
      return hook.getText();
    });
}
