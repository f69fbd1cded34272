// Writes the tables of docs/phrases.md from those that the literal driver reads.
import fs from 'node:fs';
import { ACTIONS, PASSIVE_ACTIONS } from '../src/language/action-phrases.js';
import { CHECKS } from '../src/language/check-phrases.js';
import { KINDS, STATES, WORDS } from '../src/language/words.js';

export const PAGE = new URL('../docs/phrases.md', import.meta.url);

const table = (head: string, rows: string[][]) =>
  [`| ${head} | Wordings |`, '| --- | --- |', ...rows.map((cells) => `| ${cells.join(' | ')} |`)].join('\n');
const code = (pattern: string) => `\`${pattern.replace(/\{\w+:(\w+)\}/g, '{$1}')}\``;
const ofPhrases = (phrases: typeof CHECKS) =>
  table(
    'Example',
    phrases.map(({ example, patterns }) => [code(example), patterns.map(code).join('<br>')]),
  );
const ofWords = (head: string, words: Record<string, string>, name = (key: string) => key) =>
  table(
    head,
    Object.entries(words).map(([key, wordings]) => [code(name(key)), wordings]),
  );

export function phrasesPage(): string {
  const [introduction] = fs.readFileSync(PAGE, 'utf8').split('## Actions');
  const parts = [
    '## Actions',
    ofPhrases([...ACTIONS, ...PASSIVE_ACTIONS]),
    '## Checks',
    ofPhrases(CHECKS),
    '## Words',
    ofWords('Kind', KINDS),
    ofWords('State', STATES),
    ofWords('Class', WORDS, (key) => `<${key}>`),
  ];
  return `${introduction}${parts.join('\n\n')}\n`;
}

if (process.argv.includes('--write')) fs.writeFileSync(PAGE, phrasesPage());
