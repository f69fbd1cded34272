import fs from 'node:fs';
import path from 'node:path';
import { chromium } from '@playwright/test';
import { systemChromium } from '../core/chromium.js';
import { GuiError } from '../core/errors.js';
import { writeAtomically } from '../core/files.js';
import { projectRoot } from '../core/identity.js';
import { escapeRegExp } from '../core/text.js';
import { redact } from '../core/redact.js';
import { conceal } from '../core/concealed.js';
import { runPlaywright, type Listing } from './listing.js';

export interface Draft {
  outDir: string;
  files: Map<string, string>;
  /** For each project, the specs to run in it. */
  specsByProject: Map<string, Set<string>>;
  secrets: Record<string, string>;
}

/** The user's own config, pointed at the draft. Projects that others depend on stay as they are. */
function configSource(userConfig: string | undefined, settings: object): string {
  return `${userConfig ? `import loaded from ${JSON.stringify(`./${path.basename(userConfig)}`)};` : 'const loaded = {};'}
const config = loaded.default ?? loaded;
const { testDir, outputDir, specs, executablePath } = ${JSON.stringify(settings)};
const own = config.projects ?? [{}];
const withBrowser = (project) => {
  const use = { ...config.use, ...project.use };
  const isChosen = use.channel || use.launchOptions?.executablePath || (use.browserName ?? use.defaultBrowserType ?? 'chromium') !== 'chromium';
  return { ...project, outputDir, use: isChosen ? use : { ...use, launchOptions: { ...use.launchOptions, executablePath } } };
};
const drafts = own
  .filter(({ name = '' }) => specs[name])
  .map((project) => ({ ...project, name: \`compiled \${project.name ?? ''}\`, testDir, testIgnore: [], testMatch: specs[project.name ?? ''].map((source) => new RegExp(source)), retries: 0 }));
export default { ...config, forbidOnly: false, projects: [...own, ...drafts].map(withBrowser) };
`;
}

/** Runs the draft beside the output folder, where its relative imports hold, with no model. */
export function verify(listing: Listing, draft: Draft): void {
  const testDir = `${draft.outDir}-verify-${process.pid}`;
  const extension = path.extname(listing.configFile ?? 'playwright.config.mjs').replace(/^\.c?js$/, '.mjs');
  const config = path.join(
    projectRoot(listing.configFile),
    `sightspec-verify-${process.pid}.config${extension}`,
  );
  const pattern = (file: string) => `${escapeRegExp(path.join(testDir, path.relative(draft.outDir, file)))}$`;
  const specs = Object.fromEntries(
    [...draft.specsByProject].map(([project, files]) => [project, [...files].map(pattern)]),
  );
  for (const [name, value] of Object.entries(draft.secrets)) conceal(value, name);
  try {
    for (const [file, text] of draft.files)
      writeAtomically(path.join(testDir, path.relative(draft.outDir, file)), text);
    const settings = {
      testDir,
      outputDir: path.join(testDir, '.results'),
      specs,
      executablePath: systemChromium(chromium.executablePath()),
    };
    fs.writeFileSync(config, configSource(listing.configFile, settings));
    const projects = Object.keys(specs).map((name) => `--project=compiled ${name}`);
    const { ok, output } = runPlaywright(['--config', config, '--reporter=dot', ...projects], {
      ...draft.secrets,
      SIGHTSPEC_MODE: 'replay',
    });
    if (!ok || !/\d+ (passed|flaky)/.test(output))
      throw new GuiError('The compiled specs did not pass, so no file was written.', [
        redact(output).replaceAll(path.basename(testDir), path.basename(draft.outDir)),
      ]);
  } finally {
    fs.rmSync(testDir, { recursive: true, force: true });
    fs.rmSync(config, { force: true });
  }
}
