import { changesTab } from '../codegen/lower.js';
import { append, groupBy } from '../core/collections.js';
import { UsageError } from '../core/errors.js';
import { shown } from '../core/files.js';
import { testCommand } from '../core/shell.js';
import { STANDALONE, featureOf } from '../core/identity.js';
import { isCheck } from '../core/step-facts.js';
import { followsSameActs } from '../plans/context.js';
import type { Recording } from '../plans/plan.js';
import { planPath, readPlan } from '../plans/store.js';
import { assignRecordings } from './assign.js';
import { sitesOf, standaloneNames, type Site } from './call-sites.js';
import type { Compiled, Copies } from './copies.js';
import { planFileOf, plansDirOf, titleOf, type ListedTest, type Listing } from './listing.js';
import { refusal, type Module } from './modules.js';
import { Reacher, type Visit } from './reach.js';

/** Notes a refusal for a file. Gives nothing if the work was refused. */
export type Attempt = <T>(file: string, work: () => T) => T | undefined;

/** An agent that was created with a name has a plan of its own. */
function planFileFor({ site }: Visit, listing: Listing, test: ListedTest, closure: Module[]): string {
  const module = closure.find(({ source }) => source === site.node.getSourceFile()) as Module;
  const own = standaloneNames(module).filter(({ variable }) => variable === site.receiver.getText());
  const [name, ...others] = new Set(own.map((each) => each.name));
  if (own.length > 0 && (name === undefined || others.length > 0))
    throw refusal(site.node, 'the name of this agent cannot be told from the source.', [
      'Leave the name out. Inside a test that has the agent fixture, its calls go into the plan of that test.',
    ]);
  return name === undefined
    ? planFileOf(listing, test)
    : planPath(plansDirOf(listing, test), { file: STANDALONE, title: [name] });
}

function requireComplete(test: ListedTest, visits: Visit[], bySite: [Site, Recording][]): void {
  const covered = new Set(bySite.map(([site]) => site));
  const missing = visits.find(({ site, once }) => (once || bySite.length === 0) && !covered.has(site));
  const record = `Record it with: ${testCommand('auto', { file: `${shown(test.file)}:${test.line}` })}`;
  if (missing) throw refusal(missing.site.node, `this call has no recording in ${titleOf(test)}.`, [record]);
  const inOrder = visits.every(({ once }) => once)
    ? visits.flatMap(({ site }) => bySite.filter(([own]) => own === site).slice(0, 1))
    : [];
  const recordings = inOrder.map(([, recording]) => recording);
  const [moved] =
    inOrder.find(([, recording], index) => !followsSameActs(recording, recordings.slice(0, index))) ?? [];
  if (moved && new Set(inOrder).size === inOrder.length)
    throw refusal(
      moved.node,
      'a model recorded this call after other steps than those that now come before it.',
      [record],
    );
}

/** The recordings of each call site that a test reaches. */
function recordingsOf(
  listing: Listing,
  test: ListedTest,
  closure: Module[],
  reacher: Reacher,
): [Site, Recording][] {
  const declaration = reacher.declarationOf(test);
  if (!declaration)
    throw new UsageError(
      `${shown(test.declaredIn)}:${test.line}: the body of ${titleOf(test)} could not be found in the source.`,
    );
  const { visits, hasExpect } = reacher.reach(declaration);
  const recorded = visits.filter(({ site }) => site.kind !== 'handoff' && site.kind !== 'tool');
  const bySite = [...groupBy(recorded, (visit) => planFileFor(visit, listing, test, closure))].flatMap(
    ([file, own]) => {
      const assigned = assignRecordings(readPlan(file)?.calls ?? [], own);
      if (!test.skipped) requireComplete(test, own, assigned);
      return assigned;
    },
  );
  const checks = ([site, { steps }]: [Site, Recording]) =>
    steps.some(isCheck) || /\buntil\b/.test(site.node.arguments[1]?.getText() ?? '');
  if (!test.skipped && visits.length > 0 && !hasExpect && !bySite.some(checks))
    throw refusal(
      declaration,
      `${titleOf(test)} checks nothing, so its spec could never fail for the right reason.`,
      ['Add agent.assert(…) or expect(…).'],
    );
  return bySite;
}

/** Compiles the spec files that use the agent, and the user's modules through which they do. */
export function compileSpecs(
  listing: Listing,
  testsByFile: Map<string, ListedTest[]>,
  copies: Copies,
  attempt: Attempt,
): Compiled[] {
  const specs = [...testsByFile].filter(([file, all]) => {
    const tests = all.filter((test) => !featureOf(test));
    const closure = copies.modules.closure(file);
    const usesAgent =
      closure.some((module) => module.importsSightspec) && closure.some((module) => sitesOf(module).size > 0);
    if (tests.length === 0 || !usesAgent) return false;
    const reacher = new Reacher(closure);
    const byTest = tests.map((test) => attempt(file, () => recordingsOf(listing, test, closure, reacher)));
    if (!byTest.every((bySite) => bySite !== undefined)) return false;
    for (const bySite of byTest) {
      const hasTabs = bySite.some(([, { steps }]) => steps.some(changesTab));
      for (const [site, recording] of bySite) {
        append(copies.recordings, site, recording);
        if (hasTabs) copies.tabbed.add(site);
      }
    }
    return true;
  });
  return specs.flatMap(([file, tests]) => {
    const [own, ...modules] = attempt(file, () => copies.of(file)) ?? [];
    return own ? { ...own, modules, projects: [...new Set(tests.map(({ project }) => project))] } : [];
  });
}
