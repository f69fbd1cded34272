import { spawn } from 'node:child_process';
import fs from 'node:fs';
import type { Socket } from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { chromium } from '@playwright/test';
import type { JSONReport, JSONReportSuite } from '@playwright/test/reporter';
import { systemChromium } from '../core/chromium.js';
import { append } from '../core/collections.js';
import { conceal } from '../core/concealed.js';
import { GuiError } from '../core/errors.js';
import { shown, writeAtomically } from '../core/files.js';
import { projectRoot } from '../core/identity.js';
import { redact } from '../core/redact.js';
import { escapeRegExp } from '../core/text.js';
import type { Compiled } from './copies.js';
import { runPlaywright, titleOf, type Listing } from './listing.js';
import type { Files } from './output.js';

export interface Draft {
  dir: string;
  outDir: string;
  specs: Compiled[];
  files: Files;
  secrets: Record<string, string>;
}

/** Without it, each missing target would take the whole of its test's time. */
const LONGEST_ACTION = 15_000;

/** In the project, so that its packages are found, and out of the way of its tests. */
export const draftDirOf = (root: string) => path.join(root, `.sightspec-verify-${process.pid}`);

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
  .map((project) => ({ ...project, name: \`compiled \${project.name ?? ''}\`, testDir, testIgnore: [], testMatch: specs[project.name ?? ''].map((source) => new RegExp(source)), retries: 0, use: { ...project.use, actionTimeout: project.use?.actionTimeout || config.use?.actionTimeout || ${LONGEST_ACTION} } }));
export default { ...config, forbidOnly: false, projects: [...own, ...drafts].map(withBrowser) };
`;
}

/** A process that outlives this one, however it ends, and removes the paths when its input closes. */
function removeAtExit(paths: string[]): void {
  const script = `process.stdin.resume().on('close', () => process.argv.slice(1).forEach((each) => fs.rmSync(each, { recursive: true, force: true })))`;
  const janitor = spawn(process.execPath, ['-e', script, ...paths], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  janitor.unref();
  (janitor.stdin as Socket).unref();
}

function resultsIn(
  { specs, suites = [] }: JSONReportSuite,
  titles: string[] = [],
): { title: string[]; project: string; error?: string }[] {
  const own = specs.flatMap(({ title, tests }) =>
    tests.map(({ projectName: project, status, expectedStatus, results }) => {
      const didNotRun = status === 'skipped' && expectedStatus !== 'skipped';
      const error =
        status === 'unexpected'
          ? (results.at(-1)?.errors[0]?.message ?? 'It passed, and was expected to fail.')
          : didNotRun
            ? 'It did not run.'
            : undefined;
      return { title: [...titles, title], project, error };
    }),
  );
  return [...own, ...suites.flatMap((suite) => resultsIn(suite, [...titles, suite.title]))];
}

/** Runs the draft with no model. Gives the failures of each source's spec. */
export function verify(listing: Listing, draft: Draft): Map<string, string[]> {
  const extension = path.extname(listing.configFile ?? 'playwright.config.mjs').replace(/^\.c?js$/, '.mjs');
  const config = path.join(
    projectRoot(listing.configFile),
    `sightspec-verify-${process.pid}.config${extension}`,
  );
  const results = fs.mkdtempSync(path.join(os.tmpdir(), 'sightspec-'));
  const reportFile = path.join(results, 'report.json');
  const specs = new Map<string, string[]>();
  for (const { file, projects } of draft.specs)
    for (const project of projects) append(specs, project, `${escapeRegExp(file)}$`);
  for (const [name, value] of Object.entries(draft.secrets)) conceal(value, name);
  for (const text of draft.files.values())
    for (const [, name = ''] of String(text).matchAll(/\bsecret(?:Helper)?\(['"](\w+)['"]/g))
      if (process.env[name]) conceal(process.env[name], name);
  const asWritten = (text: string) =>
    redact(stripVTControlCharacters(text))
      .replaceAll(draft.dir, draft.outDir)
      .replaceAll(path.basename(draft.dir), shown(draft.outDir));
  removeAtExit([draft.dir, config, results]);
  try {
    for (const [file, content] of draft.files) writeAtomically(file, content);
    const settings = {
      testDir: draft.dir,
      outputDir: path.join(results, 'output'),
      specs: Object.fromEntries(specs),
      executablePath: systemChromium(chromium.executablePath()),
    };
    fs.writeFileSync(config, configSource(listing.configFile, settings));
    const projects = [...specs.keys()].map((name) => `--project=compiled ${name}`);
    const { output } = runPlaywright(
      ['--config', config, '--reporter=json', '--max-failures=0', ...projects],
      {
        ...draft.secrets,
        SIGHTSPEC_MODE: 'replay',
        PLAYWRIGHT_JSON_OUTPUT_FILE: reportFile,
      },
    );
    const report = fs.existsSync(reportFile)
      ? (JSON.parse(fs.readFileSync(reportFile, 'utf8')) as JSONReport)
      : undefined;
    if (!report || report.errors.length > 0)
      throw new GuiError(
        'The compiled specs could not be run, so no file was written.',
        (report?.errors.map(({ message = '' }) => message) ?? [output]).map(asWritten),
      );
    const failures = new Map<string, string[]>();
    for (const { from, file } of draft.specs) {
      const own = report.suites
        .filter((suite) => path.resolve(report.config.rootDir, suite.file) === file)
        .flatMap((suite) => resultsIn(suite));
      const refusal = `${shown(from)}: its spec was not written, because`;
      if (own.length === 0) append(failures, from, `${refusal} none of its tests ran.`);
      for (const { title, project, error } of own.filter((test) => test.error)) {
        const cause = asWritten(error ?? '')
          .split('\n    at ')[0]
          ?.split('\n')
          .slice(0, 20)
          .join('\n  ');
        append(
          failures,
          from,
          `${refusal} ${titleOf({ title, project: project.replace(/^compiled /, '') })} failed:\n  ${cause}`,
        );
      }
    }
    return failures;
  } finally {
    for (const each of [draft.dir, config, results]) fs.rmSync(each, { recursive: true, force: true });
  }
}
