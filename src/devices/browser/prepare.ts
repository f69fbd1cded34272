import type { Page } from '@playwright/test';
import { Rejection, quoteAll } from '../../core/errors.js';
import { around, centre, shift, type Box, type Point } from '../../core/geometry.js';
import { sameLabel } from '../../core/labels.js';
import type { Locator, Sight, Step, StepOf } from '../../core/steps.js';
import { asTemplate, paramsIn, usesSecret, type Template } from '../../core/template.js';
import type { Wording } from '../../core/wording.js';
import type { Aim, Intent, Prepared } from '../../loop/surface.js';
import { ask, elementOf, frameAt, toScreen, type Handle } from './bridge.js';
import { refuseSecretsIn } from './camera.js';
import { locate, pinUnfollowed, type Resolver } from './locate.js';
import type { Facts } from './page/describe.js';

export interface Workbench {
  page: Page;
  resolve: Resolver;
  resilient: boolean;
}

interface Target {
  handle: Handle;
  facts: Facts;
  on: Locator;
  sight?: Sight;
  areas: Box[];
  /** Where a model pointed, as fractions of the element. */
  fraction?: Point;
}

export async function handleAt(page: Page, point: Point): Promise<Handle & { point: Point }> {
  const hit = await frameAt(page, point);
  const id = await ask(hit.frame, 'operatedAt', hit.point);
  if (id === undefined) throw new Rejection('target', 'there is nothing at that point.');
  return { ...hit, id };
}

/** For what no locator can name: the nearest element that one can, and an anchor in its pixels. */
async function bySight(
  bench: Workbench,
  hit: Handle,
  point: Point,
  wording: Wording,
): Promise<Pick<Target, 'on' | 'sight'>> {
  const [{ anchorAt }, { decode }] = await Promise.all([
    import('../../vision/anchors.js'),
    import('../../vision/picture.js'),
  ]);
  for (
    let id: number | undefined = hit.id, depth = 0;
    id !== undefined && depth < 4;
    id = await ask(hit.frame, 'parent', id), depth++
  ) {
    const area = { frame: hit.frame, id };
    const located = await locate(area, wording, bench.resolve, { valueFree: [] });
    const { box } = await ask(hit.frame, 'describe', id);
    const image = located && (await (await elementOf(area))?.screenshot({ scale: 'css' }));
    if (!located || !image) continue;
    const local = shift(point, box, -1);
    const sight = await anchorAt(await decode(image), local, wording);
    if (sight?.picture)
      await refuseSecretsIn(bench.page, (await toScreen(hit.frame, [around(point, 140)]))[0]);
    const fallback = bench.resilient
      ? { x: round(local.x / box.width), y: round(local.y / box.height) }
      : undefined;
    if (sight || fallback) return { on: located.locator, sight: { ...sight, fallback } };
  }
  throw new Rejection(
    'target',
    'nothing at that point could be found again; point at a control or its label.',
  );
}

const round = (fraction: number) => Math.round(fraction * 100) / 100;

async function pointedAt(
  bench: Workbench,
  screenPoint: Point,
  wording: Wording,
  intent: Intent,
): Promise<Target> {
  const handle = await handleAt(bench.page, screenPoint);
  const facts = await ask(handle.frame, 'describe', handle.id);
  if (/^(html|body)$/.test(facts.tag) && intent.do !== 'drag')
    throw new Rejection('target', 'there is only background at that point.');
  const isPlace = facts.pixels && intent.do !== 'locate';
  const located = isPlace
    ? undefined
    : await locate(
        handle,
        wording,
        bench.resolve,
        intent.do === 'drag' && facts.box.height > 150 ? { valueFree: [] } : {},
      );
  const fraction = {
    x: round((handle.point.x - facts.box.x) / facts.box.width),
    y: round((handle.point.y - facts.box.y) / facts.box.height),
  };
  if (!located)
    return {
      handle,
      facts,
      fraction,
      ...(await bySight(bench, handle, handle.point, wording)),
      areas: [around(screenPoint, 48, 32)],
    };
  const isLarge = facts.box.width * facts.box.height > 60_000;
  const areas = await toScreen(handle.frame, [
    isLarge ? around(handle.point, 120, 60) : facts.box,
    ...located.anchors,
  ]);
  return { handle, facts, fraction, on: located.locator, areas };
}

