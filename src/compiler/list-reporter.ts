import fs from 'node:fs';
import type { FullConfig, Reporter, Suite, TestError } from '@playwright/test/reporter';
import type { Listing } from './listing.js';

/** Writes what `playwright test --list` found to the file that SIGHTSPEC_LISTING names. */
export default class ListReporter implements Reporter {
  private readonly listing: Listing = { rootDir: '', projects: [], tests: [], errors: [] };

  onBegin(config: FullConfig, suite: Suite): void {
    const { configFile, rootDir } = config;
    const projects = config.projects.map(({ name, use }) => {
      const { plansDir, toolsDir } = (use as { agentOptions?: Record<string, string> }).agentOptions ?? {};
      return { name, plansDir, toolsDir };
    });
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
    Object.assign(this.listing, { configFile, rootDir, projects, tests });
  }

  onError(error: TestError): void {
    this.listing.errors.push(error.message ?? error.value ?? 'unknown error');
  }

  onEnd(): void {
    fs.writeFileSync(process.env.SIGHTSPEC_LISTING ?? '', JSON.stringify(this.listing));
  }
}
