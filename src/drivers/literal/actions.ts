import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../../core/errors.js';
import { shown } from '../../core/files.js';
import { LANDMARKS, type Purpose, type Query } from '../../core/query.js';
import type { Step } from '../../core/steps.js';
import { asTemplate, paramsIn, type Template } from '../../core/template.js';
import { toChord } from '../../loop/keys.js';
import type { Run } from '../../loop/session.js';
import type { Intent } from '../../loop/surface.js';
import { abstain, type Finder, type Found } from './finder.js';
import type { Command, Named } from './phrases.js';

type Steps<Result = void> = AsyncGenerator<Step, Result>;

/** Turns the commands that act into steps. Each step is carried out before the next is sought. */
export class Actions {
  constructor(
    private readonly run: Run,
    private readonly finder: Finder,
  ) {}

  async *steps(command: Command): Steps {
    const { surface } = this.run.session;
    if (!command.do.endsWith('Dialog') && command.do !== 'goto') await surface.settle();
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
        return yield { do: command.do, value: command.value };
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
        return yield* this.prepared({
          do: /^(checkbox|radio|switch)$/.test(aim.seen.role) ? 'check' : 'click',
          aim,
        });
      }
      case 'fill':
        return yield* this.fill(command.target, command.value);
      case 'select':
        return yield* this.select(command.target, command.value);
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
    await this.run.session.surface.settle();
    yield* this.prepared({
      do: 'locate',
      aim: (await this.finder.find([this.finder.query(target, 'inspect')])) as Found,
    });
  }

  private async *prepared(intent: Intent): Steps {
    yield* (await this.run.session.surface.prepare(intent, this.run.wording)).steps;
  }

  /** Finds a target. One that shows only while its row is hovered is first brought out. */
  private async *reach(target: Named, purpose: Purpose, otherwise?: Purpose): Steps<Found> {
    const query = this.finder.query(target, purpose);
    const queries: [Query, ...Query[]] = otherwise ? [query, { ...query, purpose: otherwise }] : [query];
    const found = await this.finder.find(queries, () => query.scopes[0]?.kind === 'row');
    if (found) return found;
    const row = await this.run.session.surface.scopeOf(query, this.run.wording);
    if (row) yield { do: 'hover', on: row };
    return (await this.finder.find(queries)) as Found;
  }

  /** A form is filled with one verb, so the field may also be a select or a checkbox. */
  private async *fill(target: Named, value: Template): Steps {
    const text = this.run.wording.render(value);
    const query = this.finder.query(target, 'type');
    const isThere = async (other: Query) => {
      const match = await this.finder.byName(other);
      return 'one' in match ? { seen: match.one, query: other } : undefined;
    };
    const field = await isThere(query);
    const select = field ? undefined : await isThere({ ...query, purpose: 'select' });
    if (select?.seen.native || select?.seen.role === 'combobox') return yield* this.select(target, value);
    const toggle =
      !field && /^(yes|no|true|false|on|off|(un)?checked)$/i.test(text)
        ? await isThere({ ...query, purpose: 'toggle' })
        : undefined;
    if (toggle)
      return yield* this.prepared({
        do: /^(yes|true|on|checked)$/i.test(text) ? 'check' : 'uncheck',
        aim: toggle,
      });
    yield* this.prepared({ do: 'fill', value, aim: field ?? (yield* this.reach(target, 'type')) });
  }

  /** `press "Enter"` means a button of that name where there is one, and the key otherwise. */
  private async *pressOrClick(target: Named): Steps {
    const query = this.finder.query(target, 'click');
    const key =
      !target.kind &&
      target.scopes.length === 0 &&
      /^(enter|return|tab|esc(ape)?|backspace|space|arrow\w+|\w+\s*\+\s*\w+.*)$/i.test(query.name ?? '')
        ? toChord(query.name ?? '')
        : undefined;
    const match = key ? await this.finder.byName(query) : undefined;
    const isKey =
      key && match && !('several' in match) && !('one' in match ? match.one.rank < 2 : match.blocked);
    if (!isKey) return yield* this.prepared({ do: 'click', aim: yield* this.reach(target, 'click') });
    yield { do: 'press', key: key === query.name ? (target.name ?? key) : key };
  }

  private async *clickIfShown(target: Named): Steps {
    const query = this.finder.query(target, 'click');
    const match = await this.finder.byName(query);
    if ('several' in match) throw await this.finder.refusal(query, match);
    const [step] =
      'one' in match
        ? (
            await this.run.session.surface.prepare(
              { do: 'click', aim: { seen: match.one, query } },
              this.run.wording,
            )
          ).steps
        : [];
    if (step?.do === 'click') return yield { ...step, optional: 'now' };
    if (target.name === undefined || target.nth !== undefined)
      throw abstain(query, 'needs a plain name for what may be absent.');
    // With nothing to look at, the locator can only be what the sentence says.
    const scope = target.scopes.toReversed().map(({ kind, text }) => {
      if (kind === 'landmark') return { selector: LANDMARKS[text] ?? text };
      const has = [[{ text: { label: text } }]];
      const selector =
        kind === 'row' ? 'tr, li, article, [role=row]' : 'section, fieldset, form, dialog, [role=dialog]';
      // The innermost one, so that a list around the row does not count as the row.
      return { selector, has, hasNot: [[{ selector, has }]] };
    });
    yield {
      do: 'click',
      optional: 'now',
      on: [...scope, { selector: 'button, a, [role=button]', named: { label: target.name }, visible: true }],
    };
  }

  private async *select(target: Named, value: Template): Steps {
    const { surface } = this.run.session;
    const asGroup = this.finder.query(
      { name: value, scopes: [{ text: target.name ?? '', kind: 'section' }, ...target.scopes] },
      'toggle',
    );
    const aim = (await this.finder.find([
      this.finder.query(target, 'select'),
      ...(target.name === undefined ? [] : [asGroup]),
    ])) as Found;
    const radio =
      aim.query === asGroup ? { one: aim.seen } : aim.seen.rank >= 2 ? await this.finder.byName(asGroup) : {};
    if ('one' in radio)
      return yield* this.prepared({ do: 'check', aim: { seen: radio.one, query: asGroup } });
    if (aim.seen.native) return yield* this.prepared({ do: 'select', aim, value });
    const option = this.finder.query({ name: value, kind: 'option', scopes: [] }, 'click');
    // What said the same before the list opened is a cell or a link, not one of its options.
    const before = await surface.survey({ ...option, kind: undefined });
    option.except = before
      .filter(({ state, role }) => state !== 'hidden' && role !== 'option')
      .flatMap(({ id }) => id ?? []);
    yield* this.prepared({ do: 'click', aim });
    await surface.settle();
    yield* this.prepared({
      do: 'click',
      aim: (await this.finder.find([option, { ...option, kind: undefined }])) as Found,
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
