// Ways to find a node again, best first. The caller keeps the first that finds it and nothing else.
import { hasLetters, looksGenerated } from '../core/labels.js';
import type { Segment, Text } from '../core/steps.js';
import { mentions, squeeze, counted } from '../core/text.js';
import { classesOf, isControl, isField, isHeading } from '../screen/kinds.js';
import {
  closest,
  isText,
  joined,
  lineage,
  textOf,
  textsIn,
  within,
  type ScreenNode,
} from '../screen/tree.js';
import { captionOf, takesCaption } from './captions.js';
import { labelsIn } from './labels.js';
import { areAlike } from './rows.js';
import { columnOf } from './tables.js';

/** The lowest wins. */
const SCORE = {
  roleAndName: 10,
  label: 20,
  placeholder: 30,
  caption: 40,
  shownText: 50,
  tooltip: 60,
  testId: 70,
  id: 80,
  attribute: 90,
  drawing: 100,
  className: 110,
  /** A name that is data is better than nothing that tells the element from whatever takes its place. */
  data: 120,
  bareRole: 130,
  bareTag: 140,
};

export interface Naming {
  /** The instruction, with its values. A figure that it gives is no mere data. */
  spoken: string;
  /** What the test has typed so far. */
  typed: string[];
  /** What the element shows is to be read or checked, so it must not be what finds it. */
  valueFree?: boolean;
}

type Way = [score: number, segment: Segment];

const withAttribute = (tag: string, name: string, value: string, test = '=') =>
  `${tag}[${name}${test}"${value.replace(/["\\]/g, '\\$&').replace(/\n/g, '\\a ')}"]`;

