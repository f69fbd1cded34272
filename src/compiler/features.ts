import path from 'node:path';
import { UsageError } from '../core/errors.js';
import { relativePath, shown } from '../core/files.js';
import { FEATURE_ANNOTATION, featureOf } from '../core/identity.js';
import { isCheck } from '../core/step-facts.js';
import type { Step } from '../core/steps.js';
import { asTemplate, paramsInData } from '../core/template.js';
import type { Feature, Scenario, ScenarioStep } from '../gherkin/features.js';
import type { Value } from '../gherkin/interpret.js';
import { controlsOf } from '../gherkin/tags.js';
import {
  IDENTIFIER,
  indent,
  printKey,
  printString,
  printTemplate,
  type ParamSource,
} from '../plans/print.js';
import type { Toolbox } from '../tools/toolbox.js';
import { coverScenario, type Covered } from './coverage.js';
import { emitSteps, testStep } from './emit.js';
import { toolboxOf, type ListedTest, type Listing } from './listing.js';
import { Needs, importLine, specifierFor } from './needs.js';
import { mirrored, type Compiled } from './specs.js';
import { needsWatching } from './support-file.js';
import { unify } from './unify.js';

/** One line of a scenario, with the steps that serve every project and row that it stands for. */
interface Line {
  step: ScenarioStep;
  /** Absent for a step definition. */
  steps?: Step[];
  values: Record<string, Value>;
}

const list = (items: string[]) => `[${items.join(', ')}]`;

function merge(alike: Covered[]): Line | undefined {
  const [first] = alike as [Covered];
  if (!first.steps)
    return alike.every(
      ({ step }) => step.text === first.step.text && !step.table && step.docString === undefined,
    ) ||
      alike.length === 1 ||
      alike.every(({ step }) => step === first.step)
      ? { step: first.step, values: {} }
      : undefined;
  const steps = alike.every((each) => each.steps)
    ? unify(alike.map((each) => ({ steps: each.steps ?? [] })))
    : undefined;
  // A value that a row changes must be one that the loop can supply.
  const varies = (name: string) => new Set(alike.map(({ values }) => JSON.stringify(values[name]))).size > 1;
  const isSupplied = (name: string) =>
    !varies(name) ||
    alike.every(({ values }) => values[name] && 'parts' in values[name] && values[name].parts);
  return steps && paramsInData(steps).every(isSupplied)
    ? { step: first.step, steps, values: first.values }
    : undefined;
}

function mergeAll(runs: Covered[][]): Line[] | undefined {
  const lines = (runs[0] ?? []).map((_, index) => merge(runs.map((run) => run[index] as Covered)));
  return lines.every((line) => line !== undefined) ? lines : undefined;
}

class FeaturePrinter {
  readonly needs = new Needs(new Set(['example']));

  constructor(
    private readonly feature: Feature,
    private readonly file: string,
    private readonly usesDefinitions: boolean,
    private readonly toolbox: Toolbox | undefined,
    private readonly hasStepHooks: boolean,
  ) {}

  get test(): string {
    return this.usesDefinitions ? 'test' : this.needs.use('test');
  }

  /** Texts, with the names of an example's columns between them. */
  private fromRow(parts: string[]): string {
    const template = parts.map((part, index) => (index % 2 ? `{c${index}}` : asTemplate(part))).join('');
    const column = (name: string) => parts[Number(name.slice(1))] ?? '';
    return printTemplate(template, (name) => ({
      code: IDENTIFIER.test(column(name))
        ? `example.${column(name)}`
        : `example[${printString(column(name))}]`,
      isString: true,
    }));
  }

