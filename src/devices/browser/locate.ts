import type { Locator as PlaywrightLocator } from '@playwright/test';
import type { Box } from '../../core/geometry.js';
import { mentions } from '../../core/labels.js';
import { holdsSecret } from '../../core/redact.js';
import type { Locator, Segment, Text } from '../../core/steps.js';
import { asTemplate, paramsInData } from '../../core/template.js';
import type { Wording } from '../../core/wording.js';
import { ask, askAbout, ownerOf, type Handle } from './bridge.js';
import type { Candidate } from './page/candidates.js';
import type { Hints } from './page/locators.js';

export interface Located {
  locator: Locator;
  /** The texts that the locator relies on, in the element's own document. */
  anchors: Box[];
}

export type Resolver = (locator: Locator, wording: Wording) => Promise<PlaywrightLocator>;

export interface LocateOptions extends Omit<Hints, 'spoken'> {
  /** The parameters that may stand in the locator. All of them when absent. */
  params?: string[];
  candidates?: Candidate[];
}

/** Makes a candidate follow the parameters. A selector cannot, so one that holds a value is dropped. */
function toTemplates(locator: Locator, wording: Wording, only: string[] | undefined): Locator | undefined {
  let usable = !holdsSecret(JSON.stringify(locator));
  const values = wording.openValues.filter(([name]) => only?.includes(name) ?? true);
  const general = (raw: string) => {
    const template = wording.generalise(raw);
    return paramsInData(template).every((name) => values.some(([allowed]) => allowed === name))
      ? template
      : asTemplate(raw);
  };
  const text = (given: Text): Text => {
    if (typeof given !== 'string')
      return 'is' in given
        ? { ...given, of: general(given.of) }
        : (Object.fromEntries(Object.entries(given).map(([key, raw]) => [key, general(raw)])) as Text);
    const template = general(given);
    return wording.render(template) === given ? template : { label: template };
  };
  const asAttribute = (given: Text): Text => {
    const template = text(given);
    usable &&= typeof template === 'string';
    return template;
  };
  const segment = (raw: Segment): Segment => {
    const made = { ...raw };
    for (const key of ['name', 'label', 'placeholder', 'text', 'alt', 'title', 'hasText'] as const)
      if (raw[key] !== undefined) made[key] = text(raw[key]);
    for (const key of ['has', 'hasNot', 'and'] as const)
      if (raw[key]) made[key] = raw[key].map((inner) => inner.map(segment));
    for (const key of ['selector', 'testId'] as const) {
      const value = raw[key];
      if (value === undefined) continue;
      made[key] = asTemplate(value);
      usable &&=
        value.startsWith('xpath=') ||
        !values.some(([, open]) => /\p{L}{2}/u.test(open) && mentions(value, open));
    }
    if (raw.attributes)
      made.attributes = Object.fromEntries(
        Object.entries(raw.attributes).map(([key, value]) => [key, asAttribute(value)]),
      );
    if (raw.ownText !== undefined) {
      const own = text(raw.ownText);
      made.ownText = typeof own === 'string' ? own : asTemplate(raw.ownText);
    }
    return made;
  };
  const made = locator.map(segment);
  return usable ? made : undefined;
}

/** A parameter that chose the target, but that its locator does not follow, keys the recording. */
export function pinUnfollowed(params: string[], target: unknown, wording: Wording): void {
  const followed = paramsInData(target);
  for (const name of params) if (!followed.includes(name)) wording.pinned.add(name);
}

/** The best locator that matches exactly this element, starting from the page. */
export async function locate(
  handle: Handle,
  wording: Wording,
  resolve: Resolver,
  options: LocateOptions = {},
): Promise<Located | undefined> {
  const { params, candidates, ...hints } = options;
  const owner = await ownerOf(handle.frame);
  const [outerScopes, innerScopes] =
    owner &&
    hints.scopes?.length &&
    (await ask(owner.frame, 'inScopes', owner.id, { purpose: 'inspect', scopes: hints.scopes, params: [] }))
      ? [hints.scopes, []]
      : [hints.scopes && [], hints.scopes];
  const outer = owner && (await locate(owner, wording, resolve, { params, scopes: outerScopes }));
  if (owner && !outer) return undefined;
  const prefix =
    outer?.locator.map((segment, index, all) =>
      index === all.length - 1 ? { ...segment, frame: true as const } : segment,
    ) ?? [];

  for (const candidate of candidates ??
    (await ask(handle.frame, 'candidates', handle.id, {
      ...hints,
      scopes: innerScopes,
      spoken: wording.spoken,
    }))) {
    const own = toTemplates(candidate.locator, wording, params);
    const locator = own && [...prefix, ...own];
    if (!locator || !(await askAbout(await resolve(locator, wording), 'is', handle.id))) continue;
    return { locator, anchors: candidate.anchors };
  }
  return undefined;
}
