import { mapTexts, type Expression } from '../core/expression.js';
import type { Query } from '../core/query.js';
import { render, type Params } from '../core/template.js';

/** A query whose names are templates, with its parameters filled in. */
export function filledQuery(query: Query, params: Params): Query {
  const fill = (key: string, value: unknown) =>
    key === 'rule'
      ? mapTexts(value as Expression, (text) => render(text, params))
      : typeof value === 'string' && /^(name|row|section|column|list)$/.test(key)
        ? render(value, params)
        : value;
  return JSON.parse(JSON.stringify(query), fill) as Query;
}
