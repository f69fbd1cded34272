import type { TraceEvent } from '../../core/events.js';
import { badgesOf, outline, type CallOutline, type Moment, type Outline } from '../../trace/outline.js';
import { detailsOf, isBad, pictureOf } from './details.js';
import { badge, duration, el, fill, part } from './dom.js';

const ICONS: Record<Moment['kind'], string> = {
  action: '›',
  check: '✓',
  rejection: '⊘',
  dialog: '▢',
  human: '☺',
  decision: '…',
  failure: '✕',
};
const MOVES: Record<string, number> = {
  ArrowRight: 1,
  ArrowDown: 1,
  j: 1,
  ArrowLeft: -1,
  ArrowUp: -1,
  k: -1,
  Home: -Infinity,
  End: Infinity,
};

function toggleTheme(): void {
  const { style } = document.documentElement;
  const isDark = style.colorScheme
    ? style.colorScheme === 'dark'
    : matchMedia('(prefers-color-scheme: dark)').matches;
  style.colorScheme = isDark ? 'light' : 'dark';
}

function totalsOf(events: TraceEvent[], steps: number): string {
  const decisions = events.filter((event) => event.type === 'decision');
  const tokens = decisions.reduce((sum, { usage }) => sum + usage.inputTokens + usage.outputTokens, 0);
  const calls = decisions.reduce((sum, { usage }) => sum + usage.calls, 0);
  const model = calls === 0 ? 'no model' : `${calls} model calls, ${tokens.toLocaleString('en')} tokens`;
  return `${steps} ${steps === 1 ? 'step' : 'steps'} · ${duration(events.at(-1)?.at ?? 0)} · ${model}`;
}

/** The trace on the screen. The report's player and the live page are both this. */
export class Player {
  trace: Outline = outline([]);
  /** The stage shows a live screen, so a step's own frame goes among its details. */
  isStageTaken = false;
  private index = 0;
  /** For each moment: its row, its thumbnail and its span of the timeline. */
  private buttons: HTMLElement[][] = [];
  private readonly search = part('search') as HTMLInputElement;

