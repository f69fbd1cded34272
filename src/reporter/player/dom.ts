type Child = Node | string | false | undefined;

/** Builds an element. Strings become text nodes, so page and model text is never parsed as HTML. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), props);
  element.append(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

export function part(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export function fill(id: string, ...children: Child[]): void {
  part(id).replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

export const badge = (text: string) => el('span', { className: `badge ${text.replace(/\W/g, '-')}` }, text);
export const duration = (ms: number) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
