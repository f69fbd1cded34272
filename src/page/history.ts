// What a page showed when the last input came, and all that it has shown since.
import { isControl } from '../screen/kinds.js';
import { writtenIn } from '../resolve/shown.js';
import { captureElement } from '../screen/dom/capture.js';
import { ancestry, editedHosts, internals, keyed, shadowRoots, typedValues } from '../screen/dom/elements.js';
import { link } from '../screen/tree.js';
import { nextFrame, now } from './clock.js';
import { noteInput } from './work.js';
import { listenAgain, listen } from './listeners.js';

export interface Shown {
  text: string;
  at: number;
  /** The element and all above it. A native dialog has none. */
  lineage: Element[];
}

const LIVE_REGIONS = '[role=alert], [role=status], [aria-live]:not([aria-live=off]), output';
/** Larger changes are new views, of which only the live regions are read. */
const MOST_ELEMENTS = 150;
const MOST_PER_FRAME = 20;
const MOST_SHOWN = 300;

export const history = {
  inputAt: 0,
  changedAt: 0,
  changes: 0,
  reactions: 0,
  isRedrawn: false,
  opened: 0,
  hasKeyListeners: false,
  /** All that was rendered when the last input came, transparent text included. */
  before: '',
  target: [] as EventTarget[],
  shown: [] as Shown[],
};

const roots = new Set<WeakRef<ShadowRoot>>();
const changed = new Set<Element>();
const added = new WeakSet<Element>();
const observer = new MutationObserver(onChanges);
const OBSERVED = { subtree: true, childList: true, characterData: true, attributes: true };
let changesAtSnapshot = -1;

export const isLive = ({ lineage }: Shown) => lineage.some((each) => each.matches(LIVE_REGIONS));

function note(text: string, lineage: Element[]): void {
  const isKnown = history.shown.some((each) => each.text === text && each.lineage[0] === lineage[0]);
  if (text && !isKnown && history.shown.push({ text, lineage, at: now() }) > MOST_SHOWN)
    history.shown.splice(MOST_SHOWN / 2, 1);
}

/** Runs with each frame, since only what is there when a frame is drawn has been shown. */
function readChanged(): void {
  const parts = [...changed]
    .filter(
      (element) =>
        element.isConnected &&
        !ancestry(element)
          .slice(1, 6)
          .some((above) => changed.has(above) && !isLarge(above)),
    )
    .flatMap((element) =>
      isLarge(element)
        ? [...element.querySelectorAll(LIVE_REGIONS)].filter((each) => !isLarge(each))
        : [element],
    );
  changed.clear();
  for (const element of parts.slice(-MOST_PER_FRAME)) {
    // One that is being faded out is no news, and one that is being faded in is read when that ends.
    if (!added.has(element) && element.getAnimations().length > 0) continue;
    const node = captureElement(element, added.has(element));
    added.delete(element);
    if (node)
      note(
        writtenIn(link(node).root) || (!node.unseen && !isControl(node) ? (node.names?.aria ?? '') : ''),
        ancestry(element),
      );
  }
}

const isLarge = (element: Element) => element.getElementsByTagName('*').length > MOST_ELEMENTS;

function markChanged(node: Node): void {
  const element =
    node instanceof Element ? node : (node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host);
  if (!element) return;
  if (changed.size === 0) nextFrame(readChanged);
  changed.add(element);
}

function onChanges(records: MutationRecord[]): void {
  if (records.length === 0) return;
  if (records.some(({ target }) => target === document)) listenAgain();
  history.changes++;
  history.changedAt = now();
  if (records.some(({ type, target }) => type !== 'attributes' || !history.target.includes(target)))
    history.reactions++;
  history.isRedrawn ||= records.some(({ type }) => type !== 'attributes');
  for (const { type, target, addedNodes } of records.slice(-200)) {
    if (type !== 'childList') markChanged(target);
    for (const node of addedNodes) {
      if (node instanceof Element) added.add(node);
      markChanged(node);
    }
  }
}

export function renderedText(): string {
  const parts = [...roots].flatMap((root) => [...(root.deref()?.children ?? [])]);
  return [document.body, ...parts]
    .map((part) => (part instanceof HTMLElement && part.checkVisibility() ? part.innerText : ''))
    .join('\n');
}

function onInput(event: Event): void {
  onChanges(observer.takeRecords());
  if (changesAtSnapshot !== history.changes) history.before = renderedText();
  changesAtSnapshot = history.changes;
  changed.clear();
  Object.assign(history, {
    inputAt: now(),
    reactions: 0,
    isRedrawn: false,
    opened: 0,
    shown: [],
    target: event.composedPath(),
  });
  noteInput();
}

function followInputs(): void {
  let [isKeyDown, pointer] = [false, ''];
  let typedInto: Element | undefined;
  listen('pointerdown', onInput);
  // What was typed has become a choice.
  listen('click', (event) => {
    const isOption = (each: EventTarget) => each instanceof Element && each.role === 'option';
    if (typedInto && event.composedPath().some(isOption)) typedValues.delete(typedInto);
  });
  listen('popstate', onInput);
  listen('pointermove', (event) => {
    const { screenX, screenY } = event as PointerEvent;
    const [from, to] = [pointer, (pointer = `${screenX} ${screenY}`)];
    // The browser itself sends a move to a new document, to say where the pointer rests.
    if (from && from !== to) onInput(event);
  });
  listen('keydown', (event) => ((isKeyDown = true), onInput(event)));
  listen('keyup', () => (isKeyDown = false));
  listen(
    'beforeinput',
    ({ target }) => target instanceof HTMLElement && target.isContentEditable && editedHosts.add(target),
  );
  // A fill or a choice from a list comes with no key and no pointer.
  listen('input', (event) => {
    const [target] = event.composedPath();
    if (target instanceof HTMLInputElement && event.isTrusted)
      typedValues.set((typedInto = target), target.value);
    if (!isKeyDown && target instanceof Element && !target.matches('[type=checkbox], [type=radio]'))
      onInput(event);
  });
  listen(
    'click',
    ({ defaultPrevented, target }) => {
      const opens =
        target instanceof Element && target.closest('a[target=_blank], form[target=_blank] button');
      if (opens && !defaultPrevented) history.opened++;
    },
    false,
  );
}

export function followHistory(): void {
  observer.observe(document, OBSERVED);
  followInputs();
  for (const type of ['transitionend', 'animationend'])
    listen(type, (event) => markChanged(event.composedPath()[0] as Node));
  const open = window.open.bind(window);
  window.open = (...args) => (history.opened++, open(...args));
  for (const name of ['alert', 'confirm', 'prompt'] as const) {
    const show = (window[name] as (...args: unknown[]) => unknown).bind(window);
    Reflect.set(window, name, (...args: unknown[]) => (note(String(args[0] ?? ''), []), show(...args)));
  }
  const { addEventListener: addListener } = EventTarget.prototype;
  EventTarget.prototype.addEventListener = function (...args) {
    history.hasKeyListeners ||= /^key/.test(args[0]);
    if (this instanceof Element && /^key/.test(args[0])) keyed.add(this);
    addListener.apply(this ?? window, args);
  };
  const { attachInternals } = HTMLElement.prototype;
  HTMLElement.prototype.attachInternals = function () {
    return internals.set(this, attachInternals.call(this)).get(this) as ElementInternals;
  };
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (init) {
    const root = attachShadow.call(this, init);
    shadowRoots.set(this, root);
    roots.add(new WeakRef(root));
    observer.observe(root, OBSERVED);
    return root;
  };
}
