import type { Page, TestInfo } from '@playwright/test';
import { UsageError } from '../core/errors.js';
import { running } from '../fixtures/expect.js';
import type { test as agentTest } from '../fixtures/test.js';
import type { StepInput, StepLibrary } from './cucumber.js';
import type { Scenario } from './features.js';
import { lend, resultSince, worldOptions } from './world.js';

export type AgentTest = typeof agentTest;

/** The step definitions of one scenario, with their World. */
export class Definitions {
  private readonly began = performance.now();
  private readonly about: { pickle: unknown; gherkinDocument: unknown; testCaseStartedId: string };

  constructor(
    private readonly library: StepLibrary,
    private readonly world: object,
    private readonly testInfo: TestInfo,
    readonly lentPage: Page,
    scenario?: Scenario,
  ) {
    const { title, titlePath, tags, testId, retry } = testInfo;
    this.about = {
      pickle: scenario?.pickle ?? { name: title, tags: tags.map((name) => ({ name, astNodeId: '' })) },
      gherkinDocument: scenario?.document ?? { feature: { name: titlePath.at(-2), tags: [], children: [] } },
      testCaseStartedId: `${testId}-${retry}`,
    };
  }

  /** The page of the World, which may have opened its own. A getter may throw until it has. */
  get page(): Page | undefined {
    try {
      const page = Reflect.get(this.world, 'page') as Page | undefined;
      return typeof page?.goto === 'function' ? page : undefined;
    } catch {
      return undefined;
    }
  }

  has(step: StepInput): boolean {
    return this.library.match(step) !== undefined;
  }

  private async hooks(kind: Parameters<StepLibrary['runHooks']>[0], more: object = {}): Promise<void> {
    const skips = await this.library.runHooks(kind, this.world, { ...this.about, ...more });
    this.testInfo.skip(skips, 'A hook skipped this scenario.');
  }

  begin(): Promise<void> {
    return this.hooks('beforeTestCase');
  }

  end(): Promise<void> {
    const { error, status, retry, project } = this.testInfo;
    return this.hooks('afterTestCase', {
      ...resultSince(this.began, error, status === 'skipped' ? 'SKIPPED' : undefined),
      willBeRetried: error !== undefined && retry < project.retries,
    });
  }

  /** Runs one step between the BeforeStep and AfterStep hooks. */
  async around(step: () => Promise<void>, about: object = {}): Promise<void> {
    await this.hooks('beforeTestStep', about);
    const began = performance.now();
    let failure: Error | undefined;
    try {
      await step();
    } catch (error) {
      throw (failure = error as Error);
    } finally {
      await this.hooks('afterTestStep', { ...about, ...resultSince(began, failure) });
    }
  }

  /** Runs the definition of a step. One under Then counts as a check. */
  async run(text: string, more: Omit<StepInput, 'text'> & { isOutcome?: boolean } = {}): Promise<void> {
    const step = { ...more, text };
    const definition = this.library.match(step);
    if (!definition) throw new UsageError(`"${text}" has no step definition.`);
    const result = await this.library.run(definition, step, this.world);
    if (result === 'pending') throw new UsageError(`The definition of "${text}" is pending.`);
    this.testInfo.skip(result === 'skipped', 'A step definition skipped this scenario.');
    if (more.isOutcome) running.context?.ledger.checkPassed();
  }
}

/** Adds the `definitions` fixture. Cucumber's Before and After hooks run around each test. */
export function withDefinitions(
  base: AgentTest,
  patterns: string[],
  dir: string,
  scenarioOf?: (testInfo: TestInfo) => Scenario | undefined,
) {
  return base.extend<{ definitions: Definitions }, { _stepLibrary: StepLibrary }>({
    _stepLibrary: [
      async ({}, use) => {
        const library = await (await import('./cucumber.js')).StepLibrary.load(patterns, dir);
        const world = { parameters: {} };
        await library.runHooks('beforeTestRun', world);
        await use(library);
        await library.runHooks('afterTestRun', world);
      },
      { scope: 'worker', title: 'step definitions' },
    ],
    definitions: [
      async ({ _stepLibrary: library, page, context, request, agent }, use, testInfo) => {
        const world = lend(library.createWorld(worldOptions(testInfo)), {
          page,
          context,
          request,
          agent,
          testInfo,
        });
        const definitions = new Definitions(library, world, testInfo, page, scenarioOf?.(testInfo));
        try {
          await definitions.begin();
          // A compiled step would check the blank page, and might pass.
          if (!scenarioOf && (definitions.page ?? page) !== page && page.url() === 'about:blank')
            await page.close();
          await use(definitions);
        } finally {
          await definitions.end();
        }
      },
      { auto: true },
    ],
  });
}
