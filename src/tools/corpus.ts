import * as z from 'zod';
import { UsageError } from '../core/errors.js';
import { filesUnder, relativePath, shown } from '../core/files.js';
import { readYaml } from '../core/yaml-file.js';
import { onRoute } from '../runtime/addresses.js';
import { fault, unknownName, type Place } from './source.js';

const MOST_COMPONENTS = 200_000;
const DEEPEST = 50;
const TOOLING = /(^|\/)((config|survey)\.yaml$|(review|snapshots)\/)/;

const FROM = [
  'dom.text',
  'dom.raw_text',
  'dom.attr',
  'dom.state',
  'component',
  'component.exists',
  'css',
] as const;

/** The older spelling of an extractor is one string, which may be the selector of a part. */
function fromString(extract: unknown): unknown {
  if (typeof extract !== 'string') return extract;
  if (extract === 'text' || extract === 'raw_text') return { from: `dom.${extract}` };
  if (/^(inner_text|text_only)$/.test(extract)) return { from: 'dom.text' };
  const [, prefix, path = extract] = /^(attr=|exists:)(.+)$/.exec(extract) ?? [];
  return {
    from:
      prefix === 'attr='
        ? 'dom.attr'
        : prefix
          ? 'component.exists'
          : /^\w+(\[\])?(\.\w+(\[\])?)+$/.test(extract)
            ? 'component'
            : /^[a-z_]+$/.test(extract) && extract.includes('_')
              ? extract
              : 'css',
    path,
  };
}

const extractor = z.preprocess(
  fromString,
  z.object({
    from: z.enum(FROM),
    path: z.string().optional(),
    pattern: z.string().optional(),
    join: z.string().optional(),
  }),
);
const entries = z.array(z.unknown()).nullish();
const componentSchema = z.object({
  name: z.string().min(1),
  selector: z.union([
    z
      .string()
      .min(1)
      .transform((one) => [one]),
    z.array(z.string()).min(1),
  ]),
  properties: z.array(z.looseObject({ name: z.string() })).nullish(),
  children: entries,
});
const propertySchema = z.object({
  extract: extractor,
  transform: z.undefined('is no longer part of the format; use a pattern').optional(),
});
const fileSchema = z.object({
  version: z.literal(1),
  views: z
    .array(z.object({ name: z.string(), route: z.string(), url: z.string().optional(), components: entries }))
    .nullish(),
  components: entries,
  definitions: entries,
});

export type Extractor = z.infer<typeof extractor>;

export interface Component {
  name: string;
  selectors: string[];
  properties: Map<string, Extractor | UsageError>;
  children: Component[];
  place: Place;
  /** It is raised only for a tool that uses the component. */
  fault?: UsageError;
}

export interface View {
  name: string;
  route: string;
  url?: string;
  /** Its own components and the global ones. */
  components: Component[];
}

export interface Corpus {
  views: View[];
  globals: Component[];
}

interface Entry {
  data: unknown;
  at: (path?: PropertyKey[]) => Place;
}

const below = (entry: Pick<Entry, 'at'>, path: PropertyKey[], items: unknown[] | null | undefined): Entry[] =>
  (items ?? []).map((data, index) => ({ data, at: (more = []) => entry.at([...path, index, ...more]) }));

export function readCorpus(dir: string): Corpus {
  const isContent = (file: string) => !TOOLING.test(relativePath(dir, file));
  const files = filesUnder(dir, /\.ya?ml$/)
    .filter(isContent)
    .map((file) => {
      const yaml = readYaml(file);
      return {
        ...yaml.as(fileSchema),
        at:
          (path: PropertyKey[] = []) =>
          () =>
            yaml.where(path),
      };
    });
  if (files.length === 0) throw new UsageError(`There is no corpus in ${shown(dir)}.`);
  const globalEntries = files.flatMap((file) => below(file, ['components'], file.components));
  const referable = new Map<string, Entry>();
  for (const entry of files.flatMap((file) => [
    ...below(file, ['components'], file.components),
    ...below(file, ['definitions'], file.definitions),
  ])) {
    const name = (entry.data as { name?: string } | null)?.name;
    if (name && !referable.has(name)) referable.set(name, entry);
  }

  let count = 0;
  const build = (entry: Entry, trail: Entry[]): Component => {
    if (++count > MOST_COMPONENTS || trail.length > DEEPEST)
      throw fault(entry.at(), `the corpus expands past ${MOST_COMPONENTS} components or ${DEEPEST} levels.`);
    const { $ref: ref, name: given } = (entry.data ?? {}) as { $ref?: string; name?: string };
    const base = { name: String(ref ?? given), place: entry.at() };
    const broken = (cause: UsageError) => ({
      ...base,
      selectors: [],
      properties: new Map(),
      children: [],
      fault: cause,
    });
    if (ref !== undefined) {
      const target = referable.get(ref);
      if (!target)
        return broken(unknownName(entry.at(), 'component to refer to named', String(ref), referable.keys()));
      if (trail.some(({ data }) => data === target.data))
        return broken(fault(entry.at(), `the reference to "${ref}" leads back to itself.`));
      return build(target, trail);
    }
    const faultIn = ({ issues: [issue] }: z.ZodError, ...above: PropertyKey[]) => {
      const path = [...above, ...(issue?.path ?? [])];
      return fault(entry.at(path), `${path.join('.') || 'component'}: ${issue?.message}`);
    };
    const parsed = componentSchema.safeParse(entry.data);
    if (!parsed.success) return broken(faultIn(parsed.error));
    const { selector, properties, children } = parsed.data;
    return {
      ...base,
      selectors: selector,
      properties: new Map(
        properties?.map((property, index) => {
          const read = propertySchema.safeParse(property);
          return [property.name, read.success ? read.data.extract : faultIn(read.error, 'properties', index)];
        }),
      ),
      children: below(entry, ['children'], children).map((child) => build(child, [...trail, entry])),
    };
  };

  const globals = globalEntries.map((entry) => build(entry, []));
  const views = files.flatMap((file) =>
    (file.views ?? []).map((view, index) => {
      const own = below(file, ['views', index, 'components'], view.components).map((entry) =>
        build(entry, []),
      );
      const names = new Set(own.map(({ name }) => name));
      return { ...view, components: [...own, ...globals.filter(({ name }) => !names.has(name))] };
    }),
  );
  return { views, globals };
}

export function faultsIn({ views, globals }: Corpus): UsageError[] {
  const of = ({ fault: own, properties, children }: Component): UsageError[] => [
    ...(own ? [own] : []),
    ...[...properties.values()].filter((each) => each instanceof UsageError),
    ...children.flatMap(of),
  ];
  return [...new Set([...globals, ...views.flatMap(({ components }) => components)])].flatMap(of);
}

function specificity(route: string): number {
  const [path = '', query] = route.split('?');
  const score = (part: string) =>
    part === '**' ? 0 : part.includes('*') || part === '' ? 1 : part.startsWith(':') ? 2 : 3;
  const segments = path.split('/').filter(Boolean);
  return [...segments, ...new URLSearchParams(query).values()].reduce(
    (sum, part) => sum + score(part),
    segments.length === 0 ? 1 : 0,
  );
}

/** The view whose route fits an address best. The first declared wins a tie. */
export function viewAt<T extends Pick<View, 'route'>>(views: T[], url: string): T | undefined {
  return views
    .filter(({ route }) => URL.canParse(url) && onRoute(route)(new URL(url)))
    .sort((a, b) => specificity(b.route) - specificity(a.route))[0];
}
