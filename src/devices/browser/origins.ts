import type { Page, Route } from '@playwright/test';
import { openDialogs, openedOrigins, originOfUrl } from '../../runtime/index.js';

/** Where a model may take a tab. */
export class Origins {
  constructor(
    private readonly baseURL: string | undefined,
    readonly configured: string[],
  ) {}

  /** The origins that secrets may be typed into, besides those that the test opened. */
  get trusted(): string[] {
    return [...this.configured, ...(this.baseURL ? [new URL(this.baseURL).origin] : [])];
  }

  async allowed(page: Page): Promise<string[]> {
    return [...this.trusted, ...(await openedOrigins(page))];
  }

  /** The address as a plan stores it, with no host or port where it can do without. */
  async toStore(page: Page, url: string): Promise<string | undefined> {
    const base = page.url().startsWith('http') ? page.url() : this.baseURL;
    if (!URL.canParse(url, base)) return undefined;
    const target = new URL(url, base);
    const staysOnPage =
      target.protocol === 'blob:' ||
      (target.origin === originOfUrl(page.url()) && target.protocol !== 'file:');
    if (
      !staysOnPage &&
      !(/^https?:$/.test(target.protocol) && (await this.allowed(page)).includes(target.origin))
    )
      return undefined;
    const isHome =
      target.origin === originOfUrl(this.baseURL ?? page.url()) && !target.pathname.startsWith('//');
    return isHome ? target.pathname + target.search + target.hash : target.href;
  }

  /** Runs an action while tabs cannot leave. Gives its result, and the address that was blocked, if any. */
  async fence<T>(
    page: Page,
    action: () => Promise<T>,
  ): Promise<{ result: T; blocked?: string; escaped?: string }> {
    const context = page.context();
    const allowed = new Set([
      ...(await this.allowed(page)),
      ...context.pages().map((tab) => originOfUrl(tab.url())),
    ]);
    const isForeign = (url: URL) => /^https?:$/.test(url.protocol) && !allowed.has(url.origin);
    let blocked: string | undefined;
    const guard = (route: Route) => {
      if (!route.request().isNavigationRequest() || isSubframe(route)) return route.fallback();
      blocked = originOfUrl(route.request().url());
      // "No content" leaves the tab where it is.
      return route.fulfill({ status: 204 });
    };
    // A page with an open dialog cannot take a change of routes until the dialog is answered.
    const change = (routing: Promise<unknown>) =>
      openDialogs.has(page) ? void routing.catch(() => {}) : routing.catch(() => {});
    await change(context.route(isForeign, guard));
    try {
      const result = await action();
      // Redirects pass no route.
      const escaped = context
        .pages()
        .map((tab) => tab.url())
        .find((url) => URL.canParse(url) && isForeign(new URL(url)));
      return { result, blocked, escaped };
    } finally {
      await change(context.unroute(isForeign, guard));
    }
  }
}

function isSubframe(route: Route): boolean {
  try {
    return route.request().frame().parentFrame() !== null;
  } catch {
    // The first request of a new tab comes before its frame.
    return false;
  }
}
