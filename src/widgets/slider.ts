import type { Locator } from '@playwright/test';
import { numberIn } from '../checks/values.js';
import type { Control } from '../core/control.js';
import { Widget } from './widget.js';

/** Further than this, the thumb is dragged most of the way. */
const MOST_KEYS = 25;

/** One that counts steps says what they stand for, as "25 seats". A percentage is only another way to write its value. */
const positionOf = ({ spoken = '', values }: Partial<Control> = {}) =>
  (spoken.includes('%') ? undefined : numberIn(spoken)) ?? Number(values?.[0]);

async function dragThumb(slider: Widget, control: Control, wanted: number): Promise<void> {
  const { least = 0, most = 100, length = 0, isUpright } = control.range ?? {};
  const thumb = await slider.element(control.spot.ref);
  await thumb.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await thumb.boundingBox()) ?? {};
  const share = (value: number) => (value - least) / (most - least);
  const isTrack = (isUpright ? height : width) >= length;
  const { mouse } = slider.page;
  const moveTo = (value: number) => {
    const along = (isTrack ? share(value) - 0.5 : share(value) - share(positionOf(control))) * length;
    return mouse.move(x + width / 2 + (isUpright ? 0 : along), y + height / 2 - (isUpright ? along : 0), {
      steps: 3,
    });
  };
  await moveTo(positionOf(control));
  await mouse.down();
  // The track's ends are known only roughly, so each miss corrects the aim.
  for (let [aim, tries] = [wanted, 0]; tries < 4; tries++) {
    await moveTo(aim);
    const miss = wanted - positionOf(await slider.until((now) => positionOf(now) === wanted, 80));
    // One that does not follow the pointer may still take the place where it comes up.
    if (!miss || miss === wanted - positionOf(control)) break;
    aim += miss;
  }
  await mouse.up();
}

/** Moves a slider with the keys or, where that is far or does nothing, with the pointer. */
export async function slideTo(field: Locator, value: string): Promise<void> {
  const wanted = Number(value.replace(/^\p{Sc}|\s*%$/u, ''));
  const slider = await Widget.of(field);
  let control: Control | undefined = await slider.ready(true);
  // Its ends are unknown, or in other units than its words, so only keys can move it.
  const takesOnlyKeys = () => !control?.range || positionOf(control) !== Number(control.values[0]);
  // At zero, its words do not yet show whether it counts steps.
  const isUnbounded = takesOnlyKeys() || (positionOf(control) === 0 && control.spoken !== control.values[0]);
  const { least = 0, most = 100 } = control.range ?? {};
  if (!value.trim() || !(isUnbounded ? Number.isFinite(wanted) : wanted >= least && wanted <= most))
    throw new Error(
      `The slider goes from ${least} to ${most}, so it cannot be set to ${JSON.stringify(value)}.`,
    );
  // One that is drawn over a hidden input may take its value only when a key or the pointer comes up.
  const isPlain = !isUnbounded && control.tag === 'input' && control.spot.ref === control.boxes[0]?.ref;
  if (isPlain) await slider.handle.fill(String(wanted), { force: true });
  else await ((await slider.handle.$(':scope:not([tabindex]) [tabindex="0"]')) ?? slider.handle).focus();
  for (let hasDragged = false; !isPlain && control && positionOf(control) !== wanted;) {
    const from = positionOf(control);
    const keys = control.range?.isUpright ? ['ArrowDown', 'ArrowUp'] : ['ArrowLeft', 'ArrowRight'];
    await slider.page.keyboard.press(keys[Number(wanted > from)] as string);
    control = await slider.until((now) => positionOf(now) !== from, 300);
    const left = (wanted - positionOf(control)) / (positionOf(control) - from);
    if (left >= 0 && left <= MOST_KEYS * (hasDragged || takesOnlyKeys() ? 8 : 1)) continue;
    if (!control || hasDragged || takesOnlyKeys() || (left < 0 && left > -1)) break;
    await dragThumb(slider, control, wanted);
    [hasDragged, control] = [true, await slider.read()];
  }
  await slider.readBack(
    (now) => positionOf(now) === wanted,
    (now) => `The slider stands at ${positionOf(now)}, and does not stop at ${wanted}.`,
  );
}
