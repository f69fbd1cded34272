import path from 'node:path';
import ts from 'typescript';
import { readText, relativePath } from '../core/files.js';
import type { Recording } from '../plans/plan.js';
import { printString } from '../codegen/print.js';
import type { Toolbox } from '../tools/toolbox.js';
import { finishesAgent, isAgentMember, sitesOf, type Site } from './call-sites.js';
import { isSpecifier, refusal, walk, type Module } from './modules.js';
import { Needs, specifierFor, supportFrom } from './needs.js';
import { fixtureFunction } from './reach.js';
import { UNAWAITED, rewriteCall } from './rewrite-call.js';

export interface Destination {
  outDir: string;
  /** What a page object's `agent` is called once it is a page. */
  memberName: string;
  toolbox?: Toolbox;
  /** Whether a test that reaches this call opens or switches tabs. */
  usesTabs(site: Site): boolean;
  secretNames: ReadonlySet<string>;
  /** Where the compiled copy of a module goes, if it has one. */
  copyOf(file: string): string | undefined;
  recordingsOf(site: Site): Recording[];
  /** Secrets whose value stood in the source. The spec reads them from the environment instead. */
  secrets: Record<string, string>;
}

const FROM_PLAYWRIGHT = /^(test|expect|mergeTests|mergeExpects|defineConfig|devices)$/;
const TYPES: Record<string, string> = {
  Agent: 'Page',
  StandaloneAgent: 'Page',
  Secret: 'string',
  Params: 'Record<string, string | number | boolean>',
  AgentFixtures: 'object',
  AgentOptions: 'object',
};
const keyOf = (element: ts.BindingElement) => (element.propertyName ?? element.name).getText();

/** Rewrites one of the user's files. All that is not about the agent keeps its text. */
export class ModuleRewriter {
  readonly needs: Needs;
  private readonly sites: Map<ts.Node, Site>;
  private readonly target: string;
  /** What the file imports from sightspec, by local name. */
  private readonly imported = new Map<string, string>();
  private readonly fromPlaywright: string[] = [];
  private commonJs = false;

  constructor(
    private readonly module: Module,
    private readonly to: Destination,
    /** The code only moves, and goes on using sightspec. */
    private readonly onlyMoves = false,
  ) {
    this.sites = sitesOf(module);
    this.target = to.copyOf(module.file) ?? module.file;
    const taken = new Set<string>();
    const bound = new Set<string>();
    walk(module.source, (node) => {
      const declares =
        ts.isVariableDeclaration(node) ||
        ts.isParameter(node) ||
        ts.isBindingElement(node) ||
        ts.isImportSpecifier(node) ||
        ts.isImportClause(node) ||
        ts.isFunctionDeclaration(node);
      const name = declares && node.name && ts.isIdentifier(node.name) ? node.name.text : undefined;
      if (!name) return;
      const statement = ts.findAncestor(
        node,
        (each) => ts.isStatement(each) || ts.isFunctionLike(each.parent),
      );
      const isOurs = statement && this.isSightspecImport(statement);
      if (isOurs) this.imported.set(name, (node as ts.ImportSpecifier).propertyName?.getText() ?? name);
      if (!isOurs || FROM_PLAYWRIGHT.test(this.imported.get(name) ?? '')) taken.add(name);
      if (
        statement?.parent === module.source &&
        (name !== 'expect' || isOurs || this.lendsOurExpect(statement))
      )
        bound.add(name);
    });
    this.needs = new Needs(taken, bound);
  }

  /** The source of one statement, for another file. `imports` gives what that then needs. */
  excerpt(statement: ts.Statement): string {
    return this.textOf(statement).replace(IMPORTS_MARK, '').replaceAll(DROP, '');
  }

  get imports(): string[] {
    return this.needs.importLines(this.target, this.to.outDir, this.commonJs, this.fromPlaywright);
  }