async function aimedAt(bench: Workbench, aim: Aim, wording: Wording, intent: Intent): Promise<Target> {
  if ('point' in aim) return pointedAt(bench, aim.point, wording, intent);
  const { seen, query } = aim;
  const found = seen.ref as Handle & { scoped?: boolean };
  const operates = /^(click|check|uncheck)$/.test(intent.do) && seen.source === 'names';
  const handle =
    operates && /^(checkbox|radio|switch)$/.test(seen.role)
      ? { frame: found.frame, id: await ask(found.frame, 'handle', found.id) }
      : found;
  const inPixels = seen.source === 'pixels';
  const scopes = inPixels && !found.scoped ? [] : query.scopes;
  const valueFree = inPixels || intent.do === 'expectValue' ? [] : undefined;
  const [facts, located] = await Promise.all([
    ask(found.frame, 'describe', found.id),
    locate(handle, wording, bench.resolve, {
      scopes,
      nth: inPixels ? undefined : query.nth,
      params: query.params,
      valueFree,
    }),
  ]);
  if (!located)
    throw new Rejection(
      'target',
      'nothing tells it from its twins. Name its row or section, or give it a test id.',
    );
  const near = inPixels && !found.scoped ? query.scopes[0]?.text : undefined;
  const sight = inPixels
    ? { text: wording.generalise(query.name ?? ''), near: near && wording.generalise(near) }
    : undefined;
  pinUnfollowed(query.params, [located.locator, sight], wording);
  return { handle, facts, on: located.locator, sight, areas: [] };
}

async function focusedTarget(bench: Workbench, wording: Wording): Promise<Target | undefined> {
  for (const frame of bench.page.frames().toReversed()) {
    const id = await ask(frame, 'focused').catch(() => undefined);
    const facts = id === undefined ? undefined : await ask(frame, 'describe', id);
    if (id === undefined || !facts?.editable) continue;
    const located = await locate({ frame, id }, wording, bench.resolve, { valueFree: [] });
    if (located)
      return { handle: { frame, id }, facts, on: located.locator, areas: await toScreen(frame, [facts.box]) };
  }
  return undefined;
}

/** The kind of step that checks what an element holds. */
export function valueCheckFor({ options, tag }: Facts): StepOf<'expectValue'>['do'] {
  return options ? 'expectOption' : /^(input|textarea)$/.test(tag) ? 'expectValue' : 'expectContent';
}

export function stateCheck({ tag }: Facts, on: Locator, state: StepOf<'expectState'>['state']): Step {
  const isNative = /^(button|input|select|textarea|option|fieldset)$/.test(tag);
  return { do: 'expectState', on, state, byClass: (/abled$/.test(state) && !isNative) || undefined };
}

function selectStep({ facts, on }: Target, value: Template, wording: Wording): Step {
  const wanted = wording.render(value);
  const options = facts.options ?? [];
  const matches = options.includes(wanted) ? [wanted] : options.filter((option) => sameLabel(option, wanted));
  const [option] = matches;
  if (option === undefined || matches.length > 1)
    throw new Rejection(
      'target',
      `it has no single option "${wanted}". Its options: ${quoteAll(options, 30)}`,
    );
  if (option === wanted) return { do: 'select', on, option: value };
  return { do: 'select', on, option: paramsIn(value).length > 0 ? { label: value } : asTemplate(option) };
}

function typingSteps(target: Target, value: Template, wording: Wording): Step[] {
  const { facts, on, sight } = target;
  if (facts.options) return [selectStep(target, value, wording)];
  if (facts.editable && !sight) return [{ do: 'fill', on, value }];
  const isSecret = usesSecret(value, wording.params);
  if (isSecret || (!sight && /^(button|link|checkbox|radio)$/.test(facts.role)))
    throw new Rejection('target', 'that is not a text field.');
  return [
    { do: 'click', on, sight },
    { do: 'type', value },
  ];
}

