import { isPin, targetOf } from '../core/step-facts.js';
import { UsageError } from '../core/errors.js';
import type { Step, StepOf } from '../core/steps.js';
import { paramsIn, render } from '../core/template.js';
import { lower, type LoweringContext } from '../codegen/lower.js';
import { Printer, printTemplate, type ParamSource, type PrintContext } from '../codegen/print.js';
import type { Toolbox } from '../tools/toolbox.js';
import { emitTool } from './emit-tool.js';
import { inWords } from '../checks/words.js';
import { factsOf } from '../codegen/lower-check.js';

function emitToolStep(
  { name, args }: StepOf<'tool'>,
  { toolbox, secrets }: LoweringContext & { toolbox?: Toolbox },
  context: PrintContext,
): string[] {
  const tool = toolbox?.tools.get(name);
  if (!tool) throw new UsageError(`A plan calls the tool "${name}", which is gone.`);
  const templateOf = (param: string) => String(args[param] ?? '');
  const param = (each: string) =>
    paramsIn(templateOf(each)).length > 0
      ? { code: printTemplate(templateOf(each), context.param), isString: true }
      : { code: '', isString: true, literal: render(templateOf(each), {}) };
  const hidden = Object.keys(args).filter((each) =>
    paramsIn(templateOf(each)).some((used) => secrets.includes(used)),
  );
  const { lines } = emitTool(tool, Object.keys(args), hidden, { ...context, param }, false);
  return lines.some((line) => line.startsWith('const ')) ? ['{', ...lines, '}'] : lines;
}

/** The statements for the steps of one call, and the source of their result. With `explains`, a check is also said in words. */
export function emitSteps(
  steps: Step[],
  lowering: LoweringContext & { toolbox?: Toolbox },
  { explains, ...context }: PrintContext & { explains: boolean },
): { lines: string[]; result?: string } {
  const printer = new Printer(context);
  const valueOf = ({ literal, code }: ParamSource) =>
    literal === undefined ? code : JSON.stringify(literal);
  const comment = (words: string) =>
    `// ${words.replace(/"\{(s\d+)\}"/g, (_, name: string) => valueOf(context.param(name))).replace(/\s+/g, ' ')}.`;
  const printed = steps.flatMap(factsOf).map((step) => {
    if (step.do === 'handoff')
      return {
        lines: [
          `await ${context.helper('handoff')}(${context.page}, ${printTemplate(step.reason, context.param)});`,
        ],
        result: undefined,
      };
    if (step.do === 'tool') return { lines: emitToolStep(step, lowering, context), result: undefined };
    const { lines, result } = printer.step(lower(step, lowering));
    const note = isPin(step)
      ? ['// Judged once by a model: this pins what it saw, since the claim has no exact check.']
      : step.do === 'expectHolds' && explains
        ? [comment(`Checks that ${inWords(step.check)}`)]
        : (targetOf(step) ?? []).flatMap(({ rule }) =>
            rule
              ? comment(
                  `Picks the item where ${inWords(rule).replace(/ of each item in "(?:\\.|[^"])*"/, '')}`,
                )
              : [],
          );
    return { lines: [...note, ...lines], result };
  });
  return { lines: printed.flatMap(({ lines }) => lines), result: printed.at(-1)?.result };
}

export function testStep(test: string, title: string, lines: string[]): string {
  const body = lines.length > 0 ? lines.join('\n') : '// Nothing had to be done when this was recorded.';
  return `${test}.step(${title}, async () => {\n${body}\n})`;
}
