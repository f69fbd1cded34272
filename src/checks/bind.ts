// Turns the references in a model's check into readings that hold no data and can be found again.
import { Rejection } from '../core/errors.js';
import { hasLetters } from '../core/labels.js';
import { mentions, sameLabel } from '../core/text.js';
import { nameToWrite } from '../resolve/explain.js';
import { labelsIn } from '../resolve/labels.js';
import { itemsBeside, signatureOf } from '../resolve/lists.js';
import { rowsSpokenOf, sectionsAround } from '../resolve/picks.js';
import { areAlike, isItem } from '../resolve/rows.js';
import { placesNamed } from '../resolve/scopes.js';
import { columnOf, isHeaderRow } from '../resolve/tables.js';
import { classesOf, isCell, isControl, isRow } from '../screen/kinds.js';
import { closest, holds, lineage, textOf, type ScreenNode } from '../screen/tree.js';
import { datumOf } from './datum.js';
import type { Call, Expression } from '../core/expression.js';
import { marked, marksOf, simpleMarks } from './marks.js';
import { read, scopesIn } from './read.js';

const itemOf = (node: ScreenNode) =>
  lineage(node).find(
    (each) => isRow(each) || (isItem(each) && itemsBeside(each).length > 1 && each !== node),
  ) ?? closest(node, isItem);

/** `all(ref)`: everything that has the node's most common class. */
function readingOfAll(node: ScreenNode, place: Expression[]): Call {
  const uses = (mark: string) => marked(node.tree.root, mark).length;
  const classed = (each: ScreenNode) => simpleMarks(each).filter((mark) => /[.@]/.test(mark));
  const inParents = lineage(node)
    .slice(1, 4)
    .flatMap(classed)
    .map((outer) => `${outer} ${node.tag}`);
  const [mark] = [...classed(node).sort((a, b) => uses(b) - uses(a)), ...inParents];
  if (!mark)
    throw new Rejection(
      'evidence',
      `${JSON.stringify(textOf(node).slice(0, 40))} has no make by which its like could be found.`,
    );
  return ['all', mark, ...place];
}

/** `like(ref)`: the same part of every item of the node's list. */
export function readingLike(node: ScreenNode, place: Expression[] = []): Call {
  const item = itemOf(node);
  // Links of one make side by side are the list, whatever groups they stand in.
  const isOneOfSeveral =
    node.attributes?.class &&
    node.parent?.children.some(
      (other) =>
        other !== node &&
        other.tag === node.tag &&
        textOf(other) &&
        areAlike(other, node) &&
        classesOf(other).length > 0,
    );
  if (isOneOfSeveral && node !== item && typeof columnOf(node) !== 'string' && node.role === 'link')
    return readingOfAll(node, place);
  const header = item && isHeaderRow(item) ? textOf(closest(node, isCell) ?? node) : columnOf(node);
  const inSections = [
    [],
    ...sectionsAround(node).flatMap(({ section }): Call[][] => (section ? [[['section', section]]] : [])),
  ];
  const covers = (call: Call) => {
    const found = read(node.tree, call);
    return (
      'all' in found &&
      (!item || isHeaderRow(item) || found.items?.every((each) => itemsBeside(item).includes(each)))
    );
  };
  const filling = (mark: string) =>
    item ? itemsBeside(item).filter((each) => marked(each, mark).length === 1).length : 0;
  const [mark] = item ? marksOf(node, item).sort((a, b) => filling(b) - filling(a)) : [];
  const base: Call | undefined =
    typeof header === 'string' && node !== item
      ? ['column', header]
      : item && mark !== undefined
        ? ['like', signatureOf(item), mark]
        : undefined;
  const call =
    base && (place.length > 0 ? [place] : inSections).map((each): Call => [...base, ...each]).find(covers);
  if (!call)
    throw new Rejection(
      'evidence',
      `${JSON.stringify(textOf(node).slice(0, 40))} is not part of an item of a list. Try all(ref).`,
    );
  return call;
}

/** `at(ref)`: the node by its label, its row or its markup. `spoken` says which rows may be named. */
export function readingAt(node: ScreenNode, spoken: string): Call {
  const { tree } = node;
  const { text } = datumOf(node);
  const item = itemOf(node);
  const isOwn = (name = '') => sameLabel(name, text);
  const row = item && rowsSpokenOf(node, item, spoken).find((scope) => !isOwn(scope.row))?.row;
  const header = columnOf(node);
  const sections = sectionsAround(node).flatMap(({ section, landmark }): Call[] =>
    section && !isOwn(section) ? [['section', section]] : landmark === 'dialog' ? [['dialog']] : [],
  );
  const places: Call[][] = row ? [[['row', row]]] : [[], ...sections.map((section) => [section])];
  const near = lineage(node)
    .slice(0, 3)
    .flatMap(labelsIn)
    .filter((label) => !holds(node, label.start) && hasLetters(label.text) && !/\d/.test(label.text));
  const opening = /^\p{L}[\p{L} ]+(?=:| [\p{Sc}#]?\d)/u.exec(text)?.[0];
  const isInList = item && !row && itemsBeside(item).length > 1;
  const candidates = [
    ...(row && typeof header === 'string' ? [['cell', row, header] as Call] : []),
    ...places.flatMap((place): Call[] => {
      const has = (each: ScreenNode) =>
        placesNamed(tree, scopesIn(place)).some((chain) => chain.at(-1)?.has(each) ?? true);
      const name = isControl(node) ? nameToWrite(node) : '';
      return [
        ...(name && (!/\d/.test(name) || mentions(spoken, name))
          ? [['control', name, ...place] as Call]
          : []),
        ...near
          .slice(-4)
          .reverse()
          .map((label): Call => ['value', label.text.replace(/:$/, ''), ...place]),
        ...marksOf(node, tree.root, has)
          .filter((mark) => !(isInList && isRow(item) && mark.includes(':')))
          .slice(0, 1)
          .map((mark): Call => ['at', mark, ...place]),
      ];
    }),
  ];
  const givesIt = (call: Call) => {
    const found = read(tree, call);
    return 'one' in found && found.one.text === text;
  };
  const found =
    candidates.find(givesIt) ??
    (opening && 'one' in read(tree, ['value', opening]) ? (['value', opening] as Call) : undefined);
  if (found) return found;
  throw new Rejection(
    'evidence',
    isInList
      ? `${JSON.stringify(text.slice(0, 40))} is in a row that the words do not name. Say which with nth(like(ref), n) or where(…).`
      : `${JSON.stringify(text.slice(0, 40))} cannot be found again; read something else.`,
  );
}

export function bindReferences(expression: Expression, nodes: ScreenNode[], spoken: string): Expression {
  if (!Array.isArray(expression)) return expression;
  const [name, ...args] = expression;
  if (!/^(at|like|all)$/.test(name)) return [name, ...args.map((arg) => bindReferences(arg, nodes, spoken))];
  const node = nodes[Number(args[0])];
  if (!node) throw new Rejection('schema', `${name} takes a reference from the outline, as in ${name}(12).`);
  return name === 'at'
    ? readingAt(node, spoken)
    : (name === 'all' ? readingOfAll : readingLike)(node, args.slice(1));
}
