import { mentions } from '../../../core/labels.js';
import type { Segment, Text } from '../../../core/steps.js';
import { CONTROLS, FIELDS, TOOLTIPS, WIDGETS, fullText, ownText, shownText, textsIn } from './dom.js';
import { labelsOf, nameOf, nearbyLabel, roleOf } from './names.js';

const STATE_CLASS =
  /(^|[-_])(active|selected|open|opened|hover|hovered|highlighted|dragging|changed|expanded|collapsed|focus|focused|disabled|checked|current|show|shown|visible|hidden|odd|even|first|last|completed|editing|dirty|valid|invalid|loading|error|success|ng|front|transition|animating|fade)([-_]|$)/;
const UTILITY_CLASS =
  /^-?([mp][trblxy]?|[wh]|gap|text|bg|border|flex|grid|items|justify|font|rounded|shadow|col|d|min|max|space|relative|absolute|block|inline)(-|$)/;
const TIME =
  /\b\d{1,2}:\d{2}\b|\b\d+\s*\w{1,7} ago\b|\bjust now\b|\b\d{4}-\d\d-\d\d\b|\b\d{1,2}\/\d{1,2}\/\d{2,4}\b/i;

/** Whether a person chose this id or class, as opposed to a framework or a counter. */
function looksChosen(token: string): boolean {
  if (
    !/^[a-zA-Z][a-zA-Z_-]{1,40}$/.test(token) ||
    /^(css|sc|jsx|svelte|emotion|radix|headlessui|mui|ember)-/.test(token)
  )
    return false;
  const parts = token.split(/[-_]+|(?<=[a-z])(?=[A-Z][a-z]{2})/);
  return parts.every(
    (part) =>
      part.length <= 3 ||
      (/^[A-Z]?[a-z]+$|^[A-Z]+$/.test(part) && /[aeiouy]/i.test(part) && !/[^aeiouy]{5}/i.test(part)),
  );
}

/** Times, and long numbers or codes that a server made up. */
export function looksVolatile(text: string): boolean {
  return TIME.test(text) || /\d{5}|\b(?=\w*\d)(?=\w*[a-f])[0-9a-f]{8,}\b/i.test(text);
}

export function classSelectors(element: Element): string[] {
  const names = [...element.classList].filter(
    (name) => looksChosen(name) && !STATE_CLASS.test(name) && !UTILITY_CLASS.test(name),
  );
  return names
    .reverse()
    .slice(0, 3)
    .map((name) => `${element.localName}.${name}`);
}

/** For a row or a card. A class that its neighbours lack is likely to be a state of this one. */
export function itemSelectors(item: Element): string[] {
  const isShared = (selector: string) =>
    [item.previousElementSibling, item.nextElementSibling].some((other) => other?.matches(selector));
  return classSelectors(item).sort((a, b) => Number(isShared(b)) - Number(isShared(a)));
}

const withAttribute = (tag: string, name: string, value: string, test = '=') =>
  `${tag}[${name}${test}"${value.replace(/["\\]/g, '\\$&').replace(/\n/g, '\\a ')}"]`;

