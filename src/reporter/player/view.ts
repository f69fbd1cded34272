import type { TraceEvent } from '../../core/events.js';
import { markShapes } from '../../trace/mark.js';
import { badgesOf, outline, type Moment, type Outline } from '../../trace/outline.js';
import { detailsOf } from './details.js';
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
const isBad = ({ kind, error }: Moment) => kind === 'rejection' || error !== undefined;

/** The trace on the screen. The report's player and the live page are both this. */
export class Player {
  trace: Outline = outline([]);
  private index = 0;
  private buttons: HTMLElement[][] = [];

  constructor(private frameUrl: (id: string) => string) {
    addEventListener('hashchange', () => this.select(this.linked ?? this.index));
    addEventListener('keydown', (event) => {
      if (
        (event.target as Element).matches('input, select, textarea, .relaying *') ||
        event.altKey ||
        event.ctrlKey ||
        event.metaKey
      )
        return;
      const moves: Record<string, number> = {
        ArrowRight: 1,
        ArrowDown: 1,
        j: 1,
        ArrowLeft: -1,
        ArrowUp: -1,
        k: -1,
        Home: -Infinity,
        End: Infinity,
      };
      const move = moves[event.key];
      if (move === undefined) return;
      event.preventDefault();
      this.select(this.index + move);
    });
    part('theme').onclick = () => {
      const { style } = document.documentElement;
      const isDark = style.colorScheme
        ? style.colorScheme === 'dark'
        : matchMedia('(prefers-color-scheme: dark)').matches;
      style.colorScheme = isDark ? 'light' : 'dark';
    };
  }

  private get linked(): number | undefined {
    const number = /^#step-(\d+)$/.exec(location.hash)?.[1];
    return number === undefined ? undefined : Number(number) - 1;
  }

  /** With `live`, it follows the newest step unless the reader has stepped back. */
  show(events: TraceEvent[], live?: { status: string; frameUrl: (id: string) => string }): void {
    const wasAtEnd = this.index >= this.trace.moments.length - 1;
    this.frameUrl = live?.frameUrl ?? this.frameUrl;
    const trace = (this.trace = outline(events));
    const { moments } = trace;
    const decisions = events.filter((event) => event.type === 'decision');
    const tokens = decisions.reduce((sum, { usage }) => sum + usage.inputTokens + usage.outputTokens, 0);
    const calls = decisions.reduce((sum, { usage }) => sum + usage.calls, 0);
    const total = Math.max(events.at(-1)?.at ?? 0, 1);
    document.title = `${trace.title} · sightspec`;
    fill('title', trace.title);
    fill('status', (events.length > 0 || !live) && badge(live?.status ?? trace.status));
    fill(
      'totals',
      events.length > 0 &&
        `${moments.length} steps · ${duration(total)} · ${calls === 0 ? 'no model' : `${calls} model calls, ${tokens.toLocaleString('en')} tokens`}`,
    );

    this.buttons = moments.map((moment, index) => {
      const props = {
        className: `${moment.kind}${isBad(moment) ? ' bad' : ''}`,
        title: moment.title,
        onclick: () => this.select(index),
      };
      const picture =
        moment.frame &&
        trace.frames.has(moment.frame) &&
        el('img', { loading: 'lazy', alt: '', src: this.frameUrl(moment.frame) });
      const span = el('button', { ...props, tabIndex: -1 });
      const thinking = moment.decision?.ms ?? 0;
      span.style.cssText = `left:${(100 * Math.max(0, moment.at - thinking)) / total}%;width:${(100 * (moment.ms + thinking)) / total}%`;
      const row = el(
        'button',
        props,
        el('i', {}, moment.error ? ICONS.failure : ICONS[moment.kind]),
        el('span', {}, moment.title),
        el('small', {}, moment.ms ? duration(moment.ms) : ''),
      );
      return [
        row,
        el('button', { ...props, tabIndex: -1 }, picture || undefined, el('b', {}, String(index + 1))),
        span,
      ];
    });
    const rowOf = new Map(moments.map((moment, index) => [moment, this.buttons[index]?.[0]]));
    const heading = ({ kind, instruction, result }: Outline['calls'][number]) =>
      el('h3', {}, el('small', {}, kind), ...badgesOf(result).map(badge), el('span', {}, instruction));
    fill(
      'steps',
      ...trace.calls.map((call) =>
        el('section', {}, heading(call), ...call.moments.map((moment) => rowOf.get(moment))),
      ),
      trace.error && el('pre', { className: 'error' }, trace.error),
    );
    fill('film', ...this.buttons.map(([, thumbnail]) => thumbnail));
    fill('timeline', ...this.buttons.map(([, , span]) => span));
    const failure = trace.status === 'passed' ? -1 : moments.findLastIndex(({ kind }) => kind === 'failure');
    this.select(live ? (wasAtEnd ? Infinity : this.index) : (this.linked ?? Math.max(failure, 0)));
  }

  private select(wanted: number): void {
    const { moments, frames } = this.trace;
    for (const button of this.buttons[this.index] ?? []) button.ariaCurrent = null;
    this.index = Math.max(0, Math.min(wanted, moments.length - 1));
    const moment = moments[this.index];
    const frame = frames.get(moment?.frame ?? '');
    for (const button of this.buttons[this.index] ?? []) {
      button.ariaCurrent = 'step';
      button.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    }
    if (moment) history.replaceState(null, '', `#step-${this.index + 1}`);
    fill('details', ...(moment ? detailsOf(moment) : []));
    fill('address', frame?.url ?? (moment ? 'No frame was kept for this step.' : ''));
    const overlay = el('div', { className: 'overlay' });
    if (frame && moment?.mark)
      overlay.innerHTML = `<svg viewBox="0 0 ${Number(frame.width)} ${Number(frame.height)}">${markShapes(moment.mark, frame, isBad(moment) ? '#dc2626' : undefined)}</svg>`;
    fill(
      'frame',
      frame && el('img', { alt: `The screen at: ${moment?.title}`, src: this.frameUrl(frame.id) }),
      overlay,
    );
  }
}
