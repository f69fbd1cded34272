import { featureOf, projectRoot } from '../core/identity.js';
import { parseInstruction, parseData, parseTarget } from '../language/parse.js';
import { readPlan } from '../plans/store.js';
import type { Site } from './call-sites.js';
import type { Covered } from './coverage.js';
import { planFileOf, type Listing } from './listing.js';
import { Modules, placeOf } from './modules.js';
import { isGenerated } from './output.js';
import { Reacher } from './reach.js';

export interface CoveredCall {
  place: string;
  by: Covered['by'];
  kind: Site['kind'];
  /** With `{…}` for each part that is computed. */
  instruction: string;
}

function isPhrase({ kind }: Site, instruction: string): boolean {
  // A parameter is taken for an address, which also fits wherever a text does.
  const params = new Proxy({}, { get: () => '/' });
  if (kind === 'extract') return parseData(instruction) !== undefined;
  return (
    (kind === 'locate'
      ? parseTarget(instruction)
      : parseInstruction(instruction, params, kind === 'assert')) !== undefined
  );
}

/** How each agent call of the TypeScript tests would be resolved. One that any test lacks a plan for needs a model. */
export function coverCalls(listing: Listing): CoveredCall[] {
  const modules = new Modules(projectRoot(listing.configFile));
  const reachers = new Map<string, Reacher>();
  const calls = new Map<Site, CoveredCall>();
  for (const test of listing.tests.filter((each) => !featureOf(each) && !each.skipped)) {
    if (isGenerated(modules.get(test.file).source.text)) continue;
    const reacher = reachers.get(test.file) ?? new Reacher(modules.closure(test.file));
    reachers.set(test.file, reacher);
    const declaration = reacher.declarationOf(test);
    const recordings = readPlan(planFileOf(listing, test))?.calls ?? [];
    for (const { site } of declaration ? reacher.reach(declaration).visits : []) {
      const { kind, pattern, instruction } = site;
      const recorded = recordings.find((each) => each.call === kind && pattern.test(each.instruction));
      const isLiteral = recorded ? recorded.by === 'literal' : isPhrase(site, instruction);
      const by =
        kind === 'tool' || kind === 'handoff' ? 'code' : isLiteral ? 'phrase' : recorded ? 'plan' : 'model';
      if (!calls.has(site) || by === 'model')
        calls.set(site, { place: placeOf(site.node), by, kind, instruction });
    }
  }
  return [...calls.values()];
}
