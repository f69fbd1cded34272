import { AsyncLocalStorage } from 'node:async_hooks';
import type { Page } from '@playwright/test';
import { namesRow, withColumns } from '../../checks/tighten.js';
import { apply, type Environment } from '../../codegen/apply.js';
import { outcomeOf } from '../../codegen/lower-expected.js';
import { concealed, plainPasswords } from '../../core/concealed.js';
import { GuiError, Rejection, quoteAll } from '../../core/errors.js';
import type { Mark } from '../../core/events.js';
import { shift, type Box } from '../../core/geometry.js';
import { mostAlike } from '../../core/labels.js';
import { Secret } from '../../core/secrets.js';
import { answersNativeDialog, isScope, sendsInput, targetOf } from '../../core/step-facts.js';
import type { Step, StepOf } from '../../core/steps.js';
import { paramsIn, paramsInData, render, usesSecret, type Params } from '../../core/template.js';
import type { PerformOptions, Performed } from '../../loop/surface.js';
import { explainScopes } from '../../resolve/explain.js';
import { filledQuery } from '../../resolve/filled.js';
import { readBackAfter } from '../../runtime/actions.js';
import {
  askWatcher,
  currentTab,
  enterTab,
  lastVerdicts,
  openDialogs,
  visibleText,
  type Watched,
} from '../../runtime/index.js';
import type { TraceFrame } from '../../trace/trace.js';
import { lastPlaces } from '../../vision/sight.js';
import type { BetweenSteps } from './between-steps.js';
import { ask } from './bridge.js';
import { blockedBy } from './dialog-watch.js';
import { observeEffects } from './effects.js';
import { asWorded } from './locate.js';
import type { Origins } from './origins.js';
import { readTree } from './page-tree.js';
import type { StepRunner } from './runner.js';

interface Parts {
  home: Page;
  watched: Watched;
  origins: Origins;
  runner: StepRunner;
  between: BetweenSteps;
  quietly: Environment['quietly'];
  signal: AbortSignal;
  snapshot(page: Page): Promise<TraceFrame | undefined>;
}

const MOST_LINES = 30;

function markFor(step: Step, box?: Box): Mark | undefined {
  if (step.do === 'scroll') return { box, scroll: step.direction };
  const at = 'at' in step ? step.at : undefined;
  return box && { box, point: at && { x: box.x + box.width * at.x, y: box.y + box.height * at.y } };
}

const navigates = (step: Step) => /^(goto|back|forward|reload)$/.test(step.do);
const checksText = (step: Step): step is StepOf<'expectText'> | StepOf<'expectNoText'> =>
  step.do === 'expectText' || step.do === 'expectNoText';

/** Carries out one step in the browser. The first run lowers and applies it just as replay does. */
export class Performer {
  /** What the test has typed so far. It is data, so no locator holds it. */
  readonly typed: string[] = [];
  /** A parameter has been typed or chosen, and no action has sent it yet. */
  private usedParams = false;
  private readonly chosen = new Set<string>();
  readonly harmless = new Set<string>();

  constructor(private readonly parts: Parts) {}

