import { helpFor, type Nameable } from '../../language/help.js';
import type { Execution } from '../../loop/session.js';
import { nameToWrite } from '../../resolve/explain.js';
import { stateOf } from '../../resolve/handles.js';
import { isControl, isField, isHeading, isToggle } from '../../screen/kinds.js';
import type { ScreenNode } from '../../screen/tree.js';

const MOST_LOOKED_AT = 300;

function verbFor(node: ScreenNode): Nameable['does'] {
  if (isToggle(node)) return 'check';
  if (node.role === 'combobox' || node.role === 'listbox') return 'select';
  return isField(node) ? 'fill' : 'click';
}

/** For a sentence that is no phrase: which words failed, and the nearest phrase with a name from the screen. */
export async function helpOn({ wording, task, session }: Execution): Promise<string[]> {
  const tree = await session.surface.read().catch(() => undefined);
  const things = (tree?.nodes ?? [])
    .filter((node) => isControl(node) || (task === 'assert' && isHeading(node)))
    .slice(0, MOST_LOOKED_AT)
    .filter((node) => stateOf(node) !== 'hidden')
    .map((node) => ({ name: nameToWrite(node), does: verbFor(node) }));
  const context = { params: wording.params, isClaim: task === 'assert' };
  return helpFor(wording.instruction, context, things).map((line) => wording.render(line));
}
