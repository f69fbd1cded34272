import { bindReferences, readingAt, readingLike } from '../../checks/bind.js';
import type { Expression } from '../../core/expression.js';
import { extractionOf, plainPath, typeOf, type JsonSchema } from '../../checks/extraction.js';
import { parseExpression } from '../../checks/parse.js';
import { read } from '../../checks/read.js';
import { templated } from '../../checks/vet.js';
import type { ReadField } from '../../core/decisions.js';
import { Rejection, UsageError, quoteAll } from '../../core/errors.js';
import type { Extraction } from '../../core/steps.js';
import { escapeRegExp, sameLabel } from '../../core/text.js';
import type { Wording } from '../../core/wording.js';
import type { Frame } from '../../loop/surface.js';
import { distanceTo } from '../../core/geometry.js';
import { isToggle } from '../../screen/kinds.js';
import type { Tree } from '../../screen/tree.js';
import { nodesShowing, pointOf } from './evidence.js';

/** How many characters on either side of a value say where it stands. */
const CONTEXT = 20;

/** For a model that copied a value and pointed at it: the reading of that place. */
function readingOfCopy(
  field: ReadField,
  schema: JsonSchema,
  inList: boolean,
  tree: Tree,
  frame: Frame,
  wording: Wording,
): Expression {
  const [text, point] = [field.text?.trim() ?? '', pointOf(field, frame)];
  const toggle = point && tree.nodes.find((node) => isToggle(node) && distanceTo(node.box, point) < 8);
  const [node, ...twins] = toggle ? [toggle] : nodesShowing(tree, text, point);
  if (!node)
    throw new Rejection(
      'evidence',
      `"${text.slice(0, 60)}" is not on the page; copy the text exactly as it is shown.`,
    );
  if (!point && twins.length > 0 && !inList)
    throw new Rejection('evidence', `"${text.slice(0, 60)}" is in several places; give x and y.`);
  const reading = inList ? readingLike(node) : readingAt(node, wording.spoken);
  const found = read(tree, reading);
  const texts = ('all' in found ? found.all : 'one' in found ? [found.one] : []).map((datum) => datum.text);
  if (typeOf(schema) === 'boolean') {
    if (toggle) return ['checked', reading];
    // "In stock" and "Out of stock" stand in the same place, so that it is there says nothing.
    if (texts.includes('') && new Set(texts).size === 2) return ['not', ['empty', reading]];
    throw new UsageError('reads a boolean only from a checkbox, a switch, or a badge that some rows lack.', [
      `Extract the text, here ${quoteAll([text])}, and compare it in the test.`,
    ]);
  }
  const whole = texts.find((each) => each.includes(text));
  const isLoneNumber =
    /^(number|integer)$/.test(typeOf(schema) ?? '') && whole?.match(/\d[\d.,]*/g)?.length === 1;
  if (!whole || isLoneNumber || texts.some((each) => sameLabel(each, text))) return reading;
  const [before = '', after = ''] = whole.split(text);
  const fixed = (part: string) => escapeRegExp(part).replace(/\d+(?:(?:\\\.|,)\d+)*/g, '[\\d.,]+');
  return [
    'part',
    reading,
    `${before.length > CONTEXT ? '' : '^'}${fixed(before.slice(-CONTEXT))}(.+?)${fixed(after.slice(0, CONTEXT))}${after.length > CONTEXT ? '' : '$'}`,
  ];
}

export function extractionFor(
  fields: ReadField[],
  schema: JsonSchema,
  tree: Tree,
  frame: Frame,
  wording: Wording,
): Extraction {
  const made = extractionOf(schema, (path, own, inList) => {
    const field =
      fields.find((each) => plainPath(each.path) === path) ?? (path === '' ? fields[0] : undefined);
    if (!field) return undefined;
    const reading = field.read
      ? bindReferences(parseExpression(field.read), frame.outline?.nodes ?? [], wording.spoken)
      : readingOfCopy(field, own, inList, tree, frame, wording);
    if (!Array.isArray(reading))
      throw new Rejection('evidence', `"${path}" must be read from the screen, not given.`);
    return templated(reading, wording);
  });
  if (!made) throw new Rejection('evidence', 'say where the value stands.');
  return made;
}
