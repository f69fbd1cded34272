// What an element's markup says outright. Computed roles and names come from Playwright.
import { hasWords, readsAsPrompt } from '../../core/labels.js';
import { squeeze } from '../../core/text.js';
import { isField } from '../kinds.js';
import type { CapturedNode, State } from '../tree.js';
import { childrenOf, editedHosts, internals, keyed, refOf, typedValues } from './elements.js';

const ROLES_OF_TAGS: Record<string, string> = {
  article: 'article',
  aside: 'complementary',
  button: 'button',
  details: 'group',
  dialog: 'dialog',
  fieldset: 'group',
  figure: 'figure',
  img: 'img',
  li: 'listitem',
  main: 'main',
  nav: 'navigation',
  ol: 'list',
  select: 'combobox',
  table: 'table',
  td: 'cell',
  textarea: 'textbox',
  th: 'columnheader',
  tr: 'row',
  ul: 'list',
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, 'heading'])),
};
const ROLES_OF_INPUTS: Record<string, string> = {
  button: 'button',
  checkbox: 'checkbox',
  file: 'button',
  image: 'button',
  number: 'spinbutton',
  radio: 'radio',
  range: 'slider',
  reset: 'button',
  search: 'searchbox',
  submit: 'button',
};
/** `title`, and where tooltip libraries keep it. */
const TOOLTIP = /^(title|data-(tooltip(-content)?|tippy-content|tip|(bs-)?(original-)?title))$/;
const KEPT =
  /^(id|class|type|name|href|src|lang|d|points|autocomplete|inputmode|maxlength|min|max|xlink:href|aria-(haspopup|modal|level|live|sort|rowcount|colcount|setsize|autocomplete|orientation|valuemin|valuemax)|data-(test(-?id)?|cy|qa|action|icon|command))$/;
const STATES: Record<string, State> = {
  'aria-checked=true': 'checked',
  'aria-pressed=true': 'checked',
  'aria-checked=mixed': 'mixed',
  'aria-disabled=true': 'disabled',
  'aria-expanded=true': 'expanded',
  'aria-expanded=false': 'collapsed',
  'aria-hidden=true': 'decorative',
  'aria-readonly=true': 'readonly',
  'data-placeholder=': 'prompting',
  'aria-selected=true': 'selected',
  'aria-selected=false': 'unselected',
  'aria-current=page': 'selected',
  'aria-current=true': 'selected',
  'aria-invalid=true': 'invalid',
  'draggable=true': 'clickable',
};

export const CONTROLS =
  'a[href], button, input:not([type=hidden]), select, textarea, [role=button], [role=menuitem]';

function roleOf(element: Element): string | undefined {
  const stated = (element.getAttribute('role') ?? internals.get(element)?.role)?.trim().split(' ')[0];
  // A grid may disown its tables and yet mark their rows, with no table around them.
  if (
    /^(presentation|none)$/.test(stated ?? '') &&
    element.matches('table:has(> * > [role=row]):not([role$=grid] *, [role=table] *)')
  )
    return 'table';
  if (stated) return stated === 'image' ? 'img' : stated;
  if (element instanceof HTMLInputElement) return ROLES_OF_INPUTS[element.type] ?? 'textbox';
  return element.localName === 'a' && element.hasAttribute('href')
    ? 'link'
    : ROLES_OF_TAGS[element.localName];
}

const ARIA_OF_INTERNALS = [
  'Checked',
  'Pressed',
  'Selected',
  'Expanded',
  'Disabled',
  'HasPopup',
  'Label',
  'ValueNow',
  'ValueMin',
  'ValueMax',
] as const;

function attributesOf(element: Element): Iterable<{ name: string; value: string }> {
  const own = element.hasAttributes() ? element.attributes : [];
  const more = internals.get(element);
  if (!more) return own;
  const stated = ARIA_OF_INTERNALS.map((key) => ({
    name: `aria-${key.toLowerCase()}`,
    value: more[`aria${key}`] ?? '',
  }));
  return [...stated.filter(({ name, value }) => value && !element.hasAttribute(name)), ...own];
}

/** A custom element that takes part in forms, and has no role, stands for the control inside it. */
function controlIn(element: Element): Element {
  return (
    (!roleOf(element) &&
      element.shadowRoot?.querySelector('input, textarea, select, [role=combobox], button')) ||
    element
  );
}

