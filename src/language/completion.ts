import { ACTIONS } from './action-phrases.js';
import { CHECKS } from './check-phrases.js';

/** One sentence for each phrase, as a person would write it in a feature. */
export const EXAMPLES = [
  ...ACTIONS.map(({ example }) => ({ keyword: 'When', sentence: `I ${example}` })),
  ...CHECKS.map(({ example }) => ({ keyword: 'Then', sentence: example })),
];

/** Step definitions for Cucumber's language server to read. Nothing runs them. */
export function completionGlue(): string {
  const lines = EXAMPLES.flatMap(({ keyword, sentence }) => {
    const expression = sentence.replace(/"[^"]*"/g, '{string}').replace(/\b\d+\b/g, '{int}');
    const whole = expression.replace(/ in the \{string\} row$/, '');
    return [expression, whole].map((each) => `${keyword}(${JSON.stringify(each)}, () => {});`);
  });
  const declarations = ['When', 'Then'].map(
    (name) => `declare function ${name}(step: string, body: () => void): void;`,
  );
  return `${["// sightspec's phrases, for completion in editors.", 'export {};', ...declarations, ...new Set(lines)].join('\n')}\n`;
}
