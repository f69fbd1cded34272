import { markShapes } from '../../trace/mark.js';
import { badgesOf, type Moment } from '../../trace/outline.js';
import { badge, duration, el } from './dom.js';

function section(title: string, ...content: (Node | string | false | undefined)[]): HTMLElement {
  return el('section', {}, el('h2', {}, title), ...content);
}

function copyButton(label: string, text: () => string): HTMLElement {
  const button = el('button', { className: 'copy' }, label);
  button.onclick = () =>
    void navigator.clipboard.writeText(text()).then(
      () => (button.textContent = 'Copied'),
      () => (button.textContent = 'Not allowed'),
    );
  return button;
}

function diffView(diff: string): HTMLElement {
  return el(
    'pre',
    {},
    ...diff
      .split('\n')
      .map((line) => el('div', { className: { '+': 'added', '-': 'removed' }[line.charAt(0)] ?? '' }, line)),
  );
}

export const isBad = ({ kind, error }: Moment) => kind === 'rejection' || error !== undefined;

/** A step's frame, with its mark over it. */
export function pictureOf(moment: Moment, frameUrl: (id: string) => string): HTMLElement[] {
  const { frame, mark } = moment;
  if (!frame) return [];
  const overlay = el('div', { className: 'overlay', ariaHidden: 'true' });
  const size = `${Number(frame.width)} ${Number(frame.height)}`;
  if (mark)
    overlay.innerHTML = `<svg viewBox="0 0 ${size}">${markShapes(mark, frame, isBad(moment) ? '#dc2626' : undefined)}</svg>`;
  return [el('img', { alt: `The screen at: ${moment.title}`, src: frameUrl(frame.id) }), overlay];
}

const folded = (title: string, text?: string) =>
  text && el('details', {}, el('summary', {}, title), el('pre', {}, text));

function modelSection({
  reason,
  model,
  ms,
  usage,
  told,
  answer,
}: NonNullable<Moment['decision']>): HTMLElement {
  const fact = (name: string, value: string) => [el('dt', {}, name), el('dd', {}, value)];
  const tokens = `${usage.inputTokens.toLocaleString('en')} in, ${usage.outputTokens.toLocaleString('en')} out`;
  return section(
    'Model',
    reason && el('blockquote', {}, reason),
    el('dl', {}, ...fact('Name', model), ...fact('Latency', duration(ms)), ...fact('Tokens', tokens)),
    folded('What it was told', told),
    folded('What it answered', answer),
  );
}

const tableView = (rows: string[][]) =>
  el('table', {}, ...rows.map((row) => el('tr', {}, ...row.map((cell) => el('td', {}, cell)))));

export function detailsOf(moment: Moment, number: number): (HTMLElement | false | undefined)[] {
  const { call, decision, code, error, kind, skipped } = moment;
  const { value } = call?.result ?? {};
  const heading =
    kind === 'rejection'
      ? 'Not carried out'
      : kind === 'check' && call?.kind === 'assert'
        ? 'The check'
        : 'Step';
  return [
    call &&
      section(
        [call.kind, call.line].filter(Boolean).join(' · '),
        el('p', { className: 'instruction' }, call.instruction),
        call.table && tableView(call.table),
        el('p', {}, ...badgesOf(call.result).map(badge)),
      ),
    error !== undefined && section('What went wrong', el('pre', { className: 'error' }, error)),
    section(
      `${heading} · ${number}`,
      el('p', {}, skipped ? `Skipped, since it was not there: ${moment.title}` : moment.title),
      el(
        'p',
        { className: 'dim' },
        `at ${duration(moment.at)}${moment.ms ? `, took ${duration(moment.ms)}` : ''} `,
        copyButton('Copy link', () => location.href),
      ),
    ),
    value !== undefined && section('Returned', el('pre', {}, value)),
    decision && modelSection(decision),
    ...(call?.diffs ?? []).map((diff) => section('Healed: change to the plan', diffView(diff))),
    !!code &&
      section(
        'Playwright',
        el('pre', {}, code),
        copyButton('Copy code', () => code),
      ),
  ];
}
