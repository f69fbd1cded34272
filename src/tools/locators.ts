import type { Locator, Reading, Segment, Text } from '../core/steps.js';
import { asTemplate, type Template } from '../core/template.js';
import type { Component } from './corpus.js';
import type { ComponentQuery, Predicate } from './query.js';
import { fault, unknownName, type Place } from './source.js';

const TESTS = { '=': 'equal', '^=': 'start', '*=': 'part' } as const;
const STATES: Record<string, string> = {
  checked: ':checked, [aria-checked=true]',
  selected: ':checked, [aria-selected=true]',
  disabled: ':disabled, [aria-disabled=true]',
  expanded: '[open], [aria-expanded=true]',
};

/** Each segment holds only its own selector: one that repeated its ancestors would find nothing inside them. */
export function segmentOf({ selectors }: Component): Segment {
  const [only, ...more] = selectors.map(asTemplate);
  return more.length > 0 ? { firstOf: [only ?? '', ...more] } : { selector: only };
}

/** Inside a filter nothing can be counted first, so alternatives are a union there. */
const innerSegmentOf = ({ selectors }: Component): Segment => ({
  selector: selectors.map(asTemplate).join(', '),
});

function* descendants(components: Component[], above: Component[] = []): Generator<Component[]> {
  for (const component of components) {
    yield [...above, component];
    yield* descendants(component.children, [...above, component]);
  }
}

/** The chain of components down to the one with this name. */
function pathTo(name: string, among: Component[], place: Place, otherwise: Component[] = []): Component[] {
  const direct = among.filter((component) => component.name === name).map((component) => [component]);
  const all = direct.length > 0 ? direct : [...descendants(among)];
  const nested = all.filter((path) => path.at(-1)?.name === name);
  if (new Set(nested.map((path) => JSON.stringify(path.map(({ selectors }) => selectors)))).size > 1) {
    throw fault(
      place,
      `"${name}" could be any of: ${nested
        .slice(0, 5)
        .map((path) => path.map((each) => each.name).join(' '))
        .join('; ')}. Name its parent too, or give the tool an ensure_view.`,
    );
  }
  const outside = otherwise.find((component) => component.name === name);
  const found = nested[0] ?? (outside && [outside]);
  if (!found)
    throw unknownName(place, 'component', name, [
      ...all.map((path) => path.at(-1)?.name ?? ''),
      ...otherwise.map((each) => each.name),
    ]);
  const broken = found.find((component) => component.fault)?.fault;
  if (broken) throw broken;
  return found;
}

/** Follows a property through child components to the element that holds its value. */
function sourceOf(component: Component, property: string, place: Place) {
  const extractor = component.properties.get(property);
  if (!extractor)
    throw unknownName(place, `property of ${component.name} named`, property, component.properties.keys());
  if (extractor instanceof Error) throw extractor;
  if (extractor.from === 'css') {
    const part = { ...component, selectors: [extractor.path ?? ''], children: [] };
    return { ...extractor, from: 'dom.text' as typeof extractor.from, path: undefined, chain: [part] };
  }
  if (extractor.from === 'dom.state' && !STATES[extractor.path ?? ''])
    throw unknownName(component.place, 'state', extractor.path ?? '', Object.keys(STATES));
  if (!extractor.from.startsWith('component')) return { ...extractor, chain: [] as Component[] };
  const names = (extractor.path ?? '').replaceAll('[]', '').split('.');
  const last = extractor.from === 'component' ? names.pop() : undefined;
  const chain = names.reduce<Component[]>(
    (path, name) => [...path, ...pathTo(name, (path.at(-1) ?? component).children, component.place)],
    [],
  );
  const owner = chain.at(-1);
  if (!owner) throw fault(component.place, `the property "${property}" needs a path to a child.`);
  if (last === undefined) return { ...extractor, chain };
  const inner: typeof extractor & { chain: Component[] } = sourceOf(owner, last, component.place);
  return {
    ...inner,
    pattern: extractor.pattern ?? inner.pattern,
    join: extractor.join ?? inner.join,
    chain: [...chain, ...inner.chain],
  };
}

function narrowed(
  segment: Segment,
  component: Component,
  predicate: Predicate,
  toTemplate: (text: string) => Template,
  place: Place,
): Segment {
  const { from, path = '', pattern, join, chain } = sourceOf(component, predicate.property, place);
  const text: Text = {
    is: TESTS[predicate.op],
    of: toTemplate(predicate.value),
    anyCase: predicate.anyCase || undefined,
  };
  const inner = chain.map(innerSegmentOf);
  const add = (key: 'has' | 'hasNot' | 'and', locator: Locator) => ({
    ...segment,
    [key]: [...(segment[key] ?? []), locator],
  });
  const isFlag = from === 'dom.state' || from === 'component.exists';
  if (pattern || join !== undefined || (isFlag && !/^(true|false)$/.test(predicate.value))) {
    throw fault(
      place,
      `no locator can test "${predicate.property}": ${isFlag ? 'compare it with true or false' : 'it has a pattern or a join. Declare a property without one'}.`,
    );
  }
  if (from === 'component.exists') return add(predicate.value === 'true' ? 'has' : 'hasNot', inner);

  const test: Segment =
    from === 'dom.state'
      ? { and: [[{ selector: `${predicate.value === 'true' ? ':is' : ':not'}(${STATES[path]})` }]] }
      : from === 'dom.attr'
        ? { attributes: { [path]: text } }
        : from === 'dom.text'
          ? { named: text }
          : predicate.op === '=' && !predicate.anyCase
            ? { and: [[{ ownText: text.of }]] }
            : { hasText: text };
  const holder = inner.pop();
  if (holder) return add('has', [...inner, { ...holder, ...test }]);
  return Object.keys(test).some((key) => key in segment)
    ? add('and', [{ selector: '*', ...test }])
    : { ...segment, ...test };
}

export function locatorFor(
  query: ComponentQuery,
  roots: Component[],
  toTemplate: (text: string) => Template,
  place: Place,
): { locator: Locator; component: Component } {
  const locator: Locator = [];
  let component: Component | undefined;
  for (const { name, predicates } of query.parts) {
    const path: Component[] = component
      ? pathTo(name, component.children, place, roots)
      : pathTo(name, roots, place);
    const target = (component = path.at(-1) as Component);
    locator.push(
      ...path.slice(0, -1).map(segmentOf),
      predicates.reduce(
        (segment, predicate) => narrowed(segment, target, predicate, toTemplate, place),
        segmentOf(target),
      ),
    );
  }
  if (query.index !== undefined) locator.push({ ...locator.pop(), nth: query.index });
  return { locator, component: component as Component };
}

/** How to read a property of the element at `on`. */
export function readingFor(component: Component, property: string, on: Locator, place: Place): Reading {
  const { from, path = '', pattern, join, chain } = sourceOf(component, property, place);
  const inner = chain.map(innerSegmentOf);
  // A descendant's property is that of its first match, unless all are joined.
  if (join === undefined && inner.length > 0) inner.push({ ...inner.pop(), nth: 0 });
  const locator = [...on, ...inner];
  if (from === 'component.exists') return { on: locator, as: 'exists' };
  if (from === 'dom.state')
    return { on: [...locator, { selector: `:scope:is(${STATES[path]})` }], as: 'exists' };
  const rule = { on: locator.length > 0 ? locator : undefined, pattern, join, optional: true as const };
  return from === 'dom.attr'
    ? { ...rule, as: 'text', attribute: path }
    : { ...rule, as: from === 'dom.text' ? 'name' : 'ownText' };
}
