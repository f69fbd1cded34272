import type { CallKind, Mark, TraceEvent } from '../core/events.js';

type Of<Type extends TraceEvent['type']> = Extract<TraceEvent, { type: Type }>;

/** One thing to look at: an action, a check, a refused decision, a dialog or a failure. */
export interface Moment {
  seq: number;
  kind: 'action' | 'check' | 'rejection' | 'dialog' | 'human' | 'decision' | 'failure';
  title: string;
  at: number;
  ms: number;
  call?: CallOutline;
  frame?: string;
  mark?: Mark;
  code?: string;
  error?: string;
  decision?: Of<'decision'>;
}

export interface CallOutline {
  kind: CallKind;
  instruction: string;
  moments: Moment[];
  result?: Of<'result'>;
  diffs: string[];
}

export interface Outline {
  title: string;
  /** `interrupted` until an end event is seen. */
  status: string;
  error?: string;
  calls: CallOutline[];
  moments: Moment[];
  frames: Map<string, Of<'frame'>>;
}

/** Groups a trace's events by call, and ties each decision to what came of it. */
export function outline(events: TraceEvent[]): Outline {
  const made: Outline = { title: '', status: 'interrupted', calls: [], moments: [], frames: new Map() };
  const open: CallOutline[] = [];
  let decision: Of<'decision'> | undefined;
  const add = ({ seq, at }: TraceEvent, moment: Pick<Moment, 'kind' | 'title'> & Partial<Moment>) => {
    const call = open.at(-1);
    const whole = {
      seq,
      ms: 0,
      at: at - (moment.ms ?? 0),
      call,
      decision,
      frame: made.moments.at(-1)?.frame,
      ...JSON.parse(JSON.stringify(moment)),
    } as Moment;
    decision = undefined;
    made.moments.push(whole);
    call?.moments.push(whole);
  };
  const flush = () =>
    decision &&
    add(decision, { kind: 'decision', title: `the model says ${decision.action}`, frame: decision.frame });

  for (const event of events) {
    switch (event.type) {
      case 'start':
        made.title = event.title;
        break;
      case 'frame':
        made.frames.set(event.id, event);
        break;
      case 'call':
        open.push({ kind: event.kind, instruction: event.instruction, moments: [], diffs: [] });
        made.calls.push(open.at(-1) as CallOutline);
        break;
      case 'decision':
        flush();
        decision = event;
        break;
      case 'action':
      case 'check':
        add(event, { ...event, kind: event.type, at: event.at - event.ms });
        break;
      case 'rejection':
        add(event, {
          kind: 'rejection',
          title: `refused (${event.guard}): ${event.reason}`,
          frame: event.frame,
          mark: event.mark,
        });
        break;
      case 'dialog':
        add(event, { kind: 'dialog', title: `${event.kind}: ${event.message}` });
        break;
      case 'human':
        add(event, {
          kind: 'human',
          title: `${event.state === 'waiting_human' ? 'waiting for a person' : `a person ${event.state}`}${event.reason ? `: ${event.reason}` : ''}`,
          frame: event.frame,
        });
        break;
      case 'heal':
        open.at(-1)?.diffs.push(event.diff);
        break;
      case 'result':
        flush();
        if (event.error)
          add(event, { kind: 'failure', title: 'failed', error: event.error, frame: event.frame });
        Object.assign(open.pop() ?? {}, { result: event });
        break;
      case 'end':
        Object.assign(made, { status: event.status, error: event.error });
    }
  }
  flush();
  return made;
}

export function badgesOf(
  result: Pick<Of<'result'>, 'by' | 'unverified' | 'judgedOnce' | 'stale'> = {},
): string[] {
  return [
    result.by,
    result.unverified && 'unverified',
    result.judgedOnce && 'judged once',
    result.stale && 'stale plan',
  ].filter((badge) => typeof badge === 'string');
}
