import type { Step } from '../core/steps.js';
import { toYaml } from './store.js';

/** The lines of a plan that a heal changed, with those around them. */
export function diffSteps(before: Step[], after: Step[]): string {
  const [old, fresh] = [before, after].map((steps) =>
    steps.length > 0 ? toYaml(steps).trimEnd().split('\n') : [],
  ) as [string[], string[]];
  let head = 0;
  while (head < old.length && old[head] === fresh[head]) head++;
  let tail = 0;
  while (tail < Math.min(old.length, fresh.length) - head && old.at(-1 - tail) === fresh.at(-1 - tail))
    tail++;
  const marked = (sign: string, lines: string[]) => lines.map((line) => `${sign} ${line.slice(0, 200)}`);
  return [
    ...marked(' ', old.slice(Math.max(0, head - 3), head)),
    ...marked('-', old.slice(head, old.length - tail)),
    ...marked('+', fresh.slice(head, fresh.length - tail)),
    ...marked(' ', old.slice(old.length - tail).slice(0, 2)),
  ].join('\n');
}
