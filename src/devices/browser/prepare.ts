import { Rejection, quoteAll } from '../../core/errors.js';
import type { Locator, Step, StepOf } from '../../core/steps.js';
import { asTemplate, paramsIn, usesSecret, type Template } from '../../core/template.js';
import { sameLabel, squeeze } from '../../core/text.js';
import type { Wording } from '../../core/wording.js';
import type { Intent, Prepared } from '../../loop/surface.js';
import { nameToWrite } from '../../resolve/explain.js';
import { isKeySink } from '../../resolve/fields.js';
import { handleOf } from '../../resolve/handles.js';
import { labelsIn } from '../../resolve/labels.js';
import { wordsOf } from '../../resolve/picks.js';
import { overlayOf } from '../../resolve/point.js';
import { isControl, isField, isFileInput, isToggle } from '../../screen/kinds.js';
import { closest, is, textOf, within, type ScreenNode } from '../../screen/tree.js';
import { widgetFor } from '../../widgets/recognise.js';
import { locatePointed, type Recorder } from './locate.js';
import { readTree } from './page-tree.js';
import { hitFor, targetOf, type Target } from './targets.js';

const BANNER =
  /cookie|consent|privacy|newsletter|subscri|survey|feedback|tour\b|welcome|what.s new|promo|offer|discount|notification/i;
const DISMISSING =
  /^(x|×|✕|✖|close|dismiss|skip( tour)?|no,? thanks?( you)?|not now|(maybe |remind me )?later|got it)[.!]?$/i;
const CONSENTING = /^(i )?(accept|agree|allow|ok|okay|reject|decline|understand|continue|only|necessary)\b/i;

/** Playwright's own matcher serves for the whole value of a plain field. */
export function valueCheck(
  node: ScreenNode,
  on: Locator,
  how: Pick<StepOf<'expectHeld'>, 'value' | 'match' | 'not'>,
  wording: Wording,
): Step {
  const { value, match, not } = how;
  const text = wording.render(value);
  const isPlain =
    /^(input|textarea)$/.test(node.tag) &&
    text !== '' &&
    widgetFor(node, text) === undefined &&
    !isKeySink(node);
  if (usesSecret(value, wording.params) || (isPlain && !match && !not))
    return { do: 'expectValue', on, value };
  return { do: 'expectHeld', on, value, match, not };
}

const isPlainToggle = (node: ScreenNode) =>
  node.tag === 'input' &&
  node.role !== 'switch' &&
  !node.unseen &&
  !node.covered &&
  !is(node, 'mixed') &&
  !is(node, 'untouchable');

export function stateCheck(node: ScreenNode, on: Locator, state: StepOf<'expectState'>['state']): Step {
  const isNative =
    state === 'checked'
      ? isPlainToggle(node)
      : state !== 'disabled' || /^(button|input|select|textarea)$/.test(node.tag);
  return { do: 'expectState', on, state, byClass: !isNative || undefined };
}

function isConfidential(node: ScreenNode): boolean {
  const { type, autocomplete = '', name = '' } = node.attributes ?? {};
  return (
    type === 'password' ||
    /one-time-code/.test(autocomplete) ||
    (node.tag === 'input' && /\b(otp|2fa|one.time|verification code)\b/i.test(`${name} ${wordsOf(node)}`))
  );
}

function selectStep({ node, on }: Target, value: Template, wording: Wording): Step {
  const wanted = wording.render(value);
  const options = node.options ?? [];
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
  const { node, on, sight } = target;
  if (node.options) return [selectStep(target, value, wording)];
  const as = sight ? undefined : widgetFor(node, wording.render(value));
  if (as || (is(node, 'editable') && !sight)) return [{ do: 'fill', on, value, as }];
  if (usesSecret(value, wording.params) || (!sight && /^(button|link|checkbox|radio)$/.test(node.role ?? '')))
    throw new Rejection('target', 'that is not a text field.');
  return [
    { do: 'click', on, sight },
    { do: 'type', value },
  ];
}

/** Typing with no target names no field, so the step stores none. */
async function typingAtFocus({ page, wording }: Recorder, value: Template): Promise<Prepared> {
  const field = (await readTree(page)).nodes.findLast((node) => is(node, 'focused') && is(node, 'editable'));
  if (!field && usesSecret(value, wording.params))
    throw new Rejection('target', 'no text field has the focus.');
  return {
    steps: [{ do: 'type', value, atCaret: field && true }],
    areas: field ? [field.box] : [],
    confidential: field && isConfidential(field),
  };
}

/** A click that only clears a notice away, as a step that finds the button in that notice and nowhere else. */
async function asOptional(recorder: Recorder, node: ScreenNode): Promise<Step | undefined> {
  const overlay = overlayOf(node);
  const name = squeeze(wordsOf(node));
  if (!overlay || !(DISMISSING.test(name) || (CONSENTING.test(name) && BANNER.test(textOf(overlay)))))
    return undefined;
  const title = labelsIn(overlay).find((label) => !closest(label.node, isControl))?.text;
  const scopes =
    title === undefined ? [{ landmark: 'dialog' }] : [{ section: title, anywhere: true as const }];
  const on = await locatePointed(recorder, node, { scopes });
  return on && { do: 'click', on, optional: 'whenever' };
}

