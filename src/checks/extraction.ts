// Where each value of a schema stands, as readings.
import { Rejection, UsageError } from '../core/errors.js';
import type { Extraction } from '../core/steps.js';
import { sameLabel } from '../core/text.js';
import type { Expression } from '../core/expression.js';

export interface JsonSchema {
  type?: string | string[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  anyOf?: JsonSchema[];
}

/** Gives the reading for a path such as `items.price`. In a list, it must give a list. */
export type ReadingFor = (path: string, schema: JsonSchema, inList: boolean) => Expression | undefined;

export const typeOf = (schema: JsonSchema): string | undefined =>
  [schema.type ?? schema.anyOf?.map(typeOf)].flat().find((type) => type && type !== 'null');

const below = (path: string, key: string) => (path ? `${path}.${key}` : key);

/** `items[0].price` and `items.0.price` are both `items.price`. */
export const plainPath = (path: string) =>
  path
    .split(/[.[\]$*]+/)
    .filter((part) => part && !/^\d+$/.test(part))
    .join('.');

export function extractionOf(
  schema: JsonSchema,
  readingFor: ReadingFor,
  path = '',
  inList = false,
): Extraction | undefined {
  const type = typeOf(schema);
  if (type === 'array' && inList)
    throw new UsageError('reads lists of values or of flat objects only.', [
      'Extract a nested list in a call of its own.',
    ]);
  if (type === 'array') return extractionOf(schema.items ?? {}, readingFor, path, true);
  if (type !== 'object') {
    const reading = readingFor(path, schema, inList);
    const isBare = Array.isArray(reading) && reading[0] !== 'number';
    return reading === undefined
      ? undefined
      : { read: (type === 'number' || type === 'integer') && isBare ? ['number', reading] : reading };
  }
  const parts = Object.entries(schema.properties ?? {}).flatMap(([key, inner]): [string, Extraction][] => {
    const part = extractionOf(inner, readingFor, below(path, key), inList);
    if (!part && schema.required?.includes(key))
      throw new Rejection('evidence', `say where "${below(path, key)}" stands.`);
    if (part && inList && !('read' in part))
      throw new UsageError('reads lists of values or of flat objects only.');
    return part ? [[key, part]] : [];
  });
  return inList
    ? { rows: Object.fromEntries(parts.map(([key, part]) => [key, 'read' in part ? part.read : ''])) }
    : { fields: Object.fromEntries(parts) };
}

/** The header that a key such as `unitPrice` or `unit_price` stands for. */
export function headerFor(key: string, headers: string[]): string | undefined {
  const bare = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');
  return headers.find((header) => sameLabel(bare(header), bare(key)));
}
