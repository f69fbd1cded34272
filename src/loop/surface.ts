import type { Facts } from '../checks/evaluate.js';
import type { Value } from '../checks/scalars.js';
import type { Evidence, ReadField } from '../core/decisions.js';
import type { Mark } from '../core/events.js';
import type { Expression } from '../core/expression.js';
import type { Box, Point } from '../core/geometry.js';
import type { ToolOffer } from '../core/model.js';
import type { RelayedInput } from '../core/person.js';
import type { Query } from '../core/query.js';
import type { Extraction, Step, StepOf } from '../core/steps.js';
import type { Params, Template } from '../core/template.js';
import type { Wording } from '../core/wording.js';
import type { Match } from '../resolve/match.js';
import type { Outline } from '../resolve/outline.js';
import type { ScreenNode, Tree } from '../screen/tree.js';
import type { TraceFrame } from '../trace/trace.js';

/** A screenshot that a model may be shown. */
export interface Frame extends TraceFrame {
  /** What no screenshot shows: the address, other tabs, an open dialog. */
  notes: string[];
  /** The text that was visible. It checks a model's evidence and is never sent to one. */
  text: string;
  outline?: Outline;
}

/** A thing that was found by its name. The names in `query` are templates. */
export interface Found {
  match: Match;
  query: Query;
}

/** What a model chose on a frame: a point or, with `node`, a thing of the outline. */
export interface Pointed {
  point: Point;
  frame: Frame;
  node?: ScreenNode;
  /** The reason that it gave for this one of several alike items. */
  pick?: { row?: string; position?: number; rule?: string; all?: boolean };
}

export type Aim = Pointed | Found;

/** An action or a check whose target has no locator yet. */
export type Intent =
  | { do: StepOf<'click'>['do'] | StepOf<'check'>['do']; aim: Aim }
  | { do: 'fill'; aim?: Aim; value: Template }
  | { do: 'select' | 'upload'; aim: Aim; value: Template }
  | ({ do: 'expectValue'; aim: Aim } & Pick<StepOf<'expectHeld'>, 'value' | 'match' | 'not'>)
  | ({ do: 'pick'; aim: Aim } & Pick<StepOf<'pick'>, 'options' | 'how'>)
  | { do: 'press'; aim: Aim; key: Template }
  | { do: 'drag'; aim: Aim; to: Aim }
  | { do: 'scroll'; aim?: Aim; direction: StepOf<'scroll'>['direction'] }
  | { do: 'expectState'; aim: Aim; state: StepOf<'expectState'>['state'] };

export interface Prepared {
  steps: Step[];
  /** The parts of the frame that identify the target. */
  areas: Box[];
  /** What the target is called on the screen. Empty for an icon with no name. */
  words?: string;
  /** Where the target links to. */
  leadsTo?: string;
  /** The same click as a step that may be skipped, where it only clears a banner out of the way. */
  asOptional?: Step;
  /** The target takes a password or a one-time code. */
  confidential?: boolean;
}

export interface PerformOptions {
  params: Params;
  /** Watch what the step sets off and what it finds, and add that to it. */
  learn?: boolean;
  /** Keep tabs on the allowed origins. */
  fenced?: boolean;
  /** Something can step in for a missing target, so a page at rest is not waited on for long. */
  mendable?: boolean;
  timeout?: number;
  /** Awaited while the target is not ready, and just before the input, so that a pause holds it back. */
  fence?: () => Promise<void>;
  /** Take a frame, and hand it over with the target marked. */
  onFrame?: (frame: TraceFrame, mark?: Mark) => void;
}

export interface Performed {
  step: Step;
  value?: unknown;
  /** It is optional, and its target was not there. */
  skipped?: true;
  dialog?: { kind: string; message: string };
}

/** What a browser can do and a screen of pixels cannot. */
export interface Browsing {
  /** The screen as it was before the last input, if it was read then. */
  treeBeforeInput(): Promise<{ tree: Tree; url: string } | undefined>;
  /** Frames that showed a message which came after the last action and has gone again. */
  glimpses(): Promise<Frame[]>;
  /** The message of a native dialog that is open. */
  readonly nativeDialog?: string;
  /** Leaves native dialogs open for a person, until the signal. */
  holdDialogs(until: AbortSignal): void;
  /** Nothing while a native dialog is open. */
  outline(): Promise<Outline | undefined>;
  factsFor(check: Expression): Promise<Facts>;
  remember(name: string, value: Value): void;
  recall(name: string): string;
  /** A PNG of a pin, its place now, and their difference. */
  changeOfPin(step: StepOf<'pinPicture'>, params: Params): Promise<Buffer>;
  extractionFor(fields: ReadField[], schema: object, frame: Frame, wording: Wording): Promise<Extraction>;
  codeOf(step: Step, params: Params): string;
  /** The address to store for `url`, or nothing if a model may not go there. */
  allowedUrl(url: string): Promise<string | undefined>;
  /** Whether the current page is on one of the allowed origins. */
  isOnSite(): Promise<boolean>;
  /** What the fields of the screen hold, so that what a person typed can be kept out of the trace. */
  fieldValues(): Promise<string[]>;
  pageTools(): Promise<ToolOffer[]>;
}

/** What the loop needs of a screen. The browser is one; any `Device` is wrapped in another. */
export interface Surface {
  readonly browser?: Browsing;
  readonly url: string;
  /** Waits until the screen is at rest, or until it is safe to operate `target`. Says whether it had to. */
  settle(target?: ScreenNode): Promise<boolean>;
  observe(): Promise<Frame>;
  /** A frame for the report, if one can be had. */
  snapshot(): Promise<TraceFrame | undefined>;

  /** The screen now. With `thorough`, even a large page gets its computed names. */
  read(thorough?: boolean): Promise<Tree>;
  /** The tree, with what OCR reads in these pictures of it. */
  readPictures(tree: Tree, pictures: ScreenNode[]): Promise<Tree>;
  /** Scrolls through lists that render lazily until `probe` finds something. */
  scan<T>(probe: () => Promise<T | undefined>): Promise<T | undefined>;

  prepare(intent: Intent, wording: Wording): Promise<Prepared>;
  checksFor(evidence: Evidence[], frame: Frame, wording: Wording): Promise<Step[]>;

  perform(step: Step, options: PerformOptions): Promise<Performed>;
  /** Tries a check briefly, without reporting it. */
  holds(step: Step, params: Params, patience?: number): Promise<boolean>;
  /** Raw input from a person who has taken over. It is never recorded. */
  relay(input: RelayedInput): Promise<void>;
}
