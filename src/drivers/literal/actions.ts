import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../../core/errors.js';
import { shown } from '../../core/files.js';
import { toChord } from '../../core/keys.js';
import { hasWords } from '../../core/labels.js';
import type { Purpose, Query } from '../../core/query.js';
import { targetOf } from '../../core/step-facts.js';
import type { Step } from '../../core/steps.js';
import { asTemplate, paramsIn, type Template } from '../../core/template.js';
import { mentions } from '../../core/text.js';
import type { Command, Named } from '../../language/commands.js';
import type { Execution } from '../../loop/session.js';
import type { Found, Intent } from '../../loop/surface.js';
import { isClosedTab, isDrawnAsCurrent } from '../../resolve/current.js';
import { disclosureOf } from '../../resolve/disclosure.js';
import { opensList, searchesSelect, isDropdown } from '../../resolve/fields.js';
import { matchesOf } from '../../resolve/find.js';
import { FIT, type Match } from '../../resolve/match.js';
import { SERVES } from '../../resolve/purposes.js';
import { listsOfDropdown } from '../../resolve/sections.js';
import { isToggle } from '../../screen/kinds.js';
import { is, type ScreenNode, textOf } from '../../screen/tree.js';
import { buttonFor, pageDialog } from './dialogs.js';
import type { Finder } from './finder.js';

/** It shows what was chosen, as a menu's button does that has a label and other words. */
const holdsChoice = (node: ScreenNode) =>
  opensList(node) ||
  node.role === 'listbox' ||
  node.attributes?.['aria-haspopup'] === 'dialog' ||
  (isDropdown(node) &&
    node.names?.label !== undefined &&
    hasWords(textOf(node)) &&
    !mentions(node.names.label, textOf(node)));

type Steps<Result = void> = AsyncGenerator<Step, Result>;

/** Turns the commands that act into steps. Each step is carried out before the next is sought. */
export class Actions {
  constructor(
    private readonly run: Execution,
    private readonly finder: Finder,
  ) {}

  /** With `isForm`, the instruction sets several fields, so none of its steps merely searches a list. */
  async *steps(command: Command, isForm = false): Steps {
    const { surface } = this.run.session;
    const hasTarget = 'target' in command && command.target !== undefined;
    if (!hasTarget && !command.do.endsWith('Dialog') && command.do !== 'goto') await surface.settle();
    switch (command.do) {
      case 'goto':
        return yield { do: 'goto', url: command.value };
      case 'back':
      case 'forward':
      case 'reload':
        return yield { do: command.do };
      case 'switchTab':
        return yield { do: 'switchTab', tab: command.index };
      case 'acceptDialog':
      case 'dismissDialog':
      case 'closeDialog':
        return yield* this.answerDialog(command.do, command.value);
      case 'expand':
      case 'collapse':
        return yield* this.prepared({ do: command.do, aim: yield* this.reach(command.target, 'click') });
      case 'scroll':
        return yield* this.prepared({ do: 'scroll', direction: command.direction });
      case 'type':
        return yield* this.prepared({ do: 'fill', value: command.value });
      case 'press':
        if (!command.target) return yield { do: 'press', key: command.key };
        return yield* this.prepared({
          do: 'press',
          key: command.key,
          aim: yield* this.reach(command.target, 'type', 'click'),
        });
      case 'pressOrClick':
        return yield* this.pressOrClick(command.target);
      case 'clickIfShown':
        return yield* this.clickIfShown(command.target);
      case 'check':
      case 'uncheck':
        return yield* this.prepared({ do: command.do, aim: yield* this.reach(command.target, 'toggle') });
      case 'choose': {
        const aim = yield* this.reach(command.target, 'toggle', 'click');
        const { node } = aim.match;
        return yield* this.prepared({
          do: SERVES.toggle(node)
            ? 'check'
            : isClosedTab(node) || (command.target.kind === 'tab' && isDrawnAsCurrent(node) === false)
              ? 'openTab'
              : 'click',
          aim,
        });
      }
      case 'fill':
        return yield* this.fill(command.target, command.value, isForm);
      case 'select':
        return yield* this.select(command.target, command.values, command.how);
      case 'upload':
        return yield* this.prepared({
          do: 'upload',
          value: this.fileAt(command.value),
          aim: yield* this.reach(command.target, 'upload'),
        });
      case 'drag':
        return yield* this.prepared({
          do: 'drag',
          aim: yield* this.reach(command.target, 'click'),
          to: yield* this.reach(command.to, 'click'),
        });
      case 'scrollTo':
        return yield* this.prepared({ do: 'scrollTo', aim: yield* this.reach(command.target, 'inspect') });
      case 'click':
      case 'doubleClick':
      case 'rightClick':
      case 'longPress':
      case 'hover':
        return yield* this.prepared({ do: command.do, aim: yield* this.reach(command.target, 'click') });
      default:
        throw new UsageError('is a check, not an action.');
    }
  }

