import ts from 'typescript';
import { append } from '../core/collections.js';
import { sitesOf, type Site } from './call-sites.js';
import type { ListedTest } from './listing.js';
import { walk, type Module } from './modules.js';

export interface Visit {
  site: Site;
  /** It is in no loop and behind no condition, so it runs exactly once. */
  once: boolean;
}

export interface Reach {
  /** The agent calls that a test can make, in the order of its source: fixtures, hooks, body, hooks. */
  visits: Visit[];
  hasExpect: boolean;
}

type Callback = ts.FunctionLikeDeclaration;

const isFunction = (node: ts.Node): node is Callback => ts.isFunctionLike(node) && 'body' in node;
const calleeName = (call: ts.CallExpression | ts.NewExpression) =>
  /[\w$]+$/.exec(call.expression.getText())?.[0] ?? '';
const branches = (node: ts.Node) =>
  ts.isIterationStatement(node, false) ||
  ts.isIfStatement(node) ||
  (ts.isBinaryExpression(node) && /^(&&|\|\||\?\?)$/.test(node.operatorToken.getText())) ||
  ts.isConditionalExpression(node) ||
  ts.isSwitchStatement(node) ||
  ts.isTryStatement(node) ||
  (ts.isCallExpression(node) && /^(forEach|map|toPass|poll)$/.test(calleeName(node)));

/** The function of a fixture in `test.extend({ … })`. */
export function fixtureFunction(member: ts.Node): Callback | undefined {
  const call = member.parent?.parent;
  if (!call || !ts.isCallExpression(call) || !/^(extend|use)$/.test(calleeName(call))) return undefined;
  if (ts.isMethodDeclaration(member)) return member;
  const value = ts.isPropertyAssignment(member) ? member.initializer : undefined;
  const first = value && ts.isArrayLiteralExpression(value) ? value.elements[0] : value;
  return first && isFunction(first) ? first : undefined;
}

/** Follows a test through hooks, fixtures and helper functions, by their names. */
export class Reacher {
  private readonly sites = new Map<ts.Node, Site>();
  private readonly functions = new Map<string, Callback[]>();
  private readonly fixtures = new Map<string, Callback[]>();
  private readonly automatic: string[] = [];
  private readonly declarations = new Map<string, ts.CallExpression[]>();
  private readonly hooks = new Map<ts.Node, ts.CallExpression[]>();

  constructor(modules: Module[]) {
    for (const module of modules) {
      for (const [node, site] of sitesOf(module)) this.sites.set(node, site);
      walk(module.source, (node) => this.index(node));
    }
  }

  private index(node: ts.Node): void {
    const fixture = ts.isObjectLiteralElement(node) ? fixtureFunction(node) : undefined;
    const name = (node as ts.NamedDeclaration).name?.getText();
    const value =
      ts.isVariableDeclaration(node) || ts.isPropertyAssignment(node) || ts.isPropertyDeclaration(node)
        ? node.initializer
        : node;
    if (fixture && name) {
      append(this.fixtures, name, fixture);
      if (/\bauto:\s*true/.test(node.getText().slice(fixture.getEnd() - node.getStart())))
        this.automatic.push(name);
    } else if (name && value && isFunction(value)) {
      append(this.functions, name, value);
    }
    if (!ts.isCallExpression(node) || node.arguments.length === 0) return;
    const source = node.getSourceFile();
    if (/^(before|after)Each$/.test(calleeName(node))) {
      const block = ts.findAncestor(node, (each) => isFunction(each) || ts.isSourceFile(each)) as ts.Node;
      append(this.hooks, block, node);
    } else if (node.arguments.length > 1) {
      append(
        this.declarations,
        `${source.fileName}:${source.getLineAndCharacterOfPosition(node.expression.getEnd()).line + 1}`,
        node,
      );
    }
  }

  private resolve(name: string, from: ts.Node): Callback[] {
    const all = this.functions.get(name) ?? [];
    const local = all.filter((each) => each.getSourceFile() === from.getSourceFile());
    return local.length > 0 ? local : all;
  }

  private callbackOf(call: ts.CallExpression): Callback[] {
    const last = call.arguments.at(-1);
    return !last
      ? []
      : isFunction(last)
        ? [last]
        : ts.isIdentifier(last)
          ? this.resolve(last.text, call)
          : [];
  }

  declarationOf(test: ListedTest): ts.CallExpression | undefined {
    const calls =
      this.declarations
        .get(`${test.declaredIn}:${test.line}`)
        ?.filter((call) => !/^(describe|step)$/.test(calleeName(call)) && this.callbackOf(call).length > 0) ??
      [];
    const column = (call: ts.CallExpression) =>
      call.getSourceFile().getLineAndCharacterOfPosition(call.expression.getEnd()).character + 1;
    return calls.toSorted((a, b) => Math.abs(column(a) - test.column) - Math.abs(column(b) - test.column))[0];
  }

  reach(declaration: ts.CallExpression): Reach {
    const blocks: ts.Node[] = [];
    for (let node: ts.Node | undefined = declaration; node; node = node.parent) blocks.unshift(node);
    const hooks = (when: string, order: ts.Node[]) =>
      order
        .flatMap((block) => this.hooks.get(block) ?? [])
        .filter((hook) => calleeName(hook).startsWith(when));
    const callbacks = [
      ...hooks('before', blocks),
      declaration,
      ...hooks('after', blocks.toReversed()),
    ].flatMap((call) => this.callbackOf(call));

    const reach: Reach = { visits: [], hasExpect: false };
    const entered = new Set<Callback>();
    const follow = (node: ts.Node, once: boolean): void => {
      const inner = once && !branches(node);
      ts.forEachChild(node, (child) => follow(child, inner));
      const site = this.sites.get(node);
      if (site) reach.visits.push({ site, once });
      if (site || !ts.isCallExpression(node)) return;
      reach.hasExpect ||= /^expect(\.(soft|poll))?$|^assert\b/.test(node.expression.getText());
      // Playwright's own methods often share their names with those of page objects.
      if (/(^|\.)(page|context|request|browser)\b[^]*\.\w+$/.test(node.expression.getText())) return;
      const called = this.resolve(calleeName(node), node);
      for (const callee of called) enter(callee, once && called.length === 1);
    };
    const enter = (callback: Callback, once: boolean) => {
      if (entered.has(callback) || !callback.body || reach.visits.length > 20_000) return;
      entered.add(callback);
      follow(callback.body, once);
      entered.delete(callback);
    };
    const setUp = new Set<string>();
    const need = (name: string) => {
      if (setUp.has(name)) return;
      setUp.add(name);
      for (const fixture of this.fixtures.get(name) ?? []) start(fixture);
    };
    const start = (callback: Callback) => {
      const pattern = callback.parameters[0]?.name;
      if (pattern && ts.isObjectBindingPattern(pattern))
        for (const element of pattern.elements) need((element.propertyName ?? element.name).getText());
      enter(callback, true);
    };
    this.automatic.forEach(need);
    callbacks.forEach(start);
    return reach;
  }
}
