import fs from 'node:fs';
import path from 'node:path';
import { Document, isMap, isSeq, visit } from 'yaml';
import * as z from 'zod';
import { UsageError } from '../core/errors.js';
import { digest, readText, slug, writeAtomically } from '../core/files.js';
import { isCheck } from '../core/step-facts.js';
import { paramsIn, paramsInData } from '../core/template.js';
import { readYaml } from '../core/yaml-file.js';
import { migrated } from './migrate.js';
import { withPinsLoaded, withPinsStored } from './pins.js';
import { planSchema, type Plan, type TestIdentity } from './plan.js';

const ADVICE = [
  'Mend the file, restore it from version control, or record afresh with SIGHTSPEC_MODE=record.',
];

/** The digest keeps apart titles that differ only in what a file name cannot hold. */
export function planPath(plansDir: string, { file, title, project }: TestIdentity): string {
  const folders = file.split('/').map((part) => (part === '..' ? '_' : part));
  const name = [
    slug(title.join(' ')),
    project && slug(project, 20),
    digest(JSON.stringify([file, title, project ?? '']), 8),
  ];
  return path.join(plansDir, ...folders, `${name.filter(Boolean).join('.')}.yaml`);
}

export function readPlan(file: string): Plan | undefined {
  if (!fs.existsSync(file)) return undefined;
  const yaml = readYaml(file, ADVICE);
  const plan = yaml.as(z.preprocess(migrated, planSchema));
  plan.calls.forEach(({ call, instruction, steps }, index) => {
    const at = yaml.where(['calls', index]);
    if (call !== 'act' && steps.length === 0)
      throw new UsageError(`${at}: this ${call} has no steps.`, ADVICE);
    if (call === 'assert' && !steps.some(isCheck))
      throw new UsageError(`${at}: this assert has no check.`, ADVICE);
    const known = paramsIn(instruction);
    const unknown = paramsInData(steps).find((name) => !known.includes(name));
    if (unknown)
      throw new UsageError(`${at}: a step uses {${unknown}}, which the instruction does not.`, ADVICE);
  });
  return withPinsLoaded(file, plan);
}

export function toYaml(data: unknown): string {
  const document = new Document(data, { aliasDuplicateObjects: false });
  // One line for each segment of a locator keeps a plan short and its diffs small.
  visit(document, {
    Pair(_key, pair) {
      const key = String(pair.key);
      if (key === 'reading' && isSeq(pair.value)) pair.value.flow = true;
      else if (isSeq(pair.value) && /^(on|to|each|rows)$/.test(key)) {
        for (const item of pair.value.items) if (isMap(item) || isSeq(item)) item.flow = true;
      } else if (
        (isMap(pair.value) || isSeq(pair.value)) &&
        /^(title|secrets|offset|fallback|at|toFraction|harmless|part|check|read)$/.test(key)
      ) {
        pair.value.flow = true;
      }
    },
  });
  return document.toString({ lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true });
}

export function planText(plan: Plan): string {
  const { version, file, title, project, calls } = planSchema.parse(plan);
  const plain = calls.map((call) => ({
    ...call,
    occurrence: call.occurrence > 1 ? call.occurrence : undefined,
  }));
  return toYaml({ version, file, title, project, calls: plain });
}

/** Says whether the file changed. */
export function writePlan(file: string, plan: Plan): boolean {
  const text = planText(withPinsStored(file, plan));
  if (fs.existsSync(file) && readText(file).replaceAll('\r\n', '\n') === text) return false;
  writeAtomically(file, text);
  return true;
}
