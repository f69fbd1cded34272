import type { Model, Task, Usage } from '../core/model.js';
import type { Options } from '../core/options.js';
import type { Person } from '../core/person.js';
import type { Step } from '../core/steps.js';
import type { Wording } from '../core/wording.js';
import type { Trace } from '../trace/trace.js';
import type { Surface } from './surface.js';

export interface StepReport {
  /** Says how the step was resolved. */
  label(text: string): Promise<void>;
  attach(
    name: string,
    content: ({ path: string } | { body: string | Buffer }) & { contentType: string },
  ): Promise<void>;
}

export interface SourceLocation {
  file: string;
  line: number;
  column: number;
}

/** What runs the agent: Playwright Test, `sightspec explore`, or a program of the user's. */
export interface Host {
  step<T>(
    title: string,
    options: { subtitle?: string; location?: SourceLocation },
    body: (report: StepReport) => Promise<T>,
  ): Promise<T>;
  /** Runs something whose time is not the app's: a wait for a model or a person. */
  offClock<T>(wait: () => Promise<T>): Promise<T>;
  /** Runs probes without adding steps to the report. */
  quietly<T>(run: () => T): T;
  /** Awaited before every action, so that a pause is a fence. */
  checkpoint?(): Promise<void>;
  /** Someone who can take over, if anyone is there. */
  person?: Person;
  signal: AbortSignal;
}

export interface Session {
  surface: Surface;
  trace: Trace;
  options: Options;
  host: Host;
  model?: () => Promise<Model>;
  spent: Usage;
  /** The test around a call. Later steps are known only in Gherkin. */
  story: { title: string; earlier: string[]; later: string[]; baseURL?: string };
  /** Verdicts by claim and frame: a model is never asked twice about the same screen. */
  judged: Map<string, unknown>;
}

/** One call of the agent while it is carried out. */
export interface Execution {
  session: Session;
  task: Task;
  wording: Wording;
  location?: SourceLocation;
  timeout?: number;
  maxSteps?: number;
  /** What was carried out, in order. */
  steps: Step[];
  history: string[];
  /** What a model wrote down for its later turns. */
  notes: string[];
  /** For `extract`: the JSON Schema of the data. */
  schema?: object;
  /** Clicks that cleared a banner, each with its form as an optional step. */
  skippable: Map<Step, Step>;
  /** The result of the last step that gave one. */
  value?: unknown;
  /** The clause at which the checks of a literal instruction start, once a model has its actions. */
  checksLeftFrom?: number;
  /** May refuse a step with a `Rejection`, or change it, before it is carried out. */
  vet?: (step: Step, words?: string) => Step;
}
