import { GuiError, Rejection, UsageError, quoteAll } from '../core/errors.js';
import { nearest } from '../core/labels.js';
import type { ToolOffer } from '../core/model.js';
import { Secret } from '../core/secrets.js';
import type { Step, StepOf } from '../core/steps.js';
import { asTemplate, paramsIn } from '../core/template.js';
import { Wording } from '../core/wording.js';
import { perform } from '../loop/perform.js';
import type { Execution } from '../loop/session.js';
import type { Frame } from '../loop/surface.js';
import { checkArgs, offerOf, stepsFor, type ToolResult } from '../tools/calls.js';
import { viewAt } from '../tools/corpus.js';
import { requireSound, toolboxIn, type Tool, type Toolbox } from '../tools/toolbox.js';
import type { AgentContext, Call } from './context.js';

type Args = Record<string, unknown>;

export const toolboxOf = ({ toolsDir }: AgentContext): Toolbox | undefined => toolboxIn(toolsDir);

export function toolsAt(toolbox: Toolbox | undefined, url: string): Tool[] {
  const view = toolbox && viewAt(toolbox.views, url)?.name;
  return [...(toolbox?.tools.values() ?? [])].filter(
    (tool) => !tool.fault && (tool.view === undefined || tool.view === view),
  );
}

/** The current view's tools, and those that the page itself registers. */
export async function offeredTools(context: AgentContext, frame: Frame): Promise<ToolOffer[]> {
  const own = toolsAt(context.session.surface.browser ? toolboxOf(context) : undefined, frame.url).map(
    offerOf,
  );
  return [
    ...own,
    ...((await context.session.surface.browser?.pageTools()) ?? []).filter(
      ({ name }) => !own.some((tool) => tool.name === name),
    ),
  ].slice(0, 40);
}

function asTemplates(data: unknown, toTemplate: (text: string) => string): unknown {
  return JSON.parse(JSON.stringify(data), (_key, value: unknown) =>
    typeof value === 'string' ? toTemplate(value) : value,
  );
}

async function runSiteTool(outer: Execution, tool: Tool, args: Args): Promise<ToolResult> {
  requireSound(tool);
  const given = checkArgs(tool, args);
  const params = { ...Object.fromEntries(tool.params.map(({ name }) => [name, ''])), ...given };
  const run: Execution = {
    ...outer,
    wording: new Wording([tool.name, ...Object.keys(params).map((name) => `{${name}}`)].join(' '), params),
    steps: [],
    history: [],
  };
  const read = (step: Step) => perform(run, step).then(() => run.value);
  const isThere = (step: Step) =>
    step.do === 'waitFor' && viewAt([{ route: step.route ?? '' }], run.session.surface.url);
  for (const step of tool.opening.filter((each) => !isThere(each))) {
    await perform(run, step).catch(() =>
      Promise.reject(new GuiError(`needs the view "${tool.view}", and the page is not at its route.`)),
    );
  }
  const skipped = tool.guard !== undefined && (await read(tool.guard)) === tool.skipsWhen;
  for (const step of skipped ? [] : stepsFor(tool, Object.keys(given))) await perform(run, step);
  const returned = tool.returns && ((await read(tool.returns)) as Partial<ToolResult>);
  return {
    ok: true,
    ...returned,
    ...(tool.guard && { skipped }),
    ...(tool.guidance.length > 0 && { guidance: tool.guidance }),
  };
}

/** Calls a site tool or, failing that, one that the page registers through WebMCP. */
export async function callTool(
  { context, run, outcome }: Call,
  name: string,
  args: Args,
): Promise<ToolResult> {
  outcome.by = 'tool';
  const toolbox = toolboxOf(context);
  const tool = toolbox?.tools.get(name);
  if (tool) return runSiteTool(run, tool, args);
  const { surface } = context.session;
  await surface.settle();
  const known = [
    ...(toolbox?.tools.keys() ?? []),
    ...((await surface.browser?.pageTools()) ?? []).map((each) => each.name),
  ];
  if (!known.includes(name))
    throw new UsageError('names no tool.', [
      known.length > 0
        ? `Nearest: ${quoteAll(nearest(name, known))}`
        : 'There is no .sightkick folder, and the page registers no tool.',
    ]);
  if (Object.values(args).some((value) => value instanceof Secret))
    throw new UsageError("cannot pass a secret to a page's own tool.", [
      'A secret may only be typed into a field.',
    ]);
  await perform(run, { do: 'pageTool', name, args: asTemplates(args, asTemplate) as never });
  return { ok: true, value: run.value };
}

/** Carries out a call that a model made, now or when the plan was recorded. */
export async function performToolStep({ context, run }: Call, step: StepOf<'tool'>): Promise<void> {
  const tool = toolboxOf(context)?.tools.get(step.name);
  if (!tool)
    throw new GuiError(`calls the tool "${step.name}", which is gone.`, [
      `Record it afresh with: ${context.commandFor('record')}`,
    ]);
  const { wording } = run;
  const valueOf = (value: unknown) =>
    typeof value !== 'string'
      ? value
      : /^\{\w+\}$/.test(value) && wording.params[paramsIn(value)[0] ?? ''] instanceof Secret
        ? wording.params[paramsIn(value)[0] ?? '']
        : wording.render(value);
  const { value, items } = await runSiteTool(
    run,
    tool,
    Object.fromEntries(Object.entries(step.args).map(([name, each]) => [name, valueOf(each)])),
  );
  run.steps.push(step);
  run.history.push(
    `called ${step.name}${value === undefined && !items ? '' : `, which gave ${JSON.stringify(value ?? items).slice(0, 400)}`}`,
  );
}

export async function followModelCall(call: Call, name: string, args: Args, frame: Frame): Promise<void> {
  const { context, run } = call;
  if (run.vet || !(await offeredTools(context, frame)).some((tool) => tool.name === name))
    throw new Rejection('policy', `there is no tool "${name.slice(0, 60)}" here.`);
  const templates = asTemplates(args, (text) => run.wording.typed(text)) as never;
  try {
    if (toolboxOf(context)?.tools.has(name))
      return await performToolStep(call, { do: 'tool', name, args: templates });
    await perform(run, { do: 'pageTool', name, args: templates }, { learn: true });
  } catch (error) {
    throw error instanceof UsageError ? new Rejection('schema', `${name} ${error.headline}`) : error;
  }
}
