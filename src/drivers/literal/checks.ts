import { setTimeout as pause } from 'node:timers/promises';
import { inWords } from '../../checks/words.js';
import { UsageError, quoteAll } from '../../core/errors.js';
import type { Query } from '../../core/query.js';
import type { Step, StepOf } from '../../core/steps.js';
import type { Template } from '../../core/template.js';
import { occurrences } from '../../core/text.js';
import type { Command, Named } from '../../language/phrases.js';
import type { Execution } from '../../loop/session.js';
import type { Found } from '../../loop/surface.js';
import { FIT } from '../../resolve/find.js';
import { dominates, picturesFor } from '../../resolve/pictures.js';
import { chainAround, placesNamed } from '../../resolve/scopes.js';
import { timesShown } from '../../resolve/shown.js';
import { is, isText, type ScreenNode, type Tree } from '../../screen/tree.js';
import { scopesOf, type Finder } from './finder.js';

type State = StepOf<'expectState'>['state'];

/** What the opposite of a state looked like, so that a check of it cannot have held then. */
const LACKED: Partial<Record<State, (node: ScreenNode) => boolean>> = {
  checked: (node) => !is(node, 'checked'),
  enabled: (node) => is(node, 'disabled'),
  disabled: (node) => !is(node, 'disabled') && node.tag === 'button',
  focused: (node) => !is(node, 'focused'),
};

/** Turns the commands that check into steps. */
export class Checks {
  constructor(
    private readonly run: Execution,
    private readonly finder: Finder,
  ) {}

