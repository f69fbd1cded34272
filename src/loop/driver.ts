import type { EventData } from '../core/events.js';
import type { Usage } from '../core/model.js';
import type { Step } from '../core/steps.js';
import type { Execution } from './session.js';
import type { Frame } from './surface.js';

export type Move =
  /** A step that needs no guard against a model, because the user's own words chose it. */
  | { kind: 'step'; step: Step }
  /** A model's reply as it came, with the frame that it is bound to. */
  | { kind: 'reply'; reply: unknown; frame: Frame; model: string; usage: Usage; ms: number; told?: string };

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

/** A model's turn as an event of the trace. */
export function decisionEvent(move: Move & { kind: 'reply' }, action: string, reason?: string): EventData {
  const { model, ms, usage, told, frame, reply } = move;
  const answer =
    reply instanceof Error
      ? reply.message
      : JSON.stringify(reply, (key, value: unknown) => (key === 'usage' ? undefined : value), 2);
  return {
    type: 'decision',
    model,
    action,
    reason,
    frame: frame.id,
    ms,
    usage,
    told,
    answer: answer?.slice(0, 4000),
  };
}
