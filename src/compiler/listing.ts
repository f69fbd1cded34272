import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { UsageError } from '../core/errors.js';
import { readText } from '../core/files.js';
import { identify, projectRoot } from '../core/identity.js';
import { planPath } from '../plans/store.js';
import { toolboxIn, type Toolbox } from '../tools/toolbox.js';

export interface ListedTest {
  file: string;
  /** Differs from `file` where a helper module declares the test. */
  declaredIn: string;
  line: number;
  column: number;
  project: string;
  title: string[];
  skipped: boolean;
  /** For a scenario: the indexes of the steps that have a step definition, and whether there are hooks. */
  coded?: number[];
  hasHooks?: boolean;
  hasStepHooks?: boolean;
  annotations: { type: string; description?: string }[];
}

export interface Listing {
  configFile?: string;
  rootDir: string;
  /** Where a new test belongs. */
  testDir: string;
  /** The config lists only some tests, by their titles. */
  greps?: boolean;
  projects: { name: string; plansDir?: string; toolsDir?: string }[];
  tests: ListedTest[];
  /** How many sets of step definitions the features use. */
  stepSets?: number;
  errors: string[];
}

export function runPlaywright(args: string[], env: Record<string, string>): { ok: boolean; output: string } {
  const cli = createRequire(import.meta.url).resolve('@playwright/test/cli');
  const run = spawnSync(process.execPath, [cli, 'test', ...args], {
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return { ok: run.status === 0, output: `${run.stdout}${run.stderr}`.trim() };
}

/** Asks Playwright for the project's tests, so that titles made at run time are known. No browser opens. */
export function listTests(config?: string, env: Record<string, string> = {}): Listing {
  const listWith = (set: number) => listOnce(config, { ...env, SIGHTSPEC_STEP_SET: String(set) });
  const listing = listWith(0);
  for (let set = 1; set < (listing.stepSets ?? 0); set++)
    for (const [at, test] of listWith(set).tests.entries()) if (test.coded) listing.tests[at] = test;
  return listing;
}

function listOnce(config: string | undefined, env: Record<string, string>): Listing {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), 'sightspec-'));
  const file = path.join(dir, 'listing.json');
  try {
    const reporter = fileURLToPath(new URL('./list-reporter.js', import.meta.url));
    const { output } = runPlaywright(
      ['--list', '--pass-with-no-tests', `--reporter=${reporter}`, ...(config ? ['--config', config] : [])],
      { ...env, SIGHTSPEC_LISTING: file },
    );
    const listing = fs.existsSync(file) ? (JSON.parse(fs.readFileSync(file, 'utf8')) as Listing) : undefined;
    if (!listing || listing.errors.length > 0)
      throw new UsageError('Playwright could not list the tests.', listing?.errors ?? [output]);
    return listing;
  } finally {
    fs.rmSync(dir, { recursive: true, force: true });
  }
}

const plansDirByFile = new Map<string, string | undefined>();

export function plansDirOf(
  listing: Listing,
  { file, project }: Pick<ListedTest, 'project'> & { file?: string },
): string {
  // A listing does not show what `test.use` sets.
  if (file && !plansDirByFile.has(file))
    plansDirByFile.set(file, /\bplansDir:\s*(['"])(.+?)\1/.exec(readText(file))?.[2]);
  const configured =
    plansDirByFile.get(file ?? '') ?? listing.projects.find(({ name }) => name === project)?.plansDir;
  return path.resolve(projectRoot(listing.configFile), configured ?? 'plans');
}

export function planFileOf(listing: Listing, test: ListedTest): string {
  return planPath(plansDirOf(listing, test), identify({ ...test, configFile: listing.configFile }));
}

export function toolboxOf(listing: Listing): Toolbox | undefined {
  const configured = listing.projects.find(({ toolsDir }) => toolsDir)?.toolsDir;
  return toolboxIn(path.resolve(projectRoot(listing.configFile), configured ?? '.sightkick'));
}

export const titleOf = ({ title, project }: Pick<ListedTest, 'title' | 'project'>) =>
  `"${title.join(' › ')}"${project && ` (project ${project})`}`;
