import { groupBy } from '../core/collections.js';
import { featureOf } from '../core/identity.js';
import type { Step } from '../core/steps.js';
import { readFeature, type Feature, type Scenario, type ScenarioStep } from '../gherkin/features.js';
import { interpret, secretNameIn, textsOf, type Value } from '../gherkin/interpret.js';
import { fits } from '../plans/book.js';
import { followsSameActs } from '../plans/context.js';
import type { Recording } from '../plans/plan.js';
import { SHAPES } from '../plans/shapes.js';
import { planPath, readPlan } from '../plans/store.js';
import { matchPhrase, provesSomething } from '../tools/calls.js';
import { planFileOf, plansDirOf, toolboxOf, type ListedTest, type Listing } from './listing.js';

/** How a Gherkin step would be resolved, found without a browser. */
export interface Covered {
  step: ScenarioStep;
  by: 'code' | 'plan' | 'phrase' | 'model';
  instruction?: string;
  /** Its own recording, if it has one. */
  steps?: Step[];
  recording?: Recording;
  /** For a site tool: whether it can stand for a check. */
  proves?: boolean;
  values: Record<string, Value>;
}

/** The features behind the listed tests, each with its tests. */
export function featuresIn(tests: ListedTest[]): [Feature, ListedTest[]][] {
  return [...groupBy(tests, (test) => featureOf(test)?.file)].flatMap(([file, own]) =>
    file ? [[readFeature(file), own]] : [],
  );
}

export function coverScenario(listing: Listing, test: ListedTest, scenario: Scenario): Covered[] {
  const recordings = readPlan(planFileOf(listing, test))?.calls ?? [];
  const counts = new Map<string, number>();
  const earlier: Pick<Recording, 'call' | 'instruction'>[] = [];
  return scenario.steps.map((step, index) => {
    if (test.coded?.includes(index)) return { step, by: 'code', values: {} };
    const toolbox = toolboxOf(listing);
    const bound = toolbox && matchPhrase(toolbox, step.text);
    if (bound) {
      const values = Object.entries(bound.args).map(([name, value]): [string, Value] => [
        name,
        secretNameIn(value) ? { secret: secretNameIn(value) ?? '' } : { text: String(value) },
      ]);
      const args = Object.fromEntries(values.map(([name]) => [name, `{${name}}`]));
      return {
        step,
        by: 'code',
        steps: [{ do: 'tool', name: bound.tool.name, args }],
        values: Object.fromEntries(values),
        proves: provesSomething(bound.tool),
      };
    }
    const meaning = interpret(step, scenario, (call, instruction) =>
      recordings.some(
        (each) => each.by === 'model' && each.call === call && each.instruction === instruction,
      ),
    );
    if (meaning.kind === 'fixed') return { step, by: 'phrase', steps: [meaning.step], values: {} };
    const { kind, instruction, values, literal } = meaning;
    const occurrence = (counts.get(kind + instruction) ?? 0) + 1;
    counts.set(kind + instruction, occurrence);
    const isFor = (each: Recording) => each.call === kind && fits(each, { params: textsOf(values) });
    const recording = recordings.find(
      (each) =>
        each.instruction === instruction &&
        each.occurrence === occurrence &&
        isFor(each) &&
        (test.coded?.length || followsSameActs(each, earlier)),
    );
    earlier.push({ call: kind, instruction });
    const shapeFile = () =>
      planPath(plansDirOf(listing, test), {
        file: SHAPES,
        title: [instruction],
        project: test.project || undefined,
      });
    const by = literal ? 'phrase' : recording || readPlan(shapeFile())?.calls.some(isFor) ? 'plan' : 'model';
    return { step, by, instruction, steps: recording?.steps, recording, values };
  });
}
