// The panel in which a test is built. Its fields are made once, so that what is typed in them survives every update.
import { EXAMPLES } from '../../language/completion.js';
import type { LiveState, ShownStep } from '../live-state.js';
import { el } from './dom.js';
import { inTurn, notices, send } from './server.js';

const MARKS: Record<ShownStep['status'], string> = { waiting: '○', running: '…', passed: '✓', failed: '✕' };

export const button = (label: string, onclick: () => unknown, props: Partial<HTMLButtonElement> = {}) =>
  el('button', { type: 'button', onclick: () => void onclick(), ...props }, label);
export const labelled = (label: string, field: HTMLElement) => el('label', {}, label, field);

export function form(onSubmit: () => unknown, ...children: (Node | string)[]): HTMLFormElement {
  return el('form', { onsubmit: (event) => (event.preventDefault(), void onSubmit()) }, ...children);
}

/** A field whose text outlives a reload of the page. */
function keptField(id: string, props: Partial<HTMLInputElement>, list?: string): HTMLInputElement {
  const field = el('input', { value: sessionStorage.getItem(id) ?? '', autocomplete: 'off', ...props });
  field.oninput = () => sessionStorage.setItem(id, field.value);
  if (list) field.setAttribute('list', list);
  return field;
}

const examplesOf = (id: string, keyword: string) =>
  el(
    'datalist',
    { id },
    ...EXAMPLES.filter((each) => each.keyword === keyword).map(({ sentence }) =>
      el('option', { value: keyword === 'When' ? sentence.slice(2) : sentence }),
    ),
  );

export class Builder {
  private readonly address = keptField('url', {
    placeholder: 'http://localhost:3000',
    required: true,
    inputMode: 'url',
  });
  private readonly goal = keptField('goal', { placeholder: 'click "Sign in"' }, 'actions');
  private readonly model = el('select', { ariaLabel: 'Model' });
  private readonly action = keptField('action', { placeholder: 'click "Save"' }, 'actions');
  private readonly check = keptField('check', { placeholder: 'I should see "Saved"' }, 'claims');
  private readonly name = keptField('name', { placeholder: 'Signs in and orders a lamp' });
  private readonly runs = el('select', { ariaLabel: 'Earlier runs' });
  private readonly steps = el('ol', { className: 'draft' });
  private readonly offered = el('div', { className: 'offers' });
  private readonly pointing = button(
    'Point at something to check',
    () => this.point(this.pointing.ariaPressed !== 'true'),
    { ariaPressed: 'false' },
  );
  private suggested = '';
  private drawn = '';

  private readonly welcome = el(
    'div',
    {},
    el('h2', {}, 'Build a test by using your app'),
    el(
      'p',
      {},
      'Give its address. Then click and type on its picture, or write steps such as fill "Email" with "ada@example.test". End with a check such as I should see "Welcome", and save.',
    ),
    form(
      () => send('start', { task: this.goal.value, url: this.address.value, model: this.model.value }),
      labelled('URL', this.address),
      labelled('Goal of the first step (optional)', this.goal),
      el('div', { className: 'row' }, this.model, el('button', { className: 'primary' }, 'Start')),
    ),
  );
  private readonly adding = el(
    'div',
    {},
    form(
      () => this.add(this.action, 'act'),
      labelled('Next action', this.action),
      el('button', { className: 'primary' }, 'Do it'),
    ),
    form(
      () => this.add(this.check, 'assert'),
      labelled('Check', this.check),
      el('button', { className: 'primary' }, 'Confirm'),
    ),
    this.pointing,
    this.offered,
  );
  private readonly saving = form(
    () => this.save(false),
    labelled('Test name', this.name),
    el(
      'div',
      { className: 'row' },
      el('button', {}, 'Save as a test'),
      button('Save as a feature', () => this.save(true)),
    ),
  );
  private readonly actions = el(
    'div',
    { className: 'row' },
    button('Run again', () => send('again')),
    button('New test', () => send('leave')),
  );
  private readonly history = el(
    'div',
    { className: 'row' },
    this.runs,
    button('Open', () => send('open', this.runs.value)),
    button(
      'Delete',
      () =>
        confirm(`Delete the run ${this.runs.value}? This cannot be undone.`) &&
        send('delete', this.runs.value),
    ),
  );

