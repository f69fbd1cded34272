import { UsageError } from '../core/errors.js';
import type { Point } from '../core/geometry.js';
import { sendsInput, targetOf } from '../core/step-facts.js';
import type { Extraction, Reading, Sight, Step, StepOf } from '../core/steps.js';
import { paramsIn, paramsInData } from '../core/template.js';
import type { Expected } from '../runtime/actions.js';
import { ACTIONS } from './actions.js';
import { built, filled, helper, lambda, named, pictured, value, type Lowered, type Node } from './chain.js';
import { factsOf, lowerCheck } from './lower-check.js';
import { calmBefore, outcomeOf } from './lower-expected.js';
import { lowerElement, lowerLocator, lowerText } from './lower-locator.js';

export interface LoweringContext {
  /** The parameters that hold secrets. */
  secrets: readonly string[];
  resilient?: boolean;
  /** The test opens or switches tabs, so a step must ask which one it is in. */
  tabs?: boolean;
  /** What a step waits for is in `prepare`, and not among the options of its action. */
  waitsApart?: boolean;
}

const FILLERS = {
  keys: 'typeOver',
  boxes: 'fillBoxes',
  date: 'setDate',
  editor: 'fillEditor',
  slider: 'slideTo',
  cell: 'fillCell',
} as const;

export const CURRENT_TAB = helper('currentTab', named('page'));

export const changesTab = (step: Step) => step.do === 'switchTab' || step.effects?.includes('popup') === true;

/** The one place that says which Playwright calls a step stands for. */
export function lower(step: Step, context: LoweringContext): Lowered {
  refuseMisplacedSecrets(step, context.secrets);
  const page = context.tabs ? CURRENT_TAB : named('page');
  const on = targetOf(step);
  const checksText = step.do === 'expectText' || step.do === 'expectNoText';
  // What is absent now may come in a frame on a later run.
  const inAnyFrame =
    on?.length === 1 &&
    ((step.do === 'expectState' && step.state === 'hidden') ||
      ('optional' in step && step.optional === 'now'));
  const found = !on
    ? page
    : inAnyFrame
      ? lowerLocator(on, page, page.call('frameLocator'))
      : checksText
        ? lowerLocator(on, page)
        : lowerElement(on, page);
  const target = 'sight' in step && step.sight && found !== page ? found.as('area') : found;

  const conditions = step.when === undefined ? [] : [filled(step.when)];
  const calm = calmBefore(step);
  // Replay looks at the target between the wait and the action, and a list is searched after the wait.
  const waitsApart = context.waitsApart || !sendsInput(step) || step.scrolls;
  const prepare = calm && waitsApart ? [helper('waitUntil', page, calm, { harmless: step.harmless })] : [];
  const expected = {
    ...(!waitsApart && calm && { when: calm, harmless: calm === 'settled' ? step.harmless : undefined }),
    ...outcomeOf(step),
  };
  if (step.scrolls && on && !checksText) prepare.push(helper('scrollUntilThere', target));

  const result =
    step.do === 'locate'
      ? target
      : step.do === 'read'
        ? lowerReading(step.reading, page, page)
        : step.do === 'extract'
          ? lowerExtraction(step.data, page, step.harmless)
          : undefined;
  const run = result
    ? []
    : factsOf(step).map(
        (each) =>
          lowerCheck(each, page, target, context.secrets) ??
          lowerExpecting(each, page, target, context, expected),
      );
  const exprs = (nodes: Node[]) => nodes.map((node) => node.expr);
  if (step.do === 'pageTool')
    return { conditions: [], prepare: exprs(prepare), run: [], result: run[0]?.awaited().expr };
  return { conditions: exprs(conditions), prepare: exprs(prepare), run: exprs(run), result: result?.expr };
}

