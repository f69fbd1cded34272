import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { groupBy } from '../core/collections.js';
import { isAlive } from '../core/files.js';
import { contentWords } from '../core/labels.js';
import { mentions } from '../core/text.js';
import { isPin, isScope, scopeTexts, targetOf } from '../core/step-facts.js';
import { paramsIn } from '../core/template.js';
import { PLAN_VERSION, type Recording } from './plan.js';
import { planPath, readPlan, writePlan } from './store.js';

/** Stands in a shape's plan where a test's file would. */
export const SHAPES = '_shapes';
const MOST_VARIANTS = 12;

type Sentence = Pick<Recording, 'call' | 'instruction'>;

/** A row that the sentence does not name, or a claim that was judged once, belongs to one scenario only. */
function isPortable({ instruction, steps }: Recording): boolean {
  const isNamed = (scope: string) =>
    paramsIn(scope).length > 0 ||
    mentions(instruction, scope) ||
    contentWords(scope).some((word) => mentions(instruction, word));
  const staysNamed = (step: Recording['steps'][number]) => {
    const locator = targetOf(step) ?? [];
    const rows = step.do.startsWith('expect') && locator.at(-1)?.has ? [...locator, {}] : locator;
    return (
      ('optional' in step && step.optional !== undefined) ||
      scopeTexts(
        rows.filter(
          (segment, index) => segment.has || segment.text || isScope(segment) || index === rows.length - 1,
        ),
      ).every(isNamed)
    );
  };
  return (
    steps.length > 0 &&
    !steps.some((step) => isPin(step) || targetOf(step)?.some(({ among }) => among)) &&
    steps.every(staysNamed)
  );
}

const outlineOf = ({ call, given, steps }: Recording) =>
  JSON.stringify([call, given, steps.map((step) => [step.do, targetOf(step)])]);

/** Of recordings that do the same, the first. */
export function distinctVariants(recordings: Recording[]): Recording[] {
  return [...groupBy(recordings, outlineOf).values()]
    .flatMap((alike) => alike.slice(0, 1))
    .slice(0, MOST_VARIANTS);
}

/**
 * Recordings of Gherkin sentences, shared between scenarios. A new one is offered to the other
 * workers of the run at once, and is kept among the plans only if its scenario passes.
 */
export class ShapeStore {
  private readonly learned: Recording[] = [];

  constructor(
    private readonly plansDir: string,
    private readonly runDir: string,
    private readonly project: string | undefined,
    private readonly afresh: boolean,
  ) {}

  private fileIn(dir: string, { instruction }: Sentence): string {
    return planPath(dir, { file: SHAPES, title: [instruction], project: this.project });
  }

  variantsOf(sentence: Sentence): Recording[] {
    const dirs = this.afresh ? [this.runDir] : [this.runDir, this.plansDir];
    return dirs
      .flatMap((dir) => readPlan(this.fileIn(dir, sentence))?.calls ?? [])
      .filter(({ call }) => call === sentence.call);
  }

  private update(dir: string, recording: Recording, keep: boolean): string | undefined {
    const file = this.fileIn(dir, recording);
    const stored = readPlan(file)?.calls ?? [];
    const calls = keep
      ? distinctVariants([{ ...recording, occurrence: 1 }, ...stored])
      : stored.filter((other) => outlineOf(other) !== outlineOf(recording));
    return writePlan(file, {
      version: PLAN_VERSION,
      file: SHAPES,
      title: [recording.instruction],
      project: this.project,
      calls,
    })
      ? file
      : undefined;
  }

  offer(recording: Recording): void {
    if (!isPortable(recording)) return;
    this.learned.push(recording);
    this.update(this.runDir, recording, true);
  }

  /** Keeps what this scenario learned, or takes it back. Gives the files that changed. */
  settle(passed: boolean): string[] {
    return this.learned
      .splice(0)
      .flatMap((recording) =>
        passed
          ? (this.update(this.plansDir, recording, true) ?? [])
          : (this.update(this.runDir, recording, false), []),
      );
  }

  /** Waits until no other worker is recording this sentence. Gives the function that lets the next one in. */
  async claim(sentence: Sentence, signal: AbortSignal): Promise<() => void> {
    const lock = `${this.fileIn(this.runDir, sentence)}.lock`;
    fs.mkdirSync(path.dirname(lock), { recursive: true });
    for (;;) {
      try {
        fs.writeFileSync(lock, String(process.pid), { flag: 'wx' });
        let held = true;
        return () => {
          if (held) fs.rmSync(lock, { force: true });
          held = false;
        };
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
        const holder = Number(await fs.promises.readFile(lock, 'utf8').catch(() => ''));
        if (holder && (holder === process.pid || !isAlive(holder))) fs.rmSync(lock, { force: true });
        else await pause(100, undefined, { signal });
      }
    }
  }
}
