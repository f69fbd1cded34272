import { commonAncestor, closest, lineage } from './dom.js';
import { classSelectors } from './identities.js';
import { ROWS } from './scopes.js';

export interface ListShape {
  parent: Element;
  /** CSS for the items, from the parent. */
  items: string;
  /** CSS for a field that every item has. */
  required?: string;
  /** CSS for each field, from an item. Empty where the item itself is the field. */
  fields: string[];
}

function selectorsFor(element: Element): string[] {
  const testId = element.getAttribute('data-testid');
  const byTestId = testId && /^[a-z_-]+$/i.test(testId) ? [`[data-testid="${testId}"]`] : [];
  return [
    ...byTestId,
    ...(/^(div|span|td|p)$/.test(element.localName) ? [] : [element.localName]),
    ...classSelectors(element),
  ];
}

function pathFrom(item: Element, element: Element): string {
  const steps = lineage(element).slice(0, lineage(element).indexOf(item)).reverse();
  const nth = (node: Element) =>
    `${node.localName}:nth-child(${[...(node.parentElement?.children ?? [])].indexOf(node) + 1})`;
  return [':scope', ...steps.map(nth)].join(' > ');
}

/** Finds the list behind a few of its items, each given by the elements of its fields. */
export function listShape(samples: (Element | undefined)[][]): ListShape | undefined {
  const cores = samples.map((fields) => commonAncestor(fields.filter((field) => field !== undefined)));
  const [firstCore] = cores;
  if (!firstCore) return undefined;
  const parent =
    cores.length > 1 ? commonAncestor(cores) : (closest(firstCore, ROWS) ?? firstCore).parentElement;
  const items = cores.map((core) => lineage(core).find((node) => node.parentElement === parent));
  const [first] = items;
  if (!parent || !first || items.includes(undefined) || new Set(items).size < items.length) return undefined;

  const fields = (samples[0] ?? []).map((_, column) => {
    const known = samples.flatMap((sample, index) =>
      sample[column] ? [[items[index] as Element, sample[column]] as const] : [],
    );
    const [[item, element] = [first, first]] = known;
    if (item === element) return '';
    const findsAll = (selector: string) =>
      known.every(
        ([each, field]) =>
          each.querySelectorAll(selector).length === 1 && each.querySelector(selector) === field,
      );
    return [...selectorsFor(element), pathFrom(item, element)].find(findsAll);
  });
  if (fields.includes(undefined)) return undefined;
  const kind = [...selectorsFor(first), first.localName].find((selector) =>
    items.every((item) => item?.matches(selector)),
  );
  // A header row or a "nothing here" row lacks the fields, and is no item.
  const always = fields.filter((field, column) => field && samples.every((sample) => sample[column]));
  return kind
    ? { parent, items: `:scope > ${kind}`, required: always.at(-1), fields: fields as string[] }
    : undefined;
}
