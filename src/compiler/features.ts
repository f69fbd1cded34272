import path from 'node:path';
import { changesTab } from '../codegen/lower.js';
import { append } from '../core/collections.js';
import { UsageError } from '../core/errors.js';
import { shown } from '../core/files.js';
import { featureOf } from '../core/identity.js';
import { isCheck } from '../core/step-facts.js';
import { paramsInData } from '../core/template.js';
import type { Feature, Scenario } from '../gherkin/features.js';
import { indent, printString } from '../codegen/print.js';
import { coverScenario, type Covered } from './coverage.js';
import { hooksOf } from './feature-hooks.js';
import { FeaturePrinter, list, type Line } from './feature-printer.js';
import { toolboxOf, type ListedTest, type Listing } from './listing.js';
import type { Modules } from './modules.js';
import { Needs, importLine, specifierFor } from './needs.js';
import { mirrored, type Compiled } from './specs.js';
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
    ? { step: first.step, steps, values: first.values }
    : undefined;
}

function mergeAll(runs: Covered[][]): Line[] | undefined {
  const lines = (runs[0] ?? []).map((_, index) => merge(runs.map((run) => run[index] as Covered)));
  return lines.every((line) => line !== undefined) ? lines : undefined;
}

/** One spec for a feature: a test for each scenario, and a loop for the rows of an outline that lower alike. */
export function compileFeature(
  listing: Listing,
  feature: Feature,
  tests: ListedTest[],
  modules: Modules,
  outDir: string,
): Compiled {
  const [first] = tests as [ListedTest];
  const file = `${mirrored(listing, outDir, feature.file).replace(/\.feature(\.md)?$|\.md$/i, '')}.feature.spec.ts`;
  const hooks = hooksOf(modules, first.file, first.line, file);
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
    append(runs, scenario, covered);
  }

  const all = [...runs.values()].flat().filter((run) => run.length > 0);
  const usesDefinitions = first.hasHooks === true || all.flat().some(({ steps }) => !steps);
  const printer = new FeaturePrinter(
    new Needs(new Set(['example', ...hooks.names])),
    feature,
    file,
    usesDefinitions,
    toolboxOf(listing),
    first.hasStepHooks === true,
    all.flat().some(({ steps }) => steps?.some(changesTab)),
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
    append(groups, key, scenario);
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
  if ([...hooks.outer, ...hooks.inner].some((hook) => /\bexpect\b/.test(hook))) needs.use('expect');
  if (background.length > 0) blocks.unshift(`${test}.beforeEach(${printer.callback(background)});`);
  blocks.unshift(...hooks.inner);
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
    ...hooks.imports,
    ...setUp,
    '',
    ...hooks.outer.map((hook) => `${hook}\n`),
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