/** Drops a count or a time from the end of a name, unless the instruction gives it. */
function steady(element: Element, name: string, spoken: string): Text {
  const [, label, tail = ''] = /^(\D*[^\d\s:(·-])[\s:(·-]*(\d.*)$/.exec(name) ?? [];
  if (!label || mentions(spoken, /\d+/.exec(tail)?.[0] ?? '')) return name;
  const isBadge =
    /^\d+\+?$/.test(tail) && [...element.querySelectorAll('*')].some((child) => fullText(child) === tail);
  return isBadge || /\(\d+( \w+)?\)$|, \d+ \w+$/.test(name) || TIME.test(tail) ? { counted: label } : name;
}

export function textSegment(element: Element, spoken = ''): Segment {
  const whole = fullText(element);
  const own = [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());
  const holdsMore =
    ownText(element) !== whole &&
    (element.querySelector(CONTROLS) !== null || typeof steady(element, whole, spoken) === 'string');
  return own.length === 1 && holdsMore
    ? { ownText: ownText(element) }
    : { text: steady(element, whole, spoken) };
}

export function testIdOf(element: Element): Segment[] {
  return ['data-testid', 'data-test', 'data-test-id', 'data-cy', 'data-qa'].flatMap((name) => {
    const value = element.getAttribute(name);
    if (!value || /\d/.test(value)) return [];
    return [name === 'data-testid' ? { testId: value } : { selector: withAttribute('', name, value) }];
  });
}

function byAttributes(element: Element): Segment[] {
  const tag = element.localName;
  const plain = ['name', 'data-action', 'data-icon', 'data-command', 'data-role', ...TOOLTIPS].flatMap(
    (name) => {
      const value = element.getAttribute(name);
      if (!value || /\d/.test(value)) return [];
      const choice = element.matches('[type=radio], [type=checkbox]') && element.getAttribute('value');
      return [
        withAttribute(tag, name, value) +
          (choice && !/\d/.test(choice) ? withAttribute('', 'value', choice) : ''),
      ];
    },
  );
  const source =
    tag === 'iframe' ? element.getAttribute('src')?.replace(/^\w+:\/\/[^/]+|[?#].*/g, '') : undefined;
  if (source && source.length > 1 && !/\d/.test(source)) plain.push(withAttribute(tag, 'src', source, '*='));
  return [...(looksChosen(element.id) ? [`#${element.id}`] : []), ...plain].map((selector) => ({ selector }));
}

/** An icon with no name is told from its neighbours by what it draws. */
function byDrawing(element: Element): Segment[] {
  const parts = [element, ...element.querySelectorAll('*')].slice(0, 12);
  const marks = parts.flatMap((part): [Element, string][] => {
    const tag = part.localName;
    const href = tag === 'use' ? (part.getAttribute('href') ?? part.getAttribute('xlink:href')) : undefined;
    if (href)
      return [
        [
          part,
          withAttribute('use', '*|href', href.replace(/^[^#]*/, ''), '$=').replace(
            '*|',
            part.hasAttribute('href') ? '' : '*|',
          ),
        ],
      ];
    const source = tag === 'img' ? part.getAttribute('src')?.replace(/\?.*/, '') : undefined;
    if (source)
      return [
        [
          part,
          withAttribute(
            tag,
            'src',
            source.startsWith('data:') ? source.slice(-80) : source.replace(/.*\//, ''),
            '*=',
          ),
        ],
      ];
    const icon = [...part.classList].findLast(
      (name) =>
        /^(fa|bi|mdi|icon|octicon|glyphicon|lucide|ti|ri)-[a-z-]+$/.test(name) &&
        !/-(fw|lg|sm|solid|regular|btn|button)$/.test(name),
    );
    if (icon) return [[part, `${tag}.${icon}`]];
    const shape = ['d', 'points'].find((name) => part.hasAttribute(name));
    if (shape) return [[part, withAttribute(tag, shape, part.getAttribute(shape)?.slice(0, 80) ?? '', '^=')]];
    const geometry =
      /^(circle|rect|line|ellipse)$/.test(tag) && part !== element
        ? [...part.attributes].filter(({ name }) => name !== 'class' && name !== 'id')
        : [];
    return geometry.length > 0
      ? [[part, tag + geometry.map(({ name, value }) => withAttribute('', name, value)).join('')]]
      : [];
  });
  return marks
    .slice(0, 3)
    .map(([part, mark]) => ({ selector: part === element ? mark : `${element.localName}:has(${mark})` }));
}

function byName(element: Element, spoken: string): Segment[] {
  const role = roleOf(element);
  const name = role ? nameOf(element) : '';
  const found: Segment[] = [];
  const isField =
    element.matches(FIELDS) && !element.matches('[type=submit], [type=button], [type=reset], [type=image]');
  const namedByContent = /^(cell|gridcell|row|listitem|generic|paragraph|presentation|none)$/.test(role);
  // Playwright's name for a control can be just what it shows, where ours takes in hidden pseudo-elements.
  const names = new Set([name, name && !isField && element.matches(CONTROLS) ? shownText(element) : '']);
  if (!namedByContent && !element.matches('[type=password], [type=file]'))
    for (const each of names)
      if (each && each.length <= 80) found.push({ role, name: steady(element, each, spoken) });
  const label = element.getAttribute('aria-label') ?? (isField && labelsOf(element).length > 0 ? name : '');
  if (label) found.push({ label }, { label: { label } });
  for (const key of ['placeholder', 'alt', 'title'] as const) {
    const value = element.getAttribute(key);
    if (value && !looksVolatile(value) && !element.matches('iframe')) found.push({ [key]: value });
  }
  if (element.matches('iframe[title]'))
    found.push({ selector: withAttribute('iframe', 'title', element.getAttribute('title') ?? '') });
  return found;
}

/** Ways to name an element, best first. With `valueFree`, none depends on the text that it shows. */
export function identitiesOf(
  element: Element,
  spoken: string,
  valueFree: boolean,
): { strong: Segment[]; weak: Segment[] } {
  const role = roleOf(element);
  // What a drawn dropdown shows is its value, so its caption names it where the instruction does.
  const caption = element.matches(WIDGETS) ? nearbyLabel(element) : undefined;
  const isField = element.matches(FIELDS) || (caption !== undefined && mentions(spoken, ownText(caption)));
  const text = isField || element.matches('iframe, canvas') ? '' : fullText(element);
  const labelledOutright = isField || element.matches('[aria-label], [aria-labelledby], table, fieldset');
  const strong = [...(!valueFree || labelledOutright ? byName(element, spoken) : [])];
  if (!valueFree && text && text.length <= 80) {
    const label = element.localName === 'g' ? element.querySelector('text') : null;
    const has = label && [[{ text: fullText(label) }]];
    if (has)
      strong.push(
        ...[...itemSelectors(element), 'g:has(> rect)', 'g'].map((selector) => ({ selector, has })),
      );
    // The options of a closed menu are in its text too, but are not what names it.
    const [shown] = shownText(element).length < text.length ? textsIn(element, 1) : [];
    if (shown && shown !== element && !has) {
      const kinds = role ? [{ role }] : classSelectors(element).map((selector) => ({ selector }));
      strong.push(...kinds.map((kind) => ({ ...kind, has: [[textSegment(shown, spoken)]] })));
    }
    strong.push(textSegment(element, spoken));
    if (element.children.length > 0) strong.push({ selector: element.localName, hasText: { label: text } });
  }
  strong.push(...testIdOf(element));

  const named = !valueFree && strong.length > 0;
  const weak = [...(text ? [] : byDrawing(element)), ...byAttributes(element)];
  // A bare role or class would also match whatever takes the place of a button.
  const anyWillDo = valueFree || isField || element.matches('iframe, canvas, svg');
  if (anyWillDo && role && !/^(generic|none|presentation)$/.test(role)) weak.push({ role });
  if (anyWillDo || (!named && !text)) weak.push(...classSelectors(element).map((selector) => ({ selector })));
  if (anyWillDo)
    weak.push({
      selector:
        element.localName +
        (element instanceof HTMLInputElement && element.hasAttribute('type') ? `[type=${element.type}]` : ''),
    });
  return { strong, weak };
}