/** Gives an intent its locators. */
export async function prepare(
  bench: Workbench,
  intent: Intent,
  wording: Wording,
): Promise<Prepared & { target?: Target }> {
  if (intent.do === 'scroll')
    return {
      steps: [{ do: 'scroll', on: await scrollerFor(bench, intent, wording), direction: intent.direction }],
      areas: [],
    };
  const target = intent.aim
    ? await aimedAt(bench, intent.aim, wording, intent)
    : await focusedTarget(bench, wording);
  if (!target) {
    const value = 'value' in intent ? intent.value : '';
    if (usesSecret(value, wording.params)) throw new Rejection('target', 'no text field has the focus.');
    return { steps: [{ do: 'type', value }], areas: [] };
  }
  const { facts, on, sight, areas } = target;
  const made = (...steps: Step[]) => ({
    steps,
    areas,
    target,
    leadsTo: /click/i.test(intent.do) ? facts.href : undefined,
    confidential: facts.confidential,
  });
  const byModel = intent.aim !== undefined && 'point' in intent.aim;
  switch (intent.do) {
    case 'fill':
      return made(...typingSteps(target, intent.value, wording));
    case 'select':
      if (!facts.options)
        throw new Rejection('target', 'that is not a native select; click it, then click the option.');
      return made(selectStep(target, intent.value, wording));
    case 'upload':
      return made({ do: 'upload', on, file: intent.value, chooser: facts.isFileInput ? undefined : true });
    case 'press':
      return made({ do: 'press', on, key: intent.key });
    case 'expectState':
      return made(stateCheck(facts, on, intent.state));
    case 'expectValue':
      return made({
        do: valueCheckFor(facts),
        on,
        value: intent.value,
      });
    case 'drag': {
      const to = await aimedAt(bench, intent.to, wording, intent);
      const isArea = to.fraction && !to.sight && (to.facts.box.height > 150 || to.facts.tag === 'input');
      areas.push(...to.areas);
      return made({
        do: 'drag',
        on,
        sight,
        to: to.on,
        toSight: to.sight,
        toFraction: isArea ? to.fraction : undefined,
      });
    }
    case 'check':
    case 'uncheck':
    case 'scrollTo':
    case 'locate':
      if (sight && intent.do === 'locate')
        throw new Rejection('target', 'that is a place in a picture, which has no locator.');
      return made(sight && intent.do !== 'scrollTo' ? { do: 'click', on, sight } : { do: intent.do, on });
    default:
      if (byModel && intent.do === 'click' && facts.options)
        throw new Rejection('target', `use select on it, with one of: ${quoteAll(facts.options, 30)}`);
      if (byModel && intent.do === 'click' && facts.isFileInput)
        throw new Rejection('target', 'use upload on it.');
      return made({ do: intent.do, on, sight });
  }
}

async function scrollerFor(
  bench: Workbench,
  intent: Intent & { do: 'scroll' },
  wording: Wording,
): Promise<Locator | undefined> {
  const size = bench.page.viewportSize() ?? { width: 800, height: 600 };
  const hit = await frameAt(
    bench.page,
    intent.aim && 'point' in intent.aim ? intent.aim.point : centre({ x: 0, y: 0, ...size }),
  );
  const under = await ask(hit.frame, 'elementAt', hit.point);
  const id =
    under === undefined
      ? undefined
      : await ask(hit.frame, 'scrollerAt', under, /left|right/.test(intent.direction));
  if (id !== undefined)
    return (await locate({ frame: hit.frame, id }, wording, bench.resolve, { valueFree: [], scopes: [] }))
      ?.locator;
  if (hit.frame === bench.page.mainFrame()) return undefined;
  const root = { frame: hit.frame, id: await ask(hit.frame, 'root') };
  return (
    await locate(root, wording, bench.resolve, {
      candidates: [{ locator: [{ selector: 'html' }], anchors: [] }],
    })
  )?.locator;
}
