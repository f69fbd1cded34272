// A test that is being built. It is kept in its run's folder after every step.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { readText, writeAtomically } from '../core/files.js';
import { checked } from '../core/options.js';
import { SECRET_MENTION } from '../core/secrets.js';
import { asTemplate, type Template } from '../core/template.js';
import { keyOf, recordingSchema, type Recording } from '../plans/plan.js';

const DRAFT_FILE = 'draft.json';

const draftSchema = z.object({
  url: z.string(),
  steps: z.array(
    z.object({
      sentence: z.string(),
      kind: z.enum(['act', 'assert']),
      status: z.enum(['waiting', 'running', 'passed', 'failed']),
      recording: recordingSchema.optional(),
    }),
  ),
});
export type Draft = z.infer<typeof draftSchema>;
export type DraftStep = Draft['steps'][number];

export function readDraft(dir: string): Draft | undefined {
  const file = path.join(dir, DRAFT_FILE);
  return fs.existsSync(file) ? checked(draftSchema, JSON.parse(readText(file)), file) : undefined;
}

export const writeDraft = (dir: string, draft: Draft) =>
  writeAtomically(path.join(dir, DRAFT_FILE), JSON.stringify(draft));

/** `{secret:NAME}` becomes the parameter `{NAME}`. */
export function instructionOf(sentence: string): { instruction: Template; secrets: string[] } {
  const parts = sentence.split(SECRET_MENTION);
  return {
    instruction: parts.map((part, index) => (index % 2 ? `{${part}}` : asTemplate(part))).join(''),
    secrets: [...new Set(parts.filter((_, index) => index % 2))],
  };
}

/** Counted as a test that makes only these calls would count them. */
export function renumbered(recordings: Recording[]): Recording[] {
  const counts = new Map<string, number>();
  return recordings.map((recording) => {
    const key = keyOf({ ...recording, occurrence: 1, given: undefined });
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return { ...recording, occurrence: counts.get(key) ?? 1 };
  });
}
