import { UsageError, quoteAll } from './errors.js';
import { fold, sameLabel, wholeWords } from './text.js';
import { Secret } from './secrets.js';
import { asTemplate, paramsIn, parseTemplate, render, type Params, type Template } from './template.js';

const LONGEST_INSTRUCTION = 10_000;

/** What the user asked for in one call: an instruction and the values of its parameters. */
export class Wording {
  readonly params: Params = {};
  /** Parameters whose value shaped a step in a way that a template cannot follow. */
  readonly pinned = new Set<string>();

  constructor(
    readonly instruction: Template,
    given: Params = {},
  ) {
    if (typeof instruction !== 'string' || !instruction.trim()) throw new UsageError('needs an instruction.');
    if (instruction.length > LONGEST_INSTRUCTION) {
      throw new UsageError(`is longer than ${LONGEST_INSTRUCTION} characters.`, [
        'Pass long values as params.',
      ]);
    }
    const excess = (text: string) => text.split('}').length - text.split('{').length;
    const texts = parseTemplate(instruction).filter((part) => typeof part === 'string');
    if (instruction.includes('}}') && excess(instruction) === 0 && excess(texts.join('')) > 0)
      throw new UsageError('has a `{{` that stands for one brace, and a `}}` that stands for two.', [
        'Write JSON with its own single braces. Pass a text with double braces as a param.',
      ]);
    for (const name of paramsIn(instruction)) this.params[name] = checkedParam(name, given);
  }

  /** The instruction as a reader or a model sees it. */
  get spoken(): string {
    return this.render(this.instruction);
  }

  render(template: Template): string {
    return render(template, this.params);
  }

  get openValues(): [name: string, value: string][] {
    return Object.entries(this.params).flatMap(([name, value]): [string, string][] =>
      value instanceof Secret || fold(String(value)) === '' ? [] : [[name, String(value)]],
    );
  }

  /** Turns text from a page or a model into a template, so that it follows the parameters it holds. */
  generalise(text: string): Template {
    const values = this.openValues.sort(([, a], [, b]) => b.length - a.length);
    for (const [name, value] of values) {
      const found = wholeWords(value.trim(), true).exec(text);
      const whole = sameLabel(text, value);
      if (!whole && !found) continue;
      // With two equal values, nothing says which of them the text follows.
      const twins = values.filter(([, other]) => sameLabel(other, value));
      if (twins.length > 1) for (const [twin] of twins) this.pinned.add(twin);
      if (whole || !found) return `{${name}}`;
      const after = text.slice(found.index + found[0].length);
      return `${this.generalise(text.slice(0, found.index))}{${name}}${this.generalise(after)}`;
    }
    return asTemplate(text);
  }

  /** Like `generalise`, for text that a model types: it may name a parameter instead of giving its value. */
  typed(text: string): Template {
    return parseTemplate(text)
      .map((part) => {
        if (typeof part !== 'string')
          return part.param in this.params ? `{${part.param}}` : `{{${part.param}}}`;
        const general = this.generalise(part);
        return this.render(general) === part ? general : asTemplate(part);
      })
      .join('');
  }
}

function checkedParam(name: string, given: Params): Params[string] {
  const value: unknown = Object.hasOwn(given, name) ? given[name] : undefined;
  if (value instanceof Secret) return value;
  if (typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean') return value;
  if (value !== undefined)
    throw new UsageError(`needs {${name}} to be a string, number, boolean or secret().`);
  const known = Object.keys(given).filter((key) => given[key] !== undefined);
  throw new UsageError(`uses {${name}}, which is not in params.`, [
    known.length > 0 ? `Params given: ${quoteAll(known)}` : 'No params were given.',
    `For the braces themselves, write {{${name}}}.`,
  ]);
}
