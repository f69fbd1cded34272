import js from '@eslint/js';
import playwright from 'eslint-plugin-playwright';
import ts from 'typescript-eslint';

// Which folders of src/ each one may import, besides core. See docs/architecture.md.
const mayImport = {
  core: [],
  trace: [],
  screen: [],
  language: [],
  resolve: ['screen'],
  checks: ['screen', 'resolve'],
  assist: [],
  page: ['screen', 'resolve', 'checks'],
  playwright: ['screen'],
  runtime: ['widgets', 'checks', 'playwright'],
  widgets: ['runtime', 'checks', 'screen', 'resolve'],
  vision: ['runtime'],
  codegen: ['runtime', 'vision'],
  plans: [],
  loop: ['checks', 'trace', 'screen', 'resolve'],
  drivers: ['assist', 'checks', 'loop', 'vision', 'language', 'screen', 'resolve'],
  devices: [
    'checks',
    'loop',
    'codegen',
    'runtime',
    'trace',
    'vision',
    'screen',
    'resolve',
    'page',
    'playwright',
    'widgets',
  ],
  tools: ['runtime'],
  agent: [
    'checks',
    'screen',
    'trace',
    'vision',
    'loop',
    'drivers',
    'language',
    'plans',
    'runtime',
    'devices',
    'tools',
  ],
  fixtures: ['plans', 'agent', 'devices', 'trace', 'reporter', 'runtime', 'playwright'],
  gherkin: ['runtime', 'fixtures', 'agent', 'tools'],
  compiler: ['plans', 'codegen', 'runtime', 'vision', 'gherkin', 'tools', 'language', 'checks'],
  reporter: ['trace', 'language'],
  explore: [
    'agent',
    'codegen',
    'compiler',
    'devices',
    'drivers',
    'gherkin',
    'language',
    'loop',
    'plans',
    'reporter',
    'resolve',
    'runtime',
    'screen',
    'trace',
  ],
};

const layers = Object.entries(mayImport).map(([folder, allowed]) => {
  const others = [...Object.keys(mayImport), 'cli'].filter(
    (name) => !['core', folder, ...allowed].includes(name),
  );
  const forbidden = `^(\\.\\.\\u002F)+(${others.join('|')})\\u002F`;
  const message = `src/${folder} may import only: ${['core', ...allowed].join(', ')}.`;
  const sources = 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration';
  return {
    files: [`src/${folder}/**`],
    rules: {
      'no-restricted-syntax': [
        'error',
        { selector: `:matches(${sources})[source.value=/${forbidden}/]`, message },
      ],
    },
  };
});

export default ts.config(
  { ignores: ['dist', '.scratch', '**/test-results', '**/playwright-report', '**/node_modules'] },
  js.configs.recommended,
  ts.configs.recommended,
  { rules: { 'no-undef': 'off', 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] } },
  {
    files: ['src/**/*.ts'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/no-misused-promises': 'error',
      '@typescript-eslint/no-non-null-assertion': 'error',
    },
  },
  ...layers,
  { ...playwright.configs['flat/recommended'], files: ['example-tests/compiled/**/*.spec.ts'] },
);