  async *locate(target: Named): Steps {
    yield* this.prepared({
      do: 'locate',
      aim: (await this.finder.find([this.finder.query(target, 'inspect')])) as Found,
    });
  }

  private async *prepared(intent: Intent): Steps {
    const { steps } = await this.run.session.surface.prepare(intent, this.run.wording);
    const isByPosition = intent.aim && 'query' in intent.aim && intent.aim.query.nth !== undefined;
    for (const step of steps) yield isByPosition ? { ...step, settled: true } : step;
  }

  /** Finds a target. One that shows only while its row is hovered is first brought out. */
  private async *reach(target: Named, purpose: Purpose, otherwise?: Purpose): Steps<Found> {
    yield* this.openMenuAround(target);
    const query = this.finder.query(target, purpose);
    const queries: [Query, ...Query[]] = otherwise ? [query, { ...query, to: otherwise }] : [query];
    const row = target.scopes[0]?.kind === 'row' ? target.scopes[0].text : undefined;
    const found = await this.finder.find(queries, { stopsAtHidden: row !== undefined });
    if (found) return found;
    const title = await this.finder.find([
      this.finder.query({ name: row, scopes: target.scopes }, 'inspect'),
    ]);
    if (title) yield* this.prepared({ do: 'hover', aim: title });
    return (await this.finder.find(queries)) as Found;
  }

  private async *openMenuAround({ scopes: [menu, ...scopes] }: Named): Steps {
    if (!menu?.isMenu) return;
    await this.run.session.surface.settle();
    const tree = await this.finder.read();
    for (const name of [menu.text, `${menu.text} menu`]) {
      const query = this.finder.query({ name, kind: 'menu', scopes }, 'click');
      const choice = this.finder.choice(tree, query, ({ node }) =>
        is(disclosureOf(node) ?? node, 'collapsed'),
      );
      if ('one' in choice) return yield* this.prepared({ do: 'expand', aim: { match: choice.one, query } });
    }
  }

  private async *answerDialog(
    answer: 'acceptDialog' | 'dismissDialog' | 'closeDialog',
    value?: Template,
  ): Steps {
    const dialog = await pageDialog(this.run, this.finder);
    if (!dialog) return yield { do: answer === 'acceptDialog' ? answer : 'dismissDialog', value };
    if (value !== undefined)
      yield* this.fill({ kind: 'field', scopes: [{ kind: 'landmark', text: 'dialog' }] }, value);
    const button = buttonFor(
      answer,
      value === undefined ? dialog : ((await pageDialog(this.run, this.finder)) ?? dialog),
    );
    const aim = button && (yield* this.reach(button, 'click'));
    const [click] = aim
      ? (await this.run.session.surface.prepare({ do: 'click', aim }, this.run.wording)).steps
      : [];
    yield { do: 'closeDialog', on: click && targetOf(click) };
  }

  /** A form is filled with one verb, so the field may also be a select or a checkbox. */
  private async *fill(target: Named, value: Template, isForm = false): Steps {
    const text = this.run.wording.render(value);
    if (target.kind === 'cell')
      return yield* this.prepared({ do: 'fill', value, aim: yield* this.reach(target, 'click') });
    const query = this.finder.query(target, 'type');
    const isDate = /^\d{4}-\d\d-\d\d$/.test(text);
    const isYesOrNo = /^(yes|no|true|false|on|off|(un)?checked)$/i.test(text);
    const isChoice = ({ node }: Match) => holdsChoice(node) || (isDate && node.role === 'button');
    const others: Query[] = [
      { ...query, to: 'select' },
      ...(isYesOrNo ? [{ ...query, to: 'toggle' as const }] : []),
    ];
    const among = (match: Match) => SERVES.type(match.node) || isChoice(match) || isToggle(match.node);
    const aim =
      (await this.finder.find([query, ...others], {
        among,
        stopsAtHidden: target.scopes[0]?.kind === 'row',
      })) ?? (yield* this.reach(target, 'type'));
    if (aim.query.to === 'select' && !isDate) return yield* this.select(target, [value]);
    if (isForm && text && !isDate && searchesSelect(aim.match.node))
      return yield* this.select(target, [value]);
    if (aim.query.to === 'toggle')
      return yield* this.prepared({ do: /^(yes|true|on|checked)$/i.test(text) ? 'check' : 'uncheck', aim });
    yield* this.prepared({ do: 'fill', value, aim });
  }

