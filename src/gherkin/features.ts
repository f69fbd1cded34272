import {
  AstBuilder,
  GherkinClassicTokenMatcher,
  GherkinInMarkdownTokenMatcher,
  Parser,
  compile,
} from '@cucumber/gherkin';
import type {
  Examples,
  GherkinDocument,
  Pickle,
  PickleStep,
  Scenario as ScenarioNode,
  Step as StepNode,
  TableRow,
} from '@cucumber/messages' with { 'resolution-mode': 'import' };
import { UsageError, messageOf } from '../core/errors.js';
import { readText, shown } from '../core/files.js';
import { refuseSlips } from './slips.js';

export interface ScenarioStep {
  keyword: string;
  text: string;
  /** As written, with the placeholders of an outline. */
  source: string;
  line: number;
  column: number;
  isOutcome: boolean;
  /** It comes from the feature's own Background. */
  inBackground: boolean;
  table?: string[][];
  docString?: string;
}

export interface Scenario {
  /** Unique in its feature, and unchanged when other scenarios move. */
  title: string;
  line: number;
  tags: string[];
  steps: ScenarioStep[];
  /** For a row of an outline: its values, and what the rows share. */
  example?: { outline: string; values: Record<string, string> };
  pickle: Pickle;
  document: GherkinDocument;
}

export interface Feature {
  file: string;
  name: string;
  scenarios: Scenario[];
}

const MOST_SCENARIOS = 50_000;

/** Word processors and chat put a no-break space after a keyword. Doc strings stay as they are. */
const withPlainSpaces = (text: string) =>
  text.replace(/("""|```)[^]*?\1|^[ \t\u00a0]*[^\s|#@"]+[\u00a0\u202f]/gm, (found, fence?: string) =>
    fence ? found : found.replace(/[\u00a0\u202f]/g, ' '),
  );

function parse(file: string, text: string, newId: () => string): GherkinDocument {
  const matcher = file.endsWith('.md')
    ? new GherkinInMarkdownTokenMatcher()
    : new GherkinClassicTokenMatcher();
  try {
    return new Parser(new AstBuilder(newId), matcher).parse(text);
  } catch (error) {
    const faults = (error as { errors?: Error[] }).errors ?? [error];
    const [first = '', ...more] = faults.map((fault) =>
      messageOf(fault).replace(/^\((\d+):-?\d+\): /, (_, line: string) => `${shown(file)}:${line}: `),
    );
    throw new UsageError(first.startsWith(shown(file)) ? first : `${shown(file)}:1: ${first}`, more);
  }
}

function indexNodes(document: GherkinDocument) {
  const steps = new Map<string, { node: StepNode; inBackground: boolean }>();
  const scenarios = new Map<string, { node: ScenarioNode; rule?: string }>();
  const rows = new Map<string, { node: TableRow; examples: Examples }>();
  for (const child of document.feature?.children ?? []) {
    for (const { background, scenario } of child.rule?.children ?? [child]) {
      for (const node of (background ?? scenario)?.steps ?? [])
        steps.set(node.id, { node, inBackground: background !== undefined && !child.rule });
      if (scenario) scenarios.set(scenario.id, { node: scenario, rule: child.rule?.name });
      for (const examples of scenario?.examples ?? [])
        for (const node of examples.tableBody) rows.set(node.id, { node, examples });
    }
  }
  return { steps, scenarios, rows };
}

export function readFeature(file: string): Feature {
  let lastId = 0;
  const newId = () => String(++lastId);
  const text = withPlainSpaces(readText(file).normalize());
  const document = { ...parse(file, text, newId), uri: shown(file) };
  refuseSlips(document, file, text);
  const nodes = indexNodes(document);
  if (nodes.rows.size + nodes.scenarios.size > MOST_SCENARIOS)
    throw new UsageError(`${shown(file)} holds more than ${MOST_SCENARIOS} scenarios.`);
  const counts = new Map<string, number>();

  const scenarios = compile(document, file, newId).map((pickle): Scenario => {
    const [scenarioId = '', rowId = ''] = pickle.astNodeIds;
    const { node, rule } = nodes.scenarios.get(scenarioId) as { node: ScenarioNode; rule?: string };
    const row = nodes.rows.get(rowId);
    const values =
      row &&
      Object.fromEntries(
        (row.examples.tableHeader?.cells ?? []).map(({ value }, index) => [
          value,
          row.node.cells[index]?.value ?? '',
        ]),
      );
    const block = row && (row.examples.name || row.examples.tags.map(({ name }) => name.slice(1)).join(' '));
    const shownValues =
      values &&
      `(${block ? `${block}: ` : ''}${Object.entries(values)
        .map(([name, value]) => `${name}=${value.slice(0, 60)}`)
        .join(', ')})`;
    const title = [rule && `${rule}:`, pickle.name || node.keyword, shownValues]
      .filter(Boolean)
      .join(' ')
      .replace(/\s+/g, ' ');
    const count = (counts.get(title) ?? 0) + 1;
    counts.set(title, count);

    let isOutcome = false;
    const toStep = ({ astNodeIds: [id = ''], text, type, argument }: PickleStep): ScenarioStep => {
      const { node: step, inBackground } = nodes.steps.get(id) as { node: StepNode; inBackground: boolean };
      // A "*" step goes on with what came before it.
      if (String(type) !== 'Unknown') isOutcome = String(type) === 'Outcome';
      const table = argument?.dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value));
      const { line, column = 1 } = step.location;
      return {
        keyword: step.keyword,
        text,
        source: step.text,
        line,
        column,
        isOutcome,
        inBackground,
        table,
        docString: argument?.docString?.content,
      };
    };
    return {
      title: count > 1 ? `${title} #${count}` : title,
      line: (row?.node ?? node).location.line,
      tags: [...new Set(pickle.tags.map(({ name }) => name))],
      steps: pickle.steps.map(toStep),
      example: values && { outline: scenarioId, values },
      pickle,
      document,
    };
  });
  return { file, name: document.feature?.name ?? '', scenarios };
}
