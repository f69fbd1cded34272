// The readings: what a tree shows under a label, in a column, or in each item of a list.
import type { Call, Datum, Expression, Reading } from '../core/expression.js';
import type { Scope } from '../core/query.js';
import { fold, sameLabel, squeeze } from '../core/text.js';
import { dataRowsOf } from '../resolve/data-rows.js';
import { find } from '../resolve/find.js';
import { labelsIn, labelsNamed } from '../resolve/labels.js';
import { listsLike, mayRenderLazily } from '../resolve/lists.js';
import { listsMeant, saysNone } from '../resolve/main-list.js';
import { likeliest, placesNamed } from '../resolve/scopes.js';
import { writtenIn, isCommandText } from '../resolve/shown.js';
import { cellsOf, headerOver, headerText, headersOf, partsOf, tablesIn, rowsOf } from '../resolve/tables.js';
import { isControl, isField } from '../screen/kinds.js';
import { closest, textOf, textsIn, type ScreenNode, type Tree } from '../screen/tree.js';
import { datumOf } from './datum.js';
import type { Facts } from './evaluate.js';
import { linesAfter, valueAfter } from './labelled.js';
import { marked } from './marks.js';
import { isErrorText } from './messages.js';

type Has = (node: ScreenNode) => boolean;
/** A reading, with the item that each entry of a list came from. */
export type Found = Reading & { items?: ScreenNode[] };

const quote = (text: string) => JSON.stringify(text);
const BLANK: Datum = { text: '' };

function only(found: Datum[], what: string): Found {
  const [one] = found;
  if (!one) return { missing: `There is no ${what}.` };
  const isAgreed = found.every(({ text }) => text === one.text && text !== '');
  return found.length === 1 || isAgreed
    ? { one }
    : { missing: `There are ${found.length} of ${what}. Name the row or section.`, ambiguous: true };
}

function listed(items: ScreenNode[], datumFor: (item: ScreenNode) => Datum): Found {
  const scroller = items[0] && closest(items[0], (each) => each.scroll && mayRenderLazily(each));
  const offsetOf = ({ box }: ScreenNode) =>
    scroller && Math.round(box.y - scroller.box.y + (scroller.scroll?.top ?? 0));
  return {
    all: items.map((item) => ({ ...datumFor(item), offset: offsetOf(item) })),
    items,
    lazy: scroller !== undefined,
  };
}

const cellUnder = (row: ScreenNode, header: string) =>
  partsOf(row)
    .flatMap(cellsOf)
    .find((cell) => sameLabel(headerText(headerOver(cell) ?? cell), header) && headerOver(cell));

/** Why a column that was not found may be there all the same. */
function doubtAboutColumn(tables: ScreenNode[], header: string): string | undefined {
  const shows = (node?: ScreenNode) => node && labelsIn(node).some(({ text }) => sameLabel(text, header));
  const longer = tables.flatMap(headersOf).find(shows);
  if (longer) return `The column is called ${quote(headerText(longer))}.`;
  if (tables.some((table) => headersOf(table).length === 0 && shows(rowsOf(table)[0])))
    return `A table has ${quote(header)} in its first row, which is not marked as a header.`;
  if (tables.some((table) => Number(table.attributes?.['aria-colcount']) > headersOf(table).length))
    return `No column ${quote(header)} is in view, and the grid renders only those that are.`;
  return undefined;
}

function column(tree: Tree, header: string, has: Has): Found {
  const all = tablesIn(tree, has);
  const [table, ...others] = all.filter((node) =>
    headersOf(node).some((each) => sameLabel(headerText(each), header)),
  );
  if (others.length > 0)
    return {
      missing: `${others.length + 1} tables have a column ${quote(header)}. Name the section.`,
      ambiguous: true,
    };
  if (!table) {
    const doubt = doubtAboutColumn(all, header);
    return doubt ? { missing: doubt, ambiguous: true } : { missing: `There is no column ${quote(header)}.` };
  }
  return listed(dataRowsOf(table).filter(has), (row) =>
    cellUnder(row, header) ? datumOf(cellUnder(row, header) as ScreenNode) : BLANK,
  );
}

function rows(tree: Tree, has: Has, kind?: string): Found {
  const [found, ...others] = listsMeant(tree, has, kind);
  if (!found || others.length > 0)
    return {
      missing: found
        ? `There are ${others.length + 1} such lists. Name the section.`
        : `There is no ${kind ?? 'table or list'}.`,
      ambiguous: found && true,
    };
  const [lone] = found.length === 1 ? found : [];
  if (lone && saysNone(lone))
    return {
      missing: `The list's only item, ${quote(squeeze(textOf(lone)))}, may only say that it has none.`,
      ambiguous: true,
    };
  return listed(found, (item) => ({
    ...datumOf(item),
    text: partsOf(item)
      .map((part) => writtenIn(part))
      .join('\t'),
    commands: partsOf(item)
      .flatMap(textsIn)
      .flatMap((text) => (isCommandText(text) ? (text.text ?? []) : [])),
  }));
}

