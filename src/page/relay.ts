// Playwright runs selectors in a world of its own, which shares only the DOM and its events with the page's.
// The page's script knows more, such as what was typed and the roles of custom elements, so it is asked.
import { ancestry } from '../screen/dom/elements.js';
import { queryAll } from './engine.js';
import { listen } from './listeners.js';

const [QUESTION, FOUND] = ['sightspec-question', 'sightspec-found'];

/** An event from inside a closed shadow root would seem to come from its host. */
const isOpen = (element: Element) =>
  ancestry(element).every((each) => (each.getRootNode() as ShadowRoot).mode !== 'closed');

export function answerSelectors(): void {
  listen(QUESTION, (event) => {
    const found = queryAll(event.composedPath()[0] as Node, (event as CustomEvent<string>).detail);
    event.preventDefault();
    for (const element of found.filter(isOpen)) element.dispatchEvent(new Event(FOUND, { composed: true }));
  });
}

function ask(root: Node, selector: string): Element[] {
  const found: Element[] = [];
  const note = (event: Event) => found.push(event.composedPath()[0] as Element);
  addEventListener(FOUND, note, true);
  const isUnanswered = root.dispatchEvent(
    new CustomEvent(QUESTION, { detail: selector, composed: true, cancelable: true }),
  );
  removeEventListener(FOUND, note, true);
  return isUnanswered ? queryAll(root, selector) : found;
}

export const engine = { queryAll: ask, query: (root: Node, selector: string) => ask(root, selector)[0] };
