import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../core/collections.js';
import { SightspecError, UsageError } from '../core/errors.js';
import { filesUnder, readText, relativePath, shown, writeAtomically } from '../core/files.js';
import { projectRoot } from '../core/identity.js';
import { PICTURES } from '../runtime/pictures.js';
import { Copies, type Compiled } from './copies.js';
import { featuresIn } from './coverage.js';
import { compileFeature } from './features.js';
import { formatted } from './format.js';
import { listTests, type Listing } from './listing.js';
import { Modules } from './modules.js';
import { backgroundFileOf, FROM_RUNTIME, SUPPORT_FILE } from './needs.js';
import { isGenerated, sourceOf, stateOf, withHeader, type Files } from './output.js';
import { compileSpecs, type Attempt } from './specs.js';
import { supportFile } from './support-file.js';
import { draftDirOf, verify } from './verify.js';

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
  /** Output whose source is gone. It is the team's now, so it is never deleted. */
  orphans: string[];
  problems: string[];
}

const CODE_FILE = /\.[cm]?[jt]sx?$/;

/** The specs for one output folder. Refusals go into `problems`. */
function generate(listing: Listing, request: CompileRequest, outDir: string, problems: Set<string>) {
  const testsByFile = groupBy(
    listing.tests.filter(({ project }) => project === (request.project ?? project)),
    ({ file }) => file,
  );
  for (const file of testsByFile.keys()) if (isGenerated(readText(file))) testsByFile.delete(file);
  const isChosen = (file: string) =>
    request.filters.length === 0 ||
    request.filters.some((filter) => file.includes(path.normalize(filter.replace(/(:\d+)+$/, ''))));
  const attemptAny: Attempt = (file, work) => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof SightspecError)) throw error;
      if (isChosen(file)) problems.add(error.message);
      return undefined;
    }
  };

  // Everything is compiled, so that a shared module serves the specs that a filter leaves out too.
  const copies = new Copies(listing, new Modules(projectRoot(listing.configFile)), outDir, [
    ...testsByFile.keys(),
  ]);
  const specs = compileSpecs(listing, testsByFile, copies, attemptAny).filter(({ from }) => isChosen(from));
  for (const [feature, tests] of featuresIn([...testsByFile.values()].flat())) {
    const chosenBy = [feature.file, ...tests.map(({ file }) => file)].find(isChosen);
    const attempt = <T>(work: () => T) => attemptAny(chosenBy ?? feature.file, work);
    const spec = chosenBy && attempt(() => compileFeature(listing, feature, tests, copies, attempt));
    if (spec) specs.push(spec);
  }
  return { specs, secrets: copies.secrets };
}

function withModules(specs: Compiled[]): Compiled[] {
  const all = [
    ...new Map(specs.flatMap((spec) => [spec, ...spec.modules]).map((each) => [each.from, each])).values(),
  ];
  const clash = all.find(
    ({ file, from }, index) => file === from || all.findIndex((other) => other.file === file) !== index,
  );
  if (clash)
    throw new UsageError(`${shown(clash.file)} would be written over a source or by two sources.`, [
      'Choose another --out folder, or rename one of them.',
    ]);
  return all;
}

/** The helper file must go on serving the files in the folder that this run does not write. */
function helpersOfOthers(outDir: string, files: Files): string[] {
  const others = filesUnder(outDir, CODE_FILE).filter(
    (file) => !file.includes('node_modules') && (!files.has(file) || stateOf(file) === 'edited'),
  );
  return others.flatMap((file) =>
    [...readText(file).matchAll(/\{([^{}]*)\}[^{};]*sightspec-support/g)].flatMap(
      ([, names]) => names?.match(/\w+/g) ?? [],
    ),
  );
}