  async perform(step: Step, how: PerformOptions): Promise<Performed> {
    const { home, watched, runner, between, quietly } = this.parts;
    const { params, learn } = how;
    if (learn && step.do === 'switchTab' && !home.context().pages()[step.tab])
      throw refusal(how, 'there is no such tab.');
    const page = currentTab(home);
    const dialog = openDialogs.get(page);
    const isForDialog = answersNativeDialog(step) || step.do === 'expectDialog';
    if (dialog && !isForDialog) throw refusal(how, blockedBy(dialog));
    if (!dialog && isForDialog && how.fenced) throw refusal(how, 'no native dialog is open.');

    watched.harmless = learn ? this.harmless : undefined;
    watched.spared.clear();
    const lowered = runner.lower(step, params);
    const environment = runner.environment(params, how.timeout);
    for (const condition of lowered.conditions) if (!(await apply(condition, environment))) return { step };
    for (const expr of lowered.prepare) await apply(expr, environment);
    const box = await runner.awaitTargets(step, params, {
      ...how,
      measure: (how.onFrame ?? how.fence) !== undefined,
    });

    if (!sendsInput(step) || lowered.result) {
      try {
        lastVerdicts.delete(page);
        for (const expr of lowered.run) await apply(expr, environment);
        const result = lowered.result && { value: await apply(lowered.result, environment) };
        return { step: learn ? this.completed(await this.tightened(page, step, params)) : step, ...result };
      } catch (error) {
        throw (await quietly(() => this.explain(page, step, params))) ?? error;
      } finally {
        await this.shootCheck(currentTab(home), step, how, box);
      }
    }

    this.usedParams ||=
      paramsInData(step).length > 0 ||
      targetOf(step)?.some(({ rule, position }) => rule ?? position) === true;
    if (step.do === 'fill' || step.do === 'type') this.typed.push(render(step.value, params));
    await quietly(() => between.beforeAction(page, learn === true));
    const locator = targetOf(step);
    if (how.fence && locator && box && !step.each && !isForDialog)
      await runner.awaitReady(locator, params, how.fence);
    const atFocus = how.onFrame && !locator && !dialog && /^(press|type)$/.test(step.do);
    const mark = markFor(step, atFocus ? await quietly(() => askWatcher(page.mainFrame(), 'reveal')) : box);
    const shot = navigates(step) ? undefined : this.shoot(page, how, mark);
    // The frame is taken beside the action, unless that may block or close the page, or the frame has to be masked.
    if (
      learn ||
      concealed().size > 0 ||
      step.effects?.some((effect) => effect === 'dialog' || effect === 'close')
    )
      await shot;
    await how.fence?.();
    try {
      lastPlaces.delete(page);
      const { done, result } = learn
        ? await this.learn(page, step, how)
        : { done: step, result: await runner.act(step, lowered, params, this.parts.signal) };
      const [, x, y] = lastPlaces.get(page)?.split(' ').map(Number) ?? [];
      if (mark?.box && x !== undefined && y !== undefined)
        Object.assign(mark, { point: shift({ x, y }, mark.box), box: undefined });
      between.afterAction();
      if (navigates(done) || done.effects?.some((effect) => typeof effect === 'object'))
        this.usedParams = false;
      const opened = openDialogs.get(page);
      return {
        step: done,
        skipped: ('optional' in step && step.optional && result === false) || undefined,
        dialog: opened && opened !== dialog ? { kind: opened.type(), message: opened.message() } : undefined,
      };
    } finally {
      await (shot ?? this.shoot(page, how));
      if (step.do === 'fill' || step.do === 'type')
        await quietly(() => this.notePassword(page, step, params));
    }
  }

  private async notePassword(
    page: Page,
    { value, on }: StepOf<'fill' | 'type'>,
    params: Params,
  ): Promise<void> {
    const plain = paramsIn(value).flatMap((name) =>
      params[name] instanceof Secret ? [] : String(params[name]),
    );
    if (plain.length === 0 || openDialogs.has(page)) return;
    const field = on ? await this.parts.runner.resolve(on, params) : page.locator(':focus');
    const isPassword = await field
      .evaluateAll((all) => all.some((each) => each.matches('input[type=password]')))
      .catch(() => false);
    for (const each of isPassword ? plain : []) if (each.trim().length > 2) plainPasswords.add(each.trim());
  }

  /** A check keeps to what made it pass: a whole label, and a row by the same column. */
  private async tightened(page: Page, step: Step, params: Params): Promise<Step> {
    const tree =
      step.do === 'expectHolds' &&
      namesRow(step.check) &&
      (await this.parts.quietly(() => readTree(page)).catch(() => undefined));
    if (tree) return { ...step, check: withColumns(step.check, tree, params) };
    const seen = lastVerdicts.get(page)?.seen;
    if (!checksText(step) || !seen) return step;
    const [found = []] = seen.places;
    const isLoose = step.on?.every(isScope) && step.on.length === found.length;
    const on = isLoose ? found.map((scope, index) => asWorded(scope, step.on?.[index] ?? {})) : step.on;
    return step.do === 'expectText' &&
      seen.whole > 0 &&
      (step.times === undefined || seen.whole === seen.count)
      ? { ...step, on, whole: true }
      : { ...step, on };
  }

  private completed(step: Step): Step {
    const harmless = [...this.parts.watched.spared].sort();
    return this.parts.between.complete({ ...step, harmless: harmless.length > 0 ? harmless : undefined });
  }