  /** Any other `expect` lacks the matchers that compiled checks use. */
  private lendsOurExpect(statement: ts.Node): boolean {
    const [, file] = [...this.module.imports].find(([specifier]) => specifier.parent === statement) ?? [];
    return (
      file !== undefined && /export (\*|\{[^}]*\bexpect\b[^}]*\}) from ['"]sightspec['"]/.test(readText(file))
    );
  }

  private isSightspecImport(statement: ts.Node): boolean {
    if (ts.isImportDeclaration(statement))
      return (statement.moduleSpecifier as ts.StringLiteral).text === 'sightspec';
    return (
      ts.isVariableStatement(statement) && /=\s*require\((['"])sightspec\1\);?$/.test(statement.getText())
    );
  }

  rewrite(): string {
    const text = this.textOf(this.module.source);
    const imports = this.imports.map((line) => `\n${line}`).join('');
    const whole = text.includes(IMPORTS_MARK)
      ? text.replace(IMPORTS_MARK, () => imports)
      : `${imports}\n\n${text}`;
    return whole.replace(/^[ \t]*\0drop\n|\0drop/gm, '').trimStart();
  }

  private readonly textOf = (node: ts.Node): string => {
    const own = this.replacement(node) ?? this.withChildren(node);
    if (node.parent !== this.module.source || !ts.isStatement(node)) return own;
    const { statements } = this.module.source;
    const isImport = (each: ts.Node) =>
      ts.isImportDeclaration(each) || (ts.isVariableStatement(each) && /=\s*require\(/.test(each.getText()));
    return node === statements.findLast(isImport) ? own + IMPORTS_MARK : own;
  };

  private withChildren(node: ts.Node): string {
    const { text } = this.module.source;
    let at = node === this.module.source ? 0 : node.getStart();
    let made = '';
    let previous: ts.Node | undefined;
    ts.forEachChild(node, (child) => {
      const start = Math.max(at, child.getStart());
      const written = text.slice(at, start);
      // The Playwright linter wants blank lines around each step.
      const isCrowded =
        ts.isBlock(node) &&
        previous &&
        (this.isStep(child) || this.isStep(previous)) &&
        !/\n\s*\n/.test(written);
      const gap = isCrowded
        ? written.replace(/\n| $|$/, (end) => (end === '\n' ? '\n\n' : `\n\n${end}`))
        : written;
      made += gap + this.textOf(child);
      at = Math.max(at, child.getEnd());
      previous = child;
    });
    return made + text.slice(at, node.getEnd());
  }

  private isStep(statement: ts.Node): boolean {
    const value = ts.isExpressionStatement(statement)
      ? statement.expression
      : ts.isVariableStatement(statement)
        ? statement.declarationList.declarations[0]?.initializer
        : undefined;
    return value !== undefined && this.sites.has(ts.isAwaitExpression(value) ? value.expression : value);
  }

  private replacement(node: ts.Node): string | undefined {
    if (this.onlyMoves)
      return isSpecifier(node) && node.text !== 'sightspec' ? this.specifier(node) : this.ownLocation(node);
    const site = this.sites.get(node);
    if (site)
      return rewriteCall(site, this.to.recordingsOf(site), {
        needs: this.needs,
        textOf: this.textOf,
        toolbox: this.to.toolbox,
        tabs: this.to.usesTabs(site),
        secretNames: this.to.secretNames,
      });
    if (ts.isAwaitExpression(node) && this.sites.has(node.expression))
      return `await ${this.textOf(node.expression)}`.replace(`await ${UNAWAITED}`, '');
    if (ts.isCallExpression(node) && this.imported.get(node.expression.getText()) === 'createAgent')
      return `${this.needs.use('followed')}(${this.textOf(node.arguments[0] ?? node)})`;
    if (ts.isExpressionStatement(node) && finishesAgent(node, this.module)) return DROP;
    if (isAgentMember(node)) return this.to.memberName;
    if (this.isSightspecImport(node)) return this.playwrightImport(node);
    // Each feature gets a spec of its own.
    if (ts.isStatement(node) && /^(scenarios\(|import \{ scenarios \} from)/.test(node.getText()))
      return DROP;
    if (isSpecifier(node)) return this.specifier(node);
    if (ts.isObjectBindingPattern(node)) return this.fixturePattern(node);
    if (ts.isTypeReferenceNode(node)) return TYPES[this.imported.get(node.getText()) ?? ''];
    if (ts.isExpressionStatement(node) && /^[\w.]+\.use\(\{\s*agentOptions\b/.test(node.getText())) {
      const [settings] = (node.expression as ts.CallExpression).arguments;
      if ((settings as ts.ObjectLiteralExpression).properties.length === 1) return DROP;
    }
    if (
      ts.isObjectLiteralExpression(node) &&
      ts.isCallExpression(node.parent) &&
      node.properties.some((each) => each.name?.getText() === 'agentOptions')
    ) {
      return `{ ${node.properties
        .filter((each) => each.name?.getText() !== 'agentOptions')
        .map(this.textOf)
        .join(', ')} }`;
    }
    if (ts.isCallExpression(node) && this.imported.get(node.expression.getText()) === 'secret')
      return this.secret(node);
    if (ts.isShorthandPropertyAssignment(node) && this.pageNameFor(node.name))
      return `${node.name.text}: ${this.pageNameFor(node.name)}`;
    return this.ownLocation(node) ?? (ts.isIdentifier(node) ? this.pageNameFor(node) : undefined);
  }

  private playwrightImport(statement: ts.Node): string {
    this.commonJs = ts.isVariableStatement(statement);
    const own = [...this.imported].filter(([local]) =>
      new RegExp(`\\b${local}\\b`).test(statement.getText()),
    );
    const unknown = own.find(
      ([, name]) =>
        !FROM_PLAYWRIGHT.test(name) && !(name in TYPES) && name !== 'secret' && name !== 'createAgent',
    );
    if (unknown || own.length === 0)
      throw refusal(statement, `a compiled spec cannot import ${unknown?.[1] ?? 'all'} from sightspec.`, [
        'Move that use to the Playwright config.',
      ]);
    const names = own
      .filter(([, name]) => FROM_PLAYWRIGHT.test(name))
      .map(([local, name]) => (local === name ? name : `${name} as ${local}`));
    if (own.some(([, name]) => TYPES[name] === 'Page') && !this.needs.taken.has('Page'))
      names.push('type Page');
    this.fromPlaywright.push(...names);
    return DROP;
  }

  private specifier(node: ts.StringLiteralLike): string | undefined {
    if (node.text === 'sightspec')
      return printString(supportFrom(this.target, this.to.outDir, this.commonJs));
    const file = this.module.imports.get(node);
    const copy = file && this.to.copyOf(file);
    if (!copy && !node.text.startsWith('.')) return undefined;
    if (!copy)
      return printString(specifierFor(this.target, path.resolve(path.dirname(this.module.file), node.text)));
    return printString(
      specifierFor(this.target, copy).replace(/\.\w+$/, /\.[cm]?[jt]sx?$/.exec(node.text)?.[0] ?? ''),
    );
  }

  private secret(call: ts.CallExpression): string {
    const [name, value] = call.arguments;
    const isSpelt = name && value && ts.isStringLiteralLike(name) && ts.isStringLiteralLike(value);
    if (isSpelt && (this.to.secrets[name.text] ?? value.text) !== value.text)
      throw refusal(call, `the secret ${name.text} has two values. Give each a name of its own.`);
    if (isSpelt) this.to.secrets[name.text] = value.text;
    return `${this.needs.use('secret')}(${(isSpelt ? [name] : call.arguments).map(this.textOf).join(', ')})`;
  }

  /** The compiled file lives elsewhere, but must still find the files beside its source. */
  private ownLocation(node: ts.Node): string | undefined {
    const text = ts.isIdentifier(node) || ts.isPropertyAccessExpression(node) ? node.getText() : '';
    const back = relativePath(path.dirname(this.target), this.module.file);
    if (text === 'import.meta.url') return `new URL(${printString(encodeURI(back))}, import.meta.url).href`;
    const isDeclared = text === '__dirname' && this.needs.taken.has(text);
    return /^(__dirname|import\.meta\.dirname)$/.test(text) && !isDeclared
      ? `(${text} + ${printString(`/${path.posix.dirname(back)}`)})`
      : undefined;
  }

  /** The fixtures that a test, a hook or another fixture asks for, if `pattern` is that. */
  private agentIn(
    pattern: ts.Node | undefined,
  ): { agent: ts.BindingElement; page?: ts.BindingElement } | undefined {
    if (
      !pattern ||
      !ts.isObjectBindingPattern(pattern) ||
      !ts.isParameter(pattern.parent) ||
      pattern.parent.type
    )
      return undefined;
    const owner = pattern.parent.parent;
    const member = ts.findAncestor(owner, ts.isObjectLiteralElement);
    const takesFixtures = ts.isCallExpression(owner.parent) || (member && fixtureFunction(member) === owner);
    const agent = pattern.elements.find((element) => keyOf(element) === 'agent');
    return takesFixtures && agent
      ? { agent, page: pattern.elements.find((element) => keyOf(element) === 'page') }
      : undefined;
  }

  private fixturePattern(pattern: ts.ObjectBindingPattern): string | undefined {
    const found = this.agentIn(pattern);
    if (!found) return undefined;
    const name = this.pageNameFor(found.agent.name as ts.Identifier, true);
    const own = found.page ? [] : [name === 'page' ? name : `page: ${name}`];
    return `{ ${pattern.elements.flatMap((element) => (element === found.agent ? own : [element.getText()])).join(', ')} }`;
  }

  /** In a compiled spec the page stands where the agent stood, under its own name wherever that is free. */
  private pageNameFor(name: ts.Identifier, declares = false): string | undefined {
    const isMember =
      (name.parent as ts.NamedDeclaration).name === name &&
      !ts.isParameter(name.parent) &&
      !ts.isShorthandPropertyAssignment(name.parent);
    if (isMember && !declares) return undefined;
    for (let scope: ts.Node | undefined = name.parent; scope; scope = scope.parent) {
      if (!ts.isFunctionLike(scope)) continue;
      const isPageFree = () =>
        !/(?<![.\w'"])page\b(?!['"])/.test(scope.getText().replace(/(['"`])(?:\\.|(?!\1).)*\1|\/\/.*/g, ''));
      const found = this.agentIn(scope.parameters[0]?.name);
      if (found?.agent.name.getText() === name.text)
        return found.page?.name.getText() ?? (isPageFree() ? 'page' : name.text);
      const parameter = scope.parameters.find((each) => each.name.getText() === name.text);
      if (parameter)
        return name.text !== 'agent'
          ? undefined
          : parameter.modifiers
            ? this.to.memberName
            : isPageFree()
              ? 'page'
              : undefined;
    }
    return undefined;
  }
}

const DROP = '\0drop';
const IMPORTS_MARK = '\0imports';