  private line({ step, steps, values }: Line, columns?: string[]): string {
    const written = `${step.keyword}${step.source}`.split(/<([^<>]*)>/);
    const title =
      columns && written.every((part, index) => index % 2 === 0 || columns.includes(part))
        ? this.fromRow(written)
        : printString(`${step.keyword}${step.text}`);
    if (!steps) {
      const { table, docString, isOutcome } = step;
      const more = [
        table && `table: ${list(table.map((row) => list(row.map(printString))))}`,
        docString !== undefined && `docString: ${printString(docString)}`,
        isOutcome && 'isOutcome: true',
      ].filter(Boolean);
      return `await ${testStep(this.test, title, [`await definitions.run(${printString(step.text)}${more.length > 0 ? `, { ${more.join(', ')} }` : ''});`])};`;
    }
    const param = (name: string): ParamSource => {
      const value = values[name] ?? { text: '' };
      if ('secret' in value)
        return { code: `${this.needs.use('secret')}(${printString(value.secret)})`, isString: true };
      return columns && value.parts
        ? { code: this.fromRow(value.parts), isString: true }
        : { code: '', isString: true, literal: value.text };
    };
    const secrets = Object.keys(values).filter((name) => 'secret' in (values[name] ?? {}));
    return `await ${testStep(this.test, title, emitSteps(steps, { secrets, toolbox: this.toolbox }, { page: 'page', param, helper: this.needs.use }).lines)};`;
  }

  private hooked(statement: string): string {
    return this.hasStepHooks
      ? `await definitions.around(async () => {\n${indent(statement)}\n});`
      : statement;
  }

  callback(lines: Line[], before: string[] = [], columns?: string[]): string {
    const fixtures = [
      lines.some(({ steps }) => steps?.length) && 'page',
      (this.hasStepHooks || lines.some(({ steps }) => !steps)) && 'definitions',
    ].filter(Boolean);
    return `async (${fixtures.length > 0 ? `{ ${fixtures.join(', ')} }` : ''}) => {\n${indent([...before, ...lines.map((line) => this.hooked(this.line(line, columns)))].join('\n\n'))}\n}`;
  }

  scenario(scenario: Scenario, lines: Line[], columns?: string[]): string {
    const { declare, slow, timeout } = controlsOf(scenario.tags);
    const before = [
      timeout !== undefined && `${this.test}.setTimeout(${timeout});`,
      slow && `${this.test}.slow();`,
    ].filter((line) => line !== false);
    // Step definitions that call the agent find their plans by this.
    const origin = printString(
      `${relativePath(path.dirname(this.file), this.feature.file)}:${scenario.line}`,
    );
    const details = [
      scenario.tags.length > 0 && `tag: ${list(scenario.tags.map(printString))}`,
      this.usesDefinitions && `annotation: { type: '${FEATURE_ANNOTATION}', description: ${origin} }`,
    ].filter(Boolean);
    const args = [
      columns ? 'title' : printString(scenario.title),
      ...(details.length > 0 ? [`{ ${details.join(', ')} }`] : []),
      this.callback(lines, before, columns),
    ];
    const isOff = declare === 'skip' || declare === 'fixme' || scenario.steps.length === 0;
    return `${this.test}${isOff ? `.${declare === 'fixme' ? declare : 'skip'}` : ''}(${args.join(', ')});`;
  }

  loop(rows: Scenario[], lines: Line[]): string {
    const [first] = rows as [Scenario];
    const test = this.scenario(first, lines, Object.keys(first.example?.values ?? {}));
    const object = (values: Record<string, string> = {}) =>
      `{ ${Object.entries(values)
        .map(([name, value]) => `${printKey(name)}: ${printString(value)}`)
        .join(', ')} }`;
    const entries = rows.map(({ title, example }) => `[${printString(title)}, ${object(example?.values)}],`);
    return `for (const [title${/\bexample[.[]/.test(test) ? ', example' : ''}] of [\n${indent(entries.join('\n'))}\n] as const) {\n${indent(test.replace('(title,', '(`${title}`,'))}\n}`;
  }
}

