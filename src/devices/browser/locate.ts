// Gives a node its locator: the best candidate that the page itself confirms.
import type { Locator as PlaywrightLocator, Page } from '@playwright/test';
import type { Query, Scope } from '../../core/query.js';
import { holdsSecret } from '../../core/redact.js';
import type { Locator, Segment, Text } from '../../core/steps.js';
import { asTemplate, paramsIn, paramsInData } from '../../core/template.js';
import { mentions, sameLabel, squeeze } from '../../core/text.js';
import type { Wording } from '../../core/wording.js';
import type { Found } from '../../loop/surface.js';
import { handleOf } from '../../resolve/handles.js';
import { labelsIn } from '../../resolve/labels.js';
import { waysInItem, waysTo } from '../../resolve/locators.js';
import { FIT } from '../../resolve/match.js';
import { itemAround, pinnedScope, rowsSpokenOf, sectionsAround, wordsOf } from '../../resolve/picks.js';
import { isControl, isField, isHeading, isPage } from '../../screen/kinds.js';
import { closest, holds, is, textOf, type ScreenNode } from '../../screen/tree.js';
import { refsOf } from './bridge.js';

/** An icon font's letter is part of a name, and changes with the icon. */
const ICON_LETTER = /\p{Co}/u;

/** What it takes to record a step on a page. */
export interface Recorder {
  page: Page;
  wording: Wording;
  resolve(locator: Locator): Promise<PlaywrightLocator>;
  /** What the test has typed so far. */
  typed: string[];
  resilient: boolean;
}

/** A scope whose names are templates, and the frame in which it is found. */
type FramedScope = { scope: Scope; frame?: number };

const ownerOf = (node: ScreenNode) => closest(node, (each) => each.frame !== node.frame);

async function firstThatFinds(
  recorder: Recorder,
  node: ScreenNode,
  scopes: FramedScope[],
  ways: Segment[],
): Promise<Locator | undefined> {
  const owner = ownerOf(node);
  const outer =
    owner &&
    (await firstThatFinds(
      recorder,
      owner,
      scopes,
      templated(waysTo(owner, namingOf(recorder)), recorder.wording),
    ));
  if (owner && !outer) return undefined;
  const prefix = [
    ...(outer ? [...outer.slice(0, -1), { ...outer.at(-1), frame: true as const }] : []),
    ...scopes.filter(({ frame }) => frame === node.frame).map(({ scope }) => scope),
  ];
  for (const way of ways) {
    const locator = [...prefix, way];
    const [ref, ...twins] = await refsOf(await recorder.resolve(locator));
    if (ref === node.ref && twins.length === 0) return locator;
  }
  return undefined;
}

const namingOf = ({ wording, typed }: Recorder, valueFree = false) => ({
  spoken: wording.spoken,
  typed,
  valueFree,
});

