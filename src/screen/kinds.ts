import { is, type CapturedNode, type ScreenNode, closest } from './tree.js';

const hasRole = (roles: string) => {
  const known = new Set(roles.split(' '));
  return (node: CapturedNode) => known.has(node.role ?? '');
};

export const isToggle = hasRole('checkbox radio switch menuitemcheckbox menuitemradio');
export const isRow = hasRole('row listitem article treeitem');
export const isCell = hasRole('cell gridcell columnheader rowheader');
export const isTable = hasRole('table grid treegrid');
export const isDialog = hasRole('dialog alertdialog');
export const isCommand = hasRole('button link tab menuitem option treeitem');
const isValued = hasRole('textbox searchbox combobox listbox slider spinbutton');
const isGroup = hasRole('region group radiogroup form complementary navigation figure tabpanel menu toolbar');

export const isFileInput = (node: CapturedNode) => node.tag === 'input' && node.attributes?.type === 'file';

/** It holds a value that a person sets. */
export const isField = (node: CapturedNode) =>
  isValued(node) || isToggle(node) || isFileInput(node) || is(node, 'editable');

export const isControl = (node: CapturedNode) => isCommand(node) || isField(node) || node.tag === 'summary';

export const isOperable = (node: CapturedNode) => isControl(node) || is(node, 'clickable');

/** It says whether it is open or closed. */
export const discloses = (node: CapturedNode) => is(node, 'expanded') || is(node, 'collapsed');

export const isHeading = (node: CapturedNode) =>
  node.role === 'heading' || /^(legend|caption|figcaption|summary)$/.test(node.tag);

export const isSection = (node: CapturedNode) =>
  isGroup(node) || isDialog(node) || isTable(node) || /^(section|form)$/.test(node.tag);

/** It stands for the whole of a page or a frame. */
export const isPage = (node: CapturedNode) => /^(html|body)$/.test(node.tag) || node.role === 'main';

/** A person reads its pixels, and the markup says nothing of them. */
export const isPicture = (node: CapturedNode) =>
  /^(canvas|img|video)$/.test(node.tag) && node.box.width >= 40 && node.box.height >= 14;

export const classesOf = (node: CapturedNode) => node.attributes?.class?.split(/\s+/).filter(Boolean) ?? [];

export const areBuiltAlike = (a: CapturedNode, b: CapturedNode) =>
  a.tag === b.tag && classesOf(a)[0] === classesOf(b)[0];

/** A part of a page that stays the same from view to view. */
export const isLandmark = ({ role, tag }: CapturedNode) =>
  /^(navigation|complementary|banner|contentinfo)$/.test(role ?? '') || /^(header|footer)$/.test(tag);

/** It leads to other views, or offers choices, and holds no data. */
export const isNavigation = ({ role, tag }: CapturedNode) =>
  /^(navigation|menu|menubar|tablist)$/.test(role ?? '') || /^(header|footer)$/.test(tag);

export const isNotice = hasRole('alert status');

/** It, or something around it, takes no input. */
export const isDisabled = (node: ScreenNode) => closest(node, (each) => is(each, 'disabled')) !== undefined;

export const isSidebar = hasRole('navigation complementary');