  constructor(private readonly frameUrl: (id: string) => string) {
    addEventListener('hashchange', () => this.select(this.linked ?? this.index));
    addEventListener('keydown', (event) => {
      const move = MOVES[event.key];
      const isForPage = !(event.target as Element).matches(
        'input, select, textarea, .relaying #frame, dialog *, #live *',
      );
      if (move === undefined || !isForPage || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.move(move);
    });
    this.search.oninput = () => this.filter();
    this.search.addEventListener('keydown', ({ key }) => {
      if (key === 'Enter') this.move(this.buttons[this.index]?.[0]?.hidden ? -Infinity : 1);
    });
    part('theme').onclick = toggleTheme;
  }

  private get linked(): number | undefined {
    const number = /^#step-(\d+)$/.exec(location.hash)?.[1];
    return number === undefined ? undefined : Number(number) - 1;
  }

  private move(by: number): void {
    const found = this.buttons.flatMap(([row], index) => (row?.hidden ? [] : index));
    const next =
      by > 0
        ? found.filter((index) => index > this.index)
        : found.filter((index) => index < this.index).reverse();
    this.select((Number.isFinite(by) ? next[0] : found.at(by > 0 ? -1 : 0)) ?? this.index);
    this.buttons[this.index]?.[0]?.focus();
  }

  private filter(): void {
    const sought = this.search.value.trim().toLowerCase();
    for (const [index, { title, error, call }] of this.trace.moments.entries())
      Object.assign(this.buttons[index]?.[0] ?? {}, {
        hidden: ![title, error, call?.instruction].join('\n').toLowerCase().includes(sought),
      });
    for (const section of part('calls').children)
      (section as HTMLElement).hidden = sought !== '' && !section.querySelector('button:not([hidden])');
  }

  private buttonsFor(moment: Moment, index: number, total: number): HTMLElement[] {
    const props = {
      className: `${moment.kind}${isBad(moment) ? ' bad' : ''}${moment.skipped ? ' skipped' : ''}`,
      title: moment.title,
      onclick: () => this.select(index),
    };
    const span = el('button', { ...props, tabIndex: -1 });
    const thinking = moment.decision?.ms ?? 0;
    span.style.cssText = `left:${(100 * Math.max(0, moment.at - thinking)) / total}%;width:${(100 * (moment.ms + thinking)) / total}%`;
    const row = el(
      'button',
      props,
      el('b', {}, String(index + 1)),
      el(
        'i',
        { ariaHidden: 'true' },
        moment.skipped ? '↷' : moment.error ? ICONS.failure : ICONS[moment.kind],
      ),
      el('span', {}, moment.title),
      el('small', {}, moment.skipped ? 'skipped' : moment.ms ? duration(moment.ms) : ''),
    );
    const picture =
      moment.frame && el('img', { loading: 'lazy', alt: '', src: this.frameUrl(moment.frame.id) });
    return [row, el('button', { ...props, tabIndex: -1 }, picture, el('b', {}, String(index + 1))), span];
  }

  /** With `liveStatus`, it follows the newest step unless the reader has stepped back. */
  show(events: TraceEvent[], liveStatus?: string): void {
    const wasAtEnd = this.index >= this.trace.moments.length - 1;
    const trace = (this.trace = outline(events));
    const { moments } = trace;
    const title = trace.title || 'Build a test';
    document.title = `${title} · sightspec`;
    fill('title', title);
    fill('status', (events.length > 0 || !liveStatus) && badge(liveStatus ?? trace.status));
    fill('totals', moments.length > 0 && totalsOf(events, moments.length));

    this.buttons = moments.map((moment, index) =>
      this.buttonsFor(moment, index, Math.max(events.at(-1)?.at ?? 0, 1)),
    );
    const rowOf = new Map(moments.map((moment, index) => [moment, this.buttons[index]?.[0]]));
    const heading = ({ kind, instruction, result, line }: CallOutline) =>
      el(
        'h2',
        {},
        el('small', {}, line?.replace(/.*\//, '') ?? kind),
        ...badgesOf(result).map(badge),
        el('span', {}, instruction),
      );
    fill(
      'calls',
      ...trace.calls.map((call) =>
        el('section', {}, heading(call), ...call.moments.map((moment) => rowOf.get(moment))),
      ),
    );
    fill('film', ...this.buttons.map(([, thumbnail]) => thumbnail));
    fill('timeline', ...this.buttons.map(([, , span]) => span));
    document.body.classList.toggle('blank', moments.length === 0);
    this.filter();
    const failure = trace.status === 'passed' ? -1 : moments.findLastIndex(({ kind }) => kind === 'failure');
    this.select(liveStatus ? (wasAtEnd ? Infinity : this.index) : (this.linked ?? Math.max(failure, 0)));
  }

  select(wanted: number): void {
    const { moments } = this.trace;
    for (const button of this.buttons[this.index] ?? []) button.ariaCurrent = null;
    this.index = Math.max(0, Math.min(wanted, moments.length - 1));
    const moment = moments[this.index];
    for (const button of this.buttons[this.index] ?? []) {
      button.ariaCurrent = 'step';
      keepInView(button);
    }
    if (moment) history.replaceState(null, '', `#step-${this.index + 1}`);
    const picture = moment ? pictureOf(moment, this.frameUrl) : [];
    const inset =
      this.isStageTaken &&
      picture.length > 0 &&
      el('section', {}, el('h2', {}, 'Its frame'), el('div', { className: 'inset' }, ...picture));
    fill('details', ...(moment ? detailsOf(moment, this.index + 1) : []), inset);
    if (this.isStageTaken) return;
    fill('address', moment?.frame?.url ?? (moment ? 'No frame was kept for this step.' : ''));
    fill('frame', ...picture);
  }
}

/** Scrolls only the list that holds it. `scrollIntoView` would also move the picture away. */
function keepInView(button: HTMLElement): void {
  const list = button.closest('#calls, #film');
  const [own, view] = [button.getBoundingClientRect(), list?.getBoundingClientRect()];
  if (!view) return;
  const beyond = (start: number, end: number) => Math.min(start, 0) || Math.max(end, 0);
  list?.scrollBy(
    beyond(own.left - view.left, own.right - view.right),
    beyond(own.top - view.top, own.bottom - view.bottom),
  );
}
