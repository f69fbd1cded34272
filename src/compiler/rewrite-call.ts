import ts from 'typescript';
import { paramsIn, parseTemplate } from '../core/template.js';
import { wholeWords } from '../core/text.js';
import type { Recording } from '../plans/plan.js';
import { IDENTIFIER, printString, printTemplate, type ParamSource } from '../codegen/print.js';
import type { Toolbox } from '../tools/toolbox.js';
import type { Site } from './call-sites.js';
import { emitTool } from './emit-tool.js';
import { emitSteps, testStep } from './emit.js';
import { refusal, walk } from './modules.js';
import type { Needs } from './needs.js';
import { unify, withParams } from './unify.js';

/** Marks a value that is no longer a promise. */
export const UNAWAITED = '\0now';

export interface CallRewriting {
  needs: Needs;
  toolbox?: Toolbox;
  tabs: boolean;
  /** The variables and properties to which the project assigns a `secret()`. */
  secretNames: ReadonlySet<string>;
  /** The rewritten source of a node. */
  textOf(node: ts.Node): string;
}

function propertyOf(object: ts.ObjectLiteralExpression, name: string): ts.Node | undefined {
  const found = object.properties.findLast((each) => each.name && (each.name as ts.Identifier).text === name);
  return (
    found &&
    (ts.isPropertyAssignment(found)
      ? found.initializer
      : ts.isShorthandPropertyAssignment(found)
        ? found.name
        : found)
  );
}

const isSimple = (node: ts.Node): boolean =>
  ts.isIdentifier(node) ||
  node.kind === ts.SyntaxKind.ThisKeyword ||
  ts.isNumericLiteral(node) ||
  (ts.isPropertyAccessExpression(node) && isSimple(node.expression));

/** It is bound by a loop over rows that are written out, each with a string in its place. */
function isColumnOfStrings(binding: ts.BindingElement): boolean {
  const { parent: pattern } = binding;
  const loop = pattern.parent.parent.parent;
  const valueIn = (row: ts.Expression) =>
    ts.isArrayLiteralExpression(row)
      ? row.elements[pattern.elements.indexOf(binding)]
      : ts.isObjectLiteralExpression(row) &&
        propertyOf(row, (binding.propertyName ?? binding.name).getText());
  return (
    ts.isForOfStatement(loop) &&
    ts.isArrayLiteralExpression(loop.expression) &&
    loop.expression.elements.map(valueIn).every((value) => value && ts.isStringLiteralLike(value))
  );
}

/** Spares a `String(…)` where the source shows that a value is a string. */
function isString(node: ts.Node): boolean {
  if (
    ts.isStringLiteralLike(node) ||
    ts.isTemplateExpression(node) ||
    (ts.isCallExpression(node) && node.expression.getText() === 'secret')
  )
    return true;
  if (!ts.isIdentifier(node)) return false;
  const verdicts: boolean[] = [];
  walk(node.getSourceFile(), (each) => {
    if (ts.isBindingElement(each) && each.name.getText() === node.text)
      verdicts.push(isColumnOfStrings(each));
    if (!(ts.isParameter(each) || ts.isVariableDeclaration(each)) || each.name.getText() !== node.text)
      return;
    const loop = each.parent.parent;
    const values =
      ts.isForOfStatement(loop) && ts.isArrayLiteralExpression(loop.expression)
        ? [...loop.expression.elements]
        : [each.initializer];
    verdicts.push(
      each.type?.getText() === 'string' ||
        values.every((value) => value && !ts.isIdentifier(value) && isString(value)),
    );
  });
  return verdicts.length > 0 && verdicts.every(Boolean);
}

/** Source text for the parameters of one call. What is costly or has effects is evaluated once. */
class ParamSources {
  readonly declarations: string[] = [];
  private readonly known = new Map<string, ParamSource>();
  private object?: string;

  constructor(
    private readonly given: ts.Node | undefined,
    private readonly computed: Record<string, ts.Node>,
    private readonly how: CallRewriting,
  ) {}

  nodeOf(name: string): ts.Node | undefined {
    const literal =
      this.given &&
      ts.isObjectLiteralExpression(this.given) &&
      !this.given.properties.some(ts.isSpreadAssignment)
        ? this.given
        : undefined;
    return this.computed[name] ?? (literal && propertyOf(literal, name));
  }

  /** Whether the value can be named outside the step's body, in its title. */
  isAtHand(name: string): boolean {
    const node = this.nodeOf(name) ?? this.given;
    return node !== undefined && (isSimple(node) || ts.isStringLiteralLike(node));
  }

  readonly get = (name: string): ParamSource => {
    const source = this.known.get(name) ?? this.make(name);
    this.known.set(name, source);
    return source;
  };

