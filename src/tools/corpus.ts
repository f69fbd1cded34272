import * as z from 'zod';
import { UsageError } from '../core/errors.js';
import { filesUnder, shown } from '../core/files.js';
import { readYaml } from '../core/yaml-file.js';
import { onRoute } from '../runtime/addresses.js';
import { fault, unknownName, type Place } from './source.js';

const MOST_COMPONENTS = 200_000;
const DEEPEST = 50;

const FROM = ['dom.text', 'dom.raw_text', 'dom.attr', 'dom.state', 'component', 'component.exists'] as const;

/** The older spelling of an extractor is one string. */
function fromString(extract: unknown): unknown {
  if (typeof extract !== 'string') return extract;
  if (extract === 'text' || extract === 'raw_text') return { from: `dom.${extract}` };
  const [, prefix, path = extract] = /^(attr=|exists:)(.+)$/.exec(extract) ?? [];
  return {
    from:
      prefix === 'attr='
        ? 'dom.attr'
        : prefix
          ? 'component.exists'
          : /^\w+(\[\])?(\.\w+(\[\])?)+$/.test(extract)
            ? 'component'
            : extract,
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
  properties: z
    .array(z.object({ name: z.string().regex(/^[a-z][a-z0-9_]*$/), extract: extractor }))
    .nullish(),
  children: entries,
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
  properties: Map<string, Extractor>;
  children: Component[];
  place: Place;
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
  const files = filesUnder(dir, /\.ya?ml$/).map((file) => {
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
    const ref = (entry.data as { $ref?: string } | null)?.$ref;
    if (ref !== undefined) {
      const target = referable.get(ref);
      if (!target)
        throw unknownName(entry.at(), 'component to refer to named', String(ref), referable.keys());
      if (trail.some(({ data }) => data === target.data))
        throw fault(entry.at(), `the reference to "${ref}" leads back to itself.`);
      return build(target, trail);
    }
    const parsed = componentSchema.safeParse(entry.data);
    const [issue] = parsed.error?.issues ?? [];
    if (!parsed.success)
      throw fault(entry.at(issue?.path), `${issue?.path.join('.') || 'component'}: ${issue?.message}`);
    const { name, selector, properties, children } = parsed.data;
    return {
      name,
      selectors: selector,
      properties: new Map(properties?.map((property) => [property.name, property.extract])),
      children: below(entry, ['children'], children).map((child) => build(child, [...trail, entry])),
      place: entry.at(),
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
