import path from 'node:path';
import { changesTab } from '../codegen/lower.js';
import { followsSameActs } from '../plans/context.js';
import { append } from '../core/collections.js';
import { UsageError } from '../core/errors.js';
import { shown } from '../core/files.js';
import { featureOf } from '../core/identity.js';
import { isCheck } from '../core/step-facts.js';
import type { Recording } from '../plans/plan.js';
import { readPlan } from '../plans/store.js';
import { assignRecordings } from './assign.js';
import { sitesOf, type Site } from './call-sites.js';
import { planFileOf, toolboxOf, type ListedTest, type Listing } from './listing.js';
import { refusal, type Module, type Modules } from './modules.js';
import { Reacher } from './reach.js';
import { ModuleRewriter, type Destination } from './rewrite-module.js';

export interface Compiled {
  /** The source that it came from. */
  from: string;
  file: string;
  body: string;
  helpers: string[];
  /** The projects in which it runs. Empty for a module that only serves specs. */
  projects: string[];
}

export function mirrored(listing: Listing, outDir: string, file: string): string {
  return path.join(
    outDir,
    ...path
      .relative(listing.rootDir, file)
      .split(path.sep)
      .filter((part) => part !== '..'),
  );
}

/** The recordings of each call site that the tests of one file reach. */
function recordingsIn(
  listing: Listing,
  tests: ListedTest[],
  closure: Module[],
  tabbed: Set<Site>,
): [Site, Recording][] {
  const reacher = new Reacher(closure);
  return tests
    .filter((test) => !featureOf(test))
    .flatMap((test) => {
      const declaration = reacher.declarationOf(test);
      if (!declaration)
        throw new UsageError(
          `${shown(test.declaredIn)}:${test.line}: the body of "${test.title.join(' › ')}" could not be found in the source.`,
        );
      const { visits, hasExpect } = reacher.reach(declaration);
      const recorded = visits.filter(({ site }) => site.kind !== 'handoff' && site.kind !== 'tool');
      const bySite = assignRecordings(readPlan(planFileOf(listing, test))?.calls ?? [], recorded);
      if (bySite.some(([, { steps }]) => steps.some(changesTab)))
        for (const [site] of bySite) tabbed.add(site);
      if (test.skipped || visits.length === 0) return bySite;
      const covered = new Set(bySite.map(([site]) => site));
      const missing = recorded.find(({ site, once }) => (once || bySite.length === 0) && !covered.has(site));
      const record = `Record it with: SIGHTSPEC_MODE=auto npx playwright test ${shown(test.file)}:${test.line}`;
      if (missing) {
        throw refusal(missing.site.node, `this call has no recording in "${test.title.join(' › ')}".`, [
          record,
        ]);
      }
      const inOrder = recorded.every(({ once }) => once)
        ? recorded.flatMap(({ site }) => bySite.filter(([own]) => own === site).slice(0, 1))
        : [];
      const moved =
        new Set(inOrder).size === inOrder.length &&
        inOrder.find(
          ([, recording], index) =>
            !followsSameActs(
              recording,
              inOrder.slice(0, index).map(([, earlier]) => earlier),
            ),
        );
      if (moved)
        throw refusal(
          moved[0].node,
          'a model recorded this call after other steps than those that now come before it.',
          [record],
        );
      const hasCheck =
        hasExpect ||
        bySite.some(
          ([site, { steps }]) =>
            steps.some(isCheck) || /\buntil\b/.test(site.node.arguments[1]?.getText() ?? ''),
        );
      if (!hasCheck)
        throw refusal(
          declaration,
          `"${test.title.join(' › ')}" checks nothing, so its spec could never fail for the right reason.`,
          ['Add agent.assert(…) or expect(…).'],
        );
      return bySite;
    });
}

/** Compiles the spec files that use the agent, and the user's modules through which they do. */
export function compileSpecs(
  listing: Listing,
  testsByFile: Map<string, ListedTest[]>,
  modules: Modules,
  to: Pick<Destination, 'outDir' | 'secrets' | 'secretNames'>,
  refuse: (error: unknown, file: string) => unknown,
): Compiled[] {
  const recordings = new Map<Site, Recording[]>();
  const tabbed = new Set<Site>();
  const specs = [...testsByFile].filter(([file, tests]) => {
    if (tests.every(featureOf)) return false;
    const closure = modules.closure(file);
    if (
      !closure.some((module) => module.importsSightspec) ||
      !closure.some((module) => sitesOf(module).size > 0)
    )
      return false;
    try {
      for (const [site, recording] of recordingsIn(listing, tests, closure, tabbed))
        append(recordings, site, recording);
      return true;
    } catch (error) {
      refuse(error, file);
      return false;
    }
  });

  const needsCopy = (file: string) =>
    modules.closure(file).some((module) => module.importsSightspec || sitesOf(module).size > 0);
  const destination: Destination = {
    ...to,
    toolbox: toolboxOf(listing),
    copyOf: (file) => (needsCopy(file) ? mirrored(listing, to.outDir, file) : undefined),
    usesTabs: (site) => tabbed.has(site),
    recordingsOf: (site) => recordings.get(site) ?? [],
  };
  const rewriters = new Map<Module, ModuleRewriter>();
  const rewriterOf = (module: Module) => {
    const rewriter = rewriters.get(module) ?? new ModuleRewriter(module, destination);
    if (!rewriters.has(module)) rewriter.prepare();
    rewriters.set(module, rewriter);
    return rewriter;
  };

  const compiled = new Map<string, Compiled>();
  for (const [file, tests] of specs) {
    try {
      const parts = modules
        .closure(file)
        .filter((module) => needsCopy(module.file))
        .map((module) => ({ module, rewriter: rewriterOf(module) }));
      for (const { module, rewriter } of parts) {
        const isSpec = module.file === file;
        if (!isSpec && compiled.has(module.file)) continue;
        const body = rewriter.finish();
        const projects = isSpec ? [...new Set(tests.map(({ project }) => project))] : [];
        compiled.set(module.file, {
          from: module.file,
          file: mirrored(listing, to.outDir, module.file),
          body,
          helpers: rewriter.needs.supportHelpers,
          projects,
        });
      }
    } catch (error) {
      refuse(error, file);
    }
  }
  return [...compiled.values()];
}