  async steps(command: Command): Promise<Step[]> {
    const { wording, session } = this.run;
    switch (command.do) {
      case 'expectUrl': {
        const before = await session.surface.browser?.treeBeforeInput();
        const lacked = before && !command.not && !before.url.includes(wording.render(command.value));
        return [{ ...command, settled: lacked ? undefined : true }];
      }
      case 'expectTitle':
        return [{ ...command, settled: true }];
      case 'expectDialog':
        return [command];
      case 'holds':
        if (!session.surface.browser)
          throw new UsageError('needs a browser: a device that is only pixels has no tables or fields.');
        return [{ do: 'expectHolds', says: inWords(command.check), check: command.check }];
      case 'see':
        if (command.target.nth === undefined) return [await this.see(command.target, command.times)];
        return [await this.aimed(command.target, { do: 'expectState', state: 'visible' })];
      case 'seeNo':
        return this.seeNo(command.target, command.gone);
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
    check: { do: 'expectValue'; value: Template } | { do: 'expectState'; state: State },
  ): Promise<Step> {
    const { wording, session } = this.run;
    const state = 'state' in check ? check.state : undefined;
    const query = this.finder.query(target, /checked/.test(state ?? '') ? 'toggle' : 'inspect');
    const found = (await this.finder.find([query])) as Found;
    const { node, fit } = found.match;
    // Plain text is always "enabled", and pixels have no state at all.
    if (is(node, 'ocr') || (fit >= FIT.text && state !== 'visible'))
      throw this.finder.abstain(
        query,
        `found ${quoteAll([wording.render(query.name ?? '')])} only as text, not as a control.`,
      );
    const [step] = (
      await session.surface.prepare(
        { ...check, aim: { ...found, query: { ...query, to: 'inspect' } } },
        wording,
      )
    ).steps;

    // A check that held before the last action proves nothing until that action's work is done.
    const before = (await session.surface.browser?.treeBeforeInput())?.tree.nodes.find(
      ({ ref }) => ref === node.ref,
    );
    const lacked =
      before &&
      ('value' in check
        ? check.value !== '' && before.value !== wording.render(check.value)
        : LACKED[check.state]?.(before));
    return { ...(step as Step), settled: lacked && target.nth === undefined ? undefined : true };
  }

  private textStep(target: Named): Pick<StepOf<'expectText'>, 'on' | 'text' | 'kind'> {
    if (target.nth !== undefined || (target.name === undefined && !target.kind))
      throw this.finder.abstain(this.finder.query(target, 'inspect'), 'needs the text to look for.');
    return {
      on: target.scopes.length > 0 ? scopesOf(target) : undefined,
      text: target.name ?? '',
      kind: target.kind,
    };
  }

  private refuseDominant(tree: Tree, query: Query): void {
    if (picturesFor(tree, this.finder.filled(query)).some(dominates))
      throw this.finder.abstain(query, 'cannot prove that a text is absent from a picture.', [
        'OCR may miss text. Check for something that should be there instead.',
      ]);
  }

  /** The stored check does its own looking and waiting. Only where there are pictures is there a choice to make. */
  private async see(target: Named, times?: Template): Promise<Step> {
    const { surface, host } = this.run.session;
    const query = this.finder.query(target, 'inspect');
    const filled = this.finder.filled(query);
    const written: Step = { do: 'expectText', ...this.textStep(target), times };
    const deadline = Date.now() + this.finder.patience;
    for (let round = 0; ; round++) {
      const tree = await this.finder.read();
      const chains = placesNamed(tree, filled.scopes ?? []);
      const isWritten =
        timesShown(
          tree.root,
          { text: filled.name ?? '', kind: target.kind },
          (node) => !!chainAround(chains, node),
        ).count > 0;
      if (times !== undefined && Number(this.run.wording.render(times)) === 0) {
        this.refuseDominant(tree, query);
        return written;
      }
      const pictures = picturesFor(tree, filled).filter(({ tag }) => tag === 'canvas' || round === 1);
      if (isWritten || target.name === undefined || picturesFor(tree, filled).length === 0) return written;
      if (pictures.length > 0) {
        const [drawn] = await this.inPictures(
          await surface.readPictures(tree, pictures),
          query,
          'expectSeen',
        );
        if (drawn) return { ...drawn, times } as Step;
        const scanned = surface.browser
          ? undefined
          : await surface.scan(
              async () => (await this.inPictures(await this.readAll(query), query, 'expectSeen'))[0],
            );
        if (scanned) return { ...scanned, times } as Step;
      }
      const mayBeDrawn = round === 0 || pictures.some(({ tag }) => tag === 'canvas');
      if (!mayBeDrawn || Date.now() >= deadline)
        return surface.browser ? written : { do: 'expectSeen', text: target.name, times };
      await (round === 0
        ? surface.holds(written, this.run.wording.params)
        : pause(200, undefined, { signal: host.signal }));
    }
  }

  private async readAll(query: Query): Promise<Tree> {
    const tree = await this.finder.read();
    return (await this.finder.withPictures(tree, query)) ?? tree;
  }

  /** A check by OCR for each picture that shows the text or, for its absence, any text at all. */
  private async inPictures(tree: Tree, query: Query, kind: 'expectSeen' | 'expectUnseen'): Promise<Step[]> {
    const { name = '', scopes = [] } = this.finder.filled(query);
    const chains = placesNamed(tree, scopes);
    const lines = tree.nodes.filter(
      (node) =>
        isText(node) &&
        is(node, 'ocr') &&
        (kind === 'expectUnseen' || occurrences(node.text ?? '', name) > 0),
    );
    const steps = new Map<ScreenNode | undefined, Step>();
    for (const { parent: node } of lines) {
      const places = node && chainAround(chains, node);
      if (!node || !places || steps.has(node.parent)) continue;
      const aim = { query, match: { node, places, fit: FIT.text, state: 'ready' as const } };
      const [step] = (await this.run.session.surface.prepare({ do: 'click', aim }, this.run.wording)).steps;
      if (step?.do === 'click')
        steps.set(node.parent, { do: kind, on: step.on, text: query.name ?? '', near: step.sight?.near });
    }
    return [...steps.values()];
  }

  private async seeNo(target: Named, gone?: true): Promise<Step[]> {
    const query = this.finder.query(target, 'inspect');
    const written: Step = { do: 'expectNoText', ...this.textStep(target), gone };
    const tree = await this.finder.read();
    this.refuseDominant(tree, query);
    const canvases = picturesFor(tree, this.finder.filled(query)).filter(({ tag }) => tag === 'canvas');
    const read =
      canvases.length > 0 && target.name !== undefined
        ? await this.run.session.surface.readPictures(tree, canvases)
        : undefined;
    return [written, ...(read ? await this.inPictures(read, query, 'expectUnseen') : [])];
  }
}
