// "The dialog" is a native one where one is open, and otherwise the page's own.
import { Rejection } from '../../core/errors.js';
import { onSameLine } from '../../core/geometry.js';
import { asTemplate } from '../../core/template.js';
import type { Named } from '../../language/commands.js';
import type { Execution } from '../../loop/session.js';
import { nameToWrite } from '../../resolve/explain.js';
import { stateOf } from '../../resolve/find.js';
import { landmarksCalled } from '../../resolve/sections.js';
import { isControl } from '../../screen/kinds.js';
import { closest, holds, is, textsIn, within, type ScreenNode } from '../../screen/tree.js';
import type { Finder } from './finder.js';

// These are whole names, and the step fails unless the dialog then closes.
const CLOSING = /^((close|dismiss)( (the |this )?(dialog|modal|window))?|[x×✕✖])$/i;
const CANCELLING = /^(cancel|no|not now|no,? thanks)$/i;
const ACCEPTING = /^(ok|okay|yes|confirm|accept|continue)$/i;
const NAMES = {
  closeDialog: [CLOSING, CANCELLING],
  dismissDialog: [CANCELLING, CLOSING],
  acceptDialog: [ACCEPTING],
};

/** The page's dialog, or whatever else `landmark` names. Nothing while a native dialog is open. */
export async function pageDialog(
  run: Execution,
  finder: Finder,
  landmark = 'dialog',
): Promise<ScreenNode | undefined> {
  const { surface } = run.session;
  await surface.settle();
  try {
    return surface.browser?.nativeDialog !== undefined
      ? undefined
      : landmarksCalled(await finder.read(), landmark).at(-1)?.container;
  } catch (error) {
    if (surface.browser?.nativeDialog !== undefined) return undefined;
    throw error;
  }
}

const isButton = (node: ScreenNode) =>
  node.role === 'button' ||
  (!node.role &&
    node.tag !== 'label' &&
    is(node, 'clickable') &&
    is(node, 'boxed') &&
    textsIn(node).length === 1 &&
    !within(node).some(isControl));

/** The button that gives this answer. With none, Escape closes the dialog. */
export function buttonFor(answer: keyof typeof NAMES, dialog: ScreenNode): Named | undefined {
  // The buttons of a row in it are about that row.
  const commands = within(dialog).filter(
    (node) =>
      (node.role === 'link' || isButton(node)) &&
      stateOf(node) === 'ready' &&
      !closest(node, (each) => each.role === 'row' && holds(dialog, each)),
  );
  const buttons = commands.filter(isButton);
  const names = buttons.map(nameToWrite);
  const isBesideButton = ({ box }: ScreenNode) => buttons.some((button) => onSameLine(button.box, box));
  const others = commands
    .filter(isBesideButton)
    .map(nameToWrite)
    .filter((name) => name && !CLOSING.test(name) && !CANCELLING.test(name));
  const name =
    NAMES[answer].flatMap((fits) => names.filter((each) => fits.test(each)))[0] ??
    (answer === 'acceptDialog' && others.length === 1 && names.includes(others[0] ?? '')
      ? others[0]
      : undefined);
  if (name === undefined && answer === 'acceptDialog')
    throw new Rejection(
      'target',
      `no one button accepts the dialog. Click one of: ${commands.map(nameToWrite).join(', ')}`,
    );
  const nth = names.filter((each) => each === name).length > 1 ? 0 : undefined;
  return name === undefined
    ? undefined
    : { name: asTemplate(name), kind: 'button', nth, scopes: [{ kind: 'landmark', text: 'dialog' }] };
}
