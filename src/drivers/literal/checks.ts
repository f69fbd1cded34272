import { setTimeout as pause } from 'node:timers/promises';
import { GuiError, UsageError, quoteAll } from '../../core/errors.js';
import { mentions } from '../../core/labels.js';
import type { Query } from '../../core/query.js';
import type { Locator, Step } from '../../core/steps.js';
import type { Template } from '../../core/template.js';
import type { Move } from '../../loop/driver.js';
import type { Run } from '../../loop/session.js';
import type { Intent, PictureArea } from '../../loop/surface.js';
import { abstain, unlessStale, type Finder, type Found } from './finder.js';
import { readCandidates } from './matcher.js';
import type { Command, Named } from './phrases.js';

const ELEMENTS: Record<string, string> = {
  field: 'input, textarea, select, [contenteditable]',
  dropdown: 'select, [role=combobox], [aria-haspopup]',
  heading: 'h1, h2, h3, h4, h5, h6, [role=heading]',
  image: 'img, svg, [role=img]',
  icon: 'img, svg, i, button, a, [role], [aria-label]',
};

const move = (step: Step, proven = false): Move => ({ kind: 'step', step, proven });

function refusePictures(query: Query, areas: PictureArea[]): void {
  if (areas.some(({ dominant }) => dominant))
    throw abstain(query, 'cannot prove that a text is absent from a picture.', [
      'OCR may miss text. Check for something that should be there instead.',
    ]);
}

/** Turns the commands that check into steps. */
export class Checks {
  constructor(
    private readonly run: Run,
    private readonly finder: Finder,
  ) {}

  async moves(command: Command): Promise<Move[]> {
    switch (command.do) {
      case 'expectUrl':
      case 'expectTitle':
      case 'expectDialog':
        return [move(command)];
      case 'see':
        return [
          await (command.target.kind && command.times === undefined
            ? this.aimed(command.target, { do: 'expectState', state: 'visible' })
            : this.see(command.target, command.times)),
        ];
      case 'seeNo':
        return (await this.seeNo(command.target, command.gone)).map((step) => move(step));
      case 'is':
        return [await this.aimed(command.target, { do: 'expectState', state: command.state })];
      case 'hasValue':
        return [
          await this.aimed(
            { ...command.target, kind: command.target.kind ?? 'field' },
            { do: 'expectValue', value: command.value },
          ),
        ];
      default:
        throw new UsageError('is an action, not a check.');
    }
  }

  private async aimed(
    target: Named,
    check: { do: 'expectValue'; value: Template } | Omit<Intent & { do: 'expectState' }, 'aim'>,
  ): Promise<Move> {
    const { surface } = this.run.session;
    if (!('state' in check) || check.state !== 'visible') await surface.settle();
    const query = this.finder.query(
      target,
      'state' in check && /checked/.test(check.state) ? 'toggle' : 'inspect',
    );
    const aim = (await this.finder.find([query])) as Found;
    // Plain text is always "enabled", and pixels have no state at all.
    if (
      (aim.seen.source === 'pixels' || aim.seen.rank >= 2) &&
      !('state' in check && check.state === 'visible')
    ) {
      throw abstain(query, `found ${quoteAll([query.name ?? ''])} only as text, not as a control.`);
    }
    if (aim.seen.source === 'pixels') return this.see(target);
    const [step] = (await surface.prepare({ ...check, aim }, this.run.wording)).steps;
    return move(step as Step);
  }

  private async scope(target: Named): Promise<Locator | undefined> {
    const query = this.finder.query({ scopes: target.scopes }, 'inspect');
    return this.run.session.surface.scopeOf(query, this.run.wording).catch(unlessStale(undefined));
  }

  private async missingScope(query: Query): Promise<Error> {
    const { cause, lines } = await this.run.session.surface.explain(query);
    return new GuiError(
      cause ?? `found no single place that is ${quoteAll(query.scopes.map(({ text }) => text))}.`,
      lines,
    );
  }

