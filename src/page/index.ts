// Runs inside the page. The build bundles this folder, with what it imports, into one script.
import { read } from '../checks/read.js';
import type { Point } from '../core/geometry.js';
import type { Watcher } from '../core/query.js';
import { captureDocument, captureElement } from '../screen/dom/capture.js';
import { ancestry, elementAt, elementOf, focusedElement, refOf } from '../screen/dom/elements.js';
import { link } from '../screen/tree.js';
import { now } from './clock.js';
import { control } from './controls.js';
import { lastReached } from './engine.js';
import { followHistory, history } from './history.js';
import { lines, look } from './look.js';
import { obstacleTo } from './obstacles.js';
import { noteShown, offers } from './offers.js';
import { turnPage } from './paging.js';
import { answerSelectors } from './relay.js';
import { reveal, revealText, scrollBack } from './reveal.js';
import { dropSpot } from './spots.js';
import { followWork, workNow } from './work.js';

export { engine } from './relay.js';

const watcher: Watcher = {
  lastReached,
  look,
  lines,
  turnPage,
  control,
  noteShown,
  dropSpot,
  obstacleTo,
  offers,
  reveal,
  read(calls) {
    const tree = link(captureDocument());
    return calls.map((call) => ({ ...read(tree, call), items: undefined }));
  },
  activity() {
    const { changes, reactions, isRedrawn, opened, inputAt, changedAt } = history;
    return { work: workNow(), changes, reactions, isRedrawn, opened, inputAt, quietFor: now() - changedAt };
  },
  caret() {
    const element = focusedElement();
    if (
      !element ||
      !(element.matches(':read-write') || Reflect.get(element, 'editContext')) ||
      (window !== top && !document.hasFocus())
    )
      return undefined;
    const hasHandler = (target: EventTarget) =>
      ['onkeydown', 'onkeypress', 'onkeyup'].some((name) => Reflect.get(target, name));
    const isBox =
      element instanceof HTMLInputElement &&
      (element.maxLength === 1 || !/^(text|search|email|url|tel|password)$/.test(element.type));
    return {
      wantsKeys:
        history.hasKeyListeners || isBox || [...ancestry(element), document, window].some(hasHandler),
    };
  },
  isSeen(element) {
    const node = captureElement(element);
    return (
      node !== undefined &&
      (!node.unseen || (node.unseen === 'transparent' && element.matches('input, select')))
    );
  },
};

/** What compiled specs do not need. */
const recorder = {
  refOf,
  elementOf,
  revealText,
  scrollBack,

  capture: () => ({
    root: captureDocument(),
    // Screenshots show the visual viewport, which a phone may have zoomed out.
    view: {
      x: visualViewport?.offsetLeft ?? 0,
      y: visualViewport?.offsetTop ?? 0,
      scale: visualViewport?.scale ?? 1,
    },
  }),

  /** The element at a point and all above it. */
  refsAt(point: Point) {
    const element = elementAt(point);
    return element ? ancestry(element).map(refOf) : [];
  },

  /** Where an iframe's document starts within its box, and how wide that box is before any transform. */
  insetOf(element: HTMLElement) {
    const { paddingLeft, paddingTop } = getComputedStyle(element);
    const [x, y] = [element.clientLeft + parseFloat(paddingLeft), element.clientTop + parseFloat(paddingTop)];
    return { ref: refOf(element), x, y, width: element.offsetWidth };
  },

  /** The last input was aimed at it or brought it up, so what that input began is no reason to wait. */
  answersInput(ref: number) {
    const element = elementOf(ref);
    const text = element instanceof HTMLElement ? element.innerText.trim() : '';
    const isNew = text !== '' && !history.before.includes(text);
    return (
      element !== undefined &&
      history.reactions > 0 &&
      history.inputAt > 0 &&
      (isNew || history.target.includes(element))
    );
  },

  /** The page fetches scripts of its own after it is shown, so its controls may be there before they work. */
  startsLate() {
    const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
    return (performance.getEntriesByType('resource') as PerformanceResourceTiming[]).some(
      ({ initiatorType, name, startTime }) =>
        initiatorType === 'script' &&
        name.startsWith(location.origin) &&
        startTime > (load?.domInteractive ?? Infinity),
    );
  },
};

export type PageApi = Watcher & typeof recorder;

export function install(): void {
  if (Symbol.for('sightspec') in window) return;
  Object.defineProperty(window, Symbol.for('sightspec'), { value: { ...watcher, ...recorder } });
  answerSelectors();
  followWork();
  followHistory();
}
