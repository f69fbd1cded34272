import * as z from 'zod';
import { stepSchema } from '../core/steps.js';

export const PLAN_VERSION = 2;

export const recordingSchema = z.strictObject({
  call: z.enum(['act', 'assert', 'locate', 'extract']),
  instruction: z.string(),
  /** Counts from 1 among the test's calls with this instruction. */
  occurrence: z.int().min(1).default(1),
  /** Parameters that no step follows. The recording holds for these values only. */
  given: z.record(z.string(), z.string()).optional(),
  secrets: z.array(z.string()).optional(),
  /** For `extract`: a digest of the schema. */
  shape: z.string().optional(),
  by: z.enum(['literal', 'model']),
  /** A digest of the acts before it. The recording holds only after the same ones. */
  after: z.string().optional(),
  note: z.literal('judged once').optional(),
  steps: z.array(stepSchema).max(5000),
});
export type Recording = z.infer<typeof recordingSchema>;

const identity = {
  /** Relative to the Playwright config. */
  file: z.string(),
  title: z.array(z.string()),
  project: z.string().optional(),
};

export const planSchema = z.strictObject({
  version: z.literal(PLAN_VERSION, {
    error: `this release reads plans up to version ${PLAN_VERSION}; a higher one needs a newer sightspec`,
  }),
  ...identity,
  calls: z.array(recordingSchema),
});
export type Plan = z.infer<typeof planSchema>;
export type TestIdentity = Pick<Plan, keyof typeof identity>;

export function keyOf({
  call,
  instruction,
  occurrence,
  given,
}: Pick<Recording, 'call' | 'instruction' | 'occurrence' | 'given'>): string {
  return JSON.stringify([call, instruction, occurrence, Object.entries(given ?? {}).sort()]);
}
