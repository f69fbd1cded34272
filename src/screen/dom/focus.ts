// On a very large page, a search for given words skips the rows of long lists that cannot hold them.
import { centre } from '../../core/geometry.js';
import { plain } from '../../core/text.js';
import { ancestry, elementAt } from './elements.js';
import { viewport } from './sight.js';

const LARGE_PAGE = 3000;
const LONG_LIST = 60;
/** The rows around one that is kept say what kind of row it is. */
const NEIGHBOURS = 2;

export interface Focus {
  texts: string[];
  element?: Element;
}

/** Gives the children of an element that a capture may leave out. */
export type Skipping = (list: Element) => Set<Node> | undefined;

/** Its `textContent` is not all that it shows. */
const isOpaque = (element: Element) =>
  element.shadowRoot !== null || /^(iframe|slot)$/.test(element.localName);

export function skippingFor({ texts, element }: Focus): Skipping | undefined {
  const all = document.getElementsByTagName('*');
  if (all.length < LARGE_PAGE) return undefined;
  const sought = texts.map((text) => plain(text).match(/[\p{L}\p{N}]+/gu) ?? []);
  // A dialog may be drawn from inside a row.
  const needed = new Set(
    [element, elementAt(centre(viewport())), ...[...all].filter(isOpaque)].flatMap((each) =>
      each ? ancestry(each) : [],
    ),
  );
  const mayMatter = (row: Element) => {
    const shown = plain(row.textContent);
    return needed.has(row) || sought.some((words) => words.every((word) => shown.includes(word)));
  };
  return (list) => {
    if (list.childElementCount < LONG_LIST || list.querySelector('[rowspan]')) return undefined;
    const rows = [...list.children];
    const make = rows[rows.length >> 1]?.localName;
    // A heading ends the section before it.
    const isTitle = (row: Element) => row.matches('h1, h2, h3, h4, h5, h6, [role=heading]');
    const isKept = rows.map(
      (row, at) =>
        at === 0 || at === rows.length - 1 || row.localName !== make || isTitle(row) || mayMatter(row),
    );
    return new Set(
      rows.filter((_, at) => !isKept.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1).includes(true)),
    );
  };
}
