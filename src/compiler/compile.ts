import path from 'node:path';
import { groupBy } from '../core/collections.js';
import { SightspecError, UsageError } from '../core/errors.js';
import { filesUnder, readText, relativePath, shown, writeAtomically } from '../core/files.js';
import { projectRoot } from '../core/identity.js';
import { featuresIn } from './coverage.js';
import { compileFeature } from './features.js';
import { listTests } from './listing.js';
import { Modules } from './modules.js';
import { FROM_RUNTIME, SUPPORT_FILE } from './needs.js';
import { isGenerated, stateOf, withHeader } from './output.js';
import { compileSpecs, type Compiled } from './specs.js';
import { supportFile } from './support-file.js';
import { verify } from './verify.js';

export interface CompileRequest {
  filters: string[];
  out: string;
  config?: string;
  project?: string;
  verify: boolean;
  /** Only says what is out of date. */
  check: boolean;
}

export interface CompileResult {
  written: string[];
  unchanged: string[];
  /** Lines that still call into sightspec. */
  runtimeLines: string[];
  /** Secrets that the specs read from the environment, though the source spelt them out. */
  movedSecrets: string[];
  problems: string[];
}

const CODE_FILE = /\.[cm]?[jt]sx?$/;

export function compile(request: CompileRequest): CompileResult {
  const listing = listTests(request.config);
  const root = projectRoot(listing.configFile);
  const outDir = path.resolve(request.out);
  const problems = new Set<string>();
  const refuse = (error: unknown) => {
    if (!(error instanceof SightspecError)) throw error;
    problems.add(error.message);
  };

  const listed = listing.tests.filter(({ project }) => project === (request.project ?? project));
  const testsByFile = groupBy(listed, ({ file }) => file);
  for (const file of testsByFile.keys()) if (isGenerated(readText(file))) testsByFile.delete(file);

  // Everything is compiled, so that a shared module serves the specs that a filter leaves out too.
  const secrets: Record<string, string> = {};
  const modules = new Modules(root);
  const isChosen = (file: string) =>
    request.filters.length === 0 ||
    request.filters.some((filter) => file.includes(path.normalize(filter.replace(/(:\d+)+$/, ''))));
  const all = compileSpecs(
    listing,
    testsByFile,
    modules,
    { outDir, secrets, secretNames: modules.secretNames },
    (error, file) => isChosen(file) && refuse(error),
  );
  for (const [feature, tests] of featuresIn([...testsByFile.values()].flat())) {
    try {
      if (isChosen(feature.file) || tests.some(({ file }) => isChosen(file)))
        all.push(compileFeature(listing, feature, tests, modules, outDir));
    } catch (error) {
      refuse(error);
    }
  }
  const specs = all.filter(
    ({ from, projects }) => projects.length > 0 && (!CODE_FILE.test(from) || isChosen(from)),
  );
  const served = new Set(
    specs.flatMap(({ from }) =>
      CODE_FILE.test(from) ? modules.closure(from).map(({ file }) => file) : [from],
    ),
  );
  const chosen = all.filter(({ from }) => served.has(from));
  if (chosen.length === 0 && problems.size === 0)
    throw new UsageError(
      `No agentic test or scenario was found${request.filters.length > 0 ? ` for ${request.filters.join(' ')}` : ''}.`,
    );
  const clash = chosen.find(
    ({ file, from }, index) => file === from || chosen.findIndex((other) => other.file === file) !== index,
  );
  if (clash)
    throw new UsageError(`${shown(clash.file)} would be written over a source or by two sources.`, [
      'Choose another --out folder, or rename one of them.',
    ]);

  const files = new Map(
    chosen.map(({ file, body, from }) => [file, withHeader(body, relativePath(root, from))]),
  );
  const helpers = [...chosen.flatMap((each) => each.helpers), ...helpersOfOthers(outDir, files)];
  if (chosen.length > 0) files.set(path.join(outDir, SUPPORT_FILE), withHeader(supportFile(helpers)));

  const states = [...files].map(([file, text]) => ({ file, state: stateOf(file, text) }));
  const changed = states
    .filter(({ state }) => state === 'missing' || state === 'outdated')
    .map(({ file }) => file);
  for (const { file, state } of states) {
    if (state === 'edited')
      problems.add(
        `${shown(file)} was edited by hand, so it is not overwritten. Delete it to compile it afresh.`,
      );
    else if (state !== 'current' && request.check)
      problems.add(`${shown(file)} is ${state === 'missing' ? 'missing' : 'out of date'}.`);
  }
  const written = request.check ? [] : changed;
  if (written.length > 0 && request.verify)
    verify(listing, { outDir, files, secrets, specsByProject: byProject(specs) });
  for (const file of written) writeAtomically(file, files.get(file) ?? '');
  return {
    written,
    unchanged: states.filter(({ state }) => state === 'current').map(({ file }) => file),
    runtimeLines: chosen.flatMap(({ file }) => runtimeLinesIn(file, files.get(file) ?? '')),
    movedSecrets: Object.keys(secrets),
    problems: [...problems],
  };
}

function byProject(specs: Compiled[]): Map<string, Set<string>> {
  const grouped = new Map<string, Set<string>>();
  for (const { file, projects } of specs)
    for (const project of projects)
      grouped.set(project, (grouped.get(project) ?? new Set<string>()).add(file));
  return grouped;
}

/** The helper file must go on serving the files in the folder that this run does not write. */
function helpersOfOthers(outDir: string, files: Map<string, string>): string[] {
  const others = filesUnder(outDir, CODE_FILE).filter(
    (file) => !file.includes('node_modules') && (!files.has(file) || stateOf(file) === 'edited'),
  );
  return others.flatMap(
    (file) => /\{([^{}]*)\}[^{};]*sightspec-support/.exec(readText(file))?.[1]?.match(/\w+/g) ?? [],
  );
}

function runtimeLinesIn(file: string, text: string): string[] {
  if (!/from 'sightspec\/|require\('sightspec\//.test(text)) return [];
  const call = new RegExp(
    `\\b(${[...FROM_RUNTIME, 'definitions.run', 'stepDefinitions'].join('|')})(Helper)?\\(`,
  );
  return text
    .split('\n')
    .flatMap((line, index) =>
      call.test(line) ? [`${shown(file)}:${index + 1}: ${line.trim().slice(0, 90)}`] : [],
    );
}
