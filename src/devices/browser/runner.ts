import { setTimeout as pause } from 'node:timers/promises';
import type { Page, Locator as PlaywrightLocator } from '@playwright/test';
import { withRulesApplied } from '../../checks/rules.js';
import { apply, type Environment } from '../../codegen/apply.js';
import type { Lowered } from '../../codegen/chain.js';
import { lowerElement } from '../../codegen/lower-locator.js';
import { CURRENT_TAB, lower } from '../../codegen/lower.js';
import { DriftError, GuiError } from '../../core/errors.js';
import type { Box } from '../../core/geometry.js';
import type { Activity, Watcher } from '../../core/query.js';
import { describeLocator, isCheck, isScope, operatesWidget, targetOf } from '../../core/step-facts.js';
import type { Locator, Step } from '../../core/steps.js';
import { secretNames, type Params } from '../../core/template.js';
import { inBackground } from '../../playwright/unreported.js';
import { explainScopes } from '../../resolve/explain.js';
import { filledQuery } from '../../resolve/filled.js';
import { stateOf } from '../../resolve/handles.js';
import { activityOf, isRequest } from '../../runtime/index.js';
import { onlySeen, evaluateReached, countOf } from '../../runtime/regions.js';
import { refsOf } from './bridge.js';
import { readTree } from './page-tree.js';

const isBusy = ({ work }: Activity) =>
  work.some((each) => isRequest(each) || (each.kind === 'timer' && (each.delay ?? 0) <= 10_000));

/** The boxes of a locator's matches. Playwright would operate a transparent or a clipped one, where a person sees none. */
function boxesOfOpaque(all: Element[], reveals: boolean): Box[] {
  const watcher = Reflect.get(window, Symbol.for('sightspec')) as Watcher | undefined;
  return all
    .filter(
      (each) =>
        each.matches('input, select') ||
        !each.checkVisibility() ||
        !each.getBoundingClientRect().height ||
        !watcher?.obstacleTo(each, false),
    )
    .map(
      (each) =>
        (reveals && all.length === 1 && watcher?.reveal(each)) ||
        (each.getBoundingClientRect().toJSON() as Box),
    );
}

/** How long a page must have been at rest before a missing target counts as drift. */
const REST_BEFORE_DRIFT = 1200;
/** However busy a page is, a target that has not come by then is missing. */
const LONGEST_WAIT = 30_000;

export interface RunnerSettings extends Pick<Environment, 'page' | 'expect' | 'quietly'> {
  findTimeout: number;
  resilient: boolean;
  trustedOrigins: string[];
}

const canBeSet = async (field: PlaywrightLocator) =>
  (await field.isVisible()) && field.isEditable({ timeout: 100 }).catch(() => false);

async function unusable(step: Step, target: PlaywrightLocator, name: string): Promise<GuiError> {
  const isCrowded =
    step.do === 'click' &&
    (await onlySeen(target, 'uncovered').count()) > (await onlySeen(target, 'clear').count());
  return isCrowded
    ? new GuiError(`found ${name}, but another control is now in its middle.`, ['Record the step again.'])
    : new GuiError(`found ${name}, but it did not become visible and enabled.`, [
        'If the app is only slow, raise agentOptions.findTimeout.',
      ]);
}

/** Applies lowered steps to the browser. */
export class StepRunner {
  /** How long the last target took to find. On a very large page, the action takes a few times that. */
  private lookTime = 0;

  constructor(private readonly settings: RunnerSettings) {}

  lower(step: Step, params: Params): Lowered {
    const secrets = secretNames(params);
    // The options in force decide where a secret may go, not what a plan file says.
    const current =
      secrets.length > 0 && (step.do === 'fill' || step.do === 'type')
        ? { ...step, origins: this.settings.trustedOrigins }
        : step;
    return lower(current, { secrets, resilient: this.settings.resilient, tabs: true, waitsApart: true });
  }

  environment(params: Params, timeout = this.settings.findTimeout, signal?: AbortSignal): Environment {
    const { page, expect, quietly } = this.settings;
    return { page, params, quietly, signal, expect: expect.configure({ timeout }) };
  }

  resolve(locator: Locator, params: Params): Promise<PlaywrightLocator> {
    return apply(
      lowerElement(locator, CURRENT_TAB).expr,
      this.environment(params),
    ) as Promise<PlaywrightLocator>;
  }

