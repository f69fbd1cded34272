import path from 'node:path';
import { relativePath } from '../core/files.js';
import { FEATURE_ANNOTATION } from '../core/identity.js';
import type { Step } from '../core/steps.js';
import { asTemplate } from '../core/template.js';
import type { Feature, Scenario, ScenarioStep } from '../gherkin/features.js';
import type { Value } from '../gherkin/interpret.js';
import { controlsOf } from '../gherkin/tags.js';
import {
  IDENTIFIER,
  indent,
  printKey,
  printString,
  printTemplate,
  type ParamSource,
} from '../codegen/print.js';
import type { Toolbox } from '../tools/toolbox.js';
import { emitSteps, testStep } from './emit.js';
import { Needs } from './needs.js';

/** One line of a scenario, with the steps that serve every project and row that it stands for. */
export interface Line {
  step: ScenarioStep;
  /** Absent for a step definition. */
  steps?: Step[];
  values: Record<string, Value>;
}

export const list = (items: string[]) => `[${items.join(', ')}]`;

export class FeaturePrinter {
  constructor(
    readonly needs: Needs,
    private readonly feature: Feature,
    private readonly file: string,
    private readonly usesDefinitions: boolean,
    private readonly toolbox: Toolbox | undefined,
    private readonly hasStepHooks: boolean,
    private readonly tabs: boolean,
  ) {}

  get test(): string {
    return this.usesDefinitions ? 'test' : this.needs.use('test');
  }

  /** Texts, with the names of an example's columns between them. */
  private fromRow(parts: string[]): string {
    const template = parts.map((part, index) => (index % 2 ? `{c${index}}` : asTemplate(part))).join('');
    const column = (name: string) => parts[Number(name.slice(1))] ?? '';
    return printTemplate(template, (name) => ({
      code: IDENTIFIER.test(column(name))
        ? `example.${column(name)}`
        : `example[${printString(column(name))}]`,
      isString: true,
    }));
  }

  private line({ step, steps, values }: Line, columns?: string[]): string {
    const written = `${step.keyword}${step.source}`.split(/<([^<>]*)>/);
    const title =
      columns && written.every((part, index) => index % 2 === 0 || columns.includes(part))
        ? this.fromRow(written)
        : printString(`${step.keyword}${step.text}`);
    if (!steps) {
      const { table, docString, isOutcome } = step;
      const more = [
        table && `table: ${list(table.map((row) => list(row.map(printString))))}`,
        docString !== undefined && `docString: ${printString(docString)}`,
        isOutcome && 'isOutcome: true',
      ].filter(Boolean);
      return `await ${testStep(this.test, title, [`await definitions.run(${printString(step.text)}${more.length > 0 ? `, { ${more.join(', ')} }` : ''});`])};`;
    }
    const param = (name: string): ParamSource => {
      const value = values[name] ?? { text: '' };
      if ('secret' in value)
        return { code: `${this.needs.use('secret')}(${printString(value.secret)})`, isString: true };
      if ('remembered' in value)
        return {
          code: `${this.needs.use('recall')}(page, ${printString(value.remembered)})`,
          isString: true,
        };
      return columns && value.parts
        ? { code: this.fromRow(value.parts), isString: true }
        : { code: '', isString: true, literal: value.text };
    };
    const secrets = Object.keys(values).filter((name) => 'secret' in (values[name] ?? {}));
    return `await ${testStep(this.test, title, emitSteps(steps, { secrets, toolbox: this.toolbox, tabs: this.tabs }, { page: 'page', param, helper: this.needs.use }).lines)};`;
  }

  private hooked(statement: string): string {
    return this.hasStepHooks
      ? `await definitions.around(async () => {\n${indent(statement)}\n});`
      : statement;
  }

  callback(lines: Line[], before: string[] = [], columns?: string[]): string {
    const fixtures = [
      lines.some(({ steps }) => steps?.length) && 'page',
      (this.hasStepHooks || lines.some(({ steps }) => !steps)) && 'definitions',
    ].filter(Boolean);
    return `async (${fixtures.length > 0 ? `{ ${fixtures.join(', ')} }` : ''}) => {\n${indent([...before, ...lines.map((line) => this.hooked(this.line(line, columns)))].join('\n\n'))}\n}`;
  }

  scenario(scenario: Scenario, lines: Line[], columns?: string[]): string {
    const { declare, slow, timeout } = controlsOf(scenario.tags);
    const before = [
      timeout !== undefined && `${this.test}.setTimeout(${timeout});`,
      slow && `${this.test}.slow();`,
    ].filter((line) => line !== false);
    // Step definitions that call the agent find their plans by this.
    const origin = printString(
      `${relativePath(path.dirname(this.file), this.feature.file)}:${scenario.line}`,
    );
    const details = [
      scenario.tags.length > 0 && `tag: ${list(scenario.tags.map(printString))}`,
      this.usesDefinitions && `annotation: { type: '${FEATURE_ANNOTATION}', description: ${origin} }`,
    ].filter(Boolean);
    const args = [
      columns ? 'title' : printString(scenario.title),
      ...(details.length > 0 ? [`{ ${details.join(', ')} }`] : []),
      this.callback(lines, before, columns),
    ];
    const isOff = declare === 'skip' || declare === 'fixme' || scenario.steps.length === 0;
    return `${this.test}${isOff ? `.${declare === 'fixme' ? declare : 'skip'}` : ''}(${args.join(', ')});`;
  }

  loop(rows: Scenario[], lines: Line[]): string {
    const [first] = rows as [Scenario];
    const test = this.scenario(first, lines, Object.keys(first.example?.values ?? {}));
    const object = (values: Record<string, string> = {}) =>
      `{ ${Object.entries(values)
        .map(([name, value]) => `${printKey(name)}: ${printString(value)}`)
        .join(', ')} }`;
    const entries = rows.map(({ title, example }) => `[${printString(title)}, ${object(example?.values)}],`);
    return `for (const [title${/\bexample[.[]/.test(test) ? ', example' : ''}] of [\n${indent(entries.join('\n'))}\n] as const) {\n${indent(test.replace('(title,', '(`${title}`,'))}\n}`;
  }
}
