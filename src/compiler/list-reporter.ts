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

  /** Step definitions are matched here, since only Playwright's process can load the user's TypeScript. */
  private async matchDefinitions(): Promise<void> {
    const libraries = new Map<string, StepLibrary>();
    const scenarios = new Map<string, Map<string, Scenario>>();
    for (const test of this.listing.tests) {
      const feature = featureOf(test);
      if (!feature?.steps.length) continue;
      const [{ StepLibrary }, { readFeature }] = await Promise.all([
        import('../gherkin/cucumber.js'),
        import('../gherkin/features.js'),
      ]);
      const key = JSON.stringify([path.dirname(test.file), feature.steps]);
      const library = libraries.get(key) ?? (await StepLibrary.load(feature.steps, path.dirname(test.file)));
      libraries.set(key, library);
      if (!scenarios.has(feature.file))
        scenarios.set(
          feature.file,
          new Map(readFeature(feature.file).scenarios.map((each) => [each.title, each])),
        );
      test.coded = scenarios
        .get(feature.file)
        ?.get(test.title.at(-1) ?? '')
        ?.steps.flatMap((step, index) => (library.match(step) ? [index] : []));
      test.hasHooks = library.hasHooks;
      test.hasStepHooks = library.hasStepHooks;
    }
  }

  async onEnd(): Promise<void> {
    await this.matchDefinitions().catch((error: Error) => this.onError({ message: error.message }));
    fs.writeFileSync(process.env.SIGHTSPEC_LISTING ?? '', JSON.stringify(this.listing));
  }
}