  private make(name: string): ParamSource {
    const node = this.nodeOf(name);
    if (node && (ts.isStringLiteralLike(node) || ts.isNumericLiteral(node)))
      return { code: node.getText(), isString: true, literal: node.text };
    if (node) return { code: this.named(name, node), isString: isString(node) };
    if (!this.given) return { code: "''", isString: true, literal: '' };
    this.object ??= this.named('params', this.given);
    return {
      code: IDENTIFIER.test(name) ? `${this.object}.${name}` : `${this.object}[${printString(name)}]`,
      isString: false,
    };
  }

  private named(wanted: string, node: ts.Node): string {
    const code = this.how.textOf(node);
    if (isSimple(node)) return code;
    const isFree = (name: string) =>
      !new RegExp(`\\b${name}\\b`).test(
        node.parent.parent.getText().replace(new RegExp(`\\b${wanted}:`), ''),
      ) && !this.how.needs.locals.has(name);
    const name =
      isFree(wanted) &&
      !/^(page|row|section|within|item|card|dialog|area|scope|tab|list|test|expect|label|words|new|class|default|case|in|for|if|do|delete|function|var|let|const|this|with|switch|return|package)$/.test(
        wanted,
      )
        ? wanted
        : `${wanted}Value`;
    this.declarations.push(`const ${name} = ${code};`);
    return name;
  }
}

function unifiedSteps(site: Site, recordings: Recording[]) {
  const computed = Object.fromEntries(site.computed.map((node, index) => [`part${index + 1}_`, node]));
  const general = recordings.map((recording) => {
    const values = site.pattern.exec(recording.instruction)?.slice(1) ?? [];
    const named = Object.fromEntries(Object.keys(computed).map((name, index) => [name, values[index] ?? '']));
    // A value that also stands in the fixed words cannot be told from them.
    const isDistinct = ([, value]: [string, string]) =>
      site.instruction.replaceAll('{value}', ' ').search(wholeWords(value, true)) < 0;
    const steps = withParams(recording.steps, Object.fromEntries(Object.entries(named).filter(isDistinct)));
    // A computed part that no step follows holds for its recorded value only.
    const unfollowed = Object.entries(named).filter(([name]) => !JSON.stringify(steps).includes(`{${name}}`));
    const given = { ...recording.given, ...Object.fromEntries(unfollowed) };
    return { steps, given };
  });
  const steps = unify(general);
  if (!steps) {
    throw refusal(site.node, `this call runs ${recordings.length} times, and its recordings differ.`, [
      'Pass what varies as params, or write the call out once for each case.',
      'If the recordings differ by project, compile one with --project.',
    ]);
  }
  return { steps, computed, given: general[0]?.given ?? {} };
}

