import { isScope } from '../core/step-facts.js';
import type { Locator, Segment, Text } from '../core/steps.js';
import { paramsIn, render } from '../core/template.js';
import { selectorWith as safeSelector } from '../runtime/selectors.js';
import { built, filled, helper, value, type Method, type Node } from './chain.js';

const BY_TEXT = {
  label: 'getByLabel',
  placeholder: 'getByPlaceholder',
  text: 'getByText',
  alt: 'getByAltText',
  title: 'getByTitle',
} as const;
const SCOPE_NAMES: Record<string, string> = {
  row: 'row',
  listitem: 'item',
  article: 'card',
  dialog: 'dialog',
};
const OPERATORS = { equal: '=', start: '^=', part: '*=' } as const;

/** `page` is where inner locators start; `from` is where this one does. */
export function lowerLocator(locator: Locator, page: Node, from = page, inner = false): Node {
  return locator.reduce((parent, segment, index) => {
    if (isScope(segment)) {
      const region = helper('within', parent, lowerScope(segment));
      const name =
        segment.landmark ??
        ((segment.list ?? segment.rule) !== undefined
          ? 'item'
          : segment.row === undefined
            ? 'section'
            : 'row');
      return index >= locator.length - 2 && from === page && !inner ? region.as(name) : region;
    }
    const found =
      segment.called === undefined
        ? narrow(find(segment, parent, page), segment, page)
        : byName(segment, parent);
    if (segment.frame) return found.call('contentFrame');
    const isContainer = index >= locator.length - 2 && segment.has !== undefined && from === page && !inner;
    return isContainer ? found.as(SCOPE_NAMES[segment.role ?? ''] ?? 'scope') : found;
  }, from);
}

/** Like `lowerLocator`, but a row or a section stands for the text that names it. */
export function lowerElement(locator: Locator, page: Node): Node {
  const found = lowerLocator(locator, page);
  return isScope(locator.at(-1) ?? {}) ? helper('titleOf', found) : found;
}

function lowerScope({
  row,
  section,
  noun,
  of,
  column,
  list,
  rule,
  landmark,
  position,
  among,
  anywhere,
  partial,
}: Segment): Node {
  const text = (template?: string | number) => (typeof template === 'string' ? filled(template) : template);
  return value({
    row: text(row),
    column: text(column),
    section: text(section),
    noun,
    of,
    landmark,
    list: text(list),
    rule: rule && built(rule),
    position,
    among,
    anywhere,
    partial,
  });
}

function byName({ called = '', kind, to, prefer, nth, orText, partial, fresh }: Segment, parent: Node): Node {
  if (!called && kind) return helper('byKind', parent, kind, { to, prefer, nth, orText, partial });
  return helper('byName', parent, filled(called), { kind, to, prefer, nth, orText, partial, fresh });
}

export function lowerText(text: Text): Node {
  if (typeof text === 'string') return filled(text);
  if ('label' in text) return helper('label', filled(text.label));
  if ('counted' in text) return helper('counted', filled(text.counted));
  if ('words' in text) return helper('words', filled(text.words));
  return helper('matching', text.is, filled(text.of), text.anyCase && 'i');
}

const exactly = (text: Text | undefined) => (typeof text === 'string' ? true : undefined);
const asPattern = (text: Text) => lowerText(typeof text === 'string' ? { is: 'equal', of: text } : text);

function find(segment: Segment, parent: Node, page: Node): Node {
  const { role, name, testId, ownText, selector, firstOf } = segment;
  if (role)
    return parent.call('getByRole', role, {
      name: name === undefined ? undefined : lowerText(name),
      exact: exactly(name),
    });
  if (testId !== undefined) return parent.call('getByTestId', filled(testId));
  if (ownText !== undefined) return parent.call('locator', selectorWith(':text-is(', ownText, ')'));
  if (selector !== undefined) return parent.call('locator', filled(selector));
  if (firstOf) return helper('firstThatMatches', parent, firstOf.map(filled)).awaited();
  for (const [key, method] of Object.entries(BY_TEXT) as [keyof typeof BY_TEXT, Method][]) {
    const text = segment[key];
    if (text !== undefined) return parent.call(method, lowerText(text), { exact: exactly(text) });
  }
  return page;
}

/** A selector in which a value stays a value, whatever it holds. */
function selectorWith(before: string, template: string, after: string): Node {
  if (paramsIn(template).length > 0) return helper('selectorWith', before, filled(template), after);
  return value(safeSelector(before, render(template, {}), after));
}

function narrow(found: Node, segment: Segment, page: Node): Node {
  let node = found;
  for (const [attribute, text] of Object.entries(segment.attributes ?? {})) {
    const test =
      typeof text === 'object' && 'is' in text
        ? text
        : { is: 'equal' as const, of: String(text), anyCase: undefined };
    const selector = selectorWith(
      `[${attribute.replaceAll(':', '\\:')}${OPERATORS[test.is]}`,
      test.of,
      test.anyCase ? ' i]' : ']',
    );
    node = node.call('and', page.call('locator', selector));
  }
  for (const inner of segment.has ?? [])
    node = node.call('filter', { has: lowerLocator(inner, page, page, true) });
  for (const inner of segment.hasNot ?? [])
    node = node.call('filter', { hasNot: lowerLocator(inner, page, page, true) });
  for (const inner of segment.and ?? []) node = node.call('and', lowerLocator(inner, page));
  if (segment.hasText !== undefined) node = node.call('filter', { hasText: asPattern(segment.hasText) });
  if (segment.named !== undefined) node = helper('withName', node, asPattern(segment.named));
  if (segment.visible) node = node.call('filter', { visible: true });
  if (segment.nth === undefined) return node;
  return segment.nth === 0
    ? node.call('first')
    : segment.nth === -1
      ? node.call('last')
      : node.call('nth', segment.nth);
}
