import { isScope } from '../core/step-facts.js';
import type { Step } from '../core/steps.js';
import { render, type Params } from '../core/template.js';
import { occurrences, sameLabel } from '../core/text.js';
import { filledQuery } from '../resolve/filled.js';
import { likeliest, placesNamed } from '../resolve/scopes.js';
import { timesShown } from '../resolve/shown.js';
import type { Tree } from '../screen/tree.js';
import { judge } from './evaluate.js';
import { factsOn } from './read.js';
import { filledCheck } from './vet.js';

/** Whether a check is known to hold on an earlier screen. Of one that needs a live page, that is not known. */
export function heldOn(tree: Tree, step: Step, params: Params): boolean {
  const { url = '', title = '' } = tree.root.attributes ?? {};
  switch (step.do) {
    case 'expectHolds':
      return judge(filledCheck(step.check, params), factsOn(tree)).holds;
    case 'expectUrl': {
      const value = render(step.value, params);
      return (
        (step.part ? url.includes(value) : URL.canParse(value, url) && new URL(value, url).href === url) !==
        (step.not === true)
      );
    }
    case 'expectTitle':
      return step.part
        ? occurrences(title, render(step.value, params)) > 0
        : sameLabel(title, render(step.value, params));
    case 'expectText':
    case 'expectNoText': {
      const [chain] =
        step.on?.every(isScope) === false
          ? []
          : likeliest(placesNamed(tree, filledQuery({ scopes: step.on }, params).scopes ?? []));
      if (!chain) return false;
      const sought = {
        text: render(step.text, params),
        kind: step.kind,
        whole: step.do === 'expectText' && step.whole,
      };
      const { count } = timesShown(tree.root, sought, (node) => chain.at(-1)?.has(node) ?? true);
      return step.do === 'expectNoText'
        ? count === 0
        : step.times === undefined
          ? count > 0
          : count === Number(render(step.times, params));
    }
    default:
      return false;
  }
}