/** A name without its count or time, or nothing where all of it is data. */
function steady(name: string, { spoken, typed }: Naming): Text | undefined {
  const isGiven = (part: string) => mentions(spoken, part);
  if (typed.some((value) => mentions(name, value) && !isGiven(value))) return undefined;
  const [figure] = (name.match(/\d+/g) ?? []).filter((digits) => !isGiven(digits) && !isGiven(name));
  if (figure === undefined) return name;
  const [, words] = /^(\D*[^\d\s:(·,-])[\s:(·,-]+\d/.exec(name) ?? [];
  return words && hasLetters(words) && counted(words).test(name) ? { counted: words } : undefined;
}

function byWords(node: ScreenNode, naming: Naming): Way[] {
  const { role, names = {} } = node;
  const ways: Way[] = [];
  const add = (score: number, text: string | undefined, make: (text: Text) => Segment | undefined) => {
    if (!text || text.length > 100) return;
    const kept = steady(text, naming);
    const [best, exact] = [kept && make(kept), make(text)];
    if (best) ways.push([score, best]);
    if (exact && kept !== text) ways.push([SCORE.data, exact]);
  };
  const whole = (make: (text: string) => Segment) => (text: Text) =>
    typeof text === 'string' ? make(text) : undefined;
  const isNamedByContent = !names.aria && !names.label && !isField(node);
  if (
    role &&
    (isControl(node) || isHeading(node) || !isNamedByContent || names.alt) &&
    !(naming.valueFree && isNamedByContent)
  )
    add(SCORE.roleAndName, node.name ?? names.aria ?? names.label, (name) => ({ role, name }));
  add(SCORE.label, names.aria ?? names.label, (label) => ({ label, visible: true }));
  add(SCORE.placeholder, node.options ? undefined : names.placeholder, (placeholder) => ({
    placeholder,
    visible: true,
  }));
  // Beside a field of a table stands the data of its row.
  if (takesCaption(node) && typeof columnOf(node) !== 'string')
    add(
      SCORE.caption,
      captionOf(node)?.text,
      whole((called) => ({ called, kind: 'field', to: 'inspect', partial: true })),
    );
  if (!naming.valueFree && !isField(node)) {
    const [title] = labelsIn(node).filter(({ text }) => hasLetters(text));
    add(
      SCORE.shownText,
      title?.text ?? squeeze(textOf(node)),
      whole((called) => ({ called, orText: true, partial: title?.partial || undefined })),
    );
  }
  add(
    SCORE.tooltip,
    names.alt ?? (node.tag === 'iframe' ? undefined : names.tooltip),
    whole((called) => ({ called, orText: true })),
  );
  if (node.tag === 'iframe' && names.tooltip)
    ways.push([SCORE.label, { selector: withAttribute('iframe', 'title', names.tooltip) }]);
  return ways;
}

function byAttributes({ tag, attributes = {} }: ScreenNode): Way[] {
  return Object.entries(attributes).flatMap(([name, value]): Way[] => {
    if (name === 'src' && tag === 'iframe') {
      const path = value.replace(/^\w+:\/\/[^/]+|[?#].*/g, '');
      return path.length > 1 && !/\d/.test(path)
        ? [[SCORE.attribute, { selector: withAttribute(tag, name, path, '*=') }]]
        : [];
    }
    if (!value || looksGenerated(value)) return [];
    if (name === 'data-testid') return [[SCORE.testId, { testId: value }]];
    if (name === 'id')
      return [
        [SCORE.id, { selector: /^[a-z][\w-]*$/i.test(value) ? `#${value}` : withAttribute('', name, value) }],
      ];
    if (/^data-(test|cy|qa)/.test(name))
      return [[SCORE.testId, { selector: withAttribute('', name, value) }]];
    const isAddress = name === 'href' && !/^(#$|javascript:)/.test(value);
    return name === 'name' || name.startsWith('data-') || isAddress
      ? [[SCORE.attribute, { selector: withAttribute(tag, name, value) }]]
      : [];
  });
}

/** The classes that a person wrote. One that tells the element from others of its make comes first. */
function classSelectors(node: ScreenNode): string[] {
  const chosen = classesOf(node).filter((name) => /^[a-z][\w-]*$/i.test(name) && !looksGenerated(name));
  const uses = (name: string) =>
    node.tree.nodes.filter((other) => other.tag === node.tag && classesOf(other).includes(name)).length;
  return chosen
    .map((name) => ({ name, uses: uses(name) }))
    .sort((a, b) => a.uses - b.uses)
    .slice(0, 3)
    .map(({ name }) => `${node.tag}.${name}`);
}

/** An icon with no name is told from its neighbours by what it draws. */
function byDrawing(node: ScreenNode): Way[] {
  const marks = within(node)
    .filter((part) => !isText(part))
    .slice(0, 12)
    .flatMap((part): [ScreenNode, string][] => {
      const { tag, attributes: { href, 'xlink:href': link, src, d, points } = {} } = part;
      const symbol = tag === 'use' ? (href ?? link)?.replace(/^[^#]*/, '') : undefined;
      if (symbol) return [[part, withAttribute(tag, href ? 'href' : '*|href', symbol, '$=')]];
      if (tag === 'img' && src)
        return [
          [part, withAttribute(tag, 'src', src.replace(/\?.*/, '').replace(/.*\//, '').slice(-80), '*=')],
        ];
      const shape = d ?? points;
      if (shape) return [[part, withAttribute(tag, d ? 'd' : 'points', shape.slice(0, 80), '^=')]];
      return part !== node && !textOf(part)
        ? classSelectors(part)
            .slice(0, 1)
            .map((selector) => [part, selector])
        : [];
    });
  return marks
    .slice(0, 4)
    .map(([part, mark]) => [SCORE.drawing, { selector: part === node ? mark : `${node.tag}:has(${mark})` }]);
}

/** The words before a value, as "Total:" in "Total: $5". */
function byOpening(node: ScreenNode): Way[] {
  const opening = /^\p{L}[\p{L} ]+(:|(?= *[\p{Sc}#\d]))/u.exec(joined(textsIn(node)))?.[0].trim();
  return opening ? [[SCORE.shownText, { text: { is: 'start', of: opening }, visible: true }]] : [];
}

/** For a part of a list's item whose words are data: what it has in common with that part of the others. */
export function waysInItem(node: ScreenNode): Segment[] {
  const others = node.tree.nodes
    .filter((other) => other !== node && other.tag === node.tag)
    .flatMap(byAttributes)
    .map(([, way]) => JSON.stringify(way));
  const shared = byAttributes(node)
    .map(([, way]) => way)
    .filter((way) => others.includes(JSON.stringify(way)));
  const own =
    node.tag + (node.attributes?.type && node.tag === 'input' ? `[type=${node.attributes.type}]` : '');
  const above = lineage(node)
    .slice(1, 4)
    .flatMap((each) => [
      ...classSelectors(each),
      ...(isHeading(each) || each.tag === 'th' ? [each.tag] : []),
    ]);
  const cell = closest(node, ({ tag }) => tag === 'td');
  const column = cell
    ? [`td:nth-child(${(cell.parent?.children.indexOf(cell) ?? 0) + 1})${cell === node ? '' : ` ${own}`}`]
    : [];
  const selectors = [...classSelectors(node), ...above.map((outer) => `${outer} ${own}`), own, ...column];
  return [...shared, ...selectors.map((selector): Segment => ({ selector, visible: true }))];
}

export function waysTo(node: ScreenNode, naming: Naming): Segment[] {
  const isWordless = !hasLetters(textOf(node));
  // A bare role or class would also match whatever takes the place of a button.
  const anyWillDo = naming.valueFree || isField(node) || /^(iframe|canvas|svg)$/.test(node.tag);
  const type = node.tag === 'input' && node.attributes?.type ? `[type=${node.attributes.type}]` : '';
  const twins = node.parent?.children.filter((other) => !isText(other)) ?? [];
  const ways: Way[] = [
    ...byWords(node, naming),
    ...(naming.valueFree ? byOpening(node) : []),
    ...byAttributes(node),
    ...(isWordless && !naming.valueFree ? byDrawing(node) : []),
    ...(anyWillDo || isWordless
      ? classSelectors(node).map((selector): Way => [SCORE.className, { selector, visible: true }])
      : []),
    ...(anyWillDo && node.role ? [[SCORE.bareRole, { role: node.role }] as Way] : []),
    ...(anyWillDo ? [[SCORE.bareTag, { selector: node.tag + type, visible: true }] as Way] : []),
    ...(naming.valueFree &&
    twins.some((other) => other !== node && areAlike(other, node)) &&
    closest(node, ({ role }) => role === 'row')
      ? [[SCORE.bareTag, { selector: `${node.tag}:nth-child(${twins.indexOf(node) + 1})` }] as Way]
      : []),
  ];
  return ways.sort(([a], [b]) => a - b).map(([, segment]) => segment);
}
