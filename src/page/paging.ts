// Pages through the lists of a document, and puts them back.
import { mayRenderLazily } from '../resolve/lists.js';
import { captureDocument } from '../screen/dom/capture.js';
import { elementOf } from '../screen/dom/elements.js';
import { link } from '../screen/tree.js';
import { nextFrame } from './clock.js';
import { history } from './history.js';
import { workBegun } from './work.js';

interface List {
  element: Element;
  from: number;
  /** It renders only what is in view. Any other may at most grow at its end. */
  virtual: boolean;
  started?: boolean;
}

let lists: List[] = [];
let left: List[] = [];

async function scrollTo(element: Element, top: number): Promise<boolean> {
  const from = element.scrollTop;
  element.scrollTo({ top, behavior: 'instant' });
  if (element.scrollTop === from) return false;
  // Scroll handlers run with the next frame, and observers after it.
  await new Promise((resolve) => nextFrame(() => nextFrame(resolve)));
  return true;
}

/** A tall blank area may be only a spacer, which nothing fills when it comes into view. */
async function answersScrolling({ element, from }: List): Promise<boolean> {
  const before = history.changes + workBegun();
  await scrollTo(element, from > element.scrollHeight / 2 ? 0 : element.scrollHeight);
  return history.changes + workBegun() !== before;
}

export async function turnPage(how: 'start' | 'next' | 'restore', anyList: boolean): Promise<boolean> {
  if (how === 'restore') {
    await Promise.all(lists.map(({ element, from }) => scrollTo(element, from)));
    return false;
  }
  if (how === 'start') {
    lists = link(captureDocument()).nodes.flatMap((node) => {
      const element = node.tag === 'html' ? document.scrollingElement : elementOf(node.ref);
      const virtual = mayRenderLazily(node);
      return element && node.scroll && !node.unseen && (virtual || anyList)
        ? [{ element, from: element.scrollTop, virtual }]
        : [];
    });
    for (const list of lists) list.virtual &&= await answersScrolling(list);
    left = lists.filter(({ virtual }) => virtual || anyList).reverse();
  }
  for (let list = left[0]; list; left.shift(), list = left[0]) {
    const { element, virtual, started } = list;
    list.started = true;
    if (virtual && !started) return scrollTo(element, 0).then(() => true);
    if (
      await scrollTo(element, virtual ? element.scrollTop + element.clientHeight * 0.8 : element.scrollHeight)
    )
      return true;
  }
  return false;
}