  /** `press "Enter"` means a button of that name where there is one, and the key otherwise. */
  private async *pressOrClick(target: Named): Steps {
    const name = this.run.wording.render(target.name ?? '');
    const mayBeKey =
      !target.kind &&
      target.scopes.length === 0 &&
      /^(enter|return|tab|esc(ape)?|backspace|space|arrow\w+|\w+\s*\+\s*\w+.*)$/i.test(name);
    const key = mayBeKey ? toChord(name) : undefined;
    if (key) await this.run.session.surface.settle();
    if (!key || matchesOf(await this.finder.read(), { name }).length > 0)
      return yield* this.prepared({ do: 'click', aim: yield* this.reach(target, 'click') });
    yield { do: 'press', key: key === name ? (target.name ?? key) : key };
  }

  /** The step is the sentence itself, since there may be nothing to look at now. */
  private async *clickIfShown(target: Named): Steps {
    const query = this.finder.query(target, 'click');
    await this.run.session.surface.settle();
    const choice = this.finder.choice(await this.finder.read(), query);
    if ('several' in choice) throw await this.finder.refusal(query, choice);
    // Where it is there, the frame that holds it is known.
    if ('one' in choice && choice.one.node.frame) {
      const { steps } = await this.run.session.surface.prepare(
        { do: 'click', aim: { match: choice.one, query } },
        this.run.wording,
      );
      return yield { do: 'click', optional: 'now', on: targetOf(steps[0] as Step) };
    }
    const { name = '', kind, nth, scopes = [] } = query;
    const orText = ('one' in choice && choice.one.fit >= FIT.text) || undefined;
    yield { do: 'click', optional: 'now', on: [...scopes, { called: name, kind, nth, orText }] };
  }

  private async *select(target: Named, values: Template[], how?: 'also' | 'not'): Steps {
    const [value = '', ...more] = values;
    const asGroup = this.finder.query(
      { name: value, scopes: [{ text: target.name ?? '', kind: 'section' }, ...target.scopes] },
      'toggle',
    );
    const aim = (await this.finder.find([
      this.finder.query(target, 'select'),
      ...(target.name === undefined ? [] : [asGroup]),
    ])) as Found;
    const { tree } = aim.match.node;
    const radio =
      aim.query === asGroup
        ? { one: aim.match }
        : aim.match.fit >= FIT.text
          ? this.finder.choice(tree, asGroup)
          : {};
    if ('one' in radio) {
      yield* this.prepared({
        do: how === 'not' ? 'uncheck' : 'check',
        aim: { match: radio.one, query: asGroup },
      });
      return more.length > 0 ? yield* this.select(target, more, how) : undefined;
    }
    const isOne = more.length === 0 && !how;
    if (aim.match.node.options && isOne) return yield* this.prepared({ do: 'select', aim, value });
    if (
      holdsChoice(aim.match.node) ||
      aim.match.fit === FIT.caption ||
      is(aim.match.node, 'editable') ||
      !isOne
    )
      return yield* this.prepared({ do: 'pick', aim, options: values, how });
    yield* this.chooseFromMenu(target, aim, value);
  }

  /** A menu, or a button with a list under it, has no value to read back. */
  private async *chooseFromMenu(target: Named, aim: Found, value: Template): Steps {
    const { tree } = aim.match.node;
    const option: Query = { name: value, kind: 'option', orText: true, partial: true };
    const isOpen = is(aim.match.node, 'expanded');
    // What said the same before the list opened is a cell or a link, not one of its options.
    const before = matchesOf(tree, this.finder.filled({ ...option, kind: undefined })).filter(
      ({ state, node }) => state !== 'hidden' && !(isOpen && /^(option|menuitem)/.test(node.role ?? '')),
    );
    const among = (match: Match) => !before.some(({ node }) => node.ref === match.node.ref);
    // Where the markup does not tie a list to it, only the moment tells its entries from their twins.
    const isUntied = !isOpen && !aim.match.node.attributes?.controls;
    if (!isOpen) yield* this.prepared({ do: isUntied ? 'openMenu' : 'click', aim });
    const { name = '' } = this.finder.filled(aim.query);
    if (listsOfDropdown(await this.finder.read(), name).length > 0)
      option.scopes = [{ section: target.name }];
    else if (isUntied) option.fresh = true;
    yield* this.prepared({
      do: 'click',
      aim: (await this.finder.find([option, { ...option, kind: undefined }], { among })) as Found,
    });
  }

  /** Playwright looks in the working directory; people also keep files beside the test. */
  private fileAt(file: Template): Template {
    const given = this.run.wording.render(file);
    const besideTest = path.resolve(path.dirname(this.run.location?.file ?? '.'), given);
    if (fs.existsSync(given)) return file;
    if (!fs.existsSync(besideTest))
      throw new UsageError(`found no file "${given}".`, [`Looked in ${process.cwd()} and beside the test.`]);
    return paramsIn(file).length > 0
      ? `${asTemplate(shown(path.dirname(this.run.location?.file ?? '.')))}/${file}`
      : asTemplate(shown(besideTest));
  }
}