  private async explain(page: Page, step: Step, params: Params): Promise<GuiError | undefined> {
    const { seen, fault } = lastVerdicts.get(page) ?? {};
    if (step.do === 'expectHolds' && fault !== undefined)
      return new GuiError(`did not see that ${render(step.says, params)}.`, fault.split('\n'));
    if (!checksText(step) || !fault) return undefined;
    const { scopes = [] } = filledQuery({ scopes: step.on?.filter(isScope) }, params);
    const missing = seen?.places.length === 0 ? explainScopes(await readTree(page), scopes) : undefined;
    if (missing) return new GuiError(missing.cause, missing.details);
    const [headline = '', ...advice] = fault.split('\n');
    const all = (seen?.text ?? '').split(/[\n\t]/).filter(Boolean);
    const lines = all.length > MOST_LINES ? mostAlike(render(step.text, params), all) : all;
    return new GuiError(headline, [
      `${step.on ? 'There' : 'On the screen'}${lines === all ? '' : ', the nearest first'}: ${quoteAll(lines, MOST_LINES) || 'no text'}`,
      ...advice,
    ]);
  }

  private async shoot(page: Page, { onFrame }: PerformOptions, mark?: Mark): Promise<void> {
    const frame = onFrame && (await this.parts.snapshot(page));
    if (frame) onFrame(frame, mark);
  }

  /** A frame is of no use unless it shows what was checked, so that is scrolled into view for it. */
  private async shootCheck(page: Page, step: Step, how: PerformOptions, box?: Box): Promise<void> {
    if (!how.onFrame || openDialogs.has(page)) return;
    const inPage = <Result>(call: () => Promise<Result>) => this.parts.quietly(call).catch(() => undefined);
    const shown = checksText(step) ? await inPage(() => ask(page.mainFrame(), 'revealText')) : box;
    await this.shoot(page, how, shown && { box: shown });
    if (shown) await inPage(() => ask(page.mainFrame(), 'scrollBack'));
  }

  private async learn(page: Page, step: Step, how: PerformOptions): Promise<{ done: Step; result: unknown }> {
    const { origins, runner, between, quietly, signal } = this.parts;
    const { params } = how;
    const textBefore = step.do === 'scroll' ? await quietly(() => visibleText(page)) : '';
    let outcome: unknown;
    this.parts.watched.readBackAgain = undefined;
    const loudly = AsyncLocalStorage.snapshot();
    const act = async () =>
      (outcome = await loudly(() =>
        runner.act(step, runner.lower({ ...step, effects: undefined }, params), params, signal),
      ));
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
    const allow = ['To allow that, add it to agentOptions.allowedOrigins.'];
    if (escaped) throw new GuiError(`was led off the site under test, to ${new URL(escaped).origin}.`, allow);
    if (how.fenced && step.do === 'back' && page.url() === 'about:blank') {
      await quietly(() => page.goForward());
      throw new Rejection('policy', 'there is no page to go back to.');
    }
    if (blocked) {
      await result.opened?.close();
      const reason = `that leads to ${blocked}, which is outside the site under test.`;
      // Told only that it failed, a model would send the same again.
      throw result.wrote
        ? new GuiError(`reached the server, and then ${reason}`, allow)
        : new Rejection('policy', reason);
    }
    await quietly(() => readBackAfter(page, outcomeOf({ ...step, effects: result.effects })));
    if (result.opened) await enterTab(result.opened);
    const typesSecret = (step.do === 'fill' || step.do === 'type') && usesSecret(step.value, params);
    const extra = typesSecret && origins.configured.length > 0 ? { origins: origins.configured } : {};
    const done = this.completed({
      ...step,
      ...extra,
      ...('sight' in step &&
        step.sight &&
        step.do !== 'drag' && { sight: { ...step.sight, known: lastPlaces.get(page) } }),
      effects: result.effects.length > 0 && step.do !== 'scroll' && !step.each ? result.effects : undefined,
    });
    if (step.do === 'scroll' && (await quietly(() => visibleText(page))) !== textBefore)
      between.noteScrolling();
    return { done, result: outcome };
  }
}

/** A model is told and may try again; for anyone else it is the end. */
function refusal(how: PerformOptions, reason: string): Error {
  return how.fenced ? new Rejection('target', reason) : new GuiError(`cannot go on: ${reason}`);
}
