import path from 'node:path';
import { UsageError } from '../core/errors.js';
import { filesUnder } from '../core/files.js';
import type { Step } from '../core/steps.js';
import { asTemplate, paramsInData } from '../core/template.js';
import { readYaml } from '../core/yaml-file.js';
import { readCorpus, type Corpus } from './corpus.js';
import { locatorFor, readingFor } from './locators.js';
import { manifestSchema, type ToolParam, type ToolSource } from './manifest.js';
import { parseQuery } from './query.js';
import { fault, unknownName, type Place } from './source.js';

export interface Guidance {
  tool: string;
  reason?: string;
  when: 'now' | 'after_navigation';
  view?: string;
}

export interface Tool {
  name: string;
  description: string;
  params: ToolParam[];
  phrases: string[];
  view?: string;
  /** Waits for the tool's view. */
  opening: Step[];
  /** The steps are skipped when this yields `skipsWhen`. */
  guard?: Step & { do: 'read' };
  skipsWhen?: boolean;
  /** `needs` names the optional params without which a step is left out. */
  steps: (Step & { needs?: string[] })[];
  /** Yields `{ value }` or `{ items }`. */
  returns?: Step & { do: 'read' };
  guidance: Guidance[];
  /** Why it cannot be used. The other tools can. */
  fault?: UsageError;
}

export interface Toolbox extends Corpus {
  name: string;
  tools: Map<string, Tool>;
}

const VIEW_TIMEOUT = 5000;

function compileTool(source: ToolSource, corpus: Corpus, at: (...path: PropertyKey[]) => Place): Tool {
  const viewNamed = (name: string, place: Place) => {
    const view = corpus.views.find((each) => each.name === name);
    if (!view)
      throw unknownName(
        place,
        'view',
        name,
        corpus.views.map((each) => each.name),
      );
    return view;
  };
  const template = (text: string, place: Place) =>
    text
      .split(/\{\{\s*(\w+)\s*\}\}/)
      .map((part, index) => {
        if (index % 2 && !source.params.some(({ name }) => name === part))
          throw unknownName(
            place,
            'param',
            part,
            source.params.map(({ name }) => name),
          );
        return index % 2 ? `{${part}}` : asTemplate(part);
      })
      .join('');
  const start =
    source.ensure_view === undefined ? undefined : viewNamed(source.ensure_view, at('ensure_view'));
  let view = start;
  const locate = (text: string, place: Place) => {
    // A step may have led to another view, so those of the others come after this one's.
    const roots = [
      ...new Set([
        ...(view?.components ?? corpus.globals),
        ...corpus.views.flatMap(({ components }) => components),
      ]),
    ];
    try {
      const query = parseQuery(text);
      const own = (all: typeof roots) => locatorFor(query, all, (value) => template(value, place), place);
      const [first] = query.parts;
      return view &&
        JSON.stringify(view.components, ['name', 'children']).includes(JSON.stringify(first?.name))
        ? own(view.components)
        : own(roots);
    } catch (error) {
      throw error instanceof SyntaxError ? fault(place, error.message) : error;
    }
  };

  const guarded = source.guard?.present ?? source.guard?.absent;
  const guard = guarded && locate(guarded.query, at('guard')).locator;
  const optional = source.params.filter(({ required }) => !required).map(({ name }) => name);
  const steps = source.steps.map((given, index): Tool['steps'][number] => {
    const place = at('steps', index);
    const { click, fill, keypress, goto, navigate, wait_for: wait } = given;
    const target = (query: string) => {
      const { locator } = locate(query, place);
      // A hidden twin is not a second match, though an index counts all.
      return locator.at(-1)?.nth === undefined
        ? [...locator.slice(0, -1), { ...locator.at(-1), visible: true as const }]
        : locator;
    };
    const nextView = navigate?.view ?? wait?.view;
    if (nextView !== undefined) view = viewNamed(nextView, place);
    const step: Step = click
      ? { do: 'click', on: target(click.query) }
      : fill
        ? { do: 'fill', on: target(fill.query), value: template(fill.value, place) }
        : keypress
          ? { do: 'press', key: template(keypress.key, place) }
          : goto
            ? { do: 'goto', url: template(goto.url, place) }
            : wait?.query
              ? { do: 'waitFor', on: locate(wait.query, place).locator, timeout: wait.timeout_ms }
              : { do: 'waitFor', route: view?.route, timeout: wait?.timeout_ms ?? VIEW_TIMEOUT };
    if (wait && !wait.query && !wait.view) throw fault(place, 'wait_for needs a query or a view.');
    const condition = given.when ?? (click ?? fill ?? keypress ?? goto ?? navigate ?? wait)?.when;
    const needs = [...new Set(paramsInData(step))].filter((name) => optional.includes(name));
    // Nothing was recorded of what the step sets off, so unless the tool says what to wait for, its requests are awaited.
    const settles = (click || keypress) && !source.steps[index + 1]?.wait_for;
    return {
      ...step,
      ...(settles && { effects: ['requests' as const] }),
      when: condition === undefined ? undefined : template(condition, place),
      needs: needs.length > 0 ? needs : undefined,
    };
  });

  const { value, list } = source.returns ?? {};
  const read = value ?? (list && { query: list.rows });
  const found = read && locate(read.query, at('returns'));
  const property = (name: string, on: Parameters<typeof readingFor>[2]) =>
    readingFor((found as NonNullable<typeof found>).component, name, on, at('returns'));
  const fields =
    found &&
    (value
      ? { value: property(value.property, found.locator) }
      : {
          items: {
            each: found.locator,
            item: {
              fields: Object.fromEntries(
                Object.entries(list?.fields ?? {}).map(([key, name]) => [key, property(name, [])]),
              ),
            },
          },
        });
  if (source.mode === 'live' && steps.length === 0 && !fields)
    throw fault(at(), `the tool "${source.name}" needs a step or returns.`);
  for (const [index, phrase] of source.phrases.entries())
    template(phrase.replace(/\{(\w+)\}/g, '{{$1}}'), at('phrases', index));
  return {
    name: source.name,
    description: source.description,
    params: source.params,
    phrases: source.phrases,
    view: start?.name,
    opening:
      start && steps[0]?.do !== 'goto' ? [{ do: 'waitFor', route: start.route, timeout: VIEW_TIMEOUT }] : [],
    guard: guard && { do: 'read', reading: { on: guard, as: 'exists' }, afterRest: true },
    skipsWhen: guard && source.guard?.present !== undefined,
    steps,
    returns: fields && { do: 'read', reading: { fields: fields as never }, afterRest: true },
    guidance: [],
  };
}