/** Makes candidates follow the parameters. A selector cannot, so one that holds a value is dropped. */
function templated(ways: Segment[], wording: Wording): Segment[] {
  const text = (given: Text): Text => {
    if (typeof given !== 'string')
      return 'is' in given
        ? { ...given, of: wording.generalise(given.of) }
        : { counted: wording.generalise(Object.values(given).join()) };
    const template = wording.generalise((ICON_LETTER.test(given) && squeeze(given)) || given);
    return wording.render(template) === given ? template : { label: template };
  };
  const holdsValue = (raw = '') =>
    wording.openValues.some(
      ([, value]) => /\p{L}{2}/u.test(value) && mentions(raw.replace(/[-_.#]/g, ' '), value),
    );
  return ways
    .filter(
      (way) => !holdsSecret(JSON.stringify(way)) && !holdsValue(way.selector) && !holdsValue(way.testId),
    )
    .map((way) => {
      const made = { ...way };
      for (const key of ['name', 'label', 'placeholder', 'text'] as const)
        if (way[key] !== undefined) made[key] = text(way[key]);
      for (const key of ['selector', 'testId'] as const)
        if (way[key] !== undefined) made[key] = asTemplate(way[key]);
      if (way.called !== undefined) made.called = wording.generalise(way.called);
      return made;
    });
}

/** A scope as it was found, under the template that named it. */
export function asWorded(found: Scope, worded: Scope): Scope {
  const { column, list } = found;
  return {
    ...found,
    ...(found.row === undefined ? {} : { row: worded.row }),
    ...(found.section === undefined ? {} : { section: worded.section }),
    ...(typeof column === 'string' ? { column: asTemplate(column) } : {}),
    ...(list === undefined ? {} : { list: asTemplate(list) }),
  };
}

export const generalised = (scope: Scope, wording: Wording): Scope =>
  asWorded(scope, {
    row: scope.row && wording.generalise(scope.row),
    section: scope.section && wording.generalise(scope.section),
  });

/** The query itself, as strict as what it found. It holds nothing but the words of the sentence. */
function asSegment(
  { name = '', kind, to, prefer, nth, fresh }: Query,
  found: { orText?: boolean; partial?: boolean },
): Segment {
  return {
    called: name,
    kind,
    to: to === 'click' ? undefined : to,
    prefer,
    nth,
    fresh,
    orText: found.orText || undefined,
    partial: found.partial || undefined,
  };
}

/** For what a sentence names: Playwright's role and name where they say the same, and else the name itself. */
export function locateNamed(recorder: Recorder, { match, query }: Found): Promise<Locator | undefined> {
  const { wording } = recorder;
  const node = query.to === 'inspect' || query.to === 'upload' ? match.node : handleOf(match.node);
  const template = query.name ?? '';
  const [sought, name] = [wording.render(template), wordsOf(node)];
  const ways: Segment[] = [];
  // What may come to hold other controls is sought by its name, which keeps the click clear of them.
  const isComposite =
    node.role === 'treeitem' ||
    (!/^(button|a)$/.test(node.tag) && !isField(node) && labelsIn(node).length > 1);
  // Playwright would scroll to a slide that is cut off, and operate what no person can reach.
  const mayBeCutOff = closest(node.parent ?? node, (each) => is(each, 'clips') && !isPage(each));
  if (
    node.role &&
    (isControl(node) || isHeading(node)) &&
    query.nth === undefined &&
    !query.fresh &&
    !(match.fit === FIT.otherKind && query.kind === 'button') &&
    !isComposite &&
    !mayBeCutOff
  ) {
    const { role } = node;
    const exact =
      name === sought
        ? template
        : paramsIn(template).length > 0 || ICON_LETTER.test(name)
          ? { label: template }
          : asTemplate(name);
    // A search box or an editor is more than its role says.
    if (query.name === undefined)
      ways.push(
        ...(/^(searchbox|textarea|editor|file field)$/.test(query.kind ?? '') && role !== query.kind
          ? []
          : [{ role }]),
      );
    // An `aria-label` may stay as it is when the words change, as from "Follow" to "Unfollow".
    else if (sameLabel(name, sought))
      ways.push(
        {
          role,
          name: exact,
          hasText:
            node.names?.aria && !isField(node) && sameLabel(textOf(node), sought)
              ? { label: template }
              : undefined,
        },
        { role, name: exact },
      );
    else if (/^[\s:(·,-]*\d/.test(name.slice(sought.length)) && mentions(name, sought))
      ways.push({ role, name: { counted: template } });
  }
  ways.push(asSegment(query, { orText: match.fit >= FIT.text, partial: match.partial }));
  const scopes = match.places.map(({ scope, anchor }, index) => ({
    scope: asWorded(scope, query.scopes?.[index] ?? {}),
    frame: anchor.frame,
  }));
  return firstThatFinds(recorder, node, scopes, ways);
}

export interface Pointing {
  valueFree?: boolean;
  /** The scopes to use, in place of those that the instruction implies. */
  scopes?: Scope[];
  /** The item that a model picked, by the reason that it gave. */
  stated?: Scope;
  /** Its words differ from item to item. */
  showsData?: boolean;
}

/** The scopes to try for a node that was pointed at, in order. */
function scopesFor(node: ScreenNode, spoken: string): Scope[][] {
  const item = itemAround(node);
  const sections = sectionsAround(node);
  const spokenOf = sections.filter(
    ({ section }) => section !== undefined && mentions(spoken, section) && !sameLabel(section, wordsOf(node)),
  );
  if (!item)
    return [...spokenOf.slice(0, 1).map((scope) => [scope]), [], ...sections.map((scope) => [scope])];
  const rows = rowsSpokenOf(node, item, spoken);
  const isOwnName = ({ row = '' }: Scope) =>
    labelsIn(item).some((label) => label.text === row && holds(node, label.start));
  const inRows = rows.length > 0 ? rows.map((scope) => [scope]) : [[pinnedScope(item)]];
  return [
    ...(rows.some(isOwnName) ? [[]] : []),
    ...inRows,
    ...sections.flatMap((section) => inRows.map((scopes) => [section, ...scopes])),
  ];
}

/** For a position that was stated of something in no list, as a lone search result is: that one of its make. */
export function locateAmongAlike(
  recorder: Recorder,
  node: ScreenNode,
  position: number,
): Promise<Locator | undefined> {
  const ways = waysInItem(node).filter(({ selector = '' }) => selector.includes('.'));
  return firstThatFinds(
    recorder,
    node,
    [],
    templated(ways, recorder.wording).map((way) => ({ ...way, nth: position > 0 ? position - 1 : position })),
  );
}

/** For what a model pointed at. */
export async function locatePointed(
  recorder: Recorder,
  node: ScreenNode,
  how: Pointing = {},
): Promise<Locator | undefined> {
  const { wording } = recorder;
  const ways = templated(
    how.showsData ? waysInItem(node) : waysTo(node, namingOf(recorder, how.valueFree)),
    wording,
  );
  const { stated } = how;
  const alternatives = stated
    ? [[stated], ...sectionsAround(node).map((section) => [section, stated])]
    : how.scopes
      ? [how.scopes]
      : scopesFor(node, wording.spoken).slice(0, 6);
  // A good name in a section beats a poor one on the whole page.
  for (const tier of [ways.slice(0, 1), ways.slice(1)]) {
    for (const scopes of alternatives) {
      if (holdsSecret(JSON.stringify(scopes))) continue;
      const framed = scopes.map((scope) => ({ scope: generalised(scope, wording), frame: node.frame }));
      const locator = await firstThatFinds(recorder, node, framed, tier);
      if (locator) return locator;
    }
  }
  return undefined;
}

/** A parameter that chose the target, but that its locator does not follow, keys the recording. */
export function pinUnfollowed(query: Query, target: unknown, wording: Wording): void {
  const followed = paramsInData(target);
  for (const name of paramsInData(query)) if (!followed.includes(name)) wording.pinned.add(name);
}
