import { setTimeout as pause } from 'node:timers/promises';
import { Rejection, quoteAll } from '../../core/errors.js';
import type { Purpose, Query, Scope } from '../../core/query.js';
import { isScope } from '../../core/step-facts.js';
import type { Locator } from '../../core/steps.js';
import { sameLabel } from '../../core/text.js';
import type { Named } from '../../language/commands.js';
import type { Abstention } from '../../loop/driver.js';
import type { Execution } from '../../loop/session.js';
import type { Found } from '../../loop/surface.js';
import { isRival, choose } from '../../resolve/choose.js';
import { controlsInstead, explainScopes, whereIs } from '../../resolve/explain.js';
import { isPartOf } from '../../resolve/fields.js';
import { filledQuery } from '../../resolve/filled.js';
import { matchesOf } from '../../resolve/find.js';
import { FIT, type Choice, type Match } from '../../resolve/match.js';
import { picturesFor } from '../../resolve/pictures.js';
import { isField } from '../../screen/kinds.js';
import { is, isText, textOf, type Tree, holds } from '../../screen/tree.js';

/** Ends the driver's turn without a guess. */
export class Abstain extends Error {
  constructor(readonly abstention: Abstention) {
    super(abstention.cause);
  }
}

export interface Search {
  /** Says which candidates count. */
  among?: (match: Match) => boolean;
  /** Gives up at once on a target that is there but hidden, so that the caller can bring it out. */
  stopsAtHidden?: boolean;
}

/** As loose as the words are. What is stored keeps to what they were found to mean. */
export function scopesOf({ scopes }: Pick<Named, 'scopes'>): Scope[] {
  return scopes.toReversed().map(({ kind, text, noun, of }) => {
    if (kind === 'landmark') return { landmark: text };
    if (kind === 'position') return { list: '', position: Number(text) };
    if (noun) return { section: text, noun };
    return kind === 'row'
      ? { row: text, of, anywhere: true, partial: true }
      : { section: text, of, anywhere: true };
  });
}

/** A page that changes while it is read is simply read again. */
export const isOutdated = (error: unknown) => error instanceof Rejection && error.guard === 'stale';

/** Finds what an instruction names: in the tree first, then in its pictures. */
export class Finder {
  /** The locator that the clause had when it was recorded. Its new one may be no looser. */
  recorded?: Locator;
  /** The latest name had no quotes, so a model that takes over need not keep to it. */
  private mayDescribe = false;

  /** With `handsOver`, a model is waiting, so a page at rest is not watched for long. */
  constructor(
    private readonly run: Execution,
    private readonly handsOver: boolean,
  ) {}

  get patience(): number {
    return this.run.timeout ?? this.run.session.options.findTimeout;
  }

  /** Its names are templates. */
  query({ scopes: worded, unquoted, ...rest }: Named, to: Purpose): Query {
    this.mayDescribe = unquoted === true;
    const last = this.recorded?.at(-1);
    const kept = this.recorded?.filter(isScope) ?? [];
    const isSame = (a: Scope, b: Scope) =>
      a.row === b.row && a.section === b.section && a.landmark === b.landmark && a.position === b.position;
    return {
      ...rest,
      to,
      scopes: scopesOf({ scopes: worded }).map((scope) => kept.find((each) => isSame(each, scope)) ?? scope),
      orText: unquoted || last?.role || (last?.called !== undefined && !last.orText) ? undefined : true,
      partial: last && !last.partial ? undefined : true,
    };
  }

  filled(query: Query): Query {
    return filledQuery(query, this.run.wording.params);
  }

  choice(tree: Tree, query: Query, among: Search['among'] = () => true): Choice {
    const filled = this.filled(query);
    const mustShowName = this.recorded?.at(-1)?.hasText !== undefined;
    const fits = (match: Match) =>
      among(match) && (!mustShowName || sameLabel(textOf(match.node), filled.name ?? ''));
    return choose(filled, matchesOf(tree, filled).filter(fits));
  }

