// Writes the tables of docs/phrases.md from the table that the literal driver reads.
import fs from 'node:fs';
import { PHRASES } from '../src/language/phrases.js';

export const PAGE = new URL('../docs/phrases.md', import.meta.url);

export function phrasesPage(): string {
  const table = (checks: boolean) =>
    [
      '| Example | Wordings |',
      '| --- | --- |',
      ...PHRASES.filter((phrase) => phrase.checks === checks).map(
        ({ example, expressions }) =>
          `| \`${example}\` | ${expressions.map((each) => `\`${each}\``).join('<br>')} |`,
      ),
    ].join('\n');
  const [introduction] = fs.readFileSync(PAGE, 'utf8').split('## Actions');
  return `${introduction}## Actions\n\n${table(false)}\n\n## Checks\n\n${table(true)}\n`;
}

if (process.argv.includes('--write')) fs.writeFileSync(PAGE, phrasesPage());
