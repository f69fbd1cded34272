// The sentences for what a person points at. Each is checked to mean that very thing.
import { ORDINALS, hasLetters } from '../core/labels.js';
import type { Purpose } from '../core/query.js';
import { holdsSecret } from '../core/redact.js';
import { SECRET_MENTION } from '../core/secrets.js';
import { asTemplate } from '../core/template.js';
import { squeeze } from '../core/text.js';
import { scopesOf } from '../drivers/literal/finder.js';
import { parseTarget } from '../language/parse.js';
import { nameToWrite } from '../resolve/explain.js';
import { filledQuery } from '../resolve/filled.js';
import { find } from '../resolve/find.js';
import { handleOf } from '../resolve/handles.js';
import { valuesOf } from '../resolve/held.js';
import { labelsIn } from '../resolve/labels.js';
import { itemAround, sectionsAround } from '../resolve/picks.js';
import { isControl, isDialog, isField, isHeading, isToggle, isDisabled } from '../screen/kinds.js';
import { closest, holds, is, type ScreenNode, type Tree } from '../screen/tree.js';

const LONGEST_TEXT = 100;

export const quote = (text: string) => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** A page's text must neither give a secret away nor ask for one. */
const isUnsayable = (words: string) => holdsSecret(words) || SECRET_MENTION.test(words);

function kindOf(node: ScreenNode): string | undefined {
  if (isToggle(node)) return 'checkbox';
  if (node.role === 'combobox') return 'dropdown';
  return isField(node) ? 'field' : /^(button|link|tab|option)$/.exec(node.role ?? '')?.[0];
}

function rowAround(node: ScreenNode): string | undefined {
  const item = itemAround(node);
  const title =
    item &&
    labelsIn(item).find(
      ({ text, start }) =>
        hasLetters(text) && !holds(node, start) && closest(start, isControl)?.role !== 'button',
    );
  return title && `in the ${quote(squeeze(title.text))} row`;
}

/** The shortest words that name the node and nothing else. Something in a list always names its row. */
export function targetFor(node: ScreenNode, to: Purpose): string | undefined {
  const [name, kind, row] = [nameToWrite(node), kindOf(node), rowAround(node)];
  const heads = [
    name && quote(name),
    kind && name && `the ${quote(name)} ${kind}`,
    kind && !name && `the ${kind}`,
  ].filter((each) => each) as string[];
  const sections = sectionsAround(node).flatMap(({ section }) =>
    section === undefined ? [] : `in the ${quote(section)} section`,
  );
  const isCommand = node.role === 'button' || isField(node);
  const places = [isCommand && row, '', row, closest(node, isDialog) && 'in the dialog', ...sections].filter(
    (each) => typeof each === 'string',
  );
  const candidates = [
    ...places.flatMap((place) => heads.map((head) => `${head} ${place}`.trim())),
    ...ORDINALS.map((ordinal) => ['the', ordinal, name && quote(name), kind].filter(Boolean).join(' ')),
  ];
  return candidates.find((words) => {
    const named = isUnsayable(words) ? undefined : parseTarget(asTemplate(words));
    const choice =
      named &&
      find(
        node.tree,
        filledQuery({ ...named, to, scopes: scopesOf(named), orText: true, partial: true }, {}),
      );
    return (
      choice &&
      'one' in choice &&
      [choice.one.node, handleOf(choice.one.node)].some((each) => holds(each, node) || holds(node, each))
    );
  });
}

/** Claims about a node that hold now. */
export function checksAbout(node: ScreenNode): string[] {
  const control = closest(node, isControl);
  const target = control && targetFor(control, isToggle(control) ? 'toggle' : 'inspect');
  const value = control && isField(control) && !isToggle(control) ? valuesOf(control).join(', ') : undefined;
  const [label] = value === undefined ? labelsIn(node) : [];
  const text = label && label.text.length <= LONGEST_TEXT && quote(squeeze(label.text));
  const row = rowAround(node);
  const field = target?.replace(/^("(?:[^"\\]|\\.)*")/, 'the $1 field');
  return [
    text && row && `I should see ${text} ${row}`,
    text && `I should see ${text}`,
    target && isToggle(control) && `${target} is ${is(control, 'checked') ? 'checked' : 'unchecked'}`,
    field && value === '' && `${field} is empty`,
    field && value && control?.attributes?.type !== 'password' && `${field} has the value ${quote(value)}`,
    target && `${target} is ${isDisabled(control) ? 'disabled' : 'enabled'}`,
  ].filter((claim): claim is string => typeof claim === 'string' && claim !== '' && !isUnsayable(claim));
}

/** Claims that an action made true, the most telling first. A link or a menu that a new page brings along proves nothing. */
export function checksMadeTrue(before: Tree, after: Tree): string[] {
  const known = new Set(labelsIn(before.root).map(({ text }) => text));
  const isFurniture = (node: ScreenNode) =>
    isControl(node) || /^(nav|footer|label|th)$/.test(node.tag) || node.role === 'navigation';
  const rank = (node: ScreenNode) =>
    closest(
      node,
      ({ role, attributes }) => role === 'alert' || role === 'status' || attributes?.['aria-live'],
    )
      ? 0
      : closest(node, isHeading)
        ? 1
        : 2;
  const news = labelsIn(after.root)
    .filter(
      ({ text, start }) =>
        !known.has(text) &&
        /\p{L}{3}/u.test(text) &&
        text.length <= LONGEST_TEXT &&
        !start.covered &&
        !closest(start, isFurniture),
    )
    .sort((a, b) => rank(a.start) - rank(b.start))
    .map(({ text }) => `I should see ${quote(squeeze(text))}`);
  const [from, to] = [before, after].map(({ root }) =>
    root.attributes?.url?.replace(/^\w+:\/\/[^/]*|\?.*/g, ''),
  );
  const address =
    to && to !== from && !before.root.attributes?.url?.includes(to) && to.length > 1 && !/\d/.test(to)
      ? [`the URL contains ${quote(to)}`]
      : [];
  return [...new Set([...news.slice(0, 3), ...address])].filter((claim) => !isUnsayable(claim));
}
