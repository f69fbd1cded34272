import fs from 'node:fs';
import path from 'node:path';
import { SightspecError } from '../core/errors.js';
import { filesUnder, readText } from '../core/files.js';
import { featureOf, projectRoot } from '../core/identity.js';
import { readFeature } from '../gherkin/features.js';
import { keyOf, type Plan, type Recording } from '../plans/plan.js';
import { SHAPES } from '../plans/shapes.js';
import { readPlan } from '../plans/store.js';
import { sitesOf } from './call-sites.js';
import { coverScenario } from './coverage.js';
import { planFileOf, plansDirOf, type ListedTest, type Listing } from './listing.js';
import { Modules } from './modules.js';
import { isGenerated } from './output.js';

export interface PlanEntry {
  file: string;
  plan?: Plan;
  /** Why it cannot be read. */
  fault?: string;
  /** The test that it belongs to, if that still exists. */
  test?: ListedTest;
}

/** Every plan in the project's plan folders. */
export function takeInventory(listing: Listing): PlanEntry[] {
  const compiled = new Set(
    [...new Set(listing.tests.map(({ file }) => file))].filter((file) => isGenerated(readText(file))),
  );
  const isCompiled = (file: string) => compiled.has(file);
  const owners = new Map(
    listing.tests.filter(({ file }) => !isCompiled(file)).map((test) => [planFileOf(listing, test), test]),
  );
  const dirs = new Set([
    ...listing.projects.map(({ name }) => plansDirOf(listing, { project: name })),
    ...listing.tests.map((test) => plansDirOf(listing, test)),
  ]);
  const files = new Set([...dirs].flatMap((dir) => filesUnder(dir, /\.[0-9a-f]{8}\.yaml$/)));
  return [...files].map((file) => {
    try {
      return { file, plan: readPlan(file), test: owners.get(file) };
    } catch (error) {
      if (!(error instanceof SightspecError)) throw error;
      return { file, fault: error.headline, test: owners.get(file) };
    }
  });
}

/** Only a plan whose test is known to be gone is an orphan: another config may list what this one does not. */
export function isOrphan(
  listing: Listing,
  { plan, test }: PlanEntry,
  listedFiles: ReadonlySet<string>,
): boolean {
  if (!plan || test || plan.file === SHAPES) return false;
  const source = path.resolve(projectRoot(listing.configFile), plan.file);
  if (!fs.existsSync(source)) return true;
  // A tag expression or a grep can hide a test that is still there.
  if (/\.(feature|md)$/i.test(source))
    return !readFeature(source).scenarios.some(({ title }) => title === plan.title[0]);
  if (
    listing.greps &&
    [...'\'"`'].some((quote) => readText(source).includes(quote + (plan.title.at(-1) ?? '') + quote))
  )
    return false;
  return listedFiles.has(source) && listing.projects.some(({ name }) => name === (plan.project ?? ''));
}

/** Gives, for a plan, the calls whose instruction no longer stands anywhere in its test's source. */
export function deadCallFinder(listing: Listing): (entry: PlanEntry) => Recording[] {
  const modules = new Modules(projectRoot(listing.configFile));
  return ({ plan, test }) => {
    if (!plan || !test) return [];
    const feature = featureOf(test);
    if (feature) {
      const scenario = readFeature(feature.file).scenarios.find(({ title }) => title === test.title.at(-1));
      const live =
        scenario && feature.steps.length === 0
          ? coverScenario(listing, test, scenario).map(({ recording }) => recording && keyOf(recording))
          : undefined;
      return live ? plan.calls.filter((recording) => !live.includes(keyOf(recording))) : [];
    }
    const sites = modules.closure(test.file).flatMap((module) => [...sitesOf(module).values()]);
    const sources = modules
      .closure(test.file)
      .map(({ source }) => source.text)
      .join('\n');
    // With no call in sight, the agent is used through a package, and nothing can be said.
    const isLive = ({ call, instruction }: Recording) =>
      sources.includes(instruction) ||
      sites.some((site) => site.kind === call && site.pattern.test(instruction));
    return sites.length === 0 ? [] : plan.calls.filter((recording) => !isLive(recording));
  };
}