async function filesOf(specs: Compiled[], outDir: string, root: string, layOut = formatted): Promise<Files> {
  const all = withModules(specs);
  const needs = all.flatMap((each) => each.needs);
  const files: Files = new Map();
  for (const { file, body, from, needs: own } of all) {
    const add = async (target: string, code: string) =>
      files.set(target, withHeader(await layOut(code, target), relativePath(root, from)));
    await add(file, body);
    const background = own.map((each) => each.background).find(Boolean);
    // A spec that was edited keeps the lists that its names stand for.
    if (background && stateOf(file) !== 'edited') await add(backgroundFileOf(file), background);
  }
  const support = path.join(outDir, SUPPORT_FILE);
  const helpers = [...needs.flatMap((each) => each.supportHelpers), ...helpersOfOthers(outDir, files)];
  if (all.length > 0) files.set(support, withHeader(await layOut(supportFile(helpers), support)));
  for (const [name, base64] of needs.flatMap(({ pictures }) => [...pictures]))
    files.set(path.join(outDir, PICTURES, name), Buffer.from(base64, 'base64'));
  return files;
}

function runtimeLinesIn([file, text]: [string, string | Buffer]): string[] {
  if (
    typeof text !== 'string' ||
    file.endsWith(SUPPORT_FILE) ||
    !/(from |require\()['"]sightspec\//.test(text)
  )
    return [];
  const call = new RegExp(
    `\\b(${[...FROM_RUNTIME, 'definitions.run', 'stepDefinitions'].join('|')})(Helper)?\\(`,
  );
  return text
    .split('\n')
    .flatMap((line, index) =>
      call.test(line) ? [`${shown(file)}:${index + 1}: ${line.trim().slice(0, 90)}`] : [],
    );
}

export async function compile(request: CompileRequest): Promise<CompileResult> {
  const listing = listTests(request.config);
  const root = projectRoot(listing.configFile);
  const outDir = path.resolve(request.out);
  const problems = new Set<string>();
  const { specs, secrets } = generate(listing, request, outDir, problems);
  const orphans = filesUnder(outDir, CODE_FILE).flatMap((file) => {
    const source =
      file.includes('node_modules') || stateOf(file) === 'edited' ? undefined : sourceOf(readText(file));
    return source && !fs.existsSync(path.resolve(root, source))
      ? `${shown(file)} was compiled from ${source}, which is gone.`
      : [];
  });
  if (specs.length + problems.size + orphans.length === 0)
    throw new UsageError(
      `No agentic test or scenario was found${request.filters.length > 0 ? ` for ${request.filters.join(' ')}` : ''}.`,
    );

  let files = await filesOf(specs, outDir, root);
  const inState = (...states: string[]) =>
    [...files].filter(([file, text]) => states.includes(stateOf(file, text))).map(([file]) => file);
  if (request.verify && !request.check && inState('missing', 'outdated').length > 0) {
    const draftDir = draftDirOf(root);
    const drafts = generate(listing, request, draftDir, new Set()).specs;
    const draftFiles = await filesOf(drafts, draftDir, root, (code, file) =>
      formatted(code, path.join(outDir, path.relative(draftDir, file))),
    );
    const failures = verify(listing, { dir: draftDir, outDir, specs: drafts, files: draftFiles, secrets });
    for (const failure of [...failures.values()].flat()) problems.add(failure);
    if (failures.size > 0)
      files = await filesOf(
        specs.filter(({ from }) => !failures.has(from)),
        outDir,
        root,
      );
  }

  for (const file of inState('edited'))
    problems.add(
      `${shown(file)} was edited by hand, so it is not overwritten. Delete it to compile it afresh.`,
    );
  const [changed, unchanged] = [inState('missing', 'outdated'), inState('current')];
  for (const file of changed) {
    if (request.check) problems.add(`${shown(file)} is ${fs.existsSync(file) ? 'out of date' : 'missing'}.`);
    else writeAtomically(file, files.get(file) ?? '');
  }
  return {
    written: request.check ? [] : changed,
    unchanged,
    runtimeLines: [...files].flatMap(runtimeLinesIn),
    movedSecrets: Object.keys(secrets),
    orphans: request.check ? [] : orphans,
    problems: [...problems, ...(request.check ? orphans : [])],
  };
}