/** One spec for a feature: a test for each scenario, and a loop for the rows of an outline that lower alike. */
export function compileFeature(
  listing: Listing,
  feature: Feature,
  tests: ListedTest[],
  hooks: string[],
  outDir: string,
): Compiled {
  const [first] = tests as [ListedTest];
  const file = `${mirrored(listing, outDir, feature.file).replace(/\.feature(\.md)?$|\.md$/i, '')}.feature.spec.ts`;
  const runs = new Map<Scenario, Covered[][]>();
  const byTitle = new Map(feature.scenarios.map((scenario) => [scenario.title, scenario]));
  for (const test of tests) {
    const scenario = byTitle.get(test.title.at(-1) ?? '') as Scenario;
    const covered = test.skipped ? [] : coverScenario(listing, test, scenario);
    const at = (line: number) => `${shown(feature.file)}:${line}`;
    const missing = covered.find(({ by, steps }) => by !== 'code' && !steps);
    if (missing)
      throw new UsageError(`${at(missing.step.line)}: this step has no recording in "${scenario.title}".`, [
        `Record it with: SIGHTSPEC_MODE=auto npx playwright test ${shown(test.file)}`,
      ]);
    if (
      covered.length > 0 &&
      !covered.some(({ by, step, steps, proves }) =>
        by === 'code' ? step.isOutcome && proves !== false : steps?.some(isCheck),
      )
    ) {
      throw new UsageError(
        `${at(scenario.line)}: "${scenario.title}" checks nothing, so its spec could never fail for the right reason.`,
        ['Add a Then step.'],
      );
    }
    runs.set(scenario, [...(runs.get(scenario) ?? []), covered]);
  }

  const all = [...runs.values()].flat().filter((run) => run.length > 0);
  const usesDefinitions = first.hasHooks === true || all.flat().some(({ steps }) => !steps);
  const printer = new FeaturePrinter(
    feature,
    file,
    usesDefinitions,
    toolboxOf(listing),
    first.hasStepHooks === true,
  );
  const background = mergeAll(all.map((run) => run.filter(({ step }) => step.inBackground))) ?? [];
  const linesOf = (scenarios: Scenario[]) =>
    mergeAll(
      scenarios.flatMap((scenario) => runs.get(scenario) ?? []).map((run) => run.slice(background.length)),
    );

  const groups = new Map<string, Scenario[]>();
  for (const scenario of runs.keys()) {
    const key = scenario.example
      ? `${scenario.example.outline} ${scenario.tags.join()} ${Object.keys(scenario.example.values).join()}`
      : `title ${scenario.title}`;
    groups.set(key, [...(groups.get(key) ?? []), scenario]);
  }
  const blocks = [...groups.values()].flatMap((rows) => {
    const shared = rows.length > 1 && linesOf(rows);
    if (shared) return printer.loop(rows, shared);
    return rows.map((scenario) => {
      const lines = linesOf([scenario]);
      if (!lines)
        throw new UsageError(
          `${shown(feature.file)}:${scenario.line}: the recordings of "${scenario.title}" differ by project.`,
          ['Compile one with --project.'],
        );
      return printer.scenario(scenario, lines);
    });
  });

  const { test, needs } = printer;
  if (hooks.some((hook) => /\bexpect\b/.test(hook))) needs.use('expect');
  if (background.length > 0) blocks.unshift(`${test}.beforeEach(${printer.callback(background)});`);
  if (needsWatching(needs.supportHelpers))
    blocks.unshift(`${test}.use({ context: ${needs.use('watchedContext')} });`);
  const patterns =
    featureOf(first)?.steps.map((pattern) =>
      printString(specifierFor(file, path.resolve(path.dirname(first.file), pattern))),
    ) ?? [];
  const setUp = usesDefinitions
    ? [
        importLine(['stepDefinitions'], 'sightspec/gherkin'),
        '',
        `const test = stepDefinitions(${list(patterns)});`,
        "test.use({ agentOptions: { mode: 'replay' } });",
      ]
    : [];
  const describe = `${test}.describe(${printString(feature.name || path.basename(feature.file))}, () => {\n${indent(blocks.join('\n\n'))}\n});`;
  const body = [
    ...needs.importLines(file, outDir),
    ...setUp,
    '',
    ...hooks.map((hook) => `${hook}\n`),
    describe,
    '',
  ].join('\n');
  return {
    from: feature.file,
    file,
    body,
    helpers: needs.supportHelpers,
    projects: [...new Set(tests.map(({ project }) => project))],
  };
}
