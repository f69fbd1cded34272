import { ORDINALS } from '../../../core/labels.js';
import type { Segment } from '../../../core/steps.js';
import { closest, findAll, fullText, isShown, lineage } from './dom.js';
import { roleOf } from './names.js';
import { ROWS } from './scopes.js';

import { NONE, plain, product, type Candidate } from './candidates.js';
import { namedContainers } from './containers.js';

export function positionAsked(spoken: string): number | undefined {
  const index = ORDINALS.findIndex((word, at) =>
    new RegExp(`\\b(${word}|${at + 1}(st|nd|rd|th)${at === 0 ? '|top' : ''})\\b(?! name)`, 'i').test(spoken),
  );
  return index >= 0 ? index : /\b(last|bottom)\b(?! name)/i.test(spoken) ? -1 : undefined;
}

/** Position is used only where the instruction asks for it. The check for identity drops a wrong count. */
export function byPosition(element: Element, owns: Segment[], nth: number): Candidate[] {
  const row = closest(element, ROWS);
  const role = roleOf(element);
  const lists = [
    NONE,
    ...lineage(row ?? element)
      .slice(1)
      .filter((node) => node.matches('tbody, ul, ol, main, [role=list]'))
      .slice(0, 2)
      .flatMap((list) => namedContainers(list, true)),
  ];
  const inRows = row
    ? [...(role ? [{ role }] : []), ...owns.slice(0, 1)].map((own) =>
        row === element ? plain({ role: roleOf(row), nth }) : plain({ role: roleOf(row), nth }, own),
      )
    : [];
  const [first] = owns;
  const twins =
    findAll(document, element.localName).filter(
      (other) => fullText(other) === fullText(element) && isShown(other),
    ).length > 1;
  const byOwn = first && twins ? [plain({ ...first, nth }), plain({ ...first, visible: true, nth })] : [];
  return [...byOwn, ...product(lists, byOwn.length > 0 ? inRows.slice(1) : inRows)];
}
