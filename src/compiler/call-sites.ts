import ts from 'typescript';
import type { CallKind } from '../core/events.js';
import { escapeRegExp } from '../core/text.js';
import { walk, type Module } from './modules.js';

/** One `agent.*` call in the source. */
export interface Site {
  node: ts.CallExpression;
  kind: CallKind;
  receiver: ts.Expression;
  /** Matches the instructions that it can pass, with a group for each part that is computed. */
  pattern: RegExp;
  /** With a parameter for each such part. */
  instruction: string;
  computed: ts.Expression[];
}

const KINDS = /^(act|assert|locate|extract|tool|handoff)$/;
const sitesByModule = new WeakMap<Module, Map<ts.Node, Site>>();

/** The call of `createAgent` that gives a variable its value. */
function creationOf(node: ts.Node): ts.CallExpression | undefined {
  const value = ts.isVariableDeclaration(node) ? node.initializer : undefined;
  const call = value && ts.isAwaitExpression(value) ? value.expression : undefined;
  return call && ts.isCallExpression(call) && call.expression.getText() === 'createAgent' ? call : undefined;
}

/** The names under which the agents that a module creates keep their plans. One that is computed is nothing. */
export function standaloneNames({ source }: Module): { variable: string; name?: string }[] {
  const found: { variable: string; name?: string }[] = [];
  walk(source, (node) => {
    const options = creationOf(node)?.arguments[1];
    const named =
      options &&
      ts.isObjectLiteralExpression(options) &&
      options.properties.find((each) => each.name?.getText() === 'name');
    const value = named && ts.isPropertyAssignment(named) ? named.initializer : undefined;
    if (named)
      found.push({
        variable: (node as ts.VariableDeclaration).name.getText(),
        name: value && ts.isStringLiteralLike(value) ? value.text : undefined,
      });
  });
  return found;
}

export function finishesAgent(statement: ts.Node, module: Module): boolean {
  const [, name] = /^(?:await )?([\w$]+)\.finish\(\);?$/.exec(statement.getText()) ?? [];
  return name !== undefined && agentNames(module).has(name);
}

/** The name `agent` as that of a page object's member. */
export function isAgentMember(node: ts.Node): boolean {
  if (!ts.isIdentifier(node) || node.text !== 'agent' || (node.parent as ts.NamedDeclaration).name !== node)
    return false;
  const { parent } = node;
  return (
    ts.isPropertyDeclaration(parent) ||
    (ts.isPropertyAccessExpression(parent) && parent.expression.kind === ts.SyntaxKind.ThisKeyword)
  );
}

/** That member becomes `page`, unless a class has one already, or something reaches it from outside. */
export function memberNameIn(modules: Module[]): string {
  let name = 'page';
  for (const { source } of modules)
    walk(source, (node) => {
      if (ts.isPropertyAccessExpression(node) && node.name.text === 'agent' && !isAgentMember(node.name))
        name = 'agent';
      const uses = (member: string) =>
        new RegExp(`\\bthis\\.${member}\\b|\\b(private|protected|public|readonly) ${member}\\b`).test(
          node.getText(),
        );
      if (
        name === 'page' &&
        ts.isClassLike(node) &&
        uses('agent') &&
        (uses('page') ||
          (node.heritageClauses && modules.some((each) => /\bthis\.page\b/.test(each.source.text))))
      )
        name = 'agentPage';
    });
  return name;
}

/** The names under which a module holds an agent. */
function agentNames({ source }: Module): Set<string> {
  const names = new Set(['agent']);
  walk(source, (node) => {
    const isTyped =
      (ts.isParameter(node) || ts.isPropertyDeclaration(node) || ts.isVariableDeclaration(node)) &&
      /^(Standalone)?Agent$/.test(node.type?.getText() ?? '');
    const isRenamed = ts.isBindingElement(node) && node.propertyName?.getText() === 'agent';
    if (isTyped || isRenamed || creationOf(node)) names.add((node as ts.VariableDeclaration).name.getText());
  });
  return names;
}

function partsOf(instruction: ts.Expression): (string | ts.Expression)[] {
  if (ts.isStringLiteralLike(instruction)) return [instruction.text];
  if (ts.isTemplateExpression(instruction))
    return [
      instruction.head.text,
      ...instruction.templateSpans.flatMap((span) => [span.expression, span.literal.text]),
    ];
  const isJoined =
    ts.isBinaryExpression(instruction) && instruction.operatorToken.kind === ts.SyntaxKind.PlusToken;
  return isJoined ? [...partsOf(instruction.left), ...partsOf(instruction.right)] : [instruction];
}

export function sitesOf(module: Module): Map<ts.Node, Site> {
  const known = sitesByModule.get(module);
  if (known) return known;
  const sites = new Map<ts.Node, Site>();
  const names = agentNames(module);
  walk(module.source, (node) => {
    if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression) || !node.arguments[0])
      return;
    const { expression: receiver, name } = node.expression;
    if (!KINDS.test(name.text) || !names.has(/[\w$#]+(?=!?$)/.exec(receiver.getText())?.[0] ?? '')) return;
    const parts = partsOf(node.arguments[0]);
    const pattern = new RegExp(
      `^${parts.map((part) => (typeof part === 'string' ? escapeRegExp(part) : '([^]*?)')).join('')}$`,
    );
    sites.set(node, {
      node,
      kind: name.text as CallKind,
      receiver,
      pattern,
      instruction: parts.map((part) => (typeof part === 'string' ? part : '{value}')).join(''),
      computed: parts.filter((part) => typeof part !== 'string'),
    });
  });
  sitesByModule.set(module, sites);
  return sites;
}

const lending = new WeakMap<Module, boolean>();

/** Whether a module hands its agent to something that it imports from a package. */
export function lendsAgent(module: Module): boolean {
  const known = lending.get(module);
  if (known !== undefined) return known;
  const foreign = module.source.statements
    .filter(ts.isImportDeclaration)
    .filter(({ moduleSpecifier }) => !module.imports.has(moduleSpecifier as ts.StringLiteral))
    .flatMap(({ importClause }) => importClause?.getText().match(/[\w$]+/g) ?? []);
  const names = agentNames(module);
  const isAgent = (node: ts.Node): boolean =>
    ts.isObjectLiteralExpression(node)
      ? node.properties.some((each) => isAgent(ts.isPropertyAssignment(each) ? each.initializer : each))
      : names.has(node.getText().replace(/^this\./, ''));
  let lends = false;
  walk(module.source, (node) => {
    if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return;
    const [callee = ''] = node.expression.getText().split('.', 1);
    lends ||= foreign.includes(callee) && node.arguments?.some(isAgent) === true;
  });
  lending.set(module, lends);
  return lends;
}