  /**
   * Waits for the step's targets before any input is sent, so that a missing one can safely be
   * healed. With `measure`, brings the first into view and gives its box.
   */
  async awaitTargets(
    step: Step,
    params: Params,
    how: { mendable?: boolean; measure: boolean; timeout?: number },
  ): Promise<Box | undefined> {
    const mayBeAbsent =
      ('optional' in step && step.optional) ||
      step.do === 'waitFor' ||
      step.do === 'expectUnseen' ||
      (step.do === 'expectState' && step.state === 'hidden') ||
      (/^expect(No)?Text$/.test(step.do) && targetOf(step)?.every(isScope));
    const locators = mayBeAbsent
      ? []
      : [targetOf(step), step.do === 'drag' ? step.to : undefined].filter((each) => each !== undefined);
    let first: Box | undefined;
    for (const locator of locators) {
      const target = await this.resolve(locator, params);
      const isFramed = locator.some((segment) => segment.frame);
      const reveals = how.measure && !first;
      const look = () =>
        inBackground(target.page(), () => target.evaluateAll(boxesOfOpaque, reveals)).catch(() => []);
      // Most targets are simply there, which the page's own world need not be searched for.
      const glance = async () =>
        (await countOf(onlySeen(target))) !== 1
          ? look()
          : reveals
            ? evaluateReached(onlySeen(target), boxesOfOpaque, true)
            : [undefined];
      const began = Date.now();
      let found: (Box | undefined)[] = await (isCheck(step) ? look() : glance().catch(() => []));
      this.lookTime = Date.now() - began;
      if (found.length !== 1 && !(step.each && found.length > 0))
        found = await this.awaitOne(target.page(), look, how);
      if (found.length === 0) throw await this.missing(target.page(), locator, params);
      if (found.length > 1 && step.do !== 'expectSeen' && !step.each) {
        throw new DriftError(
          `found ${found.length} of ${describeLocator(locator, params)}, where there was one.`,
          'ambiguous',
        );
      }
      if (!how.measure || first) continue;
      const box = isFramed
        ? await this.settings.quietly(() => target.boundingBox({ timeout: 500 })).catch(() => null)
        : found[0];
      first = box ? { x: box.x, y: box.y, width: box.width, height: box.height } : undefined;
    }
    return first;
  }

  private async missing(page: Page, locator: Locator, params: Params): Promise<DriftError> {
    const { scopes = [] } = filledQuery({ scopes: locator.filter(isScope) }, params);
    const tree =
      scopes.length > 0
        ? await this.settings.quietly(() => readTree(page)).catch(() => undefined)
        : undefined;
    const { cause, details } = (tree && explainScopes(tree, withRulesApplied(tree, scopes))) ?? {};
    return new DriftError(cause ?? `found no ${describeLocator(locator, params)}.`, 'missing', details);
  }

  private async isCovered(target: PlaywrightLocator): Promise<boolean> {
    const [tree, [ref]] = [await readTree(target.page()), await refsOf(target)];
    const node = tree.nodes.find((each) => each.ref === ref);
    return node !== undefined && stateOf(node) === 'covered';
  }

  private async awaitOne<T>(
    page: Page,
    look: () => Promise<T[]>,
    how: { mendable?: boolean; timeout?: number },
  ): Promise<T[]> {
    const began = Date.now();
    const patience = how.timeout ?? this.settings.findTimeout;
    let busyAt = began;
    for (;;) {
      await pause(25);
      const [found, now] = await Promise.all([look(), this.settings.quietly(() => activityOf(page))]);
      if (isBusy(now)) busyAt = Date.now();
      const rested = Date.now() - busyAt;
      const waited = Date.now() - began;
      const givenUp =
        how.mendable || found.length > 1 ? rested > REST_BEFORE_DRIFT : waited > patience && rested > 200;
      if (found.length === 1 || givenUp || waited > (how.timeout ?? LONGEST_WAIT) || page.isClosed())
        return found;
    }
  }

  /** Waits in small steps, with the fence between them, where Playwright's own wait could not be paused. */
  async awaitReady(locator: Locator, params: Params, fence: () => Promise<void>): Promise<void> {
    const target = await this.resolve(locator, params);
    const isReady = async () =>
      !(await target.isDisabled({ timeout: 500 })) && !(await this.isCovered(target));
    for (let waited = 0; !(await this.settings.quietly(isReady).catch(() => false)); waited += 100) {
      if (waited > this.settings.findTimeout)
        throw new GuiError(`found ${describeLocator(locator, params)}, but it stayed disabled or covered.`);
      await pause(100).then(fence);
    }
  }

  /** Runs an action, and calls it off if its target stays covered or never becomes usable. */
  async act(step: Step, lowered: Lowered, params: Params, stop: AbortSignal): Promise<unknown> {
    let result: unknown;
    const control = new AbortController();
    const locator = step.each || operatesWidget(step) ? undefined : targetOf(step);
    let fault: Error | undefined;
    let ended = false;
    const watch = async (on: Locator) => {
      const target = await this.resolve(on, params);
      const began = Date.now();
      let coveredSince: number | undefined;
      while (!ended && !fault) {
        const now = await activityOf(target.page());
        const busy = isBusy(now);
        coveredSince =
          !busy && (await this.isCovered(target).catch(() => false))
            ? (coveredSince ?? Date.now())
            : undefined;
        const name = describeLocator(on, params);
        if (coveredSince && Date.now() - coveredSince > REST_BEFORE_DRIFT)
          fault = new DriftError(`found ${name} covered by something else.`, 'covered');
        // A field that can be set is being read back, which has its own limit.
        else if (/^(fill|select)$/.test(step.do) && !coveredSince && (await canBeSet(target)))
          await pause(100);
        else if (Date.now() - began > (busy ? LONGEST_WAIT : this.settings.findTimeout))
          fault = await unusable(step, target, name);
        else await pause(100);
      }
      if (!ended) control.abort();
    };
    const watchdog =
      locator &&
      setTimeout(
        () => void this.settings.quietly(() => watch(locator)).catch(() => {}),
        400 + 4 * this.lookTime,
      );
    const environment = this.environment(params, undefined, AbortSignal.any([control.signal, stop]));
    try {
      for (const [index, expr] of lowered.run.entries()) {
        const value = await apply(expr, environment);
        if (index === 0) [result, ended] = [value, true];
      }
      return result;
    } catch (error) {
      throw fault ?? error;
    } finally {
      ended = true;
      clearTimeout(watchdog);
    }
  }
}
