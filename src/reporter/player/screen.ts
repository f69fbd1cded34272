// The live picture. In a handoff, input on it is passed on; while a test is built, it becomes steps.
import type { Point } from '../../core/geometry.js';
import type { Pointed } from '../live-state.js';
import { el, fill, part } from './dom.js';
import { addressOf, inTurn, send } from './server.js';

type Mode = 'off' | 'relay' | 'build';

const LONGEST_DOUBLE_PRESS = 600;
const HINTS = {
  relay: 'Click and type on the picture. Press Escape twice to leave it.',
  build: 'Click or type on the picture to add a step.',
};

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const held = [(ctrlKey || metaKey) && 'ControlOrMeta', altKey && 'Alt', shiftKey && 'Shift'];
  return [...held, key === ' ' ? 'Space' : key].filter(Boolean).join('+');
}

const isText = (event: KeyboardEvent) =>
  [...event.key].length === 1 && (event.getModifierState('AltGraph') || !(event.ctrlKey || event.metaKey));

export class LiveScreen {
  /** A click offers checks instead of acting. */
  pointsAtChecks = false;
  private mode: Mode = 'off';
  private readonly image = el('img', { alt: 'The live screen', draggable: false, hidden: true });
  private readonly bar = el('div', { className: 'dialog-bar', role: 'alert' });
  private readonly frame = part('frame');
  /** That of the last picture that arrived whole. */
  private size = { width: 0, height: 0 };
  private dialog?: string;
  /** Keys that came while the server was still finding the field. */
  private early?: KeyboardEvent[];
  private escapedAt = -Infinity;

  constructor(private readonly offerChecks: (checks: string[]) => void) {
    this.image.onclick = (event) => this.click(event);
    this.image.onwheel = (event) => (event.preventDefault(), this.relay({ scroll: event.deltaY }));
    // An `on…` handler that gives false would swallow the key.
    this.frame.addEventListener('keydown', (event) => event.target === this.frame && this.press(event));
    this.frame.addEventListener('paste', ({ clipboardData }) => {
      if (this.mode === 'relay') this.relay({ text: clipboardData?.getData('text') ?? '' });
    });
    void this.follow();
  }

  show(mode: Mode): void {
    this.mode = mode;
    // A click on no picture, or on an old one, would go astray.
    if (mode === 'off') this.image.hidden = true;
    document.body.classList.toggle('relaying', mode !== 'off');
    for (const [name, value] of Object.entries({
      tabindex: '0',
      role: 'application',
      'aria-label': mode === 'off' ? '' : HINTS[mode],
    }))
      if (mode === 'off') this.frame.removeAttribute(name);
      else this.frame.setAttribute(name, value);
    if (mode !== 'off' && !this.image.isConnected) fill('frame', this.image, this.bar);
  }

  private async follow(): Promise<void> {
    for (; ; await new Promise((resolve) => setTimeout(resolve, 150))) {
      const response =
        this.mode === 'off' || document.hidden
          ? undefined
          : await fetch(addressOf('screen')).catch(() => undefined);
      const blob = await response?.blob().catch(() => undefined);
      if (!response?.ok || !blob || this.mode === 'off') continue;
      const { url, dialog } = JSON.parse(
        decodeURIComponent(response.headers.get('x-screen') ?? '{}'),
      ) as Record<string, string | undefined>;
      this.showDialog(dialog);
      if (blob.size === 0) continue;
      const next = Object.assign(new Image(), { src: URL.createObjectURL(blob) });
      await next.decode().catch(() => {});
      URL.revokeObjectURL(this.image.src);
      Object.assign(this.image, { src: next.src, hidden: false });
      this.size = { width: next.naturalWidth, height: next.naturalHeight };
      fill('address', `${url} · ${HINTS[this.mode as keyof typeof HINTS] ?? ''}`);
    }
  }

  private showDialog(message?: string): void {
    if (message === this.dialog) return;
    this.dialog = message;
    const answer = el('input', { ariaLabel: 'Your answer, if it asks for one' });
    const button = (label: string, dialog: 'accept' | 'dismiss') =>
      el(
        'button',
        {
          onclick: () =>
            this.mode === 'relay'
              ? this.relay({ dialog, answer: answer.value || undefined })
              : this.add(
                  `${dialog} the dialog${dialog === 'accept' && answer.value ? ` with ${JSON.stringify(answer.value)}` : ''}`,
                ),
        },
        label,
      );
    this.bar.replaceChildren(
      ...(message === undefined
        ? []
        : [el('p', {}, message), answer, button('OK', 'accept'), button('Cancel', 'dismiss')]),
    );
  }

