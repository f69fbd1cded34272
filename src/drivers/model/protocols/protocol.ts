import { GRID, type Size } from '../../../core/geometry.js';
import type { ModelRequest } from '../../../core/model.js';
import type { Args } from '../text-calls.js';
import type { Completion, Prompt } from '../transport.js';

const HISTORY_LINES = 12;

export interface Setting {
  /** The range of the model's coordinates: the grid, or the pixels of the picture it is sent. */
  space: Size;
  /** The server forces the reply to fit a schema. */
  constrains: boolean;
  /** A grounder finds the points, so the model names targets in words. */
  inWords: boolean;
}

/** How one family of models is asked, and how its replies are read. Points stay in the model's own space. */
export interface Protocol {
  prompt(request: ModelRequest, setting: Setting): Pick<Prompt, 'system' | 'user' | 'tools' | 'format'>;
  read(completion: Completion, request: ModelRequest, setting: Setting): Args[];
}

const HEADINGS = { act: 'Goal', assert: 'Claim', locate: 'Find', extract: 'Read' };

/** The part of a prompt that changes from turn to turn. */
export function situation({
  task,
  instruction,
  history,
  notes,
  schema,
  tools,
  outline,
  review,
}: ModelRequest): string {
  if (review) return `Claim: ${review.claim}\nCheck: ${review.check}`;
  const skipped = Math.max(0, history.length - HISTORY_LINES);
  return [
    `${HEADINGS[task]}: ${instruction}`,
    ...(schema ? [`Schema: ${JSON.stringify(schema)}`] : []),
    ...notes,
    ...tools.map(
      (tool) =>
        `Site tool ${tool.name}: ${tool.description.slice(0, 200)} ${JSON.stringify((tool.inputSchema as Args | undefined)?.properties ?? {}).slice(0, 600)}`,
    ),
    ...(outline === undefined ? [] : ['Outline:', outline]),
    ...(history.length > 0
      ? ['So far:', ...history.slice(skipped).map((line, index) => `${skipped + index + 1}. ${line}`)]
      : []),
  ].join('\n');
}

export function coordinateRule({ space, inWords }: Setting): string {
  if (inWords) return 'Name each place in target, in a few exact words.';
  return space.width === GRID && space.height === GRID
    ? 'x and y run 0-1000 from the top left.'
    : `x and y are pixels of the ${space.width}x${space.height} picture.`;
}
