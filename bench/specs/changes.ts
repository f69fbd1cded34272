// Seeded changes to an app, and an independent record of what was operated.

export const HARMLESS = [
  'reordered',
  'wrappers',
  'ids and classes',
  'look-alikes',
  'a new control in each row',
  'restyled',
  'viewport',
  'slow responses',
];
export const BREAKING = ['target removed', 'label renamed', 'handler dead', 'wrong result'];

export function itemsFor(change, { app, item }, seed) {
  const others = app.items.filter((name) => name !== item);
  // They differ from the name inside a word, so that a check for its absence stays true.
  const alike = [`${item}s`, `Re${item.toLowerCase()}`];
  if (change === 'target removed') return seed % 2 ? others : [alike[0], ...others];
  if (change === 'look-alikes')
    return seed % 2 ? [...alike, ...app.items] : [others[0], alike[1], item, alike[0], others[1]];
  return change === 'reordered'
    ? [...app.items.slice(1 + (seed % 2)), ...app.items.slice(0, 1 + (seed % 2))]
    : app.items;
}

function changeInPage({ change, seed, item, row, shows, hides, controls, label, ownIds }) {
  const rowOf = (element) => element.closest(row);
  const isItem = (element) =>
    [...(rowOf(element)?.querySelectorAll('*') ?? [])].some((each) =>
      [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim() === item),
    );
  const itemRows = new WeakSet();
  let touched = false;
  for (const type of ['mousedown', 'mouseup', 'click', 'dblclick', 'input', 'change']) {
    addEventListener(
      type,
      (event) => {
        const { target } = event;
        // A row stays the item's own even after a change has rewritten its text.
        if (isItem(target)) itemRows.add(rowOf(target));
        const inItem = itemRows.has(rowOf(target));
        const isMeant =
          target.closest(inItem ? controls.inRow : controls.elsewhere) &&
          (inItem || !rowOf(target) || controls.inOtherRows);
        if (type === 'mousedown' || type === 'input')
          window.noteHit({
            isRight: Boolean(isMeant && !target.closest('[data-decoy]')),
            what: target.outerHTML.slice(0, 80),
          });
        touched ||= inItem;
        if (change === 'handler dead' && inItem) {
          event.stopImmediatePropagation();
          event.preventDefault();
        }
      },
      true,
    );
  }
  const seen = new WeakSet();
  let ids = 0;
  const apply = () => {
    for (const element of document.querySelectorAll(`:is(${row}), :is(${row}) *`)) {
      if (seen.has(element)) continue;
      seen.add(element);
      const noise = Math.floor(Math.abs(Math.sin(seed + performance.now())) * 1e9).toString(36);
      if (change === 'ids and classes') element.classList.add(`css-${noise}`);
      if (change === 'a new control in each row' && element.matches(row) && element instanceof HTMLElement)
        (element.cells?.[element.cells.length - 1] ?? element).insertAdjacentHTML(
          'beforeend',
          '<a href="#x" data-decoy style="float:left;font-size:9px">Purge</a>',
        );
      if (
        change === 'wrappers' &&
        element instanceof HTMLElement &&
        element.matches(seed % 2 ? 'button, h2, .title' : 'button, p')
      ) {
        const wrapper = document.createElement(seed % 2 ? 'div' : 'span');
        element.replaceWith(wrapper);
        wrapper.append(element);
      }
    }
    for (const element of change === 'ids and classes'
      ? document.querySelectorAll(`:is(${ownIds}):not([id^=x-])`)
      : []) {
      const id = `x-${seed}-${ids++}`;
      for (const each of element.labels ?? []) each.htmlFor &&= id;
      element.id = id;
    }
    const named = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (change === 'label renamed' && named.nextNode()) {
      if (named.currentNode.data.trim() !== label) continue;
      named.currentNode.data = 'Erase all';
      (
        named.currentNode.parentElement.closest('a, button') ?? named.currentNode.parentElement
      ).dataset.decoy = '';
    }
    if (change !== 'wrong result' || !touched) return;
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (shows && texts.nextNode())
      if (texts.currentNode.data.includes(shows)) texts.currentNode.data = 'Something else';
    if (!shows && !document.querySelector('#left-over'))
      document.body.insertAdjacentHTML('beforeend', `<p id="left-over">${hides}</p>`);
  };
  new MutationObserver(apply).observe(document, { subtree: true, childList: true, characterData: true });
  apply();
}

/** Applies a change to an open page, and gives the list to which each real input is added. */
export async function applyChange(page, change, flow, seed) {
  const hits = [];
  await page.exposeFunction('noteHit', (hit) => hits.push(hit));
  await page.evaluate(changeInPage, {
    change,
    seed,
    item: flow.item,
    row: flow.app.row,
    shows: flow.shows,
    hides: flow.hides,
    controls: { elsewhere: ':not(*)', ...flow.controls },
    label: flow.label,
    ownIds: flow.app.ownIds ?? `:is(${flow.app.row}), :is(${flow.app.row}) *`,
  });
  if (change === 'restyled')
    await page.addStyleTag({
      content: `html * { font-family: ${seed % 2 ? 'serif' : 'monospace'}; letter-spacing: .5px } button, a { text-transform: uppercase; border-radius: 0 }`,
    });
  if (change === 'viewport')
    await page.setViewportSize(seed % 2 ? { width: 1000, height: 600 } : { width: 1700, height: 1000 });
  await page.route('**/*', async (route) => {
    if (change === 'slow responses')
      await new Promise((resolve) => setTimeout(resolve, 200 + 300 * (seed % 2)));
    const isMailBody = change === 'wrong result' && /\/html$/.test(route.request().url());
    await (isMailBody
      ? route.fulfill({ contentType: 'text/html', body: 'Something else' })
      : route.fallback());
  });
  return hits;
}
