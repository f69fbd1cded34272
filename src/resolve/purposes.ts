// What a sentence's verb and its word for a thing, such as "button", allow it to be.
import type { Purpose } from '../core/query.js';
import { mentions } from '../core/text.js';
import { isToggle, isField, isFileInput, isHeading, isLandmark, isCell, isSidebar } from '../screen/kinds.js';
import { type ScreenNode, is, closest } from '../screen/tree.js';
import { captionOf } from './captions.js';
import { disclosureOf } from './disclosure.js';
import { isDropdown } from './fields.js';
import { isMainHeading } from './titles.js';

const isTwoWay = (node: ScreenNode) => isToggle(node) || is(node, 'pressable');

const KINDS: Record<string, (node: ScreenNode) => boolean> = {
  button: (node) => node.role === 'button' || node.tag === 'summary',
  link: (node) => node.role === 'link' || node.tag === 'a',
  field: (node) => isField(node) || isDropdown(node),
  checkbox: isTwoWay,
  radio: isTwoWay,
  dropdown: isDropdown,
  'file field': isFileInput,
  heading: (node) => closest(node, isHeading) !== undefined,
  'content heading': (node) => closest(node, isHeading) !== undefined && !closest(node, isSidebar),
  'main heading': isMainHeading,
  image: (node) => node.role === 'img' || node.tag === 'svg',
  menuitem: (node) => node.role?.startsWith('menuitem') === true,
  option: (node) => /^(option|radio|menuitem)/.test(node.role ?? ''),
  icon: () => true,
  textarea: (node) => is(node, 'multiline'),
  editor: (node) => is(node, 'multiline'),
  searchbox: (node) =>
    is(node, 'editable') &&
    (node.attributes?.type === 'search' ||
      closest(node, ({ role, tag }) => role === 'searchbox' || role === 'search' || tag === 'search') !==
        undefined ||
      [...Object.values(node.names ?? {}), captionOf(node)?.text].some((name) =>
        mentions(name ?? '', 'search'),
      )),
  menu: (node) => node.role !== 'menu' && (isDropdown(node) || disclosureOf(node) !== undefined),
  cell: isCell,
  columnheader: (node) => closest(node, ({ role }) => role === 'columnheader') !== undefined,
  treeitem: (node) => closest(node, ({ role }) => role === 'treeitem') !== undefined,
};
const LOOSE_KINDS = /^(button|tab|option|menuitem|dropdown|menu)$/;

/** A link that goes nowhere is a menu's button. */
const leadsAway = ({ role, attributes }: ScreenNode) =>
  role === 'link' && !/^(#|javascript:.*)$/.test(attributes?.href ?? '');

export const SERVES: Record<Purpose, (node: ScreenNode) => boolean> = {
  click: () => true,
  inspect: () => true,
  type: (node) => is(node, 'editable') || is(node, 'ocr') || node.role === 'slider',
  select: (node) =>
    !isToggle(node) &&
    !leadsAway(node) &&
    (isField(node) || isDropdown(node) || !closest(node, ({ role }) => role === 'columnheader')) &&
    !is(node, 'ocr'),
  toggle: isTwoWay,
  upload: (node) =>
    !is(node, 'editable') && !(leadsAway(node) && closest(node, isLandmark)) && !is(node, 'ocr'),
};

/** A page may well call a link a button, or a button a tab. */
export function mayBeCalled(node: ScreenNode, kind: string): boolean {
  const hasTabs = () =>
    kind === 'tab' && node.tree.nodes.some(({ role, unseen }) => role === 'tab' && !unseen);
  if (isField(node)) return false;
  if (kind === 'link') return node.role === 'button' && !is(node, 'boxed');
  return LOOSE_KINDS.test(kind) && !(leadsAway(node) && hasTabs());
}

export const isOfKind = (node: ScreenNode, kind: string) =>
  is(node, 'ocr') || (KINDS[kind]?.(node) ?? node.role === kind);