function titleOf(
  site: Site,
  recording: Recording | undefined,
  sources: ParamSources,
  how: CallRewriting,
): string {
  const instruction = site.node.arguments[0] as ts.Expression;
  // A part that calls something is evaluated in the body, and must not run twice.
  if (recording && site.computed.some((part) => /[(]|\+\+|--/.test(part.getText())))
    return printString(instruction.getText().replace(/^[`'"]|[`'"]$/g, ''));
  if (site.computed.length > 0 || !recording) return how.textOf(instruction);
  const isShown = (name: string) => !recording.secrets?.includes(name) && sources.isAtHand(name);
  const template = parseTemplate(recording.instruction).map((part) =>
    typeof part === 'string'
      ? part.replaceAll('{', '{{')
      : isShown(part.param)
        ? `{${part.param}}`
        : `{{${part.param}}}`,
  );
  return printTemplate(template.join(''), sources.get);
}

function rewriteToolCall({ node }: Site, page: string, isUsed: boolean, how: CallRewriting): string {
  const [name, args] = node.arguments as unknown as [ts.Expression, ts.Expression?];
  if (!ts.isStringLiteralLike(name)) throw refusal(name, "a tool's name must be written out to be compiled.");
  const step = (lines: string[]) => testStep(how.needs.use('test'), name.getText(), lines);
  const tool = how.toolbox?.tools.get(name.text);
  if (!tool) {
    const call = `await ${page}.webmcp.callTool(${name.getText()}, ${args ? `${how.needs.use('withoutSecrets')}(${how.textOf(args)})` : '{}'})`;
    return step([
      `await ${how.needs.use('atRest')}(${page});`,
      isUsed ? `return { ok: true, value: ${call} };` : `${call};`,
    ]);
  }
  if (args && (!ts.isObjectLiteralExpression(args) || args.properties.some(ts.isSpreadAssignment)))
    throw refusal(args, "a tool's arguments must be written out as an object to be compiled.");
  const sources = new ParamSources(args, {}, how);
  const given = tool.params.map((param) => param.name).filter((each) => sources.nodeOf(each));
  const unknown = (args as ts.ObjectLiteralExpression | undefined)?.properties.find(
    (each) => !given.includes((each.name as ts.Identifier).text),
  );
  if (unknown) throw refusal(unknown, `the tool "${tool.name}" has no such param.`);
  // An optional argument that is computed may turn out to be left out.
  const isOpen = tool.params.some(
    (each) => !each.required && given.includes(each.name) && sources.get(each.name).literal === undefined,
  );
  const param = (each: string): ParamSource => {
    const source = given.includes(each)
      ? sources.get(each)
      : { code: 'undefined', isString: true, literal: '' };
    const mayBeAbsent =
      source.literal === undefined && !tool.params.find((other) => other.name === each)?.required;
    return { ...source, given: source.code, code: mayBeAbsent ? `(${source.code} ?? '')` : source.code };
  };
  // A secret may be handed on under another name, so the name of the param counts too.
  const isSecret = (each: string) => {
    const value = sources.nodeOf(each)?.getText() ?? '';
    const isPassword = /passw|secret/i.test(each) && sources.get(each).literal === undefined;
    return isPassword || /^secret\(/.test(value) || how.secretNames.has(/[\w$]*$/.exec(value)?.[0] ?? '');
  };
  const secrets = given.filter(isSecret);
  const { lines, result } = emitTool(
    tool,
    isOpen ? undefined : given,
    secrets,
    { page, param, helper: how.needs.use, taken: new Set([...how.needs.taken, ...given]) },
    isUsed,
  );
  return step([...sources.declarations, ...lines, ...(isUsed ? [`return ${result};`] : [])]);
}

/** The `test.step` that takes the place of an agent call. */
export function rewriteCall(site: Site, recordings: Recording[], how: CallRewriting): string {
  const { node, kind } = site;
  const { needs, textOf } = how;
  const page = textOf(site.receiver);
  if (kind === 'handoff')
    return `${needs.use('handoff')}(${[page, ...node.arguments.map(textOf)].join(', ')})`;
  const isUsed = !ts.isExpressionStatement(
    ts.isAwaitExpression(node.parent) ? node.parent.parent : node.parent,
  );
  if (kind === 'tool') return rewriteToolCall(site, page, isUsed, how);
  const options = node.arguments[kind === 'extract' ? 2 : 1];
  if (options && (!ts.isObjectLiteralExpression(options) || options.properties.some(ts.isSpreadAssignment))) {
    throw refusal(options, 'the options of an agent call must be written out as an object to be compiled.');
  }
  const option = (name: string) => options && propertyOf(options as ts.ObjectLiteralExpression, name);
  const given = option('params');
  const [recording] = recordings;
  if (!recording) {
    const title = titleOf(site, undefined, new ParamSources(given, {}, how), how);
    return testStep(needs.use('test'), title, [
      "throw new Error('This step was never recorded. Record it, then compile again.');",
    ]);
  }

  const { steps, computed, given: fixed } = unifiedSteps(site, recordings);
  const sources = new ParamSources(given, computed, how);
  const title = titleOf(site, recording, sources, how);
  const guards = Object.entries(fixed)
    .filter(([name, value]) => sources.get(name).literal !== value)
    .map(([name, value]) => {
      if (sources.get(name).literal !== undefined)
        throw refusal(node, `this call was recorded with ${name} set to "${value}".`, [
          'Run the test once more to record it with the new value.',
        ]);
      return `${needs.use('expect')}(${printTemplate(`{${name}}`, sources.get)}, 'recorded for this value only').toBe(${printString(value)});`;
    });
  const timeout = kind === 'assert' ? option('timeout') : undefined;

  const taken = new Set([...needs.taken, ...paramsIn(recording.instruction)]);
  const { lines, result } = emitSteps(
    steps,
    { secrets: recording.secrets ?? [], toolbox: how.toolbox, tabs: how.tabs },
    {
      page,
      param: sources.get,
      helper: needs.use,
      picture: needs.picture,
      harmless: needs.harmless,
      explains: recording.by === 'model',
      taken,
      timeout: timeout && textOf(timeout),
    },
  );

  const until = option('until');
  const verifier =
    until && (ts.isMethodDeclaration(until) ? `async () => ${textOf(until.body ?? until)}` : textOf(until));
  const verify = verifier
    ? [`await ${needs.use('expect')}(${needs.use('holding')}(${verifier})).toPass({ timeout: 5000 });`]
    : [];
  const status = `{ status: '${recording.by === 'model' && !until ? 'unverified' : 'succeeded'}' }`;
  const schema = node.arguments[1];
  const value =
    kind === 'extract' && schema
      ? `${textOf(schema)}.parse(${result})`
      : kind === 'act'
        ? isUsed && status
        : result;
  // A locator needs no step of its own.
  if (
    kind === 'locate' &&
    result &&
    ts.isAwaitExpression(node.parent) &&
    sources.declarations.length + guards.length + lines.length === 0
  )
    return `${UNAWAITED}${result}`;
  return testStep(needs.use('test'), title, [
    ...sources.declarations,
    ...guards,
    ...lines,
    ...verify,
    ...(value ? [`return ${value};`] : []),
  ]);
}
