// A mark finds an element in a tree by its markup alone, never by what it shows: `#total`, `span.price`, `li b:2`.
import { looksGenerated } from '../core/labels.js';
import { classesOf } from '../screen/kinds.js';
import { isText, lineage, within, type ScreenNode } from '../screen/tree.js';

export function simpleMarks({ tag, attributes = {}, ...node }: ScreenNode): string[] {
  const isChosen = (name?: string) =>
    name !== undefined && /^[a-z][\w-]*$/i.test(name) && !looksGenerated(name);
  const { id, 'data-testid': testId, 'data-test': test } = attributes;
  return [
    ...[testId, test].filter(isChosen).map((name) => `@${name}`),
    ...(isChosen(id) ? [`#${id}`] : []),
    ...classesOf({ ...node, tag, attributes })
      .filter(isChosen)
      .map((name) => `${tag}.${name}`),
    ...(node.role && /^(div|span|p)$/.test(tag) && node.role !== 'paragraph' ? [`[${node.role}]`] : []),
    tag,
  ];
}

function fitsMark(node: ScreenNode, mark: string): boolean {
  return (/^[@#[]/.test(mark) || mark.startsWith(node.tag)) && simpleMarks(node).includes(mark);
}

export function marked(root: ScreenNode, mark: string): ScreenNode[] {
  return mark
    .split(' ')
    .filter(Boolean)
    .reduce(
      (scopes, step) =>
        scopes.flatMap((scope) => {
          const [, simple = '', position] = /^(.*?)(?::(\d+))?$/.exec(step) ?? [];
          const found = within(scope)
            .slice(1)
            .filter((node) => !isText(node) && !node.unseen && fitsMark(node, simple));
          return position ? found.slice(Number(position) - 1, Number(position)) : found;
        }),
      [root],
    );
}

/** Marks that find `node` alone under `root`, the plainest first. Counting is the last resort. */
export function marksOf(
  node: ScreenNode,
  root: ScreenNode,
  has: (node: ScreenNode) => boolean = () => true,
): string[] {
  if (node === root) return [''];
  const own = simpleMarks(node);
  const above = lineage(node)
    .slice(1)
    .filter((each) => each.order > root.order)
    .slice(0, 5)
    .flatMap((each) => simpleMarks(each).slice(0, 2));
  const finds = (mark: string) =>
    String([...new Set(marked(root, mark).filter(has))].map(({ order }) => order)) === String(node.order);
  const isBare = (mark: string) => /^(div|span|p)$/.test(mark);
  const plain = [
    ...own.filter((mark) => !isBare(mark)),
    ...above.flatMap((outer) => (isBare(outer) ? [] : own.map((mark) => `${outer} ${mark}`))),
    ...own.filter(isBare),
  ];
  const counted = [...above.filter((outer) => !isBare(outer)), ''].flatMap((outer) =>
    own.map((mark) => `${outer} ${mark}:${marked(root, `${outer} ${mark}`).indexOf(node) + 1}`.trim()),
  );
  const found = plain.filter(finds);
  return found.length > 0 ? found : counted.filter(finds).slice(0, 3);
}