function refuseMisplacedSecrets(step: Step, secrets: readonly string[]): void {
  if (secrets.length === 0) return;
  const mayHoldOne =
    step.do === 'fill' || step.do === 'type' || step.do === 'expectValue'
      ? 'value'
      : step.do === 'expectNoText'
        ? 'text'
        : '';
  const misplaced = paramsInData({ ...step, [mayHoldOne]: undefined, when: undefined }).find((name) =>
    secrets.includes(name),
  );
  if (misplaced)
    throw new UsageError(`would use the secret {${misplaced}} in a "${step.do}" step.`, [
      'A secret may only be typed into a field.',
    ]);
}

function lowerSight({ text, near, picture, ...rest }: Sight, context: LoweringContext): Node {
  return value({
    ...rest,
    text: text && filled(text),
    near: near && filled(near),
    picture: picture && pictured(picture),
    fallback: context.resilient ? rest.fallback : undefined,
  });
}

function lowerExpecting(
  step: Step,
  page: Node,
  target: Node,
  context: LoweringContext,
  expected: Expected,
): Node {
  const action = step.each
    ? helper('forEachOf', target, lambda(lowerAction(step, page, named('one'), context), 'one'))
    : lowerAction(step, page, target, context);
  const traits = action.expr.kind === 'helper' ? ACTIONS[action.expr.name] : undefined;
  const isImplied = expected.when === 'answered' && traits;
  const options = { ...expected, when: isImplied ? undefined : expected.when };
  if (traits?.optionsAt) return action.withOptions(options);
  return Object.values(options).some(Boolean) ? helper('expecting', page, options, lambda(action)) : action;
}

function lowerAction(step: Step, page: Node, target: Node, context: LoweringContext): Node {
  const sight = 'sight' in step ? step.sight : undefined;
  const placeIn = (element: Node, seen?: Sight, at?: Point) =>
    (seen
      ? helper('placeOf', element, lowerSight(seen, context))
      : at && helper('placeIn', element, { ...at })
    )?.awaited();
  const position = placeIn(target, sight, 'at' in step ? step.at : undefined);
  switch (step.do) {
    case 'click':
      if (step.optional)
        return helper(step.optional === 'now' ? 'clickIfShown' : 'clickWheneverShown', target);
      return step.clear ? helper('clickClear', target) : helper('click', target, { position });
    case 'doubleClick':
      return helper('click', target, { clickCount: 2, position });
    case 'rightClick':
      return helper('click', target, { button: 'right', position });
    case 'longPress':
      return helper('click', target, { delay: 800, position });
    case 'hover':
      return helper('hover', target, { position });
    case 'check':
    case 'uncheck':
      return step.drawn ? helper('setChecked', target, step.do === 'check') : helper(step.do, target);
    case 'expand':
    case 'collapse':
      return helper('setExpanded', target, step.do === 'expand');
    case 'openTab':
    case 'openMenu':
      return helper(step.do, target);
    case 'pick': {
      const options = step.options.map(filled);
      return helper('pick', target, options.length > 1 ? options : options[0], step.how);
    }
    case 'closeDialog':
      return helper('closeDialog', page, step.on && target);
    case 'scrollTo':
      return target.call('scrollIntoViewIfNeeded');
    case 'fill':
    case 'type':
      return lowerTyping(step, page, target, context);
    case 'select':
      return helper(
        'selectIn',
        target,
        typeof step.option === 'string'
          ? filled(step.option)
          : helper(
              'readText',
              target.call('locator', 'option').call('filter', { hasText: lowerText(step.option) }),
              { from: 'name' },
            ).awaited(),
      );
    case 'upload':
      return helper(step.chooser ? 'chooseFile' : 'uploadTo', target, filled(step.file));
    case 'press':
      return helper('press', target, filled(step.key));
    case 'drag': {
      const to = step.to ? lowerElement(step.to, page) : target;
      const targetPosition = placeIn(to, step.toSight, step.toFraction);
      return helper('dragOnto', target, to, { sourcePosition: position, targetPosition });
    }
    case 'scroll':
      return helper('scrollPage', step.on ? target : page.call('locator', 'html'), step.direction);
    case 'goto':
      return helper('goTo', page, filled(step.url));
    case 'back':
      return page.call('goBack');
    case 'forward':
      return page.call('goForward');
    case 'reload':
      return page.call('reload');
    case 'switchTab':
      return helper('switchToTab', named('page'), step.tab + 1);
    case 'acceptDialog':
    case 'dismissDialog':
      return helper(
        'answerDialog',
        page,
        step.do === 'acceptDialog' ? 'accept' : 'dismiss',
        step.value === undefined ? undefined : filled(step.value),
      );
    case 'pageTool':
      return page.get('webmcp').call('callTool', step.name, lowerArgs(step.args));
    case 'waitFor':
      return step.route === undefined
        ? target.call('first').call('waitFor', { state: 'attached', timeout: step.timeout })
        : page.call('waitForURL', helper('onRoute', step.route), { timeout: step.timeout });
    default:
      throw new UsageError(`A "${step.do}" step is not an action.`);
  }
}

