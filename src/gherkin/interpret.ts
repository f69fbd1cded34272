import { UsageError } from '../core/errors.js';
import { isLiteral } from '../agent/phrases.js';
import { escapeRegExp } from '../core/text.js';
import { QUOTED, unquote } from '../core/quotes.js';
import { SECRET_MENTION } from '../core/secrets.js';
import type { Step } from '../core/steps.js';
import { asTemplate, type Template } from '../core/template.js';
import type { Scenario, ScenarioStep } from './features.js';

/** A value of a step. `parts` says how an outline's row makes it: texts, with column names between them. */
export type Value = { secret: string } | { remembered: string } | { text: string; parts?: string[] };

/** What a step with no step definition asks of the agent. */
export type Meaning =
  | { kind: 'act' | 'assert'; instruction: Template; values: Record<string, Value>; literal: boolean }
  | { kind: 'fixed'; step: Step };

const FILLS_FORM =
  /^((I|we|(the )?user) )?(have |has )?fill(s|ed)? (in |out )?(the )?(following|form|fields)\b[\w ]{0,20}:?$/i;
const SEES_LIST =
  /^(?:(?:I|we|(?:the )?user) )?(?:should |can |must )?(?:sees? (?:all of )?|(?:(not |(?:do|does|should)(?: not|n['’]t) |cannot )sees? (?:any of )?|sees? (none) of ))the following(?: texts?)?:?$/i;
const CHECKS_TABLE =
  /^(?:(?:I should see|I see) (?:the following|this|a) table|the (?:["“'](.+)["”'] )?table (?:should )?(contains?|includes?|shows?|is|be|has|have))(?: (?:the following|these)(?: rows)?)?:?$/i;

const REMEMBERS = /^(?:(?:I|we|(?:the )?user) )?remembers? (?:the )?["“'](.+)["”'] as \{(\w+)\}\.?$/i;

export function secretNameIn(value: unknown): string | undefined {
  const [match, name] = SECRET_MENTION.exec(String(value)) ?? [];
  return match === value ? name : undefined;
}

/** The values as texts, with secrets left empty. */
export function textsOf(values: Record<string, Value>): Record<string, string> {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, 'text' in value ? value.text : '']),
  );
}

class Values {
  readonly all: Record<string, Value> = {};
  private readonly columns?: RegExp;

  readonly mention: RegExp;

  /** `{name}` is a value only where the scenario remembers it; other braces are text. */
  constructor(
    scenario: Pick<Scenario, 'steps'>,
    private readonly example: Record<string, string> = {},
  ) {
    const kept = scenario.steps.flatMap(({ text }) => REMEMBERS.exec(text)?.[2] ?? []);
    this.mention = new RegExp(`\\{(${['unique', ...kept].join('|')})\\}`);
    const names = Object.keys(example).map(escapeRegExp);
    this.columns = names.length > 0 ? new RegExp(`<(${names.join('|')})>`) : undefined;
  }

  private add(value: Value): Template {
    const name = `s${Object.keys(this.all).length + 1}`;
    this.all[name] = value;
    return `{${name}}`;
  }

  /** A text that is already filled in, as one parameter. */
  whole(text: string, parts?: string[]): Template {
    const secret = secretNameIn(text);
    if (!secret && SECRET_MENTION.test(text))
      return text
        .split(SECRET_MENTION)
        .map((part, index) => (index % 2 ? this.add({ secret: part }) : part && this.whole(part)))
        .join('');
    return this.mention.test(text)
      ? this.withRemembered(text, (part) => part && this.add({ text: part }))
      : this.add(secret ? { secret } : { text, parts });
  }

  withRemembered(text: string, other: (part: string) => Template = asTemplate): Template {
    return text
      .split(this.mention)
      .map((part, index) => (index % 2 ? this.add({ remembered: part }) : other(part)))
      .join('');
  }

  private split(source: string): string[] {
    return this.columns ? source.split(this.columns) : [source];
  }

  private fill(source: string): string {
    return this.split(source)
      .map((part, index) => (index % 2 ? this.example[part] : part))
      .join('');
  }

  /** A sentence whose placeholders and secrets are parameters; with `quotes`, all that is quoted too. */
  sentence(source: string, how: { quotes: boolean; bare: boolean }): Template {
    const withSecrets = (text: string) =>
      text
        .split(SECRET_MENTION)
        .map((part, index) => (index % 2 ? this.add({ secret: part }) : this.withRemembered(part)))
        .join('');
    const outside = (text: string) =>
      how.bare
        ? this.split(text)
            .map((part, index) =>
              index % 2 ? this.whole(this.example[part] ?? '', ['', part, '']) : withSecrets(part),
            )
            .join('')
        : withSecrets(this.fill(text));
    let made = '';
    let end = 0;
    for (const match of source.matchAll(QUOTED)) {
      const text = unquote(match);
      const parts = this.split(text);
      const inner = how.quotes || parts.length > 1 || secretNameIn(text);
      made += outside(source.slice(end, match.index));
      made += `"${inner ? this.whole(this.fill(text), parts.length > 1 ? parts : undefined) : withSecrets(text.replace(/["\\]/g, '\\$&'))}"`;
      end = match.index + match[0].length;
    }
    return (made + outside(source.slice(end))).replace(/\s+/g, ' ');
  }
}

function tableMeaning(
  { text, table = [] }: ScenarioStep,
  scenario: Pick<Scenario, 'steps'>,
): Meaning | undefined {
  const values = new Values(scenario);
  const cell = (value: string) =>
    SECRET_MENTION.test(value) || value === ''
      ? values.whole(value)
      : `"${values.withRemembered(value).replace(/["\\]/g, '\\$&')}"`;
  const [header = [], first = []] = table;
  const [isTable, name, verb = ''] = CHECKS_TABLE.exec(text) ?? [];
  if (isTable) {
    const unfilled = table.flat().find((each) => SECRET_MENTION.test(each) || values.mention.test(each));
    if (unfilled)
      throw new UsageError(`The cell "${unfilled}" cannot be filled in a table of rows.`, [
        'Check that value in a step of its own.',
      ]);
    const byName = name === undefined ? {} : { name: { label: asTemplate(name) } };
    const rows = table.map((row) => row.map(asTemplate));
    return {
      kind: 'fixed',
      step: {
        do: 'expectTable',
        on: [{ role: 'table', ...byName }],
        rows,
        among: /^(contain|include)/i.test(verb) || undefined,
      },
    };
  }
  const [isList, not, none] = SEES_LIST.exec(text) ?? [];
  if (isList && header.length === 1) {
    const verb = (not ?? none) ? 'should not see' : 'should see';
    return {
      kind: 'assert',
      instruction: table.map(([value = '']) => `I ${verb} ${cell(value)}`).join(', '),
      values: values.all,
      literal: true,
    };
  }
  if (!FILLS_FORM.test(text) || (header.length !== 2 && table.length !== 2)) return undefined;
  const hasHeader = /^(field|name|label)\|value$/i.test(header.join('|'));
  const pairs =
    header.length === 2
      ? table.slice(Number(hasHeader))
      : header.map((label, index) => [label, first[index]]);
  const instruction = pairs
    .map(([label = '', value = '']) => `fill ${cell(label)} with ${cell(value)}`)
    .join(', ');
  return { kind: 'act', instruction, values: values.all, literal: true };
}

/** A sentence that a model has recorded keeps that recording, even where it is also a phrase. */
export function interpret(
  step: ScenarioStep,
  scenario: Pick<Scenario, 'example' | 'steps'>,
  isRecorded: (call: 'act' | 'assert', instruction: Template) => boolean,
): Meaning {
  const { example } = scenario;
  const [, label, name] = REMEMBERS.exec(step.text) ?? [];
  if (label && name)
    return { kind: 'fixed', step: { do: 'remember', name, reading: ['value', asTemplate(label)] } };
  const ofTable = step.table && tableMeaning(step, scenario);
  if (ofTable) return ofTable;
  const build = (how: { quotes: boolean; bare: boolean }) => {
    const values = new Values(scenario, step.inBackground ? {} : example?.values);
    let instruction = values.sentence(step.source, how);
    if (step.docString !== undefined)
      instruction = `${instruction.replace(/:$/, '')} ${values.whole(step.docString)}`;
    const rows = step.table?.map(
      (row, index) =>
        `| ${row.map((cell) => (index > 0 ? values.whole(cell) : asTemplate(cell))).join(' | ')} |`,
    );
    return { instruction: [instruction, ...(rows ?? [])].join('\n'), values: values.all };
  };
  // A free-form Then only ever checks, so a model cannot act to make it true.
  const kind = step.isOutcome ? 'assert' : 'act';
  const freeForm = { kind, ...build({ quotes: true, bare: true }), literal: false } as const;
  if (isRecorded(kind, freeForm.instruction)) return freeForm;
  // A placeholder may hold a value, or words of the phrase itself, as in `"Save" is <state>`.
  for (const bare of example ? [true, false] : [true]) {
    const { instruction, values } = build({ quotes: false, bare });
    const phrase = isLiteral(instruction, textsOf(values), step.isOutcome);
    if (phrase) return { kind: phrase === 'checks' ? 'assert' : 'act', instruction, values, literal: true };
  }
  return freeForm;
}
