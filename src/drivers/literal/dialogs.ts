// "The dialog" is a native one where one is open, and otherwise the page's own.
import { Rejection } from '../../core/errors.js';
import { onSameLine } from '../../core/geometry.js';
import { asTemplate } from '../../core/template.js';
import { mentions } from '../../core/text.js';
import type { Named } from '../../language/commands.js';
import type { Execution } from '../../loop/session.js';
import { nameToWrite } from '../../resolve/explain.js';
import { stateOf } from '../../resolve/handles.js';
import { landmarksCalled } from '../../resolve/sections.js';
import { isControl, isRow, isNotice } from '../../screen/kinds.js';
import { asSeen, closest, holds, is, textsIn, within, type ScreenNode, textOf } from '../../screen/tree.js';
import type { Finder } from './finder.js';

// These are whole names, and the step fails unless the dialog then closes.
const CLOSING = /^((close|dismiss)( (the |this )?(dialog|modal|window))?|[x×✕✖])$/i;
const CANCELLING = /^cancel$/i;
const DECLINING = /^(no|not now|no,? thanks)$/i;
const ACCEPTING = /^(ok|okay|yes|confirm|accept|continue)$/i;
const NAMES = {
  closeDialog: [CLOSING, CANCELLING, DECLINING],
  dismissDialog: [CANCELLING, DECLINING, CLOSING],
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
  // The buttons of a row or a chip in it are about that. A disabled one is still the answer, and is waited for.
  const isPart = (node: ScreenNode) =>
    holds(dialog, node) &&
    !isControl(node) &&
    !isButton(node) &&
    (isRow(node) ||
      (isNotice(node) && textOf(node) !== textOf(dialog)) ||
      (is(node, 'boxed') && node.box.width < dialog.box.width / 2 && node.box.height < 48)) &&
    textsIn(node).some((text) => !closest(text, isControl));
  const commands = within(dialog).filter(
    (node) =>
      (node.role === 'link' || isButton(node)) &&
      /^(ready|disabled)$/.test(stateOf(node)) &&
      !closest(node, isPart),
  );
  const buttons = commands.filter(isButton);
  const isCalled = (fits: RegExp) => (node: ScreenNode) => fits.test(nameToWrite(node));
  const others = commands.filter(
    (node) =>
      nameToWrite(node) &&
      !NAMES.closeDialog.some((fits) => isCalled(fits)(node)) &&
      (is(node, 'boxed') || buttons.some(({ box }) => onSameLine(box, node.box))),
  );
  // In "Cancel the order?", a button "Cancel" may do just that, unless another one accepts.
  const questions = textsIn(dialog)
    .filter((text) => !closest(text, isControl))
    .flatMap(({ text = '' }) => text.match(/[^.?!]+\?/g) ?? []);
  const isAsked = (node: ScreenNode) =>
    !buttons.some(isCalled(ACCEPTING)) &&
    !isCalled(DECLINING)(node) &&
    questions.some((text) => mentions(text, nameToWrite(node)));
  const button =
    NAMES[answer].flatMap((fits) => buttons.filter(isCalled(fits))).find((node) => !isAsked(node)) ??
    (answer === 'acceptDialog'
      ? [others, others.filter(isCalled(/^yes,/i))].find(({ length }) => length === 1)?.find(isButton)
      : undefined);
  if (!button && answer === 'acceptDialog')
    throw new Rejection(
      'target',
      `no one button accepts the dialog. Click one of: ${commands.map(nameToWrite).join(', ')}`,
    );
  if (!button) return undefined;
  const name = nameToWrite(button);
  const twins = asSeen(
    within(dialog).filter(
      (node) => isButton(node) && stateOf(node) === stateOf(button) && nameToWrite(node) === name,
    ),
    (node) => node,
  );
  return {
    name: asTemplate(name),
    kind: 'button',
    nth: twins.length > 1 ? twins.indexOf(button) : undefined,
    scopes: [{ kind: 'landmark', text: 'dialog' }],
  };
}
