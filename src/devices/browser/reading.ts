import type { ReadField } from '../../core/decisions.js';
import { Rejection, UsageError, quoteAll } from '../../core/errors.js';
import type { Locator, Reading } from '../../core/steps.js';
import { asTemplate } from '../../core/template.js';
import { escapeRegExp, sameLabel } from '../../core/text.js';
import type { Frame } from '../../loop/surface.js';
import { labelsIn } from '../../resolve/labels.js';
import { listShape } from '../../resolve/list-shape.js';
import { scopeAround } from '../../resolve/picks.js';
import { operatedAt } from '../../resolve/point.js';
import { isToggle } from '../../screen/kinds.js';
import type { ScreenNode, Tree } from '../../screen/tree.js';
import { nodesShowing, pointOf, shownBy } from './evidence.js';
import { locatePointed, type Recorder } from './locate.js';
import { nodeAt } from './page-tree.js';

interface JsonSchema {
  type?: string | string[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  anyOf?: JsonSchema[];
}
type Leaf = Extract<Reading, { as: string }>;
interface Found {
  node: ScreenNode;
  text: string;
  /** All that the element shows. */
  whole: string;
  toggle: boolean;
}

/** How many characters on either side of a value say where it stands. */
const CONTEXT = 40;

const typeOf = (schema: JsonSchema): string | undefined =>
  [schema.type ?? schema.anyOf?.map(typeOf)].flat().find((type) => type && type !== 'null');
const below = (path: string, key: string | number) => (path ? `${path}.${key}` : String(key));

/** How to get a value out of its element's text, without keeping the value. */
function ruleFor(schema: JsonSchema, samples: Found[], values: string[], someLackIt = false): Leaf {
  const type = typeOf(schema);
  const [{ text, whole, toggle }] = samples as [Found];
  if (type === 'boolean') {
    // "In stock" and "Out of stock" stand in the same element, so that it is there says nothing.
    const isBadge = someLackIt && samples.every((sample) => sample.whole === whole);
    if (toggle || isBadge) return { as: toggle ? 'checked' : 'exists' };
    throw new UsageError('reads a boolean only from a checkbox, a switch, or a badge that some rows lack.', [
      `Extract the text, here ${quoteAll([whole])}, and compare it in the test.`,
    ]);
  }
  const isNumber = type === 'number' || type === 'integer';
  const comma = isNumber && samples.some((sample) => /\d,\d{1,2}(?!\d)/.test(sample.text)) ? true : undefined;
  const isAlone = (sample: Found) =>
    isNumber ? sample.whole.match(/\d[\d.,]*/g)?.length === 1 : sameLabel(sample.whole, sample.text);
  if (samples.every(isAlone)) return { as: isNumber ? 'number' : 'text', comma };
  const at = whole.search(new RegExp(`(?<![\\p{L}\\d.,])${escapeRegExp(text)}`, 'iu'));
  const fixed = (part: string) =>
    values
      .reduce((rest, value) => rest.replaceAll(value, '\0'), part)
      .split('\0')
      .map((piece) => escapeRegExp(piece).replace(/\d+(?:(?:\\\.|,)\d+)*/g, '[\\d.,]+'))
      .join('.+?');
  const [before, after] = [whole.slice(0, at), whole.slice(at + text.length)];
  const start = before.length > CONTEXT ? fixed(before.slice(-CONTEXT)) : `^${fixed(before)}`;
  const end = after.length > CONTEXT ? fixed(after.slice(0, CONTEXT)) : `${fixed(after)}$`;
  return {
    as: isNumber ? 'number' : 'text',
    pattern: `${start}(.+?)${end}`,
    comma,
  };
}

/** Finds where each value that a model read stands, so that replay can read fresh ones there. */
export class ReadingBuilder {
  private readonly byPath: Map<string, ReadField>;
  private readonly values: string[];

  constructor(
    private readonly recorder: Recorder,
    private readonly tree: Tree,
    fields: ReadField[],
    private readonly frame: Frame,
  ) {
    this.byPath = new Map(
      fields.map((field) => [field.path.replace(/\[(\d+)\]/g, '.$1').replace(/^[$.]+/, ''), field]),
    );
    this.values = fields.map(({ text }) => text.trim()).filter(Boolean);
  }

