import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../core/collections.js';
import { UsageError } from '../core/errors.js';
import { readText } from '../core/files.js';
import { checked } from '../core/options.js';
import { secretsIn } from '../core/redact.js';
import { isPin } from '../core/step-facts.js';
import type { Step } from '../core/steps.js';
import { paramsInData, parseTemplate, secretNames } from '../core/template.js';
import type { Wording } from '../core/wording.js';
import { digestOfActs, followsSameActs, speaksForItself } from './context.js';
import {
  PLAN_VERSION,
  keyOf,
  recordingSchema,
  type Plan,
  type Recording,
  type TestIdentity,
} from './plan.js';
import { readDraft, writeDraft } from './drafts.js';
import { readPlan, writePlan } from './store.js';

export type Slot = Pick<Recording, 'call' | 'instruction' | 'occurrence' | 'shape'>;

const slotKeyOf = (recording: Recording) => keyOf({ ...recording, given: undefined });

export function fits(recording: Recording, { params }: { params: Record<string, unknown> }): boolean {
  const values = Object.entries(recording.given ?? {});
  return values.every(([name, value]) => String(params[name]) === value);
}

function textsIn(data: unknown): string[] {
  if (typeof data === 'string')
    return [
      parseTemplate(data)
        .filter((part) => typeof part === 'string')
        .join(''),
    ];
  if (!data || typeof data !== 'object') return [];
  return Object.entries(data).flatMap(([key, inner]) =>
    /^(do|role|picture|state|as|kind|prefer|landmark|among|harmless)$/.test(key) ? [] : textsIn(inner),
  );
}

export function toRecording(slot: Slot, wording: Wording, by: Recording['by'], steps: Step[]): Recording {
  const followed = new Set(paramsInData(steps));
  const secrets = secretNames(wording.params);
  const keyed = Object.keys(wording.params).filter(
    (name) => !secrets.includes(name) && (!followed.has(name) || wording.pinned.has(name)),
  );
  // A value that the instruction itself spells out is in the test's source already.
  const spelledOut = secretsIn(slot.instruction);
  const texts = [...textsIn(steps), ...keyed.map((name) => String(wording.params[name]))];
  if (texts.flatMap(secretsIn).some((each) => !spelledOut.includes(each))) {
    throw new UsageError('cannot be recorded, because its plan would hold the value of a secret.', [
      'Pass that value with secret(), or check something that does not show it.',
    ]);
  }
  const recording: Recording = {
    ...slot,
    given:
      keyed.length > 0
        ? Object.fromEntries(keyed.map((name) => [name, String(wording.params[name])]))
        : undefined,
    secrets: secrets.length > 0 ? secrets : undefined,
    by,
    note: steps.some(isPin) ? 'judged once' : undefined,
    steps,
  };
  // The plan is written after the test has ended, when a fault could no longer fail it.
  checked(recordingSchema, recording, 'recording', 'cannot be stored in a plan.');
  return recording;
}

/** What stays the same in the instructions that one template string makes. */
const outlineOf = ({ call, instruction }: Recording) =>
  `${call} ${instruction.replace(/"[^"]*"|“[^”]*”|(?<!\w)'[^']*'|\S*\d\S*/g, '…')}`;

/** Those of a model are dear, and their values may come round again. */
const KEPT_PER_TEMPLATE = { literal: 0, model: 4 };

/** The plan of one test during a run: what was stored, and what the run adds to it. */
export class PlanBook {
  private stored?: Map<string, Recording[]>;
  private readonly counts = new Map<string, number>();
  private readonly reached: Recording[] = [];
  private readonly replaced = new Set<string>();
  /** The keys of what this run recorded. */
  private readonly fresh = new Set<string>();
  /** The files in which the recorded calls stand. */
  private readonly sources = new Set<string>();
  private draft?: Recording[];
  /** The keys of the recordings that this run took from the draft. */
  private readonly drafted = new Set<string>();
  /** How many of the calls so far rest on more than a model's word. */
  private vouched = 0;

  /** With no `file`, nothing is read or written. */
  constructor(
    readonly file: string | undefined,
    readonly test: TestIdentity,
    private readonly afresh: boolean,
  ) {}

