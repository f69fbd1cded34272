import { setTimeout as pause } from 'node:timers/promises';
import type { ElementHandle, Frame, Locator, Page } from '@playwright/test';
import type { Control, Offers, Spot } from '../core/control.js';
import { lastInputAnswered } from '../runtime/actions.js';
import { atRest } from '../runtime/rest.js';
import { askWatcher, watchContext } from '../runtime/watch.js';
import { readBack, READ_BACK } from './read-back.js';

export const listed = (texts: string[]) =>
  texts
    .slice(0, 30)
    .map((text) => JSON.stringify(text))
    .join(', ');

/** A click on an option may leave the focus nowhere, and then no key reaches the list. */
function regainFocus(field: HTMLElement): void {
  if (document.activeElement === document.body) field.focus();
}

/** A control while it is operated. It is held on to, since an open popup often hides it from its locator. */
export class Widget {
  readonly page: Page;

  private constructor(
    private readonly locator: Locator,
    public handle: ElementHandle,
    private readonly frame: Frame,
    readonly timeout: number,
  ) {
    this.page = locator.page();
  }

  static async of(locator: Locator): Promise<Widget> {
    await lastInputAnswered(locator.page());
    const { patience } = await watchContext(locator.page().context());
    const handle = await locator.elementHandle({ timeout: patience });
    return new Widget(locator, handle, (await handle.ownerFrame()) as Frame, patience);
  }

  /** Gives nothing once it has gone. */
  async read(): Promise<Control | undefined> {
    const known = await askWatcher(this.frame, 'control', this.handle);
    const [redrawn] = known ? [] : await this.locator.elementHandles().catch(() => []);
    return redrawn ? askWatcher(this.frame, 'control', (this.handle = redrawn)) : known;
  }

  async until(fits: (control: Control) => unknown, most = READ_BACK): Promise<Control | undefined> {
    for (const deadline = Date.now() + most; ; await pause(25)) {
      const control = await this.read();
      if (!control || fits(control) || Date.now() > deadline) return control;
    }
  }

  /** With `uncovered`, for input that no click would stop at a dialog. */
  async ready(uncovered = false): Promise<Control> {
    const isReady = ({ disabled, covered }: Control) => !disabled && !(uncovered && covered);
    const control = await this.until(isReady, this.timeout);
    if (!control || !isReady(control))
      throw new Error(`The control is ${control ? (control.disabled ? 'disabled' : 'covered') : 'gone'}.`);
    return control;
  }

  /** A control that has gone, as one does that sends its form when it is set, cannot be read back. */
  async readBack(fits: (control: Control) => unknown, fault: (control: Control) => string): Promise<void> {
    await readBack(this.page, async () => {
      const control = await this.read();
      return control && !fits(control) ? fault(control) : undefined;
    });
  }

  async element(ref: number): Promise<ElementHandle> {
    const found = await this.frame.evaluateHandle(
      (id) =>
        (Reflect.get(window, Symbol.for('sightspec')) as { elementOf(ref: number): unknown }).elementOf(id),
      ref,
    );
    const element = found.asElement();
    if (!element) throw new Error('A part of the control went away while it was being operated.');
    return element;
  }

  async reveal(): Promise<void> {
    await askWatcher(this.frame, 'reveal', this.handle);
  }

  async click({ ref, position }: Spot): Promise<void> {
    await (await this.element(ref)).click({ position, timeout: this.timeout });
  }

  /** Where a card is dropped, if this is the title of a column. */
  async listFor(card: Widget): Promise<Spot | undefined> {
    return card.frame === this.frame
      ? askWatcher(this.frame, 'dropSpot', this.handle, card.handle)
      : undefined;
  }

  /** What comes up from now on counts as its popup. */
  async watchForPopup(): Promise<void> {
    await askWatcher(this.frame, 'noteShown');
  }

  async offers(): Promise<Offers> {
    const ask = () => askWatcher(this.frame, 'offers', this.handle);
    return (await ask()) ?? ((await this.read()) && (await ask())) ?? { options: [], calendars: [] };
  }

  /** What is offered once the page has answered the last input. */
  async offersAtRest(): Promise<Offers> {
    await atRest(this.page, { longestTimer: 1000 });
    return this.offers();
  }

  /** Escape is pressed only for a popup that is still open, since it would also close a dialog around the field. */
  async closePopup(offered = new Set<string>()): Promise<void> {
    const { options, calendars, confirm } = await this.offersAtRest();
    const control = await this.read();
    if (confirm) await this.click({ ref: confirm });
    else if (
      (calendars.length > 0 ||
        options.some(({ labels: [label = ''] }) => control?.expanded ?? offered.has(label))) &&
      control?.expanded !== false &&
      !control?.isOpenList
    )
      await this.handle.evaluate(regainFocus).then(() => this.page.keyboard.press('Escape'));
    else return;
    await atRest(this.page, { longestTimer: 500 });
    // The focus may be in the popup, where only the control itself listens for the key.
    if (
      !confirm &&
      (await this.until(({ expanded }) => !expanded, 300))?.expanded &&
      (await this.offers()).options.length > 0
    ) {
      await this.handle.press('Escape');
      await atRest(this.page, { longestTimer: 500 });
    }
  }
}