  async read(thorough = false): Promise<Tree> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.run.session.surface.read(thorough);
      } catch (error) {
        if (!isOutdated(error) || attempt === 20) throw error;
        await pause(50);
      }
    }
  }

  /** The tree with the text of the pictures in which the query may be found, if there are any. */
  async withPictures(tree: Tree, query: Query): Promise<Tree | undefined> {
    const pictures = picturesFor(tree, this.filled(query));
    return pictures.length > 0 ? this.run.session.surface.readPictures(tree, pictures) : undefined;
  }

  private async inPictures(tree: Tree, query: Query): Promise<Choice> {
    const read =
      query.name !== undefined && query.nth === undefined ? await this.withPictures(tree, query) : undefined;
    return read ? this.choice(read, { ...query, orText: true }, ({ node }) => is(node, 'ocr')) : {};
  }

  private firstOf(tree: Tree, queries: Query[], { among }: Search): { choice: Choice; query: Query } {
    const all = queries.map((query) => ({ query, choice: this.choice(tree, query, among) }));
    const [first, ...later] = all.filter(({ choice }) => 'one' in choice || 'several' in choice);
    const chosen = first && 'one' in first.choice ? first.choice.one : undefined;
    // What the sentence may also ask for wins only where it has the better name.
    const better = later.find(
      ({ choice, query }) =>
        chosen &&
        'one' in choice &&
        (isRival(chosen, choice.one, query) ||
          (isField(choice.one.node) &&
            choice.one.fit === FIT.control &&
            chosen.fit >= FIT.hint &&
            !isPartOf(chosen.node, choice.one.node) &&
            !holds(choice.one.node, chosen.node))),
    );
    return (
      better ??
      first ??
      all.find(({ choice }) => 'blocked' in choice && choice.blocked) ??
      (all[0] as (typeof all)[number])
    );
  }

  /** Tries each query in turn, until one has a single match on a page that is ready for it, or the time is up. */
  async find(queries: [Query, ...Query[]], search: Search = {}): Promise<Found | undefined> {
    const { surface, host } = this.run.session;
    const [main] = queries;
    const deadline = Date.now() + (this.handsOver ? 0 : this.patience);
    let isSettled = main.to === 'inspect' && this.run.task === 'assert';
    for (let round = 0; ; round++) {
      const tree = await this.read(round === 1);
      let { choice, query } = this.firstOf(tree, queries, search);
      if ('one' in choice && (isSettled || !(await surface.settle(choice.one.node))))
        return { match: choice.one, query };
      if (round === 0) {
        if (!('one' in choice)) await surface.settle();
        isSettled = true;
        continue;
      }
      const blocked = 'blocked' in choice ? choice.blocked : undefined;
      if (blocked?.state === 'hidden' && search.stopsAtHidden) return undefined;
      if (!('several' in choice) && blocked?.state !== 'covered') {
        const drawn = round % 10 === 1 || !surface.browser ? await this.inPictures(tree, main) : {};
        if ('one' in drawn) return { match: drawn.one, query: main };
        if ('several' in drawn) [choice, query] = [drawn, main];
        const scrolledTo =
          round === 1 && !('several' in choice)
            ? await surface.scan(() => this.single(main, search))
            : undefined;
        if (scrolledTo) return { match: scrolledTo, query: main };
      }
      if (Date.now() >= deadline || ('several' in choice && round > 3))
        throw await this.refusal(query, choice);
      await pause(50, undefined, { signal: host.signal });
      await surface.settle();
    }
  }

  private async single(query: Query, { among }: Search): Promise<Match | undefined> {
    const tree = await this.read();
    const choice = this.run.session.surface.browser
      ? this.choice(tree, query, among)
      : await this.inPictures(tree, query);
    return 'one' in choice ? choice.one : undefined;
  }

  abstain(query: Query, cause: string, details: string[] = []): Abstain {
    const { name, scopes = [] } = this.filled(query);
    return new Abstain({
      cause,
      details,
      name: this.mayDescribe ? undefined : name,
      scopes: scopes.flatMap(({ row, section, noun }) => (noun ? [] : (row ?? section ?? []))),
    });
  }

  async refusal(query: Query, choice: Choice): Promise<Abstain> {
    const filled = this.filled(query);
    const what = [filled.name === undefined ? '' : quoteAll([filled.name]), query.kind]
      .filter(Boolean)
      .join(' ');
    if ('several' in choice) {
      return this.abstain(query, `found ${choice.several.length} of ${what}.`, [
        `They are: ${choice.several.slice(0, 8).map(whereIs).join('; ')}`,
        'Say which: add in the "…" row, in the "…" section, or a word such as button or link.',
      ]);
    }
    if ('blocked' in choice && choice.blocked)
      return this.abstain(query, `found ${what}, but it is ${choice.blocked.state}.`);
    const tree = await this.read();
    const read = await this.withPictures(tree, query);
    const texts =
      read?.nodes.filter((node) => isText(node) && is(node, 'ocr')).map(({ text = '' }) => text) ?? [];
    const { cause = `found no ${what}.`, details = controlsInstead(tree, filled) } =
      explainScopes(read ?? tree, filled.scopes ?? []) ?? {};
    return this.abstain(query, cause, [
      ...details,
      ...(texts.length > 0 ? [`Read by OCR: ${quoteAll(texts)}`] : []),
    ]);
  }
}
