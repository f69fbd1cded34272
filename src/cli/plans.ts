import fs from 'node:fs';
import path from 'node:path';
import { deadCallFinder, isOrphan, takeInventory } from '../compiler/inventory.js';
import { listTests, plansDirOf, type Listing } from '../compiler/listing.js';
import { UsageError } from '../core/errors.js';
import { filesUnder, shown } from '../core/files.js';
import { featureOf } from '../core/identity.js';
import { plural } from '../core/labels.js';
import { SHAPES, distinctVariants } from '../plans/shapes.js';
import { pinFilesOf } from '../plans/pins.js';
import { planPath, readPlan, writePlan } from '../plans/store.js';
import { configFlag, parse } from './command.js';

export const usage = `sightspec plans [list | validate | prune [--dry-run] | apply DIR...] [--config FILE]

  list      Every plan, with its test and how its calls were recorded
  validate  Fail if a plan cannot be read
  prune     Delete the plans of tests that are gone, and calls that no test makes any more
  apply     Copy in the plans that runs elsewhere recorded or healed, from their test-results`;

const listedFiles = (listing: Listing) =>
  new Set(listing.tests.map((test) => featureOf(test)?.file ?? test.file));

function list(listing: Listing): number {
  const entries = takeInventory(listing);
  const listed = listedFiles(listing);
  for (const entry of entries) {
    const { plan, file, fault } = entry;
    const count = (test: (call: NonNullable<typeof plan>['calls'][number]) => unknown, label: string) => {
      const found = plan?.calls.filter(test).length;
      return found ? [`${found} ${label}`] : [];
    };
    const facts = [
      ...count(({ by }) => by === 'model', 'by a model'),
      ...count(({ note }) => note, 'judged once'),
      ...(isOrphan(listing, entry, listed) ? ['its test is gone'] : []),
    ];
    console.log(
      `${shown(file)}\n  ${plan ? `${plan.title.join(' › ')}: ${[plural(plan.calls.length, 'call'), ...facts].join(', ')}` : `invalid: ${fault}`}`,
    );
  }
  console.log(`${plural(entries.length, 'plan')}.`);
  return 0;
}

function validate(listing: Listing): number {
  const entries = takeInventory(listing);
  const faults = entries.flatMap(({ fault }) => fault ?? []);
  for (const fault of faults) console.error(fault);
  console.log(`${plural(entries.length, 'plan')}, ${faults.length} invalid.`);
  return faults.length > 0 ? 1 : 0;
}

function prune(listing: Listing, dryRun: boolean): number {
  const deadCallsOf = deadCallFinder(listing);
  const listed = listedFiles(listing);
  let changes = 0;
  const entries = takeInventory(listing);
  const sentences = new Set(
    entries
      .flatMap((entry) =>
        entry.plan?.file === SHAPES || isOrphan(listing, entry, listed) ? [] : (entry.plan?.calls ?? []),
      )
      .map(({ instruction }) => instruction),
  );
  for (const entry of entries) {
    const dead = deadCallsOf(entry);
    const orphan =
      entry.plan?.file === SHAPES
        ? !sentences.has(entry.plan.title[0] ?? '')
        : isOrphan(listing, entry, listed);
    if (!entry.plan || (!orphan && dead.length === 0)) continue;
    changes++;
    console.log(
      `${dryRun ? 'would remove' : 'removed'} ${orphan ? '' : `${plural(dead.length, 'call')} from `}${shown(entry.file)}`,
    );
    if (dryRun) continue;
    if (orphan) for (const file of [entry.file, ...pinFilesOf(entry.file)]) fs.rmSync(file);
    else
      writePlan(entry.file, {
        ...entry.plan,
        calls: entry.plan.calls.filter((call) => !dead.includes(call)),
      });
  }
  if (changes === 0) console.log('Nothing to prune.');
  return 0;
}

function applyFrom(listing: Listing, dirs: string[]): number {
  const missing = dirs.find((dir) => !fs.existsSync(dir));
  if (missing || dirs.length === 0)
    throw new UsageError(
      missing
        ? `There is no folder ${missing}.`
        : 'Name the folders that hold the results: sightspec plans apply DIR...',
    );
  // All are read before any is written, so that a bad one changes nothing.
  const plans = dirs
    .flatMap((dir) => filesUnder(dir, /\.[0-9a-f]{8}\.yaml$/))
    .flatMap((file) => readPlan(file) ?? []);
  const changed = plans.filter((plan) => {
    const source = listing.tests.find((test) => test.file.endsWith(path.normalize(plan.file)))?.file;
    const file = planPath(plansDirOf(listing, { project: plan.project ?? '', file: source }), plan);
    // Each shard knows only its own variants of a sentence.
    const calls =
      plan.file === SHAPES ? distinctVariants([...plan.calls, ...(readPlan(file)?.calls ?? [])]) : plan.calls;
    return writePlan(file, { ...plan, calls }) && (console.log(`wrote ${shown(file)}`), true);
  });
  console.log(`${plural(plans.length, 'plan')} found, ${changed.length} changed.`);
  return 0;
}

export function run(args: string[]): number {
  const { values, positionals } = parse(args, { ...configFlag, 'dry-run': { type: 'boolean' } });
  const [action = 'list', ...dirs] = positionals;
  if (!/^(list|validate|prune|apply)$/.test(action))
    throw new UsageError(`"${action}" is not one of: list, validate, prune, apply.`);
  const listing = listTests(values.config);
  if (action === 'apply') return applyFrom(listing, dirs);
  return action === 'prune'
    ? prune(listing, values['dry-run'] === true)
    : action === 'validate'
      ? validate(listing)
      : list(listing);
}
