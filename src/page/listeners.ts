// `document.open`, which `page.setContent` calls, takes away every listener of a window.
type Listening = [type: string, listener: (event: Event) => unknown, captures: boolean];

/** Taken before it is wrapped, so that ours do not count as the app's. */
const add = addEventListener.bind(window);
const all: Listening[] = [];

export function listen(type: string, listener: Listening[1], captures = true): void {
  all.push([type, listener, captures]);
  add(type, listener, captures);
}

export function listenAgain(): void {
  for (const each of all) add(...each);
}
