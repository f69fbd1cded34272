import type { Locator } from '@playwright/test';
import { sameLabel, matching } from '../core/text.js';
import { expecting, type Expected } from '../runtime/actions.js';
import { evaluateReached, reachable, countOf } from '../runtime/regions.js';
import { readBack, type Writes, followWrites } from './read-back.js';
import { listed } from './widget.js';

/**
 * A list of commands goes back to its prompt. It has no label, or sends its command, or shows the choice
 * elsewhere. One that sends its form is gone.
 */
function requireChosen(field: Locator, labels: string[], writes: () => Writes): Promise<void> {
  const chosenIn = ([select]: HTMLSelectElement[], { wanted, sent }: { wanted: string[]; sent: Writes }) => {
    const isElsewhere = (label: string) =>
      document.body.innerText.replace(select?.innerText ?? '', '').includes(label);
    const isCommand =
      select &&
      !select.multiple &&
      !select.value &&
      sent !== 'refused' &&
      (sent === 'sent' || !select.labels.length || wanted.every(isElsewhere));
    return select && !isCommand ? [...select.selectedOptions].map(({ label }) => label) : undefined;
  };
  return readBack(
    field.page(),
    async () => {
      const shown = await evaluateReached(field, chosenIn, { wanted: labels, sent: writes() }).catch(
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

/** Playwright would take the first of two options with one name. A list may well repeat its commonest ones. */
async function refuseTwins(field: Locator, label: string): Promise<void> {
  const named = field.locator('option:enabled').filter({ hasText: matching('equal', label) });
  const countValues = (all: HTMLOptionElement[]) => new Set(all.map(({ value }) => value)).size;
  const count = (await countOf(named)) > 1 ? await named.evaluateAll(countValues) : 1;
  if (count > 1) throw new Error(`The list offers ${JSON.stringify(label)} ${count} times.`);
}

/** Chooses from a `select` element, and fails unless it then shows the choice. */
export async function selectIn(
  field: Locator,
  label: string,
  options: Expected & { signal?: AbortSignal } = {},
): Promise<void> {
  await expecting(field.page(), options, async () => {
    const writes = await followWrites(field.page());
    await refuseTwins(field, label);
    await (await reachable(field)).selectOption({ label }, { signal: options.signal });
    if (!options.navigates) await requireChosen(field, [label], writes);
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
  const writes = await followWrites(field.page());
  if ((await (await reachable(field)).selectOption(wanted)).length !== wanted.length)
    throw new Error('The list takes only one choice.');
  await requireChosen(
    field,
    wanted.map(({ index }) => options[index]?.label ?? ''),
    writes,
  );
}
