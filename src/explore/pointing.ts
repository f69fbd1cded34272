// What a click on the live picture means.
import { UsageError } from '../core/errors.js';
import { contains, type Point } from '../core/geometry.js';
import { nodeAt, readTree } from '../devices/browser/page-tree.js';
import type { Pointed } from '../reporter/live-state.js';
import { nameToWrite } from '../resolve/explain.js';
import { shellOf } from '../resolve/fields.js';
import { operatedAt } from '../resolve/point.js';
import { currentTab } from '../runtime/index.js';
import { isFileInput, isToggle } from '../screen/kinds.js';
import { is, isText } from '../screen/tree.js';
import type { Page } from '@playwright/test';
import { checksAbout, targetFor } from './sentences.js';

export async function pointAt(
  page: Page,
  point: Point,
  checks: boolean,
): Promise<Pointed & { sentence?: string; name?: string }> {
  const tree = await readTree(currentTab(page), true);
  const hit = await nodeAt(tree.root, point);
  const text = hit?.children.find((child) => isText(child) && contains(child.box, point));
  const node = hit && operatedAt(hit, point);
  if (checks)
    return { checks: [...new Set([node, text].flatMap((each) => (each ? checksAbout(each) : [])))] };
  if (!node) throw new UsageError('There is nothing to click there.');
  if (isFileInput(node))
    throw new UsageError(`To choose a file, write: upload "a.pdf" to "${nameToWrite(node)}"`);
  const takesValue =
    node.options !== undefined || node.role === 'slider' || (is(node, 'editable') && !is(node, 'readonly'));
  const target = targetFor(
    node,
    isToggle(node) ? 'toggle' : node.options ? 'select' : takesValue ? 'type' : 'click',
  );
  if (!target)
    throw new UsageError(
      'Nothing names that, so no sentence can say it. Describe it as a goal for a model instead.',
    );
  const { type, autocomplete } = node.attributes ?? {};
  const isSecret = type === 'password' || /password|cc-(number|csc)/.test(autocomplete ?? '');
  if (takesValue)
    return {
      field: { target, box: shellOf(node).box, isSecret, options: node.options },
      name: nameToWrite(node),
    };
  const verb = !isToggle(node)
    ? 'click'
    : node.role === 'radio'
      ? 'choose'
      : is(node, 'checked')
        ? 'uncheck'
        : 'check';
  return { sentence: `${verb} ${target}` };
}
