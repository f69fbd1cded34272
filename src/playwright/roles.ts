// Playwright's own roles and names, joined to a captured tree by their boxes. `tests/screen.test.ts` notices a change.
import type { Frame } from '@playwright/test';
import { append } from '../core/collections.js';
import type { Box } from '../core/geometry.js';
import { isText, type CapturedNode } from '../screen/tree.js';

interface AriaNode {
  role: string;
  name?: string;
  box?: Box;
  children?: (AriaNode | string)[];
}

export async function ariaOf(frame: Frame): Promise<(AriaNode | string)[]> {
  return (await frame
    .locator(':root')
    .ariaSnapshotJSON({ boxes: true, timeout: 10_000 })) as unknown as AriaNode[];
}

const keyOf = ({ x, y, width, height }: Box) => [x, y, width, height].map(Math.round).join();

/** An element that moved between the two readings keeps what its markup says. */
export function addRoles(root: CapturedNode, aria: (AriaNode | string)[]): void {
  const byBox = new Map<string, CapturedNode[]>();
  const index = (node: CapturedNode) => {
    if (!isText(node) && node.box.width > 0) append(byBox, keyOf(node.box), node);
    node.children?.forEach(index);
  };
  index(root);
  const join = (each: AriaNode | string) => {
    if (typeof each === 'string') return;
    const alike = (each.box && byBox.get(keyOf(each.box))) || [];
    const isUnsure = ({ role, tag }: CapturedNode) =>
      /^(input|select|th|td)$/.test(tag) || (!role && !/^(div|span|html|body)$/.test(tag));
    const exact = alike.find(({ role }) => role === each.role);
    const [only, ...others] = exact ? [exact] : alike.filter(isUnsure);
    if (only && others.length === 0) {
      alike.splice(alike.indexOf(only), 1);
      Object.assign(only, { role: each.role, name: each.name });
    }
    each.children?.forEach(join);
  };
  aria.forEach(join);
}