  nextSlot(call: Recording['call'], instruction: string, shape?: string): Slot {
    const key = `${call}:${instruction}`;
    const occurrence = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, occurrence);
    return { call, instruction, occurrence, shape };
  }

  private load(): Map<string, Recording[]> {
    const calls = this.afresh || !this.file ? [] : (readPlan(this.file)?.calls ?? []);
    return groupBy(calls, slotKeyOf);
  }

  /** Reads the plan while the test waits for its first page. */
  preload(): void {
    try {
      this.stored ??= this.load();
    } catch {
      // The first call reads it again, and fails with the cause.
    }
  }

  /** Everything that is stored for the slot, whatever values it was given. */
  storedFor(slot: Slot): Recording[] {
    return (this.stored ??= this.load()).get(keyOf(slot)) ?? [];
  }

  find(slot: Slot, wording: Wording): Recording | undefined {
    return this.storedFor(slot).find((each) => this.serves(each, slot, wording));
  }

  private serves(recording: Recording, slot: Slot, wording: Wording): boolean {
    return (
      recording.shape === slot.shape && fits(recording, wording) && followsSameActs(recording, this.reached)
    );
  }

  findDraft(slot: Slot, wording: Wording): Recording | undefined {
    this.draft ??= this.file && !this.afresh ? readDraft(this.file) : [];
    const found = this.draft.find(
      (each) => slotKeyOf(each) === keyOf(slot) && this.serves(each, slot, wording),
    );
    if (found) this.drafted.add(keyOf(found));
    return found;
  }

  noteVouched(): void {
    this.vouched = this.reached.length;
  }

  /** An act that has failed twice with no check behind it may be the cause, so it is asked for again. */
  saveDraft(passed: boolean): void {
    const isWorthKeeping = (each: Recording, at: number) =>
      each.by === 'model' &&
      this.fresh.has(keyOf(each)) &&
      (at < this.vouched || !this.drafted.has(keyOf(each)));
    if (this.file)
      writeDraft(this.file, { ...this.plan, calls: passed ? [] : this.reached.filter(isWorthKeeping) });
  }

  /** Adds a step to the start of an earlier act; 1 is the last. */
  prependToAct(actsAgo: number, step: Step): void {
    const act = this.reached.filter(({ call }) => call === 'act').at(-actsAgo);
    if (act && !act.steps.some((each) => isDeepStrictEqual(each, step)))
      this.reached[this.reached.indexOf(act)] = { ...act, steps: [step, ...act.steps] };
  }

  keep(recording: Recording): void {
    this.reached.push(recording);
  }

  put(recording: Recording, instead?: Recording, source?: string): void {
    if (source) this.sources.add(source);
    const isBound = recording.by === 'model' && !speaksForItself(recording);
    this.reached.push({ ...recording, after: isBound ? digestOfActs(this.reached) : undefined });
    if (instead) this.replaced.add(keyOf(instead));
    this.fresh.add(keyOf(recording));
  }

  /** The calls of this run, in order. */
  get plan(): Plan {
    return { version: PLAN_VERSION, ...this.test, calls: this.reached };
  }

  /** Writes the plan, with the calls that this run did not reach. Says whether the file changed. */
  save(): boolean {
    if (this.fresh.size === 0 || !this.file) return false;
    const gone = new Set([...this.replaced, ...this.reached.map(keyOf)]);
    const unreached = this.onDisk(this.file).filter((each) => !gone.has(keyOf(each)));
    return writePlan(this.file, {
      ...this.plan,
      calls: [...this.reached, ...this.withoutOldValues(unreached)],
    });
  }

  /** An instruction with a time or a random name in it is new on every run, and its old forms never come back. */
  private withoutOldValues(unreached: Recording[]): Recording[] {
    if (unreached.length === 0) return unreached;
    const source = [...this.sources].filter(fs.existsSync).map(readText).join('\n').replaceAll('\\', '');
    const isComputed = ({ instruction }: Recording) => !source.includes(instruction.replaceAll('\\', ''));
    const fresh = this.reached.filter((each) => this.fresh.has(keyOf(each)) && isComputed(each));
    const renewed = new Set(fresh.map(outlineOf));
    const old = unreached.filter((each) => renewed.has(outlineOf(each)) && isComputed(each));
    const dropped = new Set(
      [...groupBy(old, outlineOf).values()].flatMap((all) =>
        all.filter(({ by }, at) => at >= KEPT_PER_TEMPLATE[by]),
      ),
    );
    return unreached.filter((each) => !dropped.has(each));
  }

  private onDisk(file: string): Recording[] {
    try {
      return readPlan(file)?.calls ?? [];
    } catch (error) {
      // Recording afresh is the way out of a corrupt plan.
      if (this.afresh) return [];
      throw error;
    }
  }
}
