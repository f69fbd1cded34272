import { AsyncLocalStorage } from 'node:async_hooks';
import type { Page } from '@playwright/test';
import { GuiError, Rejection, quoteAll } from '../../core/errors.js';
import type { Box } from '../../core/geometry.js';
import { mentions } from '../../core/labels.js';
import { describeStep, sendsInput, targetOf } from '../../core/step-facts.js';
import type { Step } from '../../core/steps.js';
import { paramsInData, render, usesSecret, type Params } from '../../core/template.js';
import type { PerformOptions, Performed } from '../../loop/surface.js';
import { apply, type Environment } from '../../plans/apply.js';
import { openDialogs, visibleText } from '../../plans/support/index.js';
import type { TraceFrame } from '../../trace/trace.js';
import { blockedBy, observeEffects } from './effects.js';
import type { Interlude } from './interlude.js';
import type { Origins } from './origins.js';
import type { StepRunner } from './runner.js';
import type { Tabs } from './tabs.js';

interface Parts {
  tabs: Tabs;
  origins: Origins;
  runner: StepRunner;
  interlude: Interlude;
  quietly: Environment['quietly'];
  signal: AbortSignal;
  snapshot(page: Page): Promise<TraceFrame | undefined>;
}

const navigates = (step: Step) => /^(goto|back|forward|reload)$/.test(step.do);

/** Carries out one step in the browser, replayed or for the first time. */
export class Performer {
  /** A parameter has been typed or chosen, and no action has sent it yet. */
  private usedParams = false;
  /** Texts that checks have found since the last input. */
  private seen: string[] = [];
  private readonly chosen = new Set<string>();

  constructor(private readonly parts: Parts) {}

  async perform(given: Step, how: PerformOptions): Promise<Performed> {
    const { tabs, runner, interlude, quietly } = this.parts;
    const { params, learn } = how;
    const step = learn ? this.placed(given, params) : given;
    if (sendsInput(step)) this.seen = [];
    else if (step.do === 'expectText') this.seen.push(render(step.text, params));
    if (learn && step.do === 'switchTab' && !tabs.all[step.tab ?? 0])
      throw refusal(how, 'there is no such tab.');
    const page = await runner.pageFor(step);
    tabs.enter(page);
    const dialog = openDialogs.get(page);
    const isForDialog = step.do.endsWith('Dialog');
    if (dialog && !isForDialog) throw refusal(how, blockedBy(dialog));
    if (!dialog && isForDialog && how.fenced) throw refusal(how, 'no native dialog is open.');

    const lowered = runner.lower(step, params);
    const environment = runner.environment(params, how.timeout);
    for (const condition of lowered.conditions) if (!(await apply(condition, environment))) return { step };
    if (!how.proven) for (const expr of lowered.prepare) await apply(expr, environment);
    const measure = how.onFrame !== undefined;
    const box =
      !learn || how.mendable || (measure && !how.proven)
        ? await runner.awaitTargets(step, params, { ...how, measure })
        : undefined;

    if (!sendsInput(step) || lowered.result) {
      try {
        if (!how.proven) for (const expr of lowered.run) await apply(expr, environment);
        const result = lowered.result && { value: await apply(lowered.result, environment) };
        return { step: learn ? interlude.complete(step) : step, ...result };
      } catch (error) {
        throw await this.explain(error, page, step, params);
      } finally {
        await this.shoot(page, step, how, box);
      }
    }

    this.usedParams ||= paramsInData(step).length > 0;
    await quietly(() => interlude.beforeAction(page, learn === true));
    const inView = await this.bringIntoView(page, step, how, box);
    const shot = navigates(step) ? undefined : this.shoot(page, step, how, inView);
    // The frame is taken beside the action, unless the action may block the page or close it.
    if (learn || step.effects?.some((effect) => effect === 'dialog' || effect === 'close')) await shot;
    try {
      const done = learn ? await this.learn(page, step, how) : step;
      if (!learn) await runner.act(step, lowered, params, this.parts.signal);
      if (!learn && step.effects?.includes('popup')) tabs.enter(tabs.all.at(-1));
      if (navigates(done) || done.effects?.some((effect) => typeof effect === 'object'))
        this.usedParams = false;
      const opened = openDialogs.get(page);
      return {
        step: done,
        dialog: opened && opened !== dialog ? { kind: opened.type(), message: opened.message() } : undefined,
      };
    } finally {
      await (shot ?? this.shoot(page, step, how));
    }
  }

