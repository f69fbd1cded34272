// Slips that Cucumber accepts, and that would let a test pass without doing what it says.
import { dialects, type Dialect } from '@cucumber/gherkin';
import type { GherkinDocument, Location, Scenario } from '@cucumber/messages' with {
  'resolution-mode': 'import',
};
import { UsageError, quoteAll } from '../core/errors.js';
import { shown } from '../core/files.js';
import { editDistance } from '../core/labels.js';

interface Slip {
  /** Its line, or the text of a description's line below that one. */
  line: number;
  text?: string;
  cause: string;
  advice: string;
}

type Described = { description: string; location: Location };

/** English words that are one letter from a keyword. They begin a step only where a subject follows. */
const NEAR_WORDS = /^(the[ym]?|th[ai]n|[th]en|gives?)$/i;
const SUBJECT = /^(I|we|he|she|they|there|the|an?|my)\b/;

const plainly = (line: string) => line.trim().replace(/:?\s+/g, ' ').toLowerCase();
const worded = (keywords: readonly string[]) => keywords.filter((keyword) => keyword !== '* ');
const sorted = (word: string) => [...word].sort().join('');

function isTypoOf(word: string, keyword: string, most = 1): boolean {
  const [a, b] = [word.toLowerCase(), keyword.trim().toLowerCase()];
  const distance = Math.abs(a.length - b.length) > most ? Infinity : editDistance(a, b);
  return b.length > 3 && (distance <= most || (distance === 2 && sorted(a) === sorted(b)));
}

function keywordOf(line: string, keywords: readonly string[]): string | undefined {
  return worded(keywords).find((keyword) => plainly(line).startsWith(keyword.toLowerCase()));
}

function mistypedKeyword(line: string, { given, when, then }: Dialect): string | undefined {
  const [, word = '', rest = ''] = /^\s*(\p{Lu}\p{L}*)\s+(.*)/u.exec(line) ?? [];
  if (NEAR_WORDS.test(word) && !SUBJECT.test(rest)) return undefined;
  return worded([...given, ...when, ...then]).find((keyword) => isTypoOf(word, keyword));
}

/** A mistyped first step is taken for a description. */
function lostStep({ description, location }: Described, dialect: Dialect): Slip | undefined {
  const { given, when, then, and, but } = dialect;
  const lines = description.split('\n');
  for (const [at, text] of lines.entries()) {
    // A title or a sentence that wraps may well go on with "and", and a sentence with "when" too.
    const opens = /^\s*$|[.!?]\s*$/.test(lines[at - 1] ?? '');
    const keyword =
      opens &&
      (keywordOf(text, [
        ...given,
        ...when,
        ...then,
        ...(at > 0 || /^\s*\p{Lu}/u.test(text) ? [...and, ...but] : []),
      ]) ??
        mistypedKeyword(text, dialect));
    if (keyword)
      return {
        line: location.line,
        text,
        cause: 'this looks like a step, but would be read as a description.',
        advice: `Start it with "${keyword}", in that letter case and with a plain space. If it is a description, reword it.`,
      };
  }
  return undefined;
}

/** So is a mistyped heading, with all its steps. */
function lostScenario({ description, location }: Described, dialect: Dialect): Slip | undefined {
  const { scenario, scenarioOutline, background, given, when, then } = dialect;
  const lines = description.split('\n');
  const lastStep = lines.findLastIndex((line) =>
    worded([...given, ...when, ...then]).some((keyword) => line.trim().startsWith(keyword)),
  );
  for (const text of lines.slice(0, Math.max(lastStep, 0))) {
    const heads = [text.split(':')[0]?.trim() ?? '', /\S+/.exec(text)?.[0] ?? ''];
    const keyword = [...scenarioOutline, ...scenario, ...background].find((each) =>
      heads.some((head) => isTypoOf(head, each, 2)),
    );
    if (keyword)
      return {
        line: location.line,
        text,
        cause: 'this looks like a scenario, but would be read as a description, with its steps.',
        advice: `Start it with "${keyword}:". If it is a description, reword it.`,
      };
  }
  return undefined;
}

/** Markup such as <b> is no placeholder, so one counts as mistyped only beside a column that it may mean. */
function unfilledPlaceholder(
  { keyword, name, steps, examples }: Scenario,
  dialect: Dialect,
): Slip | undefined {
  if (examples.length === 0 && !dialect.scenarioOutline.includes(keyword)) return undefined;
  const used = steps.flatMap(({ text, docString, dataTable, location: { line } }) =>
    [
      text,
      docString?.content ?? '',
      ...(dataTable?.rows ?? []).flatMap(({ cells }) => cells.map(({ value }) => value)),
    ]
      .flatMap((each) => [...each.matchAll(/<([^<>\n]{1,80})>/g)])
      .map(([, placeholder = '']) => ({ line, placeholder })),
  );
  const [first] = used;
  if (first && examples.every(({ tableBody }) => tableBody.length === 0))
    return {
      line: first.line,
      cause: `nothing fills <${first.placeholder}>, since the outline has no examples.`,
      advice: 'Add an Examples table with a header and at least one row.',
    };
  for (const { tableHeader } of examples) {
    const columns = tableHeader?.cells.map(({ value }) => value) ?? [];
    const isIdle = (column: string) =>
      !name.includes(`<${column}>`) && !used.some(({ placeholder }) => placeholder === column);
    const unfilled = used.find(
      ({ placeholder }) =>
        !columns.includes(placeholder) &&
        !used.some((other) => other.placeholder === `/${placeholder.split(' ')[0]}`) &&
        !placeholder.includes('/') &&
        columns.some((column) => isIdle(column) || isTypoOf(placeholder.trim(), column, 2)),
    );
    if (unfilled)
      return {
        line: unfilled.line,
        cause: `<${unfilled.placeholder}> is no column of its examples.`,
        advice: `The columns: ${quoteAll(columns)}`,
      };
  }
  return undefined;
}

export function refuseSlips({ feature }: GherkinDocument, file: string, source: string): void {
  const dialect = feature && dialects[feature.language];
  if (!dialect) return;
  const rules = feature.children.flatMap(({ rule }) => rule ?? []);
  const children = feature.children.flatMap((child) => child.rule?.children ?? child);
  const blocks = children.flatMap(({ background, scenario }) => background ?? scenario ?? []);
  const slip = [
    ...[feature, ...rules, ...blocks].map((node) => lostScenario(node, dialect)),
    ...blocks.map((node) => lostStep(node, dialect)),
    ...children.map(({ scenario }) => scenario && unfilledPlaceholder(scenario, dialect)),
  ].find(Boolean);
  if (!slip) return;
  const below = slip.text === undefined ? [] : source.split('\n').slice(slip.line);
  const line = slip.line + below.findIndex((each) => each.trim() === slip.text?.trim()) + 1;
  throw new UsageError(`${shown(file)}:${line}: ${slip.cause}`, [slip.advice]);
}
