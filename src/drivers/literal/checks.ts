import { setTimeout as pause } from 'node:timers/promises';
import { read } from '../../checks/read.js';
import { filledCheck } from '../../checks/vet.js';
import { inWords } from '../../checks/words.js';
import { UsageError, quoteAll } from '../../core/errors.js';
import type { Call, Expression } from '../../core/expression.js';
import type { Query } from '../../core/query.js';
import type { Step, StepOf } from '../../core/steps.js';
import { asTemplate, type Template } from '../../core/template.js';
import { occurrences, sameLabel } from '../../core/text.js';
import { placesOf, type Command, type Named } from '../../language/commands.js';
import type { Execution } from '../../loop/session.js';
import type { Found, Intent } from '../../loop/surface.js';
import { disclosureOf } from '../../resolve/disclosure.js';
import { explainScopes, nameToWrite } from '../../resolve/explain.js';
import { matchesOf } from '../../resolve/find.js';
import { stateOf } from '../../resolve/handles.js';
import { valuesOf } from '../../resolve/held.js';
import { FIT } from '../../resolve/match.js';
import { dominates, picturesFor } from '../../resolve/pictures.js';
import { chainAround, placesNamed } from '../../resolve/scopes.js';
import { timesShown } from '../../resolve/shown.js';
import { isControl } from '../../screen/kinds.js';
import { is, isText, type ScreenNode, type Tree } from '../../screen/tree.js';
import { pageDialog } from './dialogs.js';
import { scopesOf, type Finder } from './finder.js';

type State = StepOf<'expectState'>['state'];

/** What the opposite of a state looked like, so that a check of it cannot have held then. */
const LACKED: Partial<Record<State, (node: ScreenNode) => boolean>> = {
  checked: (node) => !is(node, 'checked'),
  enabled: (node) => is(node, 'disabled'),
  disabled: (node) => !is(node, 'disabled') && node.tag === 'button',
  focused: (node) => !is(node, 'focused'),
};

const holding = (check: Expression): Step => ({ do: 'expectHolds', says: inWords(check), check });

/** Turns the commands that check into steps. */
export class Checks {
  constructor(
    private readonly run: Execution,
    private readonly finder: Finder,
  ) {}

  async steps(command: Command): Promise<Step[]> {
    const { wording, session } = this.run;
    if (command.do === 'see' || command.do === 'seeNo') await this.requireSpokenPlaces(command.target);
    switch (command.do) {
      case 'expectUrl': {
        const before = await session.surface.browser?.treeBeforeInput();
        const lacked = before && !command.not && !before.url.includes(wording.render(command.value));
        return [{ ...command, settled: lacked ? undefined : true }];
      }
      case 'expectTitle':
        return [{ ...command, settled: true }];
      case 'expectDialog':
        for (const landmark of ['dialog', 'alert'])
          if (await pageDialog(this.run, this.finder, landmark))
            return [{ do: 'expectText', on: [{ landmark }], text: command.value }];
        return [command];
      case 'holds':
        if (!session.surface.browser)
          throw new UsageError('needs a browser: a device that is only pixels has no tables or fields.');
        return [holding(command.check)];
      case 'see':
        if (command.topic && (await this.isField(command.topic)))
          return [
            holding([
              command.whole ? 'equal' : 'contains',
              ['error', ['value', command.topic]],
              command.target.name ?? '',
            ]),
          ];
        if (command.target.nth === undefined) {
          const step = await this.see(command.target, command.times);
          return [
            step.do === 'expectText' ? { ...step, whole: command.whole, message: command.message } : step,
          ];
        }
        return [await this.aimed(command.target, { do: 'expectState', state: 'visible' })];
      case 'seeNo':
        return this.seeNo(command.target, command.gone);
      case 'is':
        return [await this.inState(command.target, command.state)];
      case 'hasValue':
        return [await this.hasValue(command)];
      default:
        throw new UsageError('is an action, not a check.');
    }
  }

  /** Words without quotes may describe a place instead of naming it, which is for a model to judge. */
  private async requireSpokenPlaces(target: Named): Promise<void> {
    if (!target.scopes.some(({ noun }) => noun)) return;
    await this.run.session.surface.settle();
    const query = this.finder.query(target, 'inspect');
    const missing = explainScopes(await this.finder.read(), this.finder.filled(query).scopes ?? []);
    if (missing) throw this.finder.abstain(query, missing.cause, missing.details);
  }

