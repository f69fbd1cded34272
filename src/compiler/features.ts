import path from 'node:path';
import { changesTab } from '../codegen/lower.js';
import { append, groupBy } from '../core/collections.js';
import { UsageError } from '../core/errors.js';
import { shown } from '../core/files.js';
import { featureOf } from '../core/identity.js';
import { isCheck } from '../core/step-facts.js';
import { paramsInData } from '../core/template.js';
import type { Feature, Scenario } from '../gherkin/features.js';
import { printString } from '../codegen/print.js';
import type { Compiled, Copies } from './copies.js';
import { coverScenario, type Covered } from './coverage.js';
import { hooksOf } from './feature-hooks.js';
import { FeaturePrinter, list, type Line } from './feature-printer.js';
import { testCommand } from '../core/shell.js';
import { titleOf, toolboxOf, type ListedTest, type Listing } from './listing.js';
import { Needs, importLine, specifierFor } from './needs.js';
import { unify } from './unify.js';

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
    ? {
        step: first.step,
        steps,
        values: first.values,
        instruction: first.instruction,
        isFreeForm: first.recording?.by === 'model',
      }
    : undefined;
}

function mergeAll(runs: Covered[][]): Line[] | undefined {
  const lines = (runs[0] ?? []).map((_, index) => merge(runs.map((run) => run[index] as Covered)));
  return lines.every((line) => line !== undefined) ? lines : undefined;
}

function coverWhole(listing: Listing, test: ListedTest, feature: Feature, scenario: Scenario): Covered[] {
  const covered = test.skipped ? [] : coverScenario(listing, test, scenario);
  const at = (line: number) => `${shown(feature.file)}:${line}`;
  const title = titleOf({ ...test, title: [scenario.title] });
  const missing = covered.find(({ by, steps }) => by !== 'code' && !steps);
  if (missing)
    throw new UsageError(`${at(missing.step.line)}: this step has no recording in ${title}.`, [
      `Record it with: ${testCommand('auto', { file: shown(test.file) })}`,
    ]);
  const checks = ({ by, step, steps, proves }: Covered) =>
    by === 'code' ? step.isOutcome && proves !== false : steps?.some(isCheck);
  if (covered.length > 0 && !covered.some(checks))
    throw new UsageError(
      `${at(scenario.line)}: ${title} checks nothing, so its spec could never fail for the right reason.`,
      ['Add a Then step.'],
    );
  return covered;
}

/** A test for each scenario, and one for all the rows of an outline that lower alike. */
function testsOf(
  feature: Feature,
  runs: Map<Scenario, Covered[][]>,
  skipped: number,
): { rows: Scenario[]; lines: Line[] }[] {
  const linesOf = (scenarios: Scenario[]) =>
    mergeAll(scenarios.flatMap((scenario) => runs.get(scenario) ?? []).map((run) => run.slice(skipped)));
  const groups = groupBy([...runs.keys()], ({ example, tags, title }) =>
    example ? `${example.outline} ${tags.join()} ${Object.keys(example.values).join()}` : `title ${title}`,
  );
  return [...groups.values()].flatMap((rows) => {
    const shared = rows.length > 1 && linesOf(rows);
    if (shared) return { rows, lines: shared };
    return rows.map((scenario) => {
      const lines = linesOf([scenario]);
      if (!lines)
        throw new UsageError(
          `${shown(feature.file)}:${scenario.line}: the recordings of "${scenario.title}" differ by project.`,
          ['Compile one with --project.'],
        );
      return { rows: [scenario], lines };
    });
  });
}

/** One spec for a feature. `attempt` notes the refusal of each scenario. */
export function compileFeature(
  listing: Listing,
  feature: Feature,
  tests: ListedTest[],
  copies: Copies,
  attempt: <T>(work: () => T) => T | undefined,
): Compiled | undefined {
  const [first] = tests as [ListedTest];
  const file = `${copies.placeOf(feature.file).replace(/\.feature(\.md)?$|\.md$/i, '')}.feature.spec.ts`;
  const runs = new Map<Scenario, Covered[][]>();
  const byTitle = new Map(feature.scenarios.map((scenario) => [scenario.title, scenario]));
  const refused = tests.filter((test) => {
    const scenario = byTitle.get(test.title.at(-1) ?? '') as Scenario;
    const covered = attempt(() => coverWhole(listing, test, feature, scenario));
    if (covered) append(runs, scenario, covered);
    return !covered;
  });
  if (refused.length > 0) return undefined;

  const all = [...runs.values()].flat().filter((run) => run.length > 0);
  const usesDefinitions = first.hasHooks === true || all.flat().some(({ steps }) => !steps);
  const hooks = hooksOf(copies, first.file, first.line, file, usesDefinitions);
  const needs = new Needs(new Set(['example', ...hooks.names]));
  const isTaken = hooks.names.includes('test');
  const test = usesDefinitions
    ? isTaken
      ? 'scenarioTest'
      : 'test'
    : (hooks.customTest ?? (isTaken ? 'test' : needs.use('test')));
  const printer = new FeaturePrinter(needs, {
    feature,
    file,
    test,
    usesDefinitions,
    toolbox: toolboxOf(listing),
    hasStepHooks: first.hasStepHooks === true,
    tabs: all.flat().some(({ steps }) => steps?.some(changesTab)),
  });
  const background = mergeAll(all.map((run) => run.filter(({ step }) => step.inBackground))) ?? [];
  const declared = testsOf(feature, runs, background.length);
  printer.share([...background, ...declared.flatMap(({ lines }) => lines)]);
  const blocks = [
    ...hooks.inner,
    ...(background.length > 0 ? [`${test}.beforeEach(${printer.callback(background)});`] : []),
    ...declared.map(({ rows, lines }) =>
      rows.length > 1 ? printer.loop(rows, lines) : printer.scenario(rows[0] as Scenario, lines),
    ),
  ];

  if (
    !hooks.names.includes('expect') &&
    [...hooks.outer, ...hooks.inner].some((hook) => /\bexpect\b/.test(hook))
  )
    needs.use('expect');
  const patterns =
    featureOf(first)?.steps.map((pattern) =>
      printString(specifierFor(file, path.resolve(path.dirname(first.file), pattern))),
    ) ?? [];
  const setUp = usesDefinitions
    ? [
        `const ${test} = stepDefinitions(${[list(patterns), hooks.customTest ?? []].flat().join(', ')});\n${test}.use({ agentOptions: { mode: 'replay' } });`,
      ]
    : [];
  const imports = [
    ...hooks.imports,
    ...(usesDefinitions ? [importLine(['stepDefinitions'], 'sightspec/gherkin')] : []),
    ...needs.importLines(file, copies.outDir),
  ];
  const body = [
    imports.join('\n'),
    // A custom `test` may be declared among the hooks.
    ...(hooks.customTest ? [...hooks.outer, ...setUp] : [...setUp, ...hooks.outer]),
    ...printer.functions,
    `${test}.describe(${printString(feature.name || path.basename(feature.file))}, () => {\n${blocks.join('\n\n')}\n});`,
  ].join('\n\n');
  const projects = [...new Set(tests.map(({ project }) => project))];
  return { from: feature.file, file, body, needs: [needs, ...hooks.needs], projects, modules: hooks.modules };
}