  private relay(input: object): void {
    void inTurn(() => send('input', input));
  }

  private add(sentence: string): void {
    void inTurn(() => send('add', { sentence, kind: 'act' }));
  }

  private click({ clientX, clientY }: MouseEvent): void {
    const { x, y, width, height } = this.image.getBoundingClientRect();
    const point: Point = {
      x: ((clientX - x) / width) * this.size.width,
      y: ((clientY - y) / height) * this.size.height,
    };
    if (!this.size.width) return;
    this.frame.focus();
    if (this.mode === 'relay') return this.relay({ click: point });
    const early = (this.early = []);
    const checks = this.pointsAtChecks;
    void inTurn(async () => {
      const found = await send<Pointed>('point', { ...point, checks });
      const hasMovedOn = this.early !== early;
      if (!hasMovedOn) this.early = undefined;
      if (found?.checks) this.offerChecks(found.checks);
      if (found?.field) await this.edit(found.field, early, hasMovedOn);
    });
  }

  /** A field over the one in the picture. Its turn lasts until it is left, so that the next click comes after its step. */
  private async edit(
    { box, isSecret, options, target }: NonNullable<Pointed['field']>,
    early: KeyboardEvent[],
    hasMovedOn: boolean,
  ): Promise<void> {
    const editor = options
      ? el(
          'select',
          { size: Math.min(Math.max(options.length, 2), 8) },
          ...options.map((option) => el('option', {}, option)),
        )
      : el('input', {
          type: isSecret ? 'password' : 'text',
          autocomplete: 'off',
          placeholder: 'Type the value',
        });
    const share = (length: number, side: 'width' | 'height') => `${(100 * length) / this.size[side]}%`;
    Object.assign(editor, { className: 'over-field', ariaLabel: `Value for ${target}` });
    Object.assign(editor.style, {
      left: share(box.x, 'width'),
      top: share(box.y, 'height'),
      width: share(box.width, 'width'),
    });
    for (const event of options ? [] : early)
      editor.value = isText(event)
        ? editor.value + event.key
        : event.key === 'Backspace'
          ? editor.value.slice(0, -1)
          : editor.value;
    const typedEnd = early.find(({ key }) => key === 'Enter' || key === 'Tab')?.key;
    this.frame.append(editor);
    const ending =
      typedEnd ??
      (hasMovedOn
        ? 'blur'
        : await new Promise<string>((resolve) => {
            editor.onblur = () => resolve('blur');
            editor.addEventListener('click', () => options && editor.value && resolve('blur'));
            (editor as HTMLElement).addEventListener('keydown', (event) => {
              if (!/^(Enter|Escape|Tab)$/.test(event.key)) return;
              event.preventDefault();
              resolve(event.key);
            });
            editor.focus();
          }));
    if (document.activeElement === editor) this.frame.focus();
    editor.remove();
    const isEntered =
      ending !== 'Escape' && editor.value !== '' && (await send<boolean>('enter', editor.value));
    if (isEntered && ending === 'Enter' && !options)
      await send('add', { sentence: 'press Enter', kind: 'act' });
  }

  private press(event: KeyboardEvent): void {
    const isLeaving = event.key === 'Escape' && event.timeStamp - this.escapedAt < LONGEST_DOUBLE_PRESS;
    this.escapedAt = event.key === 'Escape' ? event.timeStamp : -Infinity;
    if (isLeaving) return part('live').querySelector('button')?.focus();
    const isPaste = chordOf(event) === 'ControlOrMeta+v';
    if (
      this.mode === 'off' ||
      isPaste ||
      /^(Shift|Control|Meta|Alt|AltGraph|CapsLock|Dead|Unidentified|Process)$/.test(event.key)
    )
      return;
    if (this.mode === 'build' && !this.early && !/^(Enter|Escape|Arrow\w+|Delete)$/.test(event.key)) return;
    event.preventDefault();
    if (this.mode === 'relay') this.relay(isText(event) ? { text: event.key } : { key: chordOf(event) });
    else if (this.early) this.early.push(event);
    else this.add(`press ${event.key}`);
  }
}