  private async isField(name: Template, scopes: Named['scopes'] = []): Promise<boolean> {
    const query = this.finder.query({ name, kind: 'field', scopes }, 'inspect');
    return matchesOf(await this.finder.read(), this.finder.filled(query)).some(
      ({ state }) => state !== 'hidden',
    );
  }

  /** A name with no word for its kind may also be that of a value which is only shown, as a total is. */
  private async hasValue({ target, value, match, not }: Command & { do: 'hasValue' }): Promise<Step> {
    const { name = '', kind, scopes } = target;
    const radio: Named = { name: value, scopes: [{ kind: 'section', text: name }, ...scopes] };
    const choice =
      match === 'part' || (await this.isField(name, scopes))
        ? {}
        : this.finder.choice(await this.finder.read(), this.finder.query(radio, 'toggle'));
    if ('one' in choice && (match === 'among' || choice.one.node.role === 'radio'))
      return this.aimed(radio, { do: 'expectState', state: not ? 'unchecked' : 'checked' });
    const isShown = async () => {
      if (await this.isField(name, scopes)) return false;
      await this.run.session.surface.settle();
      const call = filledCheck(['value', name, ...placesOf(scopes)], this.run.wording.params) as Call;
      return !(await this.isField(name, scopes)) && 'one' in read(await this.finder.read(), call);
    };
    if (kind || match === 'among' || value === '' || !(await isShown()))
      return this.aimed({ ...target, kind: kind ?? 'field' }, { do: 'expectValue', value, match, not });
    const check: Call = [match ? 'contains' : 'equal', ['value', name, ...placesOf(scopes)], value];
    // Where a value ends is often in doubt, so what is absent from it must be absent from the lines after it too.
    const nearby: Call = ['contains', ['note', check[1] as Call], value];
    return holding(not ? ['not', match ? ['or', check, nearby] : check] : check);
  }

  /** What is selected may be an option of a select that is closed. */
  private async inState(target: Named, state: State): Promise<Step> {
    const { name, kind = 'option', scopes } = target;
    if (/selected$/.test(state) && name !== undefined && kind === 'option') {
      await this.run.session.surface.settle();
      const tree = await this.finder.read();
      const query = this.finder.filled(this.finder.query(target, 'inspect'));
      const lists = (node: ScreenNode) =>
        (node.options ?? valuesOf(node)).some((each) => sameLabel(each, query.name ?? ''));
      const selects = matchesOf(tree, { kind: 'dropdown', to: 'inspect', scopes: query.scopes }).filter(
        ({ node }) => lists(node),
      );
      const isControlToo = matchesOf(tree, query).some(
        ({ node }) => isControl(node) && node.role !== 'combobox' && stateOf(node) !== 'hidden',
      );
      const [select] = selects;
      if (select && selects.length === 1 && !isControlToo)
        return this.aimed(
          { name: asTemplate(nameToWrite(select.node)) || undefined, kind: 'dropdown', scopes },
          { do: 'expectValue', value: name, match: 'among', not: state === 'unselected' || undefined },
        );
    }
    return this.aimed(target, { do: 'expectState', state });
  }

  private async aimed(
    target: Named,
    check: Omit<Intent & { do: 'expectValue' }, 'aim'> | { do: 'expectState'; state: State },
  ): Promise<Step> {
    const { wording, session } = this.run;
    const state = 'state' in check ? check.state : undefined;
    const query = this.finder.query(target, /checked/.test(state ?? '') ? 'toggle' : 'inspect');
    const found = (await this.finder.find([query])) as Found;
    const { node, fit } = found.match;
    // Plain text is always "enabled", and pixels have no state at all.
    if (is(node, 'ocr') || (fit >= FIT.text && state !== 'visible' && !disclosureOf(node)))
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

    // A check that held before the last action proves nothing until that action's work is done, nor does a value that it set.
    const before = (await session.surface.browser?.treeBeforeInput())?.tree.nodes.find(
      ({ ref }) => ref === node.ref,
    );
    const lacked = before && state && LACKED[state]?.(before);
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
