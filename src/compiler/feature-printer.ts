import path from 'node:path';
import { groupBy } from '../core/collections.js';
import { relativePath } from '../core/files.js';
import { FEATURE_ANNOTATION } from '../core/identity.js';
import { nameIn, targetOf } from '../core/step-facts.js';
import type { Step } from '../core/steps.js';
import { asTemplate, paramsInData } from '../core/template.js';
import type { Feature, Scenario, ScenarioStep } from '../gherkin/features.js';
import type { Value } from '../gherkin/interpret.js';
import { controlsOf } from '../gherkin/tags.js';
import {
  IDENTIFIER,
  identifierFor,
  printKey,
  printString,
  printTemplate,
  type ParamSource,
} from '../codegen/print.js';
import type { Toolbox } from '../tools/toolbox.js';
import { emitSteps, testStep } from './emit.js';
import type { Needs } from './needs.js';
import { isHelper } from './support-file.js';
import { unify } from './unify.js';
import { escapeRegExp } from '../core/text.js';

/** One line of a scenario, with the steps that serve every project and row that it stands for. */
export interface Line {
  step: ScenarioStep;
  /** Absent for a step definition. */
  steps?: Step[];
  values: Record<string, Value>;
  instruction?: string;
  /** A model recorded it. */
  isFreeForm?: boolean;
}

export const list = (items: string[]) => `[${items.join(', ')}]`;

export interface FeatureSetting {
  feature: Feature;
  file: string;
  /** The name of its `test`. */
  test: string;
  usesDefinitions: boolean;
  hasStepHooks: boolean;
  tabs: boolean;
  toolbox?: Toolbox;
}

const secretsOf = (values: Line['values']) =>
  Object.keys(values).filter((name) => 'secret' in (values[name] ?? {}));

const keyOf = ({ instruction, values }: Line) => JSON.stringify([instruction, secretsOf(values)]);

/** After the field that the value goes into. */
function nameOfParam(param: string, steps: Step[]): string | undefined {
  const step = steps.find((each) => 'value' in each && each.value === `{${param}}`);
  const field = step && nameIn(targetOf(step)?.at(-1) ?? {});
  const isRow = steps.some((each) => targetOf(each)?.some(({ row }) => row === `{${param}}`));
  return field ? identifierFor(`${field} text`) : isRow ? 'rowName' : undefined;
}

export class FeaturePrinter {
  /** The source of the functions for shared sentences. */
  readonly functions: string[] = [];
  private readonly shared = new Map<string, { name: string; params: string[] }>();

  constructor(
    readonly needs: Needs,
    private readonly setting: FeatureSetting,
  ) {}

  private get test(): string {
    return this.setting.test;
  }

  private statements(
    { values, isFreeForm = false }: Line,
    steps: Step[],
    param: (name: string) => ParamSource,
    taken?: Set<string>,
  ) {
    const { toolbox, tabs } = this.setting;
    const { use: helper, picture, harmless } = this.needs;
    return emitSteps(
      steps,
      { secrets: secretsOf(values), toolbox, tabs },
      { page: 'page', param, helper, picture, harmless, taken, explains: isFreeForm },
    ).lines;
  }

