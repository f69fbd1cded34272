import type { Usage } from '../core/model.js';
import type { Step } from '../core/steps.js';
import type { Execution } from './session.js';
import type { Frame } from './surface.js';

export type Move =
  /** A step that needs no guard against a model, because the user's own words chose it. */
  | { kind: 'step'; step: Step }
  /** A model's reply as it came, with the frame that it is bound to. */
  | { kind: 'reply'; reply: unknown; frame: Frame; model: string; usage: Usage; ms: number };

/** Why a driver will not go on. The next driver takes over, or this becomes the error. */
export interface Abstention {
  cause: string;
  details: string[];
  /** What the next driver must keep to: the scopes that the instruction names. */
  scopes?: string[];
  /** And the name that it gives to its target. */
  name?: string;
}

export interface Driver {
  readonly name: 'literal' | 'model';
  /** Ends with nothing when the instruction is carried out. */
  moves(run: Execution): AsyncGenerator<Move, Abstention | undefined>;
}
