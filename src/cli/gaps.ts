import { CucumberExpressionGenerator, ParameterTypeRegistry } from '@cucumber/cucumber-expressions';
import { coverCalls } from '../compiler/call-gaps.js';
import { coverScenario, featuresIn, type Covered } from '../compiler/coverage.js';
import { listTests } from '../compiler/listing.js';
import { shown } from '../core/files.js';
import { printString } from '../codegen/print.js';
import { asTemplate } from '../core/template.js';
import { helpFor } from '../language/help.js';
import { configFlag, parse } from './command.js';

export const usage = `sightspec gaps [--check] [--config FILE]

Lists how each Gherkin step and each agent call would be resolved: by code, a plan, a phrase or a model. No browser opens.

  --check  Fail if any step would need a model`;

function snippetFor({ step }: Covered, generator: CucumberExpressionGenerator): string {
  const [expression] = generator.generateExpressions(step.text.replace(/[“”]/g, '"'));
  const args = [
    ...(expression?.parameterNames ?? []),
    ...(step.table ? ['table'] : []),
    ...(step.docString === undefined ? [] : ['docString']),
  ];
  const keyword = step.isOutcome ? 'Then' : step.keyword.trim() === 'Given' ? 'Given' : 'When';
  return `${keyword}(${printString(expression?.source ?? step.text)}, async function (${args.join(', ')}) {\n  return 'pending';\n});`;
}

export function run(args: string[]): number {
  const { values } = parse(args, { ...configFlag, check: { type: 'boolean' } });
  const listing = listTests(values.config);
  const generator = new CucumberExpressionGenerator(() => new ParameterTypeRegistry().parameterTypes);
  const lines = new Map<string, Covered>();
  for (const [feature, tests] of featuresIn(listing.tests)) {
    const byTitle = new Map(feature.scenarios.map((scenario) => [scenario.title, scenario]));
    for (const test of tests) {
      const scenario = byTitle.get(test.title.at(-1) ?? '');
      for (const covered of scenario ? coverScenario(listing, test, scenario) : []) {
        const place = `${shown(feature.file)}:${covered.step.line}`;
        if (!lines.has(place) || covered.by === 'model') lines.set(place, covered);
      }
    }
  }
  const calls = coverCalls(listing);
  const show = (by: Covered['by'], place: string, text: string, sentence: string, isClaim: boolean) => {
    const help = by === 'model' ? helpFor(sentence, { params: {}, isClaim }) : [];
    console.log([`${by.padEnd(7)} ${place}  ${text}`, ...help].join('\n          '));
  };
  for (const [place, { by, step }] of lines)
    show(by, place, step.keyword + step.source, asTemplate(step.text), step.isOutcome);
  for (const { by, place, kind, instruction } of calls)
    show(by, place, `${kind}: ${instruction}`, instruction, kind === 'assert');
  const all = [...lines.values(), ...calls];
  const gaps = all.filter(({ by }) => by === 'model');
  const snippets = new Set(gaps.flatMap((gap) => ('step' in gap ? snippetFor(gap, generator) : [])));
  if (snippets.size > 0)
    console.log(`\nRecord those steps with a model, or define them:\n\n${[...snippets].join('\n\n')}`);
  const count = (kind: Covered['by']) => all.filter(({ by }) => by === kind).length;
  console.log(
    `\n${all.length} steps: ${count('code')} by code, ${count('plan')} by a plan, ${count('phrase')} by a phrase, ${gaps.length} need a model.`,
  );
  return values.check && gaps.length > 0 ? 1 : 0;
}
