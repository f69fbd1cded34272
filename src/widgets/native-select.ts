import type { Locator } from '@playwright/test';
import { sameLabel, matching } from '../core/text.js';
import { expecting, type Expected } from '../runtime/actions.js';
import { evaluateReached, reachable } from '../runtime/regions.js';
import { readBack, refusals } from './read-back.js';
import { listed } from './widget.js';

/** A list of commands, which its prompt names, goes back to that prompt. One that sends its form is gone. */
function requireChosen(field: Locator, labels: string[], isRefused: () => boolean): Promise<void> {
  const chosenIn = ([select]: HTMLSelectElement[], wanted: string[] | null) => {
    const isAtPrompt = !select?.multiple && !select?.value;
    const isElsewhere = (label: string) =>
      document.body.innerText.replace(select?.innerText ?? '', '').includes(label);
    const isCommand = wanted && isAtPrompt && (!select?.labels.length || wanted.every(isElsewhere));
    return select && !isCommand ? [...select.selectedOptions].map(({ label }) => label) : undefined;
  };
  return readBack(
    field.page(),
    async () => {
      const shown = await evaluateReached(field, chosenIn, isRefused() ? null : labels).catch(
        () => undefined,
      );
      const isRight =
        !shown ||
        (shown.length === labels.length &&
          labels.every((label) => shown.some((each) => sameLabel(each, label))));
      return isRight
        ? undefined
        : `The select shows ${listed(shown) || 'nothing'} after ${listed(labels)} was chosen.`;
    },
    'writes',
  );
}

/** Chooses from a `select` element, and fails unless it then shows the choice. */
export async function selectIn(
  field: Locator,
  label: string,
  options: Expected & { signal?: AbortSignal } = {},
): Promise<void> {
  await expecting(field.page(), options, async () => {
    const isRefused = await refusals(field.page());
    // Playwright would take the first of two options with one name.
    const twins = await field
      .locator('option')
      .filter({ hasText: matching('equal', label) })
      .count();
    if (twins > 1) throw new Error(`The list offers ${JSON.stringify(label)} ${twins} times.`);
    await (await reachable(field)).selectOption({ label }, { signal: options.signal });
    if (!options.navigates) await requireChosen(field, [label], isRefused);
  });
}

export async function changeNative(field: Locator, choices: string[], how?: 'also' | 'not'): Promise<void> {
  const options = await field.evaluate((select: HTMLSelectElement) =>
    [...select.options].map(({ label, selected }) => ({ label, selected })),
  );
  const isNamed = (label: string) => choices.some((choice) => sameLabel(label, choice));
  const missing = choices.find((choice) => !options.some(({ label }) => sameLabel(label, choice)));
  if (missing !== undefined)
    throw new Error(
      `The list has no option ${JSON.stringify(missing)}. It offers: ${listed(options.map(({ label }) => label))}`,
    );
  const wanted = options.flatMap(({ label, selected }, index) =>
    (isNamed(label) ? how !== 'not' : selected && how) ? { index } : [],
  );
  const isRefused = await refusals(field.page());
  if ((await (await reachable(field)).selectOption(wanted)).length !== wanted.length)
    throw new Error('The list takes only one choice.');
  await requireChosen(
    field,
    wanted.map(({ index }) => options[index]?.label ?? ''),
    isRefused,
  );
}
