// Drawn, searchable, virtual and multiple selects, and autocompletes.
import type { Locator } from '@playwright/test';
import type { Control, Offers } from '../core/control.js';
import { fold, mentions, sameLabel } from '../core/text.js';
import { changeNative } from './native-select.js';
import { typeOver } from './text-field.js';
import { Widget, listed } from './widget.js';

type Option = Offers['options'][number];

const LONGEST_SCROLLING = 20_000;

/** Several choices may be shown as one text, with commas between them. */
export function showsChoice({ values, takesOne }: Control, choice: string): boolean {
  const isAmong = (value: string) =>
    value.split(/\s*,(?!\d{3}\b)\s*/).some((part) => sameLabel(part, choice)) ||
    (choice.includes(',') && mentions(value, choice));
  return values.some((value) => sameLabel(value, choice) || (!takesOne && isAmong(value)));
}

/** As "Admin" is in "Role: Admin", and is not in "Billing admin". */
const isSetOff = (label: string, value: string) =>
  value.split(/[^\p{L}\s'-]+/u).some((part) => sameLabel(part, label)) ||
  fold(value).startsWith(`${fold(label)} `);

function optionCalled({ options }: Offers, choice: string): Option | undefined {
  const whole = options.filter(({ labels: [all = ''] }) => sameLabel(all, choice));
  const found =
    whole.length > 0 ? whole : options.filter(({ labels }) => labels.some((each) => sameLabel(each, choice)));
  if (found.length > 1) throw new Error(`The list offers ${JSON.stringify(choice)} ${found.length} times.`);
  return found[0];
}

/** Turns the wheel over a list that may render only what is in view, down to its end and then up. */
async function scrollFor(select: Widget, choice: string, met: Set<string>): Promise<Option | undefined> {
  const deadline = Date.now() + LONGEST_SCROLLING;
  const labelsIn = ({ options }: Offers) => String(options.map(({ labels }) => labels[0]));
  for (const way of [1, -1]) {
    for (let offers = await select.offers(), stalls = 0; stalls < 2 && Date.now() < deadline;) {
      const { options } = offers;
      const edge = options.at(way > 0 ? -1 : 0);
      if (!edge) break;
      const element = await select.element(edge.ref);
      await element.hover({ timeout: 1000 }).catch(() => {});
      await select.page.mouse.wheel(
        0,
        way * ((await element.boundingBox())?.height ?? 20) * Math.min(options.length, 6),
      );
      const before = labelsIn(offers);
      offers = await select.offersAtRest();
      for (const { labels } of offers.options) met.add(labels[0] ?? '');
      const found = optionCalled(offers, choice);
      if (found) return found;
      stalls = labelsIn(offers) === before ? stalls + 1 : 0;
    }
  }
  return undefined;
}

/** `met` is told of each option that the list offers. */
async function findOption(select: Widget, choice: string, met: Set<string>): Promise<Option> {
  const control = await select.ready();
  if (!control.isOpenList && (await select.offers()).options.length === 0) await select.click(control.spot);
  let offers = await select.offersAtRest();
  if (offers.options.length === 0 && !offers.canSearch && (await select.read())?.expanded === false) {
    await select.handle.press('Alt+ArrowDown');
    offers = await select.offersAtRest();
  }
  for (const { labels } of offers.options) met.add(labels[0] ?? '');
  if (!optionCalled(offers, choice) && offers.canSearch) {
    await select.page.keyboard.press('ControlOrMeta+a');
    await select.page.keyboard.type(choice);
    offers = await select.offersAtRest();
  }
  for (const deadline = Date.now() + select.timeout; offers.options.length === 0 && Date.now() < deadline;)
    offers = await select.offersAtRest();
  const option = optionCalled(offers, choice) ?? (await scrollFor(select, choice, met));
  if (!option)
    throw new Error(
      `The list has no option ${JSON.stringify(choice)}. It offers: ${listed([...met]) || 'nothing'}`,
    );
  if (option.disabled) throw new Error(`The option ${JSON.stringify(choice)} is disabled.`);
  return option;
}

/**
 * Chooses from a select of any sort, and fails unless it then shows the choices. As with a click, a native
 * list drops its other choices, unless `how` is "also", and a drawn one keeps them. "not" takes choices away.
 */
export async function pick(field: Locator, given: string | string[], how?: 'also' | 'not'): Promise<void> {
  const choices = [given].flat();
  const select = await Widget.of(field);
  const start = await select.ready();
  if (start.tag === 'select') return changeNative(field, choices, how);
  const [suggested] = start.suggestions.filter((each) => sameLabel(each, choices.join()));
  if (suggested && !how) return typeOver(field, suggested);
  const wanted = how !== 'not';
  const clicked = new Map<string, Option>();
  const met = new Set<string>();
  await select.watchForPopup();
  for (const choice of choices) {
    // A click would take a chip away, and its option may no longer be listed.
    const isChip = start.values.length > 1 || how === 'also';
    if (isChip && showsChoice(start, choice) === wanted) continue;
    const chip = wanted
      ? undefined
      : (await select.ready()).chips.find(({ text }) => sameLabel(text, choice));
    if (chip) {
      await select.click(chip);
      continue;
    }
    const option = await findOption(select, choice, met);
    if (
      wanted ? option.selected && showsChoice(start, choice) : !option.selected && !showsChoice(start, choice)
    )
      continue;
    await select.click(option);
    clicked.set(choice, optionCalled(await select.offersAtRest(), choice) ?? { ...option, selected: false });
  }
  await select.closePopup(met);
  const isDone = (control: Control, choice: string) => {
    const { labels = [], selected, isCommand } = clicked.get(choice) ?? {};
    if (!wanted) return !showsChoice(control, choice);
    // It may show a count of its choices, or another line of the option.
    const isShortened = control.values.some(
      (value) =>
        !start.values.includes(value) &&
        (!met.has(value) || labels.includes(value)) &&
        labels.some((label) => mentions(label, value) || isSetOff(label, value)),
    );
    return (
      showsChoice(control, choice) ||
      (isCommand && !start.values.some((value) => met.has(value))) ||
      (selected &&
        (choices.length === 1 || parseInt(control.values.join()) >= choices.length) &&
        !control.values.some((value) => met.has(value)) &&
        String(control.values) !== String(start.values)) ||
      isShortened
    );
  };
  await select.readBack(
    (control) => choices.every((choice) => isDone(control, choice)),
    ({ values }) =>
      `The select shows ${listed(values) || 'nothing'} after ${listed(choices)} was ${wanted ? 'chosen' : 'taken away'}.`,
  );
}
