import { setTimeout as pause } from 'node:timers/promises';
import { Rejection, quoteAll } from '../../core/errors.js';
import type { Purpose, Query, Seen } from '../../core/query.js';
import { paramsInData } from '../../core/template.js';
import type { Abstention } from '../../loop/driver.js';
import type { Run } from '../../loop/session.js';
import { choose, readCandidates, type Match } from './matcher.js';
import type { Named } from './phrases.js';

/** Ends the driver's turn without a guess. */
export class Abstain extends Error {
  constructor(readonly abstention: Abstention) {
    super(abstention.cause);
  }
}

export interface Found {
  seen: Seen;
  query: Query;
}

export function abstain(query: Query, cause: string, details: string[] = []): Abstain {
  return new Abstain({
    cause,
    details,
    scopes: query.scopes.filter(({ kind }) => kind !== 'landmark').map(({ text }) => text),
  });
}

/** Finds what an instruction names: among accessible names first, then in pixels. */
export class Finder {
  /** With `handsOver`, a model is waiting, so a page at rest is not watched for long. */
  constructor(
    private readonly run: Run,
    private readonly handsOver: boolean,
  ) {}

  get patience(): number {
    return this.run.timeout ?? this.run.session.options.findTimeout;
  }

  query({ name, scopes, ...rest }: Named, purpose: Purpose): Query {
    const { wording } = this.run;
    return {
      ...rest,
      purpose,
      name: name === undefined ? undefined : wording.render(name),
      scopes: scopes.map(({ text, kind }) => ({ kind, text: wording.render(text) })),
      params: paramsInData([name, scopes]),
    };
  }

  async byName(query: Query): Promise<Match> {
    const seen = await this.run.session.surface.survey(query).catch(unlessStale<Seen[]>([]));
    return choose(
      query,
      seen.filter(({ rank, id = -1 }) => (rank < 2 || !this.run.wantsControl) && !query.except?.includes(id)),
    );
  }

  async bySight(query: Query): Promise<Match> {
    if (query.purpose === 'select' || query.purpose === 'upload') return {};
    const areas = await this.run.session.surface.pictures(query).catch(unlessStale([]));
    return choose(
      query,
      (await readCandidates(query, query.purpose === 'click' ? areas : areas.filter(({ drawn }) => drawn)))
        .seen,
    );
  }

  /** Tries each query in turn, until one has a single match or the time is up. */
  async find(queries: [Query, ...Query[]], onHidden?: (seen: Seen) => boolean): Promise<Found | undefined> {
    const { surface, host } = this.run.session;
    const [main] = queries;
    const deadline = Date.now() + (this.handsOver ? 0 : this.patience);
    for (let round = 0; ; round++) {
      let match: Match = {};
      for (const query of queries) {
        const next = await this.byName(query);
        if ('one' in next) return { seen: next.one, query };
        if (!('several' in match) && !match.blocked) match = next;
        if ('several' in match) break;
      }
      if (!('several' in match) && match.blocked?.state === 'hidden' && onHidden?.(match.blocked))
        return undefined;
      if (!('several' in match) && match.blocked?.state !== 'covered') {
        const seen = round % 10 === 0 || surface.kind === 'mobile' ? await this.bySight(main) : {};
        if ('one' in seen) return { seen: seen.one, query: main };
        if ('several' in seen) match = seen;
        const scrolledTo =
          round === 0 && !('several' in match) ? await surface.scan(() => this.single(main)) : undefined;
        if (scrolledTo) return { seen: scrolledTo, query: main };
      }
      if (Date.now() >= deadline || ('several' in match && round > 3)) throw await this.refusal(main, match);
      await pause(50, undefined, { signal: host.signal });
      await surface.settle();
    }
  }

  private async single(query: Query): Promise<Seen | undefined> {
    const match = await (this.run.session.surface.kind === 'mobile'
      ? this.bySight(query)
      : this.byName(query));
    return 'one' in match ? match.one : undefined;
  }

  async refusal(query: Query, match: Match): Promise<Abstain> {
    const what = [query.name === undefined ? '' : quoteAll([query.name]), query.kind]
      .filter(Boolean)
      .join(' ');
    if ('several' in match) {
      const places = match.several
        .slice(0, 8)
        .map(
          ({ role, context, box }) =>
            `${role || 'text'} ${context ? `in the ${quoteAll([context])} row` : `at ${Math.round(box.x)}, ${Math.round(box.y)}`}`,
        );
      return abstain(query, `found ${match.several.length} of ${what}.`, [
        `They are: ${places.join('; ')}`,
        'Say which: add in the "…" row, in the "…" section, or a word such as button or link.',
      ]);
    }
    if ('blocked' in match && match.blocked)
      return abstain(query, `found ${what}, but it is ${match.blocked.state}.`);
    const { surface } = this.run.session;
    const { cause, lines } = await surface.explain(query);
    const { texts } = await readCandidates(
      query,
      (await surface.pictures(query)).filter(({ drawn }) => drawn),
    );
    return abstain(query, cause ?? `found no ${what}.`, [
      ...lines,
      ...(texts.length > 0 ? [`Read by OCR: ${quoteAll(texts)}`] : []),
    ]);
  }
}

/** A page that changes while it is read is simply read again. */
export function unlessStale<T>(nothing: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof Rejection && error.guard === 'stale') return nothing;
    throw error;
  };
}
