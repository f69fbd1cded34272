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

/** The names under which a module holds an agent. */
function agentNames({ source }: Module): Set<string> {
  const names = new Set(['agent']);
  walk(source, (node) => {
    const isTyped =
      (ts.isParameter(node) || ts.isPropertyDeclaration(node) || ts.isVariableDeclaration(node)) &&
      node.type?.getText() === 'Agent';
    const isRenamed = ts.isBindingElement(node) && node.propertyName?.getText() === 'agent';
    if (isTyped || isRenamed) names.add(node.name.getText());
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