function orFault<T>(work: () => T): T | UsageError {
  try {
    return work();
  } catch (error) {
    if (error instanceof UsageError) return error;
    throw error;
  }
}

function toolFrom(
  source: ToolSource,
  corpus: Corpus | UsageError,
  at: (...path: PropertyKey[]) => Place,
): Tool {
  const tool = corpus instanceof UsageError ? corpus : orFault(() => compileTool(source, corpus, at));
  const { name, description, params, phrases } = source;
  return tool instanceof UsageError
    ? { name, description, params, phrases, opening: [], steps: [], guidance: [], fault: tool }
    : tool;
}

export function requireSound({ name, fault: cause }: Tool): void {
  if (cause) throw new UsageError(`The tool "${name}" cannot be used. ${cause.headline}`, cause.details);
}

/** Compiles a tool layer and its corpus to steps. Gives nothing where there is no tool layer. */
export function readToolbox(dir: string): Toolbox | undefined {
  const files = filesUnder(dir, /\.ya?ml$/).map((file) => {
    const yaml = readYaml(file);
    return {
      ...yaml.as(manifestSchema),
      at:
        (...keys: PropertyKey[]) =>
        () =>
          yaml.where(keys),
    };
  });
  if (files.length === 0) return undefined;
  const corpus = orFault(() =>
    readCorpus(path.resolve(dir, files.find((file) => file.corpus)?.corpus ?? '../.sightmap')),
  );
  const tools = new Map<string, Tool>();
  for (const file of files) {
    for (const [index, source] of file.tools.entries()) {
      if (tools.has(source.name))
        throw fault(file.at('tools', index), `the tool "${source.name}" is declared twice.`);
      // A tool in `api` mode has nothing to carry out in a browser.
      if (source.mode === 'live')
        tools.set(
          source.name,
          toolFrom(source, corpus, (...keys) => file.at('tools', index, ...keys)),
        );
    }
  }
  const declared = new Set(files.flatMap((file) => file.tools.map(({ name }) => name)));
  for (const file of files) {
    for (const [index, { steps }] of file.journeys.entries()) {
      for (const [at, { tool: name, reason }] of steps.entries()) {
        if (!declared.has(name))
          throw unknownName(file.at('journeys', index, 'steps', at), 'tool', name, declared);
        const [before, next] = [tools.get(steps[at - 1]?.tool ?? ''), tools.get(name)];
        if (!before || !next || before.guidance.some(({ tool }) => tool === name)) continue;
        const moves = next.view !== undefined && next.view !== before.view;
        before.guidance.push({
          tool: name,
          reason,
          when: moves ? 'after_navigation' : 'now',
          view: moves ? next.view : undefined,
        });
      }
    }
  }
  const known = corpus instanceof UsageError ? { views: [], globals: [] } : corpus;
  return { ...known, name: files.find((file) => file.name)?.name ?? 'site', tools };
}

const toolboxes = new Map<string, Toolbox | undefined>();

export function toolboxIn(dir: string): Toolbox | undefined {
  if (!toolboxes.has(dir)) toolboxes.set(dir, readToolbox(dir));
  return toolboxes.get(dir);
}
