// A pinned picture is a file beside its plan, so that a reviewer can look at it.
import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../core/errors.js';
import { digest, shown, writeAtomically } from '../core/files.js';
import type { Plan } from './plan.js';

function mapPins(plan: Plan, change: (picture: string) => string): Plan {
  const calls = plan.calls.map((call) => ({
    ...call,
    steps: call.steps.map((step) =>
      step.do === 'pinPicture' ? { ...step, picture: change(step.picture) } : step,
    ),
  }));
  return { ...plan, calls };
}

export function pinFilesOf(file: string): string[] {
  const [dir, start] = [path.dirname(file), `${path.basename(file, '.yaml')}.pin-`];
  return (fs.existsSync(dir) ? fs.readdirSync(dir) : [])
    .filter((name) => name.startsWith(start))
    .map((name) => path.join(dir, name));
}

/** Writes the pictures, and gives the plan with their names in their place. */
export function withPinsStored(file: string, plan: Plan): Plan {
  const written = new Set<string>();
  const stored = mapPins(plan, (picture) => {
    const name = `${path.basename(file, '.yaml')}.pin-${digest(picture, 8)}.png`;
    written.add(path.join(path.dirname(file), name));
    writeAtomically(path.join(path.dirname(file), name), Buffer.from(picture, 'base64'));
    return name;
  });
  for (const old of pinFilesOf(file)) if (!written.has(old)) fs.rmSync(old);
  return stored;
}

export function withPinsLoaded(file: string, plan: Plan): Plan {
  return mapPins(plan, (picture) => {
    if (!picture.endsWith('.png')) return picture;
    const own = path.join(path.dirname(file), path.basename(picture));
    if (!fs.existsSync(own))
      throw new UsageError(`${shown(file)}: its picture ${path.basename(picture)} is missing.`, [
        'Restore it, or record afresh with SIGHTSPEC_MODE=record.',
      ]);
    return fs.readFileSync(own, 'base64');
  });
}
