import { printExpression } from './expression.js';
import type { Locator, Segment, Step, Text } from './steps.js';
import { render, type Params, type Template } from './template.js';

export function isCheck(step: Step): boolean {
  return /^(expect|pin)/.test(step.do);
}

/** A pin stands for a claim that a model judged once and that has no exact check. */
export function isPin(step: Step): boolean {
  return step.do === 'pinText' || step.do === 'pinPicture';
}

export function sendsInput(step: Step): boolean {
  return (
    !isCheck(step) &&
    !['locate', 'read', 'extract', 'remember', 'waitFor', 'waitForText', 'switchTab'].includes(step.do)
  );
}

export const answersNativeDialog = (step: Step) => step.do === 'acceptDialog' || step.do === 'dismissDialog';

/** A helper operates the widget in several moves, and has its own limits. */
export function operatesWidget(step: Step): boolean {
  return (
    /^(pick|expand|collapse|openTab|openMenu|closeDialog|drag|upload)$/.test(step.do) ||
    Boolean(('as' in step && step.as) || ('drawn' in step && step.drawn))
  );
}

export function isScope({ row, section, landmark, list, rule }: Segment): boolean {
  return (row ?? section ?? landmark ?? list ?? rule) !== undefined;
}

export function targetOf(step: Step): Locator | undefined {
  return 'on' in step ? step.on : undefined;
}

export function templateOf(text: Text): Template {
  if (typeof text === 'string') return text;
  if ('label' in text) return text.label;
  if ('counted' in text) return text.counted;
  return 'words' in text ? text.words : text.of;
}

export function nameIn(segment: Segment): Template | undefined {
  const { called, row, section, name, label, placeholder, text, ownText, alt, title, named, hasText } =
    segment;
  const found =
    (called || undefined) ??
    row ??
    section ??
    name ??
    label ??
    placeholder ??
    text ??
    ownText ??
    alt ??
    title ??
    named ??
    hasText;
  return found === undefined ? undefined : templateOf(found);
}

/** The texts that say in which row, card or section a locator looks. */
export function scopeTexts(locator: Locator): Template[] {
  return locator
    .filter((segment, index) => isScope(segment) || index < locator.length - 1)
    .flatMap((segment) => (segment.frame ? [] : textsIn(segment)));
}

function textsIn(segment: Segment): Template[] {
  const own = nameIn(segment);
  return [...(own === undefined ? [] : [own]), ...(segment.has ?? []).flat().flatMap(textsIn)];
}

export function describeLocator(locator: Locator, params: Params): string {
  const quote = (template: Template) => JSON.stringify(render(template, params));
  const final = locator.findLast((segment) => !isScope(segment));
  const last = final?.and?.[0]?.at(-1) ?? final ?? {};
  const name = nameIn(last) ?? last.testId ?? textsIn(last)[0];
  const selector = (last.selector ?? last.firstOf?.[0])?.replace(/^xpath=.*/, 'area');
  const own = [
    last.role ?? last.kind,
    name === undefined ? selector && render(selector, params) : quote(name),
  ];
  const scopes = [
    ...locator.flatMap(({ landmark }) => (landmark ? `in the ${landmark}` : [])),
    ...scopeTexts(locator).map((scope) => `in ${quote(scope)}`),
  ];
  const picks = locator.flatMap(({ rule, position, among }) =>
    rule ? `where ${render(printExpression(rule), params)}` : position && !among ? `in item ${position}` : [],
  );
  return [...own, ...picks, ...scopes.reverse()].filter(Boolean).join(' ');
}

/** A step in a few words, for titles, errors and a model's history. */
export function describeStep(step: Step, params: Params): string {
  const quote = (template: Template) => JSON.stringify(render(template, params).slice(0, 120));
  const locator = targetOf(step);
  const seen =
    'sight' in step && step.sight && (step.sight.text ? `${quote(step.sight.text)} by sight` : 'a picture');
  const target = seen || (locator ? describeLocator(locator, params) : '');
  const within = target && ` in ${target.replace(/^in /, '')}`;
  const sought = ({ text, kind }: { text: Template; kind?: string }) =>
    [text && quote(text), kind].filter(Boolean).join(' ');
  const verb = step.do.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  switch (step.do) {
    case 'fill':
      return `fill ${target} with ${quote(step.value)}`;
    case 'type':
      return `type ${quote(step.value)}${within}`;
    case 'select':
      return `select ${quote(templateOf(step.option))}${within}`;
    case 'pick':
      return `${step.how === 'not' ? 'deselect' : 'select'} ${step.options.map(quote).join(', ')}${within}`;
    case 'closeDialog':
      return step.on ? `click ${target}` : 'close the dialog with Escape';
    case 'expectHeld':
      return `see ${step.not ? 'no ' : ''}${quote(step.value)}${within}`;
    case 'upload':
      return `upload ${quote(step.file)}${within}`;
    case 'press':
      return `press ${render(step.key, params)}${within}`;
    case 'drag':
      return `drag ${target}${step.to ? ` to ${describeLocator(step.to, params)}` : ''}`;
    case 'scroll':
      return `scroll ${step.direction}${within}`;
    case 'goto':
      return `go to ${quote(step.url)}`;
    case 'tool':
    case 'pageTool':
      return `call the tool ${step.name}`;
    case 'expectText':
    case 'expectSeen':
      return `see ${sought(step)}${step.times ? ` ${render(step.times, params)} times` : ''}${within}`;
    case 'expectNoText':
    case 'expectUnseen':
      return `see no ${sought(step)}${within}`;
    case 'expectState':
      return `see that ${target} is ${step.state}`;
    case 'expectValue':
    case 'expectOption':
    case 'expectContent':
      return `see ${quote(step.value)}${within}`;
    case 'expectUrl':
    case 'expectTitle':
    case 'expectDialog': {
      const [yes, no] = step.part ? ['contains', 'does not contain'] : ['is', 'is not'];
      return `see that the ${verb.slice('expect '.length).replace('url', 'URL')} ${step.not ? no : yes} ${quote(step.value)}`;
    }
    case 'expectHolds':
      return `see that ${render(step.says, params)}`;
    case 'expectTable':
      return `see ${step.rows.length - 1} ${step.rows.length === 2 ? 'row' : 'rows'} under ${step.rows[0]?.map(quote).join(', ')}`;
    case 'read':
    case 'extract':
      return 'read the values from the screen';
    case 'locate':
      return `find ${target}`;
    case 'switchTab':
      return `switch to tab ${step.tab + 1}`;
    case 'remember':
      return `remember ${render(step.name, params)}`;
    case 'waitForText':
      return `wait for ${quote(step.text)}${step.gone ? ' to go' : ''}`;
    case 'pinText':
    case 'pinPicture':
      return `see ${target || 'the screen'} as it was judged once`;
    default:
      return `${verb} ${target}`.trim();
  }
}