/** A label may point at the wrapper of a widget. Of a slider and the number box beside it, it means the slider. */
function labelledBy(label: HTMLLabelElement): Element | undefined {
  // Copies of a form share their ids, and then a label means the field beside it.
  const beside =
    label.htmlFor &&
    label.parentElement?.querySelector(`:is(input, select, textarea)#${CSS.escape(label.htmlFor)}`);
  if (label.control) return controlIn(beside || label.control);
  const wrapper = label.htmlFor ? (label.getRootNode() as Document).getElementById(label.htmlFor) : null;
  const sliders = wrapper?.querySelectorAll('[role=slider], [type=range]');
  return sliders?.length === 1 ? sliders[0] : undefined;
}

function labelsFor(element: Element): Node[] {
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  const own = [...((element as Partial<HTMLInputElement>).labels ?? [])].filter(
    (label) => labelledBy(label) === controlIn(element),
  );
  return own.length === 0 && host && controlIn(host) === element ? labelsFor(host) : own;
}

/** A label's own words, without the options or the value of a field inside it. */
function wordsOf(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
  if (node.matches('select, textarea, button, style, [role=combobox], [role=listbox]')) return ' ';
  return [...(node.shadowRoot ? node.childNodes : childrenOf(node))]
    .filter(
      (child) =>
        !(child instanceof Element) ||
        child.localName === 'slot' ||
        child.checkVisibility() ||
        !node.checkVisibility(),
    )
    .map(wordsOf)
    .join('');
}

/** What a person can read in a native control, apart from what they typed into it. */
export function faceOf(element: Element): string {
  if (element instanceof HTMLSelectElement)
    return [...(element.multiple || element.size > 1 ? element.options : element.selectedOptions)]
      .map((option) => option.label)
      .join('\n');
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return '';
  if (element.type === 'submit' && !element.hasAttribute('value')) return 'Submit';
  if (/^(submit|button|reset)$/.test(element.type)) return element.value;
  const isChoice =
    element.role === 'combobox' &&
    typedValues.get(element) !== element.value &&
    !element.closest('search, [role=search], [type=search]');
  if (isChoice) return element.value;
  const isFixed = element.readOnly || (element.disabled && typedValues.get(element) !== element.value);
  return isFixed && /^(text|textarea|email|url|number|tel)$/.test(element.type) ? element.value : '';
}

/** It has no value or, as the first, is disabled with none of its own, or asks for a choice. */
const isPromptOption = (option: HTMLOptionElement) =>
  option.value === '' ||
  (option.index === 0 &&
    ((option.disabled &&
      (!option.hasAttribute('value') || /^(0|-1|null)$/.test(option.value) || option.hidden)) ||
      readsAsPrompt(option.label)));

function describeEditor(element: Element, node: CapturedNode): void {
  const add = (...states: State[]) => (node.states ??= []).push(...states);
  const body = element instanceof HTMLIFrameElement ? element.contentDocument?.body : undefined;
  if (body?.isContentEditable) {
    add('editable');
    node.value = body.innerText;
  }
  if (node.role === 'textbox' && Reflect.get(element, 'editContext')) add('editable', 'sink');
  const isLine =
    /^(spinbutton|combobox|searchbox)$/.test(node.role ?? '') ||
    (element.ariaMultiLine === 'false' && element.ariaAutoComplete);
  if (node.tag === 'textarea' || (node.states?.includes('editable') && !isLine)) add('multiline');
}

