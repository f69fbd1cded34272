import fs from 'node:fs';
import path from 'node:path';
import type { FullConfig, Reporter, Suite, TestError } from '@playwright/test/reporter';
import { featureOf } from '../core/identity.js';
import type { StepLibrary } from '../gherkin/cucumber.js';
import type { Scenario } from '../gherkin/features.js';
import type { Listing } from './listing.js';

/** Writes what `playwright test --list` found to the file that SIGHTSPEC_LISTING names. */
export default class ListReporter implements Reporter {
  private readonly listing: Listing = { rootDir: '', testDir: '', projects: [], tests: [], errors: [] };

  onBegin(config: FullConfig, suite: Suite): void {
    const { configFile, rootDir } = config;
    const projects = config.projects.map(({ name, use }) => {
      const { plansDir, toolsDir } = (use as { agentOptions?: Record<string, string> }).agentOptions ?? {};
      return { name, plansDir, toolsDir };
    });
    const greps = [config, ...config.projects].some(
      ({ grep, grepInvert }) => grepInvert !== null || String(grep) !== '/.*/',
    );
    const tests = suite.allTests().map((test) => {
      let file = test.parent;
      while (file.parent && file.type !== 'file') file = file.parent;
      const [, project = '', , ...title] = test.titlePath();
      return {
        ...test.location,
        declaredIn: test.location.file,
        file: file.location?.file ?? test.location.file,
        project,
        title,
        skipped: test.expectedStatus === 'skipped',
        annotations: test.annotations,
      };
    });
    const { testDir = rootDir } =
      config.projects.find(
        (project) => !config.projects.some(({ dependencies }) => dependencies.includes(project.name)),
      ) ?? {};
    Object.assign(this.listing, { configFile, rootDir, testDir, projects, tests, greps });
  }

  onError(error: TestError): void {
    this.listing.errors.push(error.message ?? error.value ?? 'unknown error');
  }

  /**
   * Step definitions are matched here, since only Playwright's process can load the user's TypeScript.
   * A module defines its steps once in a process, so each set of globs takes a listing of its own.
   */
  private async matchDefinitions(): Promise<void> {
    const sets: string[] = [];
    let library: StepLibrary | undefined;
    const scenarios = new Map<string, Map<string, Scenario>>();
    for (const test of this.listing.tests) {
      const feature = featureOf(test);
      if (!feature?.steps.length) continue;
      const key = JSON.stringify(feature.steps.map((glob) => path.resolve(path.dirname(test.file), glob)));
      if (!sets.includes(key)) this.listing.stepSets = sets.push(key);
      if (sets.indexOf(key) !== Number(process.env.SIGHTSPEC_STEP_SET)) continue;
      const [{ StepLibrary }, { readFeature }] = await Promise.all([
        import('../gherkin/cucumber.js'),
        import('../gherkin/features.js'),
      ]);
      library ??= await StepLibrary.load(feature.steps, path.dirname(test.file));
      if (!scenarios.has(feature.file))
        scenarios.set(
          feature.file,
          new Map(readFeature(feature.file).scenarios.map((each) => [each.title, each])),
        );
      test.coded = scenarios
        .get(feature.file)
        ?.get(test.title.at(-1) ?? '')
        ?.steps.flatMap((step, index) => (library?.match(step) ? [index] : []));
      test.hasHooks = library.hasHooks;
      test.hasStepHooks = library.hasStepHooks;
    }
  }

  async onEnd(): Promise<void> {
    await this.matchDefinitions().catch((error: Error) => this.onError({ message: error.message }));
    fs.writeFileSync(process.env.SIGHTSPEC_LISTING ?? '', JSON.stringify(this.listing));
  }
}
