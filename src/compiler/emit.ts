import { isPin } from '../core/step-facts.js';
import type { Step } from '../core/steps.js';
import { lower, type LoweringContext } from '../plans/lower.js';
import { Printer, indent, type PrintContext } from '../plans/print.js';

/** The statements for the steps of one call, and the source of their result. */
export function emitSteps(
  steps: Step[],
  lowering: LoweringContext,
  context: PrintContext,
): { lines: string[]; result?: string } {
  const printer = new Printer(context);
  const printed = steps.map((step) => {
    const { lines, result } = printer.step(lower(step, lowering));
    const note = isPin(step)
      ? ['// Judged once by a model: this pins what it saw, since the claim has no exact check.']
      : [];
    return { lines: [...note, ...lines], result };
  });
  return { lines: printed.flatMap(({ lines }) => lines), result: printed.at(-1)?.result };
}

export function testStep(test: string, title: string, lines: string[]): string {
  const body = lines.length > 0 ? lines.join('\n') : '// Nothing had to be done when this was recorded.';
  return `${test}.step(${title}, async () => {\n${indent(body)}\n})`;
}
