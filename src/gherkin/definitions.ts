import type { Pickle } from '@cucumber/messages' with { 'resolution-mode': 'import' };
import type { TestInfo } from '@playwright/test';
import { UsageError } from '../core/errors.js';
import { running } from '../fixtures/expect.js';
import type { test as agentTest } from '../fixtures/test.js';
import type { StepInput, StepLibrary } from './cucumber.js';

export type AgentTest = typeof agentTest;

/** The step definitions of one scenario, with their World. */
export class Definitions {
  private about: { pickle: Pick<Pickle, 'name' | 'tags'> };

  constructor(
    private readonly library: StepLibrary,
    private readonly world: object,
    private readonly testInfo: TestInfo,
    pickle?: Pickle,
  ) {
    this.about = {
      pickle: pickle ?? {
        name: testInfo.title,
        tags: testInfo.tags.map((name) => ({ name, astNodeId: '' })),
      },
    };
  }

  has(step: StepInput): boolean {
    return this.library.match(step) !== undefined;
  }

  async hooks(kind: Parameters<StepLibrary['runHooks']>[0], more: object = {}): Promise<void> {
    const failed = this.testInfo.errors.length > 0;
    const result = { status: failed ? 'FAILED' : 'PASSED', message: this.testInfo.error?.message };
    const about = { ...this.about, result, ...more };
    this.testInfo.skip(await this.library.runHooks(kind, this.world, about), 'A hook skipped this scenario.');
  }

  /** Runs one step between the BeforeStep and AfterStep hooks. */
  async around(step: () => Promise<void>, about: object = {}): Promise<void> {
    await this.hooks('beforeTestStep', about);
    let status = 'FAILED';
    try {
      await step();
      status = 'PASSED';
    } finally {
      await this.hooks('afterTestStep', { ...about, result: { status } });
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
  pickleOf?: (testInfo: TestInfo) => Pickle | undefined,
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
        const attach = (body: string | Buffer, type: string | { mediaType: string } = 'text/plain') =>
          testInfo.attach('attachment', {
            body,
            contentType: typeof type === 'string' ? type : type.mediaType,
          });
        const world = library.createWorld({
          attach,
          log: attach,
          link: (url: string) => attach(url, 'text/uri-list'),
          parameters: {},
        });
        const definitions = new Definitions(
          library,
          Object.assign(world, { page, context, request, agent, testInfo }),
          testInfo,
          pickleOf?.(testInfo),
        );
        try {
          await definitions.hooks('beforeTestCase');
          await use(definitions);
        } finally {
          await definitions.hooks('afterTestCase');
        }
      },
      { auto: true },
    ],
  });
}