/** Adds to a node what its element's markup and properties say. */
export function describe(element: Element, node: CapturedNode): void {
  const add = (state: State) => (node.states ??= []).push(state);
  const call = (source: keyof NonNullable<CapturedNode['names']>, text: string | null | undefined) => {
    if (text?.trim()) (node.names ??= {})[source] = squeeze(text).slice(0, 300);
  };
  node.role = roleOf(element);
  for (const { name, value } of attributesOf(element)) {
    const state =
      STATES[`${name}=${value}`] ??
      (name === 'onclick' ? 'clickable' : name === 'inert' ? 'disabled' : undefined);
    if (name === 'aria-pressed') add('pressable');
    if (name === 'tabindex' && Number(value) >= 0 && !node.role) add('focusable');
    if (name === 'aria-valuenow') (node.attributes ??= {})[name] = value;
    if (state) add(state);
    else if (KEPT.test(name))
      (node.attributes ??= {})[name] = name === 'src' ? value.slice(-200) : value.slice(0, 300);
    else if (name === 'aria-label') call('aria', value);
    else if (name === 'alt' || name === 'placeholder') call(name, value);
    else if (name === 'aria-placeholder' || name === 'data-placeholder') call('placeholder', value);
    else if (TOOLTIP.test(name)) call('tooltip', value);
    else if (name === 'aria-valuetext') node.value = value;
    else if (name === 'aria-valuenow') node.value ??= value;
    else if (name === 'contenteditable' && value !== 'false') add('editable');
    else if (/^aria-(describedby|errormessage|controls|owns)$/.test(name)) {
      const key = /controls|owns/.test(name) ? 'controls' : 'describedBy';
      const others = value
        .split(/\s+/)
        .flatMap((id) => (element.getRootNode() as Document).getElementById(id) ?? []);
      (node.attributes ??= {})[key] = [node.attributes[key] ?? [], ...others.map(refOf)].flat().join(' ');
    } else if (name === 'aria-labelledby') {
      const root = element.getRootNode() as Document;
      const others = value.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
      // A dropdown's button is labelled by its own value too.
      const isOwn = (other: Element) =>
        element.ariaHasPopup === 'listbox' ? element.contains(other) : other === element;
      call('label', others.flatMap((other) => (isOwn(other) ? [] : wordsOf(other))).join(' '));
    }
  }
  if (editedHosts.has(element)) add('edited');
  if (node.tag === 'svg') call('tooltip', element.querySelector(':scope > title')?.textContent);
  if (node.tag === 'details') add(element.hasAttribute('open') ? 'expanded' : 'collapsed');
  describeEditor(element, node);

  if (node.role === 'link' && element instanceof HTMLAnchorElement)
    (node.attributes ??= {}).url = element.href;
  const labelled = element instanceof HTMLLabelElement && labelledBy(element);
  if (labelled) (node.attributes ??= {}).for = String(refOf(labelled));
  if (node.role === 'button' || node.role === 'link' || node.attributes?.['aria-haspopup'])
    call('content', element.textContent);
  if (
    /^(checkbox|switch|radio)$/.test(node.role ?? '') &&
    !element.ariaChecked &&
    element.querySelector('input:checked')
  )
    add('checked');
  const label = () => call('label', wordsOfLabels(element));
  if (!/^(input|textarea|select|button)$/.test(node.tag)) return isField(node) ? label() : undefined;

  const control = element as HTMLInputElement;
  // A widget's helper, which only carries its value into the form or serves an input method.
  if (
    node.role === 'textbox' &&
    (node.states?.includes('decorative')
      ? control.tabIndex < 0 || control.readOnly
      : control.tabIndex < 0 && control.readOnly && node.box.width > 0 && node.box.width <= 4) &&
    !(node.box.height > 24 && control.checkVisibility({ opacityProperty: true }) && !control.readOnly)
  )
    return void (node.role = undefined);
  if (control.matches(':disabled')) add('disabled');
  if (node.tag === 'button') {
    if (control.id || control.getRootNode() !== document) label();
    return;
  }
  label();
  if (element instanceof HTMLSelectElement) {
    node.options = [...element.options].filter((option) => !option.disabled).map((option) => option.label);

    node.chosen = [...element.selectedOptions]
      .filter((option) => !isPromptOption(option))
      .map((option) => option.label);
    if (node.chosen.length === 0 && hasWords(element.selectedOptions[0]?.label ?? ''))
      call('placeholder', element.selectedOptions[0]?.label);
    node.value = [...element.selectedOptions].map((option) => option.label).join(', ');
  } else if (/^(checkbox|radio)$/.test(control.type)) {
    if (control.checked) add('checked');
    if (control.indeterminate) add('mixed');
  } else if (ROLES_OF_INPUTS[control.type] === 'button') {
    call('content', faceOf(element));
    if (control.files) node.value = [...control.files].map(({ name }) => name).join(', ');
  } else {
    add('editable');
    if (control.readOnly) add('readonly');
    if (keyed.has(control) || control.onkeydown || control.onkeypress || control.onkeyup) add('keyed');
    // A label around it may hold only the figure on its thumb.
    if (control.type === 'range' && node.names?.label === control.value) delete node.names.label;
    if (control.type === 'range') (node.attributes ??= {})['aria-valuenow'] ??= control.value;
    node.value =
      control.type === 'range' && control.ariaValueText
        ? control.ariaValueText
        : control.type === 'password'
          ? '•'.repeat(Math.min(control.value.length, 8))
          : control.value;
  }
}

export const wordsOfLabels = (element: Element) => labelsFor(element).map(wordsOf).join(' ');
