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

export function detailsOf(moment: Moment): (HTMLElement | undefined)[] {
  const { call, decision, code, error } = moment;
  const fact = (name: string, value: string) => [el('dt', {}, name), el('dd', {}, value)];
  const usage =
    decision &&
    `${decision.usage.inputTokens.toLocaleString('en')} in, ${decision.usage.outputTokens.toLocaleString('en')} out`;
  return [
    call &&
      section(
        call.kind,
        el('p', { className: 'instruction' }, call.instruction),
        el('p', {}, ...badgesOf(call.result).map(badge)),
      ),
    section(
      moment.kind === 'rejection' ? 'Not carried out' : 'Step',
      el('p', {}, moment.title),
      el(
        'p',
        { className: 'dim' },
        `at ${duration(moment.at)}${moment.ms ? `, took ${duration(moment.ms)}` : ''} `,
        copyButton('Copy link', () => location.href),
      ),
    ),
    error ? section('What went wrong', el('pre', { className: 'error' }, error)) : undefined,
    decision &&
      section(
        'Model',
        decision.reason && el('blockquote', {}, decision.reason),
        el(
          'dl',
          {},
          ...fact('Name', decision.model),
          ...fact('Latency', duration(decision.ms)),
          ...fact('Tokens', usage ?? ''),
        ),
      ),
    ...(call?.diffs ?? []).map((diff) => section('Healed: change to the plan', diffView(diff))),
    code
      ? section(
          'Playwright',
          el('pre', {}, code),
          copyButton('Copy code', () => code),
        )
      : undefined,
  ];
}