  /** The pattern behind a check of text is of no use to a reader; what was on the screen is. */
  private async explain(error: unknown, page: Page, step: Step, params: Params): Promise<unknown> {
    if (
      (step.do !== 'expectText' && step.do !== 'expectNoText') ||
      !/toMatch|toBe\b|toHaveCount/.test(String(error))
    )
      return error;
    const area = step.on ? await this.parts.runner.resolve(step.on, params, step.tab) : page;
    const lines = (await this.parts.quietly(() => visibleText(area)).catch(() => ''))
      .split('\n')
      .filter(Boolean);
    const sought = describeStep(step, params).replace(/^see (no )?/, '');
    const isShown = mentions(lines.join(' '), render(step.text, params, true));
    const manner = String(error).includes('toHaveCount') ? ' as a name' : isShown ? '' : ' for a moment';
    const headline =
      step.do === 'expectText'
        ? `did not see ${sought}.`
        : `saw ${sought}${manner}, which should not be there.`;
    return new GuiError(headline, [
      `${step.on ? 'There' : 'On the screen'}: ${quoteAll(lines, 30) || 'no text'}`,
    ]);
  }

  /** A new step, with what depends on the steps before it. */
  private placed(step: Step, params: Params): Step {
    if (step.do === 'switchTab') return step;
    const tab = this.parts.tabs.index;
    const wasSeen =
      step.do === 'expectNoText' && this.seen.some((text) => mentions(text, render(step.text, params)));
    return wasSeen ? { ...step, tab, gone: true } : { ...step, tab };
  }

  /** A frame is of no use unless it shows the target. */
  private async bringIntoView(
    page: Page,
    step: Step,
    how: PerformOptions,
    box?: Box,
  ): Promise<Box | undefined> {
    const locator = targetOf(step);
    if (
      !box ||
      !locator ||
      (box.y >= 0 && box.y + box.height / 2 < (page.viewportSize()?.height ?? Infinity))
    )
      return box;
    const target = await this.parts.runner.resolve(locator, how.params, step.tab);
    return this.parts
      .quietly(async () => {
        await target.evaluate(
          (element) => element.scrollIntoView({ block: 'center', behavior: 'instant' }),
          undefined,
          { timeout: 500 },
        );
        return (await target.boundingBox({ timeout: 500 })) ?? undefined;
      })
      .catch(() => undefined);
  }

  private async shoot(page: Page, step: Step, { onFrame }: PerformOptions, box?: Box): Promise<void> {
    const frame = onFrame && (await this.parts.snapshot(page));
    if (frame) onFrame(frame, step.do === 'scroll' ? { box, scroll: step.direction } : box && { box });
  }

  private async learn(page: Page, step: Step, how: PerformOptions): Promise<Step> {
    const { tabs, origins, runner, interlude, quietly, signal } = this.parts;
    const { params } = how;
    const textBefore = step.do === 'scroll' ? await quietly(() => visibleText(page)) : '';
    const loudly = AsyncLocalStorage.snapshot();
    const act = () =>
      loudly(() => runner.act(step, runner.lower({ ...step, effects: undefined }, params), params, signal));
    const observe = () =>
      observeEffects(page, act, {
        navigates: navigates(step),
        hasParams: this.usedParams,
        chosen: this.chosen,
      });
    const { result, blocked, escaped } = await quietly(async () =>
      how.fenced
        ? origins.fence(page, observe)
        : { result: await observe(), blocked: undefined, escaped: undefined },
    );
    if (escaped)
      throw new GuiError(`was led off the site under test, to ${new URL(escaped).origin}.`, [
        'To allow that, add it to agentOptions.allowedOrigins.',
      ]);
    if (how.fenced && step.do === 'back' && page.url() === 'about:blank') {
      await quietly(() => page.goForward());
      throw new Rejection('policy', 'there is no page to go back to.');
    }
    if (blocked) {
      await result.opened?.close();
      throw new Rejection('policy', `that leads to ${blocked}, which is outside the site under test.`);
    }
    tabs.enter(result.opened);
    const typesSecret = (step.do === 'fill' || step.do === 'type') && usesSecret(step.value, params);
    const extra = typesSecret && origins.configured.length > 0 ? { origins: origins.configured } : {};
    const done = interlude.complete({
      ...step,
      ...extra,
      effects: result.effects.length > 0 && step.do !== 'scroll' ? result.effects : undefined,
    });
    if (step.do === 'scroll' && (await quietly(() => visibleText(page))) !== textBefore)
      interlude.scrolled(step.on ?? [{ selector: 'html' }]);
    return done;
  }
}

/** A model is told and may try again; for anyone else it is the end. */
function refusal(how: PerformOptions, reason: string): Error {
  return how.fenced ? new Rejection('target', reason) : new GuiError(`cannot go on: ${reason}`);
}
