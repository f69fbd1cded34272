import { test, type Page } from '@playwright/test';
import { act } from '../agent/act.js';
import { contextOf, type Agent } from '../agent/agent.js';
import { assert } from '../agent/assert.js';
import { callerAt } from '../agent/caller.js';
import { performFixed } from '../agent/replay.js';
import { runCall } from '../agent/run-call.js';
import { secondAgent } from '../agent/second.js';
import { callTool, toolboxOf } from '../agent/tool.js';
import { SightspecError, UsageError, pointedAt } from '../core/errors.js';
import { secret } from '../core/secrets.js';
import { asTemplate } from '../core/template.js';
import { matchPhrase, provesSomething } from '../tools/calls.js';
import { showDefinition } from './definition-step.js';
import type { Definitions } from './definitions.js';
import type { Scenario, ScenarioStep } from './features.js';
import { interpret, secretNameIn } from './interpret.js';

async function runStep(
  agent: Agent,
  file: string,
  scenario: Scenario,
  step: ScenarioStep,
  definitions?: Definitions,
): Promise<void> {
  const caller = callerAt({ file, line: step.line, column: step.column });
  const title = `${step.keyword}${step.text}`;
  const atLine = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw error instanceof SightspecError ? pointedAt(error, caller.stack) : error;
    }
  };
  const context = contextOf(agent);
  if (definitions && atLine(() => definitions.has(step)))
    return showDefinition(context, { title, caller, table: step.table }, () =>
      definitions.run(step.text, step),
    );
  const toolbox = toolboxOf(context);
  const bound = toolbox && atLine(() => matchPhrase(toolbox, step.text));
  if (bound) {
    const { name } = bound.tool;
    if (step.table ?? step.docString)
      throw pointedAt(new UsageError(`The tool "${name}" takes no table or doc string.`), caller.stack);
    const args = atLine(() =>
      Object.fromEntries(
        Object.entries(bound.args).map(([key, value]) => [
          key,
          secretNameIn(value) ? secret(secretNameIn(value) ?? '') : value,
        ]),
      ),
    );
    await runCall(context, { kind: 'tool', instruction: name, options: {}, caller, title }, (call) =>
      callTool(call, name, args),
    );
    if (step.isOutcome && provesSomething(bound.tool)) context.ledger.checkPassed();
    return;
  }
  const meaning = atLine(() =>
    interpret(step, scenario, (call, instruction) =>
      context.book.storedFor({ call, instruction, occurrence: 1 }).some(({ by }) => by === 'model'),
    ),
  );
  context.session.story.later = scenario.steps
    .slice(scenario.steps.indexOf(step) + 1)
    .map(({ keyword, text }) => keyword + text);
  if (meaning.kind === 'fixed') {
    return runCall(
      context,
      { kind: 'assert', instruction: asTemplate(step.text), options: {}, caller, title, table: step.table },
      (call) => performFixed(call, [meaning.step], 'literal'),
    );
  }
  const params = atLine(() =>
    Object.fromEntries(
      Object.entries(meaning.values).map(([name, value]) => [
        name,
        'secret' in value
          ? secret(value.secret)
          : 'text' in value
            ? value.text
            : (context.session.surface.browser?.recall(value.remembered) ?? ''),
      ]),
    ),
  );
  const request = {
    kind: meaning.kind,
    instruction: meaning.instruction,
    options: { params },
    caller,
    title,
    table: step.table,
    shared: !meaning.literal,
  };
  await runCall(
    context,
    request,
    async (call) => void (await (meaning.kind === 'act' ? act(call, {}) : assert(call))),
  );
}

/** Each step is resolved by the user's definition, else by a plan, a literal phrase or the model. */
export async function runScenario(
  agent: Agent,
  file: string,
  scenario: Scenario,
  definitions?: Definitions,
): Promise<void> {
  if (scenario.steps.length === 0) test.skip(true, 'This scenario has no steps.');
  const agents = new Map<Page | undefined, Agent>([
    [undefined, agent],
    [definitions?.lentPage, agent],
  ]);
  for (const [index, step] of scenario.steps.entries()) {
    const page = definitions?.page;
    if (page && !agents.has(page)) agents.set(page, await secondAgent(page, contextOf(agent)));
    const run = () => runStep(agents.get(page) ?? agent, file, scenario, step, definitions);
    await (definitions ? definitions.around(run, { pickleStep: scenario.pickle.steps[index] }) : run());
  }
}