  /** Looks in the text, then among the names of controls, then in pixels, then further down a lazy list. */
  private async see(target: Named, times?: Template): Promise<Move> {
    const { surface, host } = this.run.session;
    const { wording } = this.run;
    const query = this.finder.query(target, 'inspect');
    if (target.name === undefined || target.nth !== undefined)
      throw abstain(query, 'needs the text to look for.');
    const text = target.name;
    const isScoped = target.scopes.length > 0;
    const deadline = Date.now() + this.finder.patience;
    if (times !== undefined) await surface.settle();
    if (times !== undefined && Number(wording.render(times)) === 0)
      refusePictures(query, await surface.pictures(query));
    let last: Step | undefined;
    const inText = async () => {
      const on = isScoped ? await this.scope(target) : undefined;
      last =
        surface.kind === 'browser' && (on || !isScoped) ? { do: 'expectText', on, text, times } : undefined;
      return last && (await surface.holds(last, wording.params)) ? last : undefined;
    };
    for (let round = 0; ; round++) {
      const found =
        (await inText()) ?? (round % 4 === 0 ? await this.elsewhere(target, query, times) : undefined);
      if (found) return move(found, true);
      const wasBrief =
        !isScoped &&
        times === undefined &&
        (await surface.glimpses()).some((frame) => mentions(frame.text, query.name ?? ''));
      if (wasBrief && last) return move(last, true);
      const scrolledTo = round === 4 && times === undefined ? await surface.scan(inText) : undefined;
      if (scrolledTo) return move(scrolledTo, true);
      if (Date.now() >= deadline) break;
      if (!last) await pause(100, undefined, { signal: host.signal });
    }
    if (isScoped && !last && surface.kind === 'browser') throw await this.missingScope(query);
    const shown = (await surface.observe()).text.split('\n').filter(Boolean);
    const { texts } = await readCandidates(
      query,
      (await surface.pictures(query)).filter(({ drawn }) => drawn),
    );
    const what = `${quoteAll([query.name ?? ''])}${times === undefined ? '' : ` ${wording.render(times)} times`}${isScoped ? ' there' : ''}`;
    throw new GuiError(`did not see ${what}.`, [`On the screen: ${quoteAll([...shown, ...texts], 30)}`]);
  }

  private async elsewhere(target: Named, query: Query, times?: Template): Promise<Step | undefined> {
    const { surface } = this.run.session;
    const { wording } = this.run;
    const match = times === undefined ? await this.finder.byName(query) : {};
    if ('one' in match && match.one.unwritten) {
      return (
        await surface
          .prepare({ do: 'expectState', state: 'visible', aim: { seen: match.one, query } }, wording)
          .catch(() => undefined)
      )?.steps[0];
    }
    const areas = await surface.pictures(query).catch(unlessStale([]));
    for (const step of await this.inPixels(target, query, 'expectSeen', areas)) {
      const counted = { ...step, times } as Step;
      if (Number(wording.render(times ?? '1')) > 0 && (await surface.holds(counted, wording.params)))
        return counted;
    }
    return undefined;
  }

  /** A check by OCR for each picture in which there is text to read. */
  private async inPixels(
    target: Named,
    query: Query,
    kind: 'expectSeen' | 'expectUnseen',
    areas: PictureArea[],
  ): Promise<Step[]> {
    const { surface } = this.run.session;
    const steps: Step[] = [];
    for (const area of areas) {
      if ((await readCandidates(query, [area])).texts.length === 0) continue;
      const seen = {
        ref: area.ref,
        source: 'pixels' as const,
        label: '',
        role: '',
        rank: 2,
        state: 'ready' as const,
        box: { x: 0, y: 0, width: 0, height: 0 },
      };
      const [step] = (await surface.prepare({ do: 'click', aim: { seen, query } }, this.run.wording)).steps;
      if (step?.do === 'click')
        steps.push({ do: kind, on: step.on, text: target.name ?? '', near: step.sight?.near });
    }
    return steps;
  }

  private async seeNo(target: Named, gone?: true): Promise<Step[]> {
    const { surface } = this.run.session;
    const query = this.finder.query(target, 'inspect');
    if (target.name === undefined || target.nth !== undefined)
      throw abstain(query, 'needs the text to look for.');
    await surface.settle();
    const on =
      target.scopes.length > 0
        ? ((await this.scope(target)) ?? (await surface.scan(() => this.scope(target))))
        : undefined;
    if (target.scopes.length > 0 && !on && surface.kind === 'browser') throw await this.missingScope(query);

    const areas = await surface.pictures(query);
    refusePictures(query, areas);
    const unseen = await this.inPixels(
      target,
      query,
      'expectUnseen',
      areas.filter(({ drawn, scoped }) => drawn && scoped),
    );
    if (!target.kind) return [{ do: 'expectNoText', on, text: target.name, gone }, ...unseen];
    const selector = ELEMENTS[target.kind] ?? 'button, a, summary, input, [role], [onclick]';
    const hidden: Step = {
      do: 'expectState',
      state: 'hidden',
      on: [...(on ?? []), { selector, named: { label: target.name }, visible: true, nth: 0 }],
    };
    const found = await this.finder.byName(query);
    // The stored check cannot see every such thing, as one named by a tooltip, so what is seen now decides too.
    if (('one' in found || 'several' in found) && (await surface.holds(hidden, this.run.wording.params))) {
      throw new GuiError(
        `saw the ${quoteAll([query.name ?? ''])} ${target.kind}, which should not be there.`,
      );
    }
    return [...(on ? [{ do: 'expectState', state: 'visible', on } as const] : []), hidden, ...unseen];
  }
}
