import { mapTexts, type Expression } from '../core/expression.js';
import type { Effect, Step } from '../core/steps.js';
import { asTemplate } from '../core/template.js';
import { wholeWords } from '../core/text.js';
import type { Recording } from '../plans/plan.js';

const isNavigation = (effect: Effect) => typeof effect === 'object' && 'navigation' in effect;

/** A step without what depends only on timing or on where a navigation ended. */
function essence({ effects = [], ...step }: Step): string {
  const firm = effects
    .filter((effect) => effect !== 'reaction')
    .map((effect) => (isNavigation(effect) ? 'navigation' : effect));
  return JSON.stringify([
    {
      ...step,
      afterRest: undefined,
      afterRequests: undefined,
      scrolls: undefined,
      settled: undefined,
      harmless: undefined,
      whole: undefined,
      sight: 'sight' in step ? { ...step.sight, known: undefined } : undefined,
    },
    firm,
  ]);
}

/** The steps that serve all of these recordings, if they lower alike. Where one waits longer, all do. */
export function unify(recordings: Pick<Recording, 'steps' | 'given'>[]): Step[] | undefined {
  const [first] = recordings;
  const signature = ({ steps, given }: (typeof recordings)[number]) =>
    JSON.stringify([steps.map(essence), given]);
  if (!first || new Set(recordings.map(signature)).size > 1) return undefined;
  return first.steps.map((step, index) => {
    const all = recordings.map(({ steps }) => steps[index] as Step);
    const destinations = new Set(all.map(({ effects }) => JSON.stringify(effects?.find(isNavigation))));
    const effects = (step.effects ?? [])
      .filter((effect) => effect !== 'reaction')
      .map((effect): Effect =>
        isNavigation(effect) && destinations.size > 1
          ? {
              navigation: '**',
              elsewhere: [...destinations].some((each) => each.includes('elsewhere')) || undefined,
            }
          : effect,
      );
    if (all.some((each) => each.effects?.includes('reaction'))) effects.push('reaction');
    return {
      ...step,
      effects,
      afterRest: all.find((each) => each.afterRest)?.afterRest,
      afterRequests: all.find((each) => each.afterRequests)?.afterRequests,
      scrolls: all.find((each) => each.scrolls)?.scrolls,
      settled: all.find((each) => each.settled)?.settled,
      harmless: all.some((each) => each.harmless)
        ? [...new Set(all.flatMap((each) => each.harmless ?? []))]
        : undefined,
      ...('whole' in step && !all.every((each) => 'whole' in each && each.whole) ? { whole: undefined } : {}),
    };
  });
}

const FIXED_KEYS =
  /^(do|role|state|selector|testId|picture|direction|optional|effects|as|is|kind|prefer|landmark|among|harmless|known|how|match|noun|says)$/;

/** Puts parameters in place of values that the source computed into the instruction itself. */
export function withParams(steps: Step[], values: Record<string, string>): Step[] {
  const replace = (data: unknown): unknown => {
    if (Array.isArray(data)) return data.map(replace);
    if (data && typeof data === 'object')
      return Object.fromEntries(
        Object.entries(data).map(([key, inner]) => [
          key,
          FIXED_KEYS.test(key)
            ? inner
            : /^(check|rule|read)$/.test(key)
              ? mapTexts(inner as Expression, (text) => replace(text) as string)
              : replace(inner),
        ]),
      );
    if (typeof data !== 'string') return data;
    return Object.entries(values).reduce(
      (text, [name, value]) =>
        value
          ? text.replace(
              new RegExp(`(?<!\\{\\w*)${wholeWords(asTemplate(value), true).source}`, 'gu'),
              `{${name}}`,
            )
          : text,
      data,
    );
  };
  return replace(steps) as Step[];
}
