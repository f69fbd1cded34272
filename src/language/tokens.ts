import { QUOTED, unquote } from '../core/quotes.js';
import { parseTemplate, type Template } from '../core/template.js';

/** A word, or a value: a quoted text, a parameter or an address. A value is never read as words. */
export interface Token {
  /** In lower case. Empty for a value. */
  word: string;
  value?: Template;
  /** As it was written. */
  raw: string;
}

const PIECE =
  /((?:https?:\/\/|(?<!\S)\/)\S*[^\s,.;]|(?<!\S)\/(?!\S))|[,;]|[.!](?=\s|$)|(?:double|right|long)[- ]?(?:click|tap|press)\w*|(?:[^\s,;.!]|[.!](?!\s|$))+/gi;

function wordsIn(text: Template): Token[] {
  return parseTemplate(text).flatMap((part): Token[] => {
    if (typeof part !== 'string') return [{ word: '', value: `{${part.param}}`, raw: `{${part.param}}` }];
    return [...part.matchAll(PIECE)].map(([raw, address]) => {
      const word = raw
        .toLowerCase()
        .replaceAll('’', "'")
        .replace(/^(double|right|long) ?(?=click|tap|press)/, '$1-');
      return address ? { word: '', value: address, raw } : { word, raw };
    });
  });
}

export function tokensOf(sentence: Template): Token[] {
  const tokens: Token[] = [];
  let end = 0;
  for (const match of sentence.matchAll(QUOTED)) {
    tokens.push(...wordsIn(sentence.slice(end, match.index)), {
      word: '',
      value: unquote(match),
      raw: match[0],
    });
    end = match.index + match[0].length;
  }
  tokens.push(...wordsIn(sentence.slice(end)));
  return /^[.!]$/.test(tokens.at(-1)?.word ?? '') ? tokens.slice(0, -1) : tokens;
}

export const spelled = (tokens: Token[]) =>
  tokens
    .map(({ raw }) => raw)
    .join(' ')
    .replace(/ (?=[,;.](?: |$))/g, '');
