// Controls that only their shape makes known. Each is read back when it is set, which would show a wrong guess.
import type { Box } from '../../core/geometry.js';
import { squeeze } from '../../core/text.js';
import { type CapturedNode, is } from '../tree.js';
import { ancestry, internals } from './elements.js';
import { wordsOfLabels } from './markup.js';
import { alphaOf } from './sight.js';

const NUMBER = /^-?\d+(\.\d+)?$/;

/** A flat track, or the thumb on one, that takes the focus is a slider if its tooltip or the hidden input near it holds a number. */
function describeSlider(element: Element, node: CapturedNode): void {
  const isFlat = (each: Element) => each.clientWidth >= 100 && each.clientHeight <= 30;
  const isThumb = node.box.width <= 32 && Math.abs(node.box.width - node.box.height) < 3;
  const track = ancestry(element)
    .slice(0, isThumb ? 6 : 1)
    .findLast((each) => isFlat(each) && (each === element || each.clientHeight <= 12));
  if (!track || element.textContent.trim()) return;
  const inputs =
    ancestry(track)
      .slice(0, 5)
      .map((each) => [...each.querySelectorAll('input')])
      .find(({ length }) => length > 0) ?? [];
  const input = inputs.find(
    ({ offsetWidth, value }) => inputs.length === 1 && offsetWidth <= 4 && NUMBER.test(value),
  );
  const value = input?.value ?? track.textContent.trim();
  if (!NUMBER.test(value)) return;
  node.role = 'slider';
  node.value = value;
  const label = input && squeeze(wordsOfLabels(input));
  if (label) (node.names ??= {}).label = label;
}

/** How far the centre of a switch's knob is from its own, as a share of its width. */
function knobOffset(element: Element, track: Box): number | undefined {
  const isKnob = (style: CSSStyleDeclaration, width: number, height: number) =>
    height > track.height * 0.5 &&
    width > height * 0.8 &&
    width < track.width * 0.7 &&
    (alphaOf(style.backgroundColor) > 0.5 || style.boxShadow !== 'none');
  const parts = [...(element.shadowRoot ?? element).querySelectorAll('*')].slice(0, 6).flatMap((part) => {
    const { x, width, height } = part.getBoundingClientRect();
    return isKnob(getComputedStyle(part), width, height) ? x + width / 2 - track.x : [];
  });
  const generated = ['::before', '::after'].flatMap((name) => {
    const style = getComputedStyle(element, name);
    const [left, width, height] = [parseFloat(style.left), parseFloat(style.width), parseFloat(style.height)];
    return isKnob(style, width, height) ? left + new DOMMatrix(style.transform).e + width / 2 : [];
  });
  const [middle] = [...parts, ...generated];
  return middle === undefined ? undefined : middle / track.width - 0.5;
}

const TOGGLES = '[type=checkbox], [type=radio], [aria-checked], [aria-pressed]';

/** A switch that does not state whether it is on shows it by the side of its knob. */
function describeSwitch(element: Element, node: CapturedNode, style: CSSStyleDeclaration): void {
  const { width, height } = node.box;
  const isPill =
    height >= 12 &&
    height <= 40 &&
    width > height * 1.5 &&
    width < height * 3 &&
    parseFloat(style.borderRadius) >= height / 2 - 1 &&
    !/\p{L}{4}/u.test(element.textContent);
  if (node.role !== 'switch' && !isPill) return;
  // Where an input or a role tells the state, it is the control.
  const around =
    node.role === 'switch' ? element : (element.closest('label') ?? element.parentElement ?? element);
  if (around.querySelector(TOGGLES) ?? element.closest(TOGGLES) ?? internals.get(element)?.ariaChecked)
    return;
  const offset = knobOffset(element, node.box) ?? 0;
  if (!(Math.abs(offset) > 0.1)) return;
  node.role = 'switch';
  if (offset > 0 !== (style.direction === 'rtl')) (node.states ??= []).push('checked');
}

export function describeShape(element: Element, node: CapturedNode, style: CSSStyleDeclaration): void {
  if (node.role === 'switch' || (!node.role && style.cursor === 'pointer'))
    describeSwitch(element, node, style);
  if (!node.role && is(node, 'focusable')) describeSlider(element, node);
}
