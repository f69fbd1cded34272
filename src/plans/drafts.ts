// What a model recorded in a test that then failed. It spares the next try those questions, and is never a plan.
import fs from 'node:fs';
import path from 'node:path';
import { SightspecError } from '../core/errors.js';
import { cacheDir, digest } from '../core/files.js';
import type { Plan, Recording } from './plan.js';
import { readPlan, writePlan } from './store.js';

const dirFor = (planFile: string) => path.join(cacheDir('drafts'), digest(planFile));
const fileFor = (planFile: string) => path.join(dirFor(planFile), 'draft.yaml');

export function readDraft(planFile: string): Recording[] {
  try {
    return readPlan(fileFor(planFile))?.calls ?? [];
  } catch (error) {
    // One from another release is simply recorded again.
    if (error instanceof SightspecError) return [];
    throw error;
  }
}

export function writeDraft(planFile: string, plan: Plan): void {
  if (plan.calls.length > 0) writePlan(fileFor(planFile), plan);
  else fs.rmSync(dirFor(planFile), { recursive: true, force: true });
}