  /** Gives a function to each free-form sentence that stands in several places and lowers alike in all. */
  share(lines: Line[]): void {
    for (const [key, alike] of groupBy(
      lines.filter(({ isFreeForm }) => isFreeForm),
      keyOf,
    )) {
      const [first] = alike as [Line];
      const steps = alike.length > 1 ? unify(alike.map((line) => ({ steps: line.steps ?? [] }))) : undefined;
      if (!steps?.length) continue;
      const params = [...new Set(paramsInData(steps))].sort();
      const names = new Map(
        params.map((param, at) => [param, nameOfParam(param, steps) ?? `value${at || ''}`]),
      );
      const nameOf = (param: string) =>
        new Set(names.values()).size === params.length ? (names.get(param) as string) : param;
      const wanted =
        identifierFor((first.instruction ?? '').replace(/\{\w+\}|^(I|the|we)\b/gi, '')) ?? 'sharedStep';
      const isTaken =
        this.needs.taken.has(wanted) ||
        isHelper(wanted) ||
        [...this.shared.values()].some(({ name }) => name === wanted);
      const name = isTaken ? `${wanted}Step${this.shared.size + 1}` : wanted;
      const body = this.statements(
        first,
        steps,
        (param) => ({ code: nameOf(param), isString: true }),
        new Set(params.map(nameOf)),
      );
      const signature = [
        `page: ${this.needs.use('type Page').replace('type ', '')}`,
        ...params.map((param) => `${nameOf(param)}: string`),
      ];
      this.functions.push(`async function ${name}(${signature.join(', ')}) {\n${body.join('\n')}\n}`);
      this.shared.set(key, { name, params });
    }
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

  private line(line: Line, columns?: string[]): string {
    const { step, steps, values } = line;
    const title = this.textOf(step, step.keyword, columns);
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
    const shared = line.isFreeForm ? this.shared.get(keyOf(line)) : undefined;
    const args = shared?.params.map((name) => printTemplate(`{${name}}`, param)) ?? [];
    const body = shared
      ? [`await ${shared.name}(${['page', ...args].join(', ')});`]
      : this.statements(line, steps, param);
    return `await ${testStep(this.test, title, body)};`;
  }

  /** The step's text, which in a loop follows the row. */
  private textOf({ source, text }: ScenarioStep, keyword: string, columns?: string[]): string {
    const written = `${keyword}${source}`.split(/<([^<>]*)>/);
    const followsRow = columns && written.every((part, index) => index % 2 === 0 || columns.includes(part));
    return followsRow ? this.fromRow(written) : printString(`${keyword}${text}`);
  }

  private hooked(line: Line, columns?: string[]): string {
    const statement = this.line(line, columns);
    const about = `{ pickleStep: { text: ${this.textOf(line.step, '', columns)} } }`;
    return this.setting.hasStepHooks
      ? `await definitions.around(async () => {\n${statement}\n}, ${about});`
      : statement;
  }

  callback(lines: Line[], before: string[] = [], columns?: string[]): string {
    const fixtures = [
      lines.some(({ steps }) => steps?.length) && 'page',
      (this.setting.hasStepHooks || lines.some(({ steps }) => !steps)) && 'definitions',
    ].filter(Boolean);
    return `async (${fixtures.length > 0 ? `{ ${fixtures.join(', ')} }` : ''}) => {\n${[...before, ...lines.map((line) => this.hooked(line, columns))].join('\n\n')}\n}`;
  }

  scenario(scenario: Scenario, lines: Line[], columns?: string[]): string {
    const { declare, slow, timeout } = controlsOf(scenario.tags);
    const before = [
      timeout !== undefined && `${this.test}.setTimeout(${timeout});`,
      slow && `${this.test}.slow();`,
    ].filter((line) => line !== false);
    // Step definitions that call the agent find their plans by this.
    const origin = printString(
      `${relativePath(path.dirname(this.setting.file), this.setting.feature.file)}:${scenario.line}`,
    );
    const details = [
      scenario.tags.length > 0 && `tag: ${list(scenario.tags.map(printString))}`,
      this.setting.usesDefinitions && `annotation: { type: '${FEATURE_ANNOTATION}', description: ${origin} }`,
    ].filter(Boolean);
    const args = [
      columns ? 'title' : printString(scenario.title),
      ...(details.length > 0 ? [`{ ${details.join(', ')} }`] : []),
      this.callback(lines, before, columns),
    ];
    const isOff = declare === 'skip' || declare === 'fixme' || scenario.steps.length === 0;
    return `${this.test}${isOff ? `.${declare === 'fixme' ? declare : 'skip'}` : ''}(${args.join(', ')});`;
  }

  /** The rows' titles as one template, where they differ only in the rows' values. */
  private sharedTitle(rows: Scenario[]): string | undefined {
    const [{ title, example }] = rows as [Scenario];
    const given = Object.entries(example?.values ?? {})
      .filter(([, value]) => value)
      .sort(([, a], [, b]) => b.length - a.length);
    const parts = title
      .split(new RegExp(`(?<!\\w)(${given.map(([, value]) => escapeRegExp(value)).join('|')})(?!\\w)`))
      .map((part, index) => (index % 2 ? (given.find(([, value]) => value === part)?.[0] ?? '') : part));
    const fits = (row: Scenario) =>
      parts.map((part, index) => (index % 2 ? row.example?.values[part] : part)).join('') === row.title;
    return parts.length > 1 && parts[0] && rows.every(fits) ? this.fromRow(parts) : undefined;
  }

  loop(rows: Scenario[], lines: Line[]): string {
    const [first] = rows as [Scenario];
    const test = this.scenario(first, lines, Object.keys(first.example?.values ?? {}));
    const object = (values: Record<string, string> = {}) =>
      `{ ${Object.entries(values)
        .map(([name, value]) => `${printKey(name)}: ${printString(value)}`)
        .join(', ')} }`;
    const title = this.sharedTitle(rows);
    const entries = rows.map((row) =>
      title ? object(row.example?.values) : `[${printString(row.title)}, ${object(row.example?.values)}]`,
    );
    const each = title ? 'example' : `[title${/\bexample[.[]/.test(test) ? ', example' : ''}]`;
    // The Playwright linter takes no bare name for a title.
    const titled = test.replace('(title,', () => `(${title ?? '`${title}`'},`);
    return `for (const ${each} of [\n${entries.join(',\n')}\n]${title ? '' : ' as const'}) {\n${titled}\n}`;
  }
}