async function scrollerFor(
  recorder: Recorder,
  { aim, direction }: Intent & { do: 'scroll' },
): Promise<Locator | undefined> {
  const scrolls = ({ scroll, box }: ScreenNode) =>
    scroll && (/left|right/.test(direction) ? scroll.width > box.width + 4 : scroll.height > box.height + 4);
  const isPointed = aim && 'point' in aim;
  const from = isPointed ? (await hitFor(recorder, aim)).hit : (await readTree(recorder.page)).root;
  const area = ({ box }: ScreenNode) => box.width * box.height;
  // With no point, the page is meant; one that cannot scroll leaves that to its largest panel.
  const scroller =
    closest(from, scrolls) ??
    (isPointed
      ? undefined
      : from.tree.nodes
          .filter((node) => scrolls(node) && !node.unseen && !node.covered)
          .sort((a, b) => area(b) - area(a))[0]);
  return scroller?.parent && locatePointed(recorder, scroller, { valueFree: true, scopes: [] });
}

/** Gives an intent its locators. */
export async function prepare(recorder: Recorder, intent: Intent): Promise<Prepared> {
  const { wording } = recorder;
  if (intent.do === 'scroll')
    return {
      steps: [{ do: 'scroll', on: await scrollerFor(recorder, intent), direction: intent.direction }],
      areas: [],
    };
  if (!intent.aim) return typingAtFocus(recorder, 'value' in intent ? intent.value : '');
  const target = await targetOf(recorder, intent.aim, intent);
  const { node, on, sight, areas } = target;
  const byModel = 'point' in intent.aim;
  // Which item a rule or a position means is known only once the list has stopped changing.
  const settled = on.some(({ rule, position, nth }) => rule ?? position ?? nth) || undefined;
  const each = (byModel && 'pick' in intent.aim && intent.aim.pick?.all) || undefined;
  if (each && !(on.some(({ rule }) => rule) && /^(click|check|uncheck)$/.test(intent.do) && !sight))
    throw new Rejection('schema', 'all needs a rule, and click, check or uncheck.');
  const forAll = each && { each, on: on.map((segment) => (segment.rule ? { rule: segment.rule } : segment)) };
  const made = (...steps: Step[]): Prepared => ({
    steps: steps.map((step, index) => (index === 0 && settled ? { ...step, settled, ...forAll } : step)),
    areas,
    words: sight ? sight.text && wording.render(sight.text) : nameToWrite(node),
    leadsTo: /click/i.test(intent.do)
      ? closest(node, ({ role }) => role === 'link')?.attributes?.url?.replace(/^javascript:.*/s, '')
      : undefined,
    confidential: isConfidential(node),
  });
  switch (intent.do) {
    case 'fill':
      return made(...typingSteps(target, intent.value, wording));
    case 'select':
      if (sight) throw new Rejection('target', 'that is a place in a picture; click it.');
      return made(
        node.options
          ? selectStep(target, intent.value, wording)
          : { do: 'pick', on, options: [intent.value] },
      );
    case 'pick':
      return made({ do: 'pick', on, options: intent.options, how: intent.how });
    case 'upload':
      return made({ do: 'upload', on, file: intent.value, chooser: isFileInput(node) ? undefined : true });
    case 'press':
      return made({ do: 'press', on, key: intent.key });
    case 'expectState':
      return made(stateCheck(node, on, intent.state));
    case 'expectValue':
      return made(valueCheck(node, on, intent, wording));
    case 'drag': {
      const to = await targetOf(recorder, intent.to, intent);
      areas.push(...to.areas);
      return made({ do: 'drag', on, sight, at: target.at, to: to.on, toSight: to.sight, toFraction: to.at });
    }
    case 'check':
    case 'uncheck':
    case 'expand':
    case 'collapse':
    case 'openTab':
    case 'openMenu':
    case 'scrollTo':
    case 'locate':
      if (byModel && /check/.test(intent.do) && !isToggle(node))
        throw new Rejection('target', 'that is no checkbox, radio or switch; use click.');
      if (sight && intent.do === 'locate')
        throw new Rejection('target', 'that is a place in a picture, which has no locator.');
      return made(
        sight && intent.do !== 'scrollTo'
          ? { do: 'click', on, sight }
          : { do: intent.do, on, drawn: (/check/.test(intent.do) && !isPlainToggle(node)) || undefined },
      );
    default: {
      if (byModel && intent.do === 'click' && node.options)
        throw new Rejection('target', `use select on it, with one of: ${quoteAll(node.options, 30)}`);
      if (byModel && intent.do === 'click' && isFileInput(node))
        throw new Rejection('target', 'use upload on it.');
      // Where the point lies matters on a slider, and in a thing that shows nothing of its parts.
      const isOpaque =
        node.role === 'slider' ||
        (!isControl(node) && !textOf(node) && Math.max(node.box.width, node.box.height) > 64);
      return {
        ...made({
          do: intent.do,
          on,
          sight,
          clear:
            (intent.do === 'click' &&
              !sight &&
              !isOpaque &&
              !isField(node) &&
              handleOf(node) === node &&
              within(node)
                .slice(1)
                .some(
                  (each) =>
                    isControl(each) && (each.unseen ? node.box.height >= 60 : textOf(each) !== textOf(node)),
                )) ||
            undefined,
          at: isOpaque && byModel && !(target.at?.x === 0.5 && target.at.y === 0.5) ? target.at : undefined,
        }),
        asOptional: byModel && intent.do === 'click' && !sight ? await asOptional(recorder, node) : undefined,
      };
    }
  }
}