function lowerArgs(data: unknown): Node {
  if (typeof data === 'string') return filled(data);
  if (Array.isArray(data)) return value(data.map(lowerArgs));
  if (data && typeof data === 'object')
    return value(Object.fromEntries(Object.entries(data).map(([key, each]) => [key, lowerArgs(each)])));
  return value(data as number | boolean | null);
}

function lowerTyping(step: StepOf<'fill'>, page: Node, target: Node, context: LoweringContext): Node {
  const text = filled(step.value);
  if (paramsIn(step.value).some((name) => context.secrets.includes(name))) {
    return helper('typeSecret', step.on ? target : page.call('locator', ':focus'), text, step.origins);
  }
  if (step.do === 'fill') return helper(step.as ? FILLERS[step.as] : 'fillIn', target, text);
  if (step.atCaret) return helper('typeAtCaret', page, text);
  return step.on ? target.call('pressSequentially', text) : page.get('keyboard').call('type', text);
}

function lowerExtraction(data: Extraction, page: Node, harmless?: string[]): Node {
  const each = <T>(fields: Record<string, T>, change: (field: T) => Node) =>
    value(Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, change(field)])));
  if ('fields' in data) return each(data.fields, (field) => lowerExtraction(field, page, harmless));
  return (
    'read' in data
      ? helper('readValue', page, built(data.read), { harmless })
      : helper('readRows', page, each(data.rows, built), { harmless })
  ).awaited();
}

function lowerReading(reading: Reading, page: Node, from: Node, depth = 0): Node {
  if ('fields' in reading) {
    const fields = Object.entries(reading.fields).map(
      ([key, field]) => [key, lowerReading(field, page, from, depth)] as const,
    );
    return value(Object.fromEntries(fields));
  }
  if ('each' in reading) {
    const item = depth === 0 ? 'item' : `item${depth + 1}`;
    const read = lambda(lowerReading(reading.item, page, named(item), depth + 1), item);
    const last = reading.each.slice(-1);
    const list = last[0]?.selector?.startsWith(':scope >')
      ? lowerLocator(reading.each.slice(0, -1), page, from).as('list')
      : undefined;
    return helper(
      'readEach',
      list ? lowerLocator(last, page, list) : lowerLocator(reading.each, page, from),
      read,
      list,
    ).awaited();
  }
  const { on, as, optional, ...rule } = reading;
  const element = on ? lowerLocator(on, page, from) : from;
  if (as === 'checked') return element.call('isChecked').awaited();
  if (as === 'exists') return helper('exists', element).awaited();
  const read = as === 'number' ? 'readNumber' : optional ? 'readOptional' : 'readText';
  return helper(read, element, {
    ...rule,
    from: as === 'name' || as === 'ownText' ? as : undefined,
  }).awaited();
}
