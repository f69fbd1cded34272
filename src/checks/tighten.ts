import type { Expression } from '../core/expression.js';
import { type Params, render, asTemplate } from '../core/template.js';
import { placesNamed } from '../resolve/scopes.js';
import type { Tree } from '../screen/tree.js';
export const namesRow = (check: Expression): boolean =>
  Array.isArray(check) && (check[0] === 'row' || check[0] === 'cell' || check.some(namesRow));

/** The same check, with each of its rows known by the column in which its name stands now. */
export function withColumns(check: Expression, tree: Tree, params: Params): Expression {
  if (!Array.isArray(check)) return check;
  const [name, ...given] = check;
  const args = given.map((arg) => withColumns(arg, tree, params));
  const texts = args.filter((arg) => !Array.isArray(arg));
  const isLoose = texts.length === { row: 1, cell: 2 }[name];
  const places = isLoose
    ? placesNamed(tree, [{ row: render(String(texts[0]), params), anywhere: true, partial: true }])
    : [];
  const columns = new Set(
    places
      .flat()
      .filter(({ container }) => container.role === 'row')
      .map(({ scope }) => scope.column),
  );
  const [column] = columns;
  const isInTable = name === 'cell' || places.length === 1;
  return typeof column === 'string' && columns.size === 1 && isInTable
    ? [name, ...texts, asTemplate(column), ...args.filter((arg) => Array.isArray(arg))]
    : [name, ...args];
}
