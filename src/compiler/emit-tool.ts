import type { Step } from '../core/steps.js';
import { lower } from '../codegen/lower.js';
import { Printer, printKey, printString, type PrintContext } from '../codegen/print.js';
import { stepsFor } from '../tools/calls.js';
import { requireSound, type Tool } from '../tools/toolbox.js';

function printData(data: unknown): string {
  if (Array.isArray(data)) return `[${data.map(printData).join(', ')}]`;
  if (typeof data !== 'object' || !data) return typeof data === 'string' ? printString(data) : String(data);
  return `{ ${Object.entries(data)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${printKey(key)}: ${printData(value)}`)
    .join(', ')} }`;
}

/**
 * The statements of one tool call, and the source of its result. With no `given`, which params are
 * there is known only when it runs.
 */
export function emitTool(
  tool: Tool,
  given: string[] | undefined,
  secrets: string[],
  context: PrintContext,
  wantsResult: boolean,
): { lines: string[]; result: string } {
  requireSound(tool);
  const printer = new Printer(context);
  const print = (step: Step) => printer.step(lower(step, { secrets }));
  const opening = tool.opening.flatMap((step) => print(step).lines);
  const guard = tool.guard && print(tool.guard);
  const steps = (
    given ? stepsFor(tool, given).map((step) => ({ ...step, needs: undefined })) : tool.steps
  ).flatMap(({ needs = [], ...step }) => {
    const own = needs.length > 0 || guard ? printer.nested(() => print(step)) : print(step);
    return printer.onlyIf(
      needs.map((name) => `${context.param(name).given} !== undefined`).join(' && '),
      own.lines,
    );
  });
  const returns = wantsResult && tool.returns ? print(tool.returns) : undefined;
  const skipping = guard
    ? [...guard.lines, `const skipped = ${tool.skipsWhen ? guard.result : `!(${guard.result})`};`]
    : [];
  const parts = [
    'ok: true',
    returns?.result?.replace(/^\{\s*|,?\s*\}$/g, ''),
    guard && 'skipped',
    tool.guidance.length > 0 && `guidance: ${printData(tool.guidance)}`,
  ];
  return {
    lines: [
      ...opening,
      ...skipping,
      ...printer.onlyIf(guard ? '!skipped' : '', steps),
      ...(returns?.lines ?? []),
    ],
    result: `{ ${parts.filter(Boolean).join(', ')} }`,
  };
}
