// What is there instead of what was sought, as lines of an error.
import { quoteAll } from '../core/errors.js';
import { hasLetters, mostAlike, nearMisses } from '../core/labels.js';
import type { Query, Scope } from '../core/query.js';
import { squeeze } from '../core/text.js';
import { isControl, isHeading, isRow } from '../screen/kinds.js';
import { closest, holds, textOf, type ScreenNode, type Tree } from '../screen/tree.js';
import { captionOf, takesCaption } from './captions.js';
import { stateOf } from './handles.js';
import { labelsIn, labelsNamed } from './labels.js';
import type { Match } from './match.js';
import { SERVES } from './purposes.js';
import { chainAround, placesNamed } from './scopes.js';
import { columnOf, isHeaderRow } from './tables.js';

const MOST_LISTED = 12;
const MOST_LOOKED_AT = 300;

/** On a large page the list is cut short, so what is most like the name must be in it. */
function listed(title: string, names: string[], sought = ''): string[] {
  const ordered = names.length > MOST_LISTED ? mostAlike(sought, names) : names;
  return names.length > 0 ? [`${title}: ${quoteAll(ordered, MOST_LISTED)}`] : [];
}

export function nameToWrite(node: ScreenNode): string {
  const { label, aria, placeholder, tooltip, alt } = node.names ?? {};
  const header = takesCaption(node) ? columnOf(node) : undefined;
  const shown = takesCaption(node)
    ? ((node.options ? undefined : placeholder) ??
      (typeof header === 'string' ? header : captionOf(node)?.text) ??
      placeholder)
    : labelsIn(node)[0]?.text;
  return [label, aria, shown, node.name, tooltip, alt].map((name) => squeeze(name ?? '')).find(Boolean) ?? '';
}

const titleOf = (row: ScreenNode, except?: ScreenNode) =>
  labelsIn(row).find(({ text, start }) => hasLetters(text) && !(except && holds(except, start)))?.text;

/** Says which of the scopes names nothing, if one does. */
export function explainScopes(tree: Tree, scopes: Scope[]): { cause: string; details: string[] } | undefined {
  const missing = scopes.find((_, index) => placesNamed(tree, scopes.slice(0, index + 1)).length === 0);
  if (!missing) return undefined;
  const { row, section, landmark, column } = missing;
  if (missing.refs) return { cause: 'found no item for which its rule is true.', details: [] };
  if (missing.among)
    return { cause: 'was picked from a list that has changed since, for no stated reason.', details: [] };
  const shown = tree.nodes.filter(
    (node) => !node.unseen && (row === undefined ? isHeading(node) : isRow(node)),
  );
  const names = shown
    .filter((node) => !isHeaderRow(node) && !closest(node, ({ role }) => role === 'navigation'))
    .slice(0, MOST_LOOKED_AT)
    .flatMap((node) => titleOf(node) ?? []);
  const isElsewhere =
    row !== undefined &&
    placesNamed(tree, [{ row, anywhere: true, partial: true }]).length > 0 &&
    !missing.anywhere;
  const place =
    column === undefined ? 'the whole title of its row' : `in the column ${JSON.stringify(column)}`;
  return {
    cause: `found no such ${landmark ?? (section === undefined ? 'row' : 'section')}.`,
    details: [
      ...(isElsewhere && scopes.length === 1
        ? [`${quoteAll([row])} is on the screen, but was ${place} when this was recorded.`]
        : []),
      ...listed(row === undefined ? 'Headings on the screen' : 'Rows on the screen', names, row ?? section),
    ],
  };
}

export function controlsInstead(tree: Tree, { scopes = [], to = 'click', name }: Query): string[] {
  const chains = placesNamed(tree, scopes);
  const controls = tree.nodes
    .filter(
      (node) =>
        (isControl(node) || takesCaption(node) || node.names?.tooltip) &&
        SERVES[to](node) &&
        chainAround(chains, node),
    )
    .slice(0, MOST_LOOKED_AT)
    .filter((node) => /^(ready|disabled)$/.test(stateOf(node)));
  const names = controls.map(nameToWrite).filter(Boolean);
  const misses = name === undefined ? [] : nearMisses(name, names);
  return [
    ...(name !== undefined && labelsNamed(tree, name).some(({ node }) => chainAround(chains, node))
      ? [`${quoteAll([name])} is on the screen, but names no control of that kind.`]
      : []),
    ...(misses.length > 0 ? [`Did you mean ${misses.map((each) => quoteAll([each])).join(' or ')}?`] : []),
    ...listed(scopes.length > 0 ? 'Controls there' : 'Controls on the screen', names, name),
    ...(misses.length === 0 && names.length > 0
      ? ['If the app is right, name one of these, or add the step that brings it up.']
      : []),
  ];
}

export function whereIs({ node }: Match): string {
  const row = closest(node, isRow);
  const title = row && titleOf(row, node);
  const what = node.role ?? (textOf(node) ? 'text' : node.tag);
  return `${what} ${title ? `in the ${quoteAll([title])} row` : `at ${Math.round(node.box.x)}, ${Math.round(node.box.y)}`}`;
}