  async build(schema: JsonSchema, path = '', optional = false): Promise<Reading | undefined> {
    if (typeOf(schema) === 'array') return this.list(schema.items ?? {}, path);
    if (typeOf(schema) === 'object') {
      const fields: Record<string, Reading> = {};
      for (const [key, inner] of Object.entries(schema.properties ?? {})) {
        const field = await this.build(inner, below(path, key), !schema.required?.includes(key));
        if (field) fields[key] = field;
      }
      return { fields };
    }
    const found = await this.find(path === '' ? ([...this.byPath.keys()][0] ?? '') : path, schema, new Map());
    if (!found && optional) return undefined;
    if (!found) throw new Rejection('evidence', `give the text and the place of "${path || 'the value'}".`);
    const on = await this.locate(found.node);
    if (!on)
      throw new Rejection('evidence', `the place of "${path}" cannot be found again without its value.`);
    const rule = ruleFor(schema, [found], this.values);
    return { on, ...rule, optional: optional && rule.as === 'text' ? true : undefined };
  }

  /** A value that nothing else finds is known by the label before it. */
  private async locate(node: ScreenNode): Promise<Locator | undefined> {
    const caption = node.parent && labelsIn(node.parent).findLast(({ start, text }) => start.order < node.order && !this.values.includes(text));
    const scope = caption && scopeAround(node, { row: caption.text });
    const byCaption = scope && (await locatePointed(this.recorder, node, { valueFree: true, scopes: [scope] }));
    return byCaption ?? locatePointed(this.recorder, node, { valueFree: true });
  }

  /** `taken` counts the texts already placed, so that equal values with no point go to successive places. */
  private async find(
    path: string,
    schema: JsonSchema,
    taken: Map<string, number>,
  ): Promise<Found | undefined> {
    const field = this.byPath.get(path);
    if (!field) return undefined;
    const point = pointOf(field, this.frame);
    const text = field.text.trim();
    const skip = point ? 0 : (taken.get(text) ?? 0);
    taken.set(text, skip + 1);
    const hit = typeOf(schema) === 'boolean' && point ? await nodeAt(this.tree.root, point) : undefined;
    const all = hit && point ? [operatedAt(hit, point) ?? hit] : nodesShowing(this.tree, text, point);
    const node = all[skip];
    if (!node)
      throw new Rejection(
        'evidence',
        `"${text.slice(0, 60)}" is not on the page; copy the text exactly as it is shown.`,
      );
    if (!point && all.length > 1 && !/\d/.test(path))
      throw new Rejection('evidence', `"${text.slice(0, 60)}" is in several places; give x and y.`);
    return { node, text, whole: node.options ? text : shownBy(node), toggle: isToggle(node) };
  }

  private async list(item: JsonSchema, path: string): Promise<Reading> {
    const columns: [string | undefined, JsonSchema][] =
      typeOf(item) === 'object' ? Object.entries(item.properties ?? {}) : [[undefined, item]];
    if (columns.some(([, schema]) => /^(array|object)$/.test(typeOf(schema) ?? ''))) {
      throw new UsageError('reads lists of values or of flat objects only.', [
        'Extract a nested list in a call of its own.',
      ]);
    }
    const rows: (Found | undefined)[][] = [];
    const taken = new Map<string, number>();
    for (let index = 0; index < 6; index++) {
      const row: (Found | undefined)[] = [];
      for (const [key, schema] of columns)
        row.push(
          await this.find(
            key === undefined ? below(path, index) : below(below(path, index), key),
            schema,
            taken,
          ),
        );
      if (row.some(Boolean)) rows.push(row);
    }
    if (rows.length === 0)
      throw new Rejection(
        'evidence',
        `give at least one item of "${path || 'the list'}", with paths like ${below(below(path, 0), columns[0]?.[0] ?? '')}`,
      );
    const shape = listShape(rows.map((row) => row.map((found) => found?.node)));
    const parent = shape && (await locatePointed(this.recorder, shape.parent, { valueFree: true }));
    if (!shape || !parent)
      throw new Rejection('evidence', `the items of "${path}" are not the rows of one list.`);

    const leaves = columns.flatMap(([key, schema], column): [string, Reading][] => {
      const samples = rows.flatMap((row) => row[column] ?? []);
      const optional = key !== undefined && !item.required?.includes(key);
      if (samples.length === 0 && !optional)
        throw new Rejection('evidence', `give "${key}" for the items of "${path}".`);
      if (samples.length === 0) return [];
      const selector = shape.fields[column];
      const rule = ruleFor(schema, samples, this.values, samples.length < rows.length);
      return [
        [
          key ?? '',
          {
            on: selector ? [{ selector: asTemplate(selector) }] : undefined,
            ...rule,
            optional: optional && rule.as === 'text' ? true : undefined,
          },
        ],
      ];
    });
    const each = [
      ...parent,
      {
        selector: asTemplate(shape.items),
        has: shape.required ? [[{ selector: asTemplate(shape.required) }]] : undefined,
        visible: true as const,
      },
    ];
    return {
      each,
      item: typeOf(item) === 'object' ? { fields: Object.fromEntries(leaves) } : (leaves[0]?.[1] as Reading),
    };
  }
}