  readonly parts: { top: HTMLElement[]; bottom: HTMLElement[] } = {
    top: [this.welcome, this.steps],
    bottom: [
      this.adding,
      this.saving,
      this.actions,
      this.history,
      examplesOf('actions', 'When'),
      examplesOf('claims', 'Then'),
    ],
  };

  constructor(
    private readonly onPointing: (atChecks: boolean) => void,
    private readonly onStep: (sentence: string) => void,
  ) {}

  private async add(field: HTMLInputElement, kind: ShownStep['kind']): Promise<void> {
    const sentence = field.value;
    if (
      !sentence.trim() ||
      !(await inTurn(() => send<boolean>('add', { sentence, kind }))) ||
      field.value !== sentence
    )
      return;
    field.value = '';
    field.dispatchEvent(new Event('input'));
  }

  private save(asFeature: boolean): Promise<unknown> {
    notices.show?.('Saving…', false);
    return inTurn(() => send('save', { name: this.name.value, asFeature }));
  }

  private point(atChecks: boolean): void {
    this.pointing.ariaPressed = String(atChecks);
    this.onPointing(atChecks);
  }

  offer(checks: string[], title: string): void {
    const add = (sentence: string) => inTurn(() => send('add', { sentence, kind: 'assert' }));
    this.offered.replaceChildren(
      ...(title ? [el('p', { className: 'dim' }, title)] : []),
      ...checks.map((claim) => button(claim, () => add(claim))),
    );
  }

  offerPointed(checks: string[]): void {
    this.offer(
      checks,
      checks.length > 0
        ? 'Choose a check:'
        : 'There is nothing to check there. Point at a text or a control.',
    );
    this.point(checks.length === 0);
    this.offered.scrollIntoView({ block: 'nearest' });
  }

  private stepView({ sentence, status }: ShownStep, index: number, isBusy: boolean): HTMLElement {
    const tool = (symbol: string, name: string, onclick: () => unknown) =>
      button(symbol, onclick, {
        ariaLabel: `${name} step ${index + 1}`,
        title: name,
        disabled: isBusy,
        className: 'tool',
      });
    const reword = () => {
      const field = el('input', { value: sentence, ariaLabel: `New wording of step ${index + 1}` });
      const cancel = button('Cancel', () =>
        row.replaceWith(this.stepView({ sentence, status } as ShownStep, index, isBusy)),
      );
      row.replaceChildren(
        form(
          () => send('edit', { index, sentence: field.value }),
          field,
          el('button', {}, 'Run with this'),
          cancel,
        ),
      );
      field.focus();
    };
    const row = el(
      'li',
      { className: status },
      el('i', { role: 'img', ariaLabel: status }, MARKS[status]),
      button(sentence, () => this.onStep(sentence), { className: 'sentence' }),
      tool('✎', 'Reword', reword),
      tool('✕', 'Remove', () => send('edit', { index })),
    );
    return row;
  }

  update(state: LiveState, isBusy: boolean): void {
    const { steps, checks = [], models = [], runs = [], hasBrowser } = state;
    const choose = (select: HTMLSelectElement, names: string[], wanted = select.value) => {
      select.replaceChildren(...names.map((name) => el('option', { selected: name === wanted }, name)));
    };
    choose(this.model, models, this.model.length === models.length ? undefined : models[0]);
    choose(this.runs, runs, state.shown);
    const drawn = JSON.stringify([steps, isBusy, hasBrowser]);
    if (drawn !== this.drawn)
      this.steps.replaceChildren(
        ...(steps ?? []).map((step, index) =>
          this.stepView(step, index, isBusy || state.status === 'earlier run'),
        ),
      );
    this.drawn = drawn;
    if (this.check.value === this.suggested || this.check.value === '')
      this.check.value = this.suggested = checks[0] ?? '';
    this.offer(checks.slice(1), checks.length > 1 ? 'The last action also made these true:' : '');
    this.welcome.hidden = !/^(idle|stopped)$/.test(state.status) && (steps !== undefined || isBusy);
    this.adding.hidden = !hasBrowser || state.status === 'waiting_human';
    this.saving.hidden = !steps?.length || state.status === 'waiting_human';
    this.actions.hidden = !steps || isBusy;
    this.history.hidden = isBusy || runs.length === 0;
  }
}
