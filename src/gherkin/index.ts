import path from 'node:path';
import type { TestInfo, TestType } from '@playwright/test';
import { parse as parseTagExpression } from '@cucumber/tag-expressions';
import type { Agent } from '../agent/agent.js';
import { UsageError } from '../core/errors.js';
import { relativePath, shown } from '../core/files.js';
import { FEATURE_ANNOTATION, STEPS_ANNOTATION, featureOf } from '../core/identity.js';
import { test as agentTest, type AgentFixtures } from '../fixtures/test.js';
import { callSiteOf } from './call-site.js';
import { withDefinitions, type AgentTest, type Definitions } from './definitions.js';
import { readFeature, type Scenario } from './features.js';
import { filesMatching } from './globs.js';
import { controlsOf } from './tags.js';

export interface ScenariosOptions {
  /** A `test` that extends sightspec's, for your own fixtures and options. */
  // eslint-disable-next-line @typescript-eslint/no-explicit-any -- it may have any further fixtures
  test?: TestType<AgentFixtures & any, any>;
  /** Globs of cucumber-js step definitions, relative to the calling file. */
  steps?: string | string[];
  /** A tag expression, such as `@smoke and not @slow`. */
  tags?: string;
}

/** Declares one test for each scenario. The glob is relative to the calling file. */
export function scenarios(
  glob: string | string[],
  { test: given, steps, tags, ...unknown }: ScenariosOptions = {},
): void {
  const [wrong] = Object.keys(unknown);
  if (wrong)
    throw new UsageError(`scenarios() has no option "${wrong}". Its options are test, steps and tags.`);
  const site = callSiteOf(scenarios);
  const dir = path.dirname(site.file);
  const files = filesMatching(glob, dir);
  if (files.length === 0)
    throw new UsageError(`scenarios() found no file that matches ${String(glob)} in ${shown(dir)}.`);
  const filter = parseTagExpression(tags ?? '');
  const features = files.map(readFeature);
  const patterns = [steps ?? []].flat();

  const declared = new Map<string, Scenario>();
  const scenarioOf = (testInfo: TestInfo) => declared.get(`${featureOf(testInfo)?.file} ${testInfo.title}`);
  const base = (given ?? agentTest) as AgentTest;
  const test = patterns.length > 0 ? withDefinitions(base, patterns, dir, scenarioOf) : base;
  const stepsAnnotation =
    patterns.length > 0 ? [{ type: STEPS_ANNOTATION, description: JSON.stringify(patterns) }] : [];
  const namesakes = new Map<string, number>();
  for (const { name } of features) namesakes.set(name, (namesakes.get(name) ?? 0) + 1);

  for (const { file, name, scenarios: all } of features) {
    const relative = relativePath(dir, file);
    site.call(
      test.describe,
      name && namesakes.get(name) === 1 ? name : `${name} (${relative})`.trim(),
      () => {
        test.describe.configure({ mode: 'parallel' });
        for (const scenario of all.filter((each) => filter.evaluate(each.tags))) {
          const { declare, slow, timeout } = controlsOf(scenario.tags);
          const run = async (agent: Agent, definitions?: Definitions) => {
            if (timeout !== undefined) test.setTimeout(timeout);
            if (slow) test.slow();
            await (await import('./run.js')).runScenario(agent, file, scenario, definitions);
          };
          // Playwright reads from a function's text which fixtures it wants.
          const body =
            patterns.length > 0
              ? ({ agent, definitions }: { agent: Agent; definitions: Definitions }) =>
                  run(agent, definitions)
              : ({ agent }: { agent: Agent }) => run(agent);
          const annotation = [
            { type: FEATURE_ANNOTATION, description: `${relative}:${scenario.line}` },
            ...stepsAnnotation,
          ];
          declared.set(`${file} ${scenario.title}`, scenario);
          site.call(declare ? test[declare] : test, scenario.title, { tag: scenario.tags, annotation }, body);
        }
      },
    );
  }
}

/** For compiled specs: a `test` whose `definitions` fixture runs cucumber-js step definitions, with no model. */
export function stepDefinitions(patterns: string[], base: ScenariosOptions['test'] = agentTest) {
  return withDefinitions(base as AgentTest, patterns, path.dirname(callSiteOf(stepDefinitions).file));
}
