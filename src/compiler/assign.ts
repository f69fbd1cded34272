import { keyOf, type Recording } from '../plans/plan.js';
import type { Site } from './call-sites.js';
import { refusal } from './modules.js';
import type { Visit } from './reach.js';
import { unify } from './unify.js';

/** The visits that can have made a recording. A call that spells the instruction out beats one that computes it. */
function visitsFor({ call, instruction }: Recording, visits: Visit[]): Visit[] {
  const matching = visits.filter(({ site }) => site.kind === call && site.pattern.test(instruction));
  const spelt = matching.filter(({ site }) => site.computed.length === 0);
  const shaped = matching.filter(({ site }) => site.pattern.source !== '^([^]*?)$');
  return spelt.length > 0 && shaped.length === spelt.length ? spelt : shaped.length > 0 ? shaped : matching;
}

/**
 * Says which call site made each recording of one test. A plan holds no line numbers, so that
 * moving code does not change it; the order of the calls tells them apart.
 */
export function assignRecordings(recordings: Recording[], visits: Visit[]): [Site, Recording][] {
  const ids = new Map(visits.map((visit, index) => [visit, index]));
  const groups = new Map<string, { visits: Visit[]; recordings: Recording[] }>();
  const latest = new Map<string, Recording>();
  for (const recording of recordings) {
    const own = visitsFor(recording, visits);
    // Of several recordings for one call, each with other given values, the first is the latest.
    const slot = keyOf({ ...recording, given: undefined });
    if (own.length === 0 || latest.has(slot)) continue;
    latest.set(slot, recording);
    const key = own.map((visit) => ids.get(visit)).join();
    const group = groups.get(key) ?? { visits: own, recordings: [] };
    groups.set(key, group);
    group.recordings.push(recording);
  }

  // Where every call runs exactly once, order alone decides, even between calls that could be worded alike.
  if (visits.every(({ once }) => once)) {
    const free = new Set(visits);
    return [...latest.values()].flatMap((recording): [Site, Recording][] => {
      const visit = visitsFor(recording, [...free])[0];
      return visit && free.delete(visit) ? [[visit.site, recording]] : [];
    });
  }
  return [...groups.values()].flatMap((group): [Site, Recording][] => {
    const sites = [...new Set(group.visits.map(({ site }) => site))];
    if (group.visits.every(({ once }) => once)) {
      return group.visits.flatMap(({ site }, index) =>
        group.recordings[index] ? [[site, group.recordings[index]]] : [],
      );
    }
    if (sites.length === 1 || unify(group.recordings))
      return sites.flatMap((site) =>
        group.recordings.map((recording): [Site, Recording] => [site, recording]),
      );
    throw refusal(
      (sites[0] as Site).node,
      'this instruction stands in several places, in a loop or behind a condition, and was recorded in different ways.',
      ['Word the calls differently, so that each has its own recording.'],
    );
  });
}
