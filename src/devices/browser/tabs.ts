import type { Page } from '@playwright/test';
import type { Step } from '../../core/steps.js';

/** Which tab the agent works in. It follows a tab that an action opens, and returns when that closes. */
export class Tabs {
  private readonly visited: Page[];

  constructor(readonly home: Page) {
    this.visited = [home];
  }

  get all(): Page[] {
    return this.home.context().pages();
  }

  get current(): Page {
    return this.visited.findLast((page) => !page.isClosed()) ?? this.all.at(-1) ?? this.home;
  }

  /** The `tab` of a step that is carried out now. */
  get index(): Step['tab'] {
    return this.current === this.home ? undefined : this.all.indexOf(this.current);
  }

  enter(page: Page | undefined): void {
    if (page && page !== this.current) this.visited.push(page);
  }
}
