import type { Decision } from '../core/decisions.js';
import { Rejection } from '../core/errors.js';
import type { Mark } from '../core/events.js';
import { centre, contains, fromGrid } from '../core/geometry.js';
import type { Step } from '../core/steps.js';
import { toChord } from '../core/keys.js';
import type { Execution } from './session.js';
import type { Frame, Intent, Pointed, Prepared } from './surface.js';

const POINTER = {
  click: 'click',
  double_click: 'doubleClick',
  right_click: 'rightClick',
  hover: 'hover',
  long_press: 'longPress',
  check: 'check',
  uncheck: 'uncheck',
} as const;

type Place = NonNullable<Pointed['pick']> & { x?: number; y?: number; ref?: number };

export function markOf(decision: Partial<Record<string, unknown>>, frame: Frame): Mark {
  const at = (x: unknown, y: unknown, ref: unknown) => {
    const node = ref ? frame.outline?.nodes[Number(ref)] : undefined;
    const point = typeof x === 'number' && typeof y === 'number' ? fromGrid({ x, y }, frame) : undefined;
    return node && !(point && contains(node.box, point)) ? centre(node.box) : point;
  };
  return {
    point: at(decision.x, decision.y, decision.ref),
    to: at(decision.x2, decision.y2, decision.ref2),
    scroll: decision.action === 'scroll' ? String(decision.text) : undefined,
  };
}

/** Gives a model's action its locator, and applies the policy to it. */
export async function toSteps(run: Execution, decision: Decision, frame: Frame): Promise<Prepared> {
  const { wording } = run;
  const { surface } = run.session;
  const maybeAim = ({ x, y, ref, row, position, rule, all }: Place): Pointed | undefined => {
    const node = ref ? frame.outline?.nodes[ref] : undefined;
    if (ref && !node) throw new Rejection('target', `there is no [${ref}] in the outline.`);
    const { point } = markOf({ x, y, ref }, frame);
    return (
      point && {
        point,
        frame,
        node,
        pick:
          row || position || rule
            ? { row: row && wording.render(wording.typed(row)), position, rule, all }
            : undefined,
      }
    );
  };
  const aimAt = (place: Place) => {
    const aim = maybeAim(place);
    if (!aim) throw new Rejection('schema', `${frame.outline ? 'ref, or ' : ''}x and y are missing.`);
    return aim;
  };
  const plain = (step: Step): Prepared => ({ steps: [step], areas: [] });
  const allowed = async (url: string) => {
    const stored = await surface.browser?.allowedUrl(url);
    if (stored === undefined)
      throw new Rejection('policy', `${url.slice(0, 100)} is outside the site under test.`);
    return stored;
  };
  const aimed = async (intent: Intent) => {
    const prepared = await surface.prepare(intent, wording);
    if (prepared.leadsTo) await allowed(prepared.leadsTo);
    return prepared;
  };

  switch (decision.action) {
    case 'click':
    case 'double_click':
    case 'right_click':
    case 'hover':
    case 'long_press':
    case 'check':
    case 'uncheck':
      return aimed({
        do: run.task === 'locate' ? 'locate' : POINTER[decision.action],
        aim: aimAt(decision),
      });
    case 'type': {
      const prepared = await aimed({
        do: 'fill',
        aim: maybeAim(decision),
        value: wording.typed(decision.text),
      });
      return decision.submit
        ? { ...prepared, steps: [...prepared.steps, { do: 'press', key: 'Enter' }] }
        : prepared;
    }
    case 'select':
      return aimed({ do: 'select', aim: aimAt(decision), value: wording.typed(decision.text) });
    case 'upload': {
      const value = wording.typed(decision.text);
      const named = wording.spoken.split(/["'“”‘’`]|\s+/).map((word) => word.replace(/[.,;]$/, ''));
      const quoted = wording.spoken.split(/["'“”‘’`]/);
      // Otherwise page text could talk a model into sending any file of this machine.
      if (
        ![...named, ...quoted, ...wording.openValues.map(([, open]) => open)].includes(wording.render(value))
      ) {
        throw new Rejection('policy', 'only a file that the goal names may be uploaded.');
      }
      return aimed({ do: 'upload', aim: aimAt(decision), value });
    }
    case 'scroll':
      return aimed({ do: 'scroll', aim: maybeAim(decision), direction: decision.text });
    case 'drag':
      return aimed({
        do: 'drag',
        aim: aimAt(decision),
        to: aimAt({ x: decision.x2, y: decision.y2, ref: decision.ref2 }),
      });
    case 'key': {
      const key = toChord(decision.text);
      if (!key) throw new Rejection('schema', `"${decision.text.slice(0, 40)}" is not a key.`);
      return plain({ do: 'press', key: wording.typed(key) });
    }
    case 'navigate':
      return plain({ do: 'goto', url: wording.typed(await allowed(decision.text)) });
    case 'back':
      return plain({ do: 'back' });
    case 'switch_tab':
      if (!/^[1-9]\d?$/.test(decision.text)) throw new Rejection('schema', "text must be the tab's number.");
      return plain({ do: 'switchTab', tab: Number(decision.text) - 1 });
    case 'accept_dialog':
      return plain({ do: 'acceptDialog', value: decision.text ? wording.typed(decision.text) : undefined });
    case 'dismiss_dialog':
      return plain({ do: 'dismissDialog' });
    default:
      throw new Rejection('policy', `"${decision.action}" is not available here.`);
  }
}
