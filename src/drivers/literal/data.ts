// `extract` of a named value, a cell, a column or a table.
import { extractionOf, headerFor, typeOf, type JsonSchema } from '../../checks/extraction.js';
import { read } from '../../checks/read.js';
import { filledCheck } from '../../checks/vet.js';
import { Rejection } from '../../core/errors.js';
import { readingsIn, type Call, type Expression } from '../../core/expression.js';
import type { Step } from '../../core/steps.js';
import { asTemplate } from '../../core/template.js';
import { parseData } from '../../language/parse.js';
import type { Execution } from '../../loop/session.js';
import { headerText, headersOf } from '../../resolve/tables.js';
import { isTable } from '../../screen/kinds.js';

/** Gives nothing unless the words name data that the screen shows, in the shape of the schema. */
export async function extractStep({
  wording,
  session: { surface },
  schema = {},
}: Execution): Promise<Step | undefined> {
  const named = parseData(wording.instruction);
  if (!named) return undefined;
  await surface.settle();
  const tree = await surface.read();
  const headers = tree.nodes.filter(isTable).flatMap(headersOf).map(headerText);
  const readingFor = (path: string, own: JsonSchema, inList: boolean): Expression | undefined => {
    const header = named[0] === 'rows' && inList ? headerFor(path, headers) : undefined;
    const fits = path === '' && named[0] !== 'rows' && inList === (named[0] === 'column');
    const reading: Call | undefined = header
      ? ['column', asTemplate(header), ...named.slice(1)]
      : fits
        ? named
        : undefined;
    if (
      !reading ||
      readingsIn(filledCheck(reading, wording.params)).some((call) => 'missing' in read(tree, call))
    )
      return undefined;
    return typeOf(own) === 'boolean' ? ['checked', reading] : reading;
  };
  try {
    const data = extractionOf(schema, readingFor);
    return data && { do: 'extract', data };
  } catch (error) {
    if (error instanceof Rejection) return undefined;
    throw error;
  }
}
