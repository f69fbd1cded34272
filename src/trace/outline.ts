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
  /** Its own frame, and never that of a neighbour. */
  frame?: Of<'frame'>;
  mark?: Mark;
  code?: string;
  error?: string;
  skipped?: boolean;
  decision?: Of<'decision'>;
}

export interface CallOutline extends Pick<Of<'call'>, 'instruction' | 'line' | 'table'> {
  /** `test` stands for the test's own code. */
  kind: CallKind | 'definition' | 'test';
  moments: Moment[];
  result?: Of<'result'>;
  diffs: string[];
}

export interface Outline {
  title: string;
  /** `interrupted` until an end event is seen. */
  status: string;
  calls: CallOutline[];
  moments: Moment[];
}

type Given = Pick<Moment, 'kind' | 'title'> & Partial<Omit<Moment, 'frame'>> & { frame?: string };

/** Groups a trace's events by call, and ties each decision to what came of it. */
export function outline(events: TraceEvent[]): Outline {
  const made: Outline = { title: '', status: 'interrupted', calls: [], moments: [] };
  // One picture may be seen at several addresses, so a moment takes the latest.
  const frames = new Map<string | undefined, Of<'frame'>>();
  const open: CallOutline[] = [];
  let decision: Of<'decision'> | undefined;
  const begin = (call: Omit<CallOutline, 'moments' | 'diffs'>) => {
    open.push({ ...call, moments: [], diffs: [] });
    made.calls.push(open.at(-1) as CallOutline);
  };
  const add = ({ seq, at }: TraceEvent, { ms = 0, frame, ...rest }: Given) => {
    const moment = { ...rest, seq, ms, at: at - ms, call: open.at(-1), decision, frame: frames.get(frame) };
    decision = undefined;
    made.moments.push(moment);
    moment.call?.moments.push(moment);
  };
  const flush = () =>
    decision &&
    add(decision, { kind: 'decision', title: `the model says ${decision.action}`, frame: decision.frame });
  const end = (event: Of<'result'>) => {
    const call = open.at(-1);
    const last = call?.moments.at(-1);
    // The step that failed and the failure of its call are one moment.
    if (event.error && last?.error)
      Object.assign(last, {
        kind: 'failure',
        error: event.error,
        frame: last.frame ?? frames.get(event.frame),
      });
    else if (event.error || (call && !last))
      add(event, {
        kind: event.error ? 'failure' : 'action',
        title: call?.instruction ?? 'failed',
        error: event.error,
        frame: event.frame,
      });
    Object.assign(open.pop() ?? {}, { result: event });
  };

  for (const event of events) {
    if (/^(decision|result|end)$/.test(event.type)) flush();
    switch (event.type) {
      case 'start':
        made.title = event.title;
        break;
      case 'frame':
        frames.set(event.id, event);
        break;
      case 'call':
        begin(event);
        break;
      case 'decision':
        decision = event;
        break;
      case 'action':
      case 'check':
        add(event, { ...event, kind: event.type });
        break;
      case 'rejection':
        add(event, { ...event, kind: 'rejection', title: `refused (${event.guard}): ${event.reason}` });
        break;
      case 'dialog':
        add(event, { kind: 'dialog', title: `${event.kind}: ${event.message}` });
        break;
      case 'human': {
        const what = event.state === 'waiting_human' ? 'waiting for a person' : `a person ${event.state}`;
        add(event, {
          kind: 'human',
          title: [what, event.reason].filter(Boolean).join(': '),
          frame: event.frame,
        });
        break;
      }
      case 'heal':
        open.at(-1)?.diffs.push(event.diff);
        break;
      case 'result':
        end(event);
        break;
      case 'end': {
        made.status = event.status;
        const isKnown = made.moments.some(({ error }) => error && event.error?.includes(error.slice(0, 300)));
        if (!event.error || isKnown) break;
        // A call that is still open was cut short, as by a timeout.
        if (open.length === 0) begin({ kind: 'test', instruction: 'Outside the agent', line: event.line });
        add(event, {
          kind: 'failure',
          title: event.title ?? event.error.split('\n', 1).join(),
          error: event.error,
          frame: event.frame,
        });
        open.pop();
      }
    }
  }
  flush();
  return made;
}

export function badgesOf(result: Partial<Of<'result'>> = {}): string[] {
  if (result.error) return ['failed'];
  return [
    result.by,
    result.unverified && 'unverified',
    result.judgedOnce && 'judged once',
    result.stale && 'stale plan',
  ].filter((badge) => typeof badge === 'string');
}