function value(tree: Tree, name: string, has: Has, scopes: Scope[]): Found {
  const field = find(tree, { name, kind: 'field', to: 'inspect', scopes, partial: true });
  if ('one' in field) return { one: datumOf(field.one.node) };
  const labels = labelsNamed(tree, name).filter(
    ({ start, node }) =>
      has(start) && (!closest(node, isControl) || closest(node, isControl)?.role === 'link'),
  );
  const opening = new RegExp(`^\\s*:\\s*(?=\\S)|^\\s+(?=[\\p{Sc}#(+-]*\\d)`, 'u');
  const inline = labelsIn(tree.root).flatMap(({ text, node, start }) => {
    const [flat, { length }] = [squeeze(text), name.replace(/:$/, '')];
    const rest =
      has(start) && fold(flat.slice(0, length)) === fold(name) ? opening.exec(flat.slice(length)) : null;
    return rest && !closest(node, isField) ? datumOf(node, flat.slice(length + rest[0].length)) : [];
  });
  const named = tree.nodes.filter(
    (node) =>
      !node.unseen &&
      has(node) &&
      !isControl(node) &&
      sameLabel(node.names?.aria ?? node.names?.label ?? '\0', name) &&
      labelsIn(node).length === 1,
  );
  const beside = labels.flatMap((label) => {
    const datum = valueAfter(label);
    return datum ? { ...datum, note: datum.note ?? linesAfter(label) } : [];
  });
  return only(
    [inline, beside, named.map((node) => datumOf(node))]
      .flat()
      .map((datum) => ({ ...datum, note: datum.note ?? '' })),
    `value called ${quote(name)}`,
  );
}

export function scopesIn(args: Expression[]): Scope[] {
  return args.flatMap((arg): Scope[] => {
    if (!Array.isArray(arg)) return [];
    const [kind, name] = [arg[0], String(arg[1])];
    if (kind === 'position') return [{ list: '', position: Number(name) }];
    if (kind === 'row')
      return [{ row: name, column: arg[2] as string | undefined, anywhere: true, partial: true }];
    if (arg[2]) return [{ section: name, noun: String(arg[2]) }];
    return [
      kind === 'section' ? { section: name, anywhere: true } : { landmark: kind === 'dialog' ? kind : name },
    ];
  });
}

export function read(tree: Tree, call: Call): Found {
  const [name, ...args] = call;
  const [first = '', second = '', key] = args.filter((arg) => !Array.isArray(arg)).map(String);
  const scopes = scopesIn(name === 'cell' ? [...args, key ? ['row', first, key] : ['row', first]] : args);
  const places = placesNamed(tree, scopes);
  // A message may mention the name too, but only a row of a table has cells.
  const inTables = name === 'cell' ? places.filter((chain) => chain.at(-1)?.container.role === 'row') : [];
  const chains = likeliest(inTables.length > 0 ? inTables : places);
  const [chain] = chains;
  if (!chain || chains.length > 1) {
    const place = scopes
      .map(
        ({ row, section, landmark }) =>
          landmark ?? `${row === undefined ? 'section' : 'row'} ${quote(row ?? section ?? '')}`,
      )
      .join(' with a ');
    // A place that is missing proves nothing absent from it, unless it is the very thing that is asked about.
    return {
      missing: `There is ${chain ? 'more than one' : 'no'} ${place}.`,
      ambiguous: chain || !/^(texts|cell)$/.test(name) ? true : undefined,
    };
  }
  const place = chain.at(-1);
  const has: Has = (node) => place?.has(node) ?? true;
  const { title = '', url = '' } = tree.root.attributes ?? {};
  switch (name) {
    case 'url':
    case 'title':
      return { one: { text: name === 'url' ? url.replace(/^\w+:\/\/[^/]*/, '') : title } };
    case 'texts':
      return { one: { ...(place ? datumOf(place.container) : BLANK), text: writtenIn(tree.root, has) } };
    case 'errors':
      return {
        all: textsIn(tree.root)
          .filter((text) => has(text) && isErrorText(text))
          .map((text) => datumOf(text.parent ?? text, text.text)),
      };
    case 'value':
      return value(tree, first, has, scopes);
    case 'control': {
      const choice = find(tree, { name: first, to: 'inspect', scopes, orText: true, partial: true });
      return only(
        ('one' in choice ? [choice.one] : 'several' in choice ? choice.several : []).map(({ node }) =>
          datumOf(node),
        ),
        quote(first),
      );
    }
    case 'cell': {
      const cell = place && cellUnder(place.container, second);
      return cell
        ? { one: datumOf(cell) }
        : { missing: `The row ${quote(first)} has no column ${quote(second)}.`, ambiguous: true };
    }
    case 'column':
      return column(tree, first, has);
    case 'rows':
      return rows(tree, has, first || undefined);
    case 'all':
      return listed([...new Set(marked(tree.root, first).filter(has))], (node) => datumOf(node));
    case 'like': {
      const lists = listsLike(tree, first)
        .map((items) => items.filter(has))
        .filter(({ length }) => length > 0);
      return listed(lists.flat(), (item) =>
        marked(item, second).length > 0 ? datumOf(marked(item, second)[0] as ScreenNode) : BLANK,
      );
    }
    default:
      return only(
        [...new Set(marked(tree.root, first).filter(has))].map((node) => datumOf(node)),
        `element ${first}`,
      );
  }
}

export const factsOn = (tree: Tree): Facts => ({ read: (call) => read(tree, call), remembered: {} });
