import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { SightspecError } from '../core/errors.js';
import { filesUnder, readText } from '../core/files.js';
import { STANDALONE, featureOf, projectRoot } from '../core/identity.js';
import { escapeRegExp } from '../core/text.js';
import { readFeature, type Scenario } from '../gherkin/features.js';
import { keyOf, type Plan, type Recording } from '../plans/plan.js';
import { SHAPES } from '../plans/shapes.js';
import { readPlan } from '../plans/store.js';
import { lendsAgent, sitesOf } from './call-sites.js';
import { coverScenario } from './coverage.js';
import { planFileOf, plansDirOf, type ListedTest, type Listing } from './listing.js';
import { Modules, walk } from './modules.js';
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

const scenariosByFile = new Map<string, Map<string | undefined, Scenario>>();

function scenarioIn(file: string, title: string | undefined): Scenario | undefined {
  const byTitle =
    scenariosByFile.get(file) ?? new Map(readFeature(file).scenarios.map((each) => [each.title, each]));
  scenariosByFile.set(file, byTitle);
  return byTitle.get(title);
}

/** Whether a file may declare a test that the listing lacks, as it does under a condition. */
function mayDeclare(file: string, title: string[], isFiltered = false): boolean {
  const text = readText(file);
  const mayVary = isFiltered || /\bprocess\.(env|platform)\b/.test(text);
  const titles: RegExp[] = [];
  walk(ts.createSourceFile(file, text, ts.ScriptTarget.Latest), (node) => {
    if (ts.isStringLiteralLike(node)) titles.push(new RegExp(`^${escapeRegExp(node.text)}$`));
    if (!ts.isTemplateExpression(node) || !mayVary) return;
    const parts = [node.head, ...node.templateSpans.map(({ literal }) => literal)];
    titles.push(new RegExp(`^${parts.map((part) => escapeRegExp(part.text)).join('.*')}$`));
  });
  return title.every((part) => titles.some((pattern) => pattern.test(part)));
}

/** Only a plan whose test is known to be gone is an orphan: another config may list what this one does not. */
export function isOrphan(
  listing: Listing,
  { plan, test }: PlanEntry,
  listedFiles: ReadonlySet<string>,
): boolean {
  if (!plan || test || plan.file === SHAPES || plan.file === STANDALONE) return false;
  const source = path.resolve(projectRoot(listing.configFile), plan.file);
  if (!fs.existsSync(source)) return true;
  // A tag expression or a grep can hide a test that is still there.
  if (/\.(feature|md)$/i.test(source)) return !scenarioIn(source, plan.title[0]);
  if (mayDeclare(source, plan.title, listing.greps)) return false;
  return listedFiles.has(source) && listing.projects.some(({ name }) => name === (plan.project ?? ''));
}

/** Gives, for a plan, the calls whose instruction no longer stands anywhere in its test's source. */
export function deadCallFinder(listing: Listing): (entry: PlanEntry) => Recording[] {
  const modules = new Modules(projectRoot(listing.configFile));
  return ({ plan, test }) => {
    if (!plan || !test) return [];
    const feature = featureOf(test);
    if (feature) {
      const scenario = scenarioIn(feature.file, test.title.at(-1));
      const live =
        scenario && feature.steps.length === 0
          ? coverScenario(listing, test, scenario).map(({ recording }) => recording && keyOf(recording))
          : undefined;
      return live ? plan.calls.filter((recording) => !live.includes(keyOf(recording))) : [];
    }
    const closure = modules.closure(test.file);
    const sites = closure.flatMap((module) => [...sitesOf(module).values()]);
    // Of the calls that a package makes, nothing can be said.
    if (sites.length === 0 || closure.some(lendsAgent)) return [];
    const isLive = ({ call, instruction }: Recording) =>
      closure.some(({ source }) => source.text.includes(instruction)) ||
      sites.some((site) => site.kind === call && site.pattern.test(instruction));
    return plan.calls.filter((recording) => !isLive(recording));
  };
}
